"""Comments as memories of their definition: a TODO as an intention, and a reason as a fact."""

from collections import Counter
from collections.abc import Iterator

from codemem.code.source_file import innermost
from codemem.code.view import CodeView, place_of
from codemem.indexer.reminders import is_todo
from codemem.memory.ids import derived_id
from codemem.schema.memory import DERIVED, PROSPECTIVE, SEMANTIC, Record, StoredLink
from codemem.store.catalog_tables.file_rows import FileRow
from codemem.text.masking import masked
from codemem.text.times import timestamp
from codemem.text.words import search_words

_TODO_IMPORTANCE, _REASON_IMPORTANCE = 0.3, 0.4
_LONGEST_COMMENT = 1000


def comment_records(file: FileRow, code: CodeView) -> Iterator[Record]:
    facts = code.catalog.files.outline(file.digest)
    starting_at = {each.first_line: each for each in reversed(facts.definitions)}
    seen: Counter[str] = Counter()
    for line, comment in facts.reminders:
        if len(search_words(comment)) < 2:  # A marker and nothing else.
            continue
        text = masked(comment.replace("\n", " "))[:_LONGEST_COMMENT]
        seen[text] += 1
        is_reason = not is_todo(comment)
        below = starting_at.get(line + comment.count("\n") + 1) if is_reason else None
        holder = below or innermost(facts.definitions, line)
        target = place_of(file.path, holder).target if holder else file.path
        yield Record(
            id=derived_id("comment", file.path, text, str(seen[text])),
            content=text,
            scope=DERIVED,
            type=SEMANTIC if is_reason else PROSPECTIVE,
            category="reason" if is_reason else "todo",
            importance=_REASON_IMPORTANCE if is_reason else _TODO_IMPORTANCE,
            created_at=timestamp(file.modified),
            links=(StoredLink(target, why=f"the comment is {'above' if below else 'in'} it"),),
            source=f"comment:{file.path}:{line}",
        )
