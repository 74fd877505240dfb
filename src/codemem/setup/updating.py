"""`update`: installs again from the same place, with the installer that was used."""

import json
import os
import shlex
import site
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from codemem.programs import find_program
from codemem.schema.errors import CodememError
from codemem.schema.upkeep import UpdateReport
from codemem.setup.origin import origin_of

DISTRIBUTION = "codemem-graph"


class Installer(NamedTuple):
    name: str
    commands: list[list[str]]
    environment: dict[str, str] = {}  # noqa: RUF012 - never mutated


def update(*, check: bool = False) -> UpdateReport:
    """Upgrade this codemem from its git URL or folder. With `check`, only look."""
    try:
        distribution = metadata.distribution(DISTRIBUTION)
    except metadata.PackageNotFoundError:
        raise CodememError("codemem is run from its source here. Update that with git.") from None
    origin = origin_of(distribution)
    installer = installer_of(distribution, Path(sys.prefix), origin.requirement)
    available, detail = origin.compare()
    for command in installer.commands if available and not check else ():
        _run(command, installer.environment)
    return UpdateReport(
        source=origin.source,
        installer=installer.name,
        available=available,
        updated=available and not check,
        detail=detail,
    )


def installer_of(
    distribution: metadata.Distribution, prefix: Path, requirement: list[str]
) -> Installer:
    """uv tool and pipx keep the source, and any extras, in the environment that they made."""
    if (prefix / "uv-receipt.toml").is_file():
        upgrade = ["uv", "tool", "upgrade", "--reinstall-package", DISTRIBUTION, DISTRIBUTION]
        return Installer("uv tool", [upgrade], {"UV_TOOL_DIR": str(prefix.parent)})
    if (receipt := prefix / "pipx_metadata.json").is_file():
        package = json.loads(receipt.read_bytes())["main_package"]
        suffix = [f"--suffix={package['suffix']}"] if package.get("suffix") else []
        wanted = [*requirement[:-1], package["package_or_url"]]
        install = ["pipx", "install", "--force", *suffix, *wanted]
        return Installer("pipx", [install], {"PIPX_HOME": str(prefix.parents[1])})
    if (distribution.read_text("INSTALLER") or "").strip() == "uv":
        install = ["uv", "pip", "install", "--python", sys.executable, *requirement]
        return Installer("uv", [[*install, "--reinstall-package", DISTRIBUTION]])
    is_users = Path(str(distribution.locate_file(""))) == Path(site.getusersitepackages())
    where = ["--user"] if is_users else []
    install = [sys.executable, "-P", "-m", "pip", "install", *where, *requirement]
    # The first brings new dependencies. It leaves the code alone if the version number is the same.
    return Installer("pip", [install, [*install, "--force-reinstall", "--no-deps"]])


def _run(command: list[str], environment: dict[str, str]) -> None:
    try:
        found = [find_program(command[0]), *command[1:]]
        done = subprocess.run(found, capture_output=True, env=os.environ | environment)
    except OSError as error:
        complaint = f"{command[0]}: {error.strerror}"
    else:
        if not done.returncode:
            return
        complaint = "\n".join(done.stderr.decode(errors="replace").strip().splitlines()[-8:])
    raise CodememError(
        f"The update failed:\n{complaint}\n"
        f"Close whatever is running codemem, and run this yourself: {shlex.join(command)}"
    )
