"""The methods that a class names by symbol for Rails to call, and those that Rails calls anyway."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.rails import classes
from codemem.indexer.frameworks.rails.classes import macros, symbols
from codemem.indexer.frameworks.reading import methods_of, object_of, uses
from codemem.indexer.frameworks.view import Codebase, Expression, File
from codemem.indexer.inference.values import Location
from codemem.schema.code import CLASS, HOOK

_NAMES_METHODS = re.compile(r"(?:prepend_|append_)?(?:before|after|around)_\w+|validate|layout")
_ONLY_MENTIONS = re.compile(r"skip_\w+|helper_method|validates(?:_\w+)?|attribute")
_OPTIONS = ("if", "unless", "with", "reject_if")
_FILTERS = [
    f"{how}{when}_action"
    for how in ("", "prepend_", "append_", "skip_")
    for when in ("before", "around", "after")
]
_CALLED_BY_ROLE = {
    classes.JOB: ("perform",),
    classes.MODEL: ("to_param", "to_partial_path", "as_json", "serializable_hash"),
    classes.CONTROLLER: ("default_url_options",),
}


class Callbacks(Framework):
    def declarations(self, file: File) -> Iterator[Entry]:
        for call, key, line in macros(file, *_FILTERS):
            is_skipped = call.name.startswith("skip_")
            only, excepted = (tuple(symbols(call.keyword(each))) for each in ("only", "except"))
            # A route cannot rely on a filter that has a condition.
            is_sure = not {"if", "unless"} & {*call.keywords} and (
                bool(only) or "only" not in call.keywords
            )
            for name in symbols(*call.arguments) if is_sure or is_skipped else ():
                yield ("filter", file.path, key), (line, name, is_skipped, only, excepted)

    def additions(self, file: File) -> Iterator[Addition]:
        codebase = file.codebase
        for call, key, line in macros(file, *{callee.name for callee, _ in file.callees()}):
            for name, label in _methods_named(call):
                found = methods_of(codebase, object_of((file.path, key)), name)
                yield from uses(key, found, label, line)
        for span in (span for span in file.spans if span.kind == CLASS):
            place = file.path, span.key
            for name in _CALLED_BY_ROLE.get(classes.role_of(codebase, place), ()):
                found = methods_of(codebase, object_of(place), name)
                yield from uses(span.key, found, HOOK, span.line)


FRAMEWORK = Callbacks()


def filters_of(codebase: Codebase, controller: Location, action: str) -> list[Location]:
    """Return the methods that surely run around an action."""
    names: set[str] = set()
    for cls in reversed(codebase.lineage(controller)):
        for _, name, is_skipped, only, excepted in codebase.declared("filter", *cls):
            applies = action not in excepted and (not only or action in only)
            if applies and not is_skipped:
                names.add(name)
            elif applies or not is_skipped:  # Declaring a filter again replaces it.
                names.discard(name)
    return [place for name in names for place in methods_of(codebase, object_of(controller), name)]


def _methods_named(call: Expression) -> Iterator[tuple[str, str]]:
    for name in symbols(*map(call.keyword, _OPTIONS)):
        yield name, HOOK
    if _NAMES_METHODS.fullmatch(call.name):
        yield from ((name, HOOK) for name in symbols(*call.arguments))
    elif _ONLY_MENTIONS.fullmatch(call.name):
        yield from ((name, "referenced") for name in symbols(*call.arguments))
