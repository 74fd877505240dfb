"""Git hooks that index in the background, so that the next question need not wait."""

import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from codemem.git.running import run_git
from codemem.schema.errors import CodememError
from codemem.setup import launch
from codemem.workspace.root import DATA_FOLDER, Workspace

_HOOKS = ("post-checkout", "post-commit", "post-merge", "post-rewrite")
_SHEBANG = "#!/bin/sh\n"
_SHELL = re.compile(r"#!.*[/ ](?:ba|da|k|z)?sh\b")


@dataclass
class ShellBlock:
    """Lines at the top of a script, which may `exec` or `exit` before its end."""

    label: str
    program: str
    script: str

    def is_in(self, text: str) -> bool:
        return self.removed(text) != text

    def added(self, text: str) -> str:
        text = self.removed(text) or _SHEBANG
        if "\0" in text or (text.startswith("#!") and not _SHELL.match(text)):
            raise CodememError("it is not a shell script. Have it run `codemem index` yourself")
        first, _, rest = text.partition("\n") if text.startswith("#!") else ("", "", text)
        block = f"# >>> {self.label}\n{self.script}# <<< {self.label}\n"
        return f"{first}\n{block}{rest}" if first else block + rest

    def removed(self, text: str) -> str:
        label = re.escape(self.label)
        left = re.sub(rf"(?ms)^# >>> {label}\r?\n.*?^# <<< {label}\r?\n", "", text)
        return "" if left == _SHEBANG != text else left


def git_hooks(workspace: Workspace, *, team: bool) -> dict[Path, ShellBlock]:
    repository = workspace.repository
    if not repository:
        raise CodememError("this is not a git repository. Run `git init` first")
    listed = run_git(repository.top, "rev-parse", "--git-path", "hooks")
    folder = (repository.top / os.fsdecode(listed).rstrip("\r\n")).resolve()
    is_private = folder.is_relative_to(repository.common_dir)
    if team and (is_private or not folder.is_relative_to(repository.top)):
        raise CodememError(
            "git does not commit these hooks. Leave out --team, "
            "or set core.hooksPath to a folder of the repository"
        )
    root = workspace.root.relative_to(repository.top)
    program = launch.program() if is_private else ["codemem"]
    conditions = [
        # core.hooksPath may serve other repositories too.
        f"[ -d {shlex.quote((root if is_private else root / DATA_FOLDER).as_posix())} ]",
        f"command -v {shlex.quote(program[0])} >/dev/null",
    ]
    label = "codemem" if root == Path() else f"codemem in {root.as_posix()!r}"
    index = shlex.join([*program, "-C", root.as_posix(), "index"])
    return {
        folder / name: ShellBlock(label, program[0], _script(name, conditions, index))
        for name in _HOOKS
    }


def _script(hook: str, conditions: list[str], command: str) -> str:
    if hook != "post-rewrite":  # A rebase runs the others for each commit, and this one at its end.
        conditions = [*conditions, '[ ! -d "$(git rev-parse --git-path rebase-merge)" ]']
    return f"if {' && '.join(conditions)}; then\n  {command} </dev/null >/dev/null 2>&1 &\nfi\n"
