"""What `check` found, for CI: GitHub's workflow commands and job summary, and SARIF 2.1.0."""

import os
import sys
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from codemem.cli.terminal import print_json, safe, say
from codemem.git.running import find_repository
from codemem.memory.review import minor_changes
from codemem.schema.findings import ERROR, NOTE, Breach, CheckReport, Finding
from codemem.schema.memory import CHANGED, MISSING
from codemem.schema.results import Memory
from codemem.schema.version import __version__
from codemem.text.display import sentence, shortened
from codemem.text.markup import code_span, escaped
from codemem.wording.findings import summary

_LONGEST_TEXT = 600
_LONGEST_DIFF = 2_000
_UNREADABLE = "unreadable"
_BREACH, _POSSIBLE_BREACH = "breach", "possible-breach"
_RULES = {
    CHANGED: "A memory's code has changed",
    MISSING: "A memory's code is missing",
    _UNREADABLE: "A memory cannot be read",
    _BREACH: "A rule is broken",
    _POSSIBLE_BREACH: "A rule may be broken",
}
_SARIF_ESCAPES = {"[": "\\[", "]": "\\]", "{": "{{", "}": "}}"}
_SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


class Annotation(NamedTuple):
    rule: str
    level: str
    path: Path
    line: int
    message: str
    subject: str  # The memory's id, or its file.
    target: str = ""
    diff: str | None = None


def print_github(report: CheckReport, root: Path, show_all: bool) -> None:
    for each in _annotations(report, root, show_all):
        title = f"{_RULES[each.rule]} ({each.subject})"
        diff = f"\n\n{shortened(each.diff, _LONGEST_DIFF)}" if each.diff else ""
        where = f"file={_property(each.path.as_posix())},line={each.line}"
        text = _data(each.message + diff)
        level = "notice" if each.level == NOTE else each.level
        sys.stdout.write(f"::{level} {where},title={_property(title)}::{text}\n")
    say(_summary(report))


def print_markdown(report: CheckReport, root: Path, show_all: bool) -> None:
    """List every finding: GitHub shows only ten annotations of each level."""
    say(_summary(report), "\n")
    for each in _annotations(report, root, show_all):
        where = code_span(f"{each.path.as_posix()}:{each.line}")
        lines = "\\\n  ".join(map(escaped, filter(None, each.message.split("\n"))))
        say(f"- **{each.level}** {where} ({escaped(each.subject)}): {lines}")


def print_sarif(report: CheckReport, root: Path, show_all: bool) -> None:
    rules = [
        {
            "id": f"codemem/{rule}",
            "shortDescription": {"text": title},
            "fullDescription": {"text": f"{title}, so what the memory says may no longer hold."},
            "help": {"text": "Run `codemem check` to see each change, and how to settle it."},
        }
        for rule, title in _RULES.items()
    ]
    run = {
        "tool": {"driver": {"name": "codemem", "version": __version__, "rules": rules}},
        "results": [_result(annotation) for annotation in _annotations(report, root, show_all)],
    }
    print_json({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]})


def _summary(report: CheckReport) -> str:
    report = _of_the_team(report)
    return f"{summary(report)} {minor_changes(report)}".rstrip()


def _of_the_team(report: CheckReport) -> CheckReport:
    """Others read a CI log."""
    return replace(
        report,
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
    return [each._replace(path=Path(os.path.normpath(within / each.path))) for each in annotations]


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
