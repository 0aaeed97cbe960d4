"""Another method's actions for the people of a study."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ._frames import cell


def actions_by(
    method: Callable[..., Any], name: str, people: pd.DataFrame, project: Any
) -> pd.DataFrame:
    """Calls the method for one run. The result has a column id, and set:NAME for what it sets."""
    parameters = inspect.signature(method).parameters.values()
    needed = [own for own in parameters if own.default is own.empty]
    moved = method(people.copy(), project) if len(needed) > 1 else method(people.copy())
    if not isinstance(moved, pd.DataFrame):
        raise TypeError(f"{name} must return a frame, not {type(moved).__name__}")
    if not moved.index.isin(people.index).all() or moved.index.has_duplicates:
        raise ValueError(f"{name} must keep the index of the people, with at most one row for each")
    actions = pd.DataFrame({"id": people.index}, people.index)
    for heading, values in moved.reindex(people.index).items():
        column = cell(heading)
        if column in people:
            values = values.astype(object).mask(_unchanged(values, people[column]))
        elif column == project.outcome:
            continue
        elif not column.startswith("set:"):
            raise ValueError(f'{name} returned the column "{column}", which is no feature')
        actions["set:" + column.removeprefix("set:")] = values.astype(object)
    return actions


def _unchanged(new: pd.Series[Any], old: pd.Series[Any]) -> Any:
    """Many methods work in single precision, so they return a value only to seven digits."""
    if pd.api.types.is_numeric_dtype(new) and pd.api.types.is_numeric_dtype(old):
        return np.isclose(new.astype(float), old.astype(float), rtol=2e-7, atol=0)
    return new.astype(object).map(cell) == old.astype(object).map(cell)
