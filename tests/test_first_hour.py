"""Runs the commands of docs/first-hour.md.

They run on a small stand-in, where each must print at least one of the lines shown. Set
HEALTHCHECKS to a clone of the real application, and each must print them all.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

from support import REPOSITORY, commit, git, replace, write

GUIDE = (REPOSITORY / "docs/first-hour.md").read_text(encoding="utf-8")
STAND_IN = {
    "hc/api/models.py": """
        class Check:
            n_pings = 0

            def get_grace_start(self):
                '''Say when the grace period starts.'''
                result = self.due.astimezone(self.local_zone)
                return result
    """,
    "hc/api/tests/test_check_going_down_after.py": """
        from hc.api.models import Check

        def test_grace():
            assert Check().get_grace_start()
    """,
}


def steps():
    for block in re.findall(r"^```console\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL):
        for step in f"\n{block}".split("\n$ ")[1:]:
            command, *shown = step.strip().split("\n")
            yield command, [general(line) for line in shown if line != "…"]


def general(text):
    """Leave out what differs from run to run: ids, figures, plurals and the widths of columns."""
    return re.sub(r"(?m)^\w{10}  |[\d,.]+|\s+|\b(?:file|class|function|memor)\w*", "", text)


def application(root):
    if clone := os.environ.get("HEALTHCHECKS"):
        git(root, "clone", "-q", clone, ".")
        git(root, "checkout", "-qB", "master", re.search(r"to commit `(\w+)`", GUIDE)[1])
        return all
    git(root, "init", "-qb", "master")
    write(root, STAND_IN)
    commit(root, "Add checks")
    fixed = "result = result.astimezone(timezone.utc)\n        return result"
    replace(root / "hc/api/models.py", "return result", fixed)
    commit(root, "Mind DST")
    return any


def test_each_command_works_and_prints_what_is_shown(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    enough = application(tmp_path)
    assert len(list(steps())) > 15
    for command, shown in steps():
        done = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        printed = general(done.stdout)
        assert not shown or enough(line in printed for line in shown), f"{command}\n{done.stdout}"
