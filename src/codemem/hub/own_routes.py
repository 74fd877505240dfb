"""The routes and requests that a project shows to others.

A route is filed under the last word of its path, and a request under each of its words.
"""

from codemem.schema import code, hub
from codemem.store.catalog import Catalog
from codemem.workspace.roles import own_role

_LONGEST_WORD = 200


def own_routes(catalog: Catalog) -> list[hub.Route]:
    routes = catalog.routes.every()
    are_tests = catalog.files.are_tests({path for path, _ in routes})
    return [
        hub.Route(path, node.key, word)
        for path, node in sorted(routes)
        if not own_role(path, are_tests.get(path, False))
        for word in words_of(node.key)[-1:]
    ]


def own_requests(catalog: Catalog) -> list[hub.Request]:
    """The tests of a project that has routes ask that project, even where no route was found."""
    unjoined = [(p, r) for p, r in catalog.routes.unjoined() if r.label == code.REQUEST]
    paths = {path for path, _ in unjoined}
    are_tests = catalog.files.are_tests(paths) if paths and catalog.routes.places() else {}
    return sorted(
        hub.Request(path, "" if "\0" in each.source else each.source, each.wanted, each.line, word)
        for path, each in unjoined
        if not are_tests.get(path) and "\0" not in each.wanted
        for word in set(words_of(each.wanted))
    )


def words_of(key: str) -> list[str]:
    parts = key.partition(" ")[2].split("/")
    return [part[:_LONGEST_WORD] for part in parts if part and "{" not in part]
