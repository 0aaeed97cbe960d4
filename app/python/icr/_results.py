"""The tables that a command writes, as frames."""

from __future__ import annotations

import io
from collections.abc import Iterable
from typing import Any, NamedTuple

import pandas as pd

from . import _core
from ._frames import Origin, as_text, as_times, holds_times


class Types(NamedTuple):
    """The names of a table's columns by their type. All others are numbers."""

    text: str = ""
    counts: str = ""
    truths: str = ""


_PLANS = Types(
    "method status doubts proof reason measure id broken_rules",
    "row",
    "extrapolates accepted trained_on",
)
_STUDY = Types(
    "id model note method status claim verdict figure must_be limit_is condition reason variable"
    " role group",
    "runs run seed row round acted people experiments",
)
TYPES = {
    "recourse": _PLANS,
    "whatif": _PLANS,
    "people": _PLANS,
    "sample": Types(),
    "list": Types("name people outcome description credit notice", "features rows"),
    "doubt": Types("doubt supposition variable flag", "row"),
    "audit": Types("measure of", "people"),
    "suggest": Types("from to type"),
    "graph": Types("from to type"),
    "infer": Types("variable value"),
    "sweep": Types("", "seed generations_run evaluations", "best_is_proven"),
    "check": Types(
        "variable mechanism equation misses first second given verdict reversal cause effect from"
        " to level sign",
        "rows",
    ),
    "pins": Types(
        "name note person method action warning origin broken_rules", "", "model_changed"
    ),
    "study": _STUDY,
    "study people": _STUDY._replace(
        truths="improved accepted accepted_individualized cheapest_proven breaks_rules"
    ),
}


class Variable(NamedTuple):
    column: _core.Column
    origin: Origin

    def typed(self, cells: pd.Series[Any]) -> pd.Series[Any]:
        column = self.column
        dtype = self.origin.dtypes.get(column.name)
        if not column.levels:
            numbers = _numbers(cells)
            if holds_times(dtype):
                return as_times(numbers, dtype)
            if column.name in self.origin.texts:
                return as_text(numbers, dtype)
            whole = column.kind == "whole" and (numbers.dropna() % 1 == 0).all()
            return numbers.astype("Int64") if whole else numbers
        levels = self.origin.levels_of(column)
        codes = pd.Index(column.levels).get_indexer(pd.Index(cells, dtype=object))
        values = pd.Series(pd.Categorical.from_codes(codes, pd.Index(levels)), cells.index)
        if isinstance(dtype, pd.CategoricalDtype) and set(levels) <= set(dtype.categories):
            return values.cat.set_categories(dtype.categories, ordered=dtype.ordered)
        plain = {"b": "boolean", "i": "Int64", "u": "Int64", "f": "float64"}
        if kind := plain.get(values.cat.categories.dtype.kind):
            return values.astype(object).astype(pd.api.types.pandas_dtype(kind))
        return values.cat.as_ordered() if column.kind == "ordered" else values


def _numbers(cells: pd.Series[Any]) -> pd.Series[float]:
    # Unlike the parser of pandas, this gives the nearest number to each text.
    return pd.Series(cells.to_numpy(dtype=object).astype(float), cells.index)


def _text(cells: pd.Series[Any]) -> pd.Series[Any]:
    guarded = [own for own in cells.dropna().unique() if own.startswith("'")]
    return cells.replace({own: _core.without_guard(own) for own in guarded}) if guarded else cells


def variables_by_name(variables: Iterable[Variable]) -> dict[str, Variable | None]:
    """None where the projects of a study give one name to variables with different levels."""
    found: dict[str, Variable | None] = {}
    for own in variables:
        other = found.setdefault(own.column.name, own)
        if other is not None and other.column.levels != own.column.levels:
            found[own.column.name] = None
    return found


def frame_of(
    csv: str, table: str, variables: dict[str, Variable | None], outcome: str = ""
) -> pd.DataFrame:
    cells = pd.read_csv(io.StringIO(csv), dtype=str, keep_default_na=False, na_values=[""])
    text, counts, truths = (names.split() for names in TYPES[table])
    columns: dict[str, pd.Series[Any]] = {}
    for heading, column in cells.items():
        name = _core.without_guard(str(heading))
        prefix, _, rest = name.partition(":")
        holds = name if table == "sample" else outcome if name == "observed" else None
        if prefix in ("set", "now", "furthest") and holds is None:
            holds = rest
        if holds is not None:
            variable = variables[holds]
            columns[name] = variable.typed(_text(column)) if variable else _text(column)
        elif name in text:
            columns[name] = _text(column)
        elif name in counts:
            columns[name] = pd.Series(
                [int(own) for own in column], dtype=None if len(column) else int
            )
        else:
            columns[name] = (
                _numbers(column).astype("boolean") if name in truths else _numbers(column)
            )
    return pd.DataFrame(columns)
