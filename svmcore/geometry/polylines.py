"""Polylines as plotting libraries want them."""

from collections.abc import Iterable

import numpy as np

from svmcore.arrays import Floats


def strokes(lines: Iterable[Floats], dimension: int = 3) -> Floats:
    """Several polylines as the vertices of one trace: the pen lifts at NaN."""
    pen_up = np.full((1, dimension), np.nan)
    return np.vstack([pen_up[:0], *(part for line in lines for part in (line, pen_up))])


def closed(polygon: Floats) -> Floats:
    return np.vstack([polygon, polygon[:1]])
