"""Seeded ways to part the rows that keep each class in proportion."""

from dataclasses import dataclass

import numpy as np

from svmcore.arrays import Indices

_FEWEST_SAMPLED = 5  # of each class: enough for the usual five folds
_RARE = 0.01  # of the rows; so small a class is no reason to train every fold on fewer rows


@dataclass(frozen=True, eq=False)
class Split:
    training: Indices
    held_out: Indices

    def within(self, rows: Indices) -> "Split":
        """This split of `rows`, counted as the whole table counts them."""
        return Split(rows[self.training], rows[self.held_out])


def fold_count(y: Indices, wanted: int) -> int:
    """Fewer than `wanted` if a class that is not rare is too small to appear in each fold."""
    sizes = np.bincount(y)
    return int(sizes[sizes >= max(2, _RARE * len(y))].min(initial=wanted))


def stratified_folds(y: Indices, wanted: int, seed: int) -> list[Split]:
    """Every class is among every fold's training rows, so a class's only row is never held out.

    Otherwise these are the very folds of scikit-learn's shuffled `StratifiedKFold` with this
    seed, whose import would take about as long as tuning on 2,000 rows.
    """
    classes, first_rows, sizes = np.unique(y, return_index=True, return_counts=True)
    count = fold_count(y, wanted)
    rng = np.random.RandomState(seed)
    fold_of, dealt = np.empty(len(y), np.intp), 0
    for place in np.argsort(first_rows):
        hand = np.sort(np.arange(dealt, dealt + sizes[place]) % count)
        fold_of[y == classes[place]] = rng.permutation(hand) if len(hand) > 1 else -1
        dealt += sizes[place]
    return [Split(np.flatnonzero(fold_of != k), np.flatnonzero(fold_of == k)) for k in range(count)]


def stratified_sample(y: Indices, size: int, seed: int = 0) -> Indices:
    """About `size` rows, in order. A rare class gets more than its share rather than vanish."""
    if size >= len(y):
        return np.arange(len(y))
    _, codes, counts = np.unique(y, return_inverse=True, return_counts=True)
    quotas = np.maximum(counts * size // len(y), np.minimum(counts, _FEWEST_SAMPLED))
    largest = quotas.argmax()
    quotas[largest] = np.clip(
        quotas[largest] + size - quotas.sum(),
        min(counts[largest], _FEWEST_SAMPLED),
        counts[largest],
    )
    rng = np.random.default_rng(seed)
    picks = [
        rng.choice(np.flatnonzero(codes == code), quota, replace=False)
        for code, quota in enumerate(quotas)
    ]
    return np.sort(np.concatenate(picks))
