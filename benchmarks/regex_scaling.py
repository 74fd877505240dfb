"""Checks that no regular expression in the source costs much more than its input is long.

Each is tried, in the way that the source uses it, on repeats of its own words and of common
characters. Ten times the input may cost `MOST_GROWTH` times as much. It exits 1 otherwise.
"""

import ast
import re
import sys
import time
from collections.abc import Iterator
from importlib import import_module
from itertools import product
from pathlib import Path
from re import _parser  # type: ignore[attr-defined]

SOURCE = Path(__file__).parents[1] / "src"
METHODS = {"match", "fullmatch", "search", "findall", "finditer", "sub", "subn", "split"}
CHARACTERS = [" ", "\n", "a", "A", "1", "_", ".", "/", "-", "a ", "aB", "a.", "ก"]
SHORT, MOST_GROWTH, NOTICEABLE = 2_000, 30, 0.02
MOST_WORDS = 14


def uses() -> Iterator[tuple[str, re.Pattern, str]]:
    """Yield where each expression is used, the expression, and its method."""
    for path in sorted(SOURCE.rglob("*.py")):
        module = ".".join(path.relative_to(SOURCE).with_suffix("").parts)
        names = vars(import_module(module.removesuffix(".__init__")))
        unused = {value for value in names.values() if isinstance(value, re.Pattern)}
        for node in ast.walk(ast.parse(path.read_text())):
            match node:
                case ast.Call(ast.Attribute(owner, method), arguments) if method in METHODS:
                    written = arguments[0] if ast.unparse(owner) == "re" else owner
                    pattern = constant(written, names)
                    if isinstance(pattern, re.Pattern) or (pattern and written is not owner):
                        unused.discard(pattern)
                        yield f"{module}:{node.lineno}", re.compile(pattern), method
                case ast.Attribute(ast.Name(name), "match" | "fullmatch"):
                    unused -= (
                        {names.get(name)} if isinstance(names.get(name), re.Pattern) else set()
                    )
        yield from ((module, pattern, "search") for pattern in unused)


def constant(node: ast.expr, names: dict) -> object:
    """Evaluate a pattern that depends on no local variable."""
    if any(isinstance(part, ast.Call) for part in ast.walk(node)):
        return None
    try:
        return eval(ast.unparse(node), dict(names))
    except (NameError, AttributeError):
        return None


def words_of(parsed: object) -> Iterator[str]:
    """Yield the runs of literal characters in a parsed expression."""
    run = ""
    for item in parsed if isinstance(parsed, list | tuple | _parser.SubPattern) else ():
        if isinstance(item, tuple) and len(item) == 2 and item[0] is _parser.LITERAL:
            run += chr(item[1])
        else:
            yield from (run, *words_of(item))
            run = ""
    yield run


def seconds(pattern: re.Pattern, method: str, text: str) -> float:
    given = text.encode() if isinstance(pattern.pattern, bytes) else text
    run = getattr(pattern, method) if method in ("match", "fullmatch") else pattern.findall
    start = time.process_time()
    run(given)
    return time.process_time() - start


def worst_input(pattern: re.Pattern, method: str) -> tuple[str, str] | None:
    """Return a start and a repeated piece on which the cost explodes."""
    words = list(
        dict.fromkeys(filter(None, words_of(_parser.parse(pattern.pattern, pattern.flags))))
    )
    words = [word for one in words[:MOST_WORDS] for word in dict.fromkeys((one, one[:1]))]
    pieces = [*CHARACTERS, *words, *(word + end for word in words for end in " \na")]
    for start, piece in product(["", "a", *words], pieces):
        short, long = (start + piece * (n // len(piece)) + "\0" for n in (SHORT, 10 * SHORT))
        if (before := seconds(pattern, method, short)) > NOTICEABLE / 100:
            before = min(before, seconds(pattern, method, short))
            if before > 1 or all(
                seconds(pattern, method, long) > max(MOST_GROWTH * before, NOTICEABLE) for _ in "12"
            ):
                return start, piece
    return None


def main() -> int:
    distinct = {(pattern, method): where for where, pattern, method in uses()}
    found = {where: worst_input(*use) for use, where in distinct.items()}
    for where, worst in found.items():
        if worst:
            print(f"{where} explodes on {worst[0]!r} followed by many {worst[1]!r}")
    print(f"{len(distinct)} expressions tried.")
    return int(any(found.values()))


if __name__ == "__main__":
    sys.exit(main())
