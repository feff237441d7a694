"""Small made-up files for the tests of the workbench and the command."""

import csv
import io

import numpy as np

from svmcore.tables import read_table
from svmcore.workbench.examples import select_examples


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()


def parse_csv(data, separator=","):
    text = io.StringIO(data.decode("utf-8-sig"), newline="")
    return list(csv.reader(text, delimiter=separator))


def examples_of(rows, label="label"):
    return select_examples(read_table(as_csv(rows)), label)


def mixed_rows(count=150, classes=2, seed=0, gaps=0.05):
    """`height` matters most, `colour` and `income` a little, and `noise` not at all."""
    rng = np.random.default_rng(seed)
    height, income, noise = rng.normal(size=(3, count))
    colour = rng.integers(3, size=count)
    signal = 3 * height + income + colour + rng.normal(scale=0.7, size=count)
    y = np.searchsorted(np.quantile(signal, np.arange(1, classes) / classes), signal)
    cells = np.column_stack(
        [
            np.round(170 + 10 * height, 2),
            np.array(["red", "green", "blue"])[colour],
            np.round(50_000 + 9_000 * income, 1),
            np.round(noise, 3),
        ]
    )
    cells[rng.random(cells.shape) < gaps] = ""
    body = np.column_stack([cells, np.array(list("abcdef"))[y]]).tolist()
    return [["height", "colour", "income", "noise", "label"], *body]


def labelled_points(X, y):
    header = [*(f"x{column}" for column in range(X.shape[1])), "label"]
    return [header, *([*point, label] for point, label in zip(X.tolist(), y, strict=True))]


def noise_rows(count, seed):
    X = np.random.default_rng(seed).normal(size=(count, 4))
    return labelled_points(X, ["ab"[row % 2] for row in range(count)])


def reference_pipeline(rows, scaler, **parameters):
    """The same model in pandas and scikit-learn, with its X and y."""
    import pandas as pd
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder
    from sklearn.svm import SVC

    X = pd.read_csv(io.BytesIO(as_csv(rows)))
    y = X.pop("label").to_numpy(str)
    numbers = make_pipeline(SimpleImputer(strategy="median"), scaler)
    categories = make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
    )
    prepare = make_column_transformer(
        (numbers, ["height", "income", "noise"]), (categories, ["colour"]), sparse_threshold=0
    )
    return make_pipeline(prepare, SVC(tol=1e-7, break_ties=True, **parameters)), X, y


class Cancelled(Exception):
    pass


def cancel(_done):
    raise Cancelled
