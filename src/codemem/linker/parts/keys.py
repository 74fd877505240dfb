"""The keys of a settings file, as `server.workers` and `jobs.test.steps[2].run`."""

import re
from collections import Counter
from collections.abc import Iterator

from codemem.code.view import CodeView
from codemem.linker.kinds.parts import PartKind
from codemem.linker.names import find_among
from codemem.linker.parts.part import Part, PartFile, UnreadableError
from codemem.linker.parts.settings import format_of, read_settings
from codemem.linker.parts.settings.secrecy import drop_secrets
from codemem.linker.parts.settings.setting import DEEPEST, Setting
from codemem.schema.code import symbol_of
from codemem.schema.memory import Place
from codemem.schema.targets import KEY, Target
from codemem.text.masking import check_of, masked
from codemem.text.secrets import redact

_POSITION = re.compile(r"\[[0-9]+\]")
_REFERENCE = r"(?:\$\{?|%\()(\w+(?:[.:-]\w+)*)"
_MOST_FILLED_IN = 50
_LABELS = ("id", "name")


class KeyFile(PartFile):
    kind = KEY
    telling_size = 7

    def __init__(self, path: str, raw: bytes, code: CodeView) -> None:
        super().__init__(path, raw, code)
        self.parts = []
        self.secrets: list[Setting] = []
        self._settings: dict[str, Setting] = {}
        self._seen: Counter[str] = Counter()
        try:
            for root in read_settings(path, self.text, is_first_reading=not self.reading):
                self.secrets += drop_secrets(root, masked if self.reading else redact)
                self._add_inner(root, "", _document_label(root), 0)
        except RecursionError:
            raise UnreadableError("it is nested too deeply") from None

    @staticmethod
    def reads(path: str) -> bool:
        return format_of(path) is not None

    @staticmethod
    def symbol_of(key: str) -> str:
        return _POSITION.sub("[]", symbol_of(key))

    @staticmethod
    def is_known_by_key(key: str) -> bool:
        return not _POSITION.search(key)

    @staticmethod
    def written_form(name: str) -> str:
        return name.partition("[")[0]

    def content(self, part: Part) -> str:
        setting = self._settings[part.key]
        if not self.reading:
            return _content(setting, with_checks=True)
        settings = [setting, *(self._settings[key] for key in self._filled_into(part.key))]
        # One check for all, as a secret may be there twice.
        checks = "".join(sorted(check for one in settings for check in _checks(one)))
        return " ".join(map(_content, settings)) + (check_of(checks) if checks else "")

    def shown(self, part: Part) -> str:
        """Spelled anew, one value to a line: a comment or the rest of a line may hold a secret."""
        lines = list(_lines(self._settings[part.key], part.symbol))
        for key in self._filled_into(part.key) if self.reading else ():
            lines += _lines(self._settings[key], key)
        return masked("\n".join(lines))

    def _filled_into(self, key: str) -> list[str]:
        """Return the file's other single values that one takes, as by `${HOST}` or `%(host)s`."""
        keys = [key]
        for taker in keys:
            section = taker.rpartition(".")[0]
            for name in re.findall(_REFERENCE, _content(self._settings[taker])):
                meant = (name.replace(":", "."), f"{section}.{name}", f"DEFAULT.{name}")
                for other in (*meant, name.partition(":")[0]):
                    is_single = other in self._settings and not self._settings[other].inner
                    if is_single and other not in keys and len(keys) <= _MOST_FILLED_IN:
                        keys.append(other)
        return keys[1:]

    def _add_inner(self, outer: Setting, outer_key: str, owner: str, depth: int) -> None:
        if depth > DEEPEST:
            raise RecursionError
        for position, setting in enumerate(outer.inner):
            if not outer.is_list:
                key = f"{outer_key}.{setting.name}" if outer_key else setting.name
                self._add(setting, key, owner + setting.name.rpartition(".")[0])
                self._add_inner(setting, key, f"{owner}{setting.name}.", depth + 1)
            elif setting.inner:  # A single value in a list has nothing to be known by.
                key, labelled = f"{outer_key}[{position}]", f"{owner}[{_label(setting)}]"
                self._add(setting, key, labelled)
                self._add_inner(setting, key, f"{labelled}.", depth + 1)

    def _add(self, setting: Setting, key: str, owner: str) -> None:
        if not key or key != key.strip() or not key.isprintable():
            return
        symbol = _POSITION.sub("[]", key)
        self._seen[key] += 1
        if self._seen[key] > 1:
            key += f"#{self._seen[key]}"
        self._settings[key] = setting
        name = symbol.rpartition(".")[2]
        self.parts.append(Part(key, name, owner, symbol, setting.line, setting.last_line))


class FirstKeyFile(KeyFile):
    reading = ""


def _label(item: Setting) -> str:
    """Return what an item of a list is known by: its id or name, or else its first value."""
    values = {one.name: one.value for one in item.inner if one.value is not None}
    return next((values[name] for name in (*_LABELS, *values) if name in values), "")


def _document_label(root: Setting) -> str:
    """Kubernetes puts several documents in a file, each with a kind and a name."""
    named = {one.name: one for one in root.inner}
    if "kind" in named and "metadata" in named:
        return f"[{named['kind'].value} {_label(named['metadata'])}]"
    return ""


def _content(setting: Setting, *, with_checks: bool = False) -> str:
    if setting.value is not None:
        return setting.tag + setting.value + (setting.check if with_checks else "")
    inner = [_content(one, with_checks=with_checks) for one in setting.inner]
    if setting.is_list:
        return f"{setting.tag}[{', '.join(inner)}]"
    pairs = (f"{one.name!r}: {content}" for one, content in zip(setting.inner, inner, strict=True))
    return f"{setting.tag}{{{', '.join(sorted(pairs))}}}"


def _checks(setting: Setting, key: str = "") -> Iterator[str]:
    if setting.check:
        yield key + setting.check
    for position, one in enumerate(setting.inner):
        yield from _checks(one, f"{key}.{one.name or position}")


def _lines(setting: Setting, symbol: str) -> Iterator[str]:
    if setting.tag:
        yield f"{symbol} {setting.tag}"
    if not setting.inner:
        yield f"{symbol} = {setting.value or _content(setting)}".replace("\\n", "\n    ")
    for one in setting.inner:
        yield from _lines(one, f"{symbol}[]" if setting.is_list else f"{symbol}.{one.name}")


class KeyKind(PartKind):
    def find(self, target: Target, code: CodeView) -> list[Place]:
        file = KeyFile.on_disk(target.path, code) if target.symbol else None
        return find_among(list(map(file.place, file.parts)), target.key) if file else []


KIND = KeyKind(KeyFile, FirstKeyFile)
