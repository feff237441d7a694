import numpy as np
from pytest import approx

from svmcore import Problem
from svmcore.datasets import sample
from svmcore.solvers.replay import replay
from svmcore.ui.figures.dual import pair_in_its_box


def test_each_step_of_smo_runs_along_the_drawn_line_under_one_legend():
    problem, legends = Problem(*sample("overlap"), C=1.0), set()
    steps = replay(problem, 12)
    for step in steps:
        _, line, arrow, *_ = traces = pair_in_its_box(step, problem, "en").data
        y = problem.y[[step.i, step.j]]
        balances = y @ np.array([[*line.x, *arrow.x], [*line.y, *arrow.y]])
        assert balances == approx([balances[0]] * 4)
        legends.add(tuple(trace.name for trace in traces))
    assert {step.clipped for step in steps} == {True, False}
    assert len(legends) == 1
