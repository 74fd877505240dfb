"""Memories and findings as a model reads them."""

from collections.abc import Iterable, Iterator

from codemem.recall.render import item, markdown, tokens, within_budget
from codemem.schema.findings import NOTE, CheckReport, Finding
from codemem.schema.memory import STALE
from codemem.schema.results import Memory
from codemem.schema.review import Review
from codemem.servers.mcp.budget import NOTICE_TOKENS, fit, left_out
from codemem.text.display import byline
from codemem.text.times import local_day
from codemem.wording.attachments import attachment_lines
from codemem.wording.findings import by_memory, finding_lines, outcome_lines
from codemem.wording.lines import MOST_LISTED, Line
from codemem.wording.review import closing_lines, opening, verdict
from codemem.wording.rules import breach_lines, exception_lines

_RECEIPT_TOKENS = 200


def listing(memories: list[Memory], budget: int) -> str:
    fitted = within_budget(memories, budget - NOTICE_TOKENS)
    rest = len(memories) - len(fitted)
    return markdown(fitted) + (left_out(rest, "memories") if rest else "")


def receipt(memory: Memory) -> str:
    """Show a memory that the model knows the text of already."""
    return markdown([memory], _RECEIPT_TOKENS) or f"({memory.type} {memory.id})\n"


def exceptions(memory: Memory) -> str:
    lines = exception_lines(memory.rule or {}, MOST_LISTED)
    return "".join(f"  {line.for_model()}\n" for line in lines)


def whole(memory: Memory, changes: list[Finding], logs: Iterable[Line], budget: int) -> str:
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
    lines = [*item(memory).splitlines(), *exceptions(memory).splitlines()]
    lines.append("  " + "; ".join(f"{name}: {fact}" for name, fact in facts.items() if fact))
    lines += (line for change in changes for line in _finding(change, whole=True))
    lines += (f"  {line.for_model()}" for line in (*attachment_lines(memory), *logs) if line.spans)
    return fit(lines, budget)


def findings(report: CheckReport, budget: int, *, show_all: bool) -> str:
    return _findings_after(outcome_lines(report, show_all=show_all), report, budget, show_all)


def review_page(review: Review, budget: int, *, show_all: bool) -> str:
    """The memories in doubt leave the other parts up to half of the budget."""
    rest = [
        line.for_model()
        for line in closing_lines(review, show_all=show_all, is_short=True)
        if line.spans
    ]
    room = max(budget - tokens("\n".join(rest)) - NOTICE_TOKENS, budget // 2)
    text = _findings_after([verdict(review), opening(review)], review, room, show_all).rstrip()
    return f"{text}\n{fit(rest, budget - tokens(text))}"


def _findings_after(start: Iterable[Line], report: CheckReport, budget: int, show_all: bool) -> str:
    memories = by_memory(report, show_all=show_all)
    text = "".join(f"{line.for_model()}\n" for line in start)
    text += "".join(f"Not checked: {file.path}\n" for file in report.unreadable)
    for count, (memory, own) in enumerate(memories):
        lines = receipt(memory).splitlines()
        lines += (line.for_model() for line in breach_lines(report, memory.id, show_all=show_all))
        lines += (line for each in own for line in _finding(each))
        room = budget - tokens(text) - NOTICE_TOKENS
        if count and tokens("\n".join(lines)) > room:
            return text + left_out(len(memories) - count, "memories")
        text += fit(lines, room) + "\n"
    return text


def _finding(finding: Finding, *, whole: bool = False) -> Iterator[str]:
    link = finding.link
    where = f" at {link.path}:{link.line}" if link.line else ""
    state = link.status if link.status in STALE else "in doubt"
    minor = " It seems minor." if finding.level == NOTE else ""
    yield f"  {link.stored_as} is {state}{where}.{minor}"
    if link.candidates:
        yield f"    It may have gone to: {', '.join(link.candidates)}"
    yield from (line.for_model() for line in finding_lines(finding, whole=whole))
