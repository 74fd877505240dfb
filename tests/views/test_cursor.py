"""Which memories turn up where, in a buffer. `‸` marks the cursor."""

import pytest

from codemem import CodememError
from codemem.views.buffer import Span
from codemem.views.editor import Editor
from support import replace, write

CART = "src/shop/cart.py"
USE = "src/shop/use.py"
SAVED = """\
from shop.cart import Cart
from shop.money import add_vat as taxed


class Basket(Cart):
    pass


def bill(cart: Cart):
    cents = (
        Cart("DE")
        .total()
    )
    return taxed(cart.total(), "DE")


def tally(cart, sheet):
    sheet.total()
    return len(cart)
"""


@pytest.fixture
def editor(shop, project):
    write(shop, {USE: SAVED})
    project.remember("cents", at="Cart.total")
    project.remember("one country", at=f"{CART}::Cart")
    project.remember("rounds down", at="add_vat")
    return Editor(project)


def hovered(editor, path, marked):
    before = marked[: marked.index("‸")]
    line, column = before.count("\n") + 1, len(before.rpartition("\n")[2])
    pins = editor.pins_under_cursor(path, marked.replace("‸", ""), line, column)
    return [pin.memory.content + "?" * (not pin.is_certain) for pin in pins]


def test_a_use_shows_the_memories_of_what_it_means(editor):
    expected = {
        "taxed(cart.to‸tal()": ["cents"],
        "        .to‸tal()": ["cents"],
        "sheet.to‸tal()": ["cents?"],
        'C‸art("DE")': ["one country"],
        "cart: C‸art": ["one country"],
        "Basket(C‸art)": ["one country"],
        "import C‸art": ["one country"],
        "ta‸xed(": ["rounds down"],
        "taxed(ca‸rt": [],
    }
    for unsaved_top in ("", "# Not saved.\n\n"):
        found = {
            spot: hovered(editor, USE, unsaved_top + SAVED.replace(spot.replace("‸", ""), spot))
            for spot in expected
        }
        assert found == expected


def test_a_call_that_is_not_saved_is_known_only_by_the_same_words_in_its_function(editor):
    def typed(line, above):
        return hovered(editor, USE, SAVED.replace(above, f"    {line}\n{above}"))

    assert typed("print(cart.to‸tal())", above="    cents") == ["cents"]
    assert typed("print(other.to‸tal())", above="    cents") == []
    assert typed("print(cart.to‸tal())", above="    return len") == []
    assert typed("print(ta‸xed(1, 'FR'))", above="    return len") == ["rounds down"]


def test_a_call_is_known_as_soon_as_it_is_saved(editor, shop):
    assert hovered(editor, USE, SAVED.replace("sheet.total", "sheet.to‸tal")) == ["cents?"]
    replace(shop / USE, "sheet):", "sheet: Cart):")
    saved = (shop / USE).read_text()
    assert hovered(editor, USE, saved.replace("sheet.total", "sheet.to‸tal")) == ["cents"]


@pytest.mark.parametrize("above", ["# é\f\u2028\n", "x = (\n", 'text = """\n'])
def test_pins_follow_their_names_through_unsaved_and_half_typed_edits(editor, shop, above):
    text = above + (shop / CART).read_text()
    spans = {pin.memory.content: pin.span for pin in editor.pins(CART, text.replace("\n", "\r\n"))}
    assert spans == {"one country": Span(16, 6, 10), "cents": Span(33, 8, 13)}
    assert hovered(editor, CART, text.replace("def total", "def to‸tal")) == ["cents"]


def test_what_is_done_or_superseded_is_not_shown(editor, project, shop):
    old = project.remember("in euros", at="Cart.add")
    project.remember("in any currency", at="Cart.add", supersedes=old.id)
    shown = [pin.memory.content for pin in editor.pins(CART, (shop / CART).read_text())]
    assert shown == ["one country", "in any currency", "cents"]


def test_a_function_that_is_not_saved_cannot_be_a_target(editor):
    place = editor.place_at(USE, "def new():\n    pass\n" + SAVED, 2)
    with pytest.raises(CodememError, match="new is not saved yet"):
        editor.saved_target(place)


@pytest.mark.parametrize(
    ("path", "marked"),
    [
        ("a.ts", "class Box { constructor() {} }\nfunction f(x) { return [x as Box, new B‸ox()] }"),
        ("a.go", "package a\nfunc Box() {}\nfunc f() { B‸ox() }"),
        ("A.java", "class Box { Box() {} }\nclass A { void f() { new B‸ox(); } }"),
    ],
)
def test_calls_are_known_in_other_languages(shop, project, path, marked):
    write(shop, {path: marked.replace("‸", "")})
    project.remember("fragile", at=f"{path}:{1 + marked.startswith('package')}")
    assert hovered(Editor(project), path, marked) == ["fragile"]
