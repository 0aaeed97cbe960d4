"""Frames, graphs and keywords go in as they are, and come back with their types."""

import pickle

import networkx
import numpy as np
import pandas as pd
import pytest

import icr

OUTCOME = {"outcome": "repaid", "favourable": "good"}


@pytest.fixture(scope="module")
def project(loans):
    return icr.fit(*loans, **OUTCOME)


def test_values_come_back_in_their_own_types(loans, project):
    frame = loans[0]
    plans = project.recourse(limit=8)
    theirs = frame.loc[plans["id"]]
    for name in frame.columns[:-1]:
        assert list(plans[f"now:{name}"]) == list(theirs[name])
    assert list(plans["observed"]) == list(theirs["repaid"])
    assert plans["set:grade"].dtype == frame["grade"].dtype
    assert (plans["now:owner"].dtype, plans["set:debts"].dtype) == ("boolean", "Int64")
    assert (plans["row"].dtype, plans["cost"].dtype) == (np.int64, np.float64)


def test_an_ordered_category_keeps_its_order_and_its_level_none(loans, project):
    better = project.whatif(loans[0].head(1), set={"grade": "full"})["improvement"][0]
    worse = project.whatif(loans[0].head(1), set={"grade": "None"})["improvement"][0]
    assert better > worse
    assert list(project.infer().query("variable == 'grade'")["value"]) == ["None", "some", "full"]


@pytest.mark.parametrize(
    "index",
    [
        pd.Index([2**62 + 1, 5, 5]),
        pd.to_datetime(["2020-01-02", "2021-01-02", "2022-01-02"]),
        pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)]),
    ],
)
def test_the_index_comes_back_as_the_id(index, loans, project):
    plans = project.recourse(loans[0].head(3).set_axis(index), method=["ce", "icr-ind"])
    assert list(plans["id"]) == list(index.repeat(2))


def test_gaps_stay_gaps_and_bad_rows_keep_their_place(loans, project):
    people = loans[0].head(3).astype({"debts": "Int64", "job": object})
    people.loc["A-0", "debts"] = pd.NA
    people.loc["A-1", "job"] = "pilot"
    with pytest.warns(icr.IcrWarning, match="pilot") as caught:
        plans = project.recourse(people)
    assert caught[0].filename == __file__
    assert pd.isna(plans["now:debts"][0]) and plans["improvement"][0] > 0
    assert list(plans["status"] == "skipped") == [False, True, False]
    assert list(project.score(people).isna()) == [False, True, False]


def test_plans_are_valid_input_of_a_what_if(project):
    plans = project.recourse(limit=4)
    again = project.whatif(plans)
    assert list(again["id"]) == list(plans["id"])
    assert list(again["improvement"]) == list(plans["improvement"])


def test_every_form_of_a_graph_gives_the_same_project(loans, project, tmp_path):
    frame, edges = loans
    text = "\n".join(f"{cause} -> {effect}" for cause, effect in edges)
    (tmp_path / "graph.txt").write_text(text)
    table = pd.DataFrame(edges, columns=["from", "to"])
    for graph in [networkx.DiGraph(edges), text, tmp_path / "graph.txt", table, project]:
        assert set(icr.fit(frame, graph, **OUTCOME).graph("edges").split()) == set(
            project.graph("edges").split()
        )


def test_rival_graphs_of_any_form(loans, project):
    fewer = loans[1][1:]
    doubts = project.doubt(against={"no savings": fewer, "same": networkx.DiGraph(loans[1])})
    rivals = doubts.query("doubt == 'rival'").set_index("supposition")
    assert set(rivals.index) == {"no savings", "same"}
    assert rivals.loc["same", "change"] == pytest.approx(0, abs=1e-9)


def test_each_answer_to_an_open_question_closes_it(loans):
    frame, edges = loans
    coded = frame.assign(debts=frame["debts"].mask(frame["savings"] > 17, 99))
    with pytest.raises(icr.OpenQuestion, match="missing={'debts': '99'}") as raised:
        icr.fit(coded, edges, **OUTCOME)
    (question,) = raised.value.questions
    gaps = [
        icr.fit(coded, edges, **OUTCOME, **answer.keywords).people()["now:debts"].isna().sum()
        for answer in question.answers
    ]
    assert sorted(gaps) == [0, (coded["debts"] == 99).sum()]
    with pytest.warns(icr.IcrWarning, match="Assumed"):
        icr.fit(coded, edges, **OUTCOME, assume=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": 1.5}, "`target`: .*1.5"),
        ({"risk_cut": 0.5, "budget": 1}, "`budget` and `risk_cut`"),
        ({"lock": "--risk-cut"}, 'no variable "--risk-cut"'),
        ({"limit": [1, 2]}, "`limit` takes one value"),
        ({"cautious": "no"}, "neither True nor False"),
        ({"people": pd.DataFrame({"debts": [1]})}, 'people: .*no column for the feature "grade"'),
        ({"people": pd.DataFrame([[1, 2]], columns=["a", "a"])}, 'two columns "a"'),
        ({"people": {"debts": 1}, "sheet": "a"}, "is a frame"),
    ],
)
def test_bad_input_names_the_place_and_the_cause(options, message, project):
    with pytest.raises(ValueError, match=message):
        project.recourse(**options)


def test_an_unknown_keyword_is_a_type_error(project):
    with pytest.raises(TypeError, match="did you mean 'target'"):
        project.recourse(taget=0.9)
    assert "risk_cut" in icr.options("recourse").index


def test_typed_equations_match_their_closed_form():
    text = {"x": "normal(0, 1)", "y": "bernoulli(sigmoid(2*x))"}
    for favourable, sign in [(1, 1), (0, -1)]:
        project = icr.model(text, outcome="y", favourable=favourable, step={"x": 0.01})
        plan = project.recourse({"x": -sign}, target=0.9).iloc[0]
        assert plan.steps["x"][1] == pytest.approx(sign * np.log(9) / 2, abs=0.01)
    with pytest.raises(ValueError, match="line 2, column 23.*z"):
        icr.model("x = normal(0, 1)\ny = bernoulli(sigmoid(z))", outcome="y")


def test_a_notebook_shows_steps_and_keeps_text_plain(loans, project):
    plans = project.whatif(loans[0].head(2).set_axis(["<b>", "$x$"]), set={"debts": 31})
    for shown in (plans._repr_html_(), plans.iloc[0]._repr_html_()):
        assert f"debts: {loans[0]['debts'].iloc[0]} → 31" in shown
        assert "&lt;b&gt;" in shown and f"{plans['improvement'][0]:.0%}" in shown
    assert "0." in plans[["cost", "q"]]._repr_html_()
    assert type(plans["cost"]) is pd.Series


def test_a_front_is_drawn_through_its_points(project):
    front = project.front()
    line = front.draw().get_lines()[0]
    assert list(line.get_xdata()) == list(front["cost"]) and len(front) > 2


def test_a_pickled_project_advises_alike(project):
    copy = pickle.loads(pickle.dumps(project))
    pd.testing.assert_frame_equal(copy.recourse(limit=2), project.recourse(limit=2))
