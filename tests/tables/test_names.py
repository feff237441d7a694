import pytest

from svmcore.tables import match_name


@pytest.mark.parametrize(
    ("name", "names", "meant"),
    [
        (" AGE ", ["age", "sex"], "age"),
        ("bill_length", ["Bill Length", "bill"], "Bill Length"),
        ("x", ["X", "x"], "x"),
        ("Ab", ["AB", "ab"], None),
        ("age", ["page"], None),
    ],
)
def test_a_name_matches_whatever_its_case_and_spacing_unless_that_is_ambiguous(name, names, meant):
    assert match_name(name, names) == meant
