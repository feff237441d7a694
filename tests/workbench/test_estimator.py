import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import svm
from sklearn.datasets import load_svmlight_file
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler, scale
from sklearn.utils.estimator_checks import parametrize_with_checks

from svmcore import SVC, InputError, NotSeparable
from svmcore.solvers import decomposition
from tests.audit import blobs, overlapping


@parametrize_with_checks([SVC(), SVC(kernel="linear")])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@settings(max_examples=25)
@given(
    seed=st.integers(0, 1000),
    rows=st.sampled_from([30, 400, 2600]),
    classes=st.integers(2, 4),
    kernel=st.sampled_from(["linear", "poly", "rbf"]),
    C=st.sampled_from([0.1, 2]),
    class_weight=st.sampled_from([None, "balanced", {"b": 2.5}]),
)
def test_it_agrees_with_scikit_learn(seed, rows, classes, kernel, C, class_weight):
    X, labels = blobs(rows, classes, seed=seed)
    y, weights = np.array(list("dbca"))[labels], np.random.default_rng(seed).uniform(0.5, 2, rows)
    weights = None if class_weight else weights
    shared = {"C": C, "kernel": kernel, "gamma": "auto", "class_weight": class_weight, "tol": 1e-6}
    ours = SVC(**shared).fit(X, y, weights)
    theirs = svm.SVC(**shared, break_ties=True).fit(X, y, weights)
    assert list(ours.classes_) == list(theirs.classes_)
    assert np.median(np.abs(ours.decision_function(X) - theirs.decision_function(X))) < 2e-3
    assert np.mean(ours.predict(X) == theirs.predict(X)) > 0.995


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_attributes_follow_scikit_learn(kernel, classes):
    X, y = blobs(150, classes)
    ours, theirs = (make(kernel=kernel, tol=1e-8).fit(X, y) for make in (SVC, svm.SVC))
    assert hasattr(ours, "coef_") == (kernel == "linear")
    for name in "support_", "support_vectors_", "n_support_", "dual_coef_", "intercept_", "coef_":
        assert getattr(ours, name, 0) == pytest.approx(getattr(theirs, name, 0), abs=1e-3), name


def test_in_a_pipeline_and_a_search():
    X, y = blobs(240, 3)
    grid = {"svc__C": [0.01, 1], "svc__gamma": [0.01, "scale"]}
    ours, theirs = (
        GridSearchCV(make_pipeline(StandardScaler(), model), grid).fit(X, y).cv_results_
        for model in (SVC(), svm.SVC(break_ties=True))
    )
    assert ours["mean_test_score"] == pytest.approx(theirs["mean_test_score"], abs=0.01)


def test_a_fit_that_stops_short_says_so(monkeypatch):
    monkeypatch.setattr(decomposition, "_WORK_FOR_ANY_FIT", 1e8)
    monkeypatch.setattr(decomposition, "_MOST_PASSES", 0)
    with pytest.warns(ConvergenceWarning, match="KKT gap is still"):
        model = SVC(C=100).fit(*overlapping(8000))
    assert not model.converged_ and model.kkt_gap_ > model.tol


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"C": -1}, "C must be"),
        ({"gamma": "large"}, "gamma must be"),
        ({"kernel": "sigmoid"}, "not positive semidefinite"),
        ({"kernel": "poly", "degree": 0}, "degree must be"),
        ({"tol": 0}, "tol must be"),
        ({"class_weight": {0: -1}}, "weight must be"),
    ],
)
def test_bad_settings(change, cause):
    with pytest.raises(InputError, match=cause):
        SVC(**change).fit([[0], [1]], [0, 1])


class TestPitfalls:
    """Each input is also repeated, at a matching share of C, so that it meets every solver."""

    copies = pytest.mark.parametrize("copies", [1, 20, 1000])

    @staticmethod
    def fit(rows, copies, C, **parameters):
        table = np.tile(np.array(rows, float), (copies, 1))
        return SVC(C=C / copies, **parameters).fit(table[:, :-1], table[:, -1])

    @copies
    def test_unscaled_columns(self, copies):
        ages = 22, 25, 31, 35, 41, 46, 52, 58
        pay = 21e3, 83e3, 40e3, 120e3, 30e3, 95e3, 26e3, 140e3
        rows = np.column_stack([ages, pay, [0, 0, 1, 1, 0, 1, 1, 0]])
        model = self.fit(rows, copies, 100, kernel="linear")
        assert model.coef_[0] == pytest.approx([0.065714, 5.714e-6], rel=1e-4)
        assert model.intercept_ == pytest.approx([-2.5657], abs=1e-4)

    @copies
    def test_polynomial_overflow(self, copies):
        X, y = np.array([[1, 2], [2, 1], [3, 4], [4, 3]]) * 1000.0, [0, 0, 1, 1]
        kernel = {"kernel": "poly", "degree": 6, "gamma": 1, "coef0": 1}
        raw = self.fit(np.column_stack([X, y]), copies, 1, **kernel)
        assert raw.converged_ and list(raw.predict(X)) == y
        scaled = self.fit(np.column_stack([scale(X), y]), copies, 1, **kernel)
        assert list(scaled.predict(scale(X))) == y
        assert scaled.intercept_ == pytest.approx([0], abs=1e-3)

    @copies
    def test_hard_margin_on_xor(self, copies):
        rows = [(0, 0, 0), (1, 1, 0), (0, 1, 1), (1, 0, 1)]
        with pytest.raises(NotSeparable):
            self.fit(rows, copies, math.inf, kernel="linear")
        model = self.fit(rows, copies, math.inf, kernel="poly", degree=2, gamma=1, coef0=1)
        alpha = np.bincount(model.support_ % 4, np.abs(model.dual_coef_[0]))
        assert alpha == pytest.approx([10 / 3, 2, 8 / 3, 8 / 3])
        assert model.intercept_ == pytest.approx([-1])

    @copies
    def test_equal_rows_with_opposite_labels(self, copies):
        rows = [(0, 0, 0), (1, 1, 0), (1, 1, 1), (2, 2, 1)]
        with pytest.raises(NotSeparable, match="same point") as raised:
            self.fit(rows, copies, math.inf)
        assert sorted(raised.value.witness.rows % 4) == [1, 2]
        model = self.fit(rows, copies, 1, kernel="linear")
        assert [*model.coef_[0], *model.intercept_] == pytest.approx([0.5, 0.5, -1], abs=1e-3)

    @copies
    def test_no_free_support_vector(self, copies):
        model = self.fit([(0, 0), (1, 0), (3, 1), (6, 1)], copies, 0.01, kernel="linear")
        assert [*model.coef_[0], *model.intercept_] == pytest.approx([0.08, -0.24])

    @copies
    @pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
    def test_all_rows_equal(self, copies, kernel):
        model = self.fit([(3, 0), (3, 1), (3, 1)], copies, 1, kernel=kernel)
        assert model.decision_function([[3]]) == pytest.approx([1], abs=1e-3)

    def test_one_class(self):
        with pytest.raises(InputError, match="every label is a"):
            SVC().fit([[0], [1], [2], [3]], list("aaaa"))


class TestPublished:
    @pytest.fixture
    def published(self, shared):
        return {
            case["id"]: case for case in json.loads((shared / "cases/published.json").read_text())
        }

    @staticmethod
    def libsvm(path):
        X, y = load_svmlight_file(path)
        return X.toarray(), y

    @staticmethod
    def objective(model):
        c, vectors = model.dual_coef_[0], model.support_vectors_
        return c @ model.machine_.kernel(vectors, vectors) @ c / 2 - np.abs(c).sum()

    def test_heart(self, shared, published):
        (X, y), expected = (
            self.libsvm(shared / "data/heart_scale"),
            published["heart_scale"]["published"],
        )
        model = SVC(gamma=1 / 13).fit(X, y)
        assert self.objective(model) == pytest.approx(expected["obj"], rel=1e-6)
        assert model.intercept_[0] == pytest.approx(-expected["rho"], abs=1e-3)
        assert len(model.support_) == expected["nSV"]
        assert (np.abs(model.dual_coef_) == 1).sum() == expected["nBSV"]
        assert (model.predict(X) == y).sum() == expected["correct"]

    @pytest.mark.parametrize("name", ["svmguide1_raw", "svmguide1_scaled", "svmguide1_tuned"])
    def test_svmguide1(self, shared, published, name):
        case = published[name]
        model = SVC(C=case["input"]["C"], gamma=case["input"]["gamma"])
        scaler = "passthrough" if name.endswith("raw") else MinMaxScaler((-1, 1))
        pipeline = make_pipeline(scaler, model).fit(*self.libsvm(shared / "data/svmguide1"))
        X, y = self.libsvm(shared / "data/svmguide1.t")
        margins = (2 * y - 1) * pipeline.decision_function(X)
        # Scaled, one row has yf = -0.0002 at the optimum. LIBSVM stops with it just above 0, and
        # at a tighter tolerance also gets it wrong.
        accuracy = np.mean(margins > (-model.tol if name == "svmguide1_scaled" else 0))
        assert 100 * accuracy == pytest.approx(case["published"]["accuracy_pct"])
        assert self.objective(model) == pytest.approx(case["reproduced"]["obj"], rel=1e-6)

    def test_digits(self, shared, published):
        train, test = (np.loadtxt(shared / f"data/features.{part}") for part in ("train", "test"))
        model = SVC(C=0.01, kernel="poly", degree=2, gamma=1, coef0=1)
        expected = published["lfd_hw8_1_vs_all"]["published"]
        error = 1 - model.fit(train[:, 1:], train[:, 0] == 1).score(train[:, 1:], train[:, 0] == 1)
        assert (error, len(model.support_)) == pytest.approx(
            (expected["Ein"], expected["nSV"]), abs=1e-6
        )

        train, test = (digits[np.isin(digits[:, 0], (1, 5))] for digits in (train, test))
        case = published["lfd_hw8_1_vs_5"]
        for C, count, expected in zip(case["input"]["C"], *case["published"].values(), strict=True):
            model.set_params(C=C).fit(train[:, 1:], train[:, 0])
            assert len(model.support_) == count
            assert 1 - model.score(test[:, 1:], test[:, 0]) == pytest.approx(expected, abs=1e-6)
