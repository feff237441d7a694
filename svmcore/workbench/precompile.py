"""Compile the solvers' inner loops, so that no first fit has to wait for it."""

import numpy as np

from svmcore import datasets
from svmcore.kernels import RBF
from svmcore.workbench.one_against_one import predict_along_C


def precompile() -> None:
    """A small fit and a large one, since they run different code in different precisions."""
    for rows in (100, 1_500):
        X, y = datasets.sample("moons", rows)
        wide = np.tile(X, 4)  # eight columns or more get a kernel routine of their own
        predict_along_C(wide, y > 0, RBF(), [1.0, 10.0], held_out=wide)


if __name__ == "__main__":
    precompile()
