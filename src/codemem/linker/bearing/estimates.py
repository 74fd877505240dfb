"""Estimates a change from an anchor's sketch, where git has no copy of the code as it was."""

from codemem.code.sketches import Features, Sketch, code_features, text_features
from codemem.code.source_file import SourceFile
from codemem.linker.bearing.edits import Change, Edit, Side, side_of
from codemem.linker.bearing.overlap import Note
from codemem.linker.bearing.tokenised import Line, Version
from codemem.schema.code import Definition

_MOSTLY_THE_SAME = 0.7


def estimated_change(
    note: Note, sketch: Sketch, file: SourceFile, definition: Definition, now: Version
) -> Change | None:
    """Return None if the sketch tells too little. It knows words, but no operators."""

    def features(text: str) -> Features:
        return code_features(text.encode(), file.dialect.language, definition.name)

    whole = file.features(definition)
    if sketch.is_sampled or sketch.likeness(whole) < _MOSTLY_THE_SAME:
        return None
    touched, previous = set(), ""
    for at, line in enumerate(now.lines):
        if sketch.lacks((features(f"{previous}\n{line.text}") - features(previous)) & whole):
            touched.add(at)
        previous = line.text
    if not touched:
        return None
    tokens = (token for at in sorted(touched) for token in now.lines[at].tokens)
    came = [token for token in tokens if sketch.lacks(features(token))]
    spoken = (*note.names, *note.words.values())
    went = [word for word in spoken if sketch.had(text_features(word.encode()), whole)]
    kept = (Line(0, "", tuple(t for t in line.tokens if t not in came)) for line in now.lines)
    before = Version([*kept, Line(0, "", tuple(went))], now.hints)
    return Change(before, now, [Edit(Side(went, [], []), side_of(now.lines, touched, came))])
