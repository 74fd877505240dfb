"""How a route is spelled, and which route a request reaches."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from codemem.text.masking import without_blots
from codemem.text.secrets import looks_random

ANY_METHOD = "ANY"
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
VERBS = tuple(method.lower() for method in METHODS)
HOLE = "{}"  # In a request, a part that is known only when it runs.
BY_NAME = "@"
UNKNOWN = "{?}"  # In a route, a part that could not be worked out.
SECRET = "{secret}"  # In a route, a part that is not shown.
_ROUTE = rf"(?i)({'|'.join((*METHODS, ANY_METHOD))}) +(/\S*)"
_TAKES_THE_REST = r"<path:(\w+)>|\{(\w+)(?::path|\.\.\.)\}|\{?\*(\w*)\}?|\[{1,2}\.\.\.(\w+)\]{1,2}"
_PARAMETER = (
    r"<(?:[^<>:/]*:)?(\w+)>|\{(\w+)(?::(?:[^{}/]|\{[\d,]*\})*+)?\}|(?<=[/.-]):(\w+)\??|\[(\w+)\]"
)
_BRACES = r"\{[^{}]*\}"


def route_key(method: str, *parts: str) -> str:
    """Join prefixes and a path. Parameters in any spelling become `{name}`, or `{name...}`."""
    path = re.sub("/{2,}", "/", "/" + _without_secrets("".join(parts)).replace("{$}", ""))
    path = re.sub(_TAKES_THE_REST, lambda found: f"{{{''.join(found.groups(''))}...}}", path)
    path = re.sub(_PARAMETER, lambda found: f"{{{''.join(found.groups(''))}}}", path)
    return f"{method.upper()} {path.replace(HOLE, UNKNOWN)}"


def is_under(key: str, prefix: str) -> bool:
    """Say whether a route's path may start with these segments. A last `*` adds nothing."""
    _, parts = _split(key)
    _, wanted = _split(route_key(ANY_METHOD, prefix.rstrip("/*")))
    pairs = zip(parts, _bare(wanted), strict=False)
    return len(parts) >= len(_bare(wanted)) and all(a == b or "{" in b for a, b in pairs)


def as_route(text: str) -> str | None:
    """Return the key of what a person typed as a route, or None if it is not one."""
    found = re.fullmatch(_ROUTE, text.strip())
    return route_key(found[1], found[2]) if found else None


def shape_of(key: str) -> str:
    """Return what two spellings of one route share: its parameters' names do not count."""
    return re.sub(_BRACES, HOLE, key).rstrip("/")


def request_key(method: str, url: str) -> str | None:
    """Return a request without its host and query, or None if nothing of its path is known."""
    path = re.sub(_BRACES, HOLE, _without_secrets(url)).partition("?")[0].partition("#")[0]
    path = re.sub(
        r"^https?://(?:localhost|127\.0\.0\.1|testserver|test|\{\})(?::[\d{}]*)?", "", path
    )
    path = re.sub(r"(?:\{\}){2,}", HOLE, path)
    is_known = path == "/" or (re.match(r"/|\{\}/", path) and re.search(r"\w", path))
    return f"{method.upper()} {path}" if is_known and " " not in path else None


def named_request(method: str, name: str) -> str:
    """Return the key of a request for the route that has a name. The bare name has any method."""
    return name if method == ANY_METHOD else f"{method}{BY_NAME}{name}"


def hides(route: str, spelled_out: str) -> bool:
    """Say whether a route used to be known with its secret spelled out, or its unknown left out."""
    shortened = re.sub("/+", "/", route.replace(UNKNOWN, ""))
    if UNKNOWN in route and shape_of(shortened) == shape_of(spelled_out):
        return True
    pieces = (re.escape(shape_of(piece)) for piece in route.split(SECRET))
    return SECRET in route and bool(re.fullmatch("/?[^/]+".join(pieces), shape_of(spelled_out)))


def _without_secrets(path: str) -> str:
    """A webhook's address often has a long random part, which no name gives away."""

    def hidden(word: re.Match[str]) -> str:
        runs = re.findall("[A-Za-z0-9]{12,}", word[0])
        is_random = any(looks_random(run) and sum(map(str.isdigit, run)) > 3 for run in runs)
        return SECRET if is_random else word[0]

    return re.sub(r"[\w-]{16,}", hidden, without_blots(path, SECRET))


class RouteTable:
    def __init__(self, keys: Iterable[str]) -> None:
        self._routes = {key: _split(key) for key in sorted(set(keys))}
        self._stretching: list[str] = []  # They fit paths of many lengths.
        self._by_segment: dict[tuple[int, str], list[str]] = {}  # Counted from the end.
        for key, (_, parts) in self._routes.items():
            if UNKNOWN in key or "...}" in key:
                self._stretching.append(key)
                continue
            for position, part in enumerate(reversed(_bare(parts))):
                self._by_segment.setdefault((position, HOLE if "{" in part else part), []).append(
                    key
                )

    def reached_by(self, request: str) -> list[str]:
        """Return the routes that fit best. A request that starts with a hole may lack a prefix."""
        method, parts = _split(request)
        fits = self._fits(method, parts, is_ending=False)
        if not fits and not request.partition(" ")[2].startswith("/"):
            fits = self._fits(method, parts, is_ending=True)
        best = max(fits.values(), default=None)
        return sorted(key for key, fit in fits.items() if fit == best)

    def _fits(
        self, method: str, parts: list[str], *, is_ending: bool
    ) -> dict[str, tuple[int, ...]]:
        fits: dict[str, tuple[int, ...]] = {}
        for key in self._candidates(_bare(parts)):
            allowed, wanted = self._routes[key]
            if ANY_METHOD in (method, allowed) or method == allowed:
                size = len(_bare(parts))
                own = wanted[max(len(_bare(wanted)) - size, 0) :] if is_ending else wanted
                tried = (_points(_bare(parts), each) for each in _readings(_bare(own), size))
                if (points := max((one for one in tried if one is not None), default=-1)) >= 0:
                    fits[key] = points, (parts[-1] == "") == (wanted[-1] == ""), method == allowed
        return fits

    def _candidates(self, parts: list[str]) -> Iterable[str]:
        """Return the routes that agree with a path in its most telling word."""
        choices = [
            [self._by_segment.get((position, each), []) for each in (part, HOLE)]
            for position, part in enumerate(reversed(parts))
            if HOLE not in part
        ]
        fewest = min(choices, key=lambda lists: sum(map(len, lists)), default=None)
        return self._routes if fewest is None else chain(*fewest, self._stretching)


def _readings(wanted: list[str], size: int) -> Iterator[list[str]]:
    """An unknown part may be any number of segments."""
    yield wanted
    for position, part in enumerate(wanted):
        if UNKNOWN in part:
            before, _, after = part.partition(UNKNOWN)
            start = [*wanted[:position], *filter(None, [before])]
            end = [*filter(None, [after]), *wanted[position + 1 :]]
            yield [*start, *[UNKNOWN] * (size - len(start) - len(end)), *end]


def _split(key: str) -> tuple[str, list[str]]:
    """Some frameworks ignore case, and no application tells its routes apart by it."""
    method, _, path = key.partition(" ")
    return method, path.lower().split("/")[1:] or [""]


def _bare(parts: list[str]) -> list[str]:
    """Most frameworks forgive a missing last slash."""
    return parts[:-1] if parts[-1:] == [""] else parts


def _points(given: list[str], wanted: list[str]) -> int | None:
    """Words that agree count most. A path that agrees in no word reaches nothing."""
    if wanted and wanted[-1].endswith("...}"):
        given = [*given[: len(wanted) - 1], HOLE] if len(given) >= len(wanted) else []
    if len(given) != len(wanted):
        return None
    points = [_segment_points(*pair) for pair in zip(given, wanted, strict=True)]
    has_word = not wanted or max(points) > 1 or all("{" in part for part in wanted)
    return sum(points) if has_word and min(points, default=0) >= 0 else None


def _segment_points(given: str, wanted: str) -> int:
    if "{" not in wanted:
        if HOLE not in given:
            return 4 if given == wanted else -1
        return (0 if given == HOLE else 3) if _could_be(given, wanted) else -1
    if re.fullmatch(_BRACES, wanted):
        return 1
    return 3 if _could_be(wanted, given) else 0 if given == HOLE else -1


def _could_be(pattern: str, text: str) -> bool:
    first, *others = re.split(_BRACES, pattern)
    return text.startswith(first) and text.endswith(others[-1]) and all(o in text for o in others)
