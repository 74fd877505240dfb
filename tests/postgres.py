"""PostgreSQL servers of the tests' own, on a private socket. Run it to install Debian's."""

import os
import shutil
import subprocess
import sys
import tempfile
from glob import glob
from pathlib import Path

_IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
_OWNER = {"user": "nobody", "cwd": "/"} if _IS_ROOT else {}  # The server refuses to run as root.
_SETTINGS = "listen_addresses = ''\nfsync = off\nfull_page_writes = off\n"


def programs():
    found = sorted(glob("/usr/lib/postgresql/*/bin/initdb")) or [shutil.which("initdb")]
    return found[-1] and Path(found[-1]).parent


class Server:
    """With `primary`, it is a streaming replica of that one."""

    def __init__(self, primary=None, settings=""):
        self.folder = Path(tempfile.mkdtemp(prefix="hub-", dir="/tmp"))  # A socket's path is short.
        self._data = self.folder / "data"
        if _IS_ROOT:
            shutil.chown(self.folder, _OWNER["user"])
        if primary:
            source = ("-h", primary.folder, "-U", "postgres")
            self._run("pg_basebackup", *source, "-R", "-N", "-c", "fast", "-D", self._data)
        else:
            self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "-N", self._data)
            rules = self._data / "pg_hba.conf"
            rules.write_text("local all guarded scram-sha-256\n" + rules.read_text())
        with open(self._data / "postgresql.conf", "a") as file:
            file.write(f"{_SETTINGS}unix_socket_directories = '{self.folder}'\n{settings}\n")
        self._run("pg_ctl", "-D", self._data, "-l", self.folder / "log", "-w", "start")

    def url(self, database="postgres", user="postgres"):
        return f"postgresql://{user}@/{database}?host={self.folder}"

    def close(self):
        self._run("pg_ctl", "-D", self._data, "-m", "immediate", "stop")
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [programs() / program, *arguments]
        done = subprocess.run(command, capture_output=True, env={"LANG": "C"}, **_OWNER)
        assert done.returncode == 0, done.stderr


if __name__ == "__main__" and not programs():
    if not shutil.which("apt-get"):
        sys.exit("Install PostgreSQL, and put its initdb on PATH.")
    apt = [*["sudo"] * (not _IS_ROOT), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "install", "-y", "postgresql"], check=True)
