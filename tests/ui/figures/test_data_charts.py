import numpy as np
import pytest

from svmcore.tables import read_table
from svmcore.ui.figures.data_planes import slice_chart
from svmcore.ui.figures.data_reasons import pulls_chart, weights_chart
from svmcore.ui.figures.data_scores import heat_map
from svmcore.workbench import explain
from svmcore.workbench.examples import select_examples
from svmcore.workbench.grid import Cell, Grid
from svmcore.workbench.settings import Settings
from svmcore.workbench.training import train
from tests.ui.data.driver import flowers


@pytest.fixture(scope="module")
def run():
    return train(select_examples(read_table(flowers(classes="ab"))), Settings("linear"))


def test_a_score_lands_in_the_cell_of_its_parameters():
    cell = Cell(C=4.0, value=0.5, score=0.875, converged=True)
    figure = heat_map(Grid((1.0, 2.0, 4.0), "gamma", (0.5, 1.0)), [cell], cell, "en")
    assert np.argwhere(~np.isnan(figure.data[1].z)).tolist() == [[0, 2]]
    assert figure.data[2].text == ("", "", "87.5", "", "", "")
    assert (figure.layout.shapes[0].x0, figure.layout.shapes[0].y0) == (1.5, -0.5)


def test_the_bars_of_a_row_add_up_to_its_score(run):
    why = explain.explain_row(run, 3, most=2)
    figure = pulls_chart(why, run.examples.table.row_numbers, "en")
    assert sum(figure.data[0].x) == pytest.approx(why.contest.score)


def test_weights_are_labelled_in_the_files_own_units(run):
    [weights] = explain.linear_weights(run)
    figure = weights_chart(weights, "en")
    labels = dict(zip(figure.layout.yaxis.ticktext, figure.data[0].text, strict=True))
    for term in weights.terms:
        assert float(labels[term.column].replace("−", "-")) == pytest.approx(term.weight, rel=0.01)


def test_the_slice_rings_the_row_that_it_passes_through(run):
    figure = slice_chart(explain.slice_through(run, 7, "width", "length", 20), "ab", 9, "en")
    ring, table = figure.data[-1], run.examples.table
    assert ring.name == "Row 9"
    assert (*ring.x, *ring.y) == (table.column("width").values[7], table.column("length").values[7])
