import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import StratifiedKFold

from svmcore.workbench.splits import fold_count, stratified_folds, stratified_sample

class_sizes = st.lists(st.integers(2, 60), min_size=2, max_size=6)


def shuffled_labels(sizes):
    return np.random.default_rng(0).permutation(np.repeat(np.arange(len(sizes)), sizes))


@pytest.mark.filterwarnings("ignore:The least populated class")
@given(class_sizes, st.integers(2, 10), st.integers(0, 2**32 - 1))
def test_the_folds_are_those_of_scikit_learn(sizes, wanted, seed):
    y = shuffled_labels(sizes)
    theirs = StratifiedKFold(fold_count(y, wanted), shuffle=True, random_state=seed).split(y, y)
    for split, (training, held_out) in zip(stratified_folds(y, wanted, seed), theirs, strict=True):
        assert split.training.tolist() == training.tolist()
        assert split.held_out.tolist() == held_out.tolist()


@given(class_sizes, st.integers(1, 400))
def test_a_sample_repeats_no_row_and_loses_no_class(sizes, size):
    y = shuffled_labels(sizes)
    rows = stratified_sample(y, size)
    assert (np.diff(rows) > 0).all()
    assert (np.bincount(y[rows]) >= np.minimum(sizes, 5)).all()


def test_a_sample_keeps_the_proportions_and_its_size():
    y = shuffled_labels([7000, 2990, 10])
    assert np.bincount(y[stratified_sample(y, 500)]).tolist() == [346, 149, 5]
    assert stratified_sample(y, 500, seed=1).tolist() != stratified_sample(y, 500).tolist()


@pytest.mark.parametrize(
    ("sizes", "folds"), [([4, 3], 3), ([50, 50, 2], 2), ([500, 500, 2], 5), ([9, 9, 1], 5)]
)
def test_only_a_class_that_is_not_rare_lowers_the_number_of_folds(sizes, folds):
    splits = stratified_folds(y := shuffled_labels(sizes), 5, seed=0)
    assert len(splits) == folds
    assert all(len(set(y[split.training])) == len(sizes) for split in splits)
