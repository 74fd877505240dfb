"""Anchors that 1.1 wrote keep their statuses, though their files are read better now.

Nothing in first-reading.md may be edited.
"""

from pathlib import Path

from support import write

FILES = {
    "conf.py": 'import os\n\nPASSWORD = "swordfish@@"\n\n\ndef connect():\n    return PASSWORD\n'
    '\n\nclass Mail:\n    token = "swordfish@@"\n',
    "bot.py": 'from flask import Flask\napp = Flask(__name__)\nSECRET = "swordfish"\n'
    '@app.post("/hook/" + SECRET)\ndef hook(): ...\n',
    ".env": "PASSWORD=swordfish@@\nTOKEN=swordfish\n",
    "pom.xml": "<server>\n  <password>swordfish@@</password>\n</server>\n",
    "db.yml": "base: &base\n  pool: 5\nlive:\n  <<: *base\n  name: !Join [a, b@@]\n  n: {{ .N }}\n",
    "my.cnf": "[db]\nmost = 10@@  # For each node.\n",
    "guide.md": "# Setup\n\n    ENV API_TOKEN swordfish@@\n",
    "Fees.java": 'class Fees {\n  String name = "按照订单金额决定折扣@@";\n'
    '  String a() { return "按照订单金额决定折扣@@"; }\n}\n',
    "fees.ini": "name = 按照订单金额决定折扣@@\n",
}


def save(root, ending):
    write(root, {path: text.replace("@@", ending).encode("gbk") for path, text in FILES.items()})


def test_they_are_fresh_until_their_code_changes(project, shop):
    save(shop, "")
    stored = Path(__file__).with_name("first-reading.md").read_bytes()
    write(shop, {".codemem/memories/first-reading.md": stored})
    project.index()
    (memory,) = project.memories.list()
    assert [(link.status, link.doubtful) for link in memory.links] == [("fresh", False)] * 15

    save(shop, "0")
    links = project.memories.show(memory.id).links
    assert {link.stored_as for link in links if link.status == "fresh"} == {
        "conf.py::connect",
        "bot.py::POST /hook/swordfish",
    }
