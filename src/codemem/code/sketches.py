"""Tells how alike two texts are, from a few bytes that hold no copy of either.

A text's features are its words and their adjacent pairs. A sketch is a bit for each of a sample
of them. Sketches are stored in anchors, so any change to one needs a new anchor scheme.
"""

import math
import re
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from codemem.indexer.facets.normal_form import NORMAL_FORM

Features = frozenset[int]

_BITS = 192
_MOST_SAMPLED = 160
_FEATURES_BEHIND = [-_BITS * math.log(1 - min(n, _BITS - 1) / _BITS) for n in range(_BITS + 1)]
_WORD = re.compile(rb"[a-z0-9\x80-\xff]+")


class Sketch(NamedTuple):
    size: int  # How many features there were, before sampling.
    bits: int

    def __str__(self) -> str:
        return f"{self.size}.{letters(self.bits.to_bytes(_BITS // 8))}"

    @property
    def is_sampled(self) -> bool:
        return _sampling(self.size) > 1

    def lacks(self, features: Features) -> bool:
        """Say whether one of these was surely not there. If none was lacking, it cannot tell."""
        return bool(_bits(features, _sampling(self.size)) & ~self.bits)

    def had(self, features: Features, now: Features) -> bool:
        """Say whether one of these seems to have been there, and is not among those of now."""
        sampling = _sampling(self.size)
        return bool(_bits(features, sampling) & self.bits & ~_bits(now, sampling))

    def likeness(self, features: Features) -> float:
        """Estimate the share of all features that both have."""
        if not self.size or not features:
            return float(self.size == len(features))
        bits = _bits(features, _sampling(self.size))
        one, other, either = _count(self.bits), _count(bits), _count(self.bits | bits)
        estimate = (one + other - either) / either if either else 0
        return max(0, min(estimate, self.size / len(features), len(features) / self.size))


def sketch_of(features: Features) -> Sketch:
    return Sketch(len(features), _bits(features, _sampling(len(features))))


def read_sketch(text: str) -> Sketch:
    size, _, bits = text.partition(".")
    return Sketch(int(size or 0), int.from_bytes(a2b_base64(bits.replace("_", "/"))))


def code_features(text: bytes, language: str, name: str) -> Features:
    """Leave out comments, and the definition's own name."""
    own = b"".join(_words(name.encode()))
    code = NORMAL_FORM.of_language(language).without_comments(text)
    return _features(word for word in _words(code) if word != own)


def text_features(text: bytes) -> Features:
    return _features(_words(text))


def overlap(one: frozenset[object], other: frozenset[object]) -> float:
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared) if shared else 0


@lru_cache(maxsize=20_000)
def name_features(name: str) -> frozenset[str]:
    plain = f" {name.lower().replace('_', '').removeprefix('test')} "
    return frozenset(plain[start : start + 3] for start in range(len(plain) - 2))


def name_likeness(one: str, other: str) -> float:
    return 1 if one == other else min(0.9, overlap(name_features(one), name_features(other)))


def letters(data: bytes) -> str:
    """Base 64, in characters that YAML leaves unquoted."""
    return b2a_base64(data, newline=False).decode().replace("/", "_")


def _words(text: bytes) -> list[bytes]:
    """`total_cents` and `totalCents` are one word."""
    return _WORD.findall(text.lower().replace(b"_", b""))


def _features(words: Iterable[bytes]) -> Features:
    listed = list(words)
    singles = list(map(crc32, listed))
    return frozenset([*singles, *map(crc32, listed[1:], singles)])


def _sampling(size: int) -> int:
    """Return n, where one feature in n is kept."""
    return 1 + size // _MOST_SAMPLED


@lru_cache(maxsize=5_000)
def _bits(features: Features, sampling: int) -> int:
    return sum({1 << feature % _BITS for feature in features if feature // _BITS % sampling == 0})


def _count(bits: int) -> float:
    """Estimate how many features set these bits, some of which fell on the same one."""
    return _FEATURES_BEHIND[bits.bit_count()]
