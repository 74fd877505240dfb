"""Express: applications and routers, what `use` mounts or wraps, and their routes."""

from collections.abc import Iterator
from itertools import product

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Entry
from codemem.indexer.frameworks.router_calls import Group, Makes, Mount, RouterCalls, Verb, verbs
from codemem.indexer.frameworks.view import Expression
from codemem.indexer.inference import ir, values


class Express(RouterCalls):
    calls = {
        "express": Makes(),
        "Router": Makes(),
        "use": Mount(),
        "route": Group(is_whole=True),
        "all": Verb(),
        **verbs(str.lower),
    }

    def joined(self, call: Expression, parent: routing.Router) -> Iterator[Entry]:
        """In `use(entry.path, entry.router)`, each entry of a table has its own pair."""
        codebase, path, last = call.file.codebase, call.argument(0).form, call.argument(1).form
        if isinstance(path, ir.Member) and isinstance(last, ir.Member) and path.owner == last.owner:
            for entry in call.argument(0).receiver.held:
                held = [v for v in codebase.member((entry,), last.name) if v.kind == values.HANDLE]
                for prefix, child in product(codebase.strings_of(entry.place, path.name), held):
                    yield routing.mounted(child.place, parent, prefix)
        else:
            yield from super().joined(call, parent)


FRAMEWORK = Express()
