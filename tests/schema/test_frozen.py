import copy
import dataclasses
import pickle

import pytest

from codemem import Branch, MatchedLine

PLACE = {"path": "a.py", "symbol": "f", "kind": "function", "line": 1, "memory_ids": []}


def branch(**changes):
    return Branch(**PLACE | {"relation": "exact", "lines": [2], "is_test": False} | changes)


def test_a_result_is_a_dataclass_to_whoever_asks():
    outer = branch(children=[branch()])
    assert dataclasses.is_dataclass(outer)
    assert [field.name for field in dataclasses.fields(Branch)] == list(vars(outer))
    assert dataclasses.asdict(outer)["children"][0]["lines"] == [2]
    assert dataclasses.replace(outer, children=[]) == branch() != outer
    assert pickle.loads(pickle.dumps(outer)) == copy.deepcopy(outer) == outer


def test_a_dataclass_can_extend_a_result():
    @dataclasses.dataclass(frozen=True, kw_only=True)
    class Noted(MatchedLine):
        note: str = ""

    assert Noted(line=1, text="a").to_dict() == {"line": 1, "text": "a", "note": ""}


def test_a_result_is_shown_and_hashed_by_its_fields():
    assert repr(MatchedLine(text="a", line=1)) == "MatchedLine(line=1, text='a')"
    assert len({MatchedLine(line=1, text="a"), MatchedLine(line=1, text="a")}) == 1


def test_a_result_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        branch().path = "b.py"
    with pytest.raises(dataclasses.FrozenInstanceError):
        del branch().path


def test_results_share_no_default_list():
    branch().children.append(branch())
    assert branch().children == []


@pytest.mark.parametrize("given", [{"line": 1}, {"line": 1, "text": "a", "txet": "b"}])
def test_a_missing_or_unknown_field_is_refused(given):
    with pytest.raises(TypeError, match=r"text|txet"):
        MatchedLine(**given)
