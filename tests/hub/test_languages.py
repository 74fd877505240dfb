"""In each registry, `run` reaches `open` through a re-export, and `send` on what that returns."""

import pytest

from codemem.hub.depending import admits
from codemem.schema.hub import Dependency
from support import git

POM = "<project xmlns='http://maven.apache.org/POM/4.0.0'>{}</project>"
JAVA_LIBRARY = {
    "src/main/java/org/acme/wire/Wire.java": """
        package org.acme.wire;
        public class Wire { public static Pool open() { return new Pool(); } }
    """,
    "src/main/java/org/acme/wire/Pool.java": """
        package org.acme.wire;
        public class Pool {
            public void send(int times) {}
            public void send() {}
        }
    """,
}
PAIRS = {
    "npm": (
        {
            "package.json": '{"name": "@acme/wire", "version": "2.0.0", "main": "dist/index.js"}',
            "src/index.ts": "export * from './pool'\nexport { make as open } from './pool'\n",
            "src/pool.ts": """
                export class Pool { send() {} }
                export async function make(): Promise<Pool> { return new Pool() }
            """,
        },
        {
            "package.json": '{"dependencies": {"@acme/wire": "^1.0.0"}}',
            "main.ts": """
                import { open } from '@acme/wire'
                export async function run() { const pool = await open(); pool.send() }
            """,
        },
        {"make", "Pool.send"},
    ),
    "commonjs": (
        {
            "package.json": '{"name": "wire", "version": "2.0.0"}',
            "index.js": "module.exports = require('./lib/pool')\n",
            "lib/pool.js": """
                class Pool { send() {} }
                function open() { return new Pool() }
                module.exports = open
            """,
        },
        {
            "package.json": '{"dependencies": {"wire": "*"}}',
            "package-lock.json": '{"packages": {"node_modules/wire": {"version": "1.0.0"}}}',
            "main.js": "const start = require('wire')\nfunction run() { start().send() }\n",
        },
        {"open", "Pool.send"},
    ),
    "go": (
        {
            "go.mod": "module example.com/wire\n",
            "pool/pool.go": "package pool\ntype Pool struct{}\n"
            "func Open() (*Pool, error) { return &Pool{}, nil }\n",
            "pool/send.go": "package pool\nfunc (p *Pool) Send() {}\n",
        },
        {
            "go.mod": "module example.com/app\n\nrequire (\n\texample.com/wire v1.0.0\n)\n",
            "main.go": 'package main\nimport "example.com/wire/pool"\n'
            "func run() { p, _ := pool.Open(); p.Send() }\n",
        },
        {"Open", "Pool.Send"},
    ),
    "cargo": (
        {
            "Cargo.toml": '[package]\nname = "wire-kit"\nversion = "2.0.0"\n',
            "src/lib.rs": "mod pool;\npub use pool::Pool;\n",
            "src/pool.rs": """
                pub struct Pool;
                impl Pool {
                    pub fn open() -> Result<Self, ()> { Ok(Pool) }
                    pub fn send(&self) {}
                }
            """,
        },
        {
            "Cargo.toml": '[package]\nname = "app"\n[dependencies]\nwire-kit = "1"\n',
            "src/main.rs": "use wire_kit::Pool;\nfn run() { Pool::open().unwrap().send(); }\n",
        },
        {"Pool.open", "Pool.send"},
    ),
    "maven": (
        JAVA_LIBRARY
        | {
            "pom.xml": POM.format(
                "<parent><groupId>org.acme</groupId><version>2.0.0</version></parent>"
                "<artifactId>wire</artifactId>"
            )
        },
        {
            "build.gradle": "dependencies {\n  implementation 'org.acme:wire:1.0'\n}\n",
            "src/main/java/org/acme/app/App.java": """
                package org.acme.app;
                import org.acme.wire.*;
                class App { void run() { Wire.open().send(); } }
            """,
        },
        {"Wire.open", "Pool.send"},
    ),
    "gradle": (
        JAVA_LIBRARY | {"build.gradle.kts": 'group = "org.acme"\nversion = "2.0.0"\n'},
        {
            "pom.xml": POM.format(
                "<artifactId>app</artifactId><properties><v>1.0</v></properties><dependencies>"
                "<dependency><groupId>org.acme</groupId><artifactId>wire</artifactId>"
                "<version>${v}</version></dependency></dependencies>"
            ),
            "App.kt": "import org.acme.wire.Wire\n\nfun run() {\n    Wire.open().send(2)\n}\n",
        },
        {"Wire.open", "Pool.send"},
    ),
    "setuptools": (
        {
            "setup.py": "from setuptools import setup\nsetup(name='wire')\n",
            "wire/__init__.py": "from .pool import *\n__version__ = '2.0.0'\n",
            "wire/pool.py": "class Pool:\n    def send(self): ...\n"
            "def pools() -> list[Pool]: ...\n",
        },
        {
            "setup.cfg": "[options]\ninstall_requires =\n    wire~=1.4\n",
            "main.py": "from wire import *\ndef run():\n    for p in pools():\n        p.send()\n",
        },
        {"pools", "Pool.send"},
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_calls_cross_both_ways(name, hub, repository):
    library, user, called = PAIRS[name]
    wire, app = repository("wire", library), repository("app", user)
    git(wire.root, "tag", "v2.0.0" if name == "go" else "v9")
    wire.publish()
    app.publish()
    calls = app.graph.callees("run", everywhere=True).calls
    assert sorted((c.symbol, c.relation) for c in calls) == sorted((s, "inferred") for s in called)
    for call in calls:
        assert "2.0.0 is published" in call.version_note
        callers = wire.graph.callers(f"{call.path}::{call.symbol}", everywhere=True).calls
        assert [each.symbol.split(".")[-1] for each in callers if each.repository] == ["run"]


@pytest.mark.parametrize(
    ("registry", "wanted", "inside", "outside"),
    [
        ("pypi", "==1.*", "1.0.9", "2.0"),
        ("pypi", ">=1.2,!=1.3", "1.10", "1.3.0"),
        ("pypi", "~=1.4.2", "1.4.9", "1.5"),
        ("pypi", ">=2.0", "1!1.0", "2.0rc1"),
        ("pypi", ">=1", "2.0b1", "0.9"),
        ("pypi", "^1.2", "1.9", "2"),
        ("pypi", "1.2", "v1.2.0", "1.2.1"),
        ("npm", "^0.2.3 || ~3.1", "3.1.7", "0.3.0"),
        ("npm", "1.x", "1.9.0", "2.0.0"),
        ("npm", "2.3", "2.3.1", "2.4.0"),
        ("npm", "1.0.0 - 2", "2.3.1", "3.0.0"),
        ("npm", "<=2", "2.3.1", "2.3.1-rc.1"),
        ("cargo", "0.2.3", "0.2.9", "0.3.0"),
        ("cargo", "1.2.*", "1.2.9", "1.3.0"),
        ("cargo", ">= 1.2, < 1.5", "1.4.0", "1.5.0"),
        ("cargo", "==1.2.0", "1.2.0", "1.2.1"),
        ("maven", "[1.0,2.0)", "1", "2.0"),
        ("maven", "(,1.0],[1.2,)", "1.10", "1.1"),
        ("maven", "(1.0,2.0]", "2.0.RELEASE", "1.0"),
        ("maven", "[1.5]", "1.5.0", "1.5-SNAPSHOT"),
        ("maven", "1.+", "1.9", "2.0"),
        ("go", "v1.2.0", "v1.2.0", "v1.2.0-rc.1"),
        ("go", "v2.0.0+incompatible", "v2.0.0", "v2.0.1"),
    ],
)
def test_ranges(registry, wanted, inside, outside):
    dependency = Dependency(f"{registry}:wire", wanted, 0)
    assert admits(dependency, inside) and not admits(dependency, outside)


@pytest.mark.parametrize("registry", ["pypi", "npm", "cargo", "maven", "go", "unknown"])
def test_what_cannot_be_read_is_admitted(registry):
    for wanted, version in [("latest", "1.0.0"), ("1.0.0", "nightly"), ("", "1"), ("1", "")]:
        assert admits(Dependency(f"{registry}:wire", wanted, 0), version)
