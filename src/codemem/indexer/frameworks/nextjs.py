"""Next.js makes routes of files: pages and handlers under `app/`, and under `pages/`."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.reading import named_definitions, places
from codemem.indexer.frameworks.routing import Declared
from codemem.indexer.frameworks.view import File
from codemem.indexer.generic.spelling import EXPORTS, qualify
from codemem.indexer.inference import values
from codemem.indexer.inference.values import Location, Value
from codemem.text.routes import ANY_METHOD, METHODS

_APP = r"(.*?\bsrc/|(?:.*?/)??)app((?:/[^/_][^/]*+)*?)/(page|route|layout|template)\.[jt]sx?"
_PAGES = r"((?:.*/)?(?:src|apps/[^/]++|frontend|web|client)/|)pages((?:/[^/_][^/]*?)+?)\.[jt]sx?"
_NOT_IN_URL = r"/(?:\([^/.][^/]*\)(?=/|$)|@[^/]*)"
_FOR_A_PAGE = ("default", "getServerSideProps", "getStaticProps", "generateMetadata")


class NextJs(Framework):
    def rows(self, file: File) -> Iterator[Entry]:
        """A layout wraps the pages in its folder. Middleware wraps what its matcher fits."""
        if (found := re.fullmatch(_APP, file.path)) and found[3] in ("layout", "template"):
            yield from routing.wrapped((found[1], found[2]), _exported(file, "default"))
        elif found := re.fullmatch(r"(.*/|)(middleware|proxy)\.[jt]s", file.path):
            matchers = tuple(_matchers(file)) or ("/:all*",)
            for place in (*_exported(file, "default"), *_exported(file, found[2])):
                yield ("matching", found[1]), (place, matchers)

    def additions(self, file: File) -> Iterator[Addition]:
        around: list[str] = []
        if (found := re.fullmatch(_APP, file.path)) and found[3] == "route":
            exports, path = {name: name for name in METHODS}, _path(found[2])
        elif found and found[3] == "page":
            exports, path = dict.fromkeys(_FOR_A_PAGE, "GET"), _path(found[2])
            around += [found[2][: end.start()] for end in re.finditer("/|$", found[2])]
        elif not found and (found := re.fullmatch(_PAGES, file.path)) and not file.is_test:
            method = ANY_METHOD if f"{found[2]}/".startswith("/api/") else "GET"
            exports, path = dict.fromkeys(_FOR_A_PAGE, method), found[2].removesuffix("/index")
        else:
            return
        codebase, lines = file.codebase, {span.key: span.line for span in file.spans}
        middleware = [
            place
            for place, matchers in codebase.learned("matching", found[1])
            if any(_fits(matcher, path or "/") for matcher in matchers)
        ]
        middleware += (
            m for key in around for m in routing.middleware_of(codebase, (found[1], key))
        )
        for name, method in exports.items():
            handlers = _exported(file, name)
            if handlers or qualify(EXPORTS, name) in file.scopes[""].names:
                # The constant that keeps what a library made stands for it, or else the file.
                handlers = handlers or [(file.path, name if name in lines else "")]
                line = lines.get(handlers[0][1], 1)
                route = Declared(method, path, line, handlers, middleware=tuple(middleware))
                yield from routing.routes(file, [], route)


FRAMEWORK = NextJs()


def _exported(file: File, name: str) -> list[Location]:
    module = Value(values.MODULE, file.path, EXPORTS)
    return places(named_definitions(file.codebase.member((module,), name)))


def _matchers(file: File) -> Iterator[str]:
    given = file.variable("config").fields.get("matcher")
    for item in (given.items or [given]) if given else ():
        yield from item.fields.get("source", item).spellings


def _fits(matcher: str, path: str) -> bool:
    """A repository's pattern is never run. Its fixed start counts, and what `(?!…)` leaves out."""
    start, *rest = re.split(r"[:({]", matcher, maxsplit=1)
    if not rest:
        return path.rstrip("/") == start.rstrip("/")
    refused = re.match(r"\(\?!([^()]*)", rest[0])
    words = refused[1].replace("\\", "").split("|") if refused else []
    is_refused = f"{path}$".startswith(tuple(start + word for word in words))
    return f"{path}/".startswith(start) and not is_refused


def _path(folders: str) -> str:
    """`(.)a` stands for the route `a` beside it, `(..)a` a level up, and `(...)a` at the root."""
    path = re.sub(_NOT_IN_URL, "", folders).replace("%5F", "_").replace("(.)", "")
    path = re.sub(r".*\(\.\.\.\)", "/", path)
    for _ in range(path.count("(..)")):
        path = re.sub(r"(?:/[^/]*)?/\(\.\.\)", "/", path, count=1)
    return path
