import csv
import io
import os
import pathlib
import subprocess

import matplotlib
import numpy as np
import pandas as pd
import pytest

matplotlib.use("agg")


@pytest.fixture(scope="session")
def root():
    return pathlib.Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def program():
    """Runs the command line, and gives its table as rows of text."""

    def run(*words):
        command = [os.environ["ICR_PROGRAM"], *map(str, words)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == 0, done.stderr
        return list(csv.reader(io.StringIO(done.stdout)))

    return run


@pytest.fixture(scope="session")
def same():
    """Asserts that a frame says what the command line's table says."""

    def check(frame, table):
        header, *rows = table
        assert list(frame.columns) == header
        assert len(frame) == len(rows) > 0
        for name, cells in zip(header, zip(*rows)):
            for value, text in zip(frame[name], cells):
                if pd.isna(value):
                    assert text == "", name
                elif isinstance(value, str):
                    assert text in (value, "'" + value), name
                else:
                    assert value == (int(text) if text.isdigit() else float(text)), name

    return check


@pytest.fixture(scope="session")
def loans():
    """Applicants with each common type of column, and their graph."""
    random = np.random.default_rng(7)
    count = 1200
    grade = random.integers(0, 3, count)
    job = random.integers(0, 3, count)
    owner = random.random(count) < 0.4
    savings = np.round(10 + 2 * grade + 3 * random.normal(size=count), 2)
    debts = random.integers(0, 30, count)
    odds = 0.4 * (savings - 12) + 0.8 * (grade - 1) + owner - 0.12 * (debts - 15) + (job == 2) - 0.5
    repaid = random.random(count) < 1 / (1 + np.exp(-odds))
    frame = pd.DataFrame(
        {
            "grade": pd.Categorical.from_codes(grade, ["None", "some", "full"], ordered=True),
            "job": np.array(["clerk", "=farm", "trade"])[job],
            "owner": owner,
            "savings": savings,
            "debts": debts,
            "repaid": np.where(repaid, "good", "bad"),
        },
        index=pd.Index([f"A-{number}" for number in range(count)]),
    )
    return frame, [("grade", "savings"), *((name, "repaid") for name in frame.columns[:-1])]
