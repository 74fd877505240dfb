"""Makes the anchor of a definition, a file or a folder."""

from collections.abc import Iterable
from contextlib import suppress
from heapq import nlargest

from codemem.code import fingerprints
from codemem.code.sketches import Features, name_likeness, sketch_of, text_features
from codemem.code.source_file import SourceFile
from codemem.code.view import CodeView
from codemem.indexer.registry import dialect_of
from codemem.linker import marks
from codemem.linker.anchor_text import Anchor
from codemem.linker.bearing import uses_mark
from codemem.linker.bearing.used_code import used_by
from codemem.linker.masking import masked_lines
from codemem.linker.nearness import base_name, files_around
from codemem.schema.code import Definition
from codemem.schema.memory import FILE, FOLDER, Place
from codemem.text.decoding import decode
from codemem.text.secrets import REDACTED

_SKETCHED_BYTES = 20_000
_SKETCHED_PATHS = 500
_FILES_COMPARED = 5


def describe_in_file(file: SourceFile, definition: Definition, far: Iterable[str] = ()) -> Anchor:
    """Leave out what takes other files to know, but for the marks of look-alikes in `far`."""
    unlike = marks.overload_marks(file, definition) | marks.look_alike_marks(file, definition)
    # Marks are short, and one that equals its own would make it pass for another overload.
    unlike = unlike.union(far) - {marks.overload_mark(definition)}
    return Anchor(
        definition.kind,
        hash=file.hashes(definition)[0],
        sketch=str(sketch_of(file.features(definition))),
        between=marks.neighbour_marks(file, definition),
        unlike=marks.join_marks(unlike),
        mods=file.modifiers_mark(definition),
    )


def content_hashes(path: str, code: CodeView) -> list[str]:
    """Source files and folders have none, since they never count as changed."""
    dialect = dialect_of(path)
    if path.endswith("/") or (dialect and not dialect.is_pinned_as_text):
        return []
    start = code.content(path, fingerprints.MOST_BYTES) or b""
    hashes = hashes_of(path, start, code)
    if len(start) == fingerprints.MOST_BYTES:  # Stored anchors know only its start.
        with suppress(OSError), open(code.workspace.root / path, "rb") as file:
            file.seek(len(start))
            hashes.insert(0, fingerprints.with_rest(hashes[0], file))
    return hashes


def hashes_of(path: str, raw: bytes, code: CodeView) -> list[str]:
    """Return a file's hash, and the one that it had before secrets were kept out of anchors."""
    whole, text = fingerprints.of_content(raw), decode(raw)
    if "\0" in text:
        return [whole]

    def compute() -> str:
        return fingerprints.of_masked(masked_lines(path, raw, code), text.split("\n"))

    return [code.memos.once(f"masked {path} {whole}", compute), whole]


def path_features(path: str, code: CodeView) -> Features:
    """Describe a file by how it starts, and a folder by the names of what it holds."""
    if not path.endswith("/"):
        raw = code.content(path, _SKETCHED_BYTES) or b""
        safe = "\n".join(masked_lines(path, raw, code))
        has_secrets = safe != decode(raw)
        return text_features(safe.replace(REDACTED, "").encode() if has_secrets else raw)
    inside = code.catalog.files.paths_under(path, _SKETCHED_PATHS)
    return text_features(" ".join(name.removeprefix(path) for name in inside).encode())


def siblings(path: str, code: CodeView) -> list[str]:
    """Return the other files, or folders, of a path's folder: the most alike in name first."""
    parent = path.rstrip("/").removesuffix(base_name(path))
    names = (
        other.removeprefix(parent).partition("/")
        for other in code.catalog.files.paths_under(parent)
    )
    others = {
        parent + name + slash for name, slash, _ in names if bool(slash) == path.endswith("/")
    }
    return nlargest(
        30,
        sorted(others - {path}),
        key=lambda other: name_likeness(base_name(path), base_name(other)),
    )


def namesakes(path: str, code: CodeView) -> list[str]:
    name, files = base_name(path), code.catalog.files
    if not path.endswith("/"):
        return files.paths_named(name)
    inside = (f"/{other}".rpartition(f"/{name}/") for other in files.paths_through(name))
    return sorted({f"{before}{folder}"[1:] for before, folder, _ in inside})


def describe_definition(place: Place, code: CodeView) -> Anchor:
    file = code.source_file(place.path)
    definition = file.definition(place.key) if file else None
    if not file or not definition:  # It has just been edited away.
        return Anchor(place.kind)
    named = [other for other in code.named(definition.name) if other.kind == place.kind]
    apart = [other for other in named if (other.path, other.name) != (place.path, place.name)]
    others = marks.namesake_marks(place, apart)
    around = (
        path for path in files_around(place.path, code, _FILES_COMPARED) if path != place.path
    )
    others |= marks.distant_marks(definition, (d for path in around for d in code.outline(path)))
    anchor = describe_in_file(file, definition, others)
    if len(apart) > marks.MOST_NAMESAKES:
        anchor = anchor._replace(namesakes=str(len(named) - 1))
    return anchor._replace(uses=uses_mark.written(used_by(file, definition, code)))


def describe_path(place: Place, code: CodeView) -> Anchor:
    path = place.path
    alike = siblings(path, code)[: marks.MOST_LOOK_ALIKES]
    unlike = marks.namesake_marks(
        place, (Place(other) for other in namesakes(path, code) if other != path)
    )
    unlike.update(marks.sibling_mark(base_name(other)) for other in alike)
    return Anchor(
        FOLDER if path.endswith("/") else FILE,
        hash=next(iter(content_hashes(path, code)), ""),
        sketch=str(sketch_of(path_features(path, code))),
        unlike=marks.join_marks(unlike),
    )
