"""What lies off the screen is laid out last, and on a slow device only as it comes near."""

import pytest
from playwright.sync_api import expect

from .test_access import PHONE

CHAPTER = "chapters/08_uncertainty"
QUICK, SLOW = 10, 2000
TOP = "(element) => element.getBoundingClientRect().top"
#: From the moment of loading, move a slider in each of 30 frames, and then count what is laid out.
SLIDE = """window.slid = new Promise((done) => addEventListener("load", async () => {
  await document.fonts.ready;
  for (let frame = 0; frame < 30; frame++) {
    await new Promise(requestAnimationFrame);
    document.querySelector("[type=range]").dispatchEvent(new Event("input", { bubbles: true }));
  }
  done(document.querySelectorAll("[data-laid-out]").length);
}))"""


def height(page):
    return page.evaluate("document.body.scrollHeight")


def test_what_is_laid_out_last_ends_up_in_place_and_takes_the_keyboard(visit):
    opened = visit(CHAPTER, start_ms=QUICK, viewport=PHONE)
    linked = visit(CHAPTER, "#summary", start_ms=QUICK, viewport=PHONE)
    expect(linked.locator("#summary h2")).to_be_in_viewport()
    assert opened.locator("[data-laid-out]").count() > linked.locator("[data-laid-out]").count()
    assert height(opened) == pytest.approx(height(linked), abs=2)
    expect(opened.locator("pre[tabindex='0']").last).to_be_attached()
    expect(opened.locator("pre[tabindex='-1']").last).to_be_attached()  # by the theme's script


def test_the_layout_waits_while_a_slider_moves(visit):
    page = visit("genindex", start_ms=QUICK)
    page.add_init_script(SLIDE)
    page.goto(page.url.replace("genindex", CHAPTER))
    assert page.evaluate("slid") == 0
    page.wait_for_selector("html:not([data-laying-out])", state="attached")


def test_a_slow_device_lays_out_what_the_reader_nears_and_back_finds_their_place(visit):
    page = visit(CHAPTER, start_ms=SLOW, viewport=PHONE)
    figure, summary = page.locator(".live-figure").nth(2), page.locator("#summary")
    assert page.locator("[data-laid-out] .live-figure .lf-controls").count() <= 1
    figure.evaluate("(figure) => figure.scrollIntoView()")
    expect(page.locator(".cell[data-laid-out] .live-figure").nth(2)).to_be_in_viewport()
    expect(page.locator("[data-laid-out] pre[tabindex='0']").first).to_be_attached()
    expect(summary).not_to_have_attribute("data-laid-out", "")
    place = figure.evaluate(TOP)
    page.goto(page.url.replace("08_uncertainty", "preface"))
    page.go_back()
    expect(figure).to_be_in_viewport()
    assert figure.evaluate(TOP) == pytest.approx(place, abs=2)


def test_a_slow_device_follows_a_link_within_the_page(visit):
    page = visit(CHAPTER, start_ms=SLOW)
    page.locator(".bd-sidebar-secondary a[href='#summary']").click()
    assert page.locator("html[data-laying-out]").count() == 0
    expect(page.locator("#summary h2")).to_be_in_viewport()
