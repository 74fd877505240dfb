"""Lowers imports and exports."""

import re

from codemem.indexer.generic.habits import EVERY_NAME, ImportedName
from codemem.indexer.generic.lowering.walk import Walk
from codemem.indexer.generic.spelling import APART, EXPORTS, FILE, WHOLE_MODULE, qualify
from codemem.indexer.generic.syntax import QueryMatch
from codemem.indexer.inference.ir import UNKNOWN

_RELATIVE = re.compile(r"^\.|\|(?:self|super)\b")


def import_(walk: Walk, match: QueryMatch) -> int:
    value = UNKNOWN
    namespace = EXPORTS if "export" in match.tags else walk.frames.top.namespace
    for imported in walk.habits.imports(match, walk.syntax, namespace):
        symbols = (imported.name,) if imported.name not in ("", WHOLE_MODULE) else ()
        is_relative = _RELATIVE.search(imported.module) or "relative" in match.tags
        label = "relative" if is_relative else "from_import" if symbols else "module"
        if "file" in match.tags:
            walk.code.note_import(FILE + imported.module, label)
        else:
            walk.code.note_import(imported.module, label, symbols)
            value = _bind(walk, match, imported, namespace)
    return value


def _bind(walk: Walk, match: QueryMatch, imported: ImportedName, namespace: str) -> int:
    frames, alias = walk.frames, imported.alias
    module = value = walk.code.imported(imported.module)
    if alias == EVERY_NAME:
        walk.extra.wildcards.setdefault(namespace, []).append(module)
        return module
    for suffix in ("", APART) if "apart" in match.tags else ("",):
        value = walk.code.member(module, imported.name + suffix) if imported.name else module
        if alias and "export" in match.tags:
            frames.publish(qualify(EXPORTS, alias), value)
        elif alias:
            walk.extra.private.append(qualify(namespace, alias + suffix))
            declare = frames.declare if frames.top.is_global else frames.declare_type
            declare(alias + suffix, value)
    return value


def export(walk: Walk, match: QueryMatch) -> None:
    if walk.frames.top.namespace:
        return
    unnamed = "default" if "default" in match.tags else WHOLE_MODULE
    name, node = walk.text(match.get("name")) or unnamed, match.one("value")
    is_name = node.id not in walk.shapes and "identifier" in node.type
    value = walk.frames.read(walk.text(node)) if is_name else walk.value(node)
    walk.frames.publish(qualify(EXPORTS, name), value)
