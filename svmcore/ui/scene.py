"""All that a visitor has set up. It follows them from page to page, and a link holds it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from svmcore import limits
from svmcore.kernels import Kernel, kernel_named
from svmcore.ui.knobs import AnyKnob, Choice, Count, Setting, Slider
from svmcore.ui.points import Points, Preset

MARGIN = Choice("model.margin", "hard", ("hard", "soft"))
COST = Slider("model.C", 1.0, 1e-3, 1e4, log=True, shown_if=lambda s: MARGIN(s) == "soft")
KERNEL = Choice("model.kernel", "linear", ("linear", "poly", "rbf", "paraboloid"))
GAMMA = Slider("model.gamma", 0.5, 0.01, 100, log=True, shown_if=lambda s: KERNEL(s) == "rbf")
DEGREE = Count("model.degree", 2, 1, 10, shown_if=lambda s: KERNEL(s) == "poly")
SELECTED = Count("board.selected", 0, 0, limits.LESSON_POINTS - 1)

MARGIN_KNOBS: tuple[AnyKnob, ...] = (MARGIN, COST)
KERNEL_KNOBS: tuple[AnyKnob, ...] = (KERNEL, GAMMA, DEGREE)


@dataclass(frozen=True, eq=False)
class Scene:
    points: Points = field(default_factory=lambda: Preset().points())
    settings: Mapping[str, Setting] = field(default_factory=dict)  # by the knob's name
    steps: Mapping[str, str] = field(default_factory=dict)  # the step on show, by page

    @property
    def kernel(self) -> Kernel:
        """The polynomial kernel of the lessons is the textbooks' (1 + x·z)ᵖ."""
        name = KERNEL(self)
        return kernel_named(name, gamma=GAMMA(self) if name == "rbf" else 1.0, degree=DEGREE(self))

    @property
    def C(self) -> float:
        return COST(self) if MARGIN(self) == "soft" else math.inf

    @property
    def selected(self) -> int:
        """The point that was touched last."""
        return SELECTED(self) if SELECTED(self) < len(self.points) else 0

    def with_points(self, points: Points) -> "Scene":
        return replace(self, points=points)

    def with_setting(self, knob: AnyKnob, value: Any) -> "Scene":
        return replace(self, settings={**self.settings, knob.name: value})

    def at_step(self, page: str, step: str) -> "Scene":
        return replace(self, steps={**self.steps, page: step})
