"""Balls thrown into the air: feature space in 3D, and the kernel trick."""

from svmcore.ui import shell, visitor
from svmcore.ui.lesson import show_lesson
from svmcore.ui.lessons.lift import STEPS, examples
from svmcore.ui.lessons.lift.explicit import THROW

shell.enter()
visitor.set_scene(examples.on_arrival(visitor.scene(), THROW.name))
show_lesson(*STEPS, opens_on=THROW)
