"""Compiling the fast solver while the first visitor is still looking for a file."""

from functools import cache
from threading import Thread

from svmcore.workbench.precompile import precompile


@cache
def warm_up() -> None:
    Thread(target=precompile, name="warm-up").start()
