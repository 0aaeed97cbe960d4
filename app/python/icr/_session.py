"""One run of a command: the inputs that it may ask for, and what it says."""

from __future__ import annotations

import os
import sys
import time
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from . import _core, _graphs, _models
from ._frames import Origin, as_frame, cell, table_of
from ._options import flag_of, in_keywords, is_many, keywords_of, words_of

Progress = bool | Callable[[int, int, str], object]
Runs = list[tuple[str, list[_core.Project]]]

_OWN_SCORES = "the classifier's own scores"


class IcrWarning(UserWarning):
    """What the command line prints as a warning, and each answer that was assumed."""


@dataclass(frozen=True)
class Answer:
    """One way to answer a question, with the keyword arguments that give it."""

    keywords: dict[str, Any]
    meaning: str

    def __str__(self) -> str:
        return ", ".join(f"{keyword}={value!r}" for keyword, value in self.keywords.items())


@dataclass(frozen=True)
class Question:
    """Something that the input leaves in doubt. The first answer is the proposed one."""

    text: str
    answers: list[Answer]


class OpenQuestion(ValueError):
    """The input can be read in more than one way. `questions` has the answers to choose from."""

    def __init__(self, message: str, questions: list[Question]) -> None:
        super().__init__(message, questions)
        self.questions = questions

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass
class Held:
    """A project, with what only Python knows of it."""

    core: _core.Project
    origin: Origin = field(default_factory=Origin)
    called: dict[str, _models.CalledModel] = field(default_factory=dict)
    # The checksums of the files whose pinned plans and study it holds. Its copies share them.
    files: set[bytes] = field(default_factory=set)


def refusal(error: _core.Error) -> ValueError:
    return ValueError(in_keywords(error.message))


def _question(question: _core.Question) -> Question:
    answers = [Answer(keywords_of(reply), reply.meaning) for reply in question.replies]
    return Question(question.text, answers)


class Session:
    """Gives each object among a command's arguments a name, by which the command asks for it."""

    def __init__(self, command: str, projects: list[Held | str]) -> None:
        self.command = command
        self.notes: list[str] = []
        self.called: dict[str, _models.CalledModel] = {}
        self.frames: dict[str, pd.DataFrame] = {}
        self._inputs: dict[str, Any] = {}
        self._warnings: list[str] = []
        self._questions: list[Question] = []
        self._held = [own for own in projects if isinstance(own, Held)]
        self._projects = [
            self._name(own.core.name or "project", own) if isinstance(own, Held) else own
            for own in projects
        ]
        self._model_inputs: list[str] = []
        self._progress: Progress = True
        self._start = time.monotonic()
        self._shown = 0

    def run(self, options: Mapping[str, Any]) -> Any:
        given = {keyword: value for keyword, value in options.items() if value is not None}
        self._progress = given.pop("progress", True)
        if not isinstance(given.get("classifier", ""), str):
            self._take_model(given)
        for keyword, value in given.items():
            given[keyword] = self._in_words(keyword, value)
        words = words_of(self.command, given) + (["--", *self._projects] if self._projects else [])
        try:
            result = _core.run(self.command, words, self)
        finally:
            self.show(None)
        for message in self._warnings:
            warnings.warn(message, IcrWarning, stacklevel=_caller())
        if isinstance(result, _core.Error):
            error = refusal(result)
            raise OpenQuestion(str(error), self._questions) if self._questions else error
        return result

    def _name(self, wanted: str, value: object) -> str:
        taken = [*self._inputs, *(name for own in self._held for name in own.called)]
        name, number = wanted, 1
        while name in taken:
            name = f"{wanted} ({(number := number + 1)})"
        self._inputs[name] = value
        return name

    def _in_words(self, keyword: str, value: Any) -> Any:
        flag = flag_of(self.command, keyword)
        if keyword == "graph":
            return self._graph(keyword, value)
        if keyword == "against":
            if not isinstance(value, Mapping):
                several = isinstance(value, (list, tuple)) and not any(map(_graphs.is_edge, value))
                value = {
                    f"rival {at}": own for at, own in enumerate(value if several else [value], 1)
                }
            return [self._graph(name, own) for name, own in value.items()]
        if keyword == "classifier_version":
            several = isinstance(value, (list, tuple))
            return [self._model(own) for own in (value if several else [value])]
        if flag.value != "FILE" or isinstance(value, (str, os.PathLike)):
            return value
        if keyword == "classifier_file":
            return self._model(value)
        if callable(value):
            return self._name(keyword, value)
        self.frames[keyword] = as_frame(value, keyword)
        return self._name(keyword, self.frames[keyword])

    def _graph(self, name: str, graph: Any) -> Any:
        return graph if _graphs.is_path(graph) else self._name(name, _graphs.text_of(graph, name))

    def _model(self, model: Any) -> Any:
        if isinstance(model, (str, os.PathLike)):
            return model
        return self._name(_name_of(model), (model, _models.file_of(model)))

    def _take_model(self, given: dict[str, Any]) -> None:
        """Turns `classifier=model` into the options of a model file."""
        model = given.pop("classifier")
        if "classifier_file" in given:
            raise ValueError("give either `classifier` or `classifier_file`")
        given["classifier_file"] = name = self._model(model)
        if isinstance(model, os.PathLike):
            return
        names = given.get("classifier_inputs", [])
        names = [cell(own) for own in names] if is_many(names) else names.split(",")
        if self._inputs[name][1]:
            self._number_classes(model, given)
        else:
            self._model_inputs = names
            given.pop("classifier_inputs", None)
        self._add_own_scores(model, name, _models.input_names(model) or names, given)

    def _number_classes(self, model: Any, given: dict[str, Any]) -> None:
        """A model's file knows its classes only by their places."""
        classes = [cell(own) for own in getattr(model, "classes_", ())]
        wanted = given.get("classifier_favourable", given.get("favourable"))
        for own in self._held[:1] if wanted is None else []:
            wanted = next(one for one in own.core.columns if one.name == own.core.outcome).levels[1]
        if cell(wanted) in classes:
            given["classifier_favourable"] = classes.index(cell(wanted))
        if hasattr(model, "get_booster"):
            given.setdefault("classifier_rounds", "best")
            if model.missing == 0:
                given.setdefault("classifier_gaps", "zero")

    def _add_own_scores(
        self, model: Any, name: str, names: list[str], given: dict[str, Any]
    ) -> None:
        """They settle how the model is fed, and stop a fit that would feed it wrongly."""
        frame = given.get("data")
        if not isinstance(frame, pd.DataFrame) or "classifier_scores" in given:
            return
        named = frame.rename(columns=cell)
        if names and set(names) <= set(named.columns) and hasattr(model, "predict_proba"):
            scores = _models.own_scores(model, name, named[names])
            if (scores % 1 > 0).any():
                given["data"] = frame.assign(**{_OWN_SCORES: scores})
                given["classifier_scores"] = _OWN_SCORES

    # The command calls the rest.

    def holds(self, name: str) -> bool:
        return name in self._inputs

    def is_project(self, name: str) -> bool:
        return isinstance(self._inputs[name], Held)

    def project(self, name: str) -> _core.Project:
        held: Held = self._inputs[name]
        return held.core

    def adapter(self, project: str, name: str) -> _models.CalledModel:
        held: Held = self._inputs[project]
        return self._checked(held.called[name])

    def table(self, name: str) -> _core.Table:
        return table_of(as_frame(self._inputs[name], name), name)

    def text(self, name: str) -> str:
        return str(self._inputs[name])

    def model_bytes(self, name: str) -> bytes:
        return bytes(self._inputs[name][1])

    def call_model(self, name: str, columns: list[_core.Column]) -> _models.CalledModel:
        if name not in self.called:
            model = self._inputs[name][0]
            origin = self._held[0].origin if self._held else Origin()
            if "data" in self.frames:
                origin = Origin.of(self.frames["data"], columns)
            names = self._model_inputs or _models.input_names(model)
            self.called[name] = _models.CalledModel(model, name, names, columns, origin)
            self.notes += self.called[name].notes
        return self._checked(self.called[name])

    def _checked(self, model: _models.CalledModel) -> _models.CalledModel:
        if "people" in self.frames:
            model.check(self.frames["people"])
        return model

    def actions(self, name: str, applicants: str, runs: Runs) -> _core.Table:
        source = self._inputs[name]
        return table_of(source(applicants, runs) if callable(source) else source, name)

    def note(self, message: str) -> None:
        self.notes.append(in_keywords(message))

    def warn(self, message: str) -> None:
        self._warnings.append(in_keywords(message))

    def assume(self, question: _core.Question) -> None:
        taken = _question(question).answers[0]
        self._warnings.append(f"{question.text} Assumed: {taken.meaning} ({taken}).")

    def ask(self, questions: list[_core.Question]) -> str:
        self._questions = [_question(own) for own in questions]
        count = "1 question is" if len(questions) == 1 else f"{len(questions)} questions are"
        lines = [
            f"{count} open. Answer with the keywords, or take what is proposed with assume=True."
        ]
        for number, question in enumerate(self._questions, 1):
            lines.append(f"{number}. {question.text}")
            for at, answer in enumerate(question.answers):
                lines.append(f"     {answer!s:<36}  {answer.meaning}{'' if at else ' (proposed)'}")
        return "\n".join(lines)

    def show(self, progress: _core.Progress | None) -> None:
        if callable(self._progress):
            if progress:
                self._progress(progress.done, progress.total, progress.unit)
            return
        is_watched = sys.stderr.isatty() or "ipykernel" in sys.modules
        if progress and self._progress and is_watched and time.monotonic() - self._start > 1:
            line = f"{progress.done} of {progress.total} {progress.unit}"
            line += f", about {progress.seconds_left:.0f} s left"
            print(f"\r{line:<{self._shown}}", end="", file=sys.stderr, flush=True)
            self._shown = max(self._shown, len(line))
        elif not progress and self._shown:
            print(f"\r{'':<{self._shown}}\r", end="", file=sys.stderr, flush=True)
            self._shown = 0


def _name_of(model: object) -> str:
    return str(getattr(model, "__name__", type(model).__name__))


def _caller() -> int:
    """How many frames up the user's own code is."""
    level, frame = 1, sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    return level
