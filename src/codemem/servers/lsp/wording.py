"""What the editor shows of a memory."""

import textwrap
from pathlib import Path

from codemem.memory.review import needs_review
from codemem.schema.memory import CHANGED, MISSING, TEAM
from codemem.schema.results import Attachment, Memory
from codemem.text.display import byline, origin_of, plural, shortened
from codemem.text.markup import escaped, fence_for
from codemem.text.times import local_day
from codemem.views.editor import Pin

_MOST_IN_HOVER = 8
_LONGEST_SUMMARY = 70
_LONGEST_TEXT = 2_000
_ACTIVE_TOKENS = {"html_block", "html_inline", "image"}


def summary(memory: Memory) -> str:
    text = " ".join((memory.title or memory.content)[:400].split())
    first, *more = textwrap.wrap(text, _LONGEST_SUMMARY) or [""]
    return first.rstrip(".,;:") + "…" if more else first


def is_stale(pin: Pin) -> bool:
    return needs_review(pin.memory, pin.link)


def staleness(pin: Pin) -> str:
    if pin.link.status == MISSING:
        perhaps = " or ".join(pin.link.candidates[:3])
        return f"{pin.place.name} is gone" + (f" (it may now be {perhaps})" if perhaps else "")
    when = "confirmed" if pin.memory.confirmed_at else "written"
    what = "has changed" if pin.link.status == CHANGED else "uses code that has changed"
    reason = f" ({pin.link.reason})" if pin.link.reason else ""
    return f"{pin.place.name} {what} since this was {when}{reason}"


def lens_title(pins: list[Pin]) -> str:
    stale = sum(pin.link.status != MISSING and is_stale(pin) for pin in pins)
    count = plural(len(pins), "memory", "memories")
    about = "" if pins[0].span else " about this file"
    return f"{count}{about}{f', {stale} stale' if stale else ''}: {summary(pins[0].memory)}"


def hover_text(pins: list[Pin], *, as_markdown: bool) -> str:
    cards = [card(pin, as_markdown=as_markdown) for pin in pins[:_MOST_IN_HOVER]]
    if len(pins) > _MOST_IN_HOVER:
        cards.append(f"… and {len(pins) - _MOST_IN_HOVER} more")
    return ("\n\n---\n\n" if as_markdown else "\n\n").join(cards)


def card(pin: Pin, *, as_markdown: bool = True) -> str:
    memory = pin.memory
    facts = (
        memory.repository and f"from the repository {origin_of(memory)}",
        memory.version_note,
        not pin.is_certain and f"if this calls {pin.place.name}",
        memory.category or memory.type,
        memory.scope != TEAM and memory.scope,
        byline(memory.author, memory.agent),
        local_day(memory.created_at),
        memory.due_at and f"due {local_day(memory.due_at)}",
        memory.id,
    )
    footer = " · ".join(fact for fact in facts if fact)
    warning = f"⚠ {staleness(pin)}." if is_stale(pin) else ""
    content = shortened(memory.content, _LONGEST_TEXT)
    attached = ", ".join(each.name for each in memory.attachments)
    parts = [memory.title, content, attached and f"Attached: {attached}", warning, footer]
    if as_markdown:
        title = memory.title and f"**{escaped(memory.title)}**"
        # Another repository's Markdown is shown as it was typed, links and all.
        text = _fenced(content) if memory.repository else _inert(content)
        links = ", ".join(map(_link_to, memory.attachments))
        parts = [
            title,
            text,
            links and f"Attached: {links}",
            escaped(warning),
            f"*{escaped(footer)}*",
        ]
    return "\n\n".join(filter(None, parts))


def _link_to(attachment: Attachment) -> str:
    name = escaped(attachment.name.replace("[", "(").replace("]", ")"))
    return f"[{name}]({Path(attachment.path).as_uri()})" if attachment.path else f"{name} (missing)"


def _inert(markdown: str) -> str:
    """Keep a memory's Markdown, unless it holds HTML, loads an image or leaves a block open."""
    from markdown_it import MarkdownIt

    references: dict[str, object] = {}
    blocks = MarkdownIt().parse(f"{markdown}\n\n---", references)
    kinds = {token.type for block in blocks for token in (block, *(block.children or ()))}
    if blocks[-1].type == "hr" and not references and kinds.isdisjoint(_ACTIVE_TOKENS):
        return markdown
    return _fenced(markdown)


def _fenced(markdown: str) -> str:
    fence = fence_for(markdown)
    return f"{fence}text\n{markdown}\n{fence}"
