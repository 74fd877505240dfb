"""`export --format html`: the viewer in one file, with the answers that it needs recorded."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from codemem.api.arguments import OneOrMore, make_filters
from codemem.api.transfer.memory_export import refuse_derived, save
from codemem.project import Project
from codemem.schema.errors import CodememError, NotFoundError
from codemem.schema.frozen import replace
from codemem.schema.memory import TEAM
from codemem.schema.results import Memory, plain
from codemem.servers.web.attachments import to_export, without_paths
from codemem.servers.web.page import standalone_page
from codemem.text.times import timestamp
from codemem.views.tidying import Tidying
from codemem.views.viewer import Viewer

_MOST_SOURCE_CHARACTERS = 5_000_000


def export_html(project: Project, *, output: Path | None, scope: OneOrMore) -> str:
    """Return the page, and write any `output`. Without `scope`, it holds team memories alone."""
    scopes = make_filters(scope=scope or TEAM).scopes
    refuse_derived(scopes)
    viewer, recorder = Viewer(project, scopes, only_source=True), Recorder()
    memories = project.memories.list(scope=scopes)
    recorder.record(viewer.summary)
    recorder.record(viewer.overview)
    for memory in [*recorder.record(viewer.stale), *recorder.record(viewer.minor)]:
        recorder.record(viewer.changes, id=memory.id)
    for memory_id, name in to_export(memories):
        with suppress(CodememError):  # The page says that it is left out.
            recorder.record(Tidying(project).attachment, id=memory_id, name=name)
    _without_other_code(recorder.record(viewer.rules))
    _record_folder(recorder, viewer, "")
    recording = {
        "made_at": timestamp(),
        "memories": viewer.with_standing(memories),
        "sources": _record_files(recorder, viewer, memories),
        **recorder.without_repeats(),
    }
    page = standalone_page(project.root.name, without_paths(recording))
    if output:
        save(page, output)
    return page


class Recorder:
    """Keeps answers under the text that the page's JSON.stringify makes of each call."""

    def __init__(self) -> None:
        self.answers: dict[str, Any] = {}

    def record(self, call: Callable[..., Any], **arguments: Any) -> Any:
        answer = call(**arguments)
        question = json.dumps([call.__name__, arguments], separators=(",", ":"), ensure_ascii=False)
        self.answers[question] = answer
        return answer

    def without_repeats(self) -> dict[str, Any]:
        """Return each distinct answer once, and by question the position of its answer."""
        distinct: dict[str, int] = {}
        positions = {
            question: distinct.setdefault(json.dumps(plain(answer)), len(distinct))
            for question, answer in self.answers.items()
        }
        return {"positions": positions, "answers": [json.loads(answer) for answer in distinct]}


def _without_other_code(rules: list[dict[str, Any]]) -> None:
    """A breach may be in a file that the page leaves out, and beside a private memory."""
    for rule in rules:
        for sort in ("breaches", "possible_breaches"):
            rule[sort] = [replace(each, text=None, memory_ids=[]) for each in rule[sort]]


def _record_folder(recorder: Recorder, viewer: Viewer, folder: str) -> None:
    for whole in (False, True):
        _close_files_left_out(recorder.record(viewer.map, folder=folder, whole=whole)["tile"])
    for entry in recorder.record(viewer.folder, path=folder):
        if entry["path"].endswith("/"):
            _record_folder(recorder, viewer, entry["path"])


def _close_files_left_out(tile: dict[str, Any]) -> None:
    """Drop the functions of files with no memories: they would be most of a large page."""
    if tile["parts"] and tile["parts"][0]["key"] and not tile["memories"]:
        tile["parts"] = []
    for part in tile["parts"]:
        _close_files_left_out(part)


def _record_files(recorder: Recorder, viewer: Viewer, memories: list[Memory]) -> list[str]:
    """Record the files that memories are linked to, the most important first, while they fit."""
    ranked = sorted(memories, key=lambda memory: -memory.importance)
    linked = (link.path for memory in ranked for link in memory.links)
    recorded, room = [], _MOST_SOURCE_CHARACTERS
    for path in dict.fromkeys(path for path in linked if not path.endswith("/")):
        if room <= 0:
            break
        with suppress(NotFoundError):  # Its only memories are done, or have expired.
            room -= len(recorder.record(viewer.file, path=path)["text"] or "")
            recorded.append(path)
    return recorded
