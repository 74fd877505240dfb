"""A project held in memory, for testing a language without a catalog."""

import marshal

from codemem.indexer.manifests import is_manifest
from codemem.indexer.registry import dialect_of, load


def extract(path, text):
    return load(dialect_of(path)).extract(text.encode())


class MemoryTree:
    """A `SourceTree` of one family. Files that are not source code are its manifests."""

    has_borders = True

    def __init__(self, files):
        sources = sorted(filter(dialect_of, files))
        self.manifests = {
            p: text for p, text in files.items() if is_manifest(p) or p not in sources
        }
        self.languages = {path: dialect_of(path).language for path in sources}
        self.changed, self.paths_differ = None, False
        self._notes = {}
        self._facts = {path: extract(path, files[path]) for path in sources}

    @property
    def shard(self):
        return self.languages

    def notes(self, name):
        return list(map(marshal.loads, self._notes.get(name, ())))

    def exchange(self, value):
        return []

    def set_note(self, name, value):
        self._notes[name] = [marshal.dumps(value)]

    def add_note(self, name, value):
        self._notes.setdefault(name, []).append(marshal.dumps(value))

    def facts(self, path):
        return self._facts[path]

    def drop_notes(self):
        self.changed, self._notes = None, {}

    def write(self, path, text):
        """Edit or add a file after `resolve`, or remove it if there is no text."""
        self.changed.add(path)
        self.paths_differ |= text is None or path not in self._facts
        if text is None:
            del self._facts[path]
        else:
            self._facts[path] = extract(path, text)
        self.languages = {path: dialect_of(path).language for path in sorted(self._facts)}
        if is_manifest(path):  # A bundler's settings are source code too.
            manifests = (self.manifests | {path: text}).items()
            self.manifests = {name: held for name, held in manifests if held is not None}
            self.drop_notes()

    def resolve(self):
        """Return the files that were resolved: at first all, then those that edits affect."""
        resolved = dict(load(dialect_of(next(iter(self.languages)))).resolve(self))
        self.changed, self.paths_differ = set(), False
        return resolved
