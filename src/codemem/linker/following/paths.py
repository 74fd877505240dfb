"""Finds a file or a folder that was moved or renamed."""

from functools import partial

from codemem.code.likeness import NEEDED, Clues, Verdict, offered, winner
from codemem.code.sketches import name_likeness, read_sketch
from codemem.code.view import CodeView
from codemem.git import versions
from codemem.git.renames import counterpart_of_folder
from codemem.linker import marks
from codemem.linker.anchor_text import Anchor
from codemem.linker.describing import content_hashes, namesakes, path_features, siblings
from codemem.linker.following.deferral import when_current
from codemem.linker.nearness import base_name, nearest, stem_of
from codemem.schema.memory import Place

_MOST_STEPS = 12
_MOST_READ = 15
_TELLING_BYTES = 200
_UNDATED = 0.2  # The doubt of a candidate that the anchor may have marked.
_STRANGER = 0.35
_WORDS_A_NAME_IS_WORTH = 3
_TOO_SMALL_FOR_GIT = 8  # Features. Git pairs up any two empty files.


def follow(path: str, anchor: Anchor, code: CodeView) -> Verdict:
    search = partial(_search, path, anchor, code)
    return when_current(f"gone {path} {anchor}", search, lambda: Verdict(path, "", False), code)


def _search(path: str, anchor: Anchor, code: CodeView) -> Verdict:
    is_telling = path.endswith("/") or read_sketch(anchor.sketch).size >= _TOO_SMALL_FOR_GIT
    if is_telling and (renamed := renamed_in_history(path, anchor, code)):
        return Verdict(renamed, "", True)
    unlike = marks.split_marks(anchor.unlike)
    named = nearest(path, namesakes(path, code), _MOST_READ)
    options = [other for other in named if marks.namesake_mark(Place(other), path) not in unlike]
    options += [
        other
        for other in siblings(path, code)[:_MOST_READ]
        if marks.sibling_mark(base_name(other)) not in unlike
    ]
    options += _uncommitted(path, code)
    if (suffix := base_name(path).partition(".")[2]).isalnum() and not path.endswith("/"):
        of_its_type = nearest(path, code.catalog.files.paths_matching(f"*.{suffix}"), _MOST_READ)
        options += [
            other for other in of_its_type if not _is_beside(path, other) and other not in named
        ]
    found = [_evidence(path, anchor, other, len(named), code) for other in dict.fromkeys(options)]
    found = [one for one in found if offered([one]) and not _stood_beside(path, anchor, one, code)]
    if best := winner(found, NEEDED):
        return Verdict(best.path, "", True)
    return Verdict(path, "", False, offered(found))


def _evidence(path: str, anchor: Anchor, other: str, named: int, code: CodeView) -> Clues:
    sketch = read_sketch(anchor.sketch)
    likeness = sketch.likeness(path_features(other, code))
    size = sketch.size * (_WORDS_A_NAME_IS_WORTH if path.endswith("/") else 1)
    if anchor.hash and likeness == 1:
        if anchor.hash in content_hashes(other, code):
            size = max(size, len(code.content(other, _TELLING_BYTES) or b"") // 8)  # As an image's.
        else:
            likeness = 0.9
    name = name_likeness(stem_of(path), stem_of(other))
    same_tail = marks.tail_of(path) == marks.tail_of(other)
    is_beside = _is_beside(path, other)
    is_common = named > marks.MOST_NAMESAKES + 1 and not (same_tail or is_beside)
    return Clues(
        other,
        "",
        size,
        content=likeness * (0.7 if is_common else 1),
        name=0 if is_common else name,
        home=same_tail or is_beside,
        position=0,
        doubt=_UNDATED if is_beside or name == 1 else _STRANGER,
    )


def _is_beside(one: str, other: str) -> bool:
    return one.rstrip("/").rpartition("/")[0] == other.rstrip("/").rpartition("/")[0]


def renamed_in_history(path: str, anchor: Anchor, code: CodeView) -> str | None:
    """Follow the renames that git sees. A folder goes where most of its files went."""
    workspace, head = code.workspace, code.workspace.head()
    token = f"{head} {versions.depth_token(workspace)} {anchor.commit}"

    def next_path(old: str) -> str:
        moves = versions.fates_at_removal(workspace, old, anchor.commit)
        if not old.endswith("/"):
            return moves.get(old, "")
        home, moved = counterpart_of_folder(old, moves)
        return home if moved > len(moves) / 2 else ""

    for _ in range(_MOST_STEPS if head else 0):
        path = code.memos.once(f"renamed {token} {path}", partial(next_path, path))
        if not path or code.listed_at(path):
            return path
    return None


def _uncommitted(path: str, code: CodeView) -> list[str]:
    """Return the nearest changed files of its type, or their folders."""
    changed = code.shared(_changed_paths)
    if path not in changed and not any(other.startswith(path) for other in changed):
        return []
    if path.endswith("/"):
        options = {other.rpartition("/")[0] + "/" for other in changed if "/" in other}
    else:
        options = {
            other for other in changed if other.rpartition(".")[2] == path.rpartition(".")[2]
        }
    listed = (other for other in sorted(options) if code.listed_at(other))
    return nearest(path, listed, _MOST_READ)


def _changed_paths(code: CodeView) -> set[str]:
    return versions.paths_uncommitted(code.workspace)


def _stood_beside(path: str, anchor: Anchor, candidate: Clues, code: CodeView) -> bool:
    if candidate.may_be_its_former_self and not _was_there(anchor, path, code):
        return False
    return _was_there(anchor, candidate.path, code)


def _was_there(anchor: Anchor, path: str, code: CodeView) -> bool:
    name = f"held {versions.depth_token(code.workspace)} {anchor.commit} {path}"
    return code.memos.once(name, lambda: versions.holds(code.workspace, anchor.commit, path))
