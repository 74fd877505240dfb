"""Finds the memories whose code changed or went."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from codemem.api.arguments import ids_of, valid_text
from codemem.api.changes.reanchoring import follow_moves, has_moved, settle_conflicts
from codemem.api.changes.remembering import point_out_shared_keys
from codemem.api.core import Core
from codemem.api.lookups.rule_checks import check_rules, current_rules
from codemem.code.view import ROOT_FOLDER, CodeView
from codemem.linker.branch import BranchChanges
from codemem.linker.code_diff import code_diff
from codemem.memory.presenting import present
from codemem.memory.review import is_minor_change, needs_review, settling_command
from codemem.schema.findings import (
    DOUBTFUL,
    ERROR,
    NOTE,
    WARNING,
    Breach,
    CheckReport,
    Finding,
    Verdict,
)
from codemem.schema.memory import (
    CHANGED,
    MISSING,
    STALE,
    TEAM,
    UNVERIFIED,
    WRITTEN_SCOPES,
    Filters,
    Grade,
    Place,
    Record,
    ResolvedLink,
)
from codemem.schema.reports import FileProblem
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync.need import EVERY_FILE, Need
from codemem.sync.view import View
from codemem.text.display import choose
from codemem.text.times import timestamp

_CODE_ALONE = EVERY_FILE._replace(memories=False)
_LEVELS = (ERROR, WARNING, NOTE)


def check(core: Core, diff: str | None, fix: bool, fail_on: str) -> CheckReport:
    fail_on = choose("status to fail on", fail_on, (MISSING, DOUBTFUL, CHANGED))
    core.workspace.require_project()
    branch = None if diff is None else BranchChanges(core.workspace, valid_text(diff))
    fixed = settle_conflicts(core, core.view(_CODE_ALONE).code) if fix else []
    view = core.view(EVERY_FILE._replace(new_commits=True))

    entries = _current_entries(view)
    links = _links_touched(view, entries, branch) if branch else [(e, e.links) for e in entries]
    moved = [entry for entry, some in links if any(map(has_moved, some))]
    if fix:
        fixed += follow_moves(core, view.code, moved)
    stale = [
        (entry, link)
        for entry, some in links
        for link in some
        if needs_review(entry.record, link) or is_minor_change(entry.record, link)
    ]
    rules = current_rules(view)
    if fix and rules:
        from codemem.api.changes.ruling import tidy_rules

        fixed += tidy_rules(core, rules)
    verdict = check_rules(core, diff) if rules else Verdict()
    findings = _findings(view, stale, fail_on) + verdict.findings
    findings.sort(key=lambda f: (_LEVELS.index(f.level), f.link.path, f.link.line or 0))
    rewritten = _current_entries(view) if fixed else entries
    by_id = {entry.record.id: entry for entry in rewritten}
    listed: list[Breach | Finding] = [*verdict.every_breach, *findings]
    ids = dict.fromkeys(each.memory_id for each in listed)
    unreadable = _unreadable_team_files(core, view)
    point_out_shared_keys(view)
    return CheckReport(
        memories=[present(by_id[id].record, by_id[id].links) for id in ids if id in by_id],
        findings=findings,
        failed=bool(unreadable) or any(each.level == ERROR for each in listed),
        checked=len({entry.number for entry, _ in links} | {entry.number for entry in rules}),
        breaches=verdict.breaches,
        possible_breaches=verdict.possible_breaches,
        mended=verdict.mended,
        moved=[] if fix else [entry.record.id for entry in moved],
        fixed=list(dict.fromkeys(fixed)),
        unreadable=unreadable,
        not_checked_out=[
            entry.record.id
            for entry, some in links
            if any(
                link.status == UNVERIFIED and view.code.is_hidden(link.place.path) for link in some
            )
        ],
    )


def changes(core: Core, memory_id: str) -> list[Finding]:
    view = core.view(Need(memory_ids=ids_of(memory_id)))
    (entry,) = view.entries
    stale = [(entry, link) for link in entry.links if link.status in STALE or link.doubtful]
    return _findings(view, stale, MISSING)


def _unreadable_team_files(core: Core, view: View) -> list[FileProblem]:
    root = view.workspace.root
    return [
        FileProblem(path=Path(row.path).relative_to(root).as_posix(), reason=row.problem)
        for row in view.catalog.memories.files_with_problems()
        if core.folders.scope_of(row.path) == TEAM
    ]


def _current_entries(view: View) -> list[Entry]:
    rows = view.catalog.memories
    return rows.entries(rows.newest(Filters(scopes=WRITTEN_SCOPES, current_at=timestamp()), None))


def _links_touched(
    view: View, entries: list[Entry], branch: BranchChanges
) -> list[tuple[Entry, list[ResolvedLink]]]:
    """Keep the links whose code the branch changed, and all those of a memory that it changed."""
    code = view.code
    kept = []
    for entry in entries:
        is_edited = _team_file(view, entry) in branch.paths
        if links := [link for link in entry.links if is_edited or branch.touches(link, code)]:
            kept.append((entry, links))
    return kept


def _findings(
    view: View, stale: Sequence[tuple[Entry, ResolvedLink]], fail_on: str
) -> list[Finding]:
    if not stale:
        return []
    causes = view.past.causes([(entry.record, link) for entry, link in stale])
    findings = []
    for (entry, link), (commit, cause) in zip(stale, causes, strict=True):
        diff = code_diff(link, view.code)
        (shown,) = present(entry.record, [link]).links
        grade = link.grade or Grade(True, f"it is {link.status}")
        finding = Finding(
            memory_id=entry.record.id,
            memory_file=_team_file(view, entry),
            link=shown,
            level=_level(entry.record, link, fail_on),
            reason=grade.reason,
            lines=list(grade.lines),
            diff=diff.text if diff else None,
            since=diff.commit if diff else grade.since or None,
            commit=commit,
            cause=cause,
            command=settling_command(entry.record.id, shown, _holder(link.place, view.code)),
        )
        findings.append(finding)
    return findings


def _holder(place: Place, code: CodeView) -> str:
    """Return the nearest file or folder around a place that is still there."""
    paths = [place.path, *(f"{folder}/" for folder in PurePosixPath(place.path).parents)]
    return next(filter(code.at_path, paths), ROOT_FOLDER)


def _level(record: Record, link: ResolvedLink, fail_on: str) -> str:
    fails = needs_review(record, link) or is_minor_change(record, link)
    is_pinned = link.explicit and link.stored in record.links
    fails &= (
        link.doubtful if fail_on == DOUBTFUL else is_pinned and link.status in (MISSING, fail_on)
    )
    return ERROR if fails and record.scope == TEAM else WARNING if link.doubtful else NOTE


def _team_file(view: View, entry: Entry) -> str | None:
    path = entry.record.scope == TEAM and view.catalog.memories.file_of(entry.record.id)
    return Path(path).relative_to(view.workspace.root).as_posix() if path else None
