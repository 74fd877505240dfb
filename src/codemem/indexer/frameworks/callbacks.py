"""The methods that Python's frameworks call on the classes derived from theirs."""

import re
from collections.abc import Iterator
from functools import cache

from codemem.indexer.frameworks.framework import Framework
from codemem.indexer.frameworks.reading import places, uses
from codemem.indexer.frameworks.view import Codebase, File, Named
from codemem.indexer.inference.values import Location
from codemem.schema.code import CLASS, FUNCTION, HOOK, Edge

_VIEW = (
    r"dispatch|setup|initial|get|post|put|patch|delete|head|options|(?:get|perform|has|check)_\w+"
)
_VIEW += r"|form_(?:in)?valid|test_func|render_to_response|(?:filter|paginate)_queryset|handle_\w+"
_DJANGO = "(?:django|rest_framework)"
# By the name of a base class. The first that fits decides.
_CALLED = {
    r"TestCase$": r"(?:async)?(?:[sS]etUp|[tT]earDown)\w*|run",
    r"^django\..*Command$": "handle|handle_label|add_arguments|execute",
    r"^django\..*(?:Model|User)$": r"save|delete|clean\w*|validate_\w+|from_db|get_absolute_url",
    r"^django\.db\..*(?:Manager|QuerySet)$": "get_queryset|get_by_natural_key",
    r"^django\.contrib\.admin": r"[^_]\w+",
    rf"^{_DJANGO}.*(?:Form|FormSet|Field|Serializer|Validator|FilterSet)$": (
        r"__init__|__call__|(?:clean|validate|get|to|filter)_\w+|clean|validate|create|update|save"
        r"|prepare_value|run_validation|from_db_value|pre_save"
    ),
    r"^(?:django|rest_framework)\b": _VIEW
    + r"|__call__|process_\w+|authenticate|allow_request|render|ready",
    r"^(?:flask_wtf|wtforms)\b": r"__init__|validate(?:_\w+)?|filter_\w+|p(?:re|ost)_validate",
    r"^flask_login\.": "get_id|is_active|is_authenticated|is_anonymous",
    r"^flask\w*\.": "dispatch_request",
    r"^starlette\.": "dispatch|get|post|put|patch|delete|on_\\w+",
    r"^(?:pydantic|sqlmodel)\w*\.": "model_post_init|__init__",
    r"^celery\.": r"run|on_\w+|before_start|after_return",
}
_UNDERSTOOD = (
    r"TestCase$|UserMixin$"
    r"|^(?:django|pydantic|sqlmodel|flask_sqlalchemy).*(?:Model|Manager|Form|Command)$"
)
_REGISTERING = r"(?:\w+\.)?(?:\w*validat\w+|\w+_serializer|computed_field|p\w+_(?:load|dump))\b"


class Callbacks(Framework):
    def knows_hooks_of(self, base: str) -> bool:
        return bool(re.search(_UNDERSTOOD, base))

    def additions(self, file: File) -> Iterator[Edge]:
        for span in file.spans:
            if span.kind == CLASS and file.bases(span.key):
                hooks = _called_by_name(file.codebase, (file.path, span.key))
                yield from uses(span.key, places(hooks), HOOK, span.line)
            elif (
                span.decorators
                and "." in span.key
                and any(re.match(_REGISTERING, d) for d in span.decorators)
            ):
                owner = span.key.rpartition(".")[0]
                yield from uses(owner, [(file.path, span.key)], HOOK, span.first_line)


FRAMEWORK = Callbacks()


def _called_by_name(codebase: Codebase, cls: Location) -> Iterator[Named]:
    for base in codebase.outside_bases(cls):
        if called := _hooks_of(base):
            members = codebase.members_of(cls)
            named = (members[name] for name in filter(called.fullmatch, members))
            yield from (member for member in named if member.kind == FUNCTION)


@cache
def _hooks_of(base: str) -> re.Pattern[str] | None:
    fitting = (names for sign, names in _CALLED.items() if re.search(sign, base))
    return next(map(re.compile, fitting), None)
