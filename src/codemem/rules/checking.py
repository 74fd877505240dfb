"""Checks the project's rules."""

from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path

from codemem.graph.reader import GraphReader
from codemem.linker.masking import shown_lines
from codemem.memory.presenting import present
from codemem.memory.review import needs_review
from codemem.rules import together, uses
from codemem.rules.branch import Branch
from codemem.rules.exceptions import Waiver, freed_from, sift, waivers_of
from codemem.rules.must_use import must_use, subjects
from codemem.rules.names import held_before
from codemem.rules.queries import RunQuery, rows_of
from codemem.rules.rule import Rule, Violation
from codemem.schema import rules
from codemem.schema.errors import CodememError
from codemem.schema.findings import ERROR, WARNING, Breach, Finding, Verdict
from codemem.schema.frozen import replace
from codemem.schema.memory import MISSING, MOVED, TEAM, Place, ResolvedLink, StoredLink
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync.view import View
from codemem.text.display import first_few, shortened

_LONGEST_LINE = 200


class Checker:
    """The view's edges must be current. Without `run_query`, rules in Cypher are left out.

    With `diff`, it keeps to what the changes since that revision may have caused, and with
    `edited` to what those of some files may have.
    """

    def __init__(
        self,
        view: View,
        run_query: RunQuery | None = None,
        diff: str | None = None,
        edited: Collection[str] | None = None,
    ) -> None:
        self.reader = GraphReader(view)
        self._view, self._run_query, self._diff, self._edited = view, run_query, diff, edited
        self.waivers: dict[
            str, list[Waiver]
        ] = {}  # By rule, with what `check` found them to cover.

    def check(self, entries: list[Entry]) -> Verdict:
        verdict = Verdict()
        for entry in entries:
            rule = Rule(self.reader, entry.record, entry.links)
            waivers = self.waivers[entry.record.id] = waivers_of(rule)
            if self.is_out_of_sight(rule):
                continue
            try:
                voids = list(self.voids(rule))
                new = sift(waivers, self.violations(rule, freed_from(rules.MUST_USE, waivers)))
            except CodememError as error:
                voids, new = [(_nothing("its query"), f"it cannot be run: {error}")], []
            if not (voids or rule.at.lost or all(waiver.covered for waiver in waivers)):
                verdict.mended.append(entry.record.id)
            verdict.findings += (self._finding(rule, *void) for void in voids)
            verdict.findings += self._escapes(rule)
            for each in (each for each in new if self._is_concerned(rule, each)):
                found = verdict.breaches if each.is_sure else verdict.possible_breaches
                if (breach := self.breach(rule, each)) not in found[-1:]:
                    found.append(breach)
        return verdict

    def violations(self, rule: Rule, freed: Collection[Place] = ()) -> Iterator[Violation]:
        """A rule that has lost what it allows or demands says so, and blames no code."""
        stored = rule.stored
        if rules.MUST_USE in stored and not rule.names(rules.MUST_USE).lost:
            yield from must_use(rule, freed)
        if rules.NEVER_USE in stored:
            yield from uses.never_use(rule)
        if rules.ONLY_FROM in stored and not rule.names(rules.ONLY_FROM).lost:
            yield from uses.only_from(rule)
        if rules.CHANGES_WITH in stored and self._branch:
            yield from together.changes_with(rule, self._branch)
        if rules.QUERY in stored and self._run_query:
            yield from rows_of(rule, self._run_query)

    def voids(self, rule: Rule) -> Iterator[tuple[ResolvedLink, str]]:
        """Yield what a rule needs and cannot find. `check` reports a missing link by itself."""
        record, stored = rule.record, rule.stored
        own = [link for link in rule.at.lost if link.stored in record.links]
        lost = [link for link in rule.at.lost if not (link in own and needs_review(record, link))]
        lost += (link for kind in rules.NAMING[1:] for link in rule.names(kind).lost)
        yield from ((link, "the rule names it, and nothing matches it") for link in lost)
        if lost or rule.at.lost:
            return
        if rules.MUST_USE in stored and not subjects(rule):
            what = f"function called {stored[rules.EACH]}" if rules.EACH in stored else "route"
            yield _nothing(f"a {what}"), f"the rule finds no {what} in {rule.at.label}"
        of_uses = [kind for kind in (rules.NEVER_USE, rules.ONLY_FROM) if kind in stored]
        for names in (rule.at, *map(rule.names, of_uses)) if of_uses else ():
            if not (names.outside or any(map(self._view.code.dialect, names.paths))):
                what = "source file or definition"
                yield _nothing(f"a {what}"), f"the rule finds no {what} in {names.label}"

    def _escapes(self, rule: Rule) -> Iterator[Finding]:
        """A pattern follows no move, so the change that takes code out of one is told."""
        for names in (rule.at, rule.names(rules.NEVER_USE), rule.names(rules.CHANGES_WITH)):
            for pattern in names.patterns if self._edited is None else ():
                gone = [
                    place
                    for old_path, place in (self._branch.moves if self._branch else ())
                    if held_before(pattern, old_path, place.name)
                    and not names.holds(place.path, place.key)
                ]
                if gone:
                    listed = first_few([place.target for place in gone], 3)
                    reason = f"the rule no longer covers {listed}, which moved out of its pattern"
                    link = ResolvedLink(StoredLink(pattern), gone[0], MOVED)
                    yield replace(self._finding(rule, link, reason), level=WARNING)

    @cached_property
    def _branch(self) -> Branch | None:
        """Without a revision, it is what has not been committed."""
        if self._diff is None and not self._view.workspace.head():
            return None
        return Branch(self._view.code, self._diff or "HEAD", self._edited)

    def _is_concerned(self, rule: Rule, violation: Violation) -> bool:
        if self._diff is None and self._edited is None:
            return True
        if not self._branch:
            return not violation.paths.isdisjoint(self._edited or ())
        return self._file_of(rule) in self._branch.edited or self._branch.may_have_caused(violation)

    def can_check(self, rule: Rule) -> bool:
        """Say whether no part of a rule is left out."""
        lacks_a_query = rules.QUERY in rule.stored and not self._run_query
        lacks_a_diff = rules.CHANGES_WITH in rule.stored and not self._branch
        return not (lacks_a_query or lacks_a_diff or self.is_out_of_sight(rule))

    def is_out_of_sight(self, rule: Rule) -> bool:
        """A sparse checkout may lack what it names."""
        located = (link for kind in rules.NAMING[1:] for link in rule.names(kind).located)
        links = (*rule.at.located, *located)
        code = self._view.code
        return any(code.is_hidden(link.place.path) for link in links)

    def breach(self, rule: Rule, violation: Violation) -> Breach:
        record, file = rule.record, self._file_of(rule)
        place = violation.shown_at or violation.subject or Place(file or "")
        is_use = violation.kind in (rules.NEVER_USE, rules.ONLY_FROM)
        lines = shown_lines(place.path, self._view.code) if is_use else []
        text = "".join(lines[place.line - 1 : place.line]).strip()
        return Breach(
            **self.reader.describe(place),
            memory_id=record.id,
            memory_file=file,
            level=ERROR if violation.is_sure and record.scope == TEAM else WARNING,
            demand=violation.kind,
            reason=violation.reason,
            note=record.content,
            text=shortened(text, _LONGEST_LINE) or None,
            command=f"codemem confirm {record.id}",
        )

    def _finding(self, rule: Rule, link: ResolvedLink, reason: str) -> Finding:
        from shlex import quote

        record = rule.record
        keys = [key for key in rules.KINDS[:-1] if link in rule.names(key).lost]
        heir = quote(link.candidates[0]) if link.candidates else "NEW_TARGET"
        option = f"--{keys[0].replace('_', '-')} {heir}" if keys else ""
        return Finding(
            memory_id=record.id,
            memory_file=self._file_of(rule),
            link=present(record, [link]).links[0],
            level=ERROR if record.scope == TEAM else WARNING,
            reason=reason,
            diff=None,
            since=None,
            command=f"codemem edit {record.id} {option or '--help'}",
        )

    def _file_of(self, rule: Rule) -> str | None:
        path = rule.record.scope == TEAM and self._view.catalog.memories.file_of(rule.record.id)
        return Path(path).relative_to(self._view.workspace.root).as_posix() if path else None


def _nothing(what: str) -> ResolvedLink:
    return ResolvedLink(StoredLink(what), Place(what), MISSING)
