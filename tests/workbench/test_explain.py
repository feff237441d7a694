import numpy as np
import pytest

from svmcore import InputError
from svmcore.tables import read_like
from svmcore.workbench import explain, tuning
from svmcore.workbench.grid import Grid
from svmcore.workbench.inputs import Inputs
from svmcore.workbench.scoring import score_table
from svmcore.workbench.settings import Settings
from svmcore.workbench.training import train
from tests.workbench_cases import (
    Cancelled,
    as_csv,
    cancel,
    examples_of,
    labelled_points,
    mixed_rows,
)

ROWS = mixed_rows(gaps=0)


@pytest.fixture(scope="module")
def run():
    return train(examples_of(ROWS))


def test_a_slice_shows_what_the_model_says_of_a_file_with_those_values(run):
    found = explain.slice_through(run, 0, "income", "height", steps=7)
    _, colour, _, noise, _ = ROWS[1]
    rows = [ROWS[0][:-1], *([y, colour, x, noise] for y in found.y for x in found.x)]
    table = read_like(as_csv(rows), run.model.schema)
    verdicts = run.model.judge(Inputs.of(table, run.model.schema))
    assert found.predicted.ravel().tolist() == verdicts.predicted.tolist()
    assert found.score.ravel() == pytest.approx(verdicts.standings[:, 1])
    assert set(found.predicted.ravel()) == {0, 1}
    assert found.held == {"colour": colour, "noise": noise.replace("-", "−")}
    assert found.points[0].tolist() == [float(ROWS[1][2]), float(ROWS[1][0])]


@pytest.mark.parametrize("columns", [("height", "height"), ("height", "colour"), ("height", "?")])
def test_a_slice_needs_two_numeric_columns(run, columns):
    with pytest.raises(InputError, match="two different numeric columns"):
        explain.slice_through(run, 0, *columns)


@pytest.mark.parametrize("C", [0.01, 1, 1e4])
def test_the_histogram_parts_the_rows_at_0_and_1(C):
    validation = train(examples_of(ROWS), Settings("poly", C=C)).validation
    found = explain.margin_histogram(validation)
    totals, left = found.counts.sum(axis=0), found.edges[:-1]
    assert found.counts.sum(axis=1).tolist() == [75, 75]
    assert found.wrong == totals[left < 0].sum() == round(150 * (1 - validation.accuracy))
    assert found.inside == totals[(left >= 0) & (left < 1)].sum()
    assert found.beyond == totals[left >= 1].sum()


@pytest.mark.parametrize("scale", ["standard", "minmax"])
def test_weights_in_original_units_give_the_models_own_scores(scale):
    rows = mixed_rows(classes=3, gaps=0)
    run = train(examples_of(rows), Settings("linear", scale=scale))
    cells = dict(zip(rows[0], rows[8], strict=True))
    contests = explain.explain_row(run, 7).contests
    for weights, contest in zip(explain.linear_weights(run), contests, strict=True):
        values = [
            float(cells[t.column]) if t.category is None else cells[t.column] == t.category
            for t in weights.terms
        ]
        score = weights.intercept + np.dot([term.weight for term in weights.terms], values)
        assert score == pytest.approx(contest.score)
        assert (weights.negative, weights.positive) == (contest.negative, contest.positive)


def test_other_kernels_have_no_weights(run):
    with pytest.raises(InputError, match="Only the linear kernel"):
        explain.linear_weights(run)


def test_importance_ranks_original_columns():
    found = explain.permutation_importance(train(examples_of(mixed_rows(600))))
    drops = {importance.column: importance.drop for importance in found}
    assert (found[0].column, found[-1].column) == ("height", "noise")
    assert drops["colour"] > 0.02 > abs(drops["noise"])


def test_importance_gives_memorised_noise_no_credit():
    run = train(examples_of(ROWS), Settings(C=1e3, gamma=300))
    assert max(found.drop for found in explain.permutation_importance(run)) < 0.15


@pytest.mark.parametrize("work", [explain.permutation_importance, explain.capacity])
def test_long_explanations_can_be_cancelled(run, work):
    with pytest.raises(Cancelled):
        work(run, cancel)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_pulls_on_a_row_add_up_to_its_score(kernel):
    run = train(examples_of(mixed_rows(classes=4)), Settings(kernel))
    predicted = score_table(run.model, run.examples.table).predicted
    for row in range(0, 150, 15):
        found = explain.explain_row(run, row)
        amounts = [pull.amount for pull in found.pulls]
        assert sum(amounts) + found.others + found.intercept == pytest.approx(found.contest.score)
        assert amounts == sorted(amounts, key=abs, reverse=True)
        assert found.predicted == predicted[row]
        assert found.votes[found.predicted] == max(found.votes.values())
        assert sum(found.votes.values()) == len(found.contests) == 6
        for pull in found.pulls:
            assert pull.label == run.examples.classes[run.examples.y[pull.row]]
            assert pull.label in (found.contest.negative, found.contest.positive)


def test_a_misclassified_row_is_explained_against_its_own_label():
    rng = np.random.default_rng(0)
    run = train(examples_of(labelled_points(rng.normal(size=(120, 2)), np.arange(120) % 4)))
    judged = run.validation
    explained = [explain.explain_row(run, row) for row in judged.rows]
    unseen = [explain.second_opinion(run, why).predicted for why in explained]
    assert unseen == [judged.classes[k] for k in judged.predicted]
    wrong = [why for why in explained if why.predicted != why.label]
    assert wrong
    for why in wrong:
        assert {why.contest.negative, why.contest.positive} == {why.label, why.predicted}


@pytest.mark.parametrize("tuned", [False, True])
def test_flipped_labels_are_the_first_suspects(monkeypatch, tuned):
    monkeypatch.setattr(tuning, "MOST_ROWS_TO_NEST", 0)
    y = np.arange(200) % 2
    X = np.random.default_rng(0).normal(size=(200, 2)) + 5 * y[:, None]
    y[[5, 50, 120]] ^= 1
    examples = examples_of(labelled_points(X, y))
    run = tuning.tune(examples, grid=Grid((1.0,))) if tuned else train(examples)
    suspects = explain.suspect_rows(run, most=3)
    assert {suspect.row for suspect in suspects} == {5, 50, 120}
    assert all(s.margin < 0 and s.label != s.predicted for s in suspects)


@pytest.mark.parametrize("most_to_nest", [0, 1000])
def test_each_suspect_is_explained_by_the_model_that_accused_it(monkeypatch, most_to_nest):
    monkeypatch.setattr(tuning, "MOST_ROWS_TO_NEST", most_to_nest)
    noise = labelled_points(np.random.default_rng(2).normal(size=(60, 8)), np.arange(60) % 2)
    run = tuning.tune(examples_of(noise), grid=Grid((30.0, 100.0), "gamma", (0.1, 0.4)))
    suspects = explain.suspect_rows(run)
    assert len(suspects) == 20
    for suspect in suspects:
        final = explain.explain_row(run, suspect.row)
        unseen = explain.second_opinion(run, final)
        assert (final.predicted, unseen.predicted) == (suspect.label, suspect.predicted)
        assert abs(unseen.contest.score) == pytest.approx(-suspect.margin, abs=1e-4)
        assert suspect.row not in [pull.row for pull in unseen.pulls]
        for pull in unseen.pulls:
            assert pull.label == run.examples.classes[run.examples.y[pull.row]]
    shares = explain.column_shares(run, unseen)
    total = shares.average + sum(share.amount for share in shares.columns)
    assert total == pytest.approx(unseen.contest.score)


def test_capacity_of_a_rectangle():
    X = np.array([[-3.0, -4], [-3, 4], [3, -4], [3, 4], [-4, 0], [4, 0]])
    settings = Settings("linear", C=np.inf, scale="none")
    found = explain.capacity(train(examples_of(labelled_points(X, "aabbab")), settings))
    [pair] = found.pairs
    assert (pair.radius, pair.margin, pair.ratio) == pytest.approx((5, 3, 25 / 9))
    assert 2 <= found.support_vectors <= 4
    assert found.support_share == pair.support_share == found.support_vectors / 6
    assert "not the VC dimension" in str(found.caveat)


def test_an_rbf_margin_is_that_of_the_kernel_matrix(run):
    machine = run.model.machine
    c = machine.coefficients(0)
    [pair] = explain.capacity(run).pairs
    norm = np.sqrt(c @ machine.kernel(machine.vectors, machine.vectors) @ c)
    assert pair.margin == pytest.approx(1 / norm)
    assert 0.5 < pair.radius < 1


@pytest.mark.parametrize("classes", [2, 3])
def test_the_columns_shares_add_up_to_the_rows_score(classes):
    run = train(examples_of(mixed_rows(classes=classes)))
    why = explain.explain_row(run, int(np.nanargmax(run.examples.inputs.values("height"))))
    shares = explain.column_shares(run, why)
    total = shares.average + sum(share.amount for share in shares.columns)
    assert total == pytest.approx(why.contest.score, abs=1e-6)
    assert shares.columns[0].column == "height"


def test_a_linear_models_shares_are_its_weights_times_the_distance_from_the_mean():
    run = train(examples_of(mixed_rows(128, gaps=0)), Settings(kernel="linear"))
    shares = explain.column_shares(run, explain.explain_row(run, 5))
    amounts = {share.column: share.amount for share in shares.columns}
    for term in explain.linear_weights(run)[0].terms[:3]:
        values = run.examples.inputs.values(term.column)
        assert amounts[term.column] == pytest.approx(term.weight * (values[5] - values.mean()))


def test_the_columns_offered_first_are_those_of_a_ring_whose_means_do_not_differ():
    X = np.random.default_rng(0).normal(size=(400, 6))
    y = np.hypot(X[:, 2], X[:, 4]) > 1.2
    examples = examples_of(labelled_points(X, y))
    assert set(explain.columns_by_contrast(examples)[:2]) == {"x2", "x4"}


def test_two_columns_that_matter_only_together_get_equal_shares():
    X = np.array([(x, z) for x in np.linspace(-1, 1, 16) for z in np.linspace(-1, 1, 16)])
    run = train(examples_of(labelled_points(X, X[:, 0] * X[:, 1] > 0)), Settings("poly", degree=2))
    first, second = explain.column_shares(run, explain.explain_row(run, 0)).columns
    assert second.amount == pytest.approx(first.amount, rel=1e-3)
