"""Splits prose and identifiers into the words that are searched."""

import re
from unicodedata import normalize

from codemem.text.human_languages import stop_words

_STOP_WORDS = """
a about after all also am an and any are as at be been before being but by can could did do does
doing for from had has have he her here him his how i if in into is it its just me my no nor not of
on or our out over s she should so some such t than that the their them then there these they this
those to too under up us very was we were what when where which while who whom why will with would
you your
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())
_VAGUE_WORDS = """
again always anything bad best better come d deal don else ever every explain far find fine first
get give go goes going good got great happen happened happens help know last let like ll long look
looks m make many may mean meaning might more most much must need never new next now ok okay one
only other please put re really right say see show simple something still stuff sure take tell
thank thanks thing things think time try use used uses using ve want way well without work works yes
"""
VAGUE_WORDS = frozenset(_VAGUE_WORDS.split()) | STOP_WORDS
_TOKEN = re.compile(r"\w+(?:\+\+|#(?!\w))?")
_PART = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")
# Compiling these ranges takes a millisecond, so it is left to `re`'s cache and to non-ASCII text.
_CJK = "[\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af]+"
_THAI_AND_NEIGHBOURS = "[\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0edf\u1000-\u103f\u1780-\u17d3]+"
_INDIC = "[\u0900-\u0963\u0966-\u0dff]+"  # Their vowels are not letters to `re`.
_CJK_PIECE, _THAI_PIECE = 2, 4


def search_words(text: str, language: str = "") -> list[str]:
    """Return lower-case words, without the stop words of English and of the text's language.

    An identifier gives itself and its parts, so `save_session`, `saveSession` and "save the
    session" all meet. A script that has no spaces gives overlapping pieces.
    """
    words = _spaced_words(text) if text.isascii() else _words_of_any_script(text)
    return [word for word in words if word not in stop_words(language)] if language else words


def name_words(name: str) -> list[str]:
    """Split `maxHTTPRetries` and `max_http_retries` alike."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+", name)]


def is_telling(name: str) -> bool:
    return len(name_words(name)) > 1


def abbreviations(text: str) -> list[str]:
    return re.findall(r"\b([A-Z]{3,5})s?\b", text)


def spelled_out(text: str) -> dict[str, list[str]]:
    """Return the runs of words in a text, by the abbreviation that each would have."""
    words = re.findall("[a-z]+", text.lower())
    runs = (words[at : at + size] for size in (3, 4, 5) for at in range(len(words) - size + 1))
    return {
        "".join(word[0] for word in run).upper(): run
        for run in runs
        if run[0] not in STOP_WORDS and run[-1] not in STOP_WORDS
    }


def starts_a_piece(word: str) -> bool:
    """Say whether a word is shorter than the pieces into which its script is cut."""
    return not word.isascii() and len(word) < _piece_size(word)


def _words_of_any_script(text: str) -> list[str]:
    words = []
    for run in re.split(f"({_CJK}|{_THAI_AND_NEIGHBOURS}|{_INDIC})", normalize("NFKC", text)):
        if size := _piece_size(run):
            words += [run[start : start + size] for start in range(max(len(run) - size + 1, 1))]
        else:
            words += [run] if re.fullmatch(_INDIC, run) else _spaced_words(run)
    return words


def _piece_size(run: str) -> int:
    """Return 0 for a script that has spaces."""
    if re.fullmatch(_CJK, run):
        return _CJK_PIECE
    return _THAI_PIECE if re.fullmatch(_THAI_AND_NEIGHBOURS, run) else 0


def _spaced_words(text: str) -> list[str]:
    words = []
    for token in _TOKEN.findall(text):
        if token.isalpha() and token.islower():
            if token not in STOP_WORDS:
                words.append(token)
        elif token.isalpha() and token.isupper() and len(token) > 1:
            words.append(token.lower())  # In capitals, AND is a keyword and IT a department.
        elif token[-1] in "+#":
            words.append(token.lower().replace("++", "plusplus").replace("#", "sharp"))
        else:
            parts = _PART.findall(token) if token.isascii() else token.split("_")
            whole = token.replace("_", "")
            spellings = [whole, *parts] if len(parts) > 1 else [whole]
            words += [word for word in map(str.lower, spellings) if word and word not in STOP_WORDS]
    return words


def is_part_of(name: str, whole: str) -> bool:
    """Say whether a dotted name is `whole` itself, or that of something in it."""
    return f"{name}.".startswith(f"{whole}.")
