"""Homework: an exercise, the student's own answer, and the worked solution."""

from svmcore.ui import shell, visitor
from svmcore.ui.lesson import show_lesson
from svmcore.ui.lessons.homework import check, exercise, solution

shell.enter()
show_lesson(exercise.STEP, check.step(visitor.own("answers", dict)), solution.STEP, presets=False)
