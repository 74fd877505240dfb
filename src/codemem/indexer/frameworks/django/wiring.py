"""What Django joins by name: settings, the code that they list, signals and commands."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.reading import (
    classes_called,
    comes_from,
    decorations,
    definitions_in,
    places,
    receiver_of,
    text_of,
    uses,
    uses_at,
)
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Entry, Topic, Unit, declared, learned
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.literals import items
from codemem.indexer.inference.values import Location
from codemem.indexer.inference.variables import members_by_name, variables_named
from codemem.schema.code import CLASS, CONSTANT, FUNCTION, Edge

# Whatever these settings name runs, or may run, for every request.
_AROUND_REQUESTS = ("MIDDLEWARE", "TEMPLATES", "AUTHENTICATION_BACKENDS", "REST_FRAMEWORK")
_COMMAND = r"(?:^|/)management/commands/(\w+)\.py$"
_DOTTED = r"\w+(?:\.\w+){2,}|\w+\.\w+"
_DEEPEST_SETTING = 6


class DjangoWiring(Framework):
    def declarations(self, unit: Unit) -> Iterator[Entry]:
        if "Command" in unit.scopes and (named := re.search(_COMMAND, unit.path)):
            yield ("command", named[1]), (unit.path, "Command")

    def rows(self, engine: Engine, unit: Unit) -> Iterator[Entry]:
        for setting in _AROUND_REQUESTS if "settings" in unit.path else ():
            for place in _named_by(engine, unit, setting):
                members = members_by_name(engine, *place)
                if setting == "AUTHENTICATION_BACKENDS" and "authenticate" in members:
                    yield ("authenticates",), members["authenticate"][1:]
                    members = {name: members[name] for name in members.keys() - {"authenticate"}}
                run = [method[1:] for method in members.values() if method.kind == FUNCTION]
                yield from routing.wrapped(routing.EVERYWHERE, [place, *sorted(run)])
        for _, key, call, _ in decorations(unit, "receiver"):
            for signal in items(unit, call.argument(0, "signal")):
                yield from _listening(engine, unit, signal, call, [(unit.path, key)])
        for _, index in unit.calls_named("connect"):
            call = unit.call(index)
            if receivers := places(definitions_in(engine, unit, call.argument(0, "receiver"))):
                yield from _listening(engine, unit, receiver_of(unit, call), call, receivers)

    def additions(self, engine: Engine, unit: Unit) -> Iterator[Edge]:
        yield from _settings_read(engine, unit)
        for span in unit.spans:
            if span.kind == CLASS and unit.scopes[span.key].bases:
                yield from uses(
                    span.key, learned(engine, "sent by", unit.path, span.key), "signal", span.line
                )
            elif span.kind == CONSTANT and not engine.rules.is_test(unit.path):
                yield from uses(
                    span.key, _named_by(engine, unit, span.key), "registered", span.line
                )
        for _, index in unit.calls_named("send", "send_robust", "asend"):
            signal = unit.written_name(receiver_of(unit, unit.call(index)))
            yield from uses_at(unit, index, list(learned(engine, "signal", signal)), "signal")
        for _, index in unit.calls_named("authenticate"):
            if comes_from(engine, unit, index, "django.contrib.auth.authenticate"):
                yield from uses_at(
                    unit, index, list(learned(engine, "authenticates")), "middleware"
                )
        for _, index in unit.calls_named("call_command"):
            name = text_of(engine, unit, unit.call(index).argument(0))
            yield from uses_at(unit, index, list(declared(engine, "command", name)), "command")


FRAMEWORK = DjangoWiring()


def _settings_read(engine: Engine, unit: Unit) -> Iterator[Edge]:
    for label, accessed in (("read", unit.code.reads), ("written", unit.code.writes)):
        for index, sites in accessed.items():
            member = unit.expressions[index]
            if isinstance(member, ir.Member) and unit.written_name(member.owner) == "settings":
                found = [p for p in variables_named(engine, member.name) if "settings" in p[0]]
                for site in sites:
                    yield from uses(unit.holder(site), found, label, site[1])


def _listening(
    engine: Engine, unit: Unit, signal: int, call: ir.Call, receivers: list[Location]
) -> Iterator[Entry]:
    """A model sends its signals itself. Other signals are sent by name."""
    sender = call.argument(None, "sender")
    senders = [value for value in engine.evaluate(unit, sender) if value.is_class]
    senders += (
        classes_called(engine, name, unit.path) if (name := text_of(engine, unit, sender)) else ()
    )
    topics: list[Topic] = [("sent by", *each.place) for each in senders]
    topics += [("signal", name)] if (name := unit.written_name(signal)) else []
    return ((topic, receiver) for topic in topics for receiver in receivers)


def _named_by(engine: Engine, unit: Unit, constant: str) -> list[Location]:
    """Return the classes and functions whose dotted paths a constant holds."""
    found = []
    for text in _strings(unit, unit.scopes[""].names.get(constant, ir.UNKNOWN), 0):
        if re.fullmatch(_DOTTED, text):
            named = engine.rules.imported(engine, unit, ":".join(text.rsplit(".", 1)))
            found += [v.place for v in named if v.kind in (values.CLASS, values.FUNCTION)]
    return found


def _strings(unit: Unit, index: int, depth: int) -> Iterator[str]:
    for item in items(unit, index) if depth < _DEEPEST_SETTING else ():
        expression = unit.expressions[item]
        if isinstance(expression, ir.Text):
            yield expression.text
        elif isinstance(expression, ir.Pair):
            yield from _strings(unit, expression.value, depth + 1)
        elif isinstance(expression, ir.Special):
            yield from _strings(unit, expression.operands[-1], depth + 1)
