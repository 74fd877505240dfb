"""The counts on the overview, and the choices that the filters offer."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

from codemem.schema.code import CLASS, FUNCTION
from codemem.store.catalog import Catalog
from codemem.text.times import local_day
from codemem.views.memories_in_view import MemoriesInView, shown
from codemem.views.statuses import grade_of

_WEEKS = 26
_MOST_CHOICES = 200


def summary(in_view: MemoriesInView) -> dict[str, Any]:
    records = [entry.record for entry in in_view.entries]
    return {
        "memories": len(records),
        "rules": sum(bool(record.rule) for record in records),
        "retired": len(in_view.retired),
        "stale": len(in_view.stale()),
        "categories": _commonest(record.category for record in records if record.category),
        "tags": _commonest(tag for record in records for tag in record.tags),
    }


def overview(catalog: Catalog, in_view: MemoriesInView, today: date) -> dict[str, Any]:
    kinds = catalog.files.count_by_kind()
    sources = catalog.files.sources()
    return {
        "files": len(sources),
        "files_with_memories": sum(bool(in_view.at(row.path)) for row in sources),
        "classes": kinds.get(CLASS, 0),
        "functions": kinds.get(FUNCTION, 0),
        "by_type": dict(Counter(entry.record.type for entry in in_view.entries)),
        "by_scope": dict(Counter(entry.record.scope for entry in in_view.entries)),
        "by_status": dict(Counter(grade_of(shown(entry)) for entry in in_view.entries)),
        "activity": _activity(in_view, today),
    }


def _activity(in_view: MemoriesInView, today: date) -> list[dict[str, Any]]:
    """Count, for each of the last weeks, the memories written and those last tended then."""
    records = [entry.record for entry in in_view.entries]
    written = Counter(local_day(record.created_at) for record in records)
    tended = Counter(local_day(max(r.updated_at or "", r.confirmed_at or "")) for r in records)
    weeks = []
    for ago in reversed(range(_WEEKS)):
        monday = today - timedelta(days=today.weekday(), weeks=ago)
        days = [str(monday + timedelta(days=offset)) for offset in range(7)]
        weeks.append(
            {
                "week": days[0],
                "written": sum(written[day] for day in days),
                "tended": sum(tended[day] for day in days),
            }
        )
    return weeks


def _commonest(words: Iterable[str]) -> list[str]:
    return sorted(word for word, _ in Counter(words).most_common(_MOST_CHOICES))
