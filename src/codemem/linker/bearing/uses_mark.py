"""The part of an anchor that tells whether what a definition uses has changed since.

It holds four letters for each: two for the name, and two for the hash.
"""

from collections.abc import Iterable

from codemem.code.view import CodeView
from codemem.git.versions import depth_token
from codemem.linker.anchor_text import Anchor
from codemem.linker.bearing.used_code import Used
from codemem.linker.marks import mark
from codemem.schema.targets import Target
from codemem.store.catalog_tables.link_rows import ANY_CHANGE


def written(uses: Iterable[Used]) -> str:
    return "".join(sorted({_mark_of(used) for used in uses}))


def uses_at_commit(was: Target, anchor: Anchor, uses: list[Used], code: CodeView) -> str:
    """Stand in for the mark that anchors of the first release lack, from the commit they name.

    Return nothing if the pinned code was not committed yet: its helpers may not have been.
    """

    def compute() -> str:
        own = code.source_file_at(anchor.commit, was.path)
        named = own.by_symbol.get(was.symbol, ()) if own else ()
        if not own or all(anchor.hash not in own.hashes(one) for one in named):
            return ""
        return written(
            Used(file, definition, used.through)
            for used in uses
            if (file := code.source_file_at(anchor.commit, used.file.path) or own)
            for definition in file.with_symbol(used.definition.symbol)
        )

    symbols = [f"{used.file.path}::{used.definition.symbol}" for used in uses]
    name = f"uses {was} {anchor} {symbols} {depth_token(code.workspace)}"
    if not (found := code.memos.once(name, compute)) and depth_token(code.workspace) > 0:
        code.watch(ANY_CHANGE)  # A shallow clone may be deepened.
    return found


class AnchoredUses:
    def __init__(self, text: str) -> None:
        self._marks = {text[start : start + 4] for start in range(0, len(text), 4)}
        self._names = {whole[:2] for whole in self._marks}

    def had(self, name: str, hash: str) -> bool:
        return mark(name) + mark(hash) in self._marks

    def has_changed(self, used: Used) -> bool:
        """What the anchor does not know came with a change to its user, which is graded itself."""
        name = used.definition.name
        is_known = mark(name) in self._names or used.is_amendment
        return is_known and not any(self.had(name, hash) for hash in used.hashes)

    def are_all_among(self, uses: Iterable[Used]) -> bool:
        return self._names <= {mark(used.definition.name) for used in uses}


def _mark_of(used: Used) -> str:
    return mark(used.definition.name) + mark(used.hashes[0])
