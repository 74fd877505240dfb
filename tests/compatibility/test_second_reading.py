"""Anchors that 1.2 wrote, of its new languages and schemas, and of parts as it reads them.

Nothing in second-reading.md may be edited, nor the files that it is about.
"""

from pathlib import Path

import pytest

from support import replace, write

# Each `@@` is within the code that is linked.
FILES = {
    "Scale.swift": "struct Scale {\n  let most = 3@@\n  func tare(_ kg: Int) -> Int {\n"
    "    return kg - 1@@\n  }\n}\n",
    "scale.dart": "class Scale {\n  final most = 3@@;\n  int tare(int kg) => kg - 1@@;\n}\n",
    "Scale.scala": "class Scale {\n  val most = 3@@\n  def fee(n: Int): Int = n * 2@@\n}\n",
    "scale.ex": "defmodule Scale do\n  def tare(kg, by@@) do\n    kg - 1\n  end\nend\n",
    "scale.lua": "local M = {}\nfunction M.tare(kg)\n  return kg - 1@@\nend\nreturn M\n",
    "scale.sh": 'tare() {\n  echo "$(($1 - 1@@))"\n}\n',
    "scale.sql": "CREATE TABLE parcels (\n  id integer,\n  label varchar(3@@)\n);\n"
    "CREATE VIEW light AS SELECT id FROM parcels WHERE id < 3@@;\n",
    "scale.tf": 'resource "aws_instance" "web" {\n  count = 3@@\n}\n'
    'variable "size" {\n  default = 3@@\n}\n',
    "scale.proto": 'syntax = "proto3";\nmessage Parcel {\n  int32 kg = 3@@;\n}\n'
    "service Depot {\n  rpc Weigh(Parcel) returns (Reply@@);\n}\n",
    "scale.graphql": "type Parcel {\n  labels(first: Int = 3@@): [String]\n}\n"
    "query Labels { parcel { labels(first: 3@@) } }\n",
    "label.html.erb": "<p><%= round(parcel.kg, 3@@) %></p>\n",
    "depot.rb": "class Depot\n  PASSWORD = %q(swordfish@@)\n\n  private\n\n"
    "  def unlock\n    3@@\n  end\nend\n",
    "depot.cpp": "class Depot {\n protected:\n  int open() { return 4@@; }\n};\n",
    "ids.json": '{"first": 0.1234567890123456789@@1}\n',
    "conf.py": 'PASSWORD = "swordfish@@"\n\n\nclass Mail:\n    token = "swordfish@@"\n',
    "bot.py": 'from flask import Flask\napp = Flask(__name__)\nSECRET = "swordfish"\n'
    '@app.post("/hook/" + SECRET)\ndef hook(): ...\n',
    ".env": "PASSWORD=swordfish@@\n",
    "pom.xml": "<server>\n  <id>depot</id>\n  <password>swordfish@@</password>\n</server>\n",
    "db.yml": "base: &base\n  pool: 5@@\nlive:\n  <<: *base\n  name: !Join [a, b@@]\n",
    "my.cnf": "[db]\nmost = 10@@  # For each node.\n",
    "app.properties": "hosts=a,\\\n  b@@\n",
    "guide.md": "# Setup\n\n    ENV API_TOKEN swordfish@@\n",
    "fees.ini": "name = 按照订单金额决定折扣@@\n",
}


def save(root, ending="", folder="old"):
    texts = {f"{folder}/{path}": text.replace("@@", ending) for path, text in FILES.items()}
    write(root, {path: text.encode("gbk") for path, text in texts.items()})


@pytest.fixture
def statuses(project, shop):
    save(shop)
    stored = Path(__file__).with_name("second-reading.md").read_bytes()
    write(shop, {".codemem/memories/second-reading.md": stored})

    def statuses():
        (memory,) = project.memories.list()
        return {link.stored_as.removeprefix("old/"): link.status for link in memory.links}

    project.check()
    assert list(statuses().values()) == ["fresh"] * 40
    return statuses


def apart_from(usual, statuses):
    return {target: status for target, status in statuses.items() if status != usual}


def test_they_are_fresh_until_their_code_changes(project, shop, statuses):
    save(shop, "0")
    project.check()
    assert apart_from("changed", statuses()) == {
        "bot.py::POST /hook/{secret}": "fresh",
    }


def test_they_know_a_methods_access(project, shop, statuses):
    replace(shop / "old/depot.rb", "private", "public")
    replace(shop / "old/depot.cpp", "protected", "public")
    project.check()
    assert set(apart_from("fresh", statuses())) == {
        "depot.rb::Depot.unlock",
        "depot.cpp::Depot.open",
    }


def test_they_follow_their_code(project, shop, statuses):
    (shop / "old").rename(shop / "new")
    project.check()
    assert apart_from("moved", statuses()) == {}
