"""Files that a suffix does not give away, notebooks, and those that are not read at all."""

import json

import pytest

from codemem import CodememError
from support import commit, replace, write

PREP = "def drop_blanks(rows):\n    return [row for row in rows if row]\n"
SCRIPT = """#!/usr/bin/env -S python3.12 -u
from prep import drop_blanks

def tidy_up(rows):
    kept = sorted(drop_blanks(rows), key=len)
    return helper(kept[:10], "the shortest rows")

def helper(rows, title): ...
"""


def notebook(*cells, language="python", indent=1):
    listed = [
        {"cell_type": kind, "outputs": [{"source": ["x"]}], "source": text.splitlines(True)}
        for kind, text in cells
    ]
    return json.dumps(
        {"cells": listed, "metadata": {"kernelspec": {"language": language}}}, indent=indent
    )


def calls_from(project, name):
    cypher = "MATCH (:Function {function_name: $name})-[:CALLS]->(b) RETURN b.function_name AS b"
    return {row["b"] for row in project.query(cypher, {"name": name})}


def test_a_script_is_known_by_its_first_line_and_hides_no_module(shop, project):
    write(shop, {"prep.py": PREP, "bin/prep": SCRIPT, "bin/up": "#!/bin/sh\ndef no(): ..."})
    commit(shop)
    assert calls_from(project, "tidy_up") == {"drop_blanks", "helper"}
    assert project.search("shortest rows").results[0].path == "bin/prep"
    assert project.query("MATCH (f:Function {function_name: 'no'}) RETURN f") == []
    memory = project.remember("It keeps ten.", at="tidy_up")
    replace(shop / "bin/prep", "tidy_up", "clean")
    (link,) = project.memories.show(memory.id).links
    assert (link.symbol, link.status) == ("clean", "moved")


def test_a_notebook_is_python_on_the_lines_of_its_file(shop, project):
    text = notebook(
        ("markdown", "def prose(): ..."),
        ("code", "%matplotlib inline\nfiles = !ls\nfrom prep import drop_blanks\nlen?"),
        ("code", "%%bash\nif true; then ls; fi"),
        ("code", 'def summarise(rows):\n    !echo "é"\n    return len(drop_blanks(rows))\n'),
    )
    others = {"r.ipynb": notebook(language="R"), "bad.ipynb": "[]"}
    others["flat.ipynb"] = notebook(("code", "a = 1\nb = 2"), indent=None)
    write(shop, {"prep.py": PREP, "study.ipynb": text, **others})
    assert calls_from(project, "summarise") == {"drop_blanks"}
    assert {problem.path for problem in project.status().skipped} == set(others)

    memory = project.remember("It counts.", at="summarise")
    assert "def summarise" in text.split("\n")[memory.links[0].line - 1]
    (shop / "study.ipynb").write_text(text.replace('"x"', '"another output"'))
    assert project.memories.show(memory.id).status == "fresh"
    replace(shop / "study.ipynb", "(rows))", "(rows)) + 1")
    assert project.memories.show(memory.id).status == "changed"


def test_a_setting_maps_more_files_and_the_rest_are_counted(shop, project):
    write(shop, {"a.inc": "<?php function total() {}", "rules.bzl": "def build(): ..."})
    write(shop, {"A.astro": "", "B.astro": "", "notes.txt": ""})
    assert project.status().unread == {".astro": 2, ".inc": 1, ".bzl": 1}
    write(shop, {".codemem/config.toml": '[languages]\n".inc" = "php"\n"rules.*" = "python"'})
    status = project.status()
    assert (status.languages["php"], status.unread) == (1, {".astro": 2})
    assert project.remember("Slow.", at="rules.bzl::build").status == "fresh"
    write(shop, {".codemem/config.toml": ""})
    assert "php" not in project.status().languages
    write(shop, {".codemem/config.toml": 'languages = {".inc" = "cobol"}'})
    with pytest.raises(CodememError, match="'cobol' is not a language"):
        project.status()
