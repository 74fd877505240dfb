"""The memory file format: YAML front matter over a Markdown body."""

from typing import Any

from codemem.memory import front_matter
from codemem.memory.conflicts import has_conflict
from codemem.memory.fields import FIELDS, check_content, check_fields
from codemem.schema.errors import CodememError
from codemem.schema.memory import ATTACHMENTS, TYPES, Record, StoredLink
from codemem.schema.rules import RULE

FORMAT = 1
# Other tools' notes use these keys too, for values that we cannot take.
_COMMON_KEYS = ("id", "type", "category", "author", "version", "context")


def parse(text: str, scope: str, fallback_id: str, fallback_time: str) -> Record:
    """Read a memory file. The fallbacks serve one written by hand."""
    if has_conflict(text):
        raise CodememError(
            "it holds merge conflict markers (`codemem check --fix` settles those in anchors; "
            "to quote some, fence them with ```)"
        )
    header, body = front_matter.split(text)
    check_format(header.values.get("format"))
    fields: dict[str, Any] = {"id": fallback_id, "created_at": fallback_time}
    fields |= file_fields(header.values)
    return Record(content=check_content(body), scope=scope, **fields)


def file_fields(values: dict[str, Any]) -> dict[str, Any]:
    """Check front matter. In a note from elsewhere, a value that does not fit is set aside."""
    foreign = {
        name: values[name]
        for name in _COMMON_KEYS
        if "format" not in values and name in values and _is_foreign(name, values[name])
    }
    if isinstance(values.get(RULE), str | list):  # The key is older than rules, in some notes.
        foreign[RULE] = values[RULE]
    if _is_foreign(ATTACHMENTS, values.get(ATTACHMENTS)):  # So is this one.
        foreign[ATTACHMENTS] = values[ATTACHMENTS]
    fields = check_fields({name: values[name] for name in values if name not in foreign})
    if isinstance(foreign.get("type"), str) and "category" not in fields:
        fields |= check_fields({"category": foreign.pop("type")})
    if foreign:
        fields |= check_fields({"metadata": foreign | fields.get("metadata", {})})
    return fields


def _is_foreign(name: str, value: Any) -> bool:
    try:
        check_fields({name: value})
    except CodememError:
        from difflib import get_close_matches

        is_misspelt = name == "type" and get_close_matches(str(value).lower(), TYPES, cutoff=0.8)
        return not is_misspelt
    return False


def guide_fields(text: str) -> dict[str, Any]:
    """Return what the front matter of a guide or note says of every memory made from it."""
    try:
        values = front_matter.split(text)[0].values
        fields = file_fields({name: values.get(name) for name in ("title", "type", "tags")})
    except CodememError:
        return {}
    return {name: value for name, value in fields.items() if name != "metadata"}


def check_format(found: object) -> None:
    if found is not None and found not in (FORMAT, str(FORMAT)):
        raise CodememError(f"its format, {found}, needs a newer codemem: run `codemem update`")


def unknown_values(text: str) -> dict[str, Any]:
    """Return what a file's front matter holds besides our own keys."""
    values = front_matter.split(text)[0].values
    unknown = (name for name in values if name not in FIELDS and name != "format")
    return {name: front_matter.typed(values[name]) for name in unknown}


def file_values(text: str) -> dict[str, Any] | None:
    """Return a memory file's values as an export would hold them, or None for other Markdown."""
    try:
        header, body = front_matter.split(text)
    except CodememError:
        return None
    known = {name: value for name, value in header.values.items() if name in (*FIELDS, "format")}
    return known | {"content": body, "extra": unknown_values(text)} if "format" in known else None


def render(record: Record, previous: str = "") -> str:
    """Write a memory file. Unknown keys, and unchanged ones, keep their text in `previous`."""
    old = front_matter.split(previous)[0]
    unchanged = file_fields(old.values)
    values = {"format": FORMAT, **stored_values(record)}
    if not old.values:
        return f"---\n{front_matter.dump(values)}---\n{record.content}\n"
    blocks = []
    for name in dict.fromkeys([*values, *old.values]):
        is_ours = name in FIELDS or name == "format"
        is_same = name in unchanged and unchanged[name] == getattr(record, name)
        if name in old.blocks and (is_same or not is_ours or name == "format"):
            blocks.append(old.blocks[name])
        elif name in values:
            blocks.append(front_matter.dump({name: values[name]}))
        elif not is_ours:
            blocks.append(front_matter.dump({name: front_matter.typed(old.values[name])}))
    return f"---\n{''.join(blocks)}---\n{record.content}\n"


def stored_values(record: Record) -> dict[str, Any]:
    """Return the fields worth writing down, in the form that `check_fields` reads."""
    values = {
        name: getattr(record, name)
        for name in FIELDS
        if name == "type" or getattr(record, name) != Record._field_defaults.get(name)
    }
    if record.links:
        values["links"] = [_link_values(link) for link in record.links]
    return values


def _link_values(link: StoredLink) -> dict[str, Any]:
    values = link._asdict()
    unknown: dict[str, Any] = values.pop("unknown")
    values["files"] = list(link.files) or None
    return {name: value for name, value in values.items() if value not in ("", None)} | unknown
