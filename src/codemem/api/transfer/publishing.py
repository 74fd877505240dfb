"""`publish`: brings everything that is sent up to date, in one project or in each of a folder's."""

import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from codemem.api.core import Core
from codemem.git.running import find_repository
from codemem.hub import publishing
from codemem.schema.errors import CodememError, Progress
from codemem.schema.hub import HubError
from codemem.schema.reports import PublishReport
from codemem.sync.need import CURRENT, EVERY_FILE, Need
from codemem.workspace.locations import is_too_wide
from codemem.workspace.user_settings import hub_address

_DEEPEST = 3


def publish(core: Core, *, force: bool, progress: Progress | None) -> list[PublishReport]:
    """One repository's failure does not keep the others back."""
    address, folders = hub_address(), _repositories(core)
    publish_one = partial(_publish_one, address=address, done=set(), force=force, progress=progress)
    if not folders:
        return publish_one(core)
    reports, failures = [], []
    for folder in _main_checkouts(folders, core):
        try:
            with closing(Core(folder, on_warning=core.warn)) as inner:
                reports += inner.run(partial(publish_one, inner))
        except HubError:
            raise
        except CodememError as error:
            failures.append(f"{folder.name}: {error}")
    if failures:
        done = ", ".join(report.repository for report in reports) or "nothing"
        raise CodememError("\n".join([f"Published {done}. These failed:", *failures]))
    return reports


def withdraw(core: Core, name: str | None) -> PublishReport:
    return publishing.withdraw(core.view(Need() if name else EVERY_FILE), hub_address(), name)


def _publish_one(
    core: Core, address: str, done: set[str], force: bool, progress: Progress | None
) -> list[PublishReport]:
    core.workspace.require_project()
    view = core.view(EVERY_FILE._replace(edges=CURRENT, borders=True), progress)
    report = publishing.publish(view, address, done, force=force)
    return [report] if report else []


def _repositories(core: Core) -> list[Path]:
    """A checkout is one project, whatever it holds."""
    workspace = core.workspace
    if workspace.repository or is_too_wide(workspace.start):
        return []
    return list(_checkouts_in(workspace.start, _DEEPEST))


def _main_checkouts(folders: list[Path], core: Core) -> list[Path]:
    """Those on their default branch come first, since of two clones the first is published."""
    first: list[Path] = []
    later: list[Path] = []
    for folder in folders:
        repository = find_repository(folder)
        if repository and not repository.is_main_checkout():
            core.warn(f"{folder} is left out, since it is a worktree. It can be published alone.")
        else:
            (first if repository and repository.is_on_default_branch() else later).append(folder)
    return first + later


def _checkouts_in(folder: Path, depth: int) -> Iterator[Path]:
    try:
        inner = sorted(e.path for e in os.scandir(folder) if e.is_dir(follow_symlinks=False))
    except OSError:
        return
    for path in map(Path, inner):
        if path.name.startswith(".") or path.name == "node_modules":
            continue
        if os.path.exists(path / ".git"):
            yield path
        elif depth > 1:
            yield from _checkouts_in(path, depth - 1)
