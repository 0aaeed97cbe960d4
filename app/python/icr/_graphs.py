"""Graphs of Python as the text that a command reads."""

from __future__ import annotations

import csv
import io
import os
from collections.abc import Iterable
from typing import Any

import pandas as pd

from ._frames import cell
from ._options import is_many


def is_path(graph: object) -> bool:
    """A string is the graph itself if it has a sign that file names lack."""
    if isinstance(graph, str):
        signs = ("\n", "->", "<-", "{", "[", " ~ ")
        return not any(sign in graph for sign in signs) or os.path.isfile(graph)
    return isinstance(graph, os.PathLike)


def is_edge(item: Any) -> bool:
    return isinstance(item, (tuple, list)) and len(item) == 2 and not any(map(is_many, item))


def _edge_list(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([("from", "to", "type"), *([cell(own) for own in row] for row in rows)])
    return text.getvalue()


def text_of(graph: Any, name: str) -> str:
    if isinstance(graph, str):
        return graph
    if isinstance(graph, pd.DataFrame):
        is_matrix = list(graph.index) == list(graph.columns)
        return graph.to_csv(index=is_matrix)
    if hasattr(graph, "is_directed"):
        arrow = "->" if graph.is_directed() else "--"
        edges = [(cause, effect, arrow) for cause, effect in graph.edges()]
        return _edge_list(edges + [(node, "", "") for node, degree in graph.degree if degree == 0])
    if not is_many(graph):
        raise TypeError(f"{name} takes edges, a networkx graph, text or a path, not {graph!r}")
    pairs = list(graph)
    for number, edge in enumerate(pairs, 1):
        if not is_edge(edge):
            raise ValueError(f"{name}: edge {number} is {edge!r}, and not a pair (cause, effect)")
    return _edge_list((*edge, "->") for edge in pairs)
