import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codemem.text import jsonc

VALUES = st.recursive(
    st.none() | st.integers() | st.text('/*,"\\}é', max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=4,
)


@settings(max_examples=60, deadline=None)
@given(VALUES, VALUES, st.sampled_from([None, 2, "\t"]))
def test_deleting_undoes_putting(theirs, ours, indent):
    text = json.dumps({"theirs": theirs}, indent=indent)
    edited = jsonc.put(text, ["list", 0, "ours"], ours)
    assert json.loads(edited) == {"theirs": theirs, "list": [{"ours": ours}]}
    assert jsonc.delete(edited, ["list", 0, "ours"]) == text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('{\n\t"a": 1 // why, }\n}', '{\n\t"a": 1, // why, }\n\t"new": [\n\t\t2\n\t]\n}'),
        ('{\r\n "a": 1,\r\n}', '{\r\n "a": 1,\r\n "new": [\r\n  2\r\n ],\r\n}'),
        ('/* { */ {"a": "//"}', '/* { */ {"a": "//", "new": [2]}'),
        ("{\n  // none\n}", '{\n  // none\n  "new": [\n    2\n  ]\n}'),
    ],
)
def test_an_edit_keeps_to_the_style_around_it(before, after):
    assert jsonc.put(before, ["new"], [2]) == after
    assert jsonc.delete(after, ["new"]) == before


def test_a_deletion_moves_nothing_into_a_comment():
    assert jsonc.read(jsonc.delete('{ // c\n"a": 1, "b": 2}', ["a"])) == {"b": 2}


@pytest.mark.parametrize(
    "text", ['{"a": 1 "b": 2}', '{"a"}', "{,}", "{1: 2}", "{} x", '{"a": [', "/*"]
)
def test_a_mistake_is_located(text):
    with pytest.raises(ValueError, match="line 1 column"):
        jsonc.read(text)
