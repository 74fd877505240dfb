"""What `check` or `review` found, as GitHub's workflow commands, Markdown and SARIF 2.1.0."""

import os
import re
import sys
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from codemem.cli.terminal import print_json, print_lines, safe, say
from codemem.git.running import find_repository
from codemem.schema.answers import Remnant
from codemem.schema.findings import ERROR, NOTE, WARNING, Breach, CheckReport, Finding
from codemem.schema.frozen import replace
from codemem.schema.memory import CHANGED, MISSING, TEAM
from codemem.schema.results import Memory
from codemem.schema.review import Review
from codemem.schema.version import __version__
from codemem.text.display import sentence, shortened
from codemem.text.markup import code_span, escaped
from codemem.wording.findings import minor_changes, summary
from codemem.wording.lines import CODE, Line
from codemem.wording.review import closing_lines, opening, parts, tests_line, verdict

_LONGEST_TEXT = 600
_LONGEST_DIFF = 2_000
_UNREADABLE = "unreadable"
_BREACH, _POSSIBLE_BREACH = "breach", "possible-breach"
_LEFT_BEHIND, _STALE_DOC = "left-behind", "stale-doc"
_RULES = {
    CHANGED: "A memory's code has changed",
    MISSING: "A memory's code is missing",
    _UNREADABLE: "A memory cannot be read",
    _BREACH: "A rule is broken",
    _POSSIBLE_BREACH: "A rule may be broken",
}
_REVIEW_RULES = {
    _LEFT_BEHIND: "Code uses what is gone, or no longer fits it",
    _STALE_DOC: "A doc names what is gone",
}
_TITLES = _RULES | _REVIEW_RULES
_MENTION = re.compile(r"(?<!\w)@(?=\w)")  # In a comment it would summon somebody.
_SARIF_ESCAPES = {"[": "\\[", "]": "\\]", "{": "{{", "}": "}}"}
_SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


class Annotation(NamedTuple):
    rule: str
    level: str
    path: Path
    line: int
    message: str
    subject: str  # The memory's id, its file, or the name that is left behind.
    target: str = ""
    diff: str | None = None


def print_github(report: CheckReport, root: Path, show_all: bool) -> None:
    for each in _annotations(report, root, show_all):
        title = f"{_TITLES[each.rule]} ({each.subject})"
        diff = f"\n\n{shortened(each.diff, _LONGEST_DIFF)}" if each.diff else ""
        where = f"file={_property(each.path.as_posix())},line={each.line}"
        text = _data(each.message + diff)
        level = "notice" if each.level == NOTE else each.level
        sys.stdout.write(f"::{level} {where},title={_property(title)}::{text}\n")
    if isinstance(report := _of_the_team(report), Review):
        print_lines([verdict(report), opening(report)])
        print_lines(closing_lines(report, show_all=show_all, is_short=True))
    else:
        say(_summary(report))


def print_markdown(report: CheckReport, root: Path, show_all: bool) -> None:
    """List every finding: GitHub shows only ten annotations of each level."""
    annotations = _annotations(report, root, show_all)
    if isinstance(report := _of_the_team(report), Review):
        _print_page(report, annotations, show_all)
        return
    say(_summary(report), "\n")
    for each in annotations:
        say(_as_item(each))


def _print_page(review: Review, annotations: list[Annotation], show_all: bool) -> None:
    say("**", _marked_up(verdict(review)), "** ", _marked_up(opening(review)))
    rules = [each for each in annotations if each.rule in (_BREACH, _POSSIBLE_BREACH)]
    notes = [each for each in annotations if each.rule in (CHANGED, MISSING, _UNREADABLE)]
    _print_part("Rules broken", list(map(_as_item, rules)))
    _print_part("Notes in doubt", list(map(_as_item, notes)))
    for part in parts(review, show_all=show_all):
        rest = [f"- … and {part.omitted:,} more"] if part.omitted else []
        _print_part(part.heading, [*(f"- {_marked_up(item)}" for item in part.items), *rest])
    if review.changes:
        say("\n", _marked_up(tests_line(review, show_all=show_all)))


def _print_part(heading: str, items: list[str]) -> None:
    if items:
        say(f"\n### {heading}\n\n", "\n".join(items))


def _as_item(each: Annotation) -> str:
    where = code_span(f"{each.path.as_posix()}:{each.line}")
    lines = "\\\n  ".join(map(_as_text, filter(None, each.message.split("\n"))))
    return f"- **{each.level}** {where} ({_as_text(each.subject)}): {lines}"


def _marked_up(line: Line) -> str:
    return "".join(
        (code_span if CODE in each.styles else _as_text)(each.text) for each in line.spans
    )


def _as_text(text: str) -> str:
    return _MENTION.sub("@\N{WORD JOINER}", escaped(text))


def print_sarif(report: CheckReport, root: Path, show_all: bool) -> None:
    settling = "Run `codemem check` to see each change, and how to settle it."
    rules = [
        _rule(rule, ", so what the memory says may no longer hold.", settling) for rule in _RULES
    ]
    if isinstance(report, Review):
        rules += (
            _rule(rule, ".", "Run `codemem review` to see them all.") for rule in _REVIEW_RULES
        )
    run = {
        "tool": {"driver": {"name": "codemem", "version": __version__, "rules": rules}},
        "results": [_result(annotation) for annotation in _annotations(report, root, show_all)],
    }
    print_json({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule: str, ending: str, advice: str) -> dict[str, Any]:
    return {
        "id": f"codemem/{rule}",
        "shortDescription": {"text": _TITLES[rule]},
        "fullDescription": {"text": _TITLES[rule] + ending},
        "help": {"text": advice},
    }


def _summary(report: CheckReport) -> str:
    return f"{summary(report)} {minor_changes(report)}".rstrip()


def _of_the_team(report: CheckReport) -> CheckReport:
    """Others read a CI log."""
    return replace(
        report,
        memories=[memory for memory in report.memories if memory.scope == TEAM],
        findings=[found for found in report.findings if found.memory_file],
        breaches=[found for found in report.breaches if found.memory_file],
        possible_breaches=[found for found in report.possible_breaches if found.memory_file],
    )


def _annotations(report: CheckReport, root: Path, show_all: bool) -> list[Annotation]:
    """Paths start at the top of the repository."""
    repository = find_repository(root)
    within = root.relative_to(repository.top) if repository else Path()
    memories = {memory.id: memory for memory in report.memories}
    annotations = [
        Annotation(_UNREADABLE, ERROR, Path(path), 1, f"It is skipped, because {reason}.", path)
        for path, reason in ((file.path, file.reason.rstrip(".")) for file in report.unreadable)
    ]
    report = _of_the_team(report)
    annotations += (_of_breach(_BREACH, each) for each in report.breaches)
    annotations += (_of_breach(_POSSIBLE_BREACH, each) for each in report.possible_breaches)
    for finding in report.findings:
        if (memory := memories.get(finding.memory_id)) and (show_all or finding.level != NOTE):
            annotations.append(_annotation(finding, memory))
    if isinstance(report, Review):
        annotations += (_of_remnant(_LEFT_BEHIND, each) for each in report.left_behind)
        annotations += (_of_remnant(_STALE_DOC, each) for each in report.docs)
    return [each._replace(path=Path(os.path.normpath(within / each.path))) for each in annotations]


def _of_remnant(rule: str, each: Remnant) -> Annotation:
    level = NOTE if each.is_unsure else WARNING
    message, target = f"`{each.name}` {each.reason}.", f"{each.path} {each.symbol} {each.text}"
    return Annotation(rule, level, Path(each.path), each.line or 1, message, each.name, target)


def _of_breach(rule: str, breach: Breach) -> Annotation:
    lines = [
        sentence(breach.reason),
        breach.text,
        shortened(breach.note, _LONGEST_TEXT),
        f"If that is meant, run: {breach.command}",
    ]
    message = "\n".join(filter(None, lines))
    about = breach.memory_id, f"{breach.path} {breach.reason} {breach.text}"
    return Annotation(rule, breach.level, Path(breach.path), breach.line or 1, message, *about)


def _annotation(finding: Finding, memory: Memory) -> Annotation:
    """Missing code is shown on its memory."""
    link = finding.link
    path = Path(finding.memory_file or "" if link.status == MISSING else link.path)
    what = "has changed" if link.status == CHANGED else "uses code that has changed"
    what = "is missing" if link.status == MISSING else f"{what}: {finding.reason}"
    what += f": {finding.reason}" if memory.rule and link.status == MISSING else ""
    lines = [
        f"{link.stored_as} {what}. Does this still hold?",
        shortened("\n".join(filter(None, (memory.title, memory.content))), _LONGEST_TEXT),
        f"Caused by {finding.cause}." if finding.cause else "",
        f"It may now be: {', '.join(link.candidates)}" if link.candidates else "",
        f"If so, run: {finding.command}",
    ]
    message = "\n".join(filter(None, lines))
    about = memory.id, link.stored_as, "\n".join(finding.lines) or finding.diff
    rule = MISSING if link.status == MISSING else CHANGED
    return Annotation(rule, finding.level, path, link.line or 1, message, *about)


def _result(annotation: Annotation) -> dict[str, Any]:
    fingerprint = sha256(f"{annotation.subject} {annotation.target}".encode()).hexdigest()[:32]
    # In SARIF's plain text, square brackets make a link and braces a placeholder.
    text = annotation.message.translate(str.maketrans(_SARIF_ESCAPES))
    line = annotation.line
    location = {
        "artifactLocation": {"uri": quote(annotation.path.as_posix()), "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": 2},
    }
    return {
        "ruleId": f"codemem/{annotation.rule}",
        "level": annotation.level,
        "message": {"text": text},
        "locations": [{"physicalLocation": location}],
        # GitHub reads only the second.
        "partialFingerprints": {
            "codememLink/v1": fingerprint,
            "primaryLocationLineHash": f"{fingerprint[:16]}:1",
        },
    }


def _data(text: str) -> str:
    return safe(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


PRINTERS = {"github": print_github, "markdown": print_markdown, "sarif": print_sarif}
