"""Takes the secrets out of code and other files, and keeps their lines in place.

A secret is known by its shape, or by the name that it is given to. Anchors are made from what is
left, so whoever changes a rule must keep the old one for the anchors that were made with it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from zlib import crc32

from codemem.text import secret_forms as forms
from codemem.text import string_forms
from codemem.text.scanning import Scanner
from codemem.text.secret_names import HINTS, may_name_a_secret, names_a_secret
from codemem.text.secret_values import cells_of, values_of
from codemem.text.secrets import REDACTED, looks_random, named_secrets, shaped_secrets
from codemem.text.words import name_words

Span = tuple[int, int]
Strings = tuple[str, ...]  # Names of `string_forms.FORMS`.

BLOT = "\x7f"  # Stands for each byte of a secret in source that is still to be parsed.
_REACH = 200  # How far from a name its line is read.
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789_.-"


def masked(text: str, *, is_code: bool = False, strings: Strings = string_forms.ANY) -> str:
    """In code, a bare word after `password =` is a variable. Elsewhere it is the password."""
    return hidden(text, secret_spans(text, is_code=is_code, strings=strings))


def masked_with_check(text: str) -> str:
    """Return what may be hashed: it changes when a secret does, and confirms no guess."""
    spans = secret_spans(text, is_code=False, strings=string_forms.ANY)
    secrets = "".join(text[start:end] for start, end in spans)
    return hidden(text, spans) + check_of(secrets) if spans else text


def hidden(text: str, spans: Iterable[Span]) -> str:
    pieces, position = [], 0
    for start, end in spans:
        pieces += [text[position:start], REDACTED, "\n" * text.count("\n", start, end)]
        position = end
    return "".join(pieces) + text[position:]


def blotted(source: bytes, *, is_code: bool = True, strings: Strings = string_forms.ANY) -> bytes:
    """Return code with everything but its secrets where it was, for a parser to read."""
    result = bytearray(source)
    for start, end in secret_spans(source.decode("latin-1"), is_code=is_code, strings=strings):
        result[start:end] = re.sub(rb".", BLOT.encode(), source[start:end])
    return bytes(result)


def without_blots(text: str, replacement: str = REDACTED) -> str:
    """Make fit to show what was read from blotted code. A secret's length is not told."""
    return re.sub(f"{BLOT}+", replacement, text) if BLOT in text else text


def check_of(secret: str) -> str:
    """Eight bits tell nearly always that a secret changed, and are too few to confirm a guess."""
    return f" {crc32(secret.encode(errors='replace')) % 256}"


def secret_spans(text: str, *, is_code: bool, strings: Strings) -> list[Span]:
    """Return where the secrets are, in order. They do not overlap."""
    spans: list[Span] = []
    found = [*_Search(text, is_code).spans(), *_in_other_strings(text, is_code, strings)]
    for start, end in sorted(found):
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def _in_other_strings(text: str, is_code: bool, strings: Strings) -> Iterator[Span]:
    plain, values = string_forms.respelled(text, strings)
    for start, end in _Search(plain, is_code).spans() if values else ():
        value = values[max(bisect_left(values, (end,)) - 1, 0)]
        if (first := max(start, value.start)) < (last := min(end, value.end)):
            yield first + value.shift, last + value.shift


class _Search:
    def __init__(self, text: str, is_code: bool) -> None:
        self._text, self._is_code = text, is_code
        self._scanner = Scanner(text)

    def spans(self) -> Iterator[Span]:
        named = () if self._is_code else named_secrets(self._text, self._scanner)
        for secret in (*shaped_secrets(self._text, self._scanner), *named):
            yield from self._within_literals((secret.start, secret.end))
        for hint, pattern in forms.UNNAMED:
            for found in re.finditer(pattern, self._text) if self._scanner.has(hint) else ():
                if self._is_secret(found["value"], "password"):
                    yield from self._within_literals(found.span("value"))
        for start, end in self._names():
            yield from self._strings_given_to(start, end)
            yield from self._further_values_of(start, end)
            for span in self._words_given_to(start, end):
                if not self._is_code or (self._literal_at(start) and self._literal_at(span[0])):
                    yield from self._within_literals(span)

    def _names(self) -> Iterator[Span]:
        end, lower = 0, self._scanner.lower
        rest_of_name = re.compile(r"[\w-]*+(?:\.(?!equals)[\w-]++)*+")
        for first, last in self._scanner.find(HINTS):
            if first < end:
                continue
            before = lower[max(first - 60, 0) : first]
            start = first - len(before) + len(before.rstrip(_NAME_CHARACTERS))
            end = rest.end() if (rest := rest_of_name.match(lower, last)) else last
            name = self._text[start:end]
            if (may_name_a_secret(name) or names_a_secret(name)) and self._takes_data(start, end):
                yield start, end

    def _takes_data(self, start: int, end: int) -> bool:
        """What follows `"/reset_password"`, or a template's `:token=` or `@set-token=`, is code."""
        before, after = self._text[start - 1 : start], self._text[end : end + 2]
        is_directive = before == ":" or (before == "@" and "-" in self._text[start:end])
        ends_a_path = before == "/" and after.startswith(("'", '"'))
        return not (ends_a_path or (self._is_code and is_directive and after == '="'))

    def _following(
        self, start: int, end: int, rules: tuple[forms.Form, ...], then: str = ""
    ) -> Iterator[re.Match[str]]:
        """Yield the matches of the rules that fit around a name."""
        for before, after in _compiled(rules, then):
            if found := after.match(self._text, end):
                line = self._text[max(start - _REACH, 0) : start].rpartition("\n")[2]
                if self._is_led_by(before, line, self._text[start:end]):
                    yield found

    @staticmethod
    def _is_led_by(pattern: str, line: str, name: str) -> bool:
        return not pattern or any(
            found.end() == len(line) for found in re.finditer(pattern, line + name)
        )

    def _strings_given_to(self, start: int, end: int) -> Iterator[Span]:
        """Pieces that are joined count as one string, and each of a list counts."""
        for first in self._following(start, end, forms.BEFORE_A_STRING, forms.QUOTED):
            is_list = first.groupdict().get("list")
            following = re.compile(forms.NEXT_LISTED if is_list else forms.NEXT_JOINED)
            found: re.Match[str] | None = first
            while found and (span := self._inside_quotes(found)):
                if not self._is_secret(self._text[slice(*span)], self._text[start:end]):
                    break
                yield span
                found = following.match(self._text, found.end())

    def _further_values_of(self, start: int, end: int) -> Iterator[Span]:
        """The further a value is from its name, the less it must read as a word."""
        text, name = self._text, self._text[start:end]
        if not names_a_secret(name):
            return
        cells = () if self._is_code else cells_of(text, start, end)
        for first, last, is_direct in (*values_of(text, start, end), *cells):
            value = text[first:last]
            if not (re.fullmatch(forms.BARE_VALUE, value) and self._is_secret(value, name)):
                continue
            is_expected = is_direct or re.search(forms.MANY_SECRETS, name)
            is_own_word = is_expected and name_words(name)[-1].rstrip("s") not in value.lower()
            is_string = not self._is_code or self._literal_at(first - 1) == (first - 1, last + 1)
            if is_string and (is_own_word or re.search(forms.MIXED, value)):
                yield first, last

    def _inside_quotes(self, found: re.Match[str]) -> Span | None:
        """In `"token: " + token + "."`, what seems to open a string closes one."""
        string, (start, end) = found["string"], found.span("string")
        quote = string[:3] if string[:3] in ('"""', "'''") else string[0]
        literal = self._literal_at(start) if self._is_code else (start, end)
        if literal and end <= literal[1] and string[1:].endswith(quote):
            return start + len(quote), end - len(quote)
        return None

    def _words_given_to(self, start: int, end: int) -> Iterator[Span]:
        rules = forms.IN_ANY_TEXT if self._is_code else forms.IN_ANY_TEXT + forms.OUTSIDE_CODE
        for found in self._following(start, end, rules):
            is_expression = re.match(forms.EXPRESSION, found["value"])
            if not is_expression and self._is_secret(found["value"], self._text[start:end]):
                yield found.span("value")
        # In code, a comment or a message may still say "the password is hunter2".
        sentence = self._text[start : end + _REACH].partition("\n")[0]
        may_tell = self._is_code and re.search(r"[ =:].{6}", sentence)
        for secret in named_secrets(sentence, Scanner(sentence)) if may_tell else ():
            if self._is_secret(sentence[secret.start : secret.end], "password"):
                yield start + secret.start, start + secret.end

    def _is_secret(self, value: str, name: str) -> bool:
        holds_code = self._is_code and re.search(forms.INTERPOLATION, value)
        if holds_code or re.fullmatch(forms.NO_SECRET, value):
            return False
        if not names_a_secret(name):
            # `STRIPE_KEY` is a secret in a script, and `STORAGE_KEY` seldom is in a program.
            is_variable = name.isupper() and name.endswith("_KEY")
            is_likely = is_variable and (not self._is_code or re.search(r"[a-z]{4}\d", value))
            return bool(is_likely) or _is_no_word(value)
        own, given = name_words(name), name_words(value)
        is_label = re.fullmatch(r"[A-Z].* .*|[a-z]+\.[a-z.-]+", value) and own[-1] in given
        is_translation = " " in value and not value.isascii()
        is_lexers = name in ("token", "tokens") and re.fullmatch("[A-Za-z ]{1,6}", value)
        return not (is_label or is_translation or is_lexers) and given != own[-len(given) :]

    @cached_property
    def _literals(self) -> list[Span]:
        """The strings and comments of code, as most languages write them."""
        return [found.span() for found in re.finditer(forms.STRING_OR_COMMENT, self._text)]

    def _literal_at(self, position: int) -> Span | None:
        index = bisect_right(self._literals, (position, len(self._text))) - 1
        return self._literals[index] if index >= 0 and position < self._literals[index][1] else None

    def _within_literals(self, span: Span) -> Iterator[Span]:
        """Leave the code between the strings that a secret is spread over, and their quotes."""
        if not (self._is_code and (first := self._literal_at(span[0]))):
            yield span
            return
        for index in range(bisect_right(self._literals, first) - 1, len(self._literals)):
            start, end = self._literals[index]
            if start >= span[1]:
                return
            end -= self._text[end - 1] in "\"'`"
            if max(start + 1, span[0]) < min(end, span[1]):
                yield max(start + 1, span[0]), min(end, span[1])


@cache
def _compiled(rules: tuple[forms.Form, ...], then: str) -> list[tuple[str, re.Pattern[str]]]:
    return [(before, re.compile(after + then)) for before, after in rules]


def _is_no_word(value: str) -> bool:
    """Tell `hunter2024` and `Xk3vQ9` from `user_id`, `address1` and a URL's plain path."""
    if " " in value or value.startswith("/"):
        return False
    is_mixed = re.search(r"[A-Za-z]\d+[A-Za-z]|[A-Za-z]\d{4}|\w[!@#$%^&*]", value)
    is_long = re.search(r"[a-z]{20}|[A-Z]{20}", value)
    return looks_random(value) or (len(value) >= 8 and bool(is_mixed or is_long))
