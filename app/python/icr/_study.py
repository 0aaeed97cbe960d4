"""The results of a study."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd

from . import _core
from ._results import Variable, frame_of
from ._session import refusal

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Source = Literal["reproduction", "original"]
_SOURCES = ("reproduction", "original")
_MEASURES = {"improved": "Improved", "accepted": "Accepted", "cost": "Cost"}


class Study:
    """What became of the people whom each method advised. `notes` has what the study said."""

    def __init__(
        self, core: _core.Study, variables: dict[str, Variable | None], notes: list[str]
    ) -> None:
        self._core = core
        self._variables = variables
        self.notes = notes

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each model, method and target."""
        return self.table("results")

    def table(
        self,
        name: str,
        *,
        published: Source | None = None,
        group: str | None = None,
        bins: int | None = None,
    ) -> pd.DataFrame:
        """One of results, people, applicants, claims, variables, retraining, audit and costs.

        `published` adds that source's figures to the results. `group` and `bins` are for the audit.
        """
        if name in ("latex", "markdown", "costs-latex"):
            raise ValueError(f"{name} is no frame; use `text`")
        if name != "audit" and (group or bins):
            raise ValueError("`group` and `bins` are for the table audit")
        csv = self._written(name, published, group, bins)
        return frame_of(csv, "study people" if name == "people" else "study", self._variables)

    def text(
        self,
        name: Literal["markdown", "latex", "costs-latex"] = "markdown",
        *,
        published: Source | None = None,
    ) -> str:
        """The results, typeset for a paper."""
        return self._written(name, published, None, None)

    def _written(
        self, name: str, source: Source | None, group: str | None, bins: int | None
    ) -> str:
        if source is not None and source not in _SOURCES:
            raise ValueError(f"`published`: {source!r} is neither reproduction nor original")
        if source and name not in ("results", "latex", "markdown"):
            raise ValueError("`published` is for the results")
        text = self._core.table(name, _SOURCES.index(source) if source else None, group, bins)
        if isinstance(text, _core.Error):
            raise refusal(text)
        return text

    def draw(self) -> Figure:
        """Draws improvement, acceptance and cost against the target, for each model and method.

        They are over those who acted. A band is one standard deviation over the runs, and a method
        without a target is a dashed line.
        """
        from matplotlib import pyplot, ticker

        results = self.results
        models = list(results["model"].unique())
        colors = {method: f"C{at}" for at, method in enumerate(results["method"].unique())}
        figure, grid = pyplot.subplots(
            len(_MEASURES),
            len(models),
            sharex=True,
            squeeze=False,
            figsize=(max(5, 1 + 2.3 * len(models)), 6.5),
            layout="constrained",
        )
        for row, (measure, title) in zip(grid, _MEASURES.items()):
            for axes, model in zip(row, models):
                for method, own in results[results["model"] == model].groupby("method", sort=False):
                    _draw_method(axes, own, measure, color=colors[method], label=_plain(method))
                if measure == "cost":
                    axes.set_ylim(bottom=0)
                else:
                    axes.set_ylim(-0.03, 1.03)
                    axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
                axes.spines[["top", "right"]].set_visible(False)
            row[0].set_ylabel(title)
        for top, bottom, model in zip(grid[0], grid[-1], models):
            top.set_title(_plain(model), fontsize="medium")
            bottom.set_xlabel("Target")
        lines = grid[0][0].get_lines()
        labels = [line.get_label() for line in lines]
        figure.legend(
            lines, labels, loc="upper center", ncol=min(6, 3 * len(models)), frameon=False
        )
        figure.set_layout_engine("constrained", rect=(0, 0, 1, 0.95 if len(models) > 1 else 0.91))
        return figure

    def _repr_html_(self) -> str:
        shown = self.results[["model", "method", "target", "recommended", *_MEASURES]]
        named = shown.rename(columns={"recommended": "Advised", **_MEASURES})
        return named.to_html(index=False, na_rep="", float_format="{:.2f}".format)

    def __repr__(self) -> str:
        return self.text()


def _plain(name: object) -> str:
    return str(name).replace("$", r"\$")


def _draw_method(axes: Any, rows: pd.DataFrame, measure: str, **style: str) -> None:
    mean, spread = rows[measure], rows[f"{measure}_sd"]
    if rows["target"].isna().all():
        axes.axhline(mean.iloc[0], linestyle="--", **style)
    else:
        axes.plot(rows["target"], mean, ".-", **style)
        band = {"color": style["color"], "alpha": 0.15, "linewidth": 0}
        axes.fill_between(rows["target"], mean - spread, mean + spread, **band)
