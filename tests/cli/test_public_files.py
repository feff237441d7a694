import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_svmlight_file
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

from tests.workbench_cases import parse_csv


def test_every_file_reads_as_its_manifest_says_and_scores_near_its_reference(svmlab, shared):
    entries = json.loads((shared / "data" / "manifest.json").read_bytes())["files"]
    assert entries
    for entry in entries:

        def names(*keys, entry=entry):
            columns = [column for key in keys for column in entry[f"{key}_columns"]]
            return {f"c{column + 1}" if isinstance(column, int) else column for column in columns}

        file = entry["file"]
        label = entry["label"] if entry["has_header"] else f"c{entry['label'] + 1}"
        found = svmlab.fit(shared / "data" / file, "--label", label)
        assert (found["rows"], found["classes"]) == (entry["rows"], entry["class_counts"]), file
        assert set(found["numeric"]) == names("numeric") - names("constant"), file
        assert set(found["categorical"]) == names("categorical"), file
        assert set(found["ignored"]) == names("id", "free_text", "constant"), file
        assert found["cv"]["baseline"] == pytest.approx(entry["majority_baseline"], abs=1e-4), file
        # The reference is the mean over the same folds; `cv_accuracy` pools their rows.
        mean = np.mean(found["cv"]["fold_accuracies"])
        # It also gives tied votes to the first class, where here the scores decide.
        slack = 0.005 if len(found["classes"]) == 2 else max(0.005, 2.5 / entry["rows"])
        assert mean == pytest.approx(entry["cv_accuracy"], abs=slack), file
        assert found["cv_accuracy"] == pytest.approx(mean, abs=0.5 / entry["rows"]), file


@pytest.fixture
def guide(shared):
    return shared / "data" / "svmguide1", shared / "data" / "svmguide1.t"


@pytest.mark.parametrize(
    ("options", "published"),
    [("--scale none --gamma 0.25", 0.66925), ("--scale minmax --gamma 2 -C 2", 0.96875)],
)
def test_svmguide1_gives_the_published_accuracy(svmlab, guide, options, published):
    assert svmlab.fit(guide[0], "--test", guide[1], *options.split())["test_accuracy"] == published


def test_scaled_svmguide1_differs_from_the_published_run_only_on_the_boundary(svmlab, guide):
    """At the optimum one test row has f(x) = 0.0002, so the solver's tolerance picks its side.

    LIBSVM gets the published 96.15% at its default tolerance, and 96.125% when it solves further.
    """
    options = "--scale", "minmax", "--gamma", 0.25, "-o", "model.json"
    found = svmlab.fit(guide[0], "--test", guide[1], *options)
    svmlab("predict", "model.json", guide[1], "-o", "out.csv")
    ours = np.array([float(row[-1]) for row in parse_csv(Path("out.csv").read_bytes())[1:]])

    (X, y), (X_test, y_test) = map(load_svmlight_file, guide)
    scaler = MinMaxScaler((-1, 1)).fit(X.toarray())
    X, X_test = scaler.transform(X.toarray()), scaler.transform(X_test.toarray())
    published, optimum = (SVC(gamma=0.25, tol=tol).fit(X, y) for tol in (1e-3, 1e-8))
    undecided = np.abs(optimum.decision_function(X_test)) < 1e-3
    assert published.score(X_test, y_test) == 0.9615
    assert undecided.sum() == 1
    assert (ours == published.predict(X_test))[~undecided].all()
    assert found["test_accuracy"] == np.mean(ours == y_test)


def test_an_id_that_predicts_is_left_out_and_the_report_says_so(svmlab, shared):
    report = svmlab("fit", shared / "data" / "watermelon3.0_gbk_id.csv").out
    assert "Column 编号 is left out" in report
