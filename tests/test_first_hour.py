"""Runs the commands of docs/first-hour.md, and the demo that tells the same story.

The guide's run on a small stand-in, where each must print at least one of the lines shown. Set
HEALTHCHECKS to a clone of the real application, and each must print them all.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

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
    "hc/front/views.py": "def _get_rw_project_for_user(request, code): ...\n",
    "hc/lib/curl.py": "import pycurl\n\ndef post():\n    return pycurl.Curl()\n",
}
INTEGRATION = """
    from hc.front.views import _get_rw_project_for_user
    from hc.lib.curl import post

    def add(request, code):
        project = _get_rw_project_for_user(request, code)
        post()
"""
STAND_IN |= {f"hc/integrations/{name}/views.py": INTEGRATION for name in ("apprise", *"bcde")}


def steps():
    for block in re.findall(r"^```console\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL):
        for step in f"\n{block}".split("\n$ ")[1:]:
            command, *shown = step.strip().split("\n")
            yield command, [general(line) for line in shown if line not in ("…", "")]


def general(text):
    """Leave out what differs from run to run: ids, figures, plurals and the widths of columns."""
    text = re.sub(r"(confirm|; memory) \S+", r"\1", text)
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


@pytest.fixture
def installed(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def test_each_command_works_and_prints_what_is_shown(tmp_path, installed):
    enough = application(tmp_path)
    assert len(list(steps())) > 15
    for command, shown in steps():
        done = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == (command == "codemem review"), f"{command}\n{done.stderr}"
        printed = general(done.stdout)
        assert not shown or enough(line in printed for line in shown), f"{command}\n{done.stdout}"


def test_the_readme_shows_only_output_that_the_guide_does():
    readme = (REPOSITORY / "README.md").read_text(encoding="utf-8")
    shown = re.search(r"^```console\n(.*?)^```", readme, re.MULTILINE | re.DOTALL)[1]
    assert [line for line in shown.splitlines() if line[:1] != "$" and line not in GUIDE] == []


def test_the_demo_fails_its_review_and_tells_the_agent(installed):
    demo = subprocess.check_output(["sh", REPOSITORY / "fixtures/demo.sh"], text=True)
    assert "1 breach of a rule, 1 link changed." in demo and "It exits with 1" in demo
    assert re.search(r"^```text\n(.*)", GUIDE, re.MULTILINE)[1] in demo
