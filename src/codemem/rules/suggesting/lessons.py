"""Reverts, regressions and fixes whose message gives a reason that the code does not."""

import re
from collections import Counter
from collections.abc import Iterator

from codemem.code.source_file import SourceFile, innermost
from codemem.code.view import place_of
from codemem.git.commits import newest_messages, read_patches
from codemem.git.patches import FileDiff
from codemem.history.facts import CommitFacts
from codemem.indexer.facets.top_level import TOP_LEVEL
from codemem.memory.ids import derived_id
from codemem.memory.prose import paragraphs, sentences_of
from codemem.rules.suggesting.survey import Idea, Survey, saturating
from codemem.schema.code import Definition
from codemem.schema.memory import Place
from codemem.schema.suggestions import Suggestion
from codemem.text.display import shortened
from codemem.text.times import local_day, timestamp
from codemem.text.words import search_words

_COMMITS = 3000
_MOST_READ = 120  # Commits whose files are looked at.
_MOST_FILES, _MOST_LINES = 3, 40
_LEAST_KEPT = 0.6  # Of the lines that a commit added.
_LONGEST_MESSAGE, _LONGEST_QUOTE, _SHORTEST_REASON = 4000, 450, 30
_FEWEST_WORDS = 8  # Fewer only name the change, which the code shows.
_COMMENT_REACH = 4  # In lines.

_REVERT = re.compile(r"(?i)^\W*(?:revert|roll ?back|back out|undo)|\bregress")
_FIX = re.compile(
    r"(?i)\b(?:fix\w*|bug|avoid\w*|prevent\w*|work ?around|don't|do not|never|stop|restore)\b"
)
_REASON = re.compile(
    r"(?i)\b(?:because|otherwise|since|caus(?:e[sd]?|ing)|due to|so that|to (?:avoid|prevent)"
    r"|(?:led|leads?|leading) to|result(?:s|ed|ing) in|br(?:oke|eaks)|turns out|which mean\w+"
    r"|as (?:it|this|they)|or else)\b|, so\b"
)
# What cannot be seen from the code at hand: other programs, timing, attackers, scale.
_TRAP = re.compile(
    r"(?i)\b(?:race|deadlock\w*|concurren\w+|locks?|leak\w*|xss|csrf|ssrf|injection|attack\w*"
    r"|bypass\w*|vulnerab\w+|security|corrupt\w*|data loss|time ?zones?|time ?outs?|browsers?"
    r"|safari|firefox|chrome|ios|windows|macos|mysql|mariadb|postgres\w*|sqlite|reverse proxy"
    r"|some \w+s|older|legacy|upstream|third.party|production|clients|must|hangs?|infinite"
    r"|slow\w*|memory|caching|spec|rfc)\b"
)
_SEVERAL_THINGS = r"(?i)[,&] (?:add|updat|fix|improv|clean|tweak)"
_NO_LESSON = re.compile(
    r"(?i)^\W*(?:this reverts commit|https?:|(?:fix(?:es)?|closes|refs?|see)\W+(?:#|http)"
    r"|(?:also )?(?:add|updat)\w+ (?:\w+ ){0,2}test)"
)


def lesson_ideas(survey: Survey) -> Iterator[Idea]:
    workspace, past = survey.view.workspace, survey.view.past
    messages = newest_messages(workspace, workspace.head(), _COMMITS) if workspace.head() else {}
    reverted = re.findall(r"reverts commit (\w+)", " ".join(messages.values()))
    worths = {name: _worth(message[:_LONGEST_MESSAGE]) for name, message in messages.items()}
    telling = [name for name in worths if worths[name] and name not in (*reverted, *past.ignored)]
    facts = past.messages(sorted(telling, key=lambda name: -worths[name])[:_MOST_READ])
    best = [name for name, each in facts.items() if _is_a_small_fix(survey, each)]
    paths = sorted({path for name in best for path in facts[name].paths if path in survey.paths})
    diffs: dict[str, list[FileDiff]] = {}
    for name, _, diff in read_patches(workspace, best, paths):
        diffs.setdefault(name, []).append(diff)
    for name in best:
        if found := _still_there(survey, name, facts[name], diffs):
            yield Idea(_suggestion(name, facts[name], *found), worths[name])


def _is_a_small_fix(survey: Survey, facts: CommitFacts) -> bool:
    sources = survey.paths.intersection(facts.paths)
    is_small = 0 < len(sources) <= _MOST_FILES and len(facts.paths) <= 2 * _MOST_FILES
    return is_small and bool(facts.message) and not facts.is_chore


def _worth(message: str) -> float:
    subject = message.partition("\n")[0]
    is_revert = bool(_REVERT.search(subject))
    if not (is_revert or _FIX.search(subject)):
        return 0
    quote = _quote(message)
    body = quote[len(subject) :]
    if not _REASON.search(quote) and not (is_revert and len(body) > _SHORTEST_REASON):
        return 0
    if len(set(search_words(quote))) < _FEWEST_WORDS:
        return 0
    traps = len({word.lower() for word in _TRAP.findall(quote)})
    is_vague = len(body) < _SHORTEST_REASON or bool(re.search(_SEVERAL_THINGS, subject))
    return 0.35 + 0.15 * is_revert + 0.45 * saturating(traps, 1.5) - 0.12 * is_vague


def _quote(message: str) -> str:
    """Return the subject, and the body as far as its reason."""
    subject, _, body = message.partition("\n")
    said = [
        one for text in paragraphs(body) for one in sentences_of(text) if not _NO_LESSON.match(one)
    ]
    reason = next((at for at, one in enumerate(said) if _REASON.search(one)), 1)
    after = [one for one in said[reason + 1 : reason + 2] if not one.endswith(":")]
    kept = " ".join(" ".join([*said[max(reason - 1, 0) : reason + 1], *after]).split())
    return shortened(f"{subject.strip().rstrip('.')}. {kept}".strip(), _LONGEST_QUOTE)


def _still_there(
    survey: Survey, name: str, facts: CommitFacts, diffs: dict[str, list[FileDiff]]
) -> tuple[Place, int, int] | None:
    """Return where most of a commit's lines are now, with how many are left of how many."""
    code = survey.view.code
    holders: Counter[Place] = Counter()
    added = 0
    for diff in diffs.get(name, ()):
        then = code.source_file_at(name, diff.path)
        now = code.source_file(diff.path)
        if not (then and now):
            continue
        for number in _lines_to_find(diff, facts):
            if text := "".join(then.shown_lines[number : number + 1]).strip():
                added += len(text) > 3
                line = _line_now(text, innermost(then.definitions, number + 1), now)
                if line and _is_explained(now, line, facts.message):
                    return None
                if line and len(text) > 3:
                    holder = innermost(now.definitions, line)
                    holders[place_of(now.path, holder) if holder else Place(now.path)] += 1
    if not holders or added > _MOST_LINES or holders.total() < _LEAST_KEPT * added:
        return None
    return max(holders, key=lambda p: (bool(p.key), holders[p], p)), holders.total(), added


def _lines_to_find(diff: FileDiff, facts: CommitFacts) -> list[int]:
    """A revert that only takes lines away is known by the line that follows them."""
    added = [number for hunk in diff.hunks for number in hunk.new]
    is_revert = _REVERT.search(facts.message.partition("\n")[0])
    return added or [hunk.new.start for hunk in diff.hunks if is_revert]


def _line_now(text: str, holder: Definition | None, now: SourceFile) -> int:
    """Find a line in the definition that held it, or else anywhere if it stands but once."""
    lines = [number for number, line in enumerate(now.shown_lines, 1) if line.strip() == text]
    homes = now.by_symbol.get(holder.symbol, ()) if holder else ()
    at_home = [n for n in lines if any(h.first_line <= n <= h.last_line for h in homes)]
    return next(iter(at_home or (lines if len(lines) == 1 else ())), 0)


def _is_explained(file: SourceFile, line: int, message: str) -> bool:
    """Say whether a comment at a line, or the docstring around it, already tells the same."""
    near = "\n".join(file.shown_lines[max(line - 1 - _COMMENT_REACH, 0) : line])
    remarks = re.findall(TOP_LEVEL.of(file.dialect.family).remarks, near, re.MULTILINE)
    remarks += re.findall(r"\s(?:#|//) .*", near)
    holder = innermost(file.definitions, line)
    said = set(search_words(_quote(message)))
    told = set(search_words(" ".join(remarks)))
    in_docstring = said.intersection(search_words(holder.docstring if holder else ""))
    return len(said & told) >= 3 or len(in_docstring) >= len(said) / 2


def _suggestion(name: str, facts: CommitFacts, place: Place, kept: int, added: int) -> Suggestion:
    day = local_day(timestamp(facts.time))
    return Suggestion(
        id=derived_id("commit", name),
        text=f"{_quote(facts.message)} (commit {name[:10]})",
        at=[place.target],
        evidence=f"Quoted from commit {name[:10]} of {facts.author}, {day}. "
        f"{kept} of its {added} lines are still there, and no comment gives the reason.",
        source=f"commit:{name}",
    )
