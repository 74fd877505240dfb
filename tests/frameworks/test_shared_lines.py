"""Routes that are declared on one line."""

import pytest

from support import commit, write

APP = """const express = require("express");
const app = express();
function guard(req, res, next) {}
function show(req, res) {}
function save(req, res) {}
app.route("/cart").get(guard, show).post(save).put((req, res) => save(req, res));
app.get("/ping", show);
module.exports = app;
"""
TEST = """const request = require("supertest");
const app = require("../app");
test("it", () => request(app).put("/cart"));
"""
OTHER = 'test("another", () => 1);\n'


@pytest.fixture(autouse=True)
def application(shop):
    write(shop, {"app.js": APP, "tests/put.test.js": TEST, "tests/other.test.js": OTHER})
    commit(shop)


def test_neither_the_router_nor_a_neighbours_function_is_a_handler(project):
    rows = project.query(
        "MATCH (r:Route)-[:USES {use_type: 'handler'}]->(x) WHERE r.method <> 'PUT' "
        "RETURN r.method + ' ' + r.path AS route, count(x) AS handlers"
    )
    counts = {row["route"]: row["handlers"] for row in rows}
    assert counts == {"GET /cart": 2, "POST /cart": 1, "GET /ping": 1}


def test_a_neighbours_guard_guards_nothing(project):
    rule = project.remember("Guard it.", at="app.js::POST /cart", must_use="guard")
    assert len(rule.rule["exceptions"]) == 1


def test_a_test_is_reached_through_a_neighbours_handler(project):
    assert project.graph.tests("save") == ["tests/put.test.js"]


def test_an_anchor_still_covers_the_router(project):
    """This hash is stored by 1.1, and a route that moves is found by it."""
    project.remember("It is cheap.", at="GET /ping")
    assert "hash=921a5f11440e" in project.memories.export(scope="team")
