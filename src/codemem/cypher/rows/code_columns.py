"""The columns of the graph's files and definitions, and of the edges between them."""

import json
from collections.abc import Callable
from hashlib import blake2b

from codemem.schema import code
from codemem.schema.code import Definition, Edge
from codemem.schema.coverage import Measured
from codemem.schema.graph import Row
from codemem.store.catalog_tables.file_rows import FileRow
from codemem.text.times import timestamp


def file_row(file: FileRow, head: str, module: str = "") -> Row:
    return {
        "file_id": node_id(file.path),
        "file_path": file.path,
        "language": file.language,
        "size_bytes": file.size,
        "line_count": file.lines,
        "last_modified": timestamp(file.modified),
        "git_hash": head or None,
        "module_name": module,
        "is_test": bool(file.is_test),
        "metadata": json.dumps({"problem": file.problem} if file.problem else {}),
    }


def _function(definition: Definition, own_id: str, flags: int, prefix: str) -> Row:
    return _common(definition, flags, prefix) | {
        "function_id": own_id,
        "function_name": definition.name,
        "signature": definition.signature,
        "return_type": definition.return_type,
        "is_async": bool(flags & code.ASYNC),
        "is_method": bool(flags & code.METHOD),
        "is_static": bool(flags & code.STATIC),
        "complexity_score": definition.complexity,
    }


def _class(definition: Definition, own_id: str, flags: int, prefix: str) -> Row:
    return _common(definition, flags, prefix) | {
        "class_id": own_id,
        "class_name": definition.name,
        "is_abstract": bool(flags & code.ABSTRACT),
        "is_interface": bool(flags & code.INTERFACE),
    }


def _variable(definition: Definition, own_id: str, flags: int, prefix: str) -> Row:
    return {
        "variable_id": own_id,
        "variable_name": definition.name,
        "fully_qualified_name": _qualified(definition, prefix),
        "kind": definition.kind,
        "line_start": definition.line,
        "line_end": definition.last_line,
    }


def _route(definition: Definition, own_id: str, flags: int, prefix: str) -> Row:
    method, _, path = definition.key.partition(" ")
    lines = {"line_start": definition.line, "line_end": definition.last_line}
    return {"route_id": own_id, "method": method, "path": path, **lines}


def _qualified(definition: Definition, prefix: str) -> str:
    return f"{prefix}.{definition.symbol}" if prefix else definition.symbol


def _common(definition: Definition, flags: int, prefix: str) -> Row:
    return {
        "fully_qualified_name": _qualified(definition, prefix),
        "line_start": definition.line,
        "line_end": definition.last_line,
        "docstring": definition.docstring,
        "access_modifier": definition.access,
        "decorators": json.dumps(definition.decorators) if definition.decorators else "[]",
        "metadata": '{"is_test": true}' if flags & code.TEST else "{}",
    }


# By table. Each takes a definition, its id, all its flags, and its file's prefix.
DEFINITION_ROW: dict[str, Callable[[Definition, str, int, str], Row]] = {
    "Function": _function,
    "Class": _class,
    "Variable": _variable,
    "Route": _route,
}


def coverage_columns(measured: Measured | None) -> Row:
    return {
        "coverage": measured and measured.share,
        "coverage_is_old": measured and measured.is_old,
    }


def method_columns(flags: int) -> Row:
    return {
        "is_constructor": bool(flags & code.CONSTRUCTOR),
        "is_property": bool(flags & code.PROPERTY),
    }


def _lines(edge: Edge) -> str:
    lines = edge.lines
    return f"[{lines[0]}]" if len(lines) == 1 else str(sorted(set(lines)))


# By table. Each takes an edge, and the flags of the definition that it starts from.
EDGE_COLUMNS: dict[str, Callable[[Edge, int], Row]] = {
    code.CALLS: lambda edge, _: {
        "call_count": len(edge.lines) or 1,
        "line_numbers": _lines(edge),
        "resolution": edge.label,
    },
    code.CONTAINS: lambda edge, _: {"relationship_type": edge.label},
    code.IMPORTS: lambda edge, _: {
        "import_type": edge.label,
        "imported_symbols": json.dumps(edge.names),
    },
    code.INHERITS: lambda edge, _: {"inheritance_order": edge.order},
    code.METHOD_OF: lambda _, flags: method_columns(flags),
    code.USES: lambda edge, _: {"use_type": edge.label, "line_numbers": _lines(edge)},
    code.OVERRIDES: lambda *_: {},
    code.REFERENCES: lambda edge, _: {
        "reference_type": edge.label,
        "line_numbers": _lines(edge),
        "context": "",
    },
}


def node_id(path: str, key: str = "") -> str:
    """Return the graph id of a definition, or of the file itself. It ignores line numbers."""
    return blake2b(f"{path}\0{key}".encode(), digest_size=8).hexdigest()
