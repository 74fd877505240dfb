"""Measures how much of a project the graph understands."""

import re
from collections import Counter
from posixpath import splitext

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.files import SearchedFiles
from codemem.indexer.registry import dialect_of
from codemem.schema import code
from codemem.schema.memory import Place
from codemem.text.spelling import may_hold_code

_OF_DATA = re.compile(r"|\.(?:json.?|ya?ml|toml|ini|cfg|conf|env|properties|xml|txt|mod|in)")
_FUNCTION_IN_PLACE = re.compile(r"\)\s*(?::[^=\n]+)?=>|\w =>|\b(?:func|function|lambda)\b")


def share_resolved(reader: GraphReader) -> dict[str, float]:
    """Return, for each language, the share of its calls that lead to a definition or a library."""
    counts = reader.catalog.edges.count_calls()
    return {name: round(1 - unknown / calls, 3) for name, (calls, unknown) in counts.items()}


def count_unread(reader: GraphReader) -> dict[str, int]:
    """Count the files in other languages, and templates, by suffix, the commonest first."""
    paths = filter(may_hold_code, reader.catalog.files.paths_not_read())
    suffixes = Counter(splitext(path)[1].lower() for path in paths if not dialect_of(path))
    return {suffix: n for suffix, n in suffixes.most_common() if not _OF_DATA.fullmatch(suffix)}


def routes_without_handler(reader: GraphReader) -> list[Place]:
    routes = reader.catalog.routes.places()
    steps = reader.steps(routes, [code.USES], backward=False)
    handlers = (step for step in steps if step.relation == "handler")
    served = {step.origin for step in handlers if step.place.kind in (code.FUNCTION, code.CLASS)}
    return [each for each in routes if each not in served and not _holds_handler(reader, each)]


def _holds_handler(reader: GraphReader, route: Place) -> bool:
    """One that is written in place, and calls nothing of the project, has no edge."""
    file = reader.shared(SearchedFiles)[route.path]
    return bool(_FUNCTION_IN_PLACE.search(file.text(*file.span_of(route.line))))
