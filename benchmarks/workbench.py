"""From a file's bytes to a cross-validated or tuned model, beside the same work in scikit-learn.

    python -m benchmarks.workbench

"Functions" are the calls that the Data page makes, in a warm process. "Command" is a new process
on each side, imports included. scikit-learn has two worker processes throughout.
"""

import io
import json
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import joblib
import numpy as np
import pandas as pd

from svmcore.tables import read_table
from svmcore.workbench.examples import select_examples
from svmcore.workbench.grid import best_of, grid_for
from svmcore.workbench.preparation import Preparation
from svmcore.workbench.search import search
from svmcore.workbench.settings import Settings
from svmcore.workbench.training import train
from svmcore.workbench.tuning import tune

# Run both in this process and as a script of its own.
PEER = """
import json, sys
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)

def pipeline():
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    categories = make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
    )
    prepare = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        (categories, make_column_selector(dtype_exclude="number")),
        sparse_threshold=0,
    )
    return make_pipeline(prepare, SVC())

def cross_validate(file):
    X = pd.read_csv(file)
    y = X.pop("label")
    return cross_val_score(pipeline(), X, y, cv=FOLDS, n_jobs=2).mean()

def grid_search(file, grid):
    X = pd.read_csv(file)
    y = X.pop("label").to_numpy(str)
    X = StandardScaler().fit_transform(X)
    return GridSearchCV(SVC(), grid, cv=FOLDS, n_jobs=2).fit(X, y).best_score_

if __name__ == "__main__":
    file, *grid = sys.argv[1:]
    print(grid_search(file, json.loads(*grid)) if grid else cross_validate(file))
"""

PEER_PREDICT = """
import sys, joblib, pandas as pd
model, file, output = sys.argv[1:]
rows = pd.read_csv(file)
rows.assign(prediction=joblib.load(model).predict(rows)).to_csv(output, index=False)
"""


def synthetic_csv(rows, numeric, categorical, classes, gaps):
    """Overlapping classes with a curved boundary, in columns of very different units."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, numeric))
    codes = rng.integers(4, size=(rows, categorical))
    signal = X[:, :4].sum(axis=1) + X[:, 4] * X[:, 5] + np.square(X[:, 6]) + codes[:, :2].sum(1) / 2
    signal += rng.normal(scale=0.7, size=rows)
    y = np.searchsorted(np.quantile(signal, np.arange(1, classes) / classes), signal)
    cells = np.column_stack(
        [
            np.round(X * 10.0 ** (np.arange(numeric) % 4), 4).astype(str),
            np.array(["north", "east", "south", "west"])[codes],
        ]
    )
    cells[rng.random(cells.shape) < gaps] = ""
    header = [f"x{column}" for column in range(cells.shape[1])] + ["label"]
    body = np.column_stack([cells, np.array(["low", "mid", "high"])[y]]).tolist()
    return "\n".join(map(",".join, [header, *body])).encode()


def timed(work, repeats=1):
    """The best of the times, and the answer."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    return min(times), answer


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout or "null")


def svmlab_fit(*arguments):
    return python("-m", "svmcore.cli", "fit", "--json", *arguments)


def print_row(work, ours, theirs):
    (seconds, score), (peer_seconds, peer_score) = ours, theirs
    print(
        f"| {work} | {seconds:.2f} | {peer_seconds:.2f} | {peer_seconds / seconds:.1f}x "
        f"| {score:.4f} | {peer_score:.4f} |",
        flush=True,
    )


def compare_cross_validation(peer, file, rows):
    file.write_bytes(data := synthetic_csv(rows, 10, 5, classes=3, gaps=0.02))
    work = f"{rows:,} x 15 mixed, 3 classes, 5 folds"
    print_row(
        f"{work}: functions",
        timed(lambda: train(select_examples(read_table(data))).validation.accuracy, 2),
        timed(lambda: peer["cross_validate"](io.BytesIO(data))),
    )
    print_row(
        f"{work}: command",
        timed(lambda: svmlab_fit(file)["cv_accuracy"], 2),
        timed(lambda: python("-c", PEER, file)),
    )


def compare_prediction(peer, file):
    """Each side loads the model that it saved, and writes the file again with its predictions."""
    ours, theirs, output = map(file.with_suffix, (".json", ".joblib", ".out"))
    svmlab_fit(file, "-o", ours)
    frame = pd.read_csv(file)
    joblib.dump(peer["pipeline"]().fit(frame.drop(columns="label"), frame["label"]), theirs)

    def timed_accuracy(*command):
        seconds, _ = timed(lambda: python(*command), 2)
        return seconds, (pd.read_csv(output)["prediction"] == frame["label"]).mean()

    print_row(
        f"Predicting those {len(frame):,} rows: command",
        timed_accuracy("-m", "svmcore.cli", "predict", ours, file, "-o", output),
        timed_accuracy("-c", PEER_PREDICT, theirs, file, output),
    )


def compare_tuning(peer, file):
    file.write_bytes(data := synthetic_csv(2_000, 15, 0, classes=2, gaps=0))
    examples = select_examples(read_table(data))
    grid = grid_for(examples, Settings())
    same_grid = {"C": grid.Cs, "gamma": grid.values}
    every_row = [np.arange(len(examples))]
    theirs = timed(lambda: peer["grid_search"](io.BytesIO(data), same_grid))
    work = "2,000 x 15, 7 x 7 grid, 5 folds"
    print_row(
        f"{work}: the same search",
        timed(lambda: best_of(search(examples, Settings(), grid, every_row)[0]).score, 3),
        theirs,
    )
    print_row(
        f"{work}: functions (a fifth held out)",
        timed(lambda: tune(select_examples(read_table(data))).tuning.best.score, 3),
        theirs,
    )
    print_row(
        f"{work}: command (a fifth held out)",
        timed(lambda: svmlab_fit(file, "--tune")["tuning"]["best"]["score"], 2),
        timed(lambda: python("-c", PEER, file, json.dumps(same_grid))),
    )


def measure_growth():
    print("\n| Choosing columns and preparing, 15 mixed | Seconds | Peak MB |\n|---|---|---|")
    header, _, body = synthetic_csv(50_000, 10, 5, classes=3, gaps=0.02).partition(b"\n")
    for copies in (1, 10):
        table = read_table(b"\n".join([header, *[body] * copies]))

        def prepare(table=table):
            inputs = select_examples(table, "label").inputs
            Preparation.learn(inputs, "standard").apply(inputs)

        seconds, _ = timed(prepare, 3)
        tracemalloc.start()
        prepare()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"| {table.rows:,} rows | {seconds:.3f} | {peak / 1e6:.0f} |")


def main():
    peer = {"__name__": "peer"}
    exec(PEER, peer)
    warm_up = synthetic_csv(3_000, 10, 5, classes=3, gaps=0.02)
    peer["cross_validate"](io.BytesIO(warm_up))
    train(select_examples(read_table(warm_up)))
    print("| Work | SVM Lab, s | scikit-learn, s | Speed-up | Score | Its score |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for rows in 200, 20_000:
            compare_cross_validation(peer, Path(folder) / "mixed.csv", rows)
            compare_prediction(peer, Path(folder) / "mixed.csv")
        compare_tuning(peer, Path(folder) / "numeric.csv")
    measure_growth()


if __name__ == "__main__":
    main()
