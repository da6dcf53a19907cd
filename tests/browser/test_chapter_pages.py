"""Every chapter's built page, and the figures in it. Its checks share one visit, for speed."""

from pathlib import Path

import numpy as np

from logitbook.figures import Readout
from logitbook.figures.catalogue import builders

from ..contents import FIGURES, each_chapter, random_positions
from .test_access import LAPTOP, check_it_is_typeset_accessible_and_fits_a_phone
from .test_exercise_pages import check_every_key_and_mistake_before_and_after_try_another

PROJECTOR = {"width": 1920, "height": 1080}
PROBE = Path(__file__).with_name("figure_probe.js").read_text("utf-8")


def ask(element, question, given=None):
    return element.evaluate(PROBE, [question, given])


def figures_in(page, chapter):
    own = [figure_id for home, figure_id in FIGURES if home == chapter]
    assert page.locator("figure.live-figure").count() == len(own)
    return [(builders()[name](), page.locator(f"figure#{name}")) for name in own]


def check_numbers_equal_pythons(figure, element):
    positions = [figure.start, *random_positions(figure, 8)]
    for position, (frame, shown) in zip(positions, ask(element, "replay", positions), strict=True):
        theirs = [np.array(values.split(), float) for values in frame.split(";") if frame]
        ours = [np.array(values, float) for values in figure.frame(position)]
        assert list(map(len, theirs)) == list(map(len, ours)), figure.id
        theirs, ours = (np.concatenate([[], *values]) for values in (theirs, ours))
        np.testing.assert_allclose(theirs, ours, rtol=1e-9, atol=1e-9, err_msg=figure.id)
        items = figure.draw(**{name: float(value) for name, value in position.items()})
        readouts = [item.bindings[0].text() for item in items if isinstance(item, Readout)]
        assert shown == readouts, (figure.id, position)


def check_each_control_changes_the_picture(figure, element):
    ends = [{c.name: end} for c in figure.controls for end in {c.low, c.high} - {c.start}]
    for end, faults in zip(ends, ask(element, "ends", ends), strict=True):
        assert not faults, (figure.id, end)


def check_it_fits_a_laptop(figure, element):
    for question in ("size", "sizeInFullScreen"):
        size = ask(element, question)
        assert size["height"] <= 660 and not size["scrolls"], (figure.id, question, size)
        assert size["type"] >= 10, (figure.id, question, "The panels had to shrink too far.")


def check_figures(page, chapter):
    figures = figures_in(page, chapter)
    for figure, element in figures:
        still = ask(element, "still")
        assert still["width"] > 1 / 5 and still["height"] > 1 / 8, figure.id
        check_it_fits_a_laptop(figure, element)
        check_numbers_equal_pythons(figure, element)
        check_each_control_changes_the_picture(figure, element)
    page.set_viewport_size(PROJECTOR)
    for figure, element in figures:
        size = ask(element, "sizeInFullScreen")
        assert not size["scrolls"] and size["width"] > 1900 and size["type"] >= 20, figure.id
    page.set_viewport_size(LAPTOP)


@each_chapter
def test_it_works_offline_and_suits_every_reader_and_screen(visit, chapter):
    page = visit(f"chapters/{chapter}", viewport=LAPTOP)
    check_figures(page, chapter)
    check_every_key_and_mistake_before_and_after_try_another(page, chapter)
    check_it_is_typeset_accessible_and_fits_a_phone(page, f"chapters/{chapter}")


def test_without_javascript_each_figure_is_a_still(visit):
    page = visit("chapters/05_maximum_likelihood", java_script_enabled=False)
    for figure, element in figures_in(page, "05_maximum_likelihood"):
        still = ask(element, "still")
        assert still["width"] > 1 / 5 and still["disabled"], figure.id
