from itertools import combinations

import numpy as np
import pytest

from svmcore.workbench.ballot import Ballot


@pytest.mark.parametrize("classes", [2, 3, 7])
def test_votes_are_counted_as_a_plain_loop_counts_them(classes):
    pairs = list(combinations(range(classes), 2))
    scores = np.random.default_rng(0).integers(-3, 4, (len(pairs), 200)).astype(float)
    votes, clarity = np.zeros((2, classes, 200))
    for (earlier, later), row in zip(pairs, scores, strict=True):
        votes[earlier] += row <= 0
        votes[later] += row > 0
        clarity[earlier] -= row
        clarity[later] += row
    ballot = Ballot(classes)
    assert np.array_equal(ballot.votes(scores), votes)
    assert np.array_equal(ballot.winners(scores), (1000 * votes + clarity).argmax(axis=0))
    assert np.array_equal(ballot.winners(scores), ballot.class_scores(scores).argmax(axis=0))


def test_a_clear_winner_beats_every_rival_by_more_than_the_doubt():
    # The pairs are (0, 1), (0, 2) and (1, 2): class 1 wins, wins narrowly, and is in a cycle.
    scores = np.array([[1, 0.01, -1], [1, 0.01, -0.05], [1, -1, 1], [np.inf, 0, -1]]).T
    assert list(Ballot(3).clear_winners(scores, np.full((3, 4), 0.1))) == [1, -1, -1, -1]
