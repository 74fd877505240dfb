"""Celery runs a task for whoever queues it, by the function or by its name."""

from collections.abc import Iterator

from codemem.indexer.frameworks.framework import Entry, Framework
from codemem.indexer.frameworks.reading import places
from codemem.indexer.frameworks.view import File
from codemem.schema.code import Edge


class Celery(Framework):
    def declarations(self, file: File) -> Iterator[Entry]:
        usual = file.path.removesuffix(".py").replace("/", ".")
        for key, mark, _ in file.decorations("task", "shared_task"):
            name = "".join(mark.keyword("name").literals) or f"{usual}.{key}"
            yield ("task", name.rpartition(".")[2]), (name, file.path, key)

    def additions(self, file: File) -> Iterator[Edge]:
        for call in file.calls("delay", "delay_on_commit", "apply_async", "apply", "s", "si"):
            yield from call.uses(places(v for v in call.receiver.held if v.is_function), "task")
        for call in file.calls("send_task", "signature"):
            wanted = call.argument(0, "name").text
            known = file.codebase.declared("task", wanted.rpartition(".")[2])
            tasks = [(path, key) for name, path, key in known if f".{name}".endswith(f".{wanted}")]
            yield from call.uses(tasks, "task")


FRAMEWORK = Celery()
