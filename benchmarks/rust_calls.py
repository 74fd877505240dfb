"""Print what rust-analyzer resolves each call to, for `compiler_calls.py`.

rust-analyzer lsif FOLDER > index.lsif
python benchmarks/rust_calls.py FOLDER index.lsif > calls.jsonl
"""

import argparse
import json
import re
from pathlib import Path

CALLED = re.compile(
    r"(?<!fn )\b(?!(?:if|in|let|match|pub|return|mut)\b)\w+(?=(?:::<.*>)?\(|![(\[{ ])"
)
BEFORE_A_FUNCTION = ("fn ", "macro_rules! ")


def definitions(index):
    """Map the file, line and column of each name that was resolved to those of its definitions."""
    items = [json.loads(line) for line in index.read_text("utf-8").splitlines()]
    by_id = {item["id"]: item for item in items}
    onward = {
        item["outV"]: item.get("inVs") or item["inV"]
        for item in items
        if item["label"] in ("next", "textDocument/definition", "item")
    }
    places = {
        name: (
            by_id[item["outV"]]["uri"],
            by_id[name]["start"]["line"],
            by_id[name]["start"]["character"],
        )
        for item in items
        if item["label"] == "contains"
        for name in item["inVs"]
    }
    return {
        place: [places[each] for each in onward.get(onward.get(onward[name]), ()) if each in places]
        for name, place in places.items()
        if name in onward
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("index", type=Path)
    options = parser.parse_args()
    folder, resolved = options.folder.resolve(), definitions(options.index)
    paths = {path.as_uri(): path.relative_to(folder).as_posix() for path in folder.rglob("*.rs")}
    lines = {uri: (folder / path).read_text("utf-8").split("\n") for uri, path in paths.items()}
    for uri, path in paths.items():
        for number, line in enumerate(lines[uri]):
            for name in () if line.lstrip().startswith("//") else CALLED.finditer(line):
                found = resolved.get((uri, number, name.start()))
                own = [place for place in found or () if place[0] in paths]
                targets = [
                    (paths[file], row + 1, re.match(r"[\w#]+", lines[file][row][column:])[0])
                    for file, row, column in own
                    if lines[file][row][:column].endswith(BEFORE_A_FUNCTION)
                ]
                is_variable = own and not targets and name[0].islower()
                print(
                    json.dumps([path, number + 1, found is not None and not is_variable, targets])
                )


if __name__ == "__main__":
    main()
