"""Resolves a family of files: a few rounds that fill the project's tables, then the edges."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from codemem.indexer.frameworks.framework import InUse
from codemem.indexer.inference.edges import resolve_file
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.evaluator import Evaluator
from codemem.indexer.inference.flows import FRAMEWORKS, LEARNING_ROUNDS, declarations, gather
from codemem.indexer.inference.ledger import Ledger
from codemem.indexer.inference.rules import Rules
from codemem.indexer.inference.tables import DECLARING, DECLARING_FOR_FRAMEWORKS
from codemem.indexer.language import SourceTree
from codemem.schema.code import ResolvedFile
from codemem.workspace.gc_pause import collector_paused

_FRAMEWORKS_USED = "frameworks"
_STACK_FRAMES = 50_000  # More than the budget of questions times the deepest expression needs.


def resolve(tree: SourceTree, rules: Rules) -> Iterator[tuple[str, ResolvedFile]]:
    """Yield each file whose edges may have changed since the last run."""
    with _deep_recursion(), collector_paused():
        if tree.paths_differ and not rules.records_paths:
            tree.drop_notes()
        resolve_one = _with_border() if tree.has_borders else resolve_file
        engine, ledger = _start(tree, rules)
        unsettled: dict[str, list[int]] = {}
        for stage in range(1, LEARNING_ROUNDS + 1):
            engine.next_round()
            ledger.spread(engine)
            fresh = ((u.path, gather(engine, u, unsettled)) for u in _stale(engine, ledger))
            ledger.replace_rows(stage, fresh)
        engine.next_round()
        ledger.spread(engine)
        # The last file is held back until the notes are saved, so that a reader may stop there.
        last: list[tuple[str, ResolvedFile]] = []
        for unit in _stale(engine, ledger):
            yield from last
            last = [(unit.path, resolve_one(engine, unit))]
            if rules.is_test(unit.path):  # Other files seldom ask about it.
                engine.unload(unit.path)
        ledger.save(engine)
        yield from last
        del engine, ledger, fresh  # Before the collector wakes up and walks through it all.


def _with_border() -> Callable[[Engine, Unit], ResolvedFile]:
    """The import comes first, since the ledger may ask its queries again."""
    from codemem.indexer.borders import border_of

    return lambda engine, unit: resolve_file(engine, unit)._replace(border=border_of(engine, unit))


def _start(tree: SourceTree, rules: Rules) -> tuple[Engine, Ledger]:
    """Read what each file declares. If that changes the frameworks in use, start afresh."""
    engine = Evaluator(tree, rules)
    ledger = Ledger(tree, engine.tables)
    fresh = ((unit.path, declarations(engine, unit)) for unit in _stale(engine, ledger))
    ledger.replace_rows(DECLARING, fresh)
    used = sorted(set(engine.tables.rows(FRAMEWORKS, [DECLARING])))
    if tree.changed is None:
        tree.set_note(_FRAMEWORKS_USED, used)
    elif used not in tree.notes(_FRAMEWORKS_USED):
        tree.drop_notes()
        return _start(tree, rules)
    engine.frameworks = InUse(used)
    fresh = ((unit.path, engine.frameworks.declarations(unit)) for unit in _stale(engine, ledger))
    ledger.replace_rows(DECLARING_FOR_FRAMEWORKS, fresh)
    return engine, ledger


def _stale(engine: Engine, ledger: Ledger) -> Iterator[Unit]:
    for path in sorted(ledger.stale):
        if path in engine.tree.languages:
            engine.make_room()
            ledger.make_room(engine)
            engine.reader = path
            yield engine.unit(path)


@contextmanager
def _deep_recursion() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _STACK_FRAMES))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
