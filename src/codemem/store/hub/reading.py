"""Reads the hub. Each statement is served by an index, and takes a whole batch of keys."""

from collections.abc import Iterable
from typing import Any, TypeVar

from codemem.schema import hub
from codemem.schema.hub import Published
from codemem.store.hub.tables import TABLE_OF
from codemem.store.hub.trips import Trips, together

Row = TypeVar("Row", bound=tuple[Any, ...])
Filed = list[tuple[str, Row]]  # Rows, each with its project.

MOST_ROWS = 20_000
_KNOWN_BY = "project IN (SELECT project FROM codemem_identities WHERE id IN ?)"
_NEEDED_PACKAGES = """WITH RECURSIVE reached(package) AS (
    SELECT package FROM codemem_packages WHERE package IN ?
    UNION SELECT d.package FROM reached JOIN codemem_packages p ON p.package = reached.package
    JOIN codemem_dependencies d ON d.project = p.project WHERE d.is_for_development = 0
) SELECT package FROM reached"""
_NEEDING_PACKAGES = f"""WITH RECURSIVE reached(package) AS (
    SELECT package FROM codemem_packages WHERE {_KNOWN_BY}
    UNION SELECT p.package FROM reached JOIN codemem_dependencies d ON d.package = reached.package
    JOIN codemem_packages p ON p.project = d.project WHERE d.is_for_development = 0
) SELECT package FROM reached"""


def projects(ids: Iterable[str]) -> Trips[list[Published]]:
    return _projects("project IN ?", sorted(ids))


def projects_named(name: str) -> Trips[list[Published]]:
    return _projects("name = ? OR project = ?", name, name)


def projects_known_by(ids: Iterable[str]) -> Trips[list[Published]]:
    return _projects(_KNOWN_BY, sorted(ids))


def packages_known_by(ids: Iterable[str]) -> Trips[Filed[hub.Package]]:
    return _matching(hub.Package, _KNOWN_BY, sorted(ids))


def ids_of(project: str) -> Trips[list[str]]:
    return _column("SELECT id FROM codemem_identities WHERE project = ?", project)


def suppliers_of(packages: Iterable[str]) -> Trips[list[Any]]:
    """Return who offers some packages and all that those need, and what each of them needs."""
    is_needed, wanted = f"package IN ({_NEEDED_PACKAGES})", sorted(packages)
    of_suppliers = f"project IN (SELECT project FROM codemem_packages WHERE {is_needed})"
    return together(
        _matching(hub.Package, is_needed, wanted),
        _matching(hub.Dependency, f"is_for_development = 0 AND {of_suppliers}", wanted),
    )


def dependants_of(ids: Iterable[str]) -> Trips[list[Any]]:
    """Return the packages of a project and of all that need it, and who needs each of them."""
    condition, known_by = f"package IN ({_NEEDING_PACKAGES})", sorted(ids)
    return together(
        _matching(hub.Package, condition, known_by), _matching(hub.Dependency, condition, known_by)
    )


def where(kind: type[Row], **listed: Iterable[str]) -> Trips[Filed[Row]]:
    """Return the rows whose columns each hold one of some values."""
    values = [sorted(set(each)) for each in listed.values()]
    if not all(values):
        return []
    condition = " AND ".join(f"{column} IN ?" for column in listed)
    limit = f" LIMIT {MOST_ROWS}" if kind in (hub.Use, hub.Request, hub.Route) else ""
    return (yield from _matching(kind, condition + limit, *values))


def notes_in(projects: set[str], paths: set[str]) -> Trips[Filed[hub.Note]]:
    linked = "SELECT note FROM codemem_note_links WHERE project IN ? AND path IN ?"
    among = sorted(projects)
    return _matching(hub.Note, f"project IN ? AND note IN ({linked})", among, among, sorted(paths))


def owners_in(project: str, paths: Iterable[str]) -> Trips[list[str]]:
    sql = "SELECT DISTINCT owner FROM codemem_scopes WHERE project = ? AND path IN ?"
    return _column(sql, project, sorted(paths))


def some_with_terms(
    kind: type[Row], terms: Iterable[str], most: int, preferred: Iterable[str]
) -> Trips[Filed[Row]]:
    """Return so many rows for each term from the preferred projects, and as many from any."""
    column = "terms" if kind is hub.Defined else "term"
    matching = f"{_select(kind)} WHERE {column} = ? AND {column} <> ''"
    first = f"ORDER BY project LIMIT {most}"
    one = (
        f"SELECT * FROM ({matching} AND project IN ? {first}) AS preferred"
        f" UNION SELECT * FROM ({matching} {first}) AS others"
    )
    among = sorted(preferred)
    found = yield from together(*(_rows(kind, one, term, among, term) for term in terms))
    return sorted(row for rows in found for row in rows)


def _projects(condition: str, *parameters: Any) -> Trips[list[Published]]:
    columns = ", ".join(("project", *Published._fields[1:]))
    sql = f"SELECT {columns} FROM codemem_projects WHERE {condition} ORDER BY project"
    (rows,) = yield [(sql, *parameters)]
    return list(map(Published._make, rows))


def _column(sql: str, *parameters: Any) -> Trips[list[str]]:
    (rows,) = yield [(sql, *parameters)]
    return [row[0] for row in rows]


def _matching(kind: type[Row], condition: str, *parameters: Any) -> Trips[Filed[Row]]:
    return _rows(kind, f"{_select(kind)} WHERE {condition}", *parameters)


def _rows(kind: Any, sql: str, *parameters: Any) -> Trips[Filed[Any]]:
    (rows,) = yield [(sql, *parameters)]
    return sorted((row[0], kind._make(row[1:])) for row in rows)


def _select(kind: Any) -> str:
    return f"SELECT project, {', '.join(kind._fields)} FROM {TABLE_OF[kind]}"
