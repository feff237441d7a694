"""Which columns matter."""

from dataclasses import dataclass

import numpy as np

from svmcore.arrays import Floats, Indices
from svmcore.errors import InputError
from svmcore.threads import Progress, Pulse, ignore, share_out
from svmcore.workbench.inputs import Inputs
from svmcore.workbench.model import Model, balanced_weights, fit_model
from svmcore.workbench.splits import stratified_folds, stratified_sample
from svmcore.workbench.training import Run

_SHUFFLES = 5
_ENOUGH_ROWS = 1_000


@dataclass(frozen=True)
class Term:
    """What f(x) gains from one more unit of a column, or from one of its categories.

    `scaled_weight` is the gain for each unit of the prepared feature, and so compares columns.
    """

    column: str
    category: str | None
    weight: float
    scaled_weight: float


@dataclass(frozen=True)
class Weights:
    """f(x) = intercept + Σ weight × value, in the file's own units. Above 0 it says `positive`."""

    negative: str
    positive: str
    terms: tuple[Term, ...]
    intercept: float


@dataclass(frozen=True)
class Importance:
    """The score lost when a column is shuffled: its mean and deviation over the shuffles."""

    column: str
    drop: float
    spread: float


def linear_weights(run: Run) -> tuple[Weights, ...]:
    """One set of weights for each pair of classes."""
    model = run.model
    machine, preparation = model.machine, model.preparation
    if run.settings.kernel != "linear" or machine.normals is None:
        raise InputError("workbench.not_linear")
    features: list[tuple[str, str | None]] = [(name, None) for name in model.schema.numeric]
    for name, encoding in zip(model.schema.categorical, preparation.encodings, strict=True):
        features += [(name, category) for category in encoding.categories]
    _, centres, spreads = preparation.scaling_arrays
    numeric = slice(len(spreads))

    def weights(pair: tuple[int, int], scaled: Floats, offset: float) -> Weights:
        w = scaled.copy()
        w[numeric] /= spreads
        terms = tuple(
            Term(*feature, float(w[place]), float(scaled[place]))
            for place, feature in enumerate(features)
        )
        negative, positive = (model.classes[code] for code in pair)
        return Weights(negative, positive, terms, float(offset - w[numeric] @ centres))

    return tuple(map(weights, machine.pairs, machine.normals, machine.offsets))


def permutation_importance(run: Run, progress: Progress | None = None) -> tuple[Importance, ...]:
    """Measured on held-out rows, since a model leans on noise in the rows it has memorised.

    A categorical column is shuffled whole. Columns that repeat each other share out their credit.
    """
    examples, settings = run.examples, run.settings
    names = examples.roles.features
    splits = stratified_folds(examples.y, settings.folds, settings.seed)
    splits = splits[: -(-_ENOUGH_ROWS // len(splits[0].held_out))]
    held_out = [
        split.held_out[stratified_sample(examples.y[split.held_out], _ENOUGH_ROWS)]
        for split in splits
    ]
    truth = examples.y[np.concatenate(held_out)]
    weights = balanced_weights(truth) if settings.balanced else None
    measured: list[str] = []

    def pulse() -> None:
        (progress or ignore)(len(measured) / len(names))

    models = [fit_model(examples, settings, s.training, lambda _: pulse()) for s in splits]
    parts = [examples.inputs.take(rows) for rows in held_out]

    def score(predicted: list[Indices]) -> Floats:
        right = np.concatenate(predicted, axis=-1) == truth
        return np.asarray(np.average(right, axis=-1, weights=weights))

    intact = score([model.judge(part).predicted for model, part in zip(models, parts, strict=True)])

    def measure(name: str, beat: Pulse) -> Importance:
        rng = np.random.default_rng(settings.seed)
        pairs = zip(models, parts, strict=True)
        drops = intact - score([_when_shuffled(*pair, name, rng, beat) for pair in pairs])
        measured.append(name)
        return Importance(name, float(drops.mean()), float(drops.std()))

    return tuple(sorted(share_out(measure, names, pulse), key=lambda found: -found.drop))


def _when_shuffled(
    model: Model, inputs: Inputs, name: str, rng: np.random.Generator, pulse: Pulse
) -> Indices:
    """The predictions, with one row of them for each shuffle of the column."""
    copies = inputs.take(np.tile(np.arange(len(inputs)), _SHUFFLES))
    order = np.concatenate([rng.permutation(len(inputs)) for _ in range(_SHUFFLES)])
    copies.values(name)[:] = inputs.values(name)[order]
    pulse()
    return model.machine.predict(model.preparation.apply(copies)).reshape(_SHUFFLES, -1)
