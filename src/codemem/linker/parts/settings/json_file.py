"""JSON, with the comments and trailing commas that editors' settings have."""

from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from json import JSONDecodeError

from codemem.linker.parts.settings.setting import Lines, Setting, invalid, spelled
from codemem.text import jsonc


def read(text: str, file_name: str, *, is_first_reading: bool) -> list[Setting]:
    lines = Lines(text)
    try:
        return [
            _setting("", root, lines, "" if is_first_reading else text)
            for root in jsonc.documents(text)
        ]
    except JSONDecodeError as error:
        raise invalid("JSON", error.lineno) from None
    except (ValueError, ArithmeticError):  # A number of thousands of digits.
        raise invalid("JSON", 1) from None


def _setting(name: str, node: jsonc.Node, lines: Lines, text: str) -> Setting:
    """Without the text, a fraction is known only as far as a double holds it."""
    is_list = isinstance(node.value, list)
    setting = Setting(name, lines.at(node.start), lines.at(node.end), is_list=is_list)
    if text and isinstance(node.value, float):
        setting.value = _exactly(node.value, text[node.value_start : node.end])
    elif not (is_list or isinstance(node.value, dict)):
        setting.value = spelled(node.value)
    for key, child in node.children:
        setting.inner.append(_setting("" if is_list else str(key), child, lines, text))
    return setting


def _exactly(rounded: float, written: str) -> str:
    exact = Decimal(written)
    if exact == Decimal(repr(rounded)) or not exact.is_finite():
        return spelled(rounded)
    return str(exact.normalize(Context(MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX)))
