import pytest

from svmcore import InputError
from svmcore.tables import Schema, column_roles, read_like, read_table

TRAINING = "kind,id,size,grade\n" + "".join(
    f"{'ab'[i % 2]},{i},{i * 1.5},{['1', '2', 'top'][i % 3]}\n" for i in range(12)
)


def schema_of(text, label):
    table = read_table(text.encode())
    return Schema.of(table, column_roles(table, label))


def second(text):
    return read_like(text.encode(), schema_of(TRAINING, "kind"))


def test_columns_are_matched_by_name_and_keep_their_kind():
    table = second("extra; GRADE ;Size\nx;1;2,5\ny;2;3,5\n")
    assert table.names == ("size", "grade")
    assert table.column("size").values.tolist() == [2.5, 3.5]
    assert table.column("grade").levels == ("1", "2")
    assert [own.heading for own in table.cells] == ["extra", " GRADE ", "Size"]


@pytest.mark.parametrize(
    ("text", "names"),
    [("a,7,2.5,top\n", ("kind", "size", "grade")), ("7,2.5,top\n", ("size", "grade"))],
)
def test_one_row_without_a_header_is_matched_by_position(text, names):
    table = second(text)
    assert table.names == names
    assert table.column("size").values.tolist() == [2.5]
    assert "matched by position" in table.receipt[-1].plain()


def test_a_headerless_model_accepts_a_file_with_or_without_its_first_column_the_label():
    schema = schema_of("a,1.5,7\nb,2.5,9\na,3.5,8\n", "c1")
    for text in ("b,4.5,6\n", "4.5,6\n", "width,depth\n4.5,6\n"):
        assert read_like(text.encode(), schema).column("c2").values.tolist() == [4.5]


def test_a_first_row_of_words_is_data_if_the_training_file_had_no_header():
    schema = schema_of("red,big,y\nblue,small,n\nred,small,y\nblue,big,n\n", "c3")
    assert read_like(b"red,big\nblue,small\n", schema).rows == 2


def test_columns_that_a_libsvm_file_omits_are_zero_and_new_ones_are_reported():
    schema = schema_of("1 1:1 3:2\n-1 2:1\n", "c1")
    assert read_like(b"1 1:5\n", schema).column("c4").values.tolist() == [0]
    assert "ignored: c5" in read_like(b"1 4:5\n", schema).receipt[-1].plain()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("kind,id,grade\na,1,top\nb,2,top\n", "needs: size. It has kind, id, grade"),
        ("1,2\n3,4\n", "this file has 2 and the training file had 4"),
        ("size,grade\nbig,1\nsmall,2\n", "needs numbers in column size"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        second(text)


@pytest.mark.parametrize(
    ("row", "warnings"),
    [
        ("5 kg,40%", []),
        ("5,40%", []),
        ("500 g,40%", ["tables.other_unit"]),
        ("5 kg,0.4", ["tables.bare_percentages"]),
    ],
)
def test_a_change_of_unit_is_pointed_out(row, warnings):
    training = "mass,share,kind\n" + "".join(f"{i}.5 kg,{i * 7}%,{i % 2}\n" for i in range(8))
    table = read_like(f"mass,share\n{row}\n".encode(), schema_of(training, "kind"))
    assert [note.key for note in table.receipt if note.key != "tables.receipt.unit"] == warnings
