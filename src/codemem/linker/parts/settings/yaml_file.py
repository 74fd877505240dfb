"""YAML, read as events: nothing is constructed, and an alias is never expanded."""

from collections.abc import Iterator
from typing import Any

import yaml

from codemem.linker.parts.settings.setting import DEEPEST, Setting, invalid, spelled

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_RESOLVER: Any = yaml.resolver.Resolver()


def read(text: str) -> list[Setting]:
    try:
        events = iter(yaml.parse(text, _LOADER))
        starts = (event for event in events if isinstance(event, yaml.NodeEvent))
        return [_setting(start, events, 0) for start in starts]
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        raise invalid("YAML", mark.line + 1 if mark else 1) from None


def _setting(start: Any, events: Iterator[Any], depth: int) -> Setting:
    if depth > DEEPEST:
        raise RecursionError
    line, end = start.start_mark.line + 1, start.end_mark
    setting = Setting("", line, max(line, end.line + bool(end.column)))
    if not isinstance(start, yaml.CollectionStartEvent):
        setting.value = _scalar(start)
        return setting
    setting.is_list = isinstance(start, yaml.SequenceStartEvent)
    while not isinstance(event := next(events), yaml.CollectionEndEvent):
        inner = _setting(event, events, depth + 1)
        if not setting.is_list:
            key, inner = inner, _setting(next(events), events, depth + 1)
            inner.name, inner.line = getattr(event, "value", "?"), key.line
        setting.inner.append(inner)
        setting.last_line = inner.last_line
    return setting


def _scalar(event: Any) -> str:
    """Quotes count only where they change the type, as in `"3.10"`."""
    if isinstance(event, yaml.AliasEvent):
        return f"*{event.anchor}"
    if event.tag:
        return f"{event.tag} {spelled(event.value)}"
    type_name = _RESOLVER.resolve(yaml.ScalarNode, event.value, event.implicit).rpartition(":")[2]
    if type_name == "str":
        return spelled(event.value)
    return "null" if type_name == "null" else str(event.value).lower()
