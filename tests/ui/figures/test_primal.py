import numpy as np
from pytest import approx

from svmcore import Problem, solve
from svmcore.datasets import sample
from svmcore.geometry.feasible import feasible_normals
from svmcore.geometry.lines import Line
from svmcore.ui.figures.primal import hinge_loss, parameter_space


def named(figure, name):
    return next(trace for trace in figure.data if trace.name == name)


def test_the_circle_passes_through_the_chosen_w():
    space = feasible_normals(solve(Problem(*sample("blobs"))))
    circle = named(parameter_space(space, Line(np.array([0.3, 0.4]), 0), "en"), "Equal objective")
    assert np.hypot(circle.x, circle.y) == approx(0.5)


def test_every_point_lies_on_the_hinge():
    solution = solve(Problem(*sample("overlap"), C=1.0))
    hinge = named(hinge_loss(solution, 0, "en"), "Hinge loss")
    drawn = np.interp(solution.functional_margins, hinge.x, hinge.y)
    assert drawn == approx(solution.slack, abs=1e-9)
