"""Compiling the fast solver while the first visitor is still looking for a file."""

from functools import cache
from threading import Thread

from svmcore import datasets
from svmcore.kernels import RBF
from svmcore.workbench.one_against_one import fit_machine


@cache
def warm_up() -> None:
    Thread(target=_fit_something, name="warm-up").start()


def _fit_something() -> None:
    X, y = datasets.sample("moons", 100)
    machine = fit_machine(X, y > 0, RBF(), C=1.0)
    machine.pair_scores(X)
