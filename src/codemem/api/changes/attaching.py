"""Checks the pictures and logs that a memory is given, and adds them to its record."""

import re
from collections.abc import Iterable
from pathlib import Path

from codemem.api.arguments import OneOrMore, several
from codemem.api.core import Core
from codemem.linker.masking import masked_lines
from codemem.memory.attached_files import file_of, read_all_attached
from codemem.memory.attachments import (
    LARGEST_PICTURE,
    MOST_ATTACHMENTS,
    check_attached,
    free_name,
    stored_name,
)
from codemem.schema.errors import CodememError
from codemem.schema.memory import TEXT, Attached, Record
from codemem.sync.need import NOTHING
from codemem.text.secret_guard import OVERRIDE_ADVICE, refuse_secrets
from codemem.text.secrets import REDACTED
from codemem.workspace.root import DATA_FOLDER

# Settings and keys have every sort of name, so an agent is told what it may take.
_LOG_NAME = r"(?i)[^.].*\.(?:log|txt|out|err|trace)(?:\.[\d-]+)?"
_LEFT_OUT_BY_LOGGER = r"(?i)[\[<](?:filtered|hidden|masked|redacted)[\]>]"


def read_files(core: Core, paths: OneOrMore, *, allow_secrets: bool) -> list[Attached]:
    files = []
    for given in several(paths):
        path = _within_reach(core, given) if core.agent else Path(given)
        try:
            with open(path, "rb") as opened:
                file = check_attached(path.name, opened.read(LARGEST_PICTURE + 1))
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise CodememError(f"{given!r} cannot be attached: {reason}.") from None
        if core.agent and file.type == TEXT and not re.fullmatch(_LOG_NAME, path.name):
            raise CodememError(
                f"An agent may attach only pictures and logs (.log, .txt, .out), not {given}."
            )
        source = "/".join(path.absolute().parts[-2:])
        if not allow_secrets:
            refuse_secret_file(core, file, source)
        files.append(file._replace(name=_masking_name(core, file, source, file.name)))
    return files


def _masking_name(core: Core, file: Attached, source: str, name: str) -> str:
    """A copy is masked by its name alone, so that must hide all that its source's path did."""
    if file.type != TEXT:
        return name
    code = core.view(NOTHING).code
    there, here = (masked_lines(path, file.data, code) for path in (source, name))
    pairs = zip(there, here, strict=False)
    shows_more = any(REDACTED in old and new not in (old, REDACTED) for old, new in pairs)
    return f"{Path(name).stem.lstrip('.')}-secret.txt" if shows_more else name


def _within_reach(core: Core, given: str) -> Path:
    """An agent's own tools may be kept to the project, and this is no way around that."""
    workspace = core.workspace
    workspace.require_project()
    if workspace.contains(given):
        real = (workspace.root / given).resolve()
        folders = {name.lower() for name in real.relative_to(workspace.root).parts}
        is_ours = folders & {".git", DATA_FOLDER} or real.is_relative_to(workspace.user_folder)
        if not is_ours and real.is_file():
            return real
    raise CodememError(f"An agent may attach only the project's files, and {given!r} is not one.")


def refuse_secret_file(core: Core, file: Attached, path: str = "") -> None:
    """Refuse whatever would be masked if it were shown. A `path` may tell more than the name."""
    refuse_secrets({"attachment's name": file.name})
    if file.type != TEXT:
        return
    text = re.sub(_LEFT_OUT_BY_LOGGER, REDACTED, file.text)
    shown = masked_lines(path or file.name, text.encode(), core.view(NOTHING).code)
    for number, (line, masked) in enumerate(zip(text.split("\n"), shown, strict=False), 1):
        if line != masked:
            raise CodememError(
                f"Line {number} of {file.name} seems to hold a secret, so nothing was written. "
                f"Attach a copy without it{OVERRIDE_ADVICE}."
            )


def refuse_sharing_secrets(core: Core, record: Record) -> None:
    files, problems = read_all_attached(record)
    if problems:
        raise CodememError(
            f"{problems[0]} Nothing was shared. `codemem restore {record.id}` brings back a "
            f"missing file, and `codemem edit {record.id} --detach NAME` does without it."
        )
    for file in files:
        refuse_secret_file(core, file)


def with_attachments(
    core: Core, record: Record, files: Iterable[Attached], detached: Iterable[str] = ()
) -> Record:
    """Take some off, and add others. Their files reach their place when the record is written."""
    gone = {file_of(record, name) for name in detached}
    attachments = {name: file for name, file in record.attachments.items() if file not in gone}
    new = {stored_name(file, record.id): file for file in files}
    for stored, file in new.items():
        if stored not in attachments.values():
            name = free_name(file.name, attachments)
            if name != file.name:
                name = free_name(_masking_name(core, file, file.name, name), attachments)
            attachments[name] = stored
    if new and len(attachments) > MOST_ATTACHMENTS:
        raise CodememError(f"A memory can have {MOST_ATTACHMENTS} attachments at most.")
    for stored, file in new.items():
        core.writer.attachments.keep(record.scope, stored, file.data)
    if again := {name: file for name, file in record.attachments.items() if file in new}:
        core.writer.attachments.bring_back(record._replace(attachments=again))
    return record._replace(attachments=attachments)


def shown_attachment(core: Core, file: Attached) -> Attached:
    """A secret that was let in on purpose, or by hand, is still not put on a screen."""
    if file.type != TEXT:
        return file
    lines = masked_lines(file.name, file.data, core.view(NOTHING).code)
    return file._replace(data="\n".join(lines).encode())
