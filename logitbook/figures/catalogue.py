"""The book's figures by id. Each chapter's module registers its own."""

from collections.abc import Callable
from functools import cache

from .. import chapters
from . import LiveFigure

Builder = Callable[[], LiveFigure]

_BUILDERS: dict[str, Builder] = {}


def register(builder: Builder) -> Builder:
    """Register a figure under the builder's name, with hyphens for its underscores."""
    _BUILDERS[builder.__name__.replace("_", "-")] = cache(builder)
    return builder


def builders(until: str | None = None) -> dict[str, Builder]:
    """Every figure, or those up to the one wanted, since later chapters are slow to import."""
    for stem in chapters.stems():
        if until not in _BUILDERS:
            chapters.content(stem, "figures")  # importing a module registers its figures
    return _BUILDERS
