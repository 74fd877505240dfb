"""Messages that reach their handlers by their class: MediatR's, and Spring's events."""

from collections.abc import Iterator

from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.marks import marks_of
from codemem.indexer.frameworks.reading import base_names, places
from codemem.indexer.frameworks.view import Expression, File
from codemem.schema.code import FUNCTION, Span, symbol_of

_SENDING = ("Send", "Publish", "CreateStream", "publishEvent")
_HANDLING_BASES = {
    *("IRequestHandler", "INotificationHandler", "IStreamRequestHandler"),
    "ApplicationListener",
}
_HANDLING_METHODS = ("Handle", "onApplicationEvent")
_HANDLING_MARKS = ("EventListener", "TransactionalEventListener", "ApplicationModuleListener")


class Messages(Framework):
    def rows(self, file: File) -> Iterator[Entry]:
        for span in file.spans:
            if span.kind == FUNCTION and not file.is_test and _is_handler(file, span):
                handler = file.path, span.key
                for taken in file.codebase.parameter_types(handler)[:1]:
                    messages = places(value for value in taken if value.is_object)
                    yield from ((("handles", *message), handler) for message in messages)

    def additions(self, file: File) -> Iterator[Addition]:
        for call in file.calls(*_SENDING):
            yield from _to_handlers(call, call.argument(0))
        # A message is often queued, and sent later as one of many kinds.
        for callee, calls in () if file.is_test else file.callees():
            for call in calls if any(value.is_class for value in callee.values) else ():
                yield from _to_handlers(call, call)


def _is_handler(file: File, method: Span) -> bool:
    owner, _, name = symbol_of(method.key).rpartition(".")
    if name in _HANDLING_METHODS:
        return not _HANDLING_BASES.isdisjoint(base_names(file.codebase, (file.path, owner)))
    return any(marks_of(method, *_HANDLING_MARKS))


def _to_handlers(call: Expression, message: Expression) -> Iterator[Addition]:
    codebase = call.file.codebase
    for cls in places(value for value in message.values if value.is_object):
        for kind in codebase.lineage(cls):
            yield from call.uses(codebase.learned("handles", *kind), "signal")


FRAMEWORK = Messages()
