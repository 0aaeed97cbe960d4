"""Projects, and the functions that make them."""

from __future__ import annotations

import hashlib
import html
import os
import pathlib
import tempfile
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from . import _core
from ._frames import Origin, cell, flat_index, key_of
from ._methods import actions_by
from ._options import flags_of, in_keywords
from ._plans import Plans
from ._results import Variable, frame_of, variables_by_name
from ._session import Held, Runs, Session, refusal
from ._study import Study

Path = str | os.PathLike[str]
Table = pd.DataFrame | Path
People = Table | Mapping[str, Any] | pd.Series


class Report(str):
    """Markdown, which a notebook typesets."""

    def _repr_markdown_(self) -> str:
        return str(self)


def _run(session: Session, options: dict[str, Any]) -> Any:
    if "output" in options:
        raise TypeError("there is no option 'output'; write the result with its own methods")
    rivals = options.get("against")
    if isinstance(rivals, Project):
        options["against"] = rivals.graph()
    elif isinstance(rivals, Mapping):
        options["against"] = {name: _graph_of(own) for name, own in rivals.items()}
    elif isinstance(rivals, (list, tuple)):
        options["against"] = [_graph_of(own) for own in rivals]
    return session.run(options)


def _graph_of(graph: Any) -> Any:
    return graph.graph() if isinstance(graph, Project) else graph


def _checksums(path: Path) -> set[bytes]:
    """Empty if there is no such file."""
    file = pathlib.Path(path)
    return {hashlib.sha256(file.read_bytes()).digest()} if file.is_file() else set()


def _ids_of(people: pd.DataFrame, column: object) -> pd.Index[Any]:
    """The column that the command takes for the ids, or else the index."""
    for heading, values in people.items():
        if key_of(cell(heading)) == key_of(cell(column or "id")):
            return flat_index(people.set_index(values))
    return flat_index(people)


class Project:
    """A causal model with its people, its classifier and its rules. It never changes.

    Get one from `icr.open`, `icr.fit` or `icr.model`. `notes` has what was said as it was made.
    Each method takes the flags of its command as keywords: see `icr.options`. With
    `classifier=model` it uses any classifier of Python in place of the project's own. `progress`
    is False for silence, or a function of the work done, its total and its unit.
    """

    def __init__(self, held: Held, notes: Iterable[str] = ()) -> None:
        self._held = held
        self.notes = list(notes)

    @property
    def name(self) -> str:
        """What the results of a study call it."""
        return self._held.core.name

    @property
    def outcome(self) -> str:
        """The name of the outcome."""
        return self._held.core.outcome

    @property
    def features(self) -> list[str]:
        """The names of all other variables that are not hidden."""
        return [own.name for own in self._held.core.columns if own.is_feature]

    @property
    def equations(self) -> str:
        """A line for each variable."""
        return self._held.core.equations

    @cached_property
    def threshold(self) -> float:
        """The lowest score that the classifier accepts."""
        return float(self._frame("people", {"limit": 1})["threshold"].iloc[0])

    @cached_property
    def _variables(self) -> list[Variable]:
        return [Variable(own, self._held.origin) for own in self._held.core.columns]

    def _frame(self, command: str, options: dict[str, Any]) -> pd.DataFrame:
        session = Session(command, [self._held])
        csv = _run(session, options)
        frame = frame_of(csv, command, variables_by_name(self._variables), self.outcome)
        ids = None if options.get("people") is not None else self._held.origin.index
        if "people" in session.frames:
            ids = _ids_of(session.frames["people"], options.get("id"))
        if ids is not None and "row" in frame:
            frame["id"] = pd.Series(ids.take(frame["row"].to_numpy() - 1))
            if "broken_rules" in frame:
                frame["broken_rules"] = frame.pop("broken_rules")
        frame.attrs["notes"] = session.notes
        return frame

    def _plans(self, command: str, options: dict[str, Any]) -> Plans:
        frame = self._frame(command, options)
        plans = Plans(frame)
        plans.attrs = frame.attrs
        return plans

    def recourse(self, people: People | None = None, **options: Any) -> Plans:
        """The cheapest action that reaches the goal, for each person and method.

        Without `people` they are the rejected ones among those who were held out. The commonest
        options are `method`, `target`, `risk_cut`, `budget`, `accepted`, `limit`, `row` and `lock`.
        """
        return self._plans("recourse", {"people": people, **options})

    def front(self, people: People | None = None, **options: Any) -> Plans:
        """Every point of the Pareto front of cost and confidence; by default for one person."""
        if people is None:
            options.setdefault("limit", 1)
        return self.recourse(people, front=True, **options)

    def whatif(self, people: People | None = None, **options: Any) -> Plans:
        """The figures of your own actions: `set={name: value}`, or the people's columns set:NAME."""
        return self._plans("whatif", {"people": people, **options})

    def doubt(self, people: People | None = None, **options: Any) -> pd.DataFrame:
        """What becomes of a plan if an arrow is wrong, a cause is hidden or it is partly followed."""
        return self._frame("doubt", {"people": people, **options})

    def audit(self, people: People | None = None, **options: Any) -> pd.DataFrame:
        """Whether the classifier can be gamed, and who has no way to acceptance."""
        return self._frame("audit", {"people": people, **options})

    def study(self, **options: Any) -> Study:
        """`icr.study` of this project."""
        return study(self, **options)

    def check(self, **options: Any) -> pd.DataFrame:
        """How well the equations fit; with `effects` or `independences`, those tables."""
        return self._frame("check", options)

    def infer(self, **options: Any) -> pd.DataFrame:
        """Every variable's distribution, after `observe={name: value}` or `set={name: value}`."""
        return self._frame("infer", options)

    def sweep(self, setting: str, values: Iterable[float], **options: Any) -> pd.DataFrame:
        """NSGA-II alone for one person, over the values of one of its settings."""
        return self._frame("sweep", {"setting": setting, "values": values, **options})

    def sample(self, rows: int | None = None, **options: Any) -> pd.DataFrame:
        """People who are drawn from the equations."""
        return self._frame("sample", {"rows": rows, **options})

    def pins(self) -> pd.DataFrame:
        """The plans that were pinned in the window, and whether they still hold."""
        return self._frame("pins", {})

    def people(self, **options: Any) -> pd.DataFrame:
        """The project's own people with their scores. Their values are in the columns now:NAME."""
        return self._frame("people", options)

    def score(self, people: pd.DataFrame, **options: Any) -> pd.Series[float]:
        """The classifier's score for each person. It is a gap for a row that cannot be used."""
        scored = self._frame("people", {"people": people, **options}).set_index("row")["score"]
        return scored.reindex(range(1, len(people) + 1)).set_axis(people.index)

    def graph(self, to: str = "dagitty") -> str:
        """The causal graph as text: edges, dagitty, dot, gml or tetrad."""
        return str(Session("graph", [self._held]).run({"to": to}))

    def report(self, path: Path | None = None, **options: Any) -> Report:
        """The methods and results. A path ends in .md, .html or .tex, and gets that format."""
        return Report(Session("report", [self._held]).run({**options, "output": path}))

    def with_settings(self, **options: Any) -> Project:
        """A copy with another classifier, goal, search, seed or further locks."""
        session = Session("settings", [self._held])
        core = _run(session, options)
        called = {**self._held.called, **session.called}
        return Project(Held(core, self._held.origin, called, self._held.files), session.notes)

    def save(self, path: Path, *, replace: bool = False) -> None:
        """Writes a file that the window and the command line open.

        Only `replace` lets it write over pinned plans or a study that are not its own. A classifier
        that is called cannot be stored: save `with_settings(classifier="logistic")` instead.
        """
        is_own = bool(_checksums(path) & self._held.files)
        if error := self._held.core.save(os.fsdecode(path), replace or is_own):
            raise refusal(error)
        self._held.files |= _checksums(path)

    def __deepcopy__(self, memo: object = None) -> Project:
        return self

    __copy__ = __deepcopy__

    def __reduce__(self) -> tuple[Any, ...]:
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "project.icr")
            if error := self._held.core.save(str(path), False):
                raise refusal(error)
            return _unpickled, (path.read_bytes(), self._held.origin, self.notes)

    def __repr__(self) -> str:
        title = f"Project {self.name!r}: {self.outcome} from {len(self.features)} features"
        return "\n".join([f"{title}, judged by {self._held.core.classifier}", *self.notes])

    def _repr_html_(self) -> str:
        title, _, notes = html.escape(repr(self)).partition("\n")
        return f'<b>{title}</b><pre style="white-space: pre-wrap">{notes}</pre>'


def open(project: Path) -> Project:
    """Opens an .icr file, or a built-in project by one of the names in `icr.projects()`."""
    core = Session("settings", [os.fsdecode(project)]).run({})
    return Project(Held(core, files=_checksums(project)))


def _unpickled(content: bytes, origin: Origin, notes: list[str]) -> Project:
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "project.icr")
        path.write_bytes(content)
        return Project(Held(open(path)._held.core, origin), notes)


def projects() -> pd.DataFrame:
    """The built-in projects, with their credits."""
    return frame_of(Session("list", []).run({}), "list", {})


def fit(
    data: Table | None, graph: Any, *, outcome: str, favourable: object, **options: Any
) -> Project:
    """Fits a project from a table and a causal graph.

    The graph is a list of pairs (cause, effect), a networkx graph, a frame from `icr.suggest`, or
    any text or file that the program reads. A Bayesian network needs no data. `classifier` is
    "logistic", "forest", "boosted", or any model of Python. Read the project's `notes`: they list
    the changes that would be advised, which `change` and `lock` narrow.

    Raises `OpenQuestion` if the input can be read in more than one way.
    """
    if isinstance(data, pd.DataFrame):
        options.setdefault("name", "Untitled")
    session = Session("fit", [])
    given = {"data": data, "graph": _graph_of(graph), "outcome": outcome, "favourable": favourable}
    core = _run(session, {**given, **options})
    origin = Origin()
    if isinstance(data, pd.DataFrame):
        origin = Origin.of(data, core.columns)
        origin.index = _ids_of(data, options["id"]) if options.get("id") else origin.index
    return Project(Held(core, origin, session.called), session.notes)


def model(equations: str | Mapping[str, str], *, outcome: str, **options: Any) -> Project:
    """Makes a project from a line `name = equation` for each variable. Its people are simulated."""
    if isinstance(equations, Mapping):
        equations = "\n".join(f"{name} = {text}" for name, text in equations.items())
    session = Session("model", [])
    core = _run(session, {"equations": equations, "outcome": outcome, **options})
    return Project(Held(core, called=session.called), session.notes)


def suggest(data: Table, **options: Any) -> pd.DataFrame:
    """Suggests a causal graph, as edges. `tier` is a list of lists of columns, the earliest first."""
    if "to" in options:
        raise TypeError("suggest has no option 'to'; its result is a frame of edges")
    session = Session("suggest", [])
    edges = frame_of(_run(session, {"data": data, **options}), "suggest", {})
    edges.attrs["notes"] = session.notes
    return edges


def study(
    *projects: Project | Path,
    actions: Callable[..., pd.DataFrame] | Table | None = None,
    **options: Any,
) -> Study:
    """Advises many people by each method, lets them act, and counts who improves and is accepted.

    Without projects it takes the five of the published study, and by default its protocol.

    `actions` is a further method. It is called for each run with a frame of the rejected people
    and, if it takes two arguments, with that run's `Project`. It returns their features after the
    action, under the same index. What it leaves out, or leaves as it is, is not acted on.
    """
    for keyword in ("table", "group", "bins", "published"):
        if keyword in options:
            raise TypeError(f"give {keyword!r} to the study's method `table`")
    studied = [
        own if isinstance(own, Project) else open(own) for own in projects or _core.study_models()
    ]
    session = Session("study", [own._held for own in studied])
    if callable(actions):
        name = options.setdefault("name", getattr(actions, "__name__", "other").strip("<>"))
        options["actions"] = _for_each_run(actions, name, studied, session)
    else:
        options["actions"] = actions
    variables = variables_by_name(one for own in studied for one in own._variables)
    return Study(_run(session, options), variables, session.notes)


def _for_each_run(
    method: Callable[..., pd.DataFrame], name: str, studied: list[Project], session: Session
) -> Callable[[str, Runs], pd.DataFrame]:
    def all_actions(applicants: str, runs: Runs) -> pd.DataFrame:
        names = [own.name for _, cores in runs for own in cores[0].columns]
        everyone = frame_of(applicants, "study", dict.fromkeys(names)).set_index("id")
        actions = []
        for original, (model_name, cores) in zip(studied, runs):
            held = original._held
            for run, core in enumerate(cores, 1):
                project = Project(Held(core, held.origin, {**held.called, **session.called}))
                own = everyone[(everyone["model"] == model_name) & (everyone["run"] == run)]
                features = [one for one in project._variables if one.column.is_feature]
                people = pd.DataFrame(
                    {one.column.name: one.typed(own[f"now:{one.column.name}"]) for one in features}
                )
                if len(people):
                    actions.append(actions_by(method, name, people, project))
        if not actions:
            raise ValueError(f"the classifier rejects nobody, so {name} has nobody to advise")
        return pd.concat(actions)

    return all_actions


def options(command: str) -> pd.DataFrame:
    """The keyword arguments of a function or method, such as "fit" or "recourse"."""
    aliases = {"front": "recourse", "with_settings": "settings", "score": "people"}
    rows = {
        keyword: (flag.value or "True", flag.repeats, in_keywords(flag.help))
        for keyword, flag in flags_of(aliases.get(command, command)).items()
        if keyword != "output"
    }
    return pd.DataFrame.from_dict(rows, orient="index", columns=["value", "repeats", "meaning"])
