"""Times questions on a PostgreSQL hub of a few real projects, and on one of 1,000 copies of them.

    python benchmarks/hub_scale.py FOLDER

FOLDER holds checkouts called django, httpx, httpcore, flask, werkzeug and jinja, and any others.
Copies are made on the server. Each generation has its own package names and depends on itself, but
keeps the names of its modules and definitions. The two hubs are asked in turn, so that a busy
machine slows both alike.
"""

import os
import statistics
import sys
import time
from contextlib import closing
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from measuring import run

from codemem import Project
from codemem.store.hub.connection import connect
from codemem.store.hub.tables import TABLE_OF
from postgres import Server

CODEMEM = [sys.executable, "-m", "codemem"]
REPOSITORIES, DJANGOS, FURTHER_USERS = 1000, 20, 100
QUESTIONS = [
    ("httpx", "callees", "HTTPTransport.handle_request"),
    ("httpcore", "callers", "httpcore/_sync/connection_pool.py::ConnectionPool.handle_request"),
    ("werkzeug", "impact", "src/werkzeug/routing/map.py::MapAdapter.match"),
    ("flask", "deps", "src/flask/app.py"),
    ("flask", "recall", "src/flask/app.py"),
    ("flask", "search", "connection pool"),
]


def copy(connection, name, first, last, *, own_suppliers=True):
    (project,) = connection.run("SELECT project FROM codemem_projects WHERE name = ?", name)[0]
    tables = {table: ("project", *kind._fields) for kind, table in TABLE_OF.items()}
    tables["codemem_identities"] = ("project", "id")
    tables["codemem_projects"] = (
        *("project", "id_source", "name", "commit_hash", "committed_at", "published_at"),
    )
    for table, columns in tables.items():
        renamed = {"project", "id", *["name"] * (table == "codemem_projects")}
        renamed |= {"package"} if own_suppliers or table == "codemem_packages" else set()
        values = ", ".join(f"{c} || '-' || n" if c in renamed else c for c in columns)
        source = f"generate_series({first}, {last}) AS n, {table} WHERE project = ?"
        connection.run(f"INSERT INTO {table} SELECT {values} FROM {source} ORDER BY n", project)


def grow(connection, names):
    """The indexes are built afterwards, which is several times as fast."""
    sql = "SELECT indexname, indexdef FROM pg_indexes WHERE indexname ~ '^codemem_.*_by_'"
    indexes = connection.run(sql)
    for name, _ in indexes:
        connection.run(f"DROP INDEX {name}")
    small = [name for name in names if name != "django"]
    each = -(-(REPOSITORIES - DJANGOS - len(names)) // len(small))
    for name in names:
        copy(connection, name, 1, DJANGOS if name == "django" else each)
    for _, definition in indexes:
        connection.run(definition)
    connection.run("ANALYZE")


def ask(project, command, subject, everywhere):
    if command == "recall":
        return project.recall(file=subject, everywhere=everywhere)
    owner = project if command == "search" else project.graph
    return getattr(owner, command)(subject, everywhere=everywhere)


def in_turn(hubs, times, work):
    """Return the milliseconds of each run of some work without a hub, and with each."""
    seconds = {hub: [] for hub in (None, *hubs)}
    for _ in range(times + 1):
        for hub, taken in seconds.items():
            os.environ["CODEMEM_HUB"] = hub or ""
            taken.append(work(hub))
    return [[each * 1000 for each in taken[1:]] for taken in seconds.values()]


def report(what, *runs):
    for measure in (statistics.median, min):
        alone, small, large = map(measure, runs)
        added = f"the small hub adds {small - alone:.0f}, the large {large - alone:.0f}"
        print(f"{what}, {measure.__name__}: {alone:.0f} ms; {added}", flush=True)


def time_question(folder, hubs, name, command, subject, note=""):
    def call(hub):
        started = time.perf_counter()
        ask(project, command, subject, bool(hub))
        return time.perf_counter() - started

    with Project(folder / name, on_warning=print) as project:
        report(f"{command} in {name}{note}", *in_turn(hubs, 15, call))


def time_commands(folder, hubs):
    name, command, subject = QUESTIONS[0]
    question = [*CODEMEM, command, subject]
    flags = {None: "--here"}

    def whole(hub):
        return run([*question, flags.get(hub, "--everywhere")], folder / name).seconds

    report(f"the command {command}", *in_turn(hubs, 9, whole))
    file = folder / "django/django/utils/text.py"
    text = file.read_text()

    def after_an_edit(hub):
        file.write_text(f"{text}\n\ndef added_{time.time_ns()}():\n    return slugify('')\n")
        arguments = ["publish"] if hub else ["callees", "Truncator.chars"]
        return run([*CODEMEM, *arguments], folder / "django").seconds

    report("publish Django after an edit, against a question", *in_turn(hubs, 5, after_an_edit))
    file.write_text(text)


def main(folder, server):
    hubs = [server.url("small"), server.url("large")]
    with closing(connect(server.url())) as connection:
        connection.run("CREATE DATABASE small")
        os.environ["CODEMEM_HUB"] = hubs[0]
        with Project(folder, create=False, on_warning=print) as project:
            names = [each.repository for each in project.publish()]
        connection.run("CREATE DATABASE large TEMPLATE small")
    with closing(connect(hubs[0])) as small, closing(connect(hubs[1])) as large:
        small.run("ANALYZE")
        grow(large, names)
        for connection in (small, large):
            counts = "(SELECT count(*) FROM codemem_projects), count(*)"
            size = "pg_size_pretty(pg_database_size(current_database()))"
            print(*connection.run(f"SELECT {counts}, {size} FROM codemem_definitions"), flush=True)
        print("load", os.getloadavg())
        for question in QUESTIONS:
            time_question(folder, hubs, *question)
        time_commands(folder, hubs)
        copy(large, "httpx", 2001, 2000 + FURTHER_USERS, own_suppliers=False)
        time_question(folder, hubs, *QUESTIONS[1], note=f", with {FURTHER_USERS} more users")
        print("load", os.getloadavg())


if __name__ == "__main__":
    settings = "shared_buffers = 512MB\nmaintenance_work_mem = 256MB\nautovacuum = off"
    with closing(Server(settings=settings)) as started:
        main(Path(sys.argv[1]).resolve(), started)
