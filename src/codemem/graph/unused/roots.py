"""Says which definitions are needed in themselves, whether or not the project uses them."""

import re
from functools import cached_property

from codemem.code.manifests import manifests_in
from codemem.graph.reader import GraphReader
from codemem.graph.unseen.files import SearchedFile
from codemem.graph.unseen.sought import Sought
from codemem.schema import code
from codemem.schema.memory import Place

_ENTRY_POINTS = ("main", "Main")
_MEANT_TO_BE_UNUSED = re.compile(r"(?i)dead_code|\bnoqa\b|[\"':\[(](?:maybe_|__)?unused")
# Giving it a value runs nothing, and no other constant takes its value from its position.
_INERT_CONSTANT = re.compile(r"[^=]*=(?![^\0]*(?:[\w>\]!]\(|\b(?:iota|new|await)\b))")


class Roots:
    def __init__(self, reader: GraphReader) -> None:
        self._reader = reader

    def holds(self, sought: Sought) -> bool:
        """It needs no search for the name. What does is in `unseen.reasons`."""
        definition = sought.definition
        if sought.schema:  # Its users may be anywhere, and a migration must stay.
            return True
        if _MEANT_TO_BE_UNUSED.search(sought.heading.replace(definition.name, "")):
            return True
        is_method = sought.is_member and definition.kind == code.FUNCTION
        if is_method and (self._may_be_duck_typed(sought) or self._may_be_a_patch(sought)):
            return True
        if definition.name in _ENTRY_POINTS or not sought.name.strip("_"):
            return True
        if re.fullmatch(sought.naming.run_by_language, definition.name) and not sought.is_member:
            return True
        if self._reader.decorators(sought.place, own=True) or self._is_offered(sought):
            return True
        if sought.is_member and sought.is_exported and any(map(self._has_base, sought.relatives)):
            return True
        if definition.kind == code.CLASS:
            return self._may_be_discovered(sought)
        text = sought.file.text(definition.start_byte, definition.end_byte)
        return definition.kind == code.CONSTANT and not _INERT_CONSTANT.match(text)

    def _may_be_duck_typed(self, method: Sought) -> bool:
        """Whoever holds an object may call its public methods, and may take it for a look-alike."""
        files = self._reader.catalog.files
        return method.is_exported or files.defines_several(method.definition.name)

    def _may_be_a_patch(self, method: Sought) -> bool:
        """A class that nothing here uses may be a library's, opened again to replace a method."""
        is_sealed = re.search(r"\bprivate\b", method.heading)
        return not is_sealed and not self._is_used_as_code(method.file)

    def _is_offered(self, sought: Sought) -> bool:
        """To other projects, or to a tool that loads its file and takes names by convention."""
        naming, file = sought.naming, sought.file
        if not sought.is_exported:
            return not sought.is_member and "included" in file.bare_names and self._has_users(file)
        if re.search(naming.not_importable, file.path):
            return False
        if naming.marks_exports or self._is_in_package(file):
            return True
        is_setting = sought.definition.kind == code.CONSTANT and not sought.name.isupper()
        return is_setting or not self._is_used_as_code(file)

    def _is_in_package(self, file: SearchedFile) -> bool:
        family = file.dialect.family if file.dialect else ""
        return any(own == family and file.path.startswith(folder) for own, folder in self._packages)

    @cached_property
    def _packages(self) -> list[tuple[str, str]]:
        """The family and folder of each manifest that gives a package a name."""
        found = manifests_in(self._reader.view.workspace, self._reader.catalog.files.paths_matching)
        return [(family, f"{each.folder}/".lstrip("/")) for family, each in found if each.name]

    def _is_used_as_code(self, file: SearchedFile) -> bool:
        """Another file uses it, or it is a script that runs its own functions."""
        if self._has_users(file):
            return True
        own = (edge for edge in file.edges if edge.path == file.path)
        return any(
            edge.label in ("handler", code.SAME_LINE)
            or (edge.kind == code.CALLS and not edge.source)
            for edge in own
        )

    def _has_users(self, file: SearchedFile) -> bool:
        return bool(self._reader.catalog.edges.paths_using(file.path) - {file.path})

    def _has_base(self, owner: Place) -> bool:
        return bool(self._reader.outside_bases(owner, understood=True))

    def _may_be_discovered(self, sought: Sought) -> bool:
        """Plug-ins, models and commands are found by the class that they extend."""
        if self._has_base(sought.place):
            return True
        bases = self._reader.steps([sought.place], [code.INHERITS], backward=False)
        return bool(bases) and sought.is_exported
