import pytest

from codemem import CodememError
from codemem.sync.need import NOTHING, Need


def test_a_view_cannot_write(project):
    memory = project.remember("Totals are in cents.")
    view = project._core.view(Need())
    with pytest.raises(CodememError, match="readonly"):
        view.catalog.memories.remove([memory.id])
    assert project.memories.show(memory.id).content == "Totals are in cents."


def test_a_view_holds_what_its_need_names(project):
    memory = project.remember("Totals are in cents.")
    view = project._core.view(Need(targets=["Cart.total"], memory_ids=[memory.id[:5]]))
    assert [place.target for place in view.places] == ["src/shop/cart.py::Cart.total"]
    assert [entry.record.id for entry in view.entries] == [memory.id]


def test_a_need_for_nothing_looks_at_nothing(project):
    assert not project._core.view(NOTHING).is_indexed
