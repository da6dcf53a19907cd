"""Whatever holds a column or a matrix, read with NumPy alone."""

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from .._checks import Array
from ..errors import DataError
from . import screen
from .labels import key, number, quote


class Term(NamedTuple):
    name: str  #: in the user's words
    columns: tuple[int, ...]  #: positions in X
    variables: tuple[str, ...]  #: the user's columns that it reads
    factors: frozenset[str]  #: an interaction contains the terms whose factors are a subset
    kind: str  #: "number", "transform", "category", "basis" or "interaction"
    levels: tuple[Any, ...] = ()  #: of a category
    baseline: Any = None  #: of a category whose coding has one


def name_of(values: Any, default: str) -> str:
    """The name of a Series or of a table's only column."""
    name = next(iter(values), None) if hasattr(values, "columns") else getattr(values, "name", None)
    return name.strip() if isinstance(name, str) else default


def as_array(values: Any, name: str) -> np.ndarray:
    """The values as floats if they are plainly numbers, otherwise as objects. NaN is missing."""
    if hasattr(values, "toarray"):
        raise DataError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    try:
        array = np.asarray(values)
    except ValueError:
        raise DataError(f"The rows of {name} differ in length. Give each the same.") from None
    if array.dtype.kind == "c":
        raise DataError(f"{name} holds complex numbers. Pass real ones, such as {name}.real.")
    if array.dtype.kind in "biuf":
        array = array.astype(float, copy=False)
    elif hasattr(values, "isna"):
        array = np.where(values.isna(), np.nan, np.asarray(values, dtype=object))
    elif array.dtype.kind not in "mM":
        array = np.asarray(values, dtype=object)  # afresh, or numbers beside text become text
    masked = isinstance(values, np.ma.MaskedArray)
    return np.where(values.mask, np.nan, array) if masked else array


def vector(values: Any, name: str) -> np.ndarray:
    """A fresh 1-D array, of floats if every label is a number or a truth value."""
    array = as_array(values, name)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise DataError(
            f"{name} must be one column, but it has shape {array.shape}. Check that X and y are "
            "not swapped. Group sizes go in trials=, and only fit_formula takes a column's name."
        )
    if array.dtype.kind == "f":
        return array.copy()
    exact = is_declared(values)
    labels = [x for x in distinct(array, name) if key(x) or (exact and isinstance(x, str))]
    read = {label: number(label) for label in labels}
    if text := None in read.values():
        read = {x: x if n is None or (exact and isinstance(x, str)) else n for x, n in read.items()}
    return np.array([read.get(label, np.nan) for label in array], object if text else float)


def distinct(values: Any, name: str) -> dict[Any, None]:
    try:
        return dict.fromkeys(values)
    except TypeError:
        raise DataError(f"{quote(name)} holds lists or the like. Give one value per row.") from None


def is_declared(values: Any) -> bool:
    """Whether the values are a pandas categorical, perhaps as a table's only column."""
    dtype = values.dtypes.iloc[0] if hasattr(values, "iterrows") else getattr(values, "dtype", None)
    return hasattr(dtype, "categories")


def group_sizes(trials: Any, rows: int) -> np.ndarray:
    if isinstance(trials, int | float | np.number) or getattr(trials, "shape", None) == ():
        return np.full(rows, float(trials))
    return vector(trials, "trials")


def cluster_codes(cluster: Any) -> Array:
    """A number for each row's label, or NaN. An identifier is never rounded or respelt."""
    labels = np.asarray(cluster, dtype=object)
    if labels.ndim == 0 or labels.size != len(labels):
        raise DataError("cluster must hold one label per row. Only fit_formula takes its name.")
    codes = {label: i for i, label in enumerate(distinct(labels.flat, "cluster")) if key(label)}
    return np.array([codes.get(label, np.nan) for label in labels.flat], float)


def is_table(X: Any) -> bool:
    first = X[0] if isinstance(X, list) and X else X
    records = isinstance(first, Mapping) or getattr(getattr(X, "dtype", None), "names", None)
    return bool(records) or hasattr(X, "columns") or hasattr(X, "isna")


def matrix(X: Any) -> Array | None:
    """X as a matrix of floats, or None if it holds text or dates and must be read as a table."""
    array = as_array(X, "X")
    if array.ndim > 2:
        raise DataError(f"X has shape {array.shape}. Reshape it to one row per observation.")
    if array.dtype.kind != "f":
        numbers = Real | Decimal | np.bool_ | None
        if array.dtype != object or not all(isinstance(cell, numbers) for cell in array.flat):
            return None
        array = array.astype(float)
    return array if array.ndim == 2 else array.reshape(-1, 1)


class ArrayCoding:
    """The coding of a matrix whose columns are fitted as they are. See TableCoding."""

    def __init__(self, columns: tuple[str, ...], intercept: bool) -> None:
        self.columns, self.intercept = columns, intercept
        self.names = ("Intercept",) * intercept + columns
        terms = (Term(x, (j,), (x,), frozenset([x]), "number") for j, x in enumerate(columns))
        self.terms = tuple(terms)

    def needed(self, X: Array) -> dict[str, Array]:
        return screen.not_finite(X, self.columns)

    def learn(self, X: Array) -> dict[str, Any]:
        coded = {"X": X, "names": self.names, "terms": self.terms, "levels": {}}
        return coded | {"predictors": X, "encode": self}

    def require_independent_rows(self) -> None:
        """No column of a matrix is computed from other rows."""

    def __call__(self, new: Any) -> Array:
        if hasattr(new, "columns") or isinstance(new, Mapping):
            order = self.columns if set(self.columns) <= set(new) else list(new)
            new = np.atleast_2d(np.transpose([as_array(new[name], "X") for name in order]))
        X, width = matrix(new), len(self.columns)
        if X is None:
            raise DataError("The model was fitted to numbers, so X must hold only numbers.")
        X = X.T if np.ndim(new) == 1 and len(X) == width else X
        if X.shape[1] != width:
            raise DataError(
                f"X has shape {np.shape(new)}, but the model has {width} predictor"
                f"{'s' * (width != 1)}. Give a column for each, and none for the intercept."
            )
        screen.require_complete(self.needed(X))
        return X


@lru_cache(maxsize=16)  # a simulation fits one shape thousands of times
def coding(width: int, intercept: bool) -> ArrayCoding:
    screen.require_size(width + intercept)
    return ArrayCoding(tuple(f"x{j + 1}" for j in range(width)), intercept)
