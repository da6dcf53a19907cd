"""From an outcome as it was recorded to counts of events."""

from collections import Counter
from typing import Any

import numpy as np

from .._checks import Array
from ..errors import DataError
from .labels import KEEP_APART, doubts, in_rows, key, listing, merge, number, plain, quote

_MOST_LABELS = 1_000


def is_binary(values: np.ndarray) -> bool:
    return values.dtype.kind == "f" and np.count_nonzero(values) == np.count_nonzero(values == 1)


def events(y: Any, event: Any, name: str, rows: Any, declared: bool, notes: list[str]) -> tuple:
    """Return 0/1 and the event's label, from an outcome with no gaps."""
    if y.dtype != float and all(isinstance(label, float) for label in y):
        y = y.astype(float)  # its text was in rows that were dropped
    if event is None and is_binary(y):
        return y, None
    counts = Counter(cells := y.tolist())
    level = {label: plain(label) for label in counts}
    if y.dtype != float and not declared and len(counts) <= _MOST_LABELS:
        level = merge(counts, name, notes)
    labels = sorted(set(level.values()), key=None if y.dtype == float else lambda x: str(x).lower())
    if event is None or len(labels) > _MOST_LABELS:
        raise DataError(
            f"The outcome {quote(name)} is not 0/1 or boolean: its values are {listing(labels)}. "
            + _advice(y, labels, rows)
        )
    alike = [x for x in labels if key(x) in (key(event), key(number(event)))]
    if len(chosen := [x for x in labels if x == event] or alike) != 1:
        only = " It has one class only, and a fit needs both." if len(labels) == 1 else ""
        raise DataError(
            f"event={quote(event)} never occurs in the outcome {quote(name)}, whose values are "
            f"{listing(labels)}. Pass one of those as event=.{only}"
        )
    if not declared:
        notes += doubts(Counter(map(level.get, cells)), name)
    if len(labels) > 2 and not declared:
        notes.append(
            f"In {quote(name)}, {listing(x for x in counts if level[x] != chosen[0])} count as "
            f"non-events. Correct any slip, and read gaps with na_values=. Otherwise {KEEP_APART}."
        )
    return np.array([level[label] == chosen[0] for label in cells], float), chosen[0]


def _advice(y: np.ndarray, labels: list[Any], rows: Any) -> str:
    text = [label for label in labels if isinstance(label, str)]
    if len(text) > _MOST_LABELS:
        return f"With {len(text):,} different labels, check the column and the file's decimal=."
    if text and len(labels) - len(text) >= max(2, len(text)):
        return f"Correct the stray text {listing(text)}, or read the file with it in na_values=."
    if text or (len(labels) <= 2 and all(isinstance(label, int) for label in labels)):
        counts = "" if text else " If they are counts of events, pass the group sizes as trials=."
        return f"Say which is the event, for example event={quote(labels[-1])}.{counts}"
    if (odd := (y != 0) & (y != 1)).mean() < 0.1:
        return f"Look for slips or totals {in_rows(odd, rows)}. For counts of events, pass trials=."
    return (
        "Check that X and y are not swapped. For proportions, pass counts of events, and for "
        "counts the group sizes as trials=. For codes, name one with event=. For a measurement, "
        "compare it with a threshold."
    )


def counts(y: Any, trials: Any, event: Any, name: str, rows: Any) -> tuple[Array, Array]:
    if event is not None:
        raise DataError("Pass event= for an outcome of labels or trials= for counts, not both.")
    y, trials = _whole(y, f"the outcome {quote(name)}", rows), _whole(trials, "trials", rows)
    if (over := y > trials).any():
        raise DataError(
            f"The outcome {quote(name)} counts more events than trials {in_rows(over, rows)}: "
            f"{y[over][0]:g} out of {trials[over][0]:g}. trials= is the size of each group, "
            "events included, so check that the two are not swapped."
        )
    if not trials.any():
        raise DataError("No rows have any trials. Pass the size of each group as trials=.")
    return y, trials


def totals(y: np.ndarray, trials: np.ndarray, rows: Any) -> list[str]:
    """A note if the largest group adds up the rest, or half of it, as it does beside subtotals."""
    if len(y) > 2 and y.dtype == trials.dtype == float:
        both, top = np.nan_to_num([y, trials], posinf=0), trials == np.fmax.reduce(trials)
        if top.sum() == 1 and any((k * both[:, top].T == both.sum(axis=1)).all() for k in (2, 3)):
            return [f"The table may have totals {in_rows(top, rows)}. If so, remove all totals."]
    return []


def _whole(values: np.ndarray, what: str, rows: Any) -> Array:
    """A proportion times its group size is whole only up to rounding."""
    x = values if values.dtype == float else np.array([*map(number, values)], float)
    if (bad := ~(np.abs(x - np.rint(x)) <= 1e-6) | (x < -0.5)).any():
        raise DataError(
            f"With trials=, {what} must hold counts, which are whole and not negative, but it has "
            f"{listing(values[bad], 3)} {in_rows(bad, rows)}. Multiply a proportion by its group "
            "size, read text with na_values= or thousands=, and check that X and y are not swapped."
        )
    return np.rint(x)
