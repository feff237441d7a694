"""Scenes that several steps offer. Each sets the margin, whatever an earlier step left behind."""

from svmcore.ui.lessons.common import preset_example
from svmcore.ui.scene import COST, MARGIN

SEPARABLE = preset_example("blobs", (MARGIN, "hard"))
OVERLAPPING = preset_example("overlap", (MARGIN, "soft"), (COST, COST.default))
