"""A method of Python beside the five."""

import runpy

import pandas as pd
import pytest

import icr


def test_a_function_that_repeats_one_of_our_methods_gets_its_figures():
    def copy(people, project):
        assert (project.score(people) < project.threshold).all()
        plans = project.recourse(people, method="icr-ind", target=0.9)
        return plans.after().set_axis(people.index)

    study = icr.study(
        "3var-noncausal",
        "7var-covid",
        actions=copy,
        method="icr-ind",
        target=0.9,
        runs=2,
        individuals=15,
    )
    figures = study.results.set_index(["method", "model"])[["improved", "accepted", "cost"]]
    pd.testing.assert_frame_equal(figures.loc["copy"], figures.loc["icr-ind"])


def test_a_method_may_leave_out_people_and_columns_and_hold_a_feature():
    def first_only(people):
        return pd.DataFrame({"x1": people["x1"] + 1, "set:x2": people["x2"]}).head(1)

    study = icr.study("3var-causal", actions=first_only, method="ce", runs=1, individuals=3)
    own = study.table("people").query("method == 'first_only'")
    assert list(own["status"] == "found") == [True, False, False]
    assert own["set:x2"].iloc[0] == pytest.approx(own["now:x2"].iloc[0])


@pytest.mark.parametrize(
    ("method", "error", "message"),
    [
        (lambda people: people.reset_index(drop=True), ValueError, "keep the index"),
        (lambda people: people.assign(x9=1), ValueError, '"x9", which is no feature'),
        (lambda people: people.to_numpy(), TypeError, "must return a frame"),
        (lambda people: 1 / 0, ZeroDivisionError, "zero"),
    ],
)
def test_a_faulty_method_is_told_why(method, error, message):
    with pytest.raises(error, match=message):
        icr.study("3var-causal", actions=method, method="ce", runs=1, individuals=3)


def test_the_example_is_accepted_and_drawn(root):
    method = runpy.run_path(root / "packaging/example/sixth_method.py")["nearest_accepted"]
    study = icr.study(actions=method, name="nearest", runs=1, individuals=4, target=[0.8, 0.9])
    assert list(study.results.query("method == 'nearest'")["recommended"]) == [1] * 5
    figure = study.draw()
    assert len(figure.axes) == 15
    cost = next(line for line in figure.axes[10].get_lines() if line.get_label() == "nearest")
    assert cost.get_ydata()[0] == study.results.query("method == 'nearest'")["cost"].iloc[0]
