"""The answers to an editor's questions about a document."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from lsprotocol import types

from codemem.schema.findings import ERROR, Breach
from codemem.schema.memory import MISSING, Place
from codemem.servers.lsp import wording
from codemem.servers.lsp.documents import Document
from codemem.text.display import sentence, shortened
from codemem.views.buffer import Span
from codemem.views.editor import Pin

REMEMBER = "codemem.remember"
CONFIRM = "codemem.confirm"
OPEN = "codemem.open"
LIST = "codemem.list"

_LONGEST_NOTE = 300
_COMMENT_LINE = re.compile(r"\s*(?:#+|//+!?|/\*+|\*+/?|--)(?:\s+|$)(.*?)\s*(?:\*/)?\s*")


def hover(document: Document, position: types.Position, as_markdown: bool) -> types.Hover | None:
    line, column = document.line_and_column(position)
    pins = _once(document.editor.pins_under_cursor(document.path, document.text, line, column))
    if not pins:
        return None
    kind = types.MarkupKind.Markdown if as_markdown else types.MarkupKind.PlainText
    text = wording.hover_text(pins, as_markdown=as_markdown)
    return types.Hover(types.MarkupContent(kind, text), document.range_of(pins[0].span))


def lenses(document: Document) -> list[types.CodeLens]:
    groups: dict[Span | None, list[Pin]] = {}
    for pin in document.pins():
        if pin.span or pin.place.target == document.path:
            groups.setdefault(pin.span, []).append(pin)
    return [
        types.CodeLens(document.range_of(span), _opening(document, wording.lens_title(pins), pins))
        for span, group in groups.items()
        if (pins := _once(group))
    ]


def diagnostics(document: Document, breaches: Sequence[Breach] = ()) -> list[types.Diagnostic]:
    """`breaches` are those of the whole project."""
    broken = [
        _of_breach(document, breach, span)
        for breach in breaches
        if breach.path == document.path and (span := document.editor.span_of(breach, document.text))
    ]
    return broken + [_diagnostic(document, pin) for pin in document.pins() if _is_marked(pin)]


def actions(
    document: Document, selection: types.Range, context: types.CodeActionContext
) -> Sequence[types.Command | types.CodeAction]:
    line = selection.start.line + 1
    place = document.editor.place_at(document.path, document.text, line)
    here = _once([pin for pin in document.pins() if _is_at(pin, place, line)])
    confirming = [
        _command(
            document,
            CONFIRM,
            _titled("Confirm that it still holds", pin),
            id=pin.memory.id,
            fingerprint=pin.link.fingerprint,
        )
        for pin in here
        if pin.link.status != MISSING and wording.is_stale(pin)
    ]
    # An editor that asks by itself shows a light bulb for any answer.
    if context.only or context.trigger_kind == types.CodeActionTriggerKind.Automatic:
        fix = types.CodeActionKind.QuickFix
        wanted = confirming if fix in (context.only or [fix]) else []
        return [types.CodeAction(command.title, fix, command=command) for command in wanted]
    remember = partial(_command, document, REMEMBER, line=selection.start.line)
    comment = _comment_in(document.text_in(selection))
    last_line = selection.end.line - (selection.end.character == 0)
    lines = document.editor.place_at(document.path, document.text, line, last_line + 1)
    about_lines = remember("Remember something about these lines", last_line=last_line)
    return [
        *confirming,
        *([remember("Remember this comment", text=comment)] if comment else []),
        remember(f"Remember something about {place.name}"),
        *([about_lines] if lines != place and not comment else []),
        *(_opening(document, _titled("Open memory", pin), [pin]) for pin in here),
    ]


def listing(document: Document) -> list[dict[str, Any]]:
    """Describe each memory of a document, for a client that shows them in a list."""
    return [
        {
            "id": pin.memory.id,
            "summary": wording.summary(pin.memory),
            "about": pin.place.name,
            "status": pin.link.status,
            "fingerprint": pin.link.fingerprint,
            "doubtful": wording.is_stale(pin),
            "line": document.range_of(pin.span).start.line,
            "markdown": wording.card(pin),
        }
        for pin in document.pins()
    ]


def _is_marked(pin: Pin) -> bool:
    """Code that an unsaved edit has removed leaves nothing to mark."""
    is_placed = pin.span or not pin.place.key or pin.link.status == MISSING
    return bool(is_placed) and wording.is_stale(pin)


def _diagnostic(document: Document, pin: Pin) -> types.Diagnostic:
    return types.Diagnostic(
        range=document.range_of(pin.span),
        message=f"{wording.staleness(pin)}: {wording.summary(pin.memory)}",
        severity=types.DiagnosticSeverity.Warning,
        source="codemem",
        code=pin.memory.id,
    )


def _of_breach(document: Document, breach: Breach, span: Span) -> types.Diagnostic:
    severities = types.DiagnosticSeverity
    return types.Diagnostic(
        range=document.range_of(span),
        message=f"{sentence(breach.reason)} {shortened(breach.note, _LONGEST_NOTE)}",
        severity=severities.Error if breach.level == ERROR else severities.Warning,
        source="codemem",
        code=breach.memory_id,
    )


def _is_at(pin: Pin, place: Place, line: int) -> bool:
    if pin.span:
        return pin.place.key == place.key or pin.span.line == line
    return line == 1 or pin.place.target == place.target


def _titled(verb: str, pin: Pin) -> str:
    return f"{verb}: {wording.summary(pin.memory)}"


def _opening(document: Document, title: str, pins: list[Pin]) -> types.Command:
    return _command(document, OPEN, title, ids=[pin.memory.id for pin in pins])


def _command(document: Document, name: str, title: str, **request: Any) -> types.Command:
    return types.Command(title, name, arguments=[{"uri": document.uri, **request}])


def _once(pins: list[Pin]) -> list[Pin]:
    first: dict[str, Pin] = {}
    for pin in pins:
        first.setdefault(pin.memory.id, pin)
    return list(first.values())


def _comment_in(selected: str) -> str:
    """Return the words of a selection that is nothing but a comment."""
    lines = [_COMMENT_LINE.fullmatch(line) for line in selected.strip().split("\n")]
    return " ".join(line[1] for line in lines if line).strip() if all(lines) else ""
