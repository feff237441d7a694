import numpy as np
import pytest

from svmcore.geometry.sheet import UP, Sheet

LOW, HIGH = np.zeros(3), np.ones(3)


def area(polygon):
    return np.linalg.norm(np.cross(polygon, np.roll(polygon, 1, axis=0)).sum(axis=0)) / 2


def test_the_diagonal_sheet_of_a_cube_is_a_regular_hexagon():
    outline = Sheet(np.ones(3) / np.sqrt(3), -np.sqrt(3) / 2, 0.1).outline(LOW, HIGH)
    assert len(outline) == 6
    assert area(outline) == pytest.approx(3 * np.sqrt(3) / 4)


@pytest.mark.parametrize("side", [-1, 0, 1])
def test_margin_sheets_lie_rho_from_the_sheet(side):
    sheet = Sheet(np.array([0.6, 0, 0.8]), -0.7, 0.15)
    assert sheet.distance(sheet.outline(LOW, HIGH, side)) == pytest.approx([side * 0.15] * 4)


def test_a_margin_sheet_outside_the_box_has_no_outline():
    assert Sheet(UP, -0.5, 2.0).outline(LOW, HIGH, side=1).shape == (0, 3)


@pytest.mark.parametrize("normal", [UP, np.array([0.48, 0.64, 0.6])])
def test_the_sheet_slides_level_and_within_itself(normal):
    direction = Sheet(normal, 0.0, 1.0).level_direction
    assert [direction @ normal, direction[2], direction @ direction] == pytest.approx([0, 0, 1])
