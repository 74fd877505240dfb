"""Compare `callers` with a text search: does each file that spells a function's name have an edge?

    python benchmarks/usages.py FOLDER LANGUAGE [--sample N] [--failures]

The functions are a random sample of those whose name is long and is defined once. The truth is the
other files in which Pygments finds that name as code, imports and C's headers aside. About one such
spelling in twenty is a library's namesake or a declaration, so 1.00 is not to be had.
"""

import argparse
import random
import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, Literal
from pygments.util import ClassNotFound

from codemem import Project
from codemem.indexer.registry import BY_LANGUAGE, dialect_of, load
from codemem.schema.code import FUNCTION

SHORTEST_NAME = 10
IMPORT = re.compile(
    r"""^[ \t]*(?:
        (?:import|export)\s+(?:type\s+)?(?:\w+,\s*)?\{[^}]*\}
        | from\s+\S+\s+import\s+(?:\([^)]*\)|.*)
        | (?:pub\s+)?use\s[^;(]*; | using\s[^;(]*; | import\s.*
    )""",
    re.MULTILINE | re.VERBOSE,
)
DECLARATIONS = (".h", ".hh", ".hpp", ".d.ts")


def sources(folder, family):
    """Return the dialect of each tracked file of a family of languages."""
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=folder, text=True).split("\0")
    dialects = {path: dialect_of(path) for path in listed if (folder / path).is_file()}
    return {path: each for path, each in dialects.items() if each and each.family == family}


def words_of(path, text):
    """Return the lines on which each word stands as code."""
    try:
        lexer = get_lexer_for_filename(path, stripnl=False)
    except ClassNotFound:
        return {}
    lines, number = defaultdict(list), 1
    for token, part in lexer.get_tokens(IMPORT.sub(lambda m: "\n" * m[0].count("\n"), text)):
        if token not in Comment and (token not in Literal or token in Literal.String.Symbol):
            for word in re.findall(
                r"\w+[?!]?" if lexer.name in ("Ruby", "Elixir") else r"\w+", part
            ):
                lines[word].append(number)
        number += part.count("\n")
    return lines


def cases(folder, language):
    """Yield each function's place and name, with the other files that spell it and their lines."""
    functions, defined, spelled = [], Counter(), defaultdict(dict)
    for path, dialect in sources(folder, BY_LANGUAGE[language].family).items():
        text = (folder / path).read_text("utf-8-sig", errors="replace")
        named = load(dialect).extract(text.encode()).named
        defined.update(each.name for each in named)
        if dialect.language == language:
            functions += [(path, each) for each in named if each.kind == FUNCTION]
        for word, lines in () if path.endswith(DECLARATIONS) else words_of(path, text).items():
            spelled[word][path] = lines
    for path, function in functions:
        users = {other: lines for other, lines in spelled[function.name].items() if other != path}
        if users and defined[function.name] == 1 and len(function.name) >= SHORTEST_NAME:
            yield f"{path}:{function.line}", function.name, users


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("language")
    parser.add_argument("--sample", type=int, default=60)
    parser.add_argument("--failures", action="store_true", help="show a line of each missed file")
    options = parser.parse_args()
    found = list(cases(options.folder, options.language))
    random.Random(1).shuffle(found)
    shares = []
    with Project(options.folder) as project:
        project.index(history=0)
        for place, name, users in found[: options.sample]:
            reached = {call.path for call in project.graph.callers(place, limit=10_000).calls}
            missed = sorted(users.keys() - reached)
            shares.append(1 - len(missed) / len(users))
            for path in missed if options.failures else ():
                lines = (options.folder / path).read_text("utf-8", errors="replace").split("\n")
                print(f"{name} {path}:{users[path][0]}: {lines[users[path][0] - 1].strip()[:160]}")
    print(f"resolved {fmean(shares):.3f} over {len(shares)} functions")


if __name__ == "__main__":
    main()
