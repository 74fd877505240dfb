"""`explain`: brings everything up to date, finds the code that is meant, and explains it."""

import time
from collections.abc import Hashable

from codemem.api.arguments import positive
from codemem.api.core import Core
from codemem.api.lookups.searching import search_in, with_texts_if_wanted
from codemem.api.lookups.semantic_model import meanings
from codemem.explain.answer import explanation
from codemem.explain.subjects import read_request
from codemem.graph.reader import GraphReader
from codemem.schema.answers import Found, SearchResults
from codemem.schema.errors import CodememError, Progress
from codemem.schema.explanations import Explanation
from codemem.schema.memory import DERIVED
from codemem.search.question import read_question
from codemem.store.state_tables.conversation_rows import ConversationRows
from codemem.sync.need import ALL_CODE, CURRENT, MAY_LAG, NOTHING, Need
from codemem.text.times import HOUR, timestamp

_SMALLEST_BUDGET = 300
_TOKENS_PER_RESULT, _FEWEST_RESULTS, _MOST_RESULTS = 130, 10, 100


def explain(
    core: Core, texts: tuple[str, ...], budget: int, progress: Progress | None, *, repeat: bool
) -> Explanation:
    core.workspace.require_project()
    if not (texts := tuple(filter(None, map(str.strip, texts)))):
        raise CodememError("Say what to explain: targets, a question or a task.")
    if (budget := positive("budget", budget)) < _SMALLEST_BUDGET:
        raise CodememError(f"budget must be {_SMALLEST_BUDGET} or more, not {budget}.")
    view = core.view(Need(ALL_CODE, derived=MAY_LAG, edges=CURRENT, spellings=True), progress)
    request = read_request(texts, view.code)
    results = _search(core, request.question, budget, progress) if request.question else []
    earlier = _told_earlier(core)
    told = set() if repeat else earlier
    answer = explanation(GraphReader(view), request, results, budget, told)
    earlier |= told
    core.uses.record(memory.id for memory in answer.memories if memory.scope != DERIVED)
    return answer


def _search(core: Core, text: str, budget: int, progress: Progress | None) -> list[Found]:
    """Whatever is asked, an edit follows, so functions are ranked as they are for a bug report."""
    view = core.view(NOTHING._replace(terms=True), progress)
    question, model = read_question(text), meanings(core, view, progress)
    limit = min(max(budget // _TOKENS_PER_RESULT, _FEWEST_RESULTS), _MOST_RESULTS)

    def find() -> SearchResults:
        with view.catalog.reading():
            search = search_in(view, question._replace(is_report=not question.is_one_word), model)
            return search.results(GraphReader(view), limit, with_source=False)

    return with_texts_if_wanted(find, core, progress).results


def _told_earlier(core: Core) -> set[Hashable]:
    """A server outlives a conversation. Only the hooks see an agent's context start afresh."""
    rows = ConversationRows(core.state)
    if (context := rows.newest_context()) not in core.told:
        core.told = {context}
    since = timestamp(time.time() - HOUR)
    talks = rows.going_on(core.agent or "", core.workspace.worktree_name, since)
    if len(talks) == 1:  # Of several, there is no telling which one asks.
        core.told.update((each.memory, each.was_stale) for each in rows.told(talks[0], "").values())
    return core.told
