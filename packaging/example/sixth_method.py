"""Repeats the published study with a sixth method, and draws its figure to the file named."""

import sys

import pandas as pd

import icr


def nearest_accepted(people: pd.DataFrame, project: icr.Project) -> pd.DataFrame:
    """Tells each person to become like the most similar person whom the classifier accepts."""
    others = project.people().query("accepted and trained_on")
    others = others.filter(like="now:").set_axis(people.columns, axis="columns").astype(float)
    scale = others.std().replace(0, 1)
    nearest = [
        ((others - person) / scale).abs().sum(axis="columns").idxmin()
        for _, person in people.astype(float).iterrows()
    ]
    return others.loc[nearest].set_axis(people.index)


if __name__ == "__main__":
    study = icr.study(actions=nearest_accepted, name="nearest", quick="--quick" in sys.argv[2:])
    print(study)
    study.draw().savefig(sys.argv[1], dpi=150)
