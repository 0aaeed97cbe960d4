"""Classifiers of Python: as files that our kernels run, or as models that are called."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _core
from ._frames import Origin, as_text, as_times, cell, holds_times, key_of, loses_detail

Scores = NDArray[np.float64]


def is_from(library: str, model: object) -> bool:
    return any(kind.__module__.split(".")[0] == library for kind in type(model).__mro__)


def file_of(model: Any) -> bytes:
    """Empty unless the model is one that our kernels run."""
    content = b""
    if isinstance(model, bytes):
        return model
    if is_from("xgboost", model):
        booster = model.get_booster() if hasattr(model, "get_booster") else model
        content = bytes(booster.save_raw("json"))
    elif is_from("lightgbm", model):
        content = getattr(model, "booster_", model).model_to_string().encode()
    elif hasattr(model, "SerializeToString"):
        content = model.SerializeToString()
    can_be_called = hasattr(model, "predict_proba")
    return b"" if content and can_be_called and not _core.reads_model(content) else content


def input_names(model: Any) -> list[str]:
    """Empty if the model has none, or only their places."""
    for attribute in ("feature_names_in_", "feature_names_"):
        names = [str(name) for name in getattr(model, attribute, ())]
        if names and names != [str(place) for place in range(len(names))]:
            return names
    return []


def is_function(model: object) -> bool:
    """A function has no classes, and gives the chance of the favourable outcome."""
    return not hasattr(model, "predict_proba") and not is_from("torch", model)


def classes_of(model: Any, name: str) -> list[str]:
    if is_function(model):
        return ["low", "high"]
    classes = [cell(own) for own in getattr(model, "classes_", (0, 1))]
    if len(classes) != 2:
        raise ValueError(f"{name} has {len(classes)} classes, and recourse needs two")
    return classes


def scorer_of(model: Any, name: str) -> Callable[[pd.DataFrame], Scores]:
    """A function for the chance of the second class."""

    def unnamed(people: pd.DataFrame) -> Any:
        return model.predict_proba(people.to_numpy())

    if hasattr(model, "predict_proba"):
        trained_on_array = hasattr(model, "n_features_in_") and not input_names(model)
        predict = unnamed if trained_on_array else model.predict_proba
    elif callable(model):
        predict = model
    else:
        raise TypeError(f"the classifier, a {name}, has no predict_proba and is no function")

    def score(people: pd.DataFrame) -> Scores:
        result = predict(people)
        result = result.detach().cpu().double() if hasattr(result, "detach") else result
        scores = np.asarray(result, dtype=float)
        if scores.shape not in [(len(people),), (len(people), 1), (len(people), 2)]:
            raise ValueError(
                f"{name} gave scores of shape {scores.shape} for {len(people)} people; "
                "it must give one or two chances for each"
            )
        return scores.reshape(len(people), -1)[:, -1]

    return score


class Network:
    """A PyTorch module as a function for its chances.

    The scores of ordinary people do not tell weak log-odds from chances. Those of wild inputs do.
    """

    def __init__(self, module: Any, width: int) -> None:
        self._module = module
        wild = np.random.default_rng(0).normal(size=(64, width)) * np.logspace(0, 6, 64)[:, None]
        outputs = self._outputs(wild, traced=True)
        is_sum = self._ends_in_sum(outputs)
        outputs = outputs[outputs.isfinite().all(dim=1)]
        self.gives_logs = is_sum or bool(((outputs < 0) | (outputs > 1)).any())
        self.gives_log_odds = is_sum or (self.gives_logs and bool((outputs > 0).any()))

    @staticmethod
    def _ends_in_sum(outputs: Any) -> bool:
        """A weighted sum of bounded units may stay from 0 to 1 and still be no chance."""
        step = outputs.grad_fn
        while step and step.name().startswith(("ToCopy", "View", "Reshape", "Squeeze")):
            step = step.next_functions[0][0]
        return step is not None and step.name().startswith(("Addmm", "Mm"))

    def _outputs(self, rows: Scores, *, traced: bool = False) -> Any:
        torch = sys.modules["torch"]
        modes = {part: part.training for part in self._module.modules()}
        like = next(self._module.parameters(), torch.zeros(0))
        try:
            with torch.set_grad_enabled(traced):
                outputs = self._module.eval()(torch.tensor(rows).to(like))
        finally:
            for part, mode in modes.items():
                part.training = mode
        return outputs.reshape(len(rows), -1).double()

    def __call__(self, people: pd.DataFrame) -> Any:
        outputs = self._outputs(people.to_numpy(float))
        if not self.gives_logs:
            return outputs
        if outputs.shape[1] > 1:
            return outputs.softmax(dim=1)
        return outputs.sigmoid() if self.gives_log_odds else outputs.exp()


def scores_if_any(score: Callable[[pd.DataFrame], Scores], people: pd.DataFrame) -> Scores | None:
    """For people with gaps, whom a model may refuse in any way."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            scores = score(people)
    except Exception:  # noqa: BLE001
        return None
    return scores if np.isfinite(scores).all() else None


def own_scores(model: Any, name: str, people: pd.DataFrame) -> Scores:
    """What the model itself gives. It is a gap where the model takes no gap."""
    score = scorer_of(model, name)
    complete = people.notna().all(axis=1).to_numpy()
    scores = np.full(len(people), np.nan)
    if complete.any():
        scores[complete] = score(people[complete])
    if not complete.all() and (others := scores_if_any(score, people[~complete])) is not None:
        scores[~complete] = others
    return scores


def _holds_numbers(dtype: Any) -> bool:
    return isinstance(dtype, pd.CategoricalDtype) or getattr(dtype, "kind", "O") in "biufmM"


@dataclass
class Input:
    """A column that a called model reads. With levels, its numbers are their places."""

    name: str
    levels: list[str]
    values: list[Any]
    dtype: Any
    takes_gaps: bool = False
    is_text: bool = False

    def column(self, numbers: Scores) -> Any:
        values: NDArray[Any] = numbers
        if self.is_text:
            return as_text(pd.Series(numbers), self.dtype).array
        if not self.levels and holds_times(self.dtype):
            return as_times(pd.Series(numbers), self.dtype).array
        if self.levels:
            values = np.array([*self.values, np.nan], dtype=object)
            values = values[np.nan_to_num(numbers, nan=-1).astype(int)]
        if self.dtype is None:
            return values
        if isinstance(self.dtype, np.dtype) and self.dtype.kind in "biuf":
            numbers = values.astype(float)
            with np.errstate(invalid="ignore"):
                typed = numbers.astype(self.dtype)
            return typed if self.dtype.kind == "f" or (typed == numbers).all() else numbers
        if pd.api.types.is_integer_dtype(self.dtype) and (np.nan_to_num(numbers) % 1).any():
            return numbers
        return pd.Series(values, dtype=object).astype(self.dtype).array


class CalledModel:
    """Gives a model its people as it knows them: a frame with the user's own names and types."""

    def __init__(
        self, model: Any, name: str, names: list[str], columns: list[_core.Column], origin: Origin
    ) -> None:
        self.name = name
        self.is_function = is_function(model)
        self.classes = classes_of(model, name)
        self.notes: list[str] = []
        if not names:
            if not self.is_function and (
                hasattr(model, "n_features_in_") or is_from("torch", model)
            ):
                raise ValueError(
                    f"{name} does not name its inputs; name them in order with `classifier_inputs`"
                )
            features = [column.name for column in columns if column.is_feature]
            names = [own for own in dict.fromkeys([*origin.dtypes, *features]) if own in features]
        is_network = is_from("torch", model) and not hasattr(model, "predict_proba")
        if is_network and (model := Network(model, len(names))).gives_logs:
            scale = "log-odds" if model.gives_log_odds else "the logarithms of chances"
            self.notes.append(f"{name} does not end in chances, so it is read as giving {scale}.")
        self._score = scorer_of(model, name)
        by_name = {key_of(column.name): column for column in columns}
        self.inputs: list[Input] = []
        example: list[float] = []
        for own in names:
            column = by_name.get(key_of(own))
            values = origin.levels_of(column) if column and column.levels else []
            dtype = origin.dtypes.get(column.name) if column else None
            is_text = any(isinstance(value, (str, bool, np.bool_)) for value in values)
            if column and column.name in origin.inexact:
                raise self._inexact(column.name)
            if column and column.name in origin.texts and not is_network:
                self.inputs.append(Input(own, [], [], dtype, is_text=True))
                example.append(column.example)
            elif column and is_text and not is_network:
                self.inputs.append(Input(own, column.levels, values, dtype))
                example.append(column.example)
            else:
                is_plain = not is_text and _holds_numbers(dtype)
                self.inputs.append(Input(own, [], [], dtype if is_plain else None))
                number = column.example if column else 0
                example.append(values[int(number)] if values and not is_text else number)
        self._check_steady(np.array([example] * 8, dtype=float))
        self._find_gaps_taken(np.array([example], dtype=float))

    def _inexact(self, name: str) -> ValueError:
        return ValueError(
            f'{self.name} cannot be given the column "{name}" as it is; make it hold plain numbers, '
            "datetimes without a time of day, or categories with one spelling each"
        )

    def check(self, people: pd.DataFrame) -> None:
        """Refuses people whose values would not reach the model as they are."""
        by_name = {key_of(cell(heading)): values for heading, values in people.items()}
        for own in self.inputs:
            if (values := by_name.get(key_of(own.name))) is None:
                continue
            known = {key_of(cell(value)): cell(value) for value in own.values}
            seen = map(cell, values.dropna().unique()) if known else []
            is_respelt = any(known.get(key_of(text), text) != text for text in seen)
            if is_respelt or (values.dtype.kind == "M" and loses_detail(values)):
                raise self._inexact(own.name)

    def _check_steady(self, copies: Scores) -> None:
        calls = [scores_if_any(self._score, self._frame(copies)) for _ in range(2)]
        if (scores := [own for own in calls if own is not None]) and np.ptp(scores) > 1e-5:
            raise ValueError(f"{self.name} gives different scores to the same person")

    def _find_gaps_taken(self, example: Scores) -> None:
        for place, own in enumerate(self.inputs):
            row = example.copy()
            row[0, place] = np.nan
            own.takes_gaps = scores_if_any(self._score, self._frame(row)) is not None

    def _frame(self, rows: Scores) -> pd.DataFrame:
        return pd.DataFrame(
            {own.name: own.column(rows[:, at]) for at, own in enumerate(self.inputs)}
        )

    def score(self, rows: bytes) -> Scores:
        people = self._frame(np.frombuffer(rows).reshape(-1, len(self.inputs)))
        scores = self._score(people)
        if np.isnan(scores).any():
            person = people[np.isnan(scores)].iloc[0].to_dict()
            raise ValueError(f"{self.name} gave no number for the person {person}")
        return np.ascontiguousarray(scores)
