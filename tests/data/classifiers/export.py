#!/usr/bin/env python3
"""Trains small classifiers on the bundled tables, and writes each with its library's scores.

    export.py FOLDER [ROWS]

It needs scikit-learn, skl2onnx, onnxruntime, xgboost, lightgbm and pandas. The people in
NAME.csv are rows of the table, and copies with one value on or next to a split. The scores are
those of class 1; for ONNX they come from ONNX Runtime, and are checked against scikit-learn's.
"""

import pathlib
import re
import sys

import lightgbm
import numpy as np
import onnx
import onnxruntime
import pandas as pd
import xgboost
from skl2onnx import to_onnx
from sklearn import compose, ensemble, impute, linear_model, neural_network, preprocessing, tree
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest
from sklearn.pipeline import make_pipeline

SOURCES = pathlib.Path(__file__).resolve().parents[3] / "datasets" / "sources"
FOLDER = pathlib.Path(sys.argv[1])
ROWS = int(sys.argv[2]) if len(sys.argv) > 2 else 12
RANDOM = np.random.default_rng(1)

heart = pd.read_csv(SOURCES / "wcgs.csv").dropna(subset=["chol0", "arcus0"])
HEART = heart[["age0", "weight0", "sbp0", "chol0", "ncigs0", "dibpat0"]].astype(float), heart.chd69
credit = pd.read_csv(SOURCES / "german_credit.csv")
TEXTS, NUMBERS = ["checking_status", "savings_status"], ["duration", "credit_amount", "age"]
CREDIT = (
    credit[TEXTS + NUMBERS].astype(dict.fromkeys(NUMBERS, float)),
    (credit["class"] == "good") * 1,
)


def probes(table, splits):
    """`splits` holds pairs of a column and a value."""
    people = [table.sample(ROWS, random_state=1)]
    splits = [pair for pair in splits if table[pair[0]].nunique() > 2]
    for at in RANDOM.permutation(len(splits))[:ROWS]:
        column, value = splits[at]
        single = np.float32(value)
        for centre in (np.float64(value), single):
            for near in (
                np.nextafter(centre, -centre.dtype.type(np.inf)),
                centre,
                np.nextafter(centre, centre.dtype.type(np.inf)),
            ):
                people.append(table.sample(1, random_state=at).assign(**{column: float(near)}))
    return pd.concat(people).drop_duplicates().reset_index(drop=True)


def write(name, people, scores):
    people.assign(score=np.round(np.float64(scores), 8)).to_csv(FOLDER / f"{name}.csv", index=False)


def for_library(table, coding):
    if coding == "dummies":
        full = pd.get_dummies(
            table.astype({c: CREDIT[0][c].astype("category").dtype for c in TEXTS}), dtype=float
        )
        return full.rename(columns=lambda name: name.replace("<", "_").replace(">", "_"))
    return table.astype({c: CREDIT[0][c].astype("category").dtype for c in TEXTS if c in table})


def export_xgboost(name, data, coding=None, **settings):
    table, outcome = data
    model = xgboost.XGBClassifier(
        n_estimators=4, max_depth=3, enable_categorical=data is CREDIT, **settings
    )
    model.fit(for_library(table, coding), outcome).get_booster().save_model(FOLDER / name)
    found = re.findall(r"\[(\w+)<([-\d.e+]+)\]", "".join(model.get_booster().get_dump()))
    people = probes(table, [(column, float(value)) for column, value in found if column in table])
    write(name, people, model.predict_proba(for_library(people, coding))[:, 1])


def export_lightgbm(name, data, **settings):
    table, outcome = data
    model = lightgbm.LGBMClassifier(n_estimators=4, num_leaves=7, verbose=-1, **settings)
    model.fit(for_library(table, None), outcome).booster_.save_model(FOLDER / name)
    nodes = model.booster_.trees_to_dataframe().query("decision_type == '<='")
    people = probes(table, list(zip(nodes.split_feature, nodes.threshold.astype(float))))
    write(name, people, model.predict_proba(for_library(people, None))[:, 1])


def export_onnx(name, data, *steps, dtype=np.float32):
    table, outcome = data
    by_name = isinstance(steps[0], compose.ColumnTransformer)

    def shaped(rows):
        numbers = rows.astype({column: dtype for column in rows if column not in TEXTS})
        return numbers if by_name else numbers.to_numpy()

    model = make_pipeline(*steps).fit(shaped(table), outcome)
    exported = to_onnx(model, shaped(table)[:1], options={"zipmap": False})
    onnx.save(exported, FOLDER / name)
    splits = []
    for node in exported.graph.node:
        given = {a.name: onnx.helper.get_attribute_value(a) for a in node.attribute}
        if "nodes_values" in given and not by_name:
            cuts = np.zeros((len(given["nodes_values"]), table.shape[1]))
            cuts[np.arange(len(cuts)), given["nodes_featureids"]] = given["nodes_values"]
            cuts = model[:-1].inverse_transform(cuts) if len(steps) > 1 else cuts
            splits += [
                (table.columns[feature], cuts[at, feature])
                for at, feature in enumerate(given["nodes_featureids"])
                if given["nodes_modes"][at] != b"LEAF"
            ]
    people = probes(table, splits)
    rows = shaped(people)
    feed = {c: rows[[c]].to_numpy() for c in rows} if by_name else {"X": rows}
    session = onnxruntime.InferenceSession(exported.SerializeToString())
    scores = session.run(None, {given.name: feed[given.name] for given in session.get_inputs()})[1][
        :, 1
    ]
    assert np.allclose(scores[:ROWS], model.predict_proba(rows)[:ROWS, 1], atol=1e-4), name
    write(name, people, scores)


def by_column(encoder, *numeric):
    return compose.ColumnTransformer(
        [
            ("texts", encoder, TEXTS),
            ("numbers", make_pipeline(*numeric) if numeric else "passthrough", NUMBERS),
        ],
        sparse_threshold=0,
    )


export_xgboost(
    "heart-weighted.json", HEART, scale_pos_weight=5, base_score=0.3, tree_method="exact"
)
export_xgboost("heart-dart.ubj", HEART, booster="dart", rate_drop=0.5, one_drop=1)
export_xgboost("heart-parallel.ubj", HEART, num_parallel_tree=2, subsample=0.7)
export_xgboost("heart-softmax.json", HEART, objective="multi:softprob", num_class=2)
export_xgboost("credit-categories.ubj", CREDIT, max_cat_to_onehot=1)
export_xgboost("credit-dummies.json", CREDIT, "dummies")
export_lightgbm("heart-sigmoid.txt", HEART, sigmoid=0.7, zero_as_missing=True)
export_lightgbm("heart-forest.txt", HEART, boosting_type="rf", subsample=0.6, subsample_freq=1)
export_lightgbm("credit-entropy.txt", CREDIT, objective="cross_entropy")
export_onnx(
    "heart-scaled-forest.onnx",
    HEART,
    preprocessing.StandardScaler(),
    ensemble.RandomForestClassifier(3, max_depth=3, random_state=1),
)
export_onnx(
    "heart-minmax-extra.onnx",
    HEART,
    preprocessing.MinMaxScaler(),
    ensemble.ExtraTreesClassifier(3, max_depth=3, random_state=1),
)
export_onnx("heart-tree.onnx", HEART, tree.DecisionTreeClassifier(max_depth=4, random_state=1))
export_onnx(
    "heart-boosted.onnx", HEART, ensemble.GradientBoostingClassifier(n_estimators=4, random_state=1)
)
export_onnx(
    "heart-double.onnx",
    HEART,
    preprocessing.RobustScaler(),
    linear_model.LogisticRegression(),
    dtype=np.float64,
)
export_onnx(
    "heart-pca.onnx",
    HEART,
    preprocessing.MaxAbsScaler(),
    SelectKBest(k=4),
    PCA(3),
    linear_model.LogisticRegression(),
)
export_onnx(
    "heart-polynomial.onnx",
    HEART,
    preprocessing.StandardScaler(),
    preprocessing.PolynomialFeatures(2),
    linear_model.SGDClassifier(loss="log_loss", alpha=0.01, random_state=1),
)
export_onnx(
    "heart-tanh.onnx",
    HEART,
    preprocessing.StandardScaler(),
    neural_network.MLPClassifier((5, 3), activation="tanh", max_iter=500, random_state=1),
)
export_onnx(
    "credit-ordinal.onnx",
    CREDIT,
    by_column(preprocessing.OrdinalEncoder(), impute.SimpleImputer()),
    ensemble.GradientBoostingClassifier(n_estimators=4, random_state=1),
)
export_onnx(
    "credit-dropped.onnx",
    CREDIT,
    by_column(preprocessing.OneHotEncoder(drop="first"), preprocessing.StandardScaler()),
    linear_model.LogisticRegression(),
)
export_onnx(
    "credit-imputed.onnx",
    CREDIT,
    by_column(
        make_pipeline(
            impute.SimpleImputer(strategy="constant", missing_values="", fill_value="none"),
            preprocessing.OneHotEncoder(handle_unknown="ignore"),
        )
    ),
    ensemble.RandomForestClassifier(3, max_depth=3, random_state=1),
)
