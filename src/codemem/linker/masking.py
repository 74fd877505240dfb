"""The text of a file, fit to be shown or stored. Nothing shows code that did not pass through here.

`text.masking` knows secrets by their shapes and names. This adds what takes a path or a parser.
"""

import posixpath
import re
from typing import TYPE_CHECKING

from codemem.code.view import CodeView
from codemem.indexer.source import LARGEST_SOURCE, masked_source
from codemem.text.decoding import decode
from codemem.text.masking import hidden, masked
from codemem.text.secret_names import may_name_a_secret, names_a_secret
from codemem.text.secrets import REDACTED, find_secrets

if TYPE_CHECKING:
    from codemem.linker.parts.keys import KeyFile

_ASSIGNMENT = r"""(?<![\w.-])([\w.-]++)["']?[ \t]*+[:=][ \t]*+(?=\S)"""
_NOTHING_BUT_SECRETS = r"(?:\.(?:pgpass|htpasswd|key)|(?:^|/)\.?secrets/[^./]+(?:\.txt)?)\Z"
_SECRET_MANIFEST = r"""(?m)^kind: *["']?Secret\b"""
_MANIFEST_DATA = r"(?m)^(?:stringData|data):.*(?:\n(?:[ #{].*)?$)*"


def shown_lines(path: str, code: CodeView) -> list[str]:
    """Return a file's lines as they are on disk now. Line 1 is at index 0."""
    if file := code.source_file(path):
        return file.shown_lines
    return masked_lines(path, code.content(path, LARGEST_SOURCE) or b"", code)


def masked_lines(path: str, raw: bytes, code: CodeView) -> list[str]:
    """Return the lines of any version of a file."""
    from codemem.linker.parts.keys import KeyFile

    text = decode(raw)
    if (dialect := code.dialect(path)) and not dialect.is_masked_as_text:
        return masked_source(dialect, text).split("\n")
    if KeyFile.reads(path):
        text = "\n".join(_plainly_masked(path, raw, KeyFile, code))
    return _masked_text(path, text).split("\n")


def searchable_text(path: str, text: str) -> str:
    """Mask a file that is not source, without the time that parsing its keys would take."""
    from codemem.linker.parts.settings import format_of

    if format_of(path):
        text = "\n".join(map(_cut_at_secret, text.split("\n")))
    return _masked_text(path, text).replace(REDACTED, "")


def _masked_text(path: str, text: str) -> str:
    from codemem.linker.parts.settings import format_of

    if not format_of(path) and _holds_only_secrets(path):
        text = re.sub(r"(?m)^(?!#|-----).+", REDACTED, text)
    if re.search(_SECRET_MANIFEST, text):  # One that is a template does not parse.
        text = re.sub(_MANIFEST_DATA, _without_values, text)
    return masked(text)


def first_masked_lines(path: str, raw: bytes, code: CodeView) -> list[str]:
    """Return what anchors of the first reading were made from. It is not fit to be shown."""
    from codemem.linker.parts.keys import FirstKeyFile

    return _plainly_masked(path, raw, FirstKeyFile, code)


def _plainly_masked(path: str, raw: bytes, reader: "type[KeyFile]", code: CodeView) -> list[str]:
    """Hide secret settings, and well-known secrets."""
    text = decode(raw)
    lines = hidden(text, (secret[:2] for secret in find_secrets(text))).split("\n")
    if not reader.reads(path):
        return lines
    # Going by the line also covers comments, and a file that does not parse.
    lines = list(map(_cut_at_secret, lines))
    file = reader.of(path, raw, code)
    for secret in file.secrets if file else ():
        for index in range(secret.line - 1, min(secret.last_line, len(lines))):
            line = lines[index]
            assigned = re.search(_ASSIGNMENT, line) if index == secret.line - 1 else None
            kept = assigned.end() if assigned else len(line) - len(line.lstrip())
            lines[index] = line[:kept] + REDACTED
    return lines


def _cut_at_secret(line: str) -> str:
    for assigned in re.finditer(_ASSIGNMENT, line):
        if may_name_a_secret(assigned[1]) and line[assigned.end() :].strip() not in ("{", "["):
            return line[: assigned.end()] + REDACTED
    return line


def _holds_only_secrets(path: str) -> bool:
    name, suffix = posixpath.splitext(posixpath.basename(path))
    is_named_so = suffix in ("", ".txt") and names_a_secret(name)
    return is_named_so or bool(re.search(_NOTHING_BUT_SECRETS, path))


def _without_values(block: re.Match[str]) -> str:
    return re.sub(r"(?m)^( ++(?:[\w.-]+: ++)?+)(?!\{\{).+", rf"\1{REDACTED}", block[0])
