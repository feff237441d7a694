"""Data sets that ship with scikit-learn, as ordinary CSV files."""

import csv
import io
from functools import cache

from svmcore.errors import InputError
from svmcore.tables.numbers import plain_spelling

_LABEL_OF = {"iris": "species", "wine": "cultivar", "breast_cancer": "diagnosis", "digits": "digit"}
SAMPLES = tuple(_LABEL_OF)


@cache
def sample_csv(name: str) -> bytes:
    """The sample with a header, its label in the last column."""
    if name not in SAMPLES:
        raise InputError("tables.bad_option", option="sample", value=name, allowed=SAMPLES)
    from sklearn import datasets

    sample = getattr(datasets, f"load_{name}")()
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow([*sample.feature_names, _LABEL_OF[name]])
    for values, target in zip(sample.data, sample.target, strict=True):
        writer.writerow([*map(plain_spelling, values), sample.target_names[target]])
    return out.getvalue().encode()
