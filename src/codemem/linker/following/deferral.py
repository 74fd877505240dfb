"""Puts off a search until the catalog is current, which a reader of one file does not make it."""

from collections.abc import Callable

from codemem.code.likeness import Verdict
from codemem.code.view import CodeView
from codemem.store.catalog import NAMES
from codemem.store.catalog_tables.link_rows import ANY_CHANGE


def when_current(
    question: str, search: Callable[[], Verdict], guess: Callable[[], Verdict], code: CodeView
) -> Verdict:
    """Search if the catalog is current. Until it is, the last verdict stands, or else a guess.

    A scan is asked for only if a file or a definition has come or gone since that verdict.
    """
    code.watch(ANY_CHANGE)
    names = code.catalog.version(NAMES)
    last = code.memos.get(f"verdict {question}")
    if code.is_current:
        verdict = search()
        if last != (names, tuple(verdict)):
            code.memos.put(f"verdict {question}", (names, tuple(verdict)))
        return verdict
    code.await_scan(ask_for_one=not last or last[0] != names)
    return Verdict(*last[1]) if last else guess()
