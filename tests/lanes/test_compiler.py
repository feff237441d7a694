"""Each test needs an interpreter in which numba has not yet been set up."""

import os
import subprocess
import sys
from pathlib import Path

FIT = """
from svmcore import RBF, Problem, solve
from tests.audit import audited_gap, overlapping

problem = Problem(*overlapping(600), RBF(1.0), 1.0)
assert audited_gap(problem, solve(problem).alpha) < 1e-3
"""


def run(script, **environment):
    root = Path(__file__).parents[2]
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, cwd=root, env=os.environ | environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_a_lesson_does_not_load_numba():
    run("""
import sys
from svmcore import RBF, Problem, limits, solve
from svmcore.solvers.replay import model_after, replay
from tests.audit import overlapping

problem = Problem(*overlapping(limits.LESSON_POINTS), RBF(1.0), 1.0)
grid, _ = overlapping(10_000)
solve(problem).decision(grid)
model_after(problem, replay(problem, 20)[-1]).decision(grid)
assert not {"numba", "sklearn", "cvxpy"} & set(sys.modules)
""")


def test_a_fit_needs_no_writable_cache_nor_wide_registers(tmp_path):
    (tmp_path / "file").touch()
    run(
        FIT,
        NUMBA_CACHE_LOCATOR_CLASSES="UserProvidedCacheLocator",
        NUMBA_CACHE_DIR=str(tmp_path / "file" / "cache"),  # even root cannot make this folder
        NUMBA_CPU_NAME="generic",
    )


def test_no_fit_compiles_anything_after_precompile():
    run("""
from svmcore import RBF, Linear, Polynomial
from svmcore.lanes import compiler
from svmcore.workbench.one_against_one import predict_along_C
from svmcore.workbench.precompile import precompile
from tests.audit import blobs

def versions():
    return {each: len(code.signatures) for each, code in compiler._dispatchers.items()}

precompile()
before = versions()
for rows, classes in (200, 10), (2000, 2):
    for kernel in Linear(), Polynomial(4, 0.1), RBF(0.1):
        X, labels = blobs(rows, classes, columns=9)
        predict_along_C(X, labels, kernel, [0.1, 1], X)
assert versions() == before, {f.__name__: n for f, n in versions().items() if before.get(f) != n}
""")
