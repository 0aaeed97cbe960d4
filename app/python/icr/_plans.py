"""Plans as a frame that a notebook shows by their steps."""

from __future__ import annotations

import html
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    _Series = pd.Series[Any]
else:
    _Series = pd.Series

_NEEDED = frozenset({"row", "method", "status", "cost", "q", "improvement", "acceptance"})
_STATUS = {
    "found": "Reaches the goal",
    "already": "No change is needed",
    "unreachable": "The goal is out of reach",
    "short": "Falls short of the goal",
    "over_budget": "Costs more than the budget",
    "outside": "Far outside the table",
    "skipped": "Cannot be used",
}


def _value(value: Any) -> str:
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value


def _percent(chance: float) -> str:
    """Never 0% or 100% for what is not certain."""
    shown = f"{chance:.0%}"
    if 0 < chance < 1 and shown in ("0%", "100%"):
        return "under 1%" if shown == "0%" else "over 99%"
    return shown


def _in_words(plan: Plan) -> dict[str, list[str]]:
    """The lines under each heading."""
    told = [_STATUS[plan["status"]]]
    if plan.get("proof") == "proven" and plan["status"] == "found":
        told = [told[0] + ", proven cheapest"]
    for column, start in (("reason", ""), ("doubts", "Doubts: "), ("broken_rules", "Breaks: ")):
        if pd.notna(plan.get(column)):
            told.append(start + plan[column])
    steps = [f"{name}: {_value(now)} → {_value(new)}" for name, (now, new) in plan.steps.items()]
    words = {
        "Person": [str(plan["id"]) if "id" in plan else f"row {plan['row']}"],
        "Method": [plan["method"]],
        "Steps": steps,
        "Cost": [],
        "Good outcome": [],
        "Accepted": [],
        "Result": told,
    }
    if pd.notna(plan["improvement"]):
        words["Cost"] = [f"{plan['cost']:.3g}"]
        words["Good outcome"] = [f"{_percent(plan['q'])} → {_percent(plan['improvement'])}"]
        words["Accepted"] = [_percent(plan["acceptance"])]
    if pd.notna(plan.get("improvement_low")):
        low, high = _percent(plan["improvement_low"]), _percent(plan["improvement_high"])
        words["Good outcome"].append(f"({low} to {high})")
    return words


def _cell(tag: str, lines: list[str]) -> str:
    text = "<br>".join(html.escape(line) for line in lines)
    return f'<{tag} style="text-align: left; vertical-align: top">{text}</{tag}>'


def _table(rows: list[str]) -> str:
    # The classes keep a notebook from reading dollar signs as mathematics.
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table class="tex2jax_ignore mathjax_ignore">{body}</table>'


def _is_whole(names: pd.Index[Any]) -> bool:
    changed = [name[4:] for name in names if str(name).startswith("set:")]
    return bool(changed) and _NEEDED | {f"now:{name}" for name in changed} <= set(names)


class Plan(_Series):
    """One row of `Plans`."""

    @property
    def steps(self) -> dict[str, tuple[Any, Any]]:
        """For each variable that the plan sets: its value now, and its new value."""
        return {
            name[4:]: (_plain(self[f"now:{name[4:]}"]), _plain(self[name]))
            for name in self.index
            if name.startswith("set:") and pd.notna(self[name])
        }

    def _repr_html_(self) -> str | None:
        if not _is_whole(self.index) or not isinstance(self["status"], str):
            return None
        words = _in_words(self).items()
        return _table([_cell("th", [name]) + _cell("td", lines) for name, lines in words if lines])


def _sliced(*arguments: Any, **keywords: Any) -> pd.Series[Any]:
    """A row is a plan, and a column an ordinary series."""
    series: pd.Series[Any] = pd.Series(*arguments, **keywords)
    return Plan(series) if "improvement" in series.index else series


class Plans(pd.DataFrame):
    """A frame with the columns of `icr recourse`. `plans.iloc[0]` is a `Plan`."""

    @property
    def _constructor(self) -> type[Plans]:
        return Plans

    _constructor_sliced = staticmethod(_sliced)

    def after(self) -> pd.DataFrame:
        """Each person's features with the steps made, and nothing following from them."""
        names = [name[4:] for name in self.columns if name.startswith("now:")]
        columns = {}
        for name in names:
            now, new = self[f"now:{name}"], self[f"set:{name}"]
            if now.dtype != new.dtype:
                now, new = now.astype(float), new.astype(float)
            columns[name] = new.fillna(now)
        return pd.DataFrame(columns)

    def draw(self, axes: Axes | None = None) -> Axes:
        """Draws confidence against cost, with a line for each person and method of a front."""
        from matplotlib import pyplot, ticker

        axes = axes or pyplot.subplots(layout="constrained")[1]
        several = self["row"].nunique() > 1
        for (row, method), own in pd.DataFrame(self).groupby(["row", "method"], sort=False):
            label = f"{method}, row {row}" if several else str(method)
            (line,) = axes.step(own["cost"], own["confidence"], ".-", where="post", label=label)
            if "confidence_low" in own:
                ends = own["confidence_low"], own["confidence_high"]
                color = line.get_color()
                axes.fill_between(own["cost"], *ends, step="post", color=color, alpha=0.15, lw=0)
            for target in own["target"].dropna().unique():
                axes.axhline(target, color=line.get_color(), linestyle=":", linewidth=1)
        axes.set(xlabel="Cost", ylabel="Confidence")
        axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False)
        return axes

    def _repr_html_(self) -> str | None:
        if self.empty or not _is_whole(self.columns) or not self["status"].isin(_STATUS).all():
            return pd.DataFrame(self)._repr_html_()  # type: ignore[operator,no-any-return]
        shown = [_in_words(Plan(row)) for _, row in self.head(20).iterrows()]
        rows = [_cell("th", []) + "".join(_cell("th", [name]) for name in shown[0])]
        for label, words in zip(self.index, shown):
            cells = "".join(_cell("td", lines) for lines in words.values())
            rows.append(_cell("th", [str(label)]) + cells)
        return _table(rows) + f"<p>{len(self)} rows × {len(self.columns)} columns</p>"
