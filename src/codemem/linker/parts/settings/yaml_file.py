"""YAML, read as events, so that nothing is constructed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import yaml

from codemem.linker.parts.part import UnreadableError
from codemem.linker.parts.settings.setting import DEEPEST, Setting, invalid, spelled
from codemem.linker.parts.settings.template_lines import TemplateLines
from codemem.text.masking import check_of

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_RESOLVER: Any = yaml.resolver.Resolver()
_MERGE = "<<"
_MOST_COPIES = 10_000  # A few lines of aliases can stand for billions of values.
# A template's `{{ .Values.port }}` would be read as a table, so it is parsed between other signs.
_PLACEHOLDER = r"\{\{(.{0,500}?)\}\}"
_OPENING, _CLOSING = "\ue000", "\ue001"


def read(text: str, file_name: str, *, is_first_reading: bool) -> list[Setting]:
    """The first reading took an alias for its name, and saw no placeholders or tags of tables."""
    try:
        return _documents(text, is_first_reading)
    except UnreadableError:
        template = TemplateLines(text)
        if is_first_reading or template.plain == text:
            raise
    roots = _documents(template.plain, is_first_reading)
    ends = [*(root.line for root in roots[1:]), text.count("\n") + 2]
    for root, end in zip(roots, ends, strict=False):
        template.mark(root, end)
    return roots


def _documents(text: str, is_first_reading: bool) -> list[Setting]:
    if not is_first_reading:
        text = re.sub(_PLACEHOLDER, rf"{_OPENING}\1{_CLOSING}", text)
    try:
        events = iter(yaml.parse(text, _LOADER))
        reader = _Reader(text, events, is_first_reading)
        return [reader.setting(event, 0) for event in events if isinstance(event, yaml.NodeEvent)]
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        raise invalid("YAML", mark.line + 1 if mark else 1) from None


class _Reader:
    def __init__(self, text: str, events: Iterator[Any], is_first_reading: bool) -> None:
        self._events, self._is_first_reading = events, is_first_reading
        self._anchored: dict[str, Setting] = {}
        self._copies = 0
        self._uncopied = f"(too much to copy, in a file with the check{check_of(text)})"

    def setting(self, start: Any, depth: int) -> Setting:
        if depth > DEEPEST:
            raise RecursionError
        line, end = start.start_mark.line + 1, start.end_mark
        setting = Setting("", line, max(line, end.line + bool(end.column)))
        if isinstance(start, yaml.AliasEvent):
            if original := self._anchored.get(start.anchor or ""):
                return replace(self._copy(original, line), name="")
            return replace(setting, value=f"*{start.anchor}")
        if isinstance(start, yaml.CollectionStartEvent):
            self._fill(setting, start, depth)
        else:
            setting.value = _with_braces(_scalar(start))
        if start.anchor and not self._is_first_reading:
            self._anchored[start.anchor] = setting
        return setting

    def _fill(self, setting: Setting, start: Any, depth: int) -> None:
        setting.is_list = isinstance(start, yaml.SequenceStartEvent)
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            inner = self.setting(event, depth + 1)
            if not setting.is_list:
                key, inner = inner, self.setting(next(self._events), depth + 1)
                inner.name, inner.line = _with_braces(getattr(event, "value", "?")), key.line
            setting.inner.append(inner)
            setting.last_line = inner.last_line
        if not self._is_first_reading:
            setting.tag = start.tag or ""
            setting.inner = _merged(setting.inner)

    def _copy(self, original: Setting, line: int) -> Setting:
        self._copies += 1 + len(original.value or "") // 100  # A long value counts as many.
        if self._copies > _MOST_COPIES:
            return Setting(original.name, line, line, self._uncopied)
        inner = [self._copy(one, line) for one in original.inner]
        source = original.original or original
        return replace(original, line=line, last_line=line, inner=inner, original=source)


def _merged(pairs: list[Setting]) -> list[Setting]:
    """A table's own keys come before those that it merges in, and an earlier table's too."""
    names, merged = {pair.name for pair in pairs}, []
    for pair in pairs:
        tables = pair.inner if pair.is_list else [pair]
        if pair.name != _MERGE or any(table.value for table in tables):
            merged.append(pair)
            continue
        for table in tables:
            merged += [one for one in table.inner if one.name not in names]
            names.update(one.name for one in table.inner)
    return merged


def _with_braces(text: str) -> str:
    return text.replace(_OPENING, "{{").replace(_CLOSING, "}}")


def _scalar(event: Any) -> str:
    """Quotes count only where they change the type, as in `"3.10"`."""
    if event.tag:
        return f"{event.tag} {spelled(event.value)}"
    type_name = _RESOLVER.resolve(yaml.ScalarNode, event.value, event.implicit).rpartition(":")[2]
    if type_name == "str":
        return spelled(event.value)
    return "null" if type_name == "null" else str(event.value).lower()
