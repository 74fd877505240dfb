"""Reads the names that a text spells, whatever its language."""

import re
from string import ascii_letters, digits

from codemem.text.decoding import is_binary

LARGEST_SEARCHED = 20_000_000
_LONGEST_WORD = 20  # A longer one is known by its start.
_FRAGMENT = "0"  # Starts the word for a fragment of a name.

# The part of a string before, or after, something that is put in at run time.
HEAD = re.compile(
    r"""["'`]([A-Za-z_]\w++)(?=["'](?: ?\+| ?\. ?\$| <<|\.concat)|[#$]?\{|%[sv]|\$)"""
)
# Each branch starts with one plain character, which lets `re` skip ahead.
TAIL = re.compile(r"""(?:\+ ?["']|\. ?["']|\}|%[sv])(\w\w++)(?=["'`])""")

_WITHOUT_CODE = """
    adoc asciidoc markdown md rdoc rst tex textile po pot xlf xliff
    css csv diff less lock log map patch sass scss snap sum svg tsv
    7z avif bin bmp class db dll docx eot eps exe gif gz ico jar jpeg jpg mo mov mp3 mp4 odp odt
    ogg otf pdf png pptx pyc so sqlite tar tgz ttf wasm wav webm webp woff woff2 xlsx xz zip
"""
_SUFFIXES_WITHOUT_CODE = frozenset(_WITHOUT_CODE.split())
_PROSE_OR_LOCK = re.compile(
    r"(?i)(?:^|/)(?:readme|licen[cs]e|copying|authors|change(?:log|s)|history|news|notice|todo)"
    r"(?:\.txt)?$|(?:^|/)(?:docs?|changelogs)/.*\.txt$|[-.]lock\.(?:json|yaml)$|\.[1-9]$"
)
_IN_NAMES = (ascii_letters + digits + "-").encode()
_ONLY_NAMES = bytes(byte if byte in _IN_NAMES or byte > 127 else 32 for byte in range(256)).lower()


def may_hold_code(path: str) -> bool:
    """Prose, styles, tables and media do not. A file of an unknown kind may."""
    suffix = path.rpartition(".")[2].lower()
    return suffix not in _SUFFIXES_WITHOUT_CODE and not _PROSE_OR_LOCK.search(path)


def folded(name: str) -> str:
    """Give `purge_old`, `purgeOld` and `purge-old` one form."""
    return name.lower().replace("_", "").replace("-", "")


def word_for(name: str) -> str:
    """Return a word that `words_in` finds in each text that spells a name, in any casing."""
    return max(_pieces(name.replace("-", "")), key=len, default="")[:_LONGEST_WORD]


def word_for_fragment(fragment: str) -> str:
    return _FRAGMENT + word_for(fragment)


def words_in(text: str) -> set[str]:
    """A file that is not text has none."""
    if is_binary(text):
        return set()
    words = set(_pieces(text))
    for joined in [word for word in words if "-" in word]:
        words.remove(joined)
        words.update(joined.split("-"), [joined.replace("-", "")])
    fragments = {*HEAD.findall(text), *TAIL.findall(text)}
    names = {word[:_LONGEST_WORD] for word in words if word and not word.isdigit()}
    return names.union(map(word_for_fragment, fragments))


def _pieces(text: str) -> list[str]:
    """Bytes are translated many times as fast as a regular expression finds words."""
    spaced = text.encode(errors="replace").translate(_ONLY_NAMES, b"_").decode()
    return (spaced if spaced.isascii() else re.sub(r"[^\w-]+", " ", spaced)).split()
