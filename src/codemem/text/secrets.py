"""Finds tokens, keys and passwords in text, to refuse or to redact them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from codemem.text.scanning import Scanner

REDACTED = "[redacted]"

# The patterns are compiled on first use. Each has a few characters that any match must hold,
# so that an ordinary note compiles none.
_KNOWN_SHAPES = (
    (
        "a private key",
        "private key",
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,9}-----"
        r"(?=(?:\s*\n|\\n)\s*[\w+/]{3}|\s*[\w+/]{16}| MII)"
        r"(?:[^-]|-(?!----))*+(?:-----END [A-Z ]{0,40}-----)?",
    ),
    ("an AWS key", "akia|asia", r"\b(?:AKIA|ASIA)[A-Z0-9]{16}\b"),
    ("a GitHub token", "ghp_|gho_|ghu_|ghs_|ghr_", r"\bgh[pousr]_[A-Za-z0-9]{20,}"),
    ("a GitHub token", "github_pat_", r"\bgithub_pat_\w{22,}"),
    ("a GitLab token", "glpat-", r"\bglpat-[\w-]{20,}"),
    ("a Slack token", "xox|xapp-", r"\b(?:xox[abeoprs]|xapp)-[0-9][\w-]{9,}"),
    ("a Slack webhook", "hooks.slack", r"(?<=hooks\.slack\.com/services/)T\w+/B\w+/\w{16,}"),
    ("a Stripe key", "k_live|k_test|whsec_", r"\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}"),
    ("an API key", "sk-", r"(?<![\w-])sk-(?=[\w-]*[A-Za-z0-9]{16})[\w-]{20,}"),
    ("an API key", "sk-", r"\bsk-(?:ant|proj)-[\w-]{20,}"),
    ("a key", "key is |key: ", r"(?:(?<=\bkey is )|(?<=\bkey: ))(?=\w{0,31}\d)[A-Za-z0-9]{32,}"),
    ("a Google key", "aiza|ya29.|gocspx", r"\b(?:AIza|ya29\.|GOCSPX-)[\w-]{28,}"),
    ("a registry token", "npm_|hf_", r"\b(?:npm|hf)_[A-Za-z0-9]{30,}"),
    ("a registry token", "pypi-|dckr_pat", r"\b(?:pypi-Ag|dckr_pat_)[\w-]{24,}"),
    ("a SendGrid key", "sg.", r"\bSG\.[\w-]{20,}\.[\w-]{30,}"),
    ("a signed token", "eyj", r"(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{8,}"),
)
_VALUE = r"""(?P<quote>["'`]?)(?P<value>(?<=["'`])[^\n"'`]{1,200}(?=["'`])|[^\s"'`,;]{1,500})"""
_PASSWORD = r"pass(?:word|wd|phrase)|(?<![a-z])pwd|(?<=_)pass"
_CREDENTIAL = r"secret|token|credentials?|(?:api|access|secret|private|signing|account)[ _-]?key"
_STARTS_OF_NAMES = "pass|pwd|secret|token|credential|api|access|private|signing|account"
_SIGN = r"""["'`*]{0,2}(?P<sign>[ \t]*(?:=>|:=|[:=](?![:=]))[ \t]*)"""
_VERB = r"(?P<verb>(?: (?:for|of|to|on)(?: [\w.-]+){1,4}?)? (?:is|was)(?: now| still)?:? )"
# The value is only looked ahead at, so that in "secret token: x" it can start the next match.
_NAMED = rf"(?i)(?:(?P<password>{_PASSWORD})|{_CREDENTIAL})(?=(?:{_SIGN}|{_VERB}| ){_VALUE})"
_IN_URL = r"://(?P<user>[^\s/:@]{0,200}):(?P<value>[^\s/]{1,200})@[\w\[]"
_IN_HEADER = r"\b(?:[Bb]earer|Basic) (?P<value>[\w.~+/=-]{16,})"
_PLACEHOLDER = (
    r"(?i)[$<{%\[(*.…/~]|.*(?:\.\.\.|xxx|\*\*\*|your[_-]|[_-]here$|redacted|placeholder)"
    r"|(?:my_?)?(?:pass(?:word|wd)?|pwd?|secret|token|none|null|true|false|str(?:ing)?)$"
)
# A call, a subscript, an attribute, a variable, a file, or the name of an algorithm or format.
_CODE = (
    r"[A-Za-z_][\w.]*(?:[(\[<].*[)\]>]|[(\[])$|[A-Za-z_][\w/-]*(?:\.[A-Za-z_]+\d?)+$|\w+://"
    r"|[a-z_][a-z]*+[._][\w.]*+[(\[]|[a-z]+\([a-z_]+$"
    r"|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$|[a-z]+\d?(?:_[a-z]+\d?)+$|\d+-[a-z]+$"
    r"|(?i:(?:sha|md|base|utf|argon|pbkdf|aes|rsa|[her]s|ed|oauth|u?int|uuid|x|v|py)-?\d+[a-z]{0,3}"
    r"(?:-[a-z]+)*$)"
)


class Secret(NamedTuple):
    start: int
    end: int
    kind: str


def find_secrets(text: str) -> list[Secret]:
    """Return the secrets in a text, in order. They do not overlap."""
    secrets: list[Secret] = []
    scanner = Scanner(text)
    candidates = [*shaped_secrets(text, scanner), *named_secrets(text, scanner)]
    for secret in sorted(candidates, key=lambda found: (found.start, -found.end)):
        if not secrets or secret.start >= secrets[-1].end:
            secrets.append(secret)
        elif secret.end > secrets[-1].end:
            secrets[-1] = secrets[-1]._replace(end=secret.end)
    return secrets


def redact(text: str) -> str:
    pieces, position = [], 0
    for secret in find_secrets(text):
        pieces += [text[position : secret.start], REDACTED]
        position = secret.end
    return "".join(pieces) + text[position:]


def without_private(text: str) -> str:
    """Drop what a conversation marks as private. A tag that is never closed reaches to the end."""
    kept, depth = [], 0
    for piece in re.split(r"(?i)(</?private(?:\s[^<>]{0,200})?>)", text):
        if re.fullmatch(r"(?i)<private(?:\s[^<>]*)?>", piece):
            depth += 1
        elif re.fullmatch(r"(?i)</private\s*>", piece):
            depth = max(depth - 1, 0)
        elif not depth:
            kept.append(piece)
    return "".join(kept)


def redact_values(value: Any, name: str = "") -> Any:
    """Redact every text in nested values. `name` is the key that the value stands under."""
    if isinstance(value, Mapping):
        return {redact(str(key)): redact_values(item, str(key)) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [redact_values(item, name) for item in value]
    if not isinstance(value, str):
        return value
    if find_secrets(value):
        return redact(value)
    return REDACTED if find_secrets(f"{name}={value}") else value


def shaped_secrets(text: str, scanner: Scanner) -> Iterator[Secret]:
    """Yield the secrets that need no name to give them away. They may overlap."""

    def matches(hints: str, pattern: str) -> Iterator[re.Match[str]]:
        if scanner.has(hints):
            yield from re.finditer(pattern, text)

    for kind, hints, pattern in _KNOWN_SHAPES:
        yield from (Secret(*found.span(), kind) for found in matches(hints, pattern))
    for found in matches("://", _IN_URL):
        # A tool's well-known default, such as guest:guest, guards nothing.
        if found["value"] != found["user"] and not re.match(_PLACEHOLDER, found["value"]):
            yield Secret(*found.span("value"), "a password in a URL")
    for found in matches("bearer |basic ", _IN_HEADER):
        if looks_random(found["value"]) and not re.match(_PLACEHOLDER, found["value"]):
            yield Secret(*found.span("value"), "an authorization header")


def named_secrets(text: str, scanner: Scanner) -> Iterator[Secret]:
    """Yield what follows a word such as "password", unless it reads as prose or code."""
    for found in _after_names(text, scanner):
        value = found["value"] if found["quote"] else found["value"].rstrip(".:?")
        if _is_secret_value(value, found):
            start = found.start("value")
            yield Secret(start, start + len(value), "a password" if found["password"] else "a key")


def _after_names(text: str, scanner: Scanner) -> Iterator[re.Match[str]]:
    is_named, end = re.search("pass|pwd|secret|token|key|credential", scanner.lower), 0
    for start, _ in scanner.find(_STARTS_OF_NAMES) if is_named else ():
        if start >= end and (found := re.compile(_NAMED).match(text, start)):
            end = found.end()
            yield found


def _is_secret_value(value: str, found: re.Match[str]) -> bool:
    """Judge what follows a word such as "password": most of it is prose or code."""
    if len(value) < 6 or re.match(_PLACEHOLDER, value):
        return False
    is_assigned = bool(found["sign"] or found["verb"])
    if found["password"] and is_assigned and found["quote"] in ("'", '"'):
        return not re.fullmatch("[A-Z]+(?:_[A-Z]+)+", value)  # That would name a variable.
    if reads_as_code(value):
        return False
    is_mixed = bool(re.search(r"[A-Za-z]", value) and re.search(r"\d|\w[!@#$%^&*]", value))
    is_too_long_for_a_word = bool(re.fullmatch("[a-z]{16,}|[A-Z]{16,}", value))
    if is_assigned and is_too_long_for_a_word:
        return True
    if not found["password"]:
        return looks_random(value) or (is_mixed and bool(found["sign"]))
    return is_mixed or (is_assigned and value.isalnum() and _is_set_apart(value, found))


def reads_as_code(value: str) -> bool:
    is_code = re.match(_CODE, value if "(" in value else value.rstrip(")"))
    return " " in value or bool(is_code or re.match(_PLACEHOLDER, value))


def _is_set_apart(word: str, found: re.Match[str]) -> bool:
    """Tell a password that is a plain word from the next word of a sentence."""
    if found["quote"] or found["sign"] == "=" or word.isdigit():
        return True
    ends_line = found.string[found.end("value") : found.end("value") + 1] in ("", "\n")
    return bool(found["sign"]) and ends_line and not re.search("(?:ed|al|ing|ory|ble)$", word)


def looks_random(value: str) -> bool:
    """Words change between letters, capitals and digits far less often than keys do."""
    changes = len(re.findall(r"[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z](?![a-z]{2})", value))
    return len(value) >= 12 and changes >= 3
