"""From what the caller passed to the numbers that are fitted. Only a table loads pandas."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .._checks import Array
from ..errors import DataError
from . import arrays, outcome, screen
from .arrays import Term
from .labels import key, quote
from .notes import PANDAS_LOCK, Notes

_COPIED_CELLS = 1_000_000  # up to here, callers may go on to edit their array


@dataclass(frozen=True, eq=False)
class Design:
    """A checked problem, ready to fit."""

    X: Array  #: without the intercept's column; the caller's own array if that is large
    intercept: bool
    names: tuple[str, ...]  #: of the coefficients, "Intercept" first
    terms: tuple[Term, ...]  #: without the intercept
    levels: Mapping[str, tuple[Any, ...]]  #: of each predictor that is a category
    predictors: Any  #: the kept rows before encoding: X itself, or a cleaned DataFrame
    encode: Any  #: an ArrayCoding or a TableCoding: from new predictors to a matrix like X
    y: Array  #: events
    trials: Array | None
    cluster: np.ndarray | None  #: 0, 1, ... for the rows of X
    used: np.ndarray  #: for each row given, whether it is a row of X
    dropped: int  #: rows left out for missing values
    outcome: str
    event: Any  #: the label that counts as the event, if one was chosen
    cluster_name: str | None
    notes: tuple[str, ...]  #: the texts of the DataWarnings

    @property
    def n(self) -> Array:
        """The trials in each row, which is 1 for ungrouped data."""
        return np.ones(len(self.y)) if self.trials is None else self.trials

    def refitted(self, rows: Any) -> "Design":
        """The design of some fitted rows (a mask or indices), with each transform learnt afresh."""
        rows = np.arange(len(self.y))[rows]
        used = np.bincount(np.flatnonzero(self.used)[rows], minlength=len(self.used)) > 0
        with PANDAS_LOCK:
            coded = self.encode.learn(self.predictors.take(rows, axis=0))
        y, trials, cluster = _picked(rows, self.y, self.trials, self.cluster)
        return replace(self, **coded, y=y, trials=trials, cluster=cluster, used=used)


def design_from_arrays(X: Any, y: Any, *, intercept: bool = True, **options: Any) -> Design:
    """The options, here and for a formula, are trials, cluster, event and missing."""
    if isinstance(X, str):
        raise DataError(f"X is the text {quote(X)}. For a formula, call fit_formula instead.")
    with Notes() as notes:
        if not arrays.is_table(X) and (matrix := arrays.matrix(X)) is not None:
            matrix = matrix.copy() if matrix.size <= _COPIED_CELLS else matrix
            coding = arrays.coding(matrix.shape[1], bool(intercept))
            return _design(notes, X, coding, matrix, y, **options)
        with PANDAS_LOCK:
            from . import frames

            return _design(notes, X, **frames.of_table(X, y, bool(intercept), notes, options))


def design_from_formula(formula: str, data: Any, **options: Any) -> Design:
    with Notes() as notes, PANDAS_LOCK:
        from . import frames

        return _design(notes, data, **frames.of_formula(formula, data, notes, options))


def _design(
    notes: Notes,
    given: Any,
    coding: Any,
    predictors: Any,
    y: Any,
    trials: Any = None,
    cluster: Any = None,
    event: Any = None,
    missing: str = "raise",
    table: Any = None,
) -> Design:
    """Drop what is missing, then count the events, then settle the levels and encode."""
    if missing not in ("raise", "drop"):
        raise ValueError(f'missing must be "raise" or "drop", not {missing!r}.')
    rows = screen.shared_index(X=given, y=y, trials=trials, cluster=cluster)
    name, declared = arrays.name_of(y, "y"), hasattr(y, "isna") and arrays.is_declared(y)
    y, needed, cluster_name = arrays.vector(y, "y"), coding.needed(predictors), None
    columns = [("y", name, y)]
    if trials is not None:
        title, trials = arrays.name_of(trials, "trials"), arrays.group_sizes(trials, len(y))
        columns.append(("trials", title, trials))
    if cluster is not None:
        cluster_name, cluster = arrays.name_of(cluster, "cluster"), arrays.cluster_codes(cluster)
        columns.append(("cluster", cluster_name, cluster))
    binary = outcome.is_binary(y)
    for argument, title, values in columns:
        screen.require_length(predictors.shape, argument, len(values))
        if not (binary and values is y):  # 0s and 1s have no gaps
            needed[f"{title} (not the predictor)" if title in needed else title] = values
    used, dropped = np.ones(len(y), bool), 0
    if table is not None:
        notes += () if trials is None else outcome.totals(y, trials, table.index)
        used[y != y] = [any(map(key, row)) for row in table[y != y].to_numpy(object)]
    if not (filled := np.count_nonzero(used)):
        raise DataError("The data has no rows. Check the file, and any filter that you applied.")
    if needed:
        used = screen.complete(needed, missing, rows, used)
        kept, dropped = np.flatnonzero(used), int(filled - used.sum())
        if len(kept) < len(y):
            predictors, rows = predictors.take(kept, axis=0), kept if rows is None else rows[kept]
        y, trials, cluster = _picked(kept, y, trials, cluster)
    if trials is not None:
        y, trials = outcome.counts(y, trials, event, name, rows)
    elif event is not None or not binary:
        y, event = outcome.events(y, event, name, rows, declared, notes)
    fitted = {"y": y, "trials": trials, "cluster": cluster, "used": used, "dropped": dropped}
    said = {"outcome": name, "event": event, "cluster_name": cluster_name, "notes": tuple(notes)}
    return Design(**coding.learn(predictors) | fitted | said, intercept=coding.intercept)


def _picked(rows: np.ndarray, y: Any, trials: Any, cluster: Any) -> tuple[Any, Any, Any]:
    codes = None if cluster is None else np.unique(cluster[rows], return_inverse=True)[1]
    return y[rows], None if trials is None else trials[rows], codes
