"""Finds the files that nearly always change with those of a diff, and are not in it.

Tests are left out: what matters is whether they reach the change, which is told apart.
"""

from codemem.git.commits import newest_hashes
from codemem.graph.reader import GraphReader
from codemem.history.companions import companions_of
from codemem.review.base import Base
from codemem.schema.memory import Place
from codemem.schema.review import Forgotten

_COMMITS_READ = 500
_FEWEST_COMMITS, _LEAST_SHARE = 5, 0.8


def usually_changed(reader: GraphReader) -> list[Forgotten]:
    view = reader.view
    edited = (each.place for each in view.changes if not each.is_inert)
    paths = {place.path for place in edited if not reader.is_in_tests(place)}
    if not (paths and view.workspace.head()):
        return []
    commits = view.past.messages(newest_hashes(view.workspace, view.diff_base, _COMMITS_READ))
    found: dict[Place, Forgotten] = {}
    for path in sorted(paths):
        own = [each for each in commits.values() if path in each.paths]
        for place, count, share in companions_of(Place(path), own, view.code):
            is_habit = count >= _FEWEST_COMMITS and share >= _LEAST_SHARE
            is_changed = place.path in reader.shared(Base).changed_paths
            if is_habit and not (is_changed or reader.is_in_tests(place)):
                fields = reader.describe(place)
                forgotten = Forgotten(**fields, commits=count, share=share, changes_with=path)
                found.setdefault(place, forgotten)
    return sorted(found.values(), key=lambda each: (-each.share, -each.commits, each.path))
