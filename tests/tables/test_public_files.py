"""Files as people publish them, against their known right reading."""

import json

from svmcore.tables import check_labels, column_roles, read_labels, read_table, suggest_label


def expected_reading(entry):
    def names(columns):
        return [column if isinstance(column, str) else f"c{column + 1}" for column in columns]

    constant = names(entry["constant_columns"])
    missing = entry["missing_by_column"]
    missing_in = missing if entry["has_header"] else names(map(int, missing))
    return {
        "shape": (entry["rows"], entry["columns"]),
        "header": entry["has_header"],
        "label": names([entry["label"]])[0],
        "classes": entry["class_counts"],
        "numeric": [name for name in names(entry["numeric_columns"]) if name not in constant],
        "categorical": names(entry["categorical_columns"]),
        "ignored": {
            **dict.fromkeys(names(entry["id_columns"]), "tables.reason.id"),
            **dict.fromkeys(names(entry["free_text_columns"]), "tables.reason.free_text"),
            **dict.fromkeys(constant, "tables.reason.constant"),
        },
        "missing": dict(zip(missing_in, missing.values(), strict=True)),
    }


def actual_reading(data):
    table = read_table(data)
    labels = read_labels(table, suggest_label(table))
    check_labels(labels)
    roles = column_roles(table, labels.column)
    return {
        "shape": (table.rows, len(table.columns)),
        "header": table.reading.header,
        "label": labels.column,
        "classes": labels.counts,
        "numeric": list(roles.numeric),
        "categorical": list(roles.categorical),
        "ignored": {name: reason.key for name, reason in roles.ignored.items()},
        "missing": {c.name: c.missing.sum() for c in table.columns if c.missing.any()},
    }


def test_every_public_file_reads_as_its_manifest_says_with_no_option_given(shared):
    entries = json.loads((shared / "data/manifest.json").read_text(encoding="utf-8"))["files"]
    assert entries
    for entry in entries:
        data = (shared / "data" / entry["file"]).read_bytes()
        assert actual_reading(data) == expected_reading(entry), entry["file"]
