"""Runs the small applications in the Markdown files here.

Each `##` heading starts one. Its list has every route, and then edges that must be there:
`a -> b` for a call, and `a -label-> b` for another use. `a -x-> b` must not be there.
"""

import re
import shutil
from pathlib import Path

import pytest

from codemem import Project
from codemem.indexer.frameworks.view import File
from codemem.indexer.inference.engine import Unit
from codemem.indexer.registry import dialect_of, load
from codemem.sync.need import CURRENT, EVERY_FILE
from codemem.text import routes as route_text
from codemem.text.routes import RouteTable, hides
from markdown_cases import cases_in
from support import write


def routes_and_edges(project):
    catalog = project._core.run(
        lambda: project._core.view(EVERY_FILE._replace(edges=CURRENT))
    ).catalog
    edges = {
        f"{edge.source or path} {'->' if edge.kind == 'CALLS' else f'-{edge.label}->'}"
        f" {edge.target or edge.path}"
        for path, edge in catalog.edges.every()
    }
    return sorted(route.key for route in catalog.routes.places()), edges


@pytest.mark.parametrize("case", cases_in(Path(__file__).parent))
def test_routes_and_uses(tmp_path, case):
    files, listed = case.files, case.listed
    write(tmp_path, files)
    with Project(tmp_path) as project:
        routes, edges = routes_and_edges(project)
        assert routes == sorted(line for line in listed if "->" not in line)
        assert [
            line for line in listed if "->" in line and "-x->" not in line and line not in edges
        ] == []
        unlabelled = {re.sub(r" -\w*-?> ", " -x-> ", edge) for edge in edges}
        assert unlabelled.isdisjoint(listed)

        # Each file is emptied and brought back, and both times the graph equals a cold one.
        for path, text in files.items():
            write(tmp_path, {path: ""})
            edited = routes_and_edges(project)
            copy = shutil.copytree(
                tmp_path,
                tmp_path.with_name(f"{tmp_path.name}-cold"),
                ignore=lambda *_: [".codemem"],
            )
            with Project(copy) as cold:
                assert routes_and_edges(cold) == edited, path
            shutil.rmtree(copy)
            write(tmp_path, {path: text})
            assert routes_and_edges(project) == (routes, edges), path


def test_a_frameworks_declarations_can_read_no_other_file():
    unit = Unit("a.py", load(dialect_of("a.py")).extract(b"start(NAME)"))
    [call] = File(unit, None).calls("start")
    assert call.argument(0).name == "NAME"
    with pytest.raises(RuntimeError, match="one file alone"):
        _ = call.argument(0).text


def test_a_long_chain_of_routes_is_read_to_its_end(tmp_path):
    links = "".join(f'.get("/r{number}", (c) => 1)' for number in range(100))
    mount = 'new Hono().route("/api", api)'
    write(
        tmp_path, {"a.js": f'import {{ Hono }} from "hono"; const api = new Hono(){links}; {mount}'}
    )
    with Project(tmp_path) as project:
        routes, _ = routes_and_edges(project)
    assert routes == sorted(f"GET /api/r{number}" for number in range(100))


def test_a_route_that_was_stored_without_its_unknown_prefix_is_the_same():
    assert hides("GET /{?}/carts/{id}", "GET /carts/{pk}")
    assert not hides("GET /{?}/carts/{id}", "GET /vans/{pk}")


def test_a_request_is_tried_only_against_routes_that_share_its_words(monkeypatch):
    table = RouteTable(f"GET /api/r{number}/{{id}}" for number in range(500))
    tried, points = [], route_text._points
    monkeypatch.setattr(route_text, "_points", lambda *pair: tried.append(pair) or points(*pair))
    assert table.reached_by("GET /api/r7/1") == ["GET /api/r7/{id}"]
    assert len(tried) == 1


def test_a_long_chain_of_calls_loses_no_route(tmp_path):
    chain = "".join(f'.route("/{number}", get(show))\n' for number in range(150))
    write(tmp_path, {"lib.rs": f"use axum::Router;\nfn app() {{ Router::new(){chain}; }}"})
    with Project(tmp_path) as project:
        assert len(routes_and_edges(project)[0]) == 150
