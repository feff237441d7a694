"""How the pairs of classes vote. Scores come with a row for each pair and a column for each point.

Pairs are in the order (0, 1), (0, 2), ... (1, 2), and a positive score votes for the later class.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmcore.arrays import Floats, Indices


class Ballot:
    def __init__(self, class_count: int) -> None:
        self.earlier, self.later = np.nonzero(~np.tri(class_count, dtype=bool))
        numbers = np.zeros((class_count, class_count), np.intp)
        numbers[self.earlier, self.later] = np.arange(len(self.earlier))
        is_rival = ~np.eye(class_count, dtype=bool)
        # For each class, its pair with each rival in turn, and the sign of a score in its favour.
        self.contests: Indices = (numbers + numbers.T)[is_rival].reshape(class_count, -1)
        self.signs: Floats = 2 * np.tri(class_count, class_count - 1, -1) - 1

    def votes(self, scores: Floats) -> Indices:
        """How many pairs each class wins. A score of exactly 0 goes to the earlier class."""
        return self._wins(scores <= 0, scores > 0)

    def class_scores(self, scores: Floats) -> Floats:
        """The votes, plus less than a third of a vote for how clear they were: the one tie rule."""
        clarity = np.einsum("cr,crp->cp", self.signs, scores[self.contests])
        return self.votes(scores) + clarity / (3 * (np.abs(clarity) + 1))

    def winners(self, scores: Floats) -> Indices:
        """The class with the highest of the `class_scores`."""
        votes = self.votes(scores)
        winners = votes.argmax(axis=0)
        if (tied := np.flatnonzero((votes == votes.max(axis=0)).sum(axis=0) > 1)).size:
            winners[tied] = self.class_scores(scores[:, tied]).argmax(axis=0)
        return winners

    def clear_winners(self, scores: Floats, doubt: Floats) -> Indices:
        """The class that beats every other by more than the `doubt`, or -1."""
        wins = self._wins(scores < -doubt, scores > doubt)
        is_clear = (wins.max(axis=0) == len(wins) - 1) & np.isfinite(scores).all(axis=0)
        return np.where(is_clear, wins.argmax(axis=0), -1)

    def _wins(self, for_earlier: NDArray[Any], for_later: NDArray[Any]) -> Indices:
        outcomes = np.concatenate([for_earlier, for_later])
        own = self.contests + len(for_earlier) * (self.signs > 0)
        return outcomes[own].sum(axis=1, dtype=np.int16)


ballot_among = cache(Ballot)
