"""The export formats, JSON Lines and Markdown. Both hold the same values for each memory."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from codemem.memory.attachments import check_attached
from codemem.memory.fields import FIELDS
from codemem.memory.markdown import FORMAT, stored_values
from codemem.schema.errors import CodememError
from codemem.schema.memory import ATTACHMENTS, TEXT, Attached, Record
from codemem.schema.results import plain
from codemem.schema.rules import RULE
from codemem.text.display import inert
from codemem.text.markup import fence_for
from codemem.text.times import local_day

Values = dict[str, Any]
_OPENING = "<!-- codemem export -->"
_MARK = "<!-- codemem: "
_FENCE = re.compile("`{3,}")
# What would be read as HTML or as the document's own structure.
_NEEDS_FENCE = re.compile(r"<\S|```|~~~|^[^\S\n]*#", re.MULTILINE)
# JSON allows these in a string, but terminals obey them, and some readers end a line at them.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|(?<=#)#(?=\\[|vso\\[)")


class Item(NamedTuple):
    """What a file holds for one memory, not yet checked, or else why it cannot be read."""

    where: str
    values: Any = None
    problem: str = ""


def exported_values(record: Record, files: Iterable[Attached]) -> Values:
    """Return every field, so that a script need not know the defaults."""
    fields = {name: plain(getattr(record, name)) for name in FIELDS if name != RULE}
    fields |= stored_values(record) | {ATTACHMENTS: list(map(attached_values, files))}
    opening = {"format": FORMAT, "id": record.id, "content": record.content, "scope": record.scope}
    return opening | fields


def attached_values(file: Attached) -> Values:
    content = (
        {"text": file.text} if file.type == TEXT else {"base64": b64encode(file.data).decode()}
    )
    return {"name": file.name, "type": file.type} | content


def attached_from(values: Values) -> Attached:
    """Undo `attached_values`. The type that is stated counts for nothing."""
    name, text = str(values.get("name")), values.get("text")
    if isinstance(text, str):
        return check_attached(name, text.encode(errors="replace"))
    try:
        return check_attached(name, b64decode(values.get("base64") or "", validate=True))
    except (TypeError, ValueError):
        raise CodememError(f"the attachment {name!r} is not valid base64") from None


def write_json_lines(memories: Iterable[Values]) -> str:
    return "".join(_json(values) + "\n" for values in memories)


def write_json(memories: Iterable[Values]) -> str:
    return _json({"memories": list(memories)}) + "\n"


def read_json_lines(text: str) -> Iterator[Item]:
    for number, line in enumerate(text.split("\n"), 1):
        # Joining files can leave a byte order mark in the middle, and DOS ends one with Ctrl-Z.
        if line := line.strip().strip("\ufeff\x1a"):
            yield _parsed(number, line)


def whole_document(text: str) -> Any:
    """Return the one JSON document that a text is, or None."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def write_markdown(memories: Iterable[Values]) -> str:
    return "\n".join([f"{_OPENING}\n# Memories\n", *map(_section, memories)])


def is_markdown_export(text: str) -> bool:
    return text.lstrip().startswith(_OPENING) or f"\n{_MARK}{{" in text


def read_markdown(text: str) -> Iterator[Item]:
    lines = text.split("\n")
    position = 0
    while position < len(lines):
        line = lines[position].strip()
        position += 1
        if line.startswith(_MARK):
            item = _parsed(position, line.removeprefix(_MARK).removesuffix("-->"))
            try:
                content, position = _body(lines, position)
            except CodememError as error:
                item, content = item._replace(problem=str(error)), ""
            if isinstance(item.values, dict):
                item.values.setdefault("content", content)
            yield item


def _section(values: Values) -> str:
    content = values["content"]
    shown = inert(content)
    hidden = {name: value for name, value in values.items() if value not in (None, [], {}, ())}
    if shown == content:
        del hidden["content"]
    if _NEEDS_FENCE.search(shown):
        fence = fence_for(shown)
        shown = f"{fence}\n{shown}\n{fence}"
    heading = values["title"] or f"{values['category'] or values['type']} {values['id']}"
    targets = ", ".join(link["at"] for link in values["links"])
    attached = ", ".join(file["name"] for file in values[ATTACHMENTS])
    day = local_day(values["created_at"])
    facts = " · ".join(
        filter(None, (values["scope"], day, targets, attached and f"with {attached}"))
    )
    comment = re.sub("[<>]|(?<=-)-", _escape, _json(hidden))
    return f"## {_prose(heading)}\n\n{_prose(facts)}\n{_MARK}{comment} -->\n\n{shown}\n"


def _body(lines: list[str], start: int) -> tuple[str, int]:
    """Return a memory's text, and the position after it."""
    while start < len(lines) and not lines[start].strip():
        start += 1
    opening = lines[start].strip() if start < len(lines) else ""
    if _FENCE.fullmatch(opening):
        for end in range(start + 1, len(lines)):
            if lines[end].strip() == opening:
                return "\n".join(lines[start + 1 : end]), end + 1
        raise CodememError(f"its text has no closing {opening}")
    end = start
    while end < len(lines) and not lines[end].startswith(("## ", _MARK, _OPENING)):
        end += 1
    return "\n".join(lines[start:end]), end


def _parsed(line_number: int, text: str) -> Item:
    where = f"line {line_number}"
    try:
        return Item(where, json.loads(text))
    except json.JSONDecodeError as error:
        return Item(where, problem=f"it is not valid JSON ({error.msg}, column {error.colno})")
    except (ValueError, RecursionError):
        return Item(where, problem="it nests too deep, or holds too long a number")


def _json(value: Any) -> str:
    return _UNSAFE.sub(_escape, json.dumps(value, ensure_ascii=False))


def _escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"


def _prose(text: str) -> str:
    return re.sub(r"[\\`*<\[]|\b_", r"\\\g<0>", inert(" ".join(text.split())))
