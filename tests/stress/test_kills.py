"""Commands that are killed, interrupted or starved lose nothing and leave nothing behind."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time

import pytest

from codemem import Project
from support import CODEMEM, git, replace, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and /proc")
COUNT = "MATCH (f:Function {function_name: 'total'}) RETURN count(f) AS n"


def codemem(root, *arguments, prefix=()):
    command = [*prefix, *CODEMEM, "-C", root, *arguments, "--json"]
    environment = os.environ | {"CODEMEM_DEBUG": "1"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=200)
    assert "Traceback" not in done.stderr and done.returncode in (0, 2), done.stderr
    return done


def running_in_session(session):
    found = []
    for pid in filter(str.isdigit, os.listdir("/proc")):
        try:
            with open(f"/proc/{pid}/stat") as file:
                state, _, _, its_session = file.read().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        if int(its_session) == session and state != "Z":
            found.append(pid)
    return found


def stop_midway(root, arguments, seconds, how):
    """Return what the command printed, if it got that far."""
    process = subprocess.Popen(
        [*CODEMEM, "-C", root, *arguments, "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        process.wait(seconds)
    except subprocess.TimeoutExpired:
        # A kill hits the command alone, and its workers must notice. Ctrl-C hits them all.
        (os.kill if how == signal.SIGKILL else os.killpg)(process.pid, how)
    printed = process.communicate(timeout=60)[0]
    deadline = time.monotonic() + 60
    while running_in_session(process.pid):
        assert time.monotonic() < deadline, "a worker was left behind"
        time.sleep(0.05)
    return printed if process.returncode == 0 else None


def test_kills_at_random_moments(shop, scale):
    rng = random.Random(scale)
    write(shop, {f"more/m{n}.py": f"def f{n}():\n    return {n}\n" for n in range(14)})
    first = json.loads(codemem(shop, "remember", "Version 0.", "--at", "Cart.total").stdout)
    acknowledged, took = {first["id"]}, {}
    for number in range(12 * scale):
        kind, arguments = rng.choice(
            [
                ("remember", ["remember", f"Note {number}.", "--at", "Cart.total"]),
                ("edit", ["edit", first["id"], f"Version {number}."]),
                ("cold", ["index", "--full"]),
                ("query", ["query", COUNT]),
                ("search", ["search", "add vat"]),
                ("impact", ["impact", "add_vat"]),
                ("history", ["history", "add_vat"]),
            ]
        )
        replace(shop / "src/shop/money.py", "VAT_RATES = ", f"N{number} = 0\nVAT_RATES = ")
        # The first run of each kind is timed, so that the moments cover it on any machine.
        seconds = took[kind] * rng.uniform(0.2, 1.1) if kind in took else 200
        started = time.monotonic()
        how = rng.choice([signal.SIGKILL] * 4 + [signal.SIGINT])
        printed = stop_midway(shop, arguments, seconds, how)
        took.setdefault(kind, time.monotonic() - started)
        if printed and kind == "remember":
            acknowledged.add(json.loads(printed)["id"])
        warned = []
        with Project(shop, on_warning=warned.append) as project:
            assert acknowledged <= {memory.id for memory in project.memories.list()}
            assert project.memories.show(first["id"]).content.startswith("Version")
        assert warned == []
    with Project(shop) as project:
        project.index()
        assert project.query(COUNT) == [{"n": 1}]
        assert project.search("add vat").results[0].symbol == "add_vat"
        assert project.graph.callers("add_vat").calls
    assert len(list((shop / ".codemem/cache").glob("*/graph-*"))) == 1


def test_a_disk_that_fills_up(shop, scale):
    """A limit on file size fails writes as a full disk does, and needs no privileges."""
    acknowledged = set()
    for kilobytes in [0, 40, 3000, 1, 8, 100, 300, 1000, 8000][: 3 * scale]:
        full = ("prlimit", f"--fsize={kilobytes * 1024}")
        for arguments in (["remember", f"At {kilobytes}.", "--at", "Cart"], ["index", "--full"]):
            done = codemem(shop, *arguments, prefix=full)
            assert done.returncode == 0 or "space" in done.stderr, done.stderr
            if done.returncode == 0 and arguments[0] == "remember":
                acknowledged.add(json.loads(done.stdout)["id"])
    with Project(shop) as project:
        assert acknowledged == {memory.id for memory in project.memories.list()} != set()
        assert project.query(COUNT) == [{"n": 1}]
    assert "cache" not in git(shop, "status", "--porcelain", "-uall")


def test_four_gigabytes_of_address_space_are_enough(shop):
    done = codemem(shop, "query", COUNT, prefix=("prlimit", f"--as={4 * 2**30}"))
    assert json.loads(done.stdout) == [{"n": 1}], done.stderr


def test_a_read_only_checkout_is_read_and_says_why_it_cannot_be_written(shop, scratch_home):
    # Root ignores permissions unless it gives up the right to.
    as_a_user = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()
    if as_a_user and (not shutil.which("setpriv") or subprocess.call([*as_a_user, "true"])):
        pytest.skip("root cannot give up its rights here")
    codemem(shop, "remember", "Kept.", "--at", "Cart.total")
    subprocess.run(["chmod", "-R", "a-w", shop], check=True)
    try:
        recalled = codemem(shop, "recall", "--at", "Cart.total", prefix=as_a_user)
        assert json.loads(recalled.stdout)["memories"][0]["content"] == "Kept.", recalled.stderr
        assert codemem(shop, "index", "--history", "9", prefix=as_a_user).returncode == 0
        assert list((scratch_home / "cache").rglob("graph.kuzu"))
        refused = codemem(shop, "remember", "More.", prefix=as_a_user)
        assert refused.returncode == 2 and "permissions" in refused.stderr
    finally:
        subprocess.run(["chmod", "-R", "u+w", shop], check=True)
