"""Why a model answers as it does. Each function returns plain numbers, ready to draw."""

from svmcore.workbench.explain.columns import (
    Importance,
    Term,
    Weights,
    linear_weights,
    permutation_importance,
)
from svmcore.workbench.explain.margins import (
    Capacity,
    Histogram,
    PairCapacity,
    capacity,
    margin_histogram,
)
from svmcore.workbench.explain.planes import Slice, columns_by_contrast, slice_through
from svmcore.workbench.explain.rows import (
    Contest,
    Pull,
    RowExplanation,
    Suspect,
    explain_row,
    second_opinion,
    suspect_rows,
)
from svmcore.workbench.explain.shares import MOST_COLUMNS_TO_SHARE, Share, Shares, column_shares

__all__ = [
    "MOST_COLUMNS_TO_SHARE",
    "Capacity",
    "Contest",
    "Histogram",
    "Importance",
    "PairCapacity",
    "Pull",
    "RowExplanation",
    "Share",
    "Shares",
    "Slice",
    "Suspect",
    "Term",
    "Weights",
    "capacity",
    "column_shares",
    "columns_by_contrast",
    "explain_row",
    "linear_weights",
    "margin_histogram",
    "permutation_importance",
    "second_opinion",
    "slice_through",
    "suspect_rows",
]
