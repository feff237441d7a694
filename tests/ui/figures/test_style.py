import numpy as np
import pytest

from svmcore.ui.figures.style import log_scale


@pytest.mark.parametrize(("low", "high"), [(9, 30), (0.015, 25), (40, 7e5), (1e-3, 1e12)])
def test_a_logarithmic_axis_has_a_few_ticks_whatever_its_span(low, high):
    ticks = np.array(log_scale([low, high])["tickvals"])
    assert 2 <= np.count_nonzero((low <= ticks) & (ticks <= high)) <= 5
