"""Improvement-Focused Causal Recourse: the cheapest action that changes the real outcome.

    project = icr.open("wcgs")
    plans = project.recourse(limit=3)

Each function runs a command of the program `icr`. Its keyword arguments are that command's flags,
which `icr.options` lists, and its result is a frame with that command's columns.
"""

from ._core import version as __version__
from ._plans import Plan, Plans
from ._project import Project, Report, fit, model, open, options, projects, study, suggest
from ._session import Answer, IcrWarning, OpenQuestion, Question
from ._study import Study

__all__ = [
    "Answer",
    "IcrWarning",
    "OpenQuestion",
    "Plan",
    "Plans",
    "Project",
    "Question",
    "Report",
    "Study",
    "__version__",
    "fit",
    "model",
    "open",
    "options",
    "projects",
    "study",
    "suggest",
]
