"""`doctor`: runs every check, and with `fix` the repairs that lose nothing."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from codemem.api.index.health import Health
from codemem.project import Project
from codemem.schema.errors import CodememError
from codemem.schema.upkeep import Diagnosis
from codemem.setup.checkup import Checkup
from codemem.setup.client_checks import ClientChecks
from codemem.setup.clients import NAMES
from codemem.setup.storage_checks import check_storage
from codemem.workspace.root import DATA_FOLDER, Workspace
from codemem.workspace.settings import SETTINGS_FILE

OK, PROBLEM, FIXED = "ok", "problem", "fixed"
_REBUILD = "Run `codemem index --full`."


def doctor(path: str | os.PathLike[str] = ".", *, fix: bool = False) -> list[Diagnosis]:
    """Check the project, and each tool that codemem is installed in."""
    with Project(path, create=False, on_warning=lambda _: None) as project:
        workspace = Workspace(project.root, lambda _: None)
        findings = _run(partial(_settings, workspace), fix)
        storage = _run(partial(check_storage, workspace), fix)
        findings += _run(partial(_catalog, project), fix)
        # Anything that reads the project would fail on those, or rebuild the catalog unasked.
        if all(finding.status != PROBLEM for finding in findings):
            findings += _run(partial(_contents, project), fix)
    findings += storage + _run(partial(_git, workspace), fix)
    clients = ClientChecks(workspace)
    installed = [found for name in NAMES for found in _run(partial(clients.check, name), fix)]
    nowhere = Diagnosis(subject="tools", status=OK, message="`codemem setup` has installed nothing")
    return findings + (installed or [nowhere])


def _run(check: Callable[[], Iterator[Checkup]], fix: bool) -> list[Diagnosis]:
    before = after = list(check())
    if repairs := [checkup.repair for checkup in before if fix and checkup.repair]:
        for repair in repairs:
            with suppress(CodememError):  # The second look reports what is still wrong.
                repair()
        after = list(check())
    is_mended = not any(checkup.fix for checkup in after)
    mended = [checkup for checkup in before if checkup.fix and is_mended]
    return [
        *(Diagnosis(subject=c.subject, status=FIXED, message=c.message) for c in mended),
        *(
            Diagnosis(
                subject=c.subject, status=PROBLEM if c.fix else OK, message=c.message, fix=c.fix
            )
            for c in after
        ),
    ]


def _settings(workspace: Workspace) -> Iterator[Checkup]:
    problems: list[str] = []
    try:
        Workspace(workspace.root, problems.append).settings  # noqa: B018 - reading checks them
    except (CodememError, OSError) as error:
        problems.append(str(error))
    for problem in problems:
        yield Checkup("settings", problem.rstrip("."), f"Edit {SETTINGS_FILE}.")
    if not problems:
        yield Checkup(
            "settings", "they are valid" if workspace.is_project else "no project is here"
        )


def _catalog(project: Project) -> Iterator[Checkup]:
    health = Health(project)
    try:
        is_sound = health.catalog_is_sound()
    except CodememError as error:
        yield Checkup("catalog", str(error).rstrip("."), "Then run `codemem doctor` again.")
    else:
        damaged = Checkup("catalog", "it is damaged", _REBUILD, health.discard_cache)
        yield Checkup("catalog", "it is sound") if is_sound else damaged


def _contents(project: Project) -> Iterator[Checkup]:
    status = project.status()
    for file in status.unreadable:
        fix = "Mend it or delete it. `codemem check --fix` settles a merge conflict in its links."
        yield Checkup("memories", f"{file.path}: {file.reason.rstrip('.')}", fix)
    if not status.unreadable:
        yield Checkup("memories", f"every file can be read ({status.memories:,} in all)")
    if not status.root:
        return
    rebuild = partial(project.index, full=True)
    try:
        [row] = project.query("MATCH (f:Function) RETURN count(f) AS functions")
    except CodememError as error:
        yield Checkup("graph", str(error).rstrip("."), _REBUILD, rebuild)
        return
    if row["functions"] == status.functions:
        yield Checkup("graph", f"it answers, and has all {status.functions:,} functions")
    else:
        yield Checkup("graph", "it does not agree with the catalog", _REBUILD, rebuild)


def _git(workspace: Workspace) -> Iterator[Checkup]:
    if not workspace.repository:
        return
    if workspace.repository.tracks_under(workspace.root / DATA_FOLDER / "cache"):
        fix = f"Run `git rm -rf {DATA_FOLDER}/cache`, and commit."
        yield Checkup("git", "it tracks files of the cache", fix)
    if workspace.repository.ignores(workspace.team_folder / "new.md"):
        fix = f"Remove the rule that `git check-ignore -v {DATA_FOLDER}/memories/new.md` names."
        yield Checkup("git", "it ignores team memories, so they never reach the team", fix)
