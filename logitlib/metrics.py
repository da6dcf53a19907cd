"""How well predicted probabilities rank the outcomes, and whether they can be taken as stated."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks as check
from ._checks import Array
from ._inputs import arrays as _arrays
from ._inputs import outcome as _outcome
from ._inputs import screen as _screen
from ._inputs.labels import listing
from ._numerics.bins import equal_count_bins
from .errors import DataError


class RocCurve(NamedTuple):
    """The corners of a ROC curve, from (0, 0) to (1, 1)."""

    fpr: Array  #: the share of non-events with p at or above the threshold
    tpr: Array  #: the share of events with p at or above the threshold
    thresholds: Array  #: infinity, then each distinct p from the largest down


class CalibrationCurve(NamedTuple):
    """Predictions beside outcomes, with one entry for each bin."""

    predicted: Array  #: the mean probability
    observed: Array  #: the share of events
    count: NDArray[np.intp]  # type: ignore[assignment]  #: the number of rows


def roc_curve(y: ArrayLike, p: ArrayLike) -> RocCurve:
    """The false and true positive rates of the rule "p is at least t", for every threshold t.

    Tied predictions cross a threshold together, so the order of the rows does not matter.

    Args:
        y: Outcomes, 0/1 or boolean. Both classes must occur.
        p: Predicted probabilities, or any scores that are higher for likelier events.

    >>> roc_curve([0, 0, 1, 1], [0.1, 0.6, 0.6, 0.9]).tpr
    array([0. , 0.5, 1. , 1. ])
    """
    y, p = _paired(y, p)
    if y.min() == y.max():
        raise DataError(
            f"y has one class only: every value is {y[0]:g}. A ROC curve compares events with "
            "non-events, so use rows that include both."
        )
    thresholds, position = np.unique(p, return_inverse=True)
    events = np.bincount(position, weights=y)  # how many there are at each distinct p
    non_events = np.bincount(position, weights=1 - y)
    # Lower the threshold from above every p, and count the rows that it has passed.
    tpr = np.append(0, np.cumsum(events[::-1])) / events.sum()
    fpr = np.append(0, np.cumsum(non_events[::-1])) / non_events.sum()
    return RocCurve(fpr, tpr, np.append(np.inf, thresholds[::-1]))


def auc(y: ArrayLike, p: ArrayLike) -> float:
    """The area under the ROC curve: the chance that an event outranks a non-event.

    A tie counts as half. The arguments are those of :func:`roc_curve`.

    >>> auc([0, 0, 1, 1], [0.1, 0.6, 0.6, 0.9])
    0.875
    """
    fpr, tpr, _ = roc_curve(y, p)
    return float(np.trapezoid(tpr, fpr))


def brier_score(y: ArrayLike, p: ArrayLike) -> float:
    """The mean of (y - p) squared. It is 0 for perfect forecasts and 0.25 for always saying 0.5.

    Args:
        y: Outcomes, 0/1 or boolean.
        p: Predicted probabilities.

    >>> brier_score([0, 1], [0.5, 1.0])
    0.125
    """
    y, p = _paired(y, p)
    return float(np.mean((y - check.probabilities(p)) ** 2))


def calibration_curve(y: ArrayLike, p: ArrayLike, *, bins: int = 10) -> CalibrationCurve:
    """Sort the rows into bins by p, and set each bin's mean p beside its share of events.

    Args:
        y: Outcomes, 0/1 or boolean.
        p: Predicted probabilities.
        bins: How many bins of equal count to aim for. Tied predictions stay together, so the
            counts may differ and there may be fewer bins.

    >>> calibration_curve([0, 1, 1, 1], [0.2, 0.4, 0.7, 0.9], bins=2).observed
    array([0.5, 1. ])
    """
    y, p = _paired(y, p)
    which = equal_count_bins(check.probabilities(p), bins)
    count = np.bincount(which)
    return CalibrationCurve(np.bincount(which, p) / count, np.bincount(which, y) / count, count)


def _paired(y: ArrayLike, p: ArrayLike) -> tuple[Array, Array]:
    rows = _screen.shared_index(y=y, p=p)
    if np.ndim(p) == 2 and np.shape(p)[1] == 2:
        raise DataError("p has two columns. Pass the probability of the event alone: p[:, 1].")
    y, p = _arrays.vector(y, "y"), check.floats(_arrays.vector(p, "p"), "p")
    if len(y) != len(p):
        raise DataError(
            f"y has {len(y):,} values but p has {len(p):,}. Give one of each per row; if the fit "
            "dropped rows with missing values, drop them from y too."
        )
    if not len(y):
        raise DataError("y and p have no rows. Check any filter that you applied.")
    if found := _screen.gaps({"y": y, "p": p}, rows):
        raise DataError(f"{_screen.describe(found, rows)} Remove those rows from both y and p.")
    if not _outcome.is_binary(y):
        cure = "Compare labels with the event, as in y == 'yes', and give each trial its own row."
        raise DataError(
            f"y must be 0/1 or boolean, but its values are {listing(dict.fromkeys(y))}. "
            + ("y and p look swapped: the outcomes come first." if _outcome.is_binary(p) else cure)
        )
    return y, p
