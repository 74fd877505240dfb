"""Checks what an import holds for one memory, and makes a record of it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from codemem.memory import front_matter
from codemem.memory.attachments import MOST_ATTACHMENTS
from codemem.memory.fields import FIELDS, check_content, check_fields
from codemem.memory.ids import derived_id
from codemem.memory.interchange import attached_from
from codemem.memory.kinds import with_kind
from codemem.memory.lifetimes import default_expiry, default_scope
from codemem.memory.markdown import check_format, file_fields
from codemem.memory.writer import checked_text
from codemem.schema.errors import CodememError
from codemem.schema.memory import ATTACHMENTS, WRITTEN_SCOPES, Attached, Record
from codemem.schema.rules import RULE
from codemem.schema.targets import Target
from codemem.text.display import choose
from codemem.text.secret_guard import refuse_secrets
from codemem.text.times import timestamp

_OURS = {*FIELDS, "format", "content", "scope", "extra", "successes", "failures"}
_WORKED_OUT = {"status", "source", "score", "why"}  # `list --json` and `recall --json` add these.


class Arrival(NamedTuple):
    record: Record
    front_matter: str  # The keys that codemem does not know, as a file would hold them.
    successes: int
    failures: int
    files: list[Attached]
    left_behind: list[str]  # The names of attachments that came without their content.


def check_arrival(values: Any, scope: str | None, *, allow_secrets: bool) -> Arrival:
    """`scope` overrides the one that is given."""
    if not isinstance(values, dict) or not isinstance(values.get("content"), str):
        raise CodememError('expected an object with a "content" text')
    check_format(values.get("format"))
    content = check_content(values["content"])
    files, left_behind, values = _attachments(values)
    fields = check_fields(values | {"links": _stored_links(values.get("links"))} | _rule(values))
    extra = _extra(values)
    if not allow_secrets:
        refuse_secrets({"content": content, **fields, "extra": extra})
    # An id made from the text is the same each time, so that importing again adds nothing.
    targets = (link.at for link in fields.get("links", ()))
    own_id = derived_id("import", " ".join(content.casefold().split()), *targets)
    fields = {"id": own_id, "created_at": timestamp()} | fields
    record = Record(**with_kind(fields | {"content": content}))
    scope = scope or choose("scope", values.get("scope") or default_scope(record), WRITTEN_SCOPES)
    record = record._replace(scope=scope)
    if "expires_at" not in values and "format" not in values:
        record = record._replace(expires_at=default_expiry(record))
    unknown = f"---\n{front_matter.dump(extra)}---\n" if extra else ""
    checked_text(record, unknown)
    runs = _count(values, "successes"), _count(values, "failures")
    return Arrival(record, unknown, *runs, files, left_behind)


def _attachments(values: dict[str, Any]) -> tuple[list[Attached], list[str], dict[str, Any]]:
    """Return the files, the names that have none, and the other values.

    Only content that the import itself holds is taken. No path in it is ever read.
    """
    extra = values.get("extra")
    given = values.get(ATTACHMENTS) or (extra.get(ATTACHMENTS) if isinstance(extra, dict) else None)
    others = values | {ATTACHMENTS: None}
    if isinstance(given, list) and all(map(_is_attachment, given)):
        if len(given) > MOST_ATTACHMENTS:
            raise CodememError(f"it has more than {MOST_ATTACHMENTS} attachments")
        whole = [each for each in given if each.keys() & {"text", "base64"}]
        names = [str(each["name"]) for each in given if each not in whole]
        return list(map(attached_from, whole)), names, others
    fields = file_fields({ATTACHMENTS: given, "metadata": values.get("metadata")})
    return [], list(fields.pop(ATTACHMENTS, ())), others | fields


def _is_attachment(item: Any) -> bool:
    """`list --json` gives a path in place of the content."""
    is_named = isinstance(item, dict) and "name" in item
    return is_named and not item.keys().isdisjoint(("text", "base64", "path"))


def _rule(values: dict[str, Any]) -> dict[str, Any]:
    """A release that knows no rules exports one among the keys that it does not know."""
    extra = values.get("extra")
    if not isinstance(extra, dict) or RULE not in extra:
        return {}
    return file_fields({RULE: extra[RULE], "metadata": values.get("metadata")})


def _stored_links(links: Any) -> Any:
    """Take the links that `list --json` shows as well as those that an export holds."""
    if not isinstance(links, list):
        return links
    stored = []
    for link in links:
        if not isinstance(link, Mapping) or "at" in link or "path" not in link:
            stored.append(link)
        elif link.get("explicit", True):
            stored.append(str(Target(str(link["path"] or ""), str(link.get("symbol") or ""))))
    return stored


def _extra(values: dict[str, Any]) -> dict[str, Any]:
    given = values.get("extra") or {}
    foreign = {name: values[name] for name in values if name not in _OURS | _WORKED_OUT}
    try:
        extra: dict[str, Any] = FIELDS["metadata"](given) | FIELDS["metadata"](foreign)
    except CodememError as error:
        raise CodememError(f"extra: {error}") from None
    return {name: value for name, value in extra.items() if name not in (*FIELDS, "format")}


def _count(values: dict[str, Any], name: str) -> int:
    count = values.get(name) or 0
    if not isinstance(count, int) or not 0 <= count < 10**9:
        raise CodememError(f"{name}: expected a whole number")
    return count
