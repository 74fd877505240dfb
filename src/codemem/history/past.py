"""The way in to a project's history. What it works out is kept in the catalog."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from codemem.code.view import CodeView
from codemem.git.commits import newest_hashes, read_headers
from codemem.git.patches import split_lines
from codemem.git.versions import ignored_commits
from codemem.history.causes import UNCOMMITTED, cause_of
from codemem.history.facts import CommitFacts, commit_facts, facts_without_diffs
from codemem.history.touches import Symbol
from codemem.history.tracing import CHANGED, Event, Trace, Tracer
from codemem.history.trail import changed_today
from codemem.history.version import Version
from codemem.linker.extents import extent_of
from codemem.schema.memory import FOLDER, Place, Record, ResolvedLink
from codemem.store.catalog import WritableCatalog
from codemem.text.display import shortened

_LONGEST_SUBJECT = 100


class Past:
    def __init__(self, code: CodeView, catalog: WritableCatalog) -> None:
        self._code, self._catalog = code, catalog
        self._workspace = code.workspace
        self._tracer = Tracer(code.workspace, code.memos)

    def trace(self, place: Place) -> Trace:
        """Return what each commit did to some code, less the changes that blame ignores."""
        if place.kind == FOLDER:
            trace = self._tracer.trace_folder(place.path)
        else:
            trace = self._tracer.trace(self.on_disk(place))
        self._keep()
        return trace._replace(events=self._not_ignored(trace))

    def _not_ignored(self, trace: Trace) -> list[Event]:
        return [e for e in trace.events if e.change != CHANGED or e.commit not in self.ignored]

    def on_disk(self, place: Place) -> Version:
        file = self._code.source_file(place.path) if place.key else None
        if file and (definition := file.definition(place.key)):
            whole = Version(place.path, "", split_lines(file.source))
            return whole.narrowed_to(definition, file.definitions)
        if not place.key:
            return Version(place.path, "", [])
        extent = extent_of(place, self._code)
        lines = split_lines(file.source if file else self._code.content(place.path) or b"")
        return Version(place.path, "", lines, extent and range(extent.first - 1, extent.last))

    @cached_property
    def ignored(self) -> set[str]:
        return ignored_commits(self._workspace)

    def facts(self, hashes: list[str]) -> dict[str, CommitFacts]:
        return commit_facts(self._workspace, self._catalog, hashes)

    def messages(self, hashes: Sequence[str]) -> dict[str, CommitFacts]:
        """Like `facts`, without the definitions that each commit changed."""
        memos = self._code.memos
        unread = [name for name in hashes if memos.get(f"message {name}") is None]
        for name, facts in facts_without_diffs(self._workspace, unread).items():
            memos.put(f"message {name}", tuple(facts))
        found = {name: CommitFacts._make(memos.get(f"message {name}")) for name in hashes}
        self._keep()
        return found

    def causes(
        self, links: Sequence[tuple[Record, ResolvedLink]]
    ) -> list[tuple[str | None, str | None]]:
        """Return the commit that raised each link's alarm, and that cause in words."""
        found = [cause_of(record, link, self._code) for record, link in links]
        self._keep()
        told: dict[str, tuple[str | None, str | None]] = {
            "": (None, None),
            UNCOMMITTED: (None, "an edit that is not committed yet"),
        }
        for name, header in read_headers(self._workspace, list({*found} - {*told})).items():
            subject = shortened(header.subject, _LONGEST_SUBJECT)
            told[name] = name, f'commit {name[:7]} of {header.author}, "{subject}"'
        return [told[cause] for cause in found]

    def estimated_changes(self, commits: int) -> Counter[Symbol]:
        """Guess how many of the newest commits changed each definition, from their facts alone."""
        facts = self.facts(self.newest(commits))
        return Counter(symbol for symbols in changed_today(facts.values()) for symbol in symbols)

    def changes(self, places: Sequence[Place], commits: int) -> dict[Place, int]:
        """Count those of the newest commits that `trace` gives for each place."""
        too_old = self.newest(commits + 1)[commits:]
        tracer = Tracer(self._workspace, self._code.memos, since="".join(too_old))
        counts = {at: len(self._not_ignored(tracer.trace(self.on_disk(at)))) for at in places}
        self._keep()
        return counts

    def newest(self, commits: int) -> list[str]:
        head = self._workspace.head()
        return newest_hashes(self._workspace, head, commits) if head else []

    def _keep(self) -> None:
        if self._code.memos.has_unsaved:
            with self._catalog.writing():
                self._code.memos.save()
