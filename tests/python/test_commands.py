"""Each call gives what the command line gives."""

import pandas as pd
import pytest

import icr

BUILT_IN = list(icr.projects()["name"])
METHODS = ["ce", "cr-ind", "cr-sub", "icr-ind", "icr-sub"]


def test_the_list_of_projects(program, same):
    same(icr.projects(), program("list"))


@pytest.mark.parametrize("name", BUILT_IN)
def test_plans_of_every_built_in_project(name, program, same):
    flags = [word for method in METHODS for word in ("--method", method)]
    plans = icr.open(name).recourse(method=METHODS, limit=2)
    same(plans, program("recourse", name, "--limit", 2, *flags))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda own: own.front(row=130), "recourse wcgs --front --row 130"),
        (
            lambda own: own.recourse(limit=2, cautious=True, slack=True, lock=["sbp0", "chol0"]),
            "recourse wcgs --limit 2 --cautious --slack --lock sbp0 --lock chol0",
        ),
        (
            lambda own: own.whatif(limit=3, set={"ncigs0": 0, "age0": 20.0}, bound=True),
            "whatif wcgs --limit 3 --set ncigs0=0 --set age0=20 --bound",
        ),
        (lambda own: own.doubt(row=66), "doubt wcgs --row 66"),
        (lambda own: own.audit(limit=5, group="age0"), "audit wcgs --limit 5 --group age0"),
        (lambda own: own.check(), "check wcgs"),
        (lambda own: own.check(effects=True), "check wcgs --effects"),
        (lambda own: own.check(independences=True), "check wcgs --independences"),
        (lambda own: own.infer(observe={"chd69": 1}), "infer wcgs --observe chd69=1"),
        (lambda own: own.sample(20, seed=2**63 + 1), f"sample wcgs --rows 20 --seed {2**63 + 1}"),
        (
            lambda own: own.sweep("population", [8, 16], row=130, seeds=1),
            "sweep wcgs --setting population --values 8,16 --row 130 --seeds 1",
        ),
    ],
)
def test_other_commands(call, words, wcgs, program, same):
    same(call(wcgs), program(*words.split()))


@pytest.fixture(scope="module")
def wcgs():
    return icr.open("wcgs")


def test_what_a_project_keeps_between_calls_never_outlives_its_settings(wcgs, program, same):
    for options in [{}, {"threshold": 0.95}, {"seed": 5}, {"refits": 20}, {"risk_cut": 0.2}, {}]:
        flags = [word for key in options for word in ("--" + key.replace("_", "-"), options[key])]
        same(wcgs.recourse(limit=2, **options), program("recourse", "wcgs", "--limit", 2, *flags))


def test_every_table_of_a_study(program, same):
    study = icr.study("3var-noncausal", "7var-covid", runs=2, individuals=4, rounds=1, target=0.9)
    words = "study 3var-noncausal 7var-covid --runs 2 --individuals 4 --rounds 1 --target 0.9"
    for name in [
        "results",
        "people",
        "applicants",
        "claims",
        "variables",
        "retraining",
        "audit",
        "costs",
    ]:
        same(study.table(name), program(*words.split(), "--table", name))


def test_a_fit_from_a_frame_is_the_fit_from_its_file(root, tmp_path, program, same):
    data, graph = root / "datasets/sources/wcgs.csv", root / "datasets/sources/wcgs.edges.csv"
    made, saved = tmp_path / "made.icr", tmp_path / "gespeichert ü.icr"
    program(
        "fit", "--data", data, "--graph", graph, "--outcome=chd69", "--favourable=0", "-o", made
    )
    project = icr.fit(pd.read_csv(data), graph, outcome="chd69", favourable=0)
    project.save(saved)
    expected = program("recourse", made, "--limit", 3)
    same(project.recourse(limit=3).drop(columns="id"), expected)
    assert program("recourse", saved, "--limit", 3) == expected

    tiers = [["age0"], ["sbp0", "chol0"], ["chd69"]]
    edges = icr.suggest(pd.read_csv(data), tier=tiers, columns=["age0"], forbid=[("age0", "chd69")])
    flags = "--tier age0 --tier sbp0,chol0 --tier chd69 --columns age0 --forbid age0=chd69"
    same(edges, program("suggest", "--data", data, *flags.split()))


def test_the_report(wcgs, tmp_path):
    assert wcgs.report(section="effects").startswith("# ")
    wcgs.report(tmp_path / "report.tex", section=["effects"])
    assert "\\documentclass" in (tmp_path / "report.tex").read_text()


def test_saving_keeps_pinned_plans_and_replaces_no_others(root, tmp_path, wcgs):
    path = tmp_path / "thesis.icr"
    path.write_bytes((root / "tests/data/version2/work.icr").read_bytes())
    pins = icr.open(path).pins()
    icr.open(path).with_settings(target=0.8).save(path)
    assert list(icr.open(path).pins()["name"]) == list(pins["name"]) != []
    with pytest.raises(ValueError, match="would be lost.*`replace`"):
        wcgs.save(path)
    wcgs.save(path, replace=True)
    assert icr.open(path).pins().empty
