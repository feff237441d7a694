import pytest

from svmcore.workbench.cost import estimate_cost
from svmcore.workbench.settings import Settings
from tests.workbench_cases import examples_of, mixed_rows


@pytest.fixture(scope="module")
def large():
    header, *body = mixed_rows(1000)
    return examples_of([header, *body * 200])


def test_a_small_file_is_quick_even_to_tune():
    assert not estimate_cost(examples_of(mixed_rows(2000)), Settings(), tuning=True).is_long


@pytest.mark.parametrize("tuning", [False, True])
def test_a_long_job_offers_a_sample_that_is_quick(large, tuning):
    cost = estimate_cost(large, Settings(), tuning)
    assert cost.is_long
    assert "This may take" in str(cost.message)
    assert not estimate_cost(large.sample(cost.sample_rows), Settings(), tuning).is_long


def test_the_linear_kernel_is_offered_only_as_a_change(large):
    assert estimate_cost(large, Settings()).linear_is_quick
    assert not estimate_cost(large, Settings("linear")).linear_is_quick


def test_a_time_budget_makes_a_long_search_short(large):
    examples = large.sample(20_000)
    assert estimate_cost(examples, Settings(), tuning=True).is_long
    assert not estimate_cost(examples, Settings(), tuning=True, budget=5).is_long
