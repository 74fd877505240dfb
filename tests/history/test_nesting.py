import pytest

from codemem.history.nesting import Nesting
from codemem.indexer.registry import dialect_of


@pytest.mark.parametrize("aside", [b"#if FAST", b"// Why.", b"/* Why.", b"* Why. */"])
def test_a_comment_or_directive_in_the_margin_ends_no_definition(aside):
    lines = [b"int total(void) {", b"    start();", aside, b"    return 1;", b"}"]
    assert Nesting(lines, dialect_of("cart.c")).at(3) == "total"
