"""Reading LIBSVM's sparse format: a label, then index:value for each value that is not zero."""

import io
import re

import numpy as np
import pyarrow as pa

from svmcore.errors import InputError
from svmcore.tables.names import positional_name, shorten
from svmcore.tables.sizes import check_shape
from svmcore.tables.table import NumberColumn, Reading, Table, Written
from svmcore.text import Message

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_START = re.compile(rf"\s*[^\s,;]+\s+(?:qid:\d+\s+)?\d+:{_NUMBER}(?:\s+\d+:|\s*$|\s*#)")
_WHOLE_LINE = re.compile(rf"\s*{_NUMBER}(?:\s+qid:\d+)?(?:\s+\d{{1,9}}:{_NUMBER})*\s*")


def is_libsvm(lines: list[str]) -> bool:
    lines = [line for line in lines if not line.startswith("#")]
    pairs = sum(bool(_START.match(line)) for line in lines)
    all_zero = sum(len(line.split()) == 1 and "," not in line for line in lines)
    return pairs > (len(lines) - all_zero) / 2


def read_libsvm(text: str, encoding: str) -> Table:
    from sklearn.datasets import load_svmlight_file

    check_shape(text.count("\n"), 1)
    lines = {
        number: content
        for number, line in enumerate(text.splitlines(), start=1)
        if (content := line.partition("#")[0].strip())
    }
    try:
        sparse, labels = load_svmlight_file(io.BytesIO("\n".join(lines.values()).encode()))
    except (ValueError, OverflowError):
        raise _first_fault(lines) from None
    check_shape(sparse.shape[0], sparse.shape[1] + 1, spare_rows=0)
    if not (np.isfinite(sparse.data).all() and np.isfinite(labels).all()):
        raise _first_fault(lines)

    columns = tuple(
        NumberColumn(positional_name(index), pa.array(values).cast(pa.string()), values)
        for index, values in enumerate([labels, *sparse.toarray(order="F").T])
    )
    return Table(
        columns,
        tuple(Written(column.name, column.written) for column in columns),
        np.array(list(lines)),
        Reading("libsvm", encoding),
        (Message("tables.receipt.libsvm"),),
    )


def _first_fault(lines: dict[int, str]) -> InputError:
    """The library does not say which line it failed on."""
    for number, line in lines.items():
        indices = [int(index) for index in re.findall(r"\s(\d{1,9}):", line)]
        if (
            not _WHOLE_LINE.fullmatch(line)
            or indices != sorted(set(indices))
            or not all(np.isfinite(float(field.rpartition(":")[2])) for field in line.split())
        ):
            return InputError("tables.bad_libsvm_line", line=number, text=shorten(line))
    return InputError("tables.bad_libsvm")
