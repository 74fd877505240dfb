"""Joins code to the Blade templates that it renders, and those to one another."""

import re
from collections.abc import Iterator

from inflection import camelize

from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.view import Codebase, File
from codemem.indexer.inference.values import Location
from codemem.indexer.languages.php.blade import DIRECTIVE, TAG

_LABEL = "template"
_VIEW = re.compile(r"(?:^|/)resources/views/(?P<name>[^.]+)\.")
_INCLUDING = "include includeIf includeWhen includeUnless includeFirst extends each component"
_RENDERING = (
    *("view", "make", "markdown", "text", "Content", "loadView"),
    *(DIRECTIVE + name for name in _INCLUDING.split()),
)


class Views(Framework):
    def declarations(self, file: File) -> Iterator[Entry]:
        if found := _VIEW.search(file.path):
            yield ("view", found["name"]), file.path

    def additions(self, file: File) -> Iterator[Addition]:
        codebase = file.codebase
        for call in file.calls(*_RENDERING):
            if call.name != "make" or call.receiver.name in ("View", "view"):
                given = (
                    call.given[1:2] if call.name.endswith(("When", "Unless")) else call.given[:1]
                )
                given += [call.keyword(each) for each in ("view", "markdown", "text")]
                names = [name for each in given for name in each.spellings]
                yield from call.uses(views_named(codebase, *names), _LABEL)
        for call in file.calls(TAG):
            name = call.argument(0).text
            found = views_named(codebase, f"components.{name}", f"components.{name}.index")
            cls = camelize(name.rpartition(".")[2].replace("-", "_")).lower()
            found += [one for one in codebase.declared("class", cls) if "/Components/" in one[0]]
            yield from call.uses(found, _LABEL)


FRAMEWORK = Views()


def views_named(codebase: Codebase, *names: str) -> list[Location]:
    found = (codebase.declared("view", name.replace(".", "/")) for name in names)
    return [(path, "") for paths in found for path in paths]
