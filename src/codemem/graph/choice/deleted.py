"""Who may have loaded a source file that a diff deleted. No edge leads to it any more."""

import re

from codemem.git.blobs import read_versions
from codemem.graph.choice.hints import words_in_imports
from codemem.graph.choice.suite import Suite
from codemem.indexer.generic.paths import file_name, folder_of, without_suffix
from codemem.sync.view import View
from codemem.text.decoding import decode
from codemem.text.spelling import word_for


def former_loaders(view: View, suite: Suite, path: str) -> list[str]:
    """Return the files that spell its name, or did. There are none if a tool may have loaded it.

    That is so unless the project's own code imported it, and no setting names it.
    """
    files, family = suite.files, suite.files.family_of(path)
    if path in files or not suite.needs_imports(path) or suite.is_configuration(path):
        return []
    name = without_suffix(file_name(path))
    spelling = view.words.paths_with([word_for(name)])
    if any(each not in files.sources or suite.is_configuration(each) for each in spelling):
        return []
    edited = sorted({each.place.path for each in view.changes} & files.sources.keys())
    earlier = read_versions(view.workspace, [(view.diff_base, each) for each in edited])
    texts = [
        *((each, files.text(each)) for each in spelling),
        *((each, decode(raw or b"")) for each, raw in zip(edited, earlier, strict=True)),
    ]
    importers = [each for each, text in texts if name in words_in_imports(text, family)]
    if all(map(files.is_among_tests, importers)):
        return []
    # A folder may be imported for a file in it, as for `index.js`.
    folder = rf"""["'/](?:{re.escape(file_name(folder_of(path)))}|\.\.?)/?["']"""
    importers += (each for each in files.sources if re.search(folder, files.text(each)))
    return list(dict.fromkeys([*spelling, *importers]))
