"""Our parts of other tools' files. Each adds itself to a file's text, and takes itself out."""

import json
import re
import tomllib
from dataclasses import dataclass
from typing import Any, Protocol

import tomlkit

from codemem.schema.errors import CodememError
from codemem.setup import launch
from codemem.text import jsonc

NAME = "codemem"


class Part(Protocol):
    """An absent file has no text. A file that cannot be edited safely raises CodememError."""

    def is_in(self, text: str) -> bool: ...

    def added(self, text: str) -> str: ...

    def removed(self, text: str) -> str:
        """Return the text without this part, which is in it."""


@dataclass
class JsonServer:
    """The MCP server's entry. Fields that someone added to it, such as `env`, are kept."""

    key: str
    entry: dict[str, Any]

    def found(self, text: str) -> dict[str, Any]:
        return _table(self._read(text), self.key, NAME)

    def is_in(self, text: str) -> bool:
        return launch.is_our_server(command_of(self.found(text)))

    def added(self, text: str) -> str:
        if (found := self.found(text)) and not self.is_in(text):
            raise CodememError(
                f"it has a server named {NAME} that runs something else. Rename or remove that one"
            )
        return self._put(text, {k: v for k, v in self.entry.items() if found.get(k) != v})

    def removed(self, text: str) -> str:
        return _without_skeleton(jsonc.delete(text, [self.key, NAME]), {})

    def _read(self, text: str) -> Any:
        return _read_json(text)

    def _put(self, text: str, fields: dict[str, Any]) -> str:
        text = _with_skeleton(text, {})
        for name, value in fields.items():
            text = jsonc.put(text, [self.key, NAME, name], value)
        return text


class TomlServer(JsonServer):
    def removed(self, text: str) -> str:
        # tomlkit would take with a table the comments that lead up to the next one.
        header = rf"[ \t]*\[{self.key}\.\"?{NAME}\"?(?:\.[^\]\n]+)?\][^\n]*\n?"
        body = r"(?:(?:[ \t]*(?:#[^\n]*)?\r?\n)*[ \t]*[^\s#\[][^\n]*\n?)*"
        expected = self._read(text)
        del expected[self.key][NAME]
        edited = re.sub(rf"(?m)(?:^\r?\n)?^{header}{body}", "", text)
        if {self.key: {}} | self._read(edited) != expected:
            raise CodememError(f"[{self.key}.{NAME}] is not a plain table. Remove it by hand")
        return edited

    def _read(self, text: str) -> Any:
        try:
            return tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise CodememError(f"it is not valid TOML ({error}). Mend it") from None

    def _put(self, text: str, fields: dict[str, Any]) -> str:
        if self.found(text):
            document: Any = tomlkit.parse(text)
            document[self.key][NAME].update(fields)
            return tomlkit.dumps(document) if fields else text
        table = ("\n" if text else "") + tomlkit.dumps({self.key: {NAME: fields}})
        edited = _ended(text) + table.replace("\n", jsonc.line_end(text))
        try:
            tomllib.loads(edited)
        except ValueError:
            raise CodememError(f"{self.key} is an inline table. Make it a plain one") from None
        return edited


@dataclass
class Hooks:
    """One handler of ours for each event, after anyone else's."""

    entries: dict[str, dict[str, Any]]
    skeleton: dict[str, Any]  # What a new file starts with.

    def commands(self, text: str) -> dict[str, str]:
        return {str(keys[1]): handler["command"] for keys, handler in self._handlers(text)}

    def is_in(self, text: str) -> bool:
        return bool(self._handlers(text))

    def added(self, text: str) -> str:
        text = _with_skeleton(text, self.skeleton)
        events = _table(_read_json(text), "hooks")
        kept = {event for event, entry in self.entries.items() if entry in _list(events, event)}
        for keys, _ in reversed(self._handlers(text)):
            if keys[1] not in kept or events[keys[1]][keys[2]] != self.entries[keys[1]]:
                text = jsonc.delete(text, keys)
        for event, entry in self.entries.items():
            if event not in kept:
                count = len(_list(_table(_read_json(text), "hooks"), event))
                text = jsonc.put(text, ["hooks", event, count], entry)
        return text

    def removed(self, text: str) -> str:
        for keys, _ in reversed(self._handlers(text)):
            text = jsonc.delete(text, keys)
        return _without_skeleton(text, self.skeleton)

    def _handlers(self, text: str) -> list[tuple[list[Any], dict[str, Any]]]:
        """Return our handlers, each with the keys of what goes when it does."""
        found = []
        for event, groups in _table(_read_json(text), "hooks").items():
            for number, group in enumerate(groups if isinstance(groups, list) else ()):
                handlers = group.get("hooks", [group]) if isinstance(group, dict) else None
                for inner, handler in enumerate(handlers if isinstance(handlers, list) else ()):
                    if isinstance(handler, dict) and launch.is_our_hook(handler.get("command")):
                        within = ["hooks", inner] if len(handlers or ()) > 1 else []
                        found.append((["hooks", event, number, *within], handler))
        return found


@dataclass
class OwnFile:
    """A whole file, which is ours for as long as it says so."""

    content: str

    def is_in(self, text: str) -> bool:
        return "Written by `codemem setup`" in text

    def added(self, text: str) -> str:
        if text.strip() and not self.is_in(text):
            raise CodememError("codemem did not write it. Move it away to get codemem's own")
        return text if text.replace("\r\n", "\n") == self.content else self.content

    def removed(self, text: str) -> str:
        return ""


def command_of(entry: dict[str, Any]) -> list[str]:
    if isinstance(whole := entry.get("command"), list):
        return list(map(str, whole))
    arguments = entry.get("args")
    return [str(entry.get("command")), *map(str, arguments if isinstance(arguments, list) else ())]


def _read_json(text: str) -> Any:
    try:
        return {} if jsonc.is_blank(text) else jsonc.read(text)
    except (ValueError, RecursionError) as error:
        raise CodememError(f"it is not valid JSON ({error}). Mend it") from None


def _table(value: Any, *keys: str, name: str = "its top level") -> dict[str, Any]:
    if not isinstance(value, dict):
        raise CodememError(f"{name} should hold names and values. Mend it")
    return _table(value.get(keys[0], {}), *keys[1:], name=keys[0]) if keys else value


def _list(events: dict[str, Any], event: str) -> list[Any]:
    if not isinstance(entries := events.get(event, []), list):
        raise CodememError(f"hooks.{event} should be a list. Mend it")
    return entries


def _ended(text: str) -> str:
    return text + jsonc.line_end(text) if text and not text.endswith("\n") else text


def _with_skeleton(text: str, skeleton: dict[str, Any]) -> str:
    if jsonc.is_blank(text):
        text = _ended(text) + "{}" + jsonc.line_end(text)
    for name in skeleton.keys() - _table(_read_json(text)).keys():
        text = jsonc.put(text, [name], skeleton[name])
    return text


def _without_skeleton(text: str, skeleton: dict[str, Any]) -> str:
    return "" if "".join(text.split()) == "".join(json.dumps(skeleton).split()) else text
