"""What the hooks do: follow one conversation of a coding agent, and say what bears on it."""

import time
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from codemem.agent.lessons import Lessons
from codemem.agent.summaries import left_off
from codemem.api.core import Core, Operations, operation
from codemem.schema.errors import ignore_warning
from codemem.store.state_tables.conversation_rows import WRITTEN, ConversationRow, ConversationRows
from codemem.sync.need import NAMED_CODE, NOTHING, Need
from codemem.text.display import shortened
from codemem.text.times import DAY, timestamp
from codemem.workspace.root import DATA_FOLDER

if TYPE_CHECKING:
    from codemem.agent.agent_context import AgentContext
    from codemem.agent.briefing import Briefing

_NOT_CODE = (".", ".git", DATA_FOLDER)
_LONGEST_WAIT = 0.5  # In seconds, for another writer.
_KEPT_FOR = 30 * DAY
_LONGEST_PROMPT = 20_000
_LONGEST_EXCERPT = 300
_FEWEST_TASK_WORDS = 4  # A greeting gives way to the request that follows it.


class Conversation(Operations):
    """Methods that return text return context to add. `listener` is a subagent's id, or ""."""

    def __init__(self, folder: Path, client: str, conversation: str, listener: str = "") -> None:
        core = Core(folder, agent=client, on_warning=ignore_warning, longest_wait=_LONGEST_WAIT)
        super().__init__(core)
        self._id, self._listener = conversation, listener
        self._rows = ConversationRows(core.state)
        self._lessons = Lessons(core, conversation)

    @operation
    def start(self, *, afresh: bool) -> str:
        """`afresh` says that the agent no longer has what it was told before."""
        core, rows = self._core, self._rows
        is_new = not rows.get(self._id)
        self._update(ended_at=None)
        with rows.database.writing():
            rows.remove_older_than(timestamp(time.time() - _KEPT_FOR))
        self._lessons.tidy()
        if afresh:
            self.clear_context()
        elif is_new:
            rows.begin_context()
        if not (offer := self._briefing(new_commits=True)):
            return ""
        last = rows.last_with_edits(core.workspace.worktree_name, self._id) if is_new else None
        closing = left_off(last, rows.edits(last.id)) if last else ""
        return self._context.add(offer.opening(), closing=closing)

    @operation
    def hear(self, prompt: str) -> None:
        """Keep a prompt until the end of the turn, when there is time to learn from it."""
        row = self._update()
        if self._core.workspace.settings.hook_capture and (prompt := _fit_to_keep(prompt)):
            self._rows.add_prompt(self._id, prompt)
            if len(row.task.split()) < min(len(prompt.split()), _FEWEST_TASK_WORDS):
                self._update(task=_excerpt(prompt))

    @operation
    def on_prompt(self, prompt: str, attached: Iterable[str] = ()) -> str:
        """A file that is attached to a prompt is never read by a tool."""
        prompt = prompt.strip()[:_LONGEST_PROMPT]
        if not (prompt and (offer := self._briefing())):
            return ""
        return self._context.add(offer.on_files(self._paths(attached)), offer.on_prompt(prompt))

    @operation
    def on_read(self, files: Iterable[str], lines: range | None = None) -> str:
        self._update()
        paths = self._paths(files)
        self._lessons.look_at(paths, self._rows.edits(self._id))
        if not (paths and (offer := self._briefing())):
            return ""
        return self._context.add(offer.on_files(paths, lines), offer.on_outside_code(paths, lines))

    @operation
    def on_edit(self, files: Iterable[str], replaced: Iterable[tuple[str, str]] = ()) -> str:
        """`replaced` are the old and new texts, if the client tells them."""
        paths = self.note_edits(files)
        self._lessons.look_at(paths, paths)
        for old, new in replaced if paths else ():
            self._lessons.note_replacement(paths[0], old, new)
        if not (paths and (offer := self._briefing(early=False))):
            return ""
        from codemem.agent.broken_rules import broken_by_edit

        offers = offer.outdated_by_edit(paths), offer.on_files(paths), offer.on_outside_code(paths)
        return self._context.add(*offers, opening=broken_by_edit(self._core, paths, self._lessons))

    @operation
    def note_edits(self, files: Iterable[str]) -> list[str]:
        self._update()
        paths = self._paths(files)
        self._rows.add_edits(self._id, paths)
        return paths

    @operation
    def on_own_tool(self, tool: str, memory_ids: Iterable[str]) -> None:
        """Take note of the memories in an answer of the MCP server, so as not to repeat them."""
        from codemem.agent.briefing import loaded

        self._update()
        memories = loaded(self._core.view(NOTHING).catalog, memory_ids)
        self._context.note(memories)
        if tool == "remember" and memories:
            self._rows.involve(self._id, WRITTEN, [memories[0].id])
            self._lessons.note_written()

    @operation
    def ask_for_lesson(self) -> str:
        edited = self._rows.edits(self._id)
        self._lessons.look_at(edited, edited)  # One may have been restored through the shell.
        return self._lessons.request()

    @operation
    def on_answer(self, answer: str) -> None:
        """End a turn. Learning here loses nothing when a client is killed."""
        self._update()
        if self._core.workspace.settings.hook_capture:
            from codemem.agent.capturing import learn_from_prompts

            if answer:
                self._update(last_words=_excerpt(_fit_to_keep(answer)))
            if learned := learn_from_prompts(self._core, self._id):
                self._context.note(learned)

    @operation
    def end(self) -> None:
        from codemem.agent.capturing import summarise

        self.on_answer("")
        row = self._update(ended_at=timestamp())
        edits = self._rows.edits(self._id)
        if edits and self._core.workspace.settings.hook_capture:
            self._rows.involve(self._id, WRITTEN, [summarise(self._core, row, edits).id])

    @operation
    def clear_context(self) -> None:
        self._rows.clear_context(self._id)

    @operation
    def lacks_prompts(self) -> bool:
        row = self._rows.get(self._id)
        return self._core.workspace.settings.hook_capture and not (row and row.task)

    def close(self) -> None:
        self._core.close()

    @cached_property
    def _context(self) -> "AgentContext":
        from codemem.agent.agent_context import AgentContext

        return AgentContext(self._core, self._id, self._listener)

    def _briefing(self, *, new_commits: bool = False, early: bool = True) -> "Briefing | None":
        """Until the project's first scan has ended, there is an early one or none."""
        from codemem.agent.briefing import Briefing

        view = self._core.view(Need(NAMED_CODE, new_commits=new_commits, early=early))
        return Briefing(self._core, view, self._context.told()) if view.is_indexed else None

    def _update(self, **changes: Any) -> ConversationRow:
        core, now = self._core, timestamp()
        with self._rows.database.writing():
            old = self._rows.get(self._id)
            new = ConversationRow(
                self._id, core.agent or "", core.workspace.worktree_name, now, now
            )
            row = (old or new)._replace(active_at=now, **changes)
            self._rows.put(row)
            if changes or not old:
                core.state.mark_graph_changed()
        return row

    def _paths(self, files: Iterable[str]) -> list[str]:
        """Return the paths from the root of those files that are the project's."""
        from codemem.linker.targets import paths_meant

        meant = (next(paths_meant(file, self._core.workspace), ".") for file in files)
        return [path for path in dict.fromkeys(meant) if path.split("/")[0] not in _NOT_CODE]


def _fit_to_keep(said: str) -> str:
    from codemem.text.masking import masked
    from codemem.text.secrets import without_private

    return masked(without_private(said).strip()[:_LONGEST_PROMPT])


def _excerpt(text: str) -> str:
    return shortened(" ".join(text.split()), _LONGEST_EXCERPT)
