"""What Django joins by name: settings, the code that they list, signals and commands."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Literal

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Entry, Framework
from codemem.indexer.frameworks.reading import classes_called, definitions_in, places, uses
from codemem.indexer.frameworks.routing import EVERYWHERE
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.values import Location
from codemem.schema.code import CLASS, CONSTANT, FUNCTION, Edge

# Whatever these settings name runs, or may run, for every request.
_AROUND_REQUESTS = ("MIDDLEWARE", "TEMPLATES", "AUTHENTICATION_BACKENDS", "REST_FRAMEWORK")
_COMMAND = r"(?:^|/)management/commands/(\w+)\.py$"
_DOTTED = r"\w+(?:\.\w+){2,}|\w+\.\w+"
_DEEPEST_SETTING = 6


class DjangoWiring(Framework):
    def declarations(self, file: File) -> Iterator[Entry]:
        if "Command" in file.scopes and (named := re.search(_COMMAND, file.path)):
            yield ("command", named[1]), (file.path, "Command")

    def rows(self, file: File) -> Iterator[Entry]:
        for setting in _AROUND_REQUESTS if "settings" in file.path else ():
            for place in _named_by(file, setting):
                members = dict(file.codebase.members_of(place))
                if setting == "AUTHENTICATION_BACKENDS" and "authenticate" in members:
                    yield ("authenticates",), members.pop("authenticate").place
                run = places(method for method in members.values() if method.kind == FUNCTION)
                yield from routing.wrapped(EVERYWHERE, [place, *sorted(run)])
        for key, mark, _ in file.decorations("receiver"):
            for signal in mark.argument(0, "signal").items:
                yield from _listening(signal, mark, [(file.path, key)])
        for call in file.calls("connect"):
            if receivers := places(definitions_in(call.argument(0, "receiver"))):
                yield from _listening(call.receiver, call, receivers)

    def additions(self, file: File) -> Iterator[Edge]:
        codebase = file.codebase
        yield from _settings_used(file, "reads", "read")
        yield from _settings_used(file, "writes", "written")
        for span in file.spans:
            if span.kind == CLASS and file.bases(span.key):
                receivers = codebase.learned("sent by", file.path, span.key)
                yield from uses(span.key, receivers, "signal", span.line)
            elif span.kind == CONSTANT and not file.is_test:
                yield from uses(span.key, _named_by(file, span.key), "registered", span.line)
        for call in file.calls("send", "send_robust", "asend"):
            yield from call.uses(codebase.learned("signal", call.receiver.name), "signal")
        for call in file.calls("authenticate"):
            if call.comes_from("django.contrib.auth.authenticate"):
                yield from call.uses(codebase.learned("authenticates"), "middleware")
        for call in file.calls("call_command"):
            yield from call.uses(codebase.declared("command", call.argument(0).text), "command")


FRAMEWORK = DjangoWiring()


def _settings_used(file: File, how: Literal["reads", "writes"], label: str) -> Iterator[Edge]:
    for member, sites in file.mentions(how):
        if isinstance(member.form, ir.Member) and member.receiver.name == "settings":
            named = file.codebase.constants_named(member.name)
            found = [(path, key) for path, key in named if "settings" in path]
            for site in sites:
                yield from uses(file.holder(site), found, label, site[1])


def _listening(signal: Expression, call: Expression, receivers: list[Location]) -> Iterator[Entry]:
    """A model sends its signals itself. Other signals are sent by name."""
    sender = call.keyword("sender")
    senders = [value for value in sender.values if value.is_class]
    if sender.text:
        senders += classes_called(call.file, sender.text)
    yield from product([("sent by", *place) for place in places(senders)], receivers)
    if signal.name:
        yield from product([("signal", signal.name)], receivers)


def _named_by(file: File, constant: str) -> list[Location]:
    """Return the classes and functions whose dotted paths a constant holds."""
    found = []
    for text in _strings(file.variable(constant), 0):
        if re.fullmatch(_DOTTED, text):
            named = file.imported(":".join(text.rsplit(".", 1)))
            found += [v.place for v in named if v.kind in (values.CLASS, values.FUNCTION)]
    return found


def _strings(given: Expression, depth: int) -> Iterator[str]:
    for item in given.items if depth < _DEEPEST_SETTING else ():
        if isinstance(item.form, ir.Text):
            yield item.form.text
        elif isinstance(item.form, ir.Pair):
            yield from _strings(item.file.expression(item.form.value), depth + 1)
        elif isinstance(item.form, ir.Special):
            yield from _strings(item.file.expression(item.form.operands[-1]), depth + 1)
