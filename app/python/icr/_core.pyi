"""The compiled part of the package."""

import numpy as np
from numpy.typing import NDArray

version: str
most_levels: int

class Error:
    """Bad input. It comes back as a value, so that it is never taken for a model's exception."""

    message: str

class Flag:
    name: str
    value: str
    help: str
    repeats: bool

class FlagValue:
    flag: str
    name: str
    value: str | None

class Reply:
    flags: list[FlagValue]
    meaning: str

class Question:
    text: str
    replies: list[Reply]

class Progress:
    unit: str
    done: int
    total: int
    seconds_left: float

class Column:
    name: str
    kind: str
    levels: list[str]
    is_feature: bool
    example: float

class Table:
    """Arrays must be contiguous, and all of one length."""

    def add_numbers(self, name: str, values: NDArray[np.float64], /) -> None: ...
    def add_cells(
        self, name: str, codes: NDArray[np.int64], texts: list[str], ordered: bool | None, /
    ) -> None: ...

class Project:
    name: str
    outcome: str
    equations: str
    classifier: str
    columns: list[Column]
    def save(self, path: str, replace: bool, /) -> Error | None: ...

class Study:
    def table(
        self, name: str, published: int | None, group: str | None, bins: int | None, /
    ) -> str | Error: ...

def run(command: str, words: list[str], session: object, /) -> str | Project | Study | Error: ...
def flags(command: str, /) -> list[Flag]: ...
def study_models() -> list[str]: ...
def reads_model(content: bytes, /) -> bool: ...
def without_guard(cell: str, /) -> str: ...
