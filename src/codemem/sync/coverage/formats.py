"""Reads the formats of coverage reports."""

import json
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from codemem.sync.coverage.report import Report
from codemem.text.decoding import decode

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

FORMATS = (
    "coverage.py's data file or JSON, LCOV, Go's profile, the XML of Cobertura, JaCoCo or Clover, "
    "or the JSON of Istanbul or SimpleCov"
)
TELLING_BYTES = 8192
_LONGEST_BLOCK = 100_000  # Lines.
_XML_PROLOGUE = r"(?s)(?:<!--.*?-->\s*+|<[?!][^>]*+>\s*+)*+"
_FIRST_VALUE = r'\{\s*+"[^"\n]*+"\s*+:\s*+\{'


def reader_of(start: bytes) -> Callable[[bytes], Report] | None:
    """Tell a report's format from how it starts."""
    signs = {
        "SQLite format 3": _data_file,
        _FIRST_VALUE + r'[^{}]*"(?:branch_coverage|show_contexts)"': _coverage_py,
        _FIRST_VALUE + r'(?:\s*+"coverage"\s*+:\s*+\{|[^{}]*"simplecov_version")': _simplecov,
        _FIRST_VALUE + r'(?s:.*?)"(?:statementMap|fnMap|branchMap)"\s*+:': _istanbul,
        _FIRST_VALUE + r'\s*+"lines"\s*+:\s*+\{\s*+"total"': _without_lines,
        _XML_PROLOGUE + r"<(?:coverage|report)[\s>]": _xml,
        r"(?:TN:.*+\s++)*+SF:": _lcov,
        r"mode: (?:set|count|atomic)\s": _go_profile,
    }
    text = decode(start[:TELLING_BYTES]).lstrip()
    return next((read for sign, read in signs.items() if re.match(sign, text)), None)


def _data_file(content: bytes) -> Report:
    from codemem.sync.coverage.data_file import read_data_file

    return read_data_file(content)


def _without_lines(content: bytes) -> Report:
    raise ValueError("it is a summary of coverage, without the lines. Give coverage-final.json")


def _coverage_py(content: bytes) -> Report:
    report = Report()
    for path, about in json.loads(decode(content))["files"].items():
        covered = report.files[path]
        covered.lines |= dict.fromkeys(map(int, about["missing_lines"]), False)
        for line in set(about["executed_lines"]).difference(about.get("excluded_lines", ())):
            covered.add_line(line, True)
        for line, names in about.get("contexts", {}).items():
            covered.contexts[int(line)] = set(names) - {""}
    return report


def _istanbul(content: bytes) -> Report:
    report = Report()
    for path, about in json.loads(decode(content)).items():
        covered = report.files[path]
        for number, statement in about["statementMap"].items():
            covered.add_line(statement["start"]["line"], about["s"][number])
        for number, function in about["fnMap"].items():
            start = function.get("decl", function["loc"])["start"]
            covered.add_function(start["line"], about["f"][number])
    return report


def _simplecov(content: bytes) -> Report:
    """`.resultset.json` has a result for each suite, and `coverage.json` is one result."""
    document = json.loads(decode(content))
    runs: dict[str, list[list[Any]]] = {}
    for result in [document] if "coverage" in document else document.values():
        for path, about in result["coverage"].items():
            runs.setdefault(path, []).append(about if isinstance(about, list) else about["lines"])
    report = Report(skip_marker=rb"\s*#\s*:nocov:")
    for path, counts in runs.items():
        for line, of_suites in enumerate(zip(*counts, strict=False), 1):
            hits = [count for count in of_suites if isinstance(count, int)]
            # A suite that never loaded a file only guesses which of its lines can run.
            if any(hits) or len(hits) == len(of_suites):
                report.files[path].add_line(line, sum(hits))
    return report


def _xml(content: bytes) -> Report:
    from xml.etree import ElementTree

    try:
        root = ElementTree.fromstring(decode(content).lstrip())
    except ElementTree.ParseError as error:
        raise ValueError(f"its XML is broken ({error})") from None
    if root.tag == "report":
        return _jacoco(root)
    return _cobertura(root) if root.find("project") is None else _clover(root)


def _cobertura(root: "Element") -> Report:
    report = Report(folders=[(source.text or "").strip() for source in root.iter("source")])
    for listed in root.iter("class"):
        covered = report.files[listed.attrib["filename"]]
        for line in listed.iterfind("lines/line"):
            covered.add_line(line.attrib["number"], line.attrib["hits"])
        for method in listed.iter("method"):
            first = method.find("lines/line")
            # Without a count of its own, a method may be one that the compiler made up.
            if first is not None and ("hits" in method.attrib or float(first.attrib["hits"])):
                covered.add_function(first.attrib["number"], first.attrib["hits"])
    return report


def _jacoco(root: "Element") -> Report:
    report = Report(runs_definitions=False)
    for package in root.iter("package"):
        for file in package.iter("sourcefile"):
            path = f"{package.attrib['name']}/{file.attrib['name']}".lstrip("/")
            for line in file.iter("line"):
                report.files[path].add_line(line.attrib["nr"], line.attrib["ci"])
    return report


def _clover(root: "Element") -> Report:
    report = Report()
    for file in root.iter("file"):
        covered = report.files[file.get("path") or file.attrib["name"]]
        for line in file.iter("line"):
            hits = line.get("count") or int(line.attrib["truecount"]) + int(
                line.attrib["falsecount"]
            )
            add = covered.add_function if line.get("type") == "method" else covered.add_line
            add(line.attrib["num"], hits)
        # PHPUnit counts a method's own line where it can run, but does not list it as a statement.
        if (metrics := file.find("metrics[@coveredstatements]")) is not None:
            counts = metrics.attrib
            covered.stated = int(counts["coveredstatements"]), int(counts["statements"])
    return report


def _lcov(content: bytes) -> Report:
    report, path = Report(), ""
    starts: dict[str, list[str]] = {}  # By name or number, in order: one name may have several.
    for line in decode(content).splitlines():
        tag, _, value = line.strip().partition(":")
        if tag == "DA":
            if not (counted := re.match(r"(\d++),(-?\d[\d.e+]*+)", value)):
                raise ValueError(f"{line[:80]!r} is not a line's number and its count")
            report.files[path].add_line(counted[1], counted[2])
        elif tag == "FN" and (declared := re.fullmatch(r"(\d++),(?:(\d++),)?(.*)", value)):
            first, last, name = declared.groups()
            # coverage.py, which lists functions after lines, takes defining a one-liner for a call.
            if first != last or path not in report.files:
                starts.setdefault(name, []).append(first)
        elif tag == "FNDA":
            hits, _, name = value.partition(",")
            if starts.get(name):
                report.files[path].add_function(starts[name].pop(0), hits)
        elif tag == "FNL":  # LCOV 2.2 numbers its functions.
            number, start, *_ = value.split(",")
            starts[number] = [start]
        elif tag == "FNA":
            number, hits, *_ = value.split(",")
            report.files[path].add_function(starts[number][0], hits)
        elif tag in ("SF", "end_of_record"):
            path, starts = value, {}
    if path:
        raise ValueError(f"it ends in the middle of {path}")
    return report


def _go_profile(content: bytes) -> Report:
    report = Report(has_module_paths=True, runs_definitions=False)
    text = decode(content)
    # A block used to start at its brace, on a line that the block before it ends on. In newer
    # profiles it starts at its first statement, and may end at the very start of a line.
    starts_at_brace = not re.search(r",\d++\.1 ", text)
    for line in filter(None, map(str.strip, text.splitlines())):
        if block := re.fullmatch(r"(.+):((\d++)\.\d++,(\d++)\.\d++) (\d++) (\d++)", line):
            covered, last = report.files[block[1]], int(block[4]) - block[2].endswith(".1")
            first = min(int(block[3]) + starts_at_brace, last)
            covered.add_block(block[2], first, int(block[5]), int(block[6]) > 0)
            for number in range(first, min(last, first + _LONGEST_BLOCK) + 1):
                covered.add_line(number, block[6])
        elif not line.startswith("mode:"):
            raise ValueError(f"{line[:80]!r} is not a line of a profile")
    return report
