"""Plans are judged by the user's own model."""

import itertools
import threading

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import icr

OUTCOME = {"outcome": "repaid", "favourable": "good"}
NUMBERS = ["savings", "debts"]
DRIFT = itertools.count(0.1, 0.01)


def neighbours(people, outcome):
    encoder = make_column_transformer(
        (StandardScaler(), NUMBERS), (OneHotEncoder(), ["grade", "job", "owner"])
    )
    return make_pipeline(encoder, KNeighborsClassifier(15)).fit(people, outcome)


def catboost(people, outcome):
    kind = pytest.importorskip("catboost").CatBoostClassifier
    model = kind(60, verbose=False, allow_writing_files=False, cat_features=["grade", "job"])
    return model.fit(people, outcome)


def check_ce_plans(project, chance_of):
    plans = project.recourse(method="ce", limit=6).query("status == 'found'")
    assert len(plans) >= 5
    assert (chance_of(plans.after()) >= project.threshold).all()
    assert list(plans["confidence"]) == pytest.approx(chance_of(plans.after()), abs=1e-6)
    return plans


@pytest.mark.parametrize("train", [neighbours, catboost])
def test_a_called_model_accepts_every_plan_of_ce(train, loans, tmp_path):
    frame, edges = loans
    people = frame.drop(columns="repaid")
    model = train(people, frame["repaid"])
    project = icr.fit(frame, edges, **OUTCOME, classifier=model, threshold=0.7)
    assert list(project.score(people)) == pytest.approx(model.predict_proba(people)[:, 1])
    types = people.dtypes.to_dict()
    plans = check_ce_plans(
        project, lambda own: model.predict_proba(own[list(types)].astype(types))[:, 1]
    )
    assert "proven" not in set(plans["proof"]) and plans["cost_lower_bound"].isna().all()
    with pytest.raises(ValueError, match="cannot be stored"):
        project.save(tmp_path / "a.icr")
    with pytest.raises(ValueError, match="cannot be stored"):
        project.study(folder=tmp_path / "study")
    assert not list(tmp_path.iterdir())
    project.with_settings(classifier="logistic").save(tmp_path / "a.icr")
    assert "logistic" in repr(icr.open(tmp_path / "a.icr"))


@pytest.mark.parametrize("library", ["xgboost", "lightgbm"])
def test_boosted_trees_run_on_our_kernels_and_are_saved(library, loans, tmp_path):
    frame, edges = loans
    frame = frame.assign(savings=frame["savings"].mask(frame["debts"] == 3))
    module = pytest.importorskip(library)
    if library == "xgboost":
        model = module.XGBClassifier(n_estimators=20, missing=0)
        frame = frame.assign(repaid=frame["repaid"] == "good").fillna({"savings": 0})
        favourable, inputs = True, NUMBERS
    else:
        model = module.LGBMClassifier(n_estimators=20, verbose=-1)
        favourable, inputs = "good", ["grade", *NUMBERS]
    model.fit(frame[inputs], frame["repaid"])
    options = {"outcome": "repaid", "favourable": favourable, "not_missing": "0", "threshold": 0.6}
    icr.fit(frame, edges, classifier=model, **options).save(tmp_path / "a.icr")
    project = icr.open(tmp_path / "a.icr")
    assert list(project.score(frame)) == pytest.approx(
        model.predict_proba(frame[inputs])[:, 1], abs=1e-6
    )
    assert "proven" in set(project.recourse(method="ce", limit=5)["proof"])


def test_a_function_gives_the_plans_of_the_same_formula_in_few_calls():
    sizes, threads = [], set()

    def chance(people):
        sizes.append(len(people))
        threads.add(threading.current_thread())
        return 1 / (1 + np.exp(-(people["x1"] + 0.5 * people["x2"] + 0.3 * people["x3"])))

    project = icr.open("3var-noncausal")
    for method in ["ce", "cr-ind", "icr-ind"]:
        sizes.clear()
        called = project.recourse(classifier=chance, method=method, limit=2)
        typed = project.recourse(
            classifier_formula="sigmoid(x1 + 0.5*x2 + 0.3*x3)", method=method, limit=2
        )
        assert list(called["cost"]) == pytest.approx(list(typed["cost"]), rel=0.02)
        assert (called["acceptance"] >= 0.9).all() or method == "ce"
        assert "proven" not in set(called["proof"])
        assert len(sizes) < 600 and sum(sizes) > 10 * len(sizes)
    assert threads == {threading.current_thread()}
    assert set(project.recourse(classifier=chance, accepted=0, limit=2)["proof"]) == {"proven"}


def test_a_function_that_gives_the_risk_raises_a_question(loans):
    def risk(people):
        return 1 / (1 + np.exp(0.4 * (people["savings"] - 12)))

    with pytest.raises(icr.OpenQuestion) as raised:
        icr.fit(*loans, **OUTCOME, classifier=risk)
    project = icr.fit(
        *loans, **OUTCOME, classifier=risk, **raised.value.questions[0].answers[0].keywords
    )
    assert list(project.score(loans[0])) == pytest.approx(list(1 - risk(loans[0])))


def test_dummies_arrays_gaps_and_columns_outside_the_graph(loans):
    frame, edges = loans
    dummies = pd.get_dummies(frame[["job", *NUMBERS]])
    model = LogisticRegression().fit(dummies, frame["repaid"])
    without_job = [edge for edge in edges if edge[0] != "job"]
    project = icr.fit(frame, without_job, **OUTCOME, classifier=model)
    assert list(project.score(frame)) == pytest.approx(model.predict_proba(dummies)[:, 1])
    assert project.recourse(method="ce", limit=3)["set:job"].isna().all()

    model = LogisticRegression().fit(frame[NUMBERS].to_numpy(), frame["repaid"])
    with pytest.raises(ValueError, match="`classifier_inputs`"):
        icr.fit(frame, edges, **OUTCOME, classifier=model)
    gappy = frame.assign(savings=frame["savings"].mask(frame["debts"] == 3))
    project = icr.fit(gappy, edges, **OUTCOME, classifier=model, classifier_inputs=NUMBERS)
    typical = gappy[NUMBERS].fillna(gappy["savings"].median()).to_numpy()
    assert list(project.score(gappy)) == pytest.approx(model.predict_proba(typical)[:, 1], abs=0.03)


@pytest.mark.parametrize("error", [ValueError("--mine"), KeyboardInterrupt()])
def test_an_exception_of_the_model_reaches_the_caller_and_ends_the_calls(error):
    calls = []

    def fails_later(people):
        calls.append(len(people))
        if len(calls) >= 30:
            raise error
        return 1 / (1 + np.exp(-people["x1"]))

    with pytest.raises(type(error)) as raised:
        icr.open("3var-causal").recourse(classifier=fails_later, method="ce", limit=20)
    assert raised.value is error and len(calls) == 30


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda people: np.zeros(3), "shape"),
        (
            lambda people: people["x1"].where(people["x1"] > 0).clip(0, 1),
            "no number for the person",
        ),
        (lambda people: people["x1"].clip(0, 1.2), "not a probability"),
        (lambda people: 100 / (1 + np.exp(-people["x1"])), "not a probability"),
        (lambda people: np.linspace(0, 1, len(people)), "different scores"),
        (lambda people: np.full(len(people), next(DRIFT)), "different scores"),
    ],
)
def test_scores_that_are_none_are_refused(function, message):
    with pytest.raises(ValueError, match=message):
        icr.open("3var-causal").recourse(classifier=function, limit=1)


def test_a_model_gets_codes_numerals_dates_and_durations_as_the_frame_has_them(loans):
    frame, edges = loans
    days = pd.to_timedelta(np.random.default_rng(1).integers(1, 1100, len(frame)), unit="D")
    frame = frame.assign(
        job=frame["job"].map({"clerk": "01", "=farm": "10", "trade": "007"}),
        debts=frame["debts"].astype(str),
        since=pd.Timestamp("2019-12-31") + days,
        waited=days[::-1] / 2,
    )
    edges = [*edges, ("since", "repaid"), ("waited", "savings")]

    def chance(people):
        odds = (people["job"] == "01") + people["debts"].str.len() + people["since"].dt.day / 31
        return 1 / (1 + np.exp(7 - odds - people["waited"].dt.days / 999 - people["savings"] / 3))

    project = icr.fit(frame, edges, **OUTCOME, classifier=chance)
    assert list(project.score(frame)) == pytest.approx(list(chance(frame)))
    after = project.whatif(frame.head(30), set={"savings": 20}).after()
    for name in ["job", "debts", "since", "waited"]:
        assert list(after[name]) == list(frame[name].head(30))
    cases = frame["grade"].astype(str).mask(frame["owner"], "FULL")
    for name, values in {"debts": "$" + frame["debts"], "grade": cases}.items():
        with pytest.raises(ValueError, match=f'the column "{name}" as it is'):
            icr.fit(frame.assign(**{name: values}), edges, **OUTCOME, classifier=chance)
    for name, values in {"since": frame["since"] + pd.Timedelta("15h"), "grade": cases}.items():
        with pytest.raises(ValueError, match=f'the column "{name}" as it is'):
            project.score(frame.assign(**{name: values}))
