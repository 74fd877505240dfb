"""The hub's tables and their migrations. A released step is never edited: add another."""

from codemem.schema import hub
from codemem.schema.hub import HubError
from codemem.store.hub.connection import Connection

VERSION = "SELECT max(version) FROM codemem_versions"
# Every table but `versions` has a `project`.
MIGRATIONS = [
    """
    CREATE TABLE codemem_versions (version INTEGER PRIMARY KEY);
    CREATE TABLE codemem_projects (
        project TEXT PRIMARY KEY, id_source TEXT, name TEXT, commit_hash TEXT, committed_at BIGINT,
        published_at TEXT
    );
    CREATE TABLE codemem_identities (project TEXT, id TEXT, PRIMARY KEY (project, id));
    CREATE INDEX codemem_identities_by_id ON codemem_identities (id);
    CREATE TABLE codemem_packages (
        project TEXT, package TEXT, version TEXT, PRIMARY KEY (project, package)
    );
    CREATE INDEX codemem_packages_by_name ON codemem_packages (package);
    CREATE TABLE codemem_dependencies (
        project TEXT, package TEXT, wanted TEXT, is_for_development INTEGER,
        PRIMARY KEY (project, package)
    );
    CREATE INDEX codemem_dependencies_by_name ON codemem_dependencies (package);
    CREATE TABLE codemem_files (
        project TEXT, path TEXT, digest TEXT, is_test INTEGER, PRIMARY KEY (project, path)
    );
    CREATE TABLE codemem_definitions (
        project TEXT, path TEXT, symbol_key TEXT, kind TEXT, line INTEGER, last_line INTEGER,
        terms TEXT
    );
    CREATE INDEX codemem_definitions_by_path ON codemem_definitions (project, path);
    CREATE INDEX codemem_definitions_by_terms ON codemem_definitions (terms, project)
        WHERE terms <> '';
    CREATE TABLE codemem_scopes (project TEXT, path TEXT, owner TEXT, names TEXT);
    CREATE INDEX codemem_scopes_by_path ON codemem_scopes (project, path);
    CREATE INDEX codemem_scopes_by_owner ON codemem_scopes (project, owner);
    CREATE TABLE codemem_aliases (project TEXT, path TEXT, original TEXT, name TEXT);
    CREATE INDEX codemem_aliases_by_path ON codemem_aliases (project, path);
    CREATE INDEX codemem_aliases_by_original ON codemem_aliases (project, original);
    CREATE TABLE codemem_uses (
        project TEXT, path TEXT, source TEXT, name TEXT, how TEXT, trail TEXT, lines TEXT
    );
    CREATE INDEX codemem_uses_by_path ON codemem_uses (project, path);
    CREATE INDEX codemem_uses_by_name ON codemem_uses (project, name);
    CREATE TABLE codemem_routes (project TEXT, path TEXT, symbol_key TEXT, bucket TEXT);
    CREATE INDEX codemem_routes_by_path ON codemem_routes (project, path);
    CREATE INDEX codemem_routes_by_bucket ON codemem_routes (bucket);
    CREATE TABLE codemem_requests (
        project TEXT, path TEXT, source TEXT, request TEXT, line INTEGER, bucket TEXT
    );
    CREATE INDEX codemem_requests_by_path ON codemem_requests (project, path);
    CREATE INDEX codemem_requests_by_bucket ON codemem_requests (bucket);
    CREATE TABLE codemem_notes (
        project TEXT, note TEXT, digest TEXT, body TEXT, PRIMARY KEY (project, note)
    );
    CREATE TABLE codemem_note_links (project TEXT, note TEXT, path TEXT, symbol_key TEXT);
    CREATE INDEX codemem_note_links_by_path ON codemem_note_links (project, path);
    CREATE TABLE codemem_note_terms (
        project TEXT, note TEXT, term TEXT, PRIMARY KEY (project, note, term)
    );
    CREATE INDEX codemem_note_terms_by_term ON codemem_note_terms (term, project)
    """,
]

OF_PROJECTS = {hub.Package: "codemem_packages", hub.Dependency: "codemem_dependencies"}
OF_FILES = {
    hub.File: "codemem_files",
    hub.Defined: "codemem_definitions",
    hub.Scope: "codemem_scopes",
    hub.Alias: "codemem_aliases",
    hub.Use: "codemem_uses",
    hub.Route: "codemem_routes",
    hub.Request: "codemem_requests",
}
OF_NOTES = {
    hub.Note: "codemem_notes",
    hub.NoteLink: "codemem_note_links",
    hub.NoteTerm: "codemem_note_terms",
}
TABLE_OF: dict[type, str] = {**OF_PROJECTS, **OF_FILES, **OF_NOTES}


def migrate(connection: Connection) -> None:
    """A publisher that finds the tables current needs no right to create or alter any."""
    with connection.writing("tables"):
        start = version_of(connection)
        for version, step in enumerate(MIGRATIONS[start:], start + 1):
            for statement in step.split(";"):
                connection.run(statement)
            connection.run("INSERT INTO codemem_versions VALUES (?)", version)
        require_current(max(start, len(MIGRATIONS)))


def version_of(connection: Connection) -> int:
    return (connection.run(VERSION)[0][0] or 0) if connection.find_tables() else 0


def require_current(version: int) -> None:
    if not version:
        raise HubError("Nothing has been published to the hub. Run `codemem publish`.")
    if version < len(MIGRATIONS):
        raise HubError("The hub's tables are of an older codemem. `codemem publish` updates them.")
    if version > len(MIGRATIONS):
        raise HubError("The hub's tables are of a newer codemem. Run `codemem update`.")
