"""Tells code that a syntax error hides from code that is gone."""

import re

from codemem.code.view import CodeView
from codemem.linker.anchor_text import Anchor
from codemem.linker.kinds import traits
from codemem.schema.targets import Target

SYNTAX_ERROR = "syntax error"


def error_hiding(lost: Target, anchor: Anchor | None, code: CodeView) -> str:
    """Return a file's error, if it came after the anchor and the file still spells the name.

    An older one is more often the parser's fault, and did not hide the code then.
    """
    file = code.source_file(lost.path) if lost.name else None
    if not (file and file.problem.startswith(SYNTAX_ERROR)):
        return ""
    then = code.source_file_at(anchor.commit, lost.path) if anchor and anchor.commit else None
    is_assembled = anchor and traits(anchor.kind).is_assembled
    spelled = re.search(rf"(?<!\w){re.escape(lost.name)}(?!\w)", "\n".join(file.shown_lines))
    return file.problem if (spelled or is_assembled) and not (then and then.problem) else ""
