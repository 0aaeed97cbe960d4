"""Frames as the tables that a command reads."""

from __future__ import annotations

import datetime
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from . import _core

_MOST_CODES = 12
_DAY = pd.Timedelta(days=1)


def cell(value: object) -> str:
    """A value as a file would spell it. A whole number has no point, whatever its type."""
    if isinstance(value, (float, np.floating)) and math.isfinite(value) and value == int(value):
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.strftime("%Y-%m-%d %H:%M:%S").removesuffix(" 00:00:00")
    return str(value)


def as_frame(people: object, name: str) -> pd.DataFrame:
    """One person may be a series or a mapping."""
    if isinstance(people, pd.Series):
        return pd.DataFrame([people.to_dict()], index=[0 if people.name is None else people.name])
    if isinstance(people, Mapping):
        return pd.DataFrame([people])
    if not isinstance(people, pd.DataFrame):
        raise TypeError(f"{name} takes a pandas frame or a path, not {type(people).__name__}")
    return people


def _are_codes(values: list[object]) -> bool:
    """Digits that are kept as text name categories, if they are few or have leading zeros."""
    digits = [own for own in values if isinstance(own, str) and own.isdecimal()]
    return len(digits) == len(values) and (
        len(digits) <= _MOST_CODES or any(own != str(int(own)) for own in digits)
    )


def table_of(frame: pd.DataFrame, name: str) -> _core.Table:
    names = pd.Index([cell(column) for column in frame.columns])
    if frame.columns.nlevels > 1:
        raise ValueError(f"{name}: the columns have several levels; give each one name")
    if names.has_duplicates:
        raise ValueError(f'{name}: there are two columns "{names[names.duplicated()][0]}"')
    if frame.empty:
        raise ValueError(f"{name}: the frame is empty")
    table = _core.Table()
    for heading, (_, column) in zip(names, frame.items()):
        if column.dtype == np.float64:
            table.add_numbers(heading, np.ascontiguousarray(column))
        elif column.dtype.kind == "m":
            table.add_numbers(heading, np.array(pd.TimedeltaIndex(column) / _DAY))
        elif isinstance(column.dtype, pd.CategoricalDtype):
            codes = np.ascontiguousarray(column.cat.codes, dtype=np.int64)
            texts = [cell(level) for level in column.cat.categories]
            table.add_cells(heading, codes, texts, bool(column.cat.ordered))
        else:
            try:
                codes, values = pd.factorize(column)
            except TypeError:
                codes, values = pd.factorize(column.astype(str).where(column.notna()))
            is_category = len(values) <= _core.most_levels and _are_codes(list(values))
            if is_category:
                codes, values = pd.factorize(column, sort=True)
            texts = [cell(own) for own in values.array]
            table.add_cells(heading, codes.astype(np.int64), texts, False if is_category else None)
    return table


def flat_index(frame: pd.DataFrame) -> pd.Index[Any]:
    """An index of several levels gives tuples."""
    return frame.index.to_flat_index() if isinstance(frame.index, pd.MultiIndex) else frame.index


def key_of(text: str) -> str:
    """The reader of tables takes cells for one level if they differ only in case or padding."""
    return text.strip().casefold()


def holds_times(dtype: Any) -> bool:
    return getattr(dtype, "kind", "") in ("m", "M")


def as_text(numbers: pd.Series[float], dtype: Any) -> pd.Series[Any]:
    return numbers.map(cell, na_action="ignore").astype(dtype)


def as_times(numbers: pd.Series[float], dtype: Any) -> pd.Series[Any]:
    """Dates are fitted as years with a fraction, and durations as days."""
    if dtype.kind == "m":
        return pd.to_timedelta(numbers, unit="D").dt.round("ms").astype(dtype)
    first = pd.to_datetime(pd.DataFrame({"year": numbers // 1, "month": 1, "day": 1}))
    days = (numbers % 1 * (365 + first.dt.is_leap_year)).round()
    dates = first + pd.to_timedelta(days, unit="D")
    return dates.dt.tz_localize(getattr(dtype, "tz", None)).astype(dtype)


def _are_dates(values: pd.Series[Any]) -> bool:
    return bool(values.dropna().map(cell).str.match(r"\d{4}-\d\d-\d\d").all())


def loses_detail(values: pd.Series[Any]) -> bool:
    """Whether the number that is read from a value does not lead back to it."""
    values = values.dropna()
    if values.dtype.kind == "M":
        return bool((values != values.dt.normalize()).any())
    if values.dtype.kind != "O" or isinstance(values.dtype, pd.CategoricalDtype):
        return False
    numbers = pd.to_numeric(values, errors="coerce")
    return any(
        pd.isna(number) or (isinstance(own, str) and own != cell(number))
        for own, number in zip(values, numbers)
    )


@dataclass
class Origin:
    """What a table lacks of the frame that it came from: its index and the types of its values."""

    index: pd.Index[Any] | None = None
    dtypes: dict[str, Any] = field(default_factory=dict)
    values: dict[str, dict[str, Any]] = field(default_factory=dict)
    # The columns of text that are read as numbers.
    texts: set[str] = field(default_factory=set)
    # The columns whose values cannot be told from what is read.
    inexact: set[str] = field(default_factory=set)

    @staticmethod
    def of(frame: pd.DataFrame, columns: list[_core.Column]) -> Origin:
        origin = Origin(flat_index(frame))
        wanted = {key_of(column.name): column for column in columns}
        for heading, values in frame.items():
            if (column := wanted.get(key_of(cell(heading)))) is not None:
                origin.dtypes[column.name] = values.dtype
                if column.levels:
                    seen = values.value_counts().index[::-1]
                    origin.values[column.name] = {key_of(cell(own)): own for own in seen}
                    if len(origin.values[column.name]) < len(seen):
                        origin.inexact.add(column.name)
                elif loses_detail(values):
                    origin.inexact.add(column.name)
                    if values.dtype.kind == "O" and _are_dates(values):
                        origin.dtypes[column.name] = np.dtype("datetime64[ns]")
                elif pd.api.types.infer_dtype(values) == "string":
                    origin.texts.add(column.name)
        return origin

    def levels_of(self, column: _core.Column) -> list[Any]:
        """Each as the frame had it, or else as a number, a truth value or text."""
        known = self.values.get(column.name, {})
        if all(key_of(level) in known for level in column.levels):
            return [known[key_of(level)] for level in column.levels]
        if sorted(column.levels) == ["False", "True"]:
            return [level == "True" for level in column.levels]
        numbers = pd.to_numeric(pd.Series(column.levels, dtype=object), errors="coerce")
        return numbers.tolist() if numbers.notna().all() else list(column.levels)
