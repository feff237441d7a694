"""Everything that a user chooses about a model and how it is judged."""

import math
from dataclasses import asdict, dataclass
from numbers import Integral, Real
from typing import Any, Literal, get_args

from svmcore.errors import InputError
from svmcore.kernels import Polynomial, refusal_of_kernel

KernelName = Literal["linear", "poly", "rbf"]
Scale = Literal["standard", "minmax", "none"]

KERNELS: tuple[KernelName, ...] = get_args(KernelName)
SCALES: tuple[Scale, ...] = get_args(Scale)

_LARGEST_SEED = 2**32 - 1


@dataclass(frozen=True)
class Settings:
    """`gamma=None` means 1 / (features × variance), measured on the prepared training rows."""

    kernel: KernelName = "rbf"
    C: float = 1.0
    gamma: float | None = None
    degree: int = 3
    coef0: float = 1.0
    scale: Scale = "standard"
    balanced: bool = False
    folds: int = 5
    seed: int = 0

    def __post_init__(self) -> None:
        if self.kernel not in KERNELS:
            raise refusal_of_kernel(self.kernel)
        if not isinstance(self.C, Real) or not self.C > 0:
            raise InputError("core.bad_C", value=repr(self.C))
        # This kernel takes all three parameters, and checks them.
        Polynomial(self.degree, 1.0 if self.gamma is None else self.gamma, self.coef0)
        if self.scale not in SCALES:
            raise InputError("workbench.bad_scale", value=repr(self.scale), choices=SCALES)
        if not isinstance(self.folds, Integral) or self.folds < 2:
            raise InputError("workbench.bad_folds", value=repr(self.folds))
        if not isinstance(self.seed, Integral) or not 0 <= self.seed <= _LARGEST_SEED:
            raise InputError("workbench.bad_seed", value=repr(self.seed), most=_LARGEST_SEED)

    def to_dict(self) -> dict[str, Any]:
        """JSON has no infinity, so a hard margin's C is None."""
        return asdict(self) | ({"C": None} if math.isinf(self.C) else {})
