"""ASP.NET's route templates, in which the last segments may be optional or have defaults."""

import re

_PARAMETER = re.compile(r"\{(\*?)\*?(\w+)(?:[^{}]|\{\{|\}\})*+\}")
_CAN_BE_LEFT_OUT = re.compile(r"\{[^=?]*+(?:=.*|\?)\}")


def paths_of(template: str, **names: str) -> list[str]:
    """Return each path that a template stands for, given the names of its controller and action."""
    for token, name in names.items():
        template = re.sub(rf"(?i)\[{token}\]", name, template)
    segments = template.split("/")
    found = [segments]
    while segments and _is_optional(segments[-1], names):
        segments = segments[:-1]
        found.append(segments)

    def spelled(parameter: re.Match[str]) -> str:
        rest, name = parameter.groups()
        return names.get(name) or f"{{{rest}{name}}}"

    return [_PARAMETER.sub(spelled, "/".join(each)) for each in found]


def _is_optional(segment: str, names: dict[str, str]) -> bool:
    parameter = _PARAMETER.fullmatch(segment)
    if parameter and parameter[2] in names:
        return segment.lower().endswith(f"={names[parameter[2]].lower()}}}")
    return bool(_CAN_BE_LEFT_OUT.fullmatch(segment))
