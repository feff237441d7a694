"""The labelled points on the board, and where they came from."""

from dataclasses import dataclass, replace

import numpy as np

from svmcore import datasets
from svmcore.arrays import Floats
from svmcore.geometry.frame import Frame

HOME_FRAME = Frame(-datasets.HALF_WIDTH, -datasets.HALF_WIDTH, 2 * datasets.HALF_WIDTH)
MOST_SEED = 9_999


@dataclass(frozen=True)
class Preset:
    name: str = "blobs"
    size: int = datasets.DEFAULT_SIZE
    noise: float = datasets.DEFAULT_NOISE
    seed: int = 0

    def points(self) -> "Points":
        return Points(*datasets.sample(self.name, self.size, self.noise, self.seed), preset=self)


@dataclass(frozen=True)
class Upload:
    """Marks points as a visitor's own data, which stay out of links unless the visitor agrees."""

    rows: int  # how many the file had in these two classes; more than are shown means a sample
    shown: int
    standardised: bool


@dataclass(frozen=True, eq=False)
class Points:
    X: Floats
    y: Floats
    frame: Frame = HOME_FRAME
    axes: tuple[str, str] = ("x₁", "x₂")
    classes: tuple[str, str] = ("+1", "−1")
    preset: Preset | None = None  # what the points began as; they may have been edited since
    upload: Upload | None = None

    def __len__(self) -> int:
        return len(self.y)

    @property
    def has_both_classes(self) -> bool:
        return bool((self.y > 0).any() and (self.y < 0).any())

    def edited(self, X: Floats, y: Floats) -> "Points":
        """The frame holds still unless a point has left it."""
        return replace(self, X=X, y=y, frame=self.frame if self.frame.holds(X) else Frame.around(X))

    def nearest(self, position: Floats) -> int:
        return int(np.linalg.norm(self.X - position, axis=1).argmin())
