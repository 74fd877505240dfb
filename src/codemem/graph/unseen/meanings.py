"""Decides whether a spelling may mean a definition. It does, unless what is around it says not."""

import re

from codemem.graph.unseen.occurrence import CONTEXT_BYTES, Occurrence
from codemem.indexer import surroundings
from codemem.indexer.surroundings import Token
from codemem.schema import code
from codemem.store.catalog_tables.file_rows import FileRows
from codemem.text.spelling import folded
from codemem.text.words import STOP_WORDS, is_telling

COMMENT_LINE = re.compile(r"\s*(?:#(?:\s|#)|//|/?\*|--\s|;|<!--|<%#|\{#|\{\{--|@\*)")
_OPEN_TEMPLATE_TAG = re.compile(r"(?:\{[{%]|<[%?]|[$#*]\{)(?!.*(?:\}|[%?]>))")
_CLASS_AS_RECEIVER = re.compile(r"(?<![\w.:$>])([A-Z][a-z]\w*)(?:\.|::)$")
_END_OF_KEY = re.compile(r"""["']?\s*(?::(?!:)|=>)""")
_START_OF_INDEX, _END_OF_INDEX = (
    re.compile(r"""[\w)\]]\[["':]$"""),
    re.compile(r"""["']?\](?!\()"""),
)
_START_OF_VALUE, _END_OF_VALUE = (
    re.compile(r"""[:=\[,-]\s*["']?$"""),
    re.compile(r"""["',\]]|\s*$"""),
)
_END_OF_PATH = re.compile(r"^[\w./:#@\\]*[.:#@]$")
_PLAIN_WORD = re.compile(r"(?<![^\s\"'`>])[A-Za-z][a-z']*(?![^\s\"'`<.,:;!?])")
_WORDS_OF_A_SENTENCE = 4


def may_be_meant(found: Occurrence) -> bool:
    file = found.file
    if file.dialect and file.dialect.is_masked_as_text and not found.is_in_same_family:
        return _in_text(found)  # A script names what other programs are to run, quoted or not.
    if statement := file.import_at(found.start):
        return _in_import(found, statement)
    if not (file.surroundings and file.naming):
        return _in_text(found)
    token = file.surroundings.at(found.start, found.end)
    match token.role:
        case surroundings.COMMENT:
            return found.is_exact and found.follows(file.naming.directives, found.start)
        case surroundings.DECLARATION:
            return False
        case surroundings.IMPORT:
            return _in_import(found, file.text(token.start, token.end))
        case surroundings.STRING:
            return not found.follows(file.naming.titles, token.start) and _in_string(found, token)
        case surroundings.TEXT:
            return _in_text(found)
        case surroundings.KEY:
            may_be_key = found.is_telling or found.sought.place.kind == code.FIELD
            return found.is_exact and may_be_key and found.is_in_same_family
    return _in_code(found, token)


def _in_import(found: Occurrence, statement: str) -> bool:
    """One that has no edge is a library's, unless it names the definition's file or folder."""
    file, sought = found.file, found.sought
    sources = {edge.path for edge in file.edges if found.word in edge.names}
    if not (found.is_exact and found.is_in_same_family):
        return False
    if file is sought.file or sought.place.path in (sources or file.paths_used):
        return sought.counts_imports
    return not sources and sought.is_home_in(statement)


def _in_code(found: Occurrence, token: Token) -> bool:
    sought = found.sought
    has_receiver = token.role == surroundings.MEMBER or found.has_receiver
    if not found.is_exact:
        return (has_receiver or sought.place.kind == code.CLASS) and _is_other_name(found)
    if not found.is_in_same_family and not (is_telling(found.word) and found.is_called):
        return False  # Another language gets at it only by a binding.
    if found.is_by_generated_class:
        return True
    if has_receiver:
        if not found.is_telling and _is_of_outside_class(found):
            return False
        if sought.is_member or sought.function_around or found.is_telling or found.is_qualified:
            return True
        # A function is a member only of its module, but a variable may hold that.
        is_only_one = sought.ask(FileRows.defines, found.word) and not sought.has_namesake
        return found.is_called and is_only_one and sought.is_idle
    has_sigil = token.start < found.start or found.before.endswith("$")
    if has_sigil:
        return sought.place.kind in (code.FIELD, code.CONSTANT) and not _is_variable(found)
    return not _is_variable(found) and _is_in_scope(found)


def _is_of_outside_class(found: Occurrence) -> bool:
    """As in `File.read`, where the project neither defines nor imports a `File`."""
    written, ask = _CLASS_AS_RECEIVER.search(found.before), found.sought.ask
    if not written or ask(FileRows.defines, written[1]) or ask(FileRows.fields_named, written[1]):
        return False
    return written[1] not in found.file.import_of


def _is_other_name(found: Occurrence) -> bool:
    """As `getTotal` is `total` to Kotlin. A language that has the getter calls it by name."""
    sought = found.sought
    is_other_language = found.file.dialect != sought.file.dialect
    is_form = folded(found.word) in map(folded, sought.other_names)
    return is_form and found.is_in_same_family and (sought.is_idle or is_other_language)


def _is_variable(found: Occurrence) -> bool:
    """Where members are bare, a call may pass over a variable of the same name."""
    may_pass_over = found.is_called and found.file.has_bare_members
    sought, own_binder = found.sought, None
    if found.file is sought.file and sought.place.kind == code.FUNCTION and not sought.is_member:
        own_binder = sought.function_around.key if sought.function_around else ""
    return not may_pass_over and found.file.has_variable(found.word, found.line, own_binder)


def _is_in_scope(found: Occurrence) -> bool:
    """Say whether a name without a receiver could lead to the definition."""
    file, sought = found.file, found.sought
    if (around := sought.function_around) and sought.is_local:
        return file is sought.file and around.start_byte <= found.start < around.end_byte
    may_be_global = found.is_called and not sought.owner  # As `window.start = function` makes it.
    needs_receiver = sought.is_member and not file.has_bare_members and not may_be_global
    if file is sought.file:
        return not needs_receiver or file.holder(found.line).kind == code.CLASS
    return not needs_receiver and found.word not in file.by_key


def _in_string(found: Occurrence, token: Token) -> bool:
    file, sought = found.file, found.sought
    before = file.text(max(token.start, found.start - CONTEXT_BYTES), found.start)
    after = file.text(found.end, min(token.end, found.end + CONTEXT_BYTES))
    before, after = before.rpartition("\n")[2], after.partition("\n")[0]
    holder = file.holder(found.line)
    if holder == sought.place:
        return False
    if found.is_qualified or _OPEN_TEMPLATE_TAG.search(before):
        return _fits_its_form(found)
    is_message = " " in before + after and any(use.place == holder for use in sought.uses)
    is_url = before.endswith("/") and not sought.is_idle
    if is_message or is_url or _is_sentence(before, after):
        return False
    if is_telling(found.word):
        return _fits_its_form(found)
    is_name = not re.search(r"\w", before) or (sought.is_idle and _END_OF_PATH.match(before))
    is_index = _START_OF_INDEX.search(found.before) and _END_OF_INDEX.match(found.after)
    is_key = (is_index or _END_OF_KEY.match(found.after)) and sought.place.kind != code.FIELD
    is_all = is_name and not is_key and not re.search(r"\w", after)
    return bool(is_all and found.is_in_same_family and _fits_its_form(found))


def _is_sentence(before: str, after: str) -> bool:
    words = [word.lower() for word in _PLAIN_WORD.findall(f"{before} {after}")]
    is_spaced = before.endswith(" ") or " " in after[:4]
    has_stop_word = len(words) > 1 and not STOP_WORDS.isdisjoint(words)
    return is_spaced and (has_stop_word or len(words) >= _WORDS_OF_A_SENTENCE)


def _in_text(found: Occurrence) -> bool:
    """In a template, a script or settings, a common word must stand as a name would."""
    sought = found.sought
    if COMMENT_LINE.match(found.before) or not _fits_its_form(found):
        return False
    if is_telling(found.word) or found.is_qualified:
        return True
    if found.has_receiver:
        return sought.is_member or sought.is_idle
    if _OPEN_TEMPLATE_TAG.search(found.before) or found.after.startswith("("):
        return True
    is_value = _START_OF_VALUE.search(found.before) and _END_OF_VALUE.match(found.after)
    return bool(is_value) and found.is_exact


def _fits_its_form(found: Occurrence) -> bool:
    """Another casing counts as a tag or a property, or if nothing else explains the definition."""
    if found.is_exact or found.before.endswith("<"):
        return True
    if found.sought.is_member and found.has_receiver and _OPEN_TEMPLATE_TAG.search(found.before):
        return True
    return found.is_telling and found.sought.is_idle
