import math
import pickle
import subprocess
import sys

import numpy as np
import pytest

from svmcore import RBF, InputError, NotSeparable, Polynomial, Problem, solve

X, Y = [[0.0, 0.0], [1.0, 1.0]], [1, -1]


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Problem([[0, math.nan], [1, 1]], Y), "NaN in row 1, column 2"),
        (lambda: Problem([[0, 0], [math.inf, 1]], Y), "infinity in row 2, column 1"),
        (lambda: Problem([0, 1], Y), "shape"),
        (lambda: Problem([[0, 1], [2]], Y), "rectangular"),
        (lambda: Problem([["a", "b"], ["c", "d"]], Y), "real numbers"),
        (lambda: Problem([[1j, 0], [1, 1]], Y), "real numbers"),
        (lambda: Problem(X, [1, -1, 1]), "each of the 2 rows"),
        (lambda: Problem(X, [0, 1]), r"\+1 or -1"),
        (lambda: Problem(X, [-1, -1]), "one class"),
        (lambda: Problem(X, Y, C=0), "C must be"),
        (lambda: Problem(X, Y, C=math.nan), "C must be"),
        (lambda: Problem(X, Y, kernel="sigmoid"), "not positive semidefinite"),
        (lambda: Problem(X, Y, weights=[1, 0]), "weight"),
        (lambda: RBF(gamma=-1), "gamma"),
        (lambda: Polynomial(degree=1.5), "degree"),
        (lambda: Polynomial(coef0=-1), "coef0"),
        (lambda: solve(Problem(X, Y), "newton"), "method"),
        (lambda: solve(Problem(X, Y)).decision([[1, 2, 3]]), "2 columns"),
        (lambda: solve(Problem([[1e200], [0]], Y, Polynomial(3))), "Scale the columns"),
    ],
)
def test_bad_input_names_its_cause(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()


def test_later_edits_of_the_callers_array_do_not_reach_a_solution():
    points = np.array(X)
    solution = solve(Problem(points, Y))
    points[:] = 7
    assert solution.kkt.worst < 1e-12


def test_an_error_crosses_a_process_border_whole():
    with pytest.raises(NotSeparable) as raised:
        solve(Problem([[1], [1]], Y))
    copy = pickle.loads(pickle.dumps(raised.value))
    assert str(copy) == str(raised.value)
    assert list(copy.witness.rows) == [0, 1]


def test_importing_and_solving_load_no_heavy_library():
    code = (
        "import sys, svmcore; svmcore.solve(svmcore.Problem([[0], [1]], [1, -1]));"
        "print({'streamlit', 'cvxpy', 'numba', 'sklearn', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
