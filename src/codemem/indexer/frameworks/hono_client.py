"""Hono's typed client spells a path as members: `client.posts[":id"].$get()`."""

from collections.abc import Iterator

from codemem.indexer.frameworks.framework import Framework
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference import ir
from codemem.schema.code import REQUEST, Request
from codemem.text.routes import HOLE, VERBS, request_key


class HonoClient(Framework):
    def additions(self, file: File) -> Iterator[Request]:
        for call in file.calls(*(f"${verb}" for verb in VERBS)):
            wanted = request_key(call.name.removeprefix("$"), _path(call.receiver))
            yield from call.requests([wanted], REQUEST)


FRAMEWORK = HonoClient()


def _path(link: Expression) -> str:
    if isinstance(link.form, ir.Subscript):
        return f"{_path(link.file.expression(link.form.subject))}/{HOLE}"
    if not isinstance(link.form, ir.Member) or link.name.lower().endswith("client"):
        return HOLE
    return _path(link.receiver) + ("" if link.name == "index" else f"/{link.name}")
