"""Stands in for the `uses` that anchors of the first release lack, from the commit they name."""

from codemem.code.view import CodeView
from codemem.git.versions import depth_token
from codemem.linker.anchor_text import Anchor
from codemem.linker.bearing import uses_mark
from codemem.linker.bearing.used_code import Used
from codemem.schema.targets import Target
from codemem.store.catalog_tables.link_rows import ANY_CHANGE


def uses_at_commit(was: Target, anchor: Anchor, uses: list[Used], code: CodeView) -> str:
    """Return nothing if the pinned code was not committed yet: its helpers may not have been."""
    paths = sorted({was.path, *(used.file.path for used in uses)})

    def compute() -> str:
        [files] = code.source_files_at([anchor.commit], paths)
        own = files[was.path]
        named = own.by_symbol.get(was.symbol, ()) if own else ()
        if not own or all(anchor.hash not in own.hashes(one) for one in named):
            return ""
        return uses_mark.written(
            Used(file, definition, used.through)
            for used in uses
            if (file := files[used.file.path] or own)
            for definition in file.with_symbol(used.definition.symbol)
        )

    symbols = [f"{used.file.path}::{used.definition.symbol}" for used in uses]
    name = f"uses {was} {anchor} {symbols} {depth_token(code.workspace)}"
    if not (found := code.memos.once(name, compute)) and depth_token(code.workspace) > 0:
        code.watch(ANY_CHANGE)  # A shallow clone may be deepened.
    return found
