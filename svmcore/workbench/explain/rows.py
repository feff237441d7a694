"""Single rows: why one got its class, and which ones look mislabelled."""

from dataclasses import dataclass

import numpy as np

from svmcore.text.formats import number
from svmcore.threads import Progress, ignore
from svmcore.workbench.examples import Examples
from svmcore.workbench.model import Model
from svmcore.workbench.training import Run, model_without, train


@dataclass(frozen=True)
class Contest:
    negative: str
    positive: str
    score: float
    winner: str


@dataclass(frozen=True)
class Pull:
    """A support vector's term in f(x): `amount` = alpha y k(x, vector)."""

    row: int
    label: str
    amount: float


@dataclass(frozen=True)
class RowExplanation:
    """`contest` sets the winner against the row's label or, if it won, against its closest rival.

    Its score is the sum of the strongest `pulls`, the `others` and the `intercept`.
    """

    model: Model
    row: int
    label: str
    predicted: str
    votes: dict[str, int]
    contests: tuple[Contest, ...]
    contest: Contest
    pulls: tuple[Pull, ...]
    others: float
    intercept: float


@dataclass(frozen=True)
class Suspect:
    row: int
    label: str
    predicted: str
    margin: float


def explain_row(run: Run, row: int, most: int = 8, model: Model | None = None) -> RowExplanation:
    """Why `model`, or else the run's own, gives the row its class."""
    model = model or run.model
    machine, classes = model.machine, model.classes
    x = model.preparation.apply(run.examples.inputs.take(np.array([row])))
    scores, winner = machine.pair_scores(x), int(machine.predict(x)[0])
    contests = tuple(
        Contest(classes[a], classes[b], score, classes[b if score > 0 else a])
        for (a, b), score in zip(machine.pairs, scores[0].tolist(), strict=True)
    )
    leads = {
        index: contests[index].score * (1 if winner == pair[1] else -1)
        for index, pair in enumerate(machine.pairs)
        if winner in pair
    }
    truth = int(run.examples.y[row])
    deciding = min(
        (index for index in leads if truth in machine.pairs[index]), key=leads.__getitem__
    )

    amounts = machine.kernel(x, machine.vectors)[0] * machine.coefficients(deciding)
    ranked = np.argsort(-np.abs(amounts), kind="stable")[: np.count_nonzero(amounts)]
    pulls = tuple(
        Pull(
            int(machine.support[vector]),
            classes[machine.vector_classes[vector]],
            float(amounts[vector]),
        )
        for vector in ranked[:most]
    )
    return RowExplanation(
        model=model,
        row=row,
        label=classes[truth],
        predicted=classes[winner],
        votes=dict(zip(classes, map(int, machine.votes(scores)[0]), strict=True)),
        contests=contests,
        contest=contests[deciding],
        pulls=pulls,
        others=float(amounts[ranked[most:]].sum()),
        intercept=float(machine.offsets[deciding]),
    )


def second_opinion(run: Run, why: RowExplanation, progress: Progress = ignore) -> RowExplanation:
    """From the model that had not seen the row, or `why` again if the two are known to agree."""
    judged = run.validation.predicted[run.validation.rows == why.row]
    if judged.size and run.model.classes[judged[0]] == why.predicted:
        return why
    return explain_row(run, why.row, model=model_without(run, why.row, progress))


def suspect_rows(run: Run, most: int = 20, progress: Progress | None = None) -> tuple[Suspect, ...]:
    """The rows put deepest in another class by a model that had not seen them."""
    judged = run.validation
    if len(judged.rows) < len(run.examples):  # tuning held out one fold only
        judged = train(run.examples, run.settings, progress=progress).validation
    wrong = np.flatnonzero(judged.predicted != judged.truth)
    return tuple(
        Suspect(
            int(judged.rows[place]),
            judged.classes[judged.truth[place]],
            judged.classes[judged.predicted[place]],
            float(judged.margins[place]),
        )
        for place in wrong[np.argsort(judged.margins[wrong], kind="stable")[:most]]
    )


def row_as_seen(examples: Examples, row: int, model: Model) -> dict[str, str]:
    """The row as the model sees it, with its gaps filled in."""
    inputs, preparation = examples.inputs.take(np.array([row])), model.preparation
    numbers = [number(value, digits=6) for value in preparation.filled_numbers(inputs)[0]]
    categories = [
        levels[code] if code >= 0 else encoding.fill or ""
        for code, levels, encoding in zip(
            inputs.codes[0], inputs.levels, preparation.encodings, strict=True
        )
    ]
    return dict(zip(inputs.numeric + inputs.categorical, numbers + categories, strict=True))
