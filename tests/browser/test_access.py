"""Every page, for a screen reader, in both themes and on a phone."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ..contents import CHAPTERS, PAGES
from ..reading import parsed_page

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 375, "height": 700}
PLANS = [name for name in PAGES if "/lessons/" in name]
#: test_chapter_pages.py gives the chapters the same check.
OTHER_PAGES = [name for name in PAGES if name not in PLANS and Path(name).name not in CHAPTERS]
SMALLEST_LABEL = """Math.min(99, ...[...document.querySelectorAll(".live-figure .lf-plot text")]
  .filter((text) => text.getBoundingClientRect().width)
  .map((text) => parseFloat(getComputedStyle(text).fontSize)
    * text.ownerSVGElement.getScreenCTM().a))"""
UNTYPESET = """[...document.querySelectorAll(".math")].filter((math) =>
  !math.querySelector("math") || math.querySelector("merror")
).map((math) => math.textContent)"""
CUT_EQUATIONS = """[...document.querySelectorAll("div.math")].filter((box) =>
  box.scrollWidth > box.clientWidth
).map((box) => box.textContent)"""
CUT_CODE = """[...document.querySelectorAll(".cell_input pre")].filter((code) =>
  code.scrollWidth > code.clientWidth
).map((code) => code.textContent)"""
PROSE = """() => {
  const article = document.querySelector(".bd-article").cloneNode(true);
  article.querySelectorAll("pre, code, script, textarea, math").forEach((part) => part.remove());
  return article.textContent;
}"""
# A rule that can find only lesser faults is not run. Nor are the style sheets preloaded, which a
# page opened from disk refuses.
SERIOUS_FAULTS = """async ([only, exclude]) => {
  const serious = axe._audit.rules.filter((rule) =>
    rule.enabled && !["minor", "moderate"].includes(rule.impact)
    && !rule.tags.some((tag) => ["experimental", "deprecated"].includes(tag))
  ).map((rule) => rule.id);
  const options = { runOnly: only ?? serious, resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run({ exclude }, options);
  return violations.flatMap((rule) => rule.nodes.slice(0, 3).map((node) =>
    [rule.id, node.html.slice(0, 150), node.failureSummary.slice(0, 250)]));
}"""
#: One page for each kind of frame that the theme puts round an article.
EACH_FRAME = ["chapters/preface", "chapters/01_bernoulli", "classroom/index", "search", "genindex"]
#: The rules whose verdict on an article can change with its colours and its width.
RULES_OF_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
# Contrast is most of axe's time, and is the same for all text of one colour and size on the same
# backgrounds. So one element of each look stands for the rest, on later pages too.
CHOOSE_LOOKS = """(passed) => {
  const behind = new Map([[null, ""]]);
  const seen = new Set(passed);
  for (const element of document.querySelectorAll("*")) {
    const style = getComputedStyle(element);
    const layer = [style.backgroundColor, style.backgroundImage, style.opacity].join();
    const below = behind.get(element.parentElement);
    behind.set(element, layer === "rgba(0, 0, 0, 0),none,1" ? below : `${below} ${layer}`);
    const own = [...element.childNodes].filter((node) => node instanceof Text);
    const readable = own.some((text) => /[a-z0-9]{2}/i.test(text.data))
      && element.checkVisibility({ visibilityProperty: true });
    const look = [element.localName, element.getAttribute("class"), style.color, style.fontSize,
      style.fontWeight, behind.get(element)].join();
    element.toggleAttribute("data-look", readable && !seen.has(look));
    if (readable) seen.add(look);
  }
  axe.configure({ rules: [{ id: "color-contrast", selector: "[data-look]" }] });
  return [...seen];
}"""
passed_looks = set()
# axe's time goes with the number of elements, and most are the innards of code, maths and plots.
# One of each kind stays.
THIN_OUT = """() => {
  const seen = new Set();
  const repeats = (selector) => [...document.querySelectorAll(selector)].filter((element) => {
    const kind = [selector, element.localName, element.getAttribute("class"),
      element.closest("blockquote, details, th, .book-exercise, .output")?.localName].join();
    return seen.has(kind) || !seen.add(kind);
  });
  for (const token of repeats("pre span")) token.replaceWith(...token.childNodes);
  for (const formula of repeats("math")) formula.replaceChildren();
  for (const mark of repeats(".lf-plot :is(path, line, text)")) mark.remove();
}"""


def serious_faults(page, only=None, exclude=()):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    looks = page.evaluate(CHOOSE_LOOKS, list(passed_looks))
    faults = page.evaluate(SERIOUS_FAULTS, [only, list(exclude)])
    if not faults and not exclude:
        passed_looks.update(looks)
    return faults


def show_as(page, theme, screen):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size(screen)
    page.wait_for_selector(f"html[data-theme={theme}]")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def check_it_is_typeset_accessible_and_fits_a_phone(page, name):
    """Give it a page at a laptop's width. This thins the page, so it must be the last check."""
    assert page.evaluate(UNTYPESET) == []
    if name in PAGES:
        assert [raw for raw in ("$", "\\", "**") if raw in page.evaluate(PROSE)] == []
    assert page.evaluate(CUT_CODE) == []
    page.evaluate("document.querySelectorAll('article details').forEach((d) => d.open = true)")

    # The two passes differ in both the theme and the width, since axe is slow on long pages.
    show_as(page, "dark", PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.evaluate(SMALLEST_LABEL) >= 10
    assert page.evaluate(CUT_EQUATIONS) == []
    page.evaluate(THIN_OUT)
    assert serious_faults(page, only=RULES_OF_LOOKS) == []
    if name in EACH_FRAME:
        assert serious_faults(page, exclude=[".bd-article"]) == []
    show_as(page, "light", LAPTOP)
    assert serious_faults(page) == []


@pytest.mark.parametrize("name", [*OTHER_PAGES, "search", "genindex"])
def test_page_is_typeset_accessible_and_fits_a_phone(visit, name):
    page = visit(name, "?q=working+response" * (name == "search"), viewport=LAPTOP)
    check_it_is_typeset_accessible_and_fits_a_phone(page, name)


def test_the_lesson_plans_are_typeset_accessible_and_fit_a_phone(visit):
    """They have the same frame and no scripts of their own, so one page can hold them all."""
    page = visit(PLANS[0], viewport=LAPTOP)
    others = "".join(
        parsed_page(name).select_one(".bd-article").decode_contents() for name in PLANS[1:]
    )
    page.locator(".bd-article").evaluate("(article, html) => article.innerHTML += html", others)
    expect(page.locator(".bd-article h1")).to_have_count(len(PLANS))
    check_it_is_typeset_accessible_and_fits_a_phone(page, PLANS[0])


def test_a_phone_shows_the_sliders_beside_any_panel(visit):
    page = visit("chapters/11_checking_and_deciding", viewport=PHONE)
    controls = page.locator("#threshold-and-cost .lf-controls")
    for panel in page.locator("#threshold-and-cost .lf-plot").all():
        panel.evaluate("(plot) => plot.scrollIntoView({ block: 'center', behavior: 'instant' })")
        plot, box = panel.bounding_box(), controls.bounding_box()
        assert plot["y"] + plot["height"] <= box["y"] <= 700 - box["height"]


def test_the_chosen_rules_still_find_faults(visit):
    page = visit("genindex")
    faulty = '<button></button><p style="color: #ddd">Too faint to read.</p>'
    page.evaluate("(html) => document.querySelector('.bd-article').innerHTML = html", faulty)
    page.evaluate(THIN_OUT)
    assert {rule for rule, *_ in serious_faults(page)} == {"button-name", "color-contrast"}
