import pytest

from svmcore.tables import read_labels, read_table, sample_csv, suggest_label


@pytest.mark.parametrize(
    ("name", "rows", "columns", "classes"),
    [
        ("iris", 150, 5, 3),
        ("wine", 178, 14, 3),
        ("breast_cancer", 569, 31, 2),
        ("digits", 1797, 65, 10),
    ],
)
def test_a_sample_reads_like_any_file(name, rows, columns, classes):
    table = read_table(sample_csv(name))
    assert (table.rows, len(table.columns)) == (rows, columns)
    assert suggest_label(table) == table.names[-1]
    assert len(read_labels(table, table.names[-1]).classes) == classes
