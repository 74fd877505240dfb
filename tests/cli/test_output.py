import os
import subprocess

import pytest

from codemem import __version__
from support import CODEMEM

HOSTILE = "\x1b[2J\x9b0m[bold red]x[/] \x07\n::error::no\n  ::set-output name=a::b"


def test_memory_text_cannot_drive_a_terminal_or_a_runner(cli):
    memory = cli.json("remember", HOSTILE, "--title", "\x1b]0;title", "--at", "Cart.total")
    assert memory["content"] == HOSTILE
    for command in (["list"], ["show", memory["id"]], ["recall", "--at", "Cart.total"]):
        shown = cli(*command).out
        assert "[bold red]x[/]" in shown
        assert not set(shown) & set("\x1b\x9b\x07")
        assert not any(line.lstrip().startswith("::") for line in shown.splitlines())


def test_a_failure_exits_2_with_nothing_on_stdout(cli):
    for command in (["show", "nothing"], ["list", "--limit", "0"], ["recall", "--line", "3"]):
        outcome = cli(*command, "--json")
        assert (outcome.code, outcome.out) == (2, "") and outcome.err.startswith("error: ")
    assert cli("-C", "no/such/folder", "status").code == 2
    assert cli("recall", "--no-such-option").code == 2


def test_version_and_completion(cli):
    assert cli("--version").out == f"codemem {__version__}\n"
    assert "--install-completion" in cli("--help").out


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_leaves_early_is_neither_an_error_nor_a_failed_check(shop, unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        done = subprocess.run(
            [*CODEMEM, "list"], cwd=shop, env=environment, stdout=pipe, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(os.name == "nt", reason="It needs a POSIX shell")
@pytest.mark.parametrize(
    ("script", "code", "complaint"),
    [('"$@" <&- >&-', 0, ""), ('mkdir a && cd a && rmdir ../a && "$@"', 2, "has been deleted")],
)
def test_closed_streams_or_a_deleted_folder_are_no_fault(shop, script, code, complaint):
    command = ["sh", "-c", script, "sh", *CODEMEM, "learn"]
    done = subprocess.run(command, cwd=shop, capture_output=True, text=True)
    assert done.returncode == code and complaint in done.stderr


def test_an_empty_answer_says_why(cli):
    assert "codemem remember" in cli("list").out
    cli.json("remember", "Totals are in cents.")
    assert cli("list", "--tag", "other").out == "No memories match.\n"
    assert "fits in 3 tokens" in cli("recall", "totals", "--budget", "3").out
