import json
import math
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmcore import InputError
from svmcore.tables import read_like
from svmcore.text import LANGUAGES
from svmcore.workbench.inputs import Inputs
from svmcore.workbench.model import fit_model
from svmcore.workbench.model_file import dump_model, load_model
from svmcore.workbench.scoring import score_table
from svmcore.workbench.settings import Settings
from tests.workbench_cases import as_csv, examples_of, mixed_rows

# Written by the first release. It must load, unedited, for as long as version 1 is read.
VERSION_1 = (Path(__file__).parents[1] / "cases" / "model-version-1.json").read_bytes()
NEW_ROWS = b"height,colour,income,noise\n150,red,40000,0\n171,,50000,\n195,blue,60000,0\n"


@pytest.mark.parametrize(
    "chosen",
    [
        Settings(),
        Settings("linear", scale="minmax", balanced=True),
        Settings("poly", degree=np.int64(2), C=np.float64(3)),
        Settings(C=math.inf, gamma=2.0),
    ],
)
def test_a_loaded_model_predicts_identically(chosen):
    model = fit_model(examples_of(mixed_rows(90, classes=3)), chosen)
    data = dump_model(model)
    loaded = load_model(data)
    inputs = Inputs.of(read_like(as_csv(mixed_rows(seed=1)), loaded.schema), loaded.schema)
    assert np.array_equal(loaded.judge(inputs).standings, model.judge(inputs).standings)
    assert loaded.settings == chosen
    assert dump_model(loaded) == data
    assert json.loads(data, parse_constant=pytest.fail)["version"] == 1


def test_a_stored_version_1_file_still_predicts():
    model = load_model(VERSION_1)
    assert score_table(model, read_like(NEW_ROWS, model.schema)).predicted == ("a", "b", "c")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not an SVM Lab model"),
        (b"a,b\n1,2\n", "not an SVM Lab model"),
        (b"[]", "not an SVM Lab model"),
        (b'{"x":' + b"[" * 100_000, "not an SVM Lab model"),
        (pickle.dumps({"format": "svmlab-model"}), "not an SVM Lab model"),
        (b'{"format": "other", "version": 1}', "not an SVM Lab model"),
        (b'{"format": "svmlab-model", "version": 2}', "has version 2"),
        (b'{"format": "svmlab-model", "version": 1}', "damaged.*schema"),
        (VERSION_1[:500], "damaged"),
        (VERSION_1.replace(b'"spread":', b'"spread":-'), "preparation.scalings"),
        (VERSION_1.replace(b'["a","b","c"]', b'["a","b"]'), "classes"),
        (VERSION_1.replace(b'["blue",', b'["black","blue",'), "machine.vectors"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_fault(data, cause):
    with pytest.raises(InputError, match=cause):
        load_model(data)


def works_or_is_refused(data):
    try:
        model = load_model(data)
        scored = score_table(model, read_like(NEW_ROWS, model.schema))
    except InputError as error:
        assert all(error.message.markdown(language) for language in LANGUAGES)
    else:
        assert set(scored.predicted) <= set(model.classes)
        assert scored.to_csv()


def places_in(value, path=()):
    """Every path into a document, but only to the first item of each list."""
    children = value.items() if isinstance(value, dict) else []
    for key, child in enumerate(value[:1]) if isinstance(value, list) else children:
        yield (*path, key)
        yield from places_in(child, (*path, key))


REMOVED = object()
STRAYS = [REMOVED, None, True, -1, 0, 1e308, 1e-320, 10**30, "", "height", [], [[]], [1], {}]


@pytest.mark.parametrize("stray", STRAYS, ids=range(len(STRAYS)))
def test_any_one_value_may_be_wrong_or_missing(stray):
    for *path, last in places_in(json.loads(VERSION_1)):
        parent = document = json.loads(VERSION_1)
        for key in path:
            parent = parent[key]
        if stray is REMOVED:
            del parent[last]
        else:
            parent[last] = stray
        works_or_is_refused(json.dumps(document).encode())


@settings(max_examples=200)
@given(st.integers(0, len(VERSION_1)), st.integers(0, 8), st.binary(max_size=4))
def test_any_bytes_may_be_damaged(start, length, replacement):
    works_or_is_refused(VERSION_1[:start] + replacement + VERSION_1[start + length :])
