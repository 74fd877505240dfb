import pytest

from codemem.schema.graph import FROM, TABLES, TO


def test_a_row_meets_its_columns_by_name_and_what_it_leaves_out_is_null():
    row = {"resolution": "exact", TO: "b", FROM: "a"}
    assert TABLES["CALLS"].in_order()(row) == ("a", "b", None, None, "exact")


@pytest.mark.parametrize("row", [{"nmae": "x"}, {"entity_id": "1", "nmae": "x", "kind": "tool"}])
def test_a_column_that_the_table_lacks_is_refused(row):
    with pytest.raises(KeyError):
        TABLES["Entity"].in_order()(row)
