"""Shows memories to a person."""

import textwrap
from collections.abc import Iterator

from codemem.cli.terminal import Styled, join, print_json, print_lines, safe, say, style, width
from codemem.memory.review import needs_review, settling_command
from codemem.recall.render import command_for_rest
from codemem.schema.memory import (
    CHANGED,
    DERIVED,
    FRESH,
    LINEAGE,
    MISSING,
    MOVED,
    STALE,
    TEAM,
    UNVERIFIED,
)
from codemem.schema.results import Link, Memory
from codemem.schema.targets import Target
from codemem.text.display import byline, origin_of, plural, sentence
from codemem.text.times import local_day, local_time, timestamp

STATUS_COLOURS = {
    FRESH: "green",
    MOVED: "blue",
    UNVERIFIED: "dim",
    CHANGED: "yellow",
    MISSING: "red",
}
_MOST_LINKS = 4
_MOST_DERIVED_LINKS = 2
_MOST_LINES = 10


def print_memories(memories: list[Memory], as_json: bool, nothing: str) -> None:
    if as_json:
        print_json({"memories": memories})
        return
    for position, memory in enumerate(memories):
        if position:
            say()
        print_card(memory)
    if not memories:
        say(style(nothing, "dim"))


def print_memory(memory: Memory, as_json: bool, done: str = "") -> None:
    """Show one memory whole, after a line that says what was done."""
    if as_json:
        print_json(memory)
        return
    if done:
        say(style(done, "green"))
    print_card(memory, whole=True)


def print_card(memory: Memory, *, whole: bool = False) -> None:
    print_heading(memory, whole=whole)
    if memory.version_note:
        say("  ", style(memory.version_note, "yellow"))
    shown = memory.links if whole else _telling_links(memory)
    for link in shown:
        print_link(link)
        if needs_review(memory, link) and not memory.repository:
            if link.reason and link.status != MISSING:
                say("    ", style(sentence(link.reason), "yellow"))
            say("    ", style(_way_out(memory, link), "dim"))
    if rest := len(memory.links) - len(shown):
        say("  ", style(f"… and {plural(rest, 'more link')}", "dim"))
    if memory.why:
        say("  ", style(f"why: {memory.why}", "dim"))


def _telling_links(memory: Memory) -> list[Link]:
    """Pick from many links those that are stale, then those for which it was recalled."""
    most = _MOST_DERIVED_LINKS if memory.scope == DERIVED else _MOST_LINKS
    named = set((memory.why or "").replace(",", " ").replace(";", " ").split())

    def interest(link: Link) -> tuple[bool, ...]:
        return link.doubtful, link.status in STALE, link.symbol in named, link.path in named

    links = memory.links
    return links if len(links) <= most else sorted(links, key=interest, reverse=True)[:most]


def print_heading(memory: Memory, *, whole: bool = False) -> None:
    """Show all of a memory but its links."""
    say(style(memory.id, "cyan"), "  ", style(" · ".join(_facts(memory)), "dim"))
    if memory.title:
        say("  ", style(memory.title, "bold"))
    lines = [line for line in _wrapped(memory.content) if whole or line.strip()]
    for line in lines if whole else lines[:_MOST_LINES]:
        say("  " if line else "", line)
    if len(lines) > _MOST_LINES and not whole:
        say("  ", style(f"… `{command_for_rest(memory)}` has the rest", "dim"))
    if memory.rule:
        from codemem.wording.rules import rule_lines

        print_lines(rule_lines(memory.rule, whole=whole), indent="  ")
    if memory.attachments:
        from codemem.wording.attachments import attachment_lines

        print_lines(attachment_lines(memory), indent="  ")


def print_link(link: Link) -> None:
    say("  ", link_line(link))
    for candidate in link.candidates:
        say("    ", style("may now be ", "dim"), candidate)


def _way_out(memory: Memory, link: Link) -> str:
    ways = [f"what changed: codemem show {memory.id}"]
    if link.status != MISSING or link.candidates:
        ways.append(f"if it still holds: {settling_command(memory.id, link)}")
    return " · ".join(ways)


def link_line(link: Link) -> Styled:
    where = f"{link.path}:{link.line}" if link.line else link.path
    now = Target(link.path, link.symbol or "")
    where, name = (str(now), "") if now.lines else (where, now.key)
    has_moved = link.status in (MOVED, CHANGED) and not link.stored_as.startswith(str(now))
    return join(
        style("→" if link.explicit else "·", "dim"),
        where,
        style(name, "bold"),
        style(f"[{link.status}]", STATUS_COLOURS[link.status]),
        style(f"was {link.stored_as}" if has_moved else "", "dim"),
        separator=" ",
    )


def _facts(memory: Memory) -> Iterator[str]:
    if memory.repository:
        yield f"from the repository {origin_of(memory)}"
    yield f"{memory.type}/{memory.category}" if memory.category else memory.type
    if memory.scope != TEAM:
        source = memory.source or memory.scope
        yield source[:17] if source.startswith("commit:") else source
    if who := byline(memory.author, memory.agent):
        yield who
    yield local_day(memory.created_at)
    if memory.key:
        yield f"key {memory.key}"
    if memory.tags:
        yield " ".join(f"#{tag}" for tag in memory.tags)
    yield from (f"{name}={value}" for name, value in memory.context.items())
    for how in LINEAGE:
        if others := getattr(memory, how):
            yield f"{how.replace('_', ' ')} {', '.join(others)}"
    if runs := (memory.successes or 0) + (memory.failures or 0):
        yield f"worked {memory.successes} of {runs} times"
    if memory.captured:
        yield "awaits review"
    if memory.done:
        yield "done"
    elif memory.due_at:
        yield f"due {local_day(memory.due_at)}"
    if memory.expires_at:
        tense = "expired" if memory.expires_at <= timestamp() else "expires"
        yield f"{tense} {local_time(memory.expires_at)}"


def _wrapped(content: str) -> list[Styled]:
    lines = safe(content).split("\n")
    if columns := width():
        lines = [
            part
            for line in lines
            for part in textwrap.wrap(line, max(columns - 2, 20), break_on_hyphens=False) or [""]
        ]
    return [safe(line) for line in lines]
