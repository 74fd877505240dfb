"""Runs the Action's own steps, with a stand-in for GitHub on the loopback address."""

import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml

from support import REPOSITORY, commit, git, write

pytestmark = pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs bash")
STEPS = yaml.safe_load((REPOSITORY / "action.yml").read_text())["runs"]["steps"]
REVIEW, COMMENT = "Review the change", "Comment on the pull request"


class GitHub(BaseHTTPRequestHandler):
    def answer(self):
        comments, url = self.server.comments, urlsplit(self.path)
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
        status, reply = 200, {}
        match self.command, url.path.removeprefix("/repos/ada/shop/issues/").split("/"):
            case _ if self.headers["Authorization"] != "Bearer may-write":
                status = 403
            case "GET", ["7", "comments"]:
                page = int(parse_qs(url.query)["page"][0])
                reply = comments[100 * (page - 1) : 100 * page]
            case "POST", ["7", "comments"]:
                comments.append({"id": len(comments), "user": {"type": "Bot"}, **sent})
            case "PATCH", ["comments", number]:
                comments[int(number)] |= sent
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PATCH = answer


@pytest.fixture
def github():
    with HTTPServer(("127.0.0.1", 0), GitHub) as server:
        server.comments = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def step(tmp_path, github):
    root = tmp_path / "checkout"
    root.mkdir()
    environment = os.environ | {
        "CODEMEM": shutil.which("codemem", path=os.path.dirname(sys.executable)),
        "PYTHON": sys.executable,
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
        "GITHUB_ACTION_PATH": str(REPOSITORY),
        "GITHUB_API_URL": f"http://127.0.0.1:{github.server_port}",
        "GITHUB_REPOSITORY": "ada/shop",
        "GITHUB_TOKEN": "may-write",
        "no_proxy": "*",
    }

    def run(name, page=None, **inputs):
        if page is not None:
            (tmp_path / "codemem-page.md").write_text(page, encoding="utf-8")
        script = next(each["run"] for each in STEPS if each.get("name") == name)
        given = environment | {"FAIL_ON": "missing", "NUMBER": "7", "PROJECT": "."} | inputs
        command = ["bash", "-eo", "pipefail", "-c", script]
        return subprocess.run(command, cwd=root, env=given, capture_output=True, text=True)

    return run


def test_a_failed_review_is_annotated_summed_up_and_commented(step, github, cli, tmp_path):
    root = tmp_path / "checkout"
    write(root, {"fees.py": "def fee():\n    pass\n", "cart.py": "import fees\nfees.fee()\n"})
    git(root, "init", "-q")
    cli("-C", root, "remember", "Fees are rounded down.", "--at", "fee", "--scope", "team")
    base = commit(root)
    write(root, {"fees.py": "RATE = 2\n"})
    done = step(REVIEW, BASE=base)
    assert done.returncode == 1
    assert "::warning file=cart.py,line=2," in done.stdout
    assert step(COMMENT).returncode == 0
    (comment,) = github.comments
    assert "### Left behind" in comment["body"]
    assert comment["body"].endswith((tmp_path / "summary.md").read_text())

    commit(root)
    assert "1 link missing" in step(REVIEW, BASE="").stdout


def test_there_is_one_comment_for_each_project_however_many_come_before(step, github):
    forged = {"user": {"type": "User"}, "body": "<!-- codemem review . -->\nMine."}
    github.comments += (forged | {"id": number} for number in range(100))
    step(COMMENT, "First.")
    step(COMMENT, "Other.", PROJECT="web")
    step(COMMENT, "Second.")
    texts = [each["body"].partition("\n")[2] for each in github.comments]
    assert texts == [*["Mine."] * 100, "Second.", "Other."]


def test_a_long_page_is_cut_and_a_lost_one_leaves_no_old_verdict(step, github):
    step(COMMENT, "- A finding.\n" * 10_000)
    assert github.comments[0]["body"].endswith("finding.\n\n… The job summary has the rest.\n")
    step(COMMENT, "")
    assert "could not review" in github.comments[0]["body"]


def test_a_token_that_may_not_write_fails_nothing(step, github):
    done = step(COMMENT, "Fine.", GITHUB_TOKEN="from-a-fork")
    assert (done.returncode, github.comments) == (0, [])
    assert done.stdout.startswith("::warning::No comment was written (HTTP Error 403")
