"""`SVC`: the solvers behind scikit-learn's estimator interface."""

import warnings
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data

from svmcore.arrays import Floats
from svmcore.errors import InputError
from svmcore.kernels import Kernel, Linear, kernel_named
from svmcore.solvers import DEFAULT_TOL
from svmcore.text import Message
from svmcore.threads import Progress
from svmcore.workbench.one_against_one import fit_machine, scale_gamma

# The machine checks that every value is finite, and names the row and column of one that is not.
_AS_POINTS = {"dtype": np.float64, "ensure_all_finite": False}


class SVC(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A support vector classifier, with the parameters and attributes of scikit-learn's.

    `C` may be `math.inf`, the hard margin. `kernel` is "linear", "poly", "rbf" or "paraboloid", and
    `gamma` a number, "scale" or "auto". Several classes vote one against one, and `predict` is
    always the arg-max of `decision_function`. A fit that stops short of `tol` warns, and leaves
    `converged_` false and the remaining gap in `kkt_gap_`. `machine_` is the model as plain arrays.
    """

    def __init__(
        self,
        C: float = 1.0,
        kernel: str = "rbf",
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        class_weight: Mapping[Any, float] | str | None = None,
        tol: float = DEFAULT_TOL,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.class_weight = class_weight
        self.tol = tol

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """A row of weight 2 counts as two rows. `progress` is told the fraction done."""
        points, targets = validate_data(self, X, y, **_AS_POINTS)
        check_classification_targets(targets)
        weights = _check_sample_weight(sample_weight, points, ensure_non_negative=True)
        classes = np.unique(targets[weights > 0])
        if len(classes) < 2:
            raise InputError("core.one_class", label=str(classes[0]))
        labels = np.searchsorted(classes, targets).clip(max=len(classes) - 1)
        kernel = self._kernel_for(points, weights)
        if self.class_weight is not None:
            weights = weights * self._class_weights(classes, targets, weights)[labels]
        machine = fit_machine(
            points, labels, kernel, self.C, weights, tol=self.tol, progress=progress
        )
        self.machine_, self.classes_ = machine, classes
        self.support_, self.support_vectors_ = machine.support, machine.vectors
        self.n_support_ = np.bincount(machine.vector_classes, minlength=len(classes))
        self.converged_, self.kkt_gap_ = machine.converged, machine.gap
        if not machine.converged:
            message = Message("solvers.not_converged", gap=machine.gap, tol=machine.tol)
            warnings.warn(message.plain(), ConvergenceWarning, stacklevel=2)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """For two classes f(x), positive for `classes_[1]`. For more, a score for each class."""
        points = self._checked(X)
        if len(self.classes_) == 2:
            return self.machine_.pair_scores(points)[:, 0]
        return self.machine_.class_scores(points)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        points = self._checked(X)
        return self.classes_[self.machine_.predict(points)]

    @property
    def dual_coef_(self) -> Floats:
        """αy of each support vector against each other class, in order."""
        machine = self.machine_
        own, rivals = machine.vector_classes[:, np.newaxis], np.arange(machine.class_count)
        signed = machine.alphas * np.sign(own - rivals) * self._sign
        return np.asarray(signed[own != rivals].reshape(len(own), -1).T)

    @property
    def intercept_(self) -> Floats:
        return self._sign * self.machine_.offsets

    @property
    def coef_(self) -> Floats:
        machine = self.machine_
        if not isinstance(machine.kernel, Linear) or machine.normals is None:
            raise AttributeError(Message("solvers.no_coef").plain())
        return self._sign * machine.normals

    @property
    def _sign(self) -> float:
        """scikit-learn's positive side is the later of two classes, but the earlier among more."""
        return 1.0 if len(self.classes_) == 2 else -1.0

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "machine_")

    def _checked(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        points: Floats = validate_data(self, X, reset=False, **_AS_POINTS)
        return points

    def _kernel_for(self, X: Floats, weights: Floats) -> Kernel:
        gamma: Any = self.gamma
        if self.kernel in ("rbf", "poly") and gamma in ("scale", "auto"):
            gamma = scale_gamma(X, weights) if gamma == "scale" else 1 / X.shape[1]
        return kernel_named(self.kernel, gamma, self.degree, self.coef0)

    def _class_weights(self, classes: NDArray[Any], y: NDArray[Any], weights: Floats) -> Floats:
        counted = weights > 0
        factors: Floats = compute_class_weight(
            self.class_weight, classes=classes, y=y[counted], sample_weight=weights[counted]
        )
        if not (factors > 0).all():
            raise InputError("core.bad_weights")
        return factors
