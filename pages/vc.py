"""The VC explorer: what a margin buys, counted, bounded and measured."""

from svmcore.ui import shell, visitor
from svmcore.ui.lesson import show_lesson
from svmcore.ui.lessons.vc import ball, experiment, guarantees, labellings, shatter, staircase

shell.enter()
show_lesson(
    ball.IN_THE_PLANE,
    ball.IN_FEATURE_SPACE,
    labellings.GALLERY,
    labellings.COUNT,
    shatter.STEP,
    staircase.STEP,
    experiment.STEP,
    guarantees.STEP,
    opens_on=visitor.own("vc_opening", lambda: ball.opening_step(visitor.scene())),
)
