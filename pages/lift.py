"""Balls thrown into the air: feature space in 3D, and the kernel trick."""

from svmcore.ui import shell, visitor
from svmcore.ui.lesson import show_lesson
from svmcore.ui.lessons.lift import STEPS, examples

shell.enter()
visitor.set_scene(examples.on_arrival(visitor.scene()))
show_lesson(*STEPS)
