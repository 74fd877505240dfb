"""JSON, with the comments and trailing commas that editors' settings have."""

from json import JSONDecodeError

from codemem.linker.parts.settings.setting import Lines, Setting, invalid, spelled
from codemem.text import jsonc


def read(text: str, file_name: str, *, is_first_reading: bool) -> list[Setting]:
    lines = Lines(text)
    try:
        return [_setting("", root, lines) for root in jsonc.documents(text)]
    except JSONDecodeError as error:
        raise invalid("JSON", error.lineno) from None
    except ValueError:  # A number of thousands of digits.
        raise invalid("JSON", 1) from None


def _setting(name: str, node: jsonc.Node, lines: Lines) -> Setting:
    is_list = isinstance(node.value, list)
    setting = Setting(name, lines.at(node.start), lines.at(node.end), is_list=is_list)
    if not (is_list or isinstance(node.value, dict)):
        setting.value = spelled(node.value)
    for key, child in node.children:
        setting.inner.append(_setting("" if is_list else str(key), child, lines))
    return setting
