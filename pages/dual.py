"""The same problem with one multiplier a point."""

from svmcore.ui import shell
from svmcore.ui.lesson import show_lesson
from svmcore.ui.lessons.dual import duality, multipliers, recovery, smo

shell.enter()
show_lesson(
    multipliers.WEIGHTS,
    duality.LAGRANGIAN,
    duality.SQUEEZE,
    multipliers.CONDITIONS,
    recovery.REBUILD,
    recovery.NEAREST,
    multipliers.KERNELS,
    smo.STEP,
    recovery.LIBRARIES,
)
