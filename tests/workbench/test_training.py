import threading

import numpy as np
import pytest
from sklearn import metrics
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.preprocessing import StandardScaler

from svmcore import InputError
from svmcore.tables import read_like
from svmcore.workbench.settings import Settings
from svmcore.workbench.training import train
from tests.workbench_cases import (
    Cancelled,
    as_csv,
    cancel,
    examples_of,
    labelled_points,
    mixed_rows,
    reference_pipeline,
)

FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("balanced", [False, True])
def test_each_held_out_score_is_that_of_a_pipeline_fitted_inside_the_fold(kernel, balanced):
    rows = [row for n, row in enumerate(mixed_rows(200)) if row[-1] != "b" or n % 3 == 0]
    validation = train(examples_of(rows), Settings(kernel, balanced=balanced)).validation
    weight = "balanced" if balanced else None
    pipeline, X, y = reference_pipeline(
        rows, StandardScaler(), kernel=kernel, coef0=1, class_weight=weight
    )
    expected = cross_val_predict(pipeline, X, y, cv=FOLDS, method="decision_function")
    assert sorted(validation.rows) == list(range(len(y)))
    assert validation.scores == pytest.approx(expected[validation.rows], abs=0.02)


@pytest.mark.parametrize("classes", [2, 4])
def test_the_metrics_are_those_of_scikit_learn(classes):
    found = train(examples_of(mixed_rows(151, classes))).validation
    answers = found.truth, found.predicted
    precision, recall, _, rows = metrics.precision_recall_fscore_support(*answers)
    assert found.accuracy == pytest.approx(metrics.accuracy_score(*answers))
    assert found.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(*answers))
    assert found.baseline == rows.max() / 151
    assert found.confusion.tolist() == metrics.confusion_matrix(*answers).tolist()
    assert [score.precision for score in found.by_class] == pytest.approx(precision)
    assert [score.recall for score in found.by_class] == pytest.approx(recall)
    assert (found.roc is None) == (classes > 2)


def test_roc_is_that_of_scikit_learn_where_scores_tie():
    rows = [[row[1], row[-1]] for row in mixed_rows()]
    found = train(examples_of(rows)).validation
    false_rate, true_rate, _ = metrics.roc_curve(found.truth, found.scores, drop_intermediate=False)
    assert len(false_rate) < 20
    assert found.roc.false_positive_rate == pytest.approx(false_rate)
    assert found.roc.true_positive_rate == pytest.approx(true_rate)
    assert found.roc.area == pytest.approx(metrics.roc_auc_score(found.truth, found.scores))


def test_balanced_weights_find_a_rare_class_that_is_otherwise_never_predicted():
    X = np.random.default_rng(0).normal(size=(300, 2))
    X[:15] += 1
    examples = examples_of(labelled_points(X, ["rare"] * 15 + ["common"] * 285))
    plain = train(examples, Settings("linear")).validation.by_class[1]
    balanced = train(examples, Settings("linear", balanced=True)).validation.by_class[1]
    assert (plain.recall, plain.precision) == (0, None)
    assert balanced.recall > 0.6


def test_the_receipt_counts_rows_left_out_and_cells_filled_in():
    rows = mixed_rows(30, gaps=0)
    rows[1][-1] = rows[1][0] = rows[2][0] = rows[3][1] = rows[4][1] = ""
    examples = examples_of(rows)
    filled = {m.values["column"]: m.values["count"] for m in examples.receipt if "gaps" in m.key}
    assert examples.table.row_numbers.tolist() == list(range(3, 32))
    assert filled == {"height": 1, "colour": 2}


def test_a_sample_says_that_it_is_one():
    sample = examples_of(mixed_rows(200)).sample(50)
    assert sample.counts == {"a": 25, "b": 25}
    assert "50 of the 200 rows" in str(sample.receipt[-1])


def test_a_test_file_may_bring_a_new_class_and_rows_without_labels():
    examples = examples_of(mixed_rows())
    rows = mixed_rows(20, seed=1)
    rows[1][-1], rows[2][-1] = "new", ""
    run = train(examples, test=read_like(as_csv(rows), examples.schema))
    assert run.test.classes == ("a", "b", "new")
    assert run.test.confusion.sum() == 19
    assert run.test.by_class[2].recall == 0
    assert any("never saw the classes new" in str(note) for note in run.notes)


def test_a_test_file_without_labels_is_refused():
    examples = examples_of(mixed_rows())
    test = read_like(as_csv(row[:-1] for row in mixed_rows(20)), examples.schema)
    with pytest.raises(InputError, match="no labels in a column label"):
        train(examples, test=test)


def test_progress_rises_to_one_on_the_calling_thread():
    heard = []
    train(examples_of(mixed_rows()), progress=lambda x: heard.append((x, threading.get_ident())))
    fractions, threads = zip(*heard, strict=True)
    assert list(fractions) == sorted(fractions)
    assert fractions[0] < fractions[-1] == 1
    assert set(threads) == {threading.get_ident()}


def test_raising_from_progress_cancels():
    with pytest.raises(Cancelled):
        train(examples_of(mixed_rows()), progress=cancel)


def test_a_fit_that_stops_short_says_so(monkeypatch):
    from svmcore.workbench.machine import Machine

    monkeypatch.setattr(Machine, "gap", 0.5)
    keys = [note.key for note in train(examples_of(mixed_rows())).notes]
    assert {"solvers.not_converged", "workbench.folds_not_converged"} <= set(keys)


def test_a_class_that_is_never_predicted_is_named():
    rows = mixed_rows(200)
    for row in rows[1:7]:
        row[-1] = "rare"
    assert any("was given the class rare" in str(note) for note in train(examples_of(rows)).notes)
    assert not any("was given" in str(note) for note in train(examples_of(mixed_rows())).notes)
