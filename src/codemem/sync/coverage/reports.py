"""Reads the formats of coverage reports."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from codemem.schema.coverage import FileCoverage, new_file_coverage
from codemem.text.decoding import decode

Report = dict[str, FileCoverage]  # By path, as the report spells it.
_TELLING_BYTES = 4096
_USUAL_NAMES = (".coverage", "coverage.json", "coverage.xml", "coverage.out", "lcov.info")
_LONGEST_BLOCK = 100_000  # Lines.


def reader_of(file: Path) -> Callable[[Path], Report] | None:
    """Tell a report's format from how it starts."""
    if not file.is_file():  # Looking into a pipe would use it up.
        return None
    with open(file, "rb") as stream:
        start = decode(stream.read(_TELLING_BYTES)).lstrip()
    if not start and file.name in _USUAL_NAMES:
        return lambda _: {}  # What a test run that failed early leaves behind.
    signs = {
        "SQLite format 3": _data_file,
        r'\{\s*+"meta"\s*+:\s*+\{[^{}]*"(?:branch_coverage|show_contexts)"': _json,
        r"(?s)(?=<)(?:.*?\n|.*?>)?\s*+<coverage\b": _cobertura,
        r"(?:TN|SF):": _lcov,
        r"mode: (?:set|count|atomic)\s": _go_profile,
    }
    return next((read for sign, read in signs.items() if re.match(sign, start)), None)


def _data_file(file: Path) -> Report:
    from codemem.store.coverage_file import read_coverage_file

    return read_coverage_file(file)


def _json(file: Path) -> Report:
    return {
        path: FileCoverage(
            set(map(int, about["executed_lines"])),
            set(map(int, about["executed_lines"] + about["missing_lines"])),
            {int(line): set(names) - {""} for line, names in about.get("contexts", {}).items()},
        )
        for path, about in json.loads(decode(file.read_bytes()))["files"].items()
    }


def _cobertura(file: Path) -> Report:
    from xml.etree import ElementTree

    try:
        root = ElementTree.parse(file).getroot()
    except ElementTree.ParseError as error:
        raise ValueError(f"its XML is broken ({error})") from None
    sources = [source.text or "" for source in root.iter("source")]
    report: Report = defaultdict(new_file_coverage)
    for listed in root.iter("class"):
        name = listed.attrib["filename"]
        is_relative = len(sources) == 1 and not re.match(r"/|\w:", name)
        covered = report[f"{sources[0].strip()}/{name}" if is_relative else name]
        for line in listed.iter("line"):
            _add(covered, int(line.attrib["number"]), line.attrib["hits"])
    return report


def _lcov(file: Path) -> Report:
    report: Report = defaultdict(new_file_coverage)
    path = ""
    for line in decode(file.read_bytes()).splitlines():
        tag, _, value = line.strip().partition(":")
        if tag == "DA":
            if not (counted := re.match(r"(\d++),(-?\d[\d.e+]*+)", value)):
                raise ValueError(f"{line[:80]!r} is not a line's number and its count")
            _add(report[path], int(counted[1]), counted[2])
        elif tag in ("SF", "end_of_record"):
            path = value
    if path:
        raise ValueError(f"it ends in the middle of {path}")
    return report


def _go_profile(file: Path) -> Report:
    report: Report = defaultdict(new_file_coverage)
    for line in filter(None, decode(file.read_bytes()).splitlines()):
        if block := re.fullmatch(r"([^:]++):(\d++)\.\d++,(\d++)\.\d++ (\d++) (\d++)", line.strip()):
            first, last = int(block[2]), int(block[3])
            # A block starts at its brace, on a line that the block before it ends on.
            for number in range(min(first + 1, last), min(last, first + _LONGEST_BLOCK) + 1):
                _add(report[block[1]], number, block[5])
        elif not line.startswith("mode:"):
            raise ValueError(f"{line[:80]!r} is not a line of a profile")
    return report


def _add(covered: FileCoverage, line: int, hits: str) -> None:
    assert covered.runnable is not None
    covered.runnable.add(line)
    if float(hits) > 0:
        covered.ran.add(line)
