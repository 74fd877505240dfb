"""The process that refreshes a project's local copy of outside notes."""

import sys
from contextlib import closing
from pathlib import Path

from codemem.code.view import ROOT_FOLDER
from codemem.graph.reader import GraphReader
from codemem.hub.asking import ask
from codemem.hub.edges import leaving
from codemem.hub.local_copy import Noted, copy_file, save
from codemem.hub.recalling import notes_at
from codemem.schema.memory import FOLDER, Place
from codemem.store.state import LocalState
from codemem.sync.freshness import Freshness
from codemem.sync.need import CURRENT, EVERY_FILE
from codemem.sync.view import View
from codemem.workspace.root import Workspace

_SECONDS = 120


def refresh(view: View, seconds: float = _SECONDS) -> None:
    """If the hub is not there, the old copy stays."""
    everything = GraphReader(view).within(Place(ROOT_FOLDER, kind=FOLDER))
    reply = ask(view, leaving(view, everything), seconds=seconds)
    if not reply.is_answered:
        return
    found = []
    for each in reply.answers[0]:
        (path, source), far = each.here, each.there.code
        for note in notes_at(each):
            is_on_it = note.id in far.memory_ids
            found.append((path, Noted(source, list(each.lines), far.symbol or "", is_on_it, note)))
    save(copy_file(view), found)


def main(root: Path) -> None:
    workspace = Workspace(root, print)
    state = LocalState(workspace.state_folder, workspace.prepare, print, None)
    freshness = Freshness(workspace, state)
    need = EVERY_FILE._replace(edges=CURRENT, borders=True)
    with closing(state), closing(freshness):
        freshness.retrying(lambda: refresh(freshness.view(need)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
