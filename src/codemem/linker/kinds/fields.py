"""Fields, attributes and enum members."""

from codemem.code.view import CodeView
from codemem.linker.anchor_text import Anchor
from codemem.linker.bearing import uses_mark
from codemem.linker.bearing.used_code import used_at
from codemem.linker.kinds.parts import PartKind
from codemem.linker.names import dotted, find_among, find_field
from codemem.linker.parts.fields import FieldFile, FirstFieldFile
from codemem.schema.memory import Place
from codemem.schema.targets import Target


class FieldKind(PartKind):
    def find(self, target: Target, code: CodeView) -> list[Place]:
        return find_among(code.fields_in(target.path), _plain(target.key)) if target.symbol else []

    def describe(self, place: Place, code: CodeView) -> Anchor:
        return super().describe(place, code)._replace(uses=uses_mark.written(used_at(place, code)))

    def find_by_name(self, name: str, code: CodeView) -> list[Place]:
        return find_field(_plain(name), code)


def _plain(name: str) -> str:
    """Drop the sign of PHP's `Cart::$items` and Ruby's `Cart.@items`."""
    return dotted(name).replace(".$", ".").replace(".@", ".")


KIND = FieldKind(FieldFile, FirstFieldFile)
