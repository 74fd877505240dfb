"""Tells code that a syntax error hides from code that is gone."""

import re

from codemem.code.view import CodeView
from codemem.linker.kinds import traits
from codemem.schema.memory import Place
from codemem.schema.targets import Target

SYNTAX_ERROR = "syntax error"


def error_hiding(lost: Place, code: CodeView) -> str:
    """Return the error in the file where some code was, if that file still spells its name."""
    name = Target(lost.path, lost.key).name
    file = code.source_file(lost.path) if name else None
    if not (file and file.problem.startswith(SYNTAX_ERROR)):
        return ""
    spelled = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", "\n".join(file.shown_lines))
    return file.problem if spelled or traits(lost.kind).is_assembled else ""
