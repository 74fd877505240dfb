"""Memories and findings as a model reads them."""

from collections.abc import Iterator

from codemem.memory.review import minor_changes
from codemem.recall.render import item, markdown, tokens, within_budget
from codemem.schema.findings import NOTE, CheckReport, Finding
from codemem.schema.memory import STALE
from codemem.schema.results import Memory
from codemem.servers.mcp.budget import NOTICE_TOKENS, fit, left_out
from codemem.text.display import byline
from codemem.text.times import local_day

_RECEIPT_TOKENS = 200
_MOST_DIFF_LINES = 25


def listing(memories: list[Memory], budget: int) -> str:
    fitted = within_budget(memories, budget - NOTICE_TOKENS)
    rest = len(memories) - len(fitted)
    return markdown(fitted) + (left_out(rest, "memories") if rest else "")


def receipt(memory: Memory) -> str:
    """Show a memory that the model knows the text of already."""
    return markdown([memory], _RECEIPT_TOKENS) or f"({memory.type} {memory.id})\n"


def whole(memory: Memory, changes: list[Finding], budget: int) -> str:
    facts = {
        "scope": memory.scope,
        "by": byline(memory.author, memory.agent),
        "written": local_day(memory.created_at),
        "confirmed": memory.confirmed_at
        and f"{local_day(memory.confirmed_at)} by {memory.confirmed_by}",
        "expires": memory.expires_at,
        "importance": memory.importance,
        "tags": ", ".join(memory.tags),
        "key": memory.key,
        "done": memory.done and "yes",
    }
    lines = item(memory).splitlines()
    lines.append("  " + "; ".join(f"{name}: {fact}" for name, fact in facts.items() if fact))
    return fit([*lines, *(line for change in changes for line in _finding(change))], budget)


def findings(report: CheckReport, budget: int, *, show_all: bool) -> str:
    listed = [found for found in report.findings if show_all or found.level != NOTE]
    ids = {finding.memory_id for finding in listed}
    memories = [memory for memory in report.memories if memory.id in ids]
    minor = "" if show_all else minor_changes(report)
    minor = minor and f" {minor} `all` lists them."
    if not memories and report.unreadable:
        return f"Cannot be read, and so not checked: {', '.join(f.path for f in report.unreadable)}"
    if not memories:
        return f"Nothing needs attention. Memories checked: {report.checked:,}.{minor}"
    text = f"Memories that need attention: {len(memories):,} of {report.checked:,}.{minor}\n"
    for count, memory in enumerate(memories):
        own = (finding for finding in listed if finding.memory_id == memory.id)
        lines = [*receipt(memory).splitlines(), *(line for each in own for line in _finding(each))]
        room = budget - tokens(text) - NOTICE_TOKENS
        if count and tokens("\n".join(lines)) > room:
            return text + left_out(len(memories) - count, "memories")
        text += fit(lines, room) + "\n"
    return text


def _finding(finding: Finding) -> Iterator[str]:
    link = finding.link
    where = f" at {link.path}:{link.line}" if link.line else ""
    state = link.status if link.status in STALE else "in doubt"
    minor = f" It seems minor: {finding.reason}." if finding.level == NOTE else ""
    yield f"  {link.stored_as} is {state}{where}.{minor} If the memory holds: `{finding.command}`"
    if finding.cause:
        yield f"  Caused by {finding.cause}."
    if link.candidates:
        yield f"  It may have gone to: {', '.join(link.candidates)}"
    diff = (finding.diff or "").splitlines()
    diff = (finding.lines or diff) if len(diff) > _MOST_DIFF_LINES else (diff or finding.lines)
    yield from (f"      {line}" for line in diff[:_MOST_DIFF_LINES])
    if len(diff) > _MOST_DIFF_LINES:
        yield f"      … and {len(diff) - _MOST_DIFF_LINES} more lines"
