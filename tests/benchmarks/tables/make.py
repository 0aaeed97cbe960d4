"""Writes the made-up tables and graphs of the benchmark into a folder."""

import math
import random
import sys
from pathlib import Path

random.seed(1)
folder = Path(sys.argv[1])


def poisson(mean):
    count, left = 0, random.expovariate(1)
    while left < mean:
        count, left = count + 1, left + random.expovariate(1)
    return count


def flip(score):
    return int(random.random() < 1 / (1 + math.exp(-score)))


def write(name, rows, edges):
    lines = [",".join(rows[0])]
    for row in rows:
        lines.append(",".join(f"{v:.4g}" if isinstance(v, float) else str(v) for v in row.values()))
    (folder / f"{name}.csv").write_text("\n".join(lines) + "\n")
    (folder / f"{name}.edges.csv").write_text("from,to\n" + "".join(f"{a},{b}\n" for a, b in edges))


def credit():
    """24 variables and 50 arrows, mostly small counts that cause each other."""
    names = ["age", "income", "usage"] + [f"count{at}" for at in range(20)]
    edges = [("age", "income"), ("income", "usage")]
    for at in range(3, 23):
        edges += [(cause, names[at]) for cause in random.sample(names[max(0, at - 6) : at], 2)]
    causes = ["income", "usage", *random.sample(names[3:], 6)]
    slopes = {edge: random.choice([-1, 1, 1]) * random.uniform(0.2, 0.45) for edge in edges}
    risks = {name: random.uniform(0.3, 0.6) for name in causes} | {"income": -0.5}
    rows = []
    for _ in range(10_000):
        scores = {"age": random.gauss(0, 1)}
        scores["income"] = 0.4 * scores["age"] + random.gauss(0, 1)
        scores["usage"] = -0.4 * scores["income"] + random.gauss(0, 1)
        row = {
            "age": round(45 + 8 * scores["age"]),
            "income": 40 * math.exp(0.4 * scores["income"]),
            "usage": 40 + 10 * scores["usage"],
        }
        for name in names[3:]:
            total = sum(slope * scores[a] for (a, b), slope in slopes.items() if b == name)
            row[name] = poisson(2 * math.exp(min(total, 1.5)))
            scores[name] = (row[name] - 2) / 2
        row["good"] = flip(0.8 - sum(risk * scores[name] for name, risk in risks.items()))
        rows.append(row)
    write("credit", rows, edges + [(name, "good") for name in causes])


def levels():
    """Two columns of 40 levels, of which one causes the other."""
    effects = [[random.gauss(0, 0.7) for _ in range(40)] for _ in range(2)]
    rows = []
    for _ in range(10_000):
        first, x = random.randrange(40), random.gauss(0, 1)
        second = (first + poisson(6)) % 40
        good = flip(0.5 + effects[0][first] + effects[1][second] + 0.5 * x)
        rows.append({"region": f"r{first}", "job": f"j{second}", "x": x, "good": good})
    write("levels", rows, [("region", "job"), ("region", "good"), ("job", "good"), ("x", "good")])


def wide():
    """100 columns, each with up to three causes."""
    causes = [random.sample(range(at), min(at, random.randint(0, 3))) for at in range(100)]
    slopes = [[random.choice([-1, 1]) * random.uniform(0.3, 0.6) for _ in own] for own in causes]
    rows = []
    for _ in range(5000):
        values = []
        for at in range(100):
            total = sum(slope * values[cause] for cause, slope in zip(causes[at], slopes[at]))
            values.append(flip(2 * total) if at % 3 == 2 else total + random.gauss(0, 1))
        rows.append({f"v{at}": value for at, value in enumerate(values)})
    write("wide", rows, [])


credit()
levels()
wide()
