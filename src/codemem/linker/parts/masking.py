"""Takes secrets out of text that is about to be hashed or shown, and keeps its lines in place."""

import re

from codemem.code.view import CodeView
from codemem.linker.parts.keys import KeyFile
from codemem.linker.parts.settings.secrecy import is_secret_name
from codemem.text.decoding import decode
from codemem.text.secrets import REDACTED, find_secrets

_ASSIGNMENT = re.compile(r"""(?<![\w.-])([\w.-]++)["']?[ \t]*+[:=][ \t]*+(?=\S)""")
_TYPED_STRING = re.compile(r"""(?:[\w&]{1,30} ?= ?|= ?)?(?=[bru]?["'`])""")


def masked_lines(path: str, raw: bytes, code: CodeView) -> list[str]:
    text = decode(raw)
    if not KeyFile.reads(path):
        return _redacted_in_place(text).split("\n")
    # Going by the line also covers comments, and a file that does not parse.
    lines = [_cut_at_secret(line) for line in _redacted_in_place(text).split("\n")]
    file = KeyFile.of(path, raw, code)
    for secret in file.secrets if file else ():
        for index in range(secret.line - 1, min(secret.last_line, len(lines))):
            line = lines[index]
            assigned = _ASSIGNMENT.search(line) if index == secret.line - 1 else None
            kept = assigned.end() if assigned else len(line) - len(line.lstrip())
            lines[index] = line[:kept] + REDACTED
    return lines


def without_secret_string(line: str) -> str:
    """Cut a line of code where it gives a string to a name that looks secret."""
    for assigned in _ASSIGNMENT.finditer(line):
        string = _TYPED_STRING.match(line, assigned.end())
        if string and is_secret_name(assigned[1]):
            return line[: string.end()] + REDACTED
    return line


def _cut_at_secret(line: str) -> str:
    for assigned in _ASSIGNMENT.finditer(line):
        if is_secret_name(assigned[1]) and line[assigned.end() :].strip() not in ("{", "["):
            return line[: assigned.end()] + REDACTED
    return line


def _redacted_in_place(text: str) -> str:
    pieces, position = [], 0
    for secret in find_secrets(text):
        line_ends = "\n" * text.count("\n", secret.start, secret.end)
        pieces += [text[position : secret.start], REDACTED, line_ends]
        position = secret.end
    return "".join(pieces) + text[position:]
