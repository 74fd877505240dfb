"""Celery runs a task for whoever queues it, by the function or by its name."""

from collections.abc import Iterator

from codemem.indexer.frameworks.reading import (
    decorations,
    held_by,
    places,
    receiver_of,
    text_of,
    uses_at,
)
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.literals import texts
from codemem.schema.code import Edge


class Celery(Framework):
    def declarations(self, unit: Unit) -> Iterator[Entry]:
        usual = unit.path.removesuffix(".py").replace("/", ".")
        for _, key, call, _ in decorations(unit, "task", "shared_task"):
            name = "".join(texts(unit, call.argument(None, "name"))) or f"{usual}.{key}"
            yield ("task", name.rpartition(".")[2]), (name, unit.path, key)

    def additions(self, engine: Engine, unit: Unit) -> Iterator[Edge]:
        for _, index in unit.calls_named(
            "delay", "delay_on_commit", "apply_async", "apply", "s", "si"
        ):
            held = held_by(engine, unit, receiver_of(unit, unit.call(index)))
            yield from uses_at(unit, index, places(v for v in held if v.is_function), "task")
        for _, index in unit.calls_named("send_task", "signature"):
            wanted = text_of(engine, unit, unit.call(index).argument(0, "name"))
            known = declared(engine, "task", wanted.rpartition(".")[2])
            tasks = [(path, key) for name, path, key in known if f".{name}".endswith(f".{wanted}")]
            yield from uses_at(unit, index, tasks, "task")


FRAMEWORK = Celery()
