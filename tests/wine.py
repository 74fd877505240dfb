"""Runs pytest with Windows' Python under Wine, which it installs into .venv the first time.

It needs `wine` and `micromamba`. There is no git there, so the tests that ask for it are skipped.
MCP's tests cannot run: pydantic needs a library that Wine 8 lacks.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

REPOSITORY = Path(__file__).parents[1]
HOME = REPOSITORY / ".venv" / "windows"
PYTHON = HOME / "python" / "python.exe"
VERSION = "3.12"
# Wine 8 has CopyFile2 only in name, and `shutil` can do without.
PYTEST = "import _winapi, pytest; del _winapi.CopyFile2; raise SystemExit(pytest.main())"


def install():
    if not PYTHON.exists():
        create = ["micromamba", "create", "-qy", "--platform", "win-64", "-c", "conda-forge"]
        subprocess.run([*create, "-p", PYTHON.parent, f"python={VERSION}"], check=True)
    wheels = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION]
    wanted = ["-c", "constraints.txt", "-r", "pyproject.toml", "pytest", "hypothesis"]
    pip = [sys.executable, "-m", "uv", "pip", "install", "-q", *wheels, *wanted]
    subprocess.run([*pip, "--target", PYTHON.parent / "Lib/site-packages"], check=True)


def run(arguments):
    environment = os.environ | {
        "WINEPREFIX": str(HOME / "prefix"),
        "WINEDEBUG": "-all",
        # Wine 8 puts its own C++ library before Microsoft's, and with it a Kuzu query that has a
        # time limit may never return. Its WMI crashes `platform`, which can do without.
        "WINEDLLOVERRIDES": "msvcp140=n;wbemprox=d",
        "PYTHONPATH": f"Z:{REPOSITORY / 'src'}",
    }
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=environment, check=True)
    # Python does not start under Wine when its streams are files.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = ["wine", PYTHON, "-c", PYTEST, *arguments]
    with subprocess.Popen(command, env=environment, **pipes) as pytest:
        for line in pytest.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    return pytest.returncode


if __name__ == "__main__":
    if missing := [name for name in ("wine", "micromamba") if not shutil.which(name)]:
        sys.exit(f"Install {' and '.join(missing)} first.")
    os.chdir(REPOSITORY)
    install()
    sys.exit(run(sys.argv[1:]))
