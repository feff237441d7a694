"""The widest street as a quadratic program in w and b."""

from svmcore.ui import shell
from svmcore.ui.lesson import show_lesson
from svmcore.ui.lessons.primal import derivation, parameter_space, program, violations

shell.enter()
show_lesson(
    program.PROGRAM,
    derivation.STEP,
    program.MATRICES,
    program.CODE,
    parameter_space.STEP,
    violations.HULLS,
    violations.SOFT,
    violations.HINGE,
    violations.PATH,
)
