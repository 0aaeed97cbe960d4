"""Keyword arguments as the flags of a command, and flags as keywords in its messages."""

from __future__ import annotations

import difflib
import functools
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from . import _core
from ._frames import cell

_COMMANDS = "fit model suggest recourse whatif doubt audit study check infer sweep report graph"
_QUOTED_OR_FLAG = re.compile(r'"[^"\n]*"|(?<![\w-])--([a-z][a-z-]*[a-z])')


@functools.cache
def flags_of(command: str) -> dict[str, _core.Flag]:
    """By their keywords."""
    return {flag.name.replace("-", "_"): flag for flag in _core.flags(command)}


def in_keywords(message: str) -> str:
    """Writes --risk-cut as risk_cut, except within a user's own quoted text."""

    def reworded(match: re.Match[str]) -> str:
        keyword = (match[1] or "").replace("-", "_")
        known = keyword and any(keyword in flags_of(own) for own in _COMMANDS.split())
        return f"`{keyword}`" if known else match[0]

    return _QUOTED_OR_FLAG.sub(reworded, message)


def is_many(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, os.PathLike))


def _text(value: Any) -> str:
    if is_many(value):
        return "|".join(cell(item) for item in value)
    return os.fsdecode(value) if isinstance(value, os.PathLike) else cell(value)


def _values(flag: _core.Flag, value: Any) -> Iterator[str]:
    """One text for each time that the flag is given."""
    takes_list = "A,B" in flag.value or flag.value == "LIST"
    if hasattr(value, "items"):
        pairs = [
            f"{cell(name)}={text}"
            for name, own in value.items()
            for text in ([_text(own)] if takes_list else _values(flag, own))
        ]
        yield from ["|".join(pairs)] if flag.value.endswith("...") else pairs
    elif not is_many(value):
        yield _text(value)
    elif not flag.repeats:
        yield _text(value).replace("|", "," if flag.value == "LIST" else "|")
    elif flag.value == "CAUSE=EFFECT":
        yield from ("=".join(map(cell, own)) if is_many(own) else cell(own) for own in value)
    else:
        for own in value:
            yield from _values(flag, own) if hasattr(own, "items") else [_text(own)]


def flag_of(command: str, keyword: str) -> _core.Flag:
    flags = flags_of(command)
    if keyword not in flags:
        close = difflib.get_close_matches(keyword, flags, n=1)
        hint = f"did you mean {close[0]!r}?" if close else f"see icr.options({command!r})"
        raise TypeError(f"{command} has no option {keyword!r}; {hint}")
    return flags[keyword]


def words_of(command: str, options: Mapping[str, Any]) -> list[str]:
    words = []
    for keyword, value in options.items():
        flag = flag_of(command, keyword)
        if value is None:
            continue
        if not flag.value:
            if not isinstance(value, (bool, np.bool_)):
                raise ValueError(f"`{keyword}`: {value!r} is neither True nor False")
            words += [f"--{flag.name}"] if value else []
        elif is_many(value) and not (flag.repeats or "," in flag.value or flag.value == "LIST"):
            raise ValueError(f"`{keyword}` takes one value, not {value!r}")
        else:
            for text in _values(flag, value):
                words += [f"--{flag.name}={text}"] if text else [f"--{flag.name}", ""]
    return words


def keywords_of(reply: _core.Reply) -> dict[str, Any]:
    return {
        own.flag.replace("-", "_"): (
            True if own.value is None else {own.name: own.value} if own.name else own.value
        )
        for own in reply.flags
    }
