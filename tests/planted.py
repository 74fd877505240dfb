"""A project with a secret in every kind of file. Each secret starts with `SECRET`."""

from support import commit, git, write

SECRET = "zqxjkv"
FILES = {
    "settings.py": '''\
"""Holds the settings, such as password=@@ for now."""
import requests
from flask import Flask

app = Flask(__name__)
HOOK_SECRET = "@@"
GITHUB = "ghp_@@0123456789abcdefghij"
DATABASE = "postgres://ada:@@@db/shop"


class Mail:
    """Log in with password=@@ to try it."""

    password = "@@"


def connect(user, password="@@"):
    # TODO: move api_key="@@" out of here
    return requests.post(f"/hook/{HOOK_SECRET}", params={"token": "@@", "user": user})


@app.route("/hook/" + HOOK_SECRET, methods=["POST"])
def hook():
    return connect(DATABASE)
''',
    "client.ts": 'export function connect() {\n  return open({ apiKey: "@@" });\n}\n',
    "Db.java": 'class Db {\n  static final String PASSWORD = "@@";\n}\n',
    "db.go": 'package db\n\nconst token = "@@"\n',
    ".env": "DB_HOST=db\nDB_PASSWORD=@@\n",
    "secret.yaml": "kind: Secret\nmetadata:\n  name: db\nstringData:\n  url: @@\n",
    "chart/secret.yaml": "kind: Secret\n{{- if .Values.on }}\ndata:\n  url: @@\n{{- end }}\n",
    "shared.yaml": "common: &word @@\ndb:\n  password: *word\n",
    "pod.yaml": "env:\n  - value: @@\n    name: DB_PASSWORD\ncommand: mysql -p@@ shop\n",
    "app.json": '{"db": {"password": "@@"}}\n',
    "app.toml": '[db]\ncredentials = [\n  "@@",\n]\n',
    "app.properties": "db.password=\\\n  @@\n",
    "pom.xml": "<server>\n  <password>@@</password>\n</server>\n",
    "Dockerfile": "FROM scratch\nENV API_TOKEN @@\n",
    "deploy.sh": "export DB_PASSWORD=@@\nconnect --token @@\n",
    "bin/login": "#!/bin/sh\n# Connect.\nconnect_db() {\n  PGPASSWORD=@@ psql\n}\n",
    "prod.tfvars": 'db_password = "@@"\n',
    "secrets/db": "@@\n",
    "api_token.txt": "@@\n",
    "README.md": "# Setup\n\nTo connect, run this first.\n\n    export DB_PASSWORD=@@\n",
}
PARTS = [
    *("HOOK_SECRET", "GITHUB", "DATABASE", "Mail", "Mail.password", "settings.py::connect", "hook"),
    *("POST /hook/{name}", "settings.py:6-8", "client.ts::connect", "Db.PASSWORD", "db.go::token"),
    *(".env::DB_PASSWORD", ".env:1-2", "secret.yaml::stringData", "shared.yaml::common"),
    *("pod.yaml::env", "pod.yaml::command", "app.json::db", "app.toml::db.credentials"),
    *("app.properties::db.password", "pom.xml:1-3", "deploy.sh:1-2", "README.md#setup"),
    "bin/login::connect_db",
]


def plant(root, ending):
    write(root, {path: text.replace("@@", SECRET + ending) for path, text in FILES.items()})
    git(root, "add", "-f", ".")
    commit(root, f"Connect with DB_PASSWORD={SECRET}{ending}")


def pin_and_rotate(project, root):
    """Return a memory on each file and part, written before every secret changed."""
    plant(root, "old")
    memory = project.remember("Ask Ada before you connect.", at=[*PARTS, *FILES])
    plant(root, "new")
    return memory
