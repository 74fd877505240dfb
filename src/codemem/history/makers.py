"""The commits that made some definitions, as recall needs them: through the whole history."""

from collections.abc import Sequence
from typing import NamedTuple

from codemem.code.spans import squeezed
from codemem.history.past import Past
from codemem.history.records import commit_record
from codemem.schema.memory import FRESH, Place, Record, ResolvedLink

_MOST_TRACED = 12


class Maker(NamedTuple):
    record: Record
    links: list[ResolvedLink]  # To those of the definitions that it changed.
    remains: float  # How much of them is still as it wrote it, from 0 to 1.
    written: bytes
    paths: list[str]  # All that it changed.


def makers_of(definitions: Sequence[Place], past: Past) -> list[Maker]:
    traced = definitions[:_MOST_TRACED]
    places: dict[str, list[Place]] = {}
    remains: dict[str, float] = {}
    written: dict[str, list[bytes]] = {}
    for place in traced:
        unclaimed = set(map(squeezed, past.on_disk(place).text))
        size = len(unclaimed) or 1
        for event in past.trace(place).events:
            if event.lines:
                own = unclaimed.intersection(map(squeezed, event.written))
                unclaimed -= own
                share = (len(own) / size) ** 0.5 / len(traced)
                remains[event.commit] = remains.get(event.commit, 0) + share
                places.setdefault(event.commit, []).append(place)
                written.setdefault(event.commit, []).extend(event.written)
    makers = []
    for name, facts in past.messages(list(places)).items():
        if facts.message:
            symbols = [(place.path, place.key) for place in places[name]]
            record = commit_record(name, facts, symbols, is_ignored=name in past.ignored)
            links = [
                ResolvedLink(*pair, FRESH) for pair in zip(record.links, places[name], strict=True)
            ]
            lines = b"\n".join(written[name])
            makers.append(Maker(record, links, remains[name], lines, facts.paths))
    return makers
