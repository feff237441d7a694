import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from svmcore import InputError
from svmcore.workbench import preparation
from svmcore.workbench.inputs import Inputs
from svmcore.workbench.preparation import Preparation
from tests.workbench_cases import examples_of, mixed_rows, reference_pipeline


def numbers(*values):
    return Inputs(("x",), np.array([values], float).T, (), np.empty((len(values), 0), np.int32), ())


@pytest.mark.parametrize(
    ("scale", "scaler"),
    [("standard", StandardScaler()), ("minmax", MinMaxScaler((-1, 1))), ("none", "passthrough")],
)
def test_held_out_rows_are_prepared_as_scikit_learn_prepares_them(scale, scaler):
    rows = mixed_rows(60, gaps=0.2)
    rows[-1][1] = "violet"  # only among the held-out rows
    inputs = examples_of(rows).inputs
    pipeline, X, _ = reference_pipeline(rows, scaler)
    learnt = Preparation.learn(inputs.take(np.arange(40)), scale)
    expected = pipeline[0].fit(X[:40]).transform(X[40:])
    assert learnt.apply(inputs.take(np.arange(40, 60))) == pytest.approx(expected)


@pytest.mark.parametrize("scale", ["standard", "minmax"])
@pytest.mark.parametrize("unit", [1e-300, 1.0, 1.7e308])
def test_scaling_survives_any_unit(scale, unit):
    inputs = numbers(-unit, unit)
    assert Preparation.learn(inputs, scale).apply(inputs).ravel() == pytest.approx([-1, 1])


@pytest.mark.parametrize("values", [(0.1, 0.1, 0.1), (np.nan, np.nan, np.nan), (7, np.nan, 7)])
def test_a_column_that_is_constant_or_empty_in_a_fold_becomes_zero(values):
    inputs = numbers(*values)
    assert not Preparation.learn(inputs, "standard").apply(inputs).any()


def test_a_number_too_large_to_scale_names_its_column():
    with pytest.raises(InputError, match="Column x holds a number too large"):
        Preparation.learn(numbers(0, 1e-9), "standard").apply(numbers(1e308))


def test_a_matrix_beyond_the_limit_is_refused_before_it_is_built(monkeypatch):
    monkeypatch.setattr(preparation, "_LARGEST_MATRIX_MB", 1)
    codes = np.arange(1000, dtype=np.int32)[:, None]
    inputs = Inputs((), np.empty((1000, 0)), ("city",), codes, (tuple(map(str, range(1000))),))
    with pytest.raises(InputError, match="1,000 features, which need 8 MB"):
        Preparation.learn(inputs, "standard")
