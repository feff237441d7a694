"""How a model did on rows that it had not seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmcore.arrays import Floats, Indices
from svmcore.tables.names import some
from svmcore.text import Message
from svmcore.workbench.model import Model, Verdicts

_MOST_ROC_POINTS = 2_000


@dataclass(frozen=True)
class ClassScore:
    """Precision is None if the class was never predicted, and recall if it has no rows."""

    name: str
    rows: int
    precision: float | None
    recall: float | None


@dataclass(frozen=True, eq=False)
class Roc:
    """A long curve is thinned for drawing; `area` is that of the whole."""

    false_positive_rate: Floats
    true_positive_rate: Floats
    area: float
    positive: str


@dataclass(frozen=True, eq=False)
class Evaluation:
    """One entry for each of `rows`, in each array.

    A test file may bring classes that the model never saw. They come last in `classes`, their
    rows count as wrong, and their `margins` are NaN. Other margins are y f(x) in the worst of the
    true class's pairwise contests. `scores` is f(x), for a model of two classes.
    """

    method: Message
    classes: tuple[str, ...]
    rows: Indices
    truth: Indices
    predicted: Indices
    margins: Floats
    scores: Floats | None
    majority: int
    fold_accuracies: tuple[float, ...] = ()

    @classmethod
    def of(
        cls,
        method: Message,
        model: Model,
        verdicts: Verdicts,
        rows: Indices,
        truth: Indices,
        new_classes: Sequence[str] = (),
    ) -> "Evaluation":
        known = np.flatnonzero(truth < len(model.classes))
        margins = np.full(len(rows), np.nan)
        margins[known] = verdicts.standings[known, truth[known]]
        scores = verdicts.standings[:, 1] if len(model.classes) == 2 else None
        classes = (*model.classes, *new_classes)
        return cls(
            method, classes, rows, truth, verdicts.predicted, margins, scores, model.majority
        )

    @classmethod
    def pooled(cls, folds: Sequence["Evaluation"], majority: int) -> "Evaluation":
        first = folds[0]
        scores = [fold.scores for fold in folds if fold.scores is not None]
        return cls(
            method=first.method,
            classes=first.classes,
            rows=np.concatenate([fold.rows for fold in folds]),
            truth=np.concatenate([fold.truth for fold in folds]),
            predicted=np.concatenate([fold.predicted for fold in folds]),
            margins=np.concatenate([fold.margins for fold in folds]),
            scores=np.concatenate(scores) if scores else None,
            majority=majority,
            fold_accuracies=tuple(fold.accuracy for fold in folds),
        )

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.predicted == self.truth))

    @property
    def baseline(self) -> float:
        """The accuracy of always answering the commonest class of the training rows."""
        return float(np.mean(self.truth == self.majority))

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the classes that have rows."""
        return float(np.mean([score.recall for score in self.by_class if score.recall is not None]))

    @property
    def caveats(self) -> list[Message]:
        absent = [score.name for score in self.by_class if not score.rows]
        return [Message("workbench.absent_classes", names=some(absent))] if absent else []

    @cached_property
    def confusion(self) -> Indices:
        """Row: the true class. Column: the predicted class."""
        size = len(self.classes)
        cells = np.bincount(self.truth * size + self.predicted, minlength=size * size)
        return cells.reshape(size, size)

    @cached_property
    def by_class(self) -> tuple[ClassScore, ...]:
        right = self.confusion.diagonal().tolist()
        actual, chosen = self.confusion.sum(axis=1).tolist(), self.confusion.sum(axis=0).tolist()
        return tuple(
            ClassScore(name, rows, hits / picks if picks else None, hits / rows if rows else None)
            for name, hits, rows, picks in zip(self.classes, right, actual, chosen, strict=True)
        )

    @cached_property
    def roc(self) -> Roc | None:
        """None unless the model has two classes and both have rows here."""
        if self.scores is None or not self.confusion[:2].sum(axis=1).all():
            return None
        # The threshold passes each distinct score in turn, from the highest down.
        thresholds, steps = np.unique(-self.scores, return_inverse=True)
        false_rate, true_rate = (
            np.append(0, np.bincount(steps[rows], minlength=len(thresholds)).cumsum()) / rows.sum()
            for rows in (self.truth != 1, self.truth == 1)
        )
        area = float(np.trapezoid(true_rate, false_rate))
        shown = np.unique(np.linspace(0, len(thresholds), _MOST_ROC_POINTS).round().astype(np.intp))
        return Roc(false_rate[shown], true_rate[shown], area, self.classes[1])
