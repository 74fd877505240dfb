"""The least of a client for each server, which is started in a checkout and ended afterwards."""

import itertools
import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener


class Client:
    command: tuple[str, ...]

    def __init__(self, process: subprocess.Popen[bytes], root: Path) -> None:
        self.process, self.root = process, root
        self.begin()

    @classmethod
    @contextmanager
    def started(cls, codemem: list[str], root: Path) -> Iterator["Client"]:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([*codemem, *cls.command], cwd=root, **pipes) as process:
            try:
                yield cls(process, root)
            finally:
                process.terminate()


class JsonRpc(Client):
    numbers = itertools.count(1)

    def request(self, method: str, **params: Any) -> Any:
        number = next(self.numbers)
        self.send(id=number, method=method, params=params)
        while (message := self.receive()).get("id") != number or "method" in message:
            continue
        if "error" in message:
            raise SystemExit(f"{method} failed: {message['error']}")
        return message["result"]

    def send(self, **message: Any) -> None:
        self.process.stdin.write(self.framed(json.dumps({"jsonrpc": "2.0", **message}).encode()))
        self.process.stdin.flush()


class Mcp(JsonRpc):
    command = ("mcp",)

    def begin(self) -> None:
        client = {"name": "benchmark", "version": "1"}
        self.request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self.send(method="notifications/initialized")

    def ask(self, tool: str, **arguments: Any) -> None:
        result = self.request("tools/call", name=tool, arguments=arguments)
        if result.get("isError"):
            raise SystemExit(f"{tool} failed: {result['content']}")

    def framed(self, body: bytes) -> bytes:
        return body + b"\n"

    def receive(self) -> dict[str, Any]:
        return json.loads(self.process.stdout.readline())


class Editor(JsonRpc):
    command = ("lsp",)

    def begin(self) -> None:
        self.request("initialize", processId=None, rootUri=self.root.as_uri(), capabilities={})
        self.send(method="initialized", params={})

    def ask(self, feature: str, path: str, **params: Any) -> None:
        file = self.root / path
        document = {"uri": file.as_uri(), "languageId": "", "version": 1, "text": file.read_text()}
        self.send(method="textDocument/didOpen", params={"textDocument": document})
        self.request(f"textDocument/{feature}", textDocument={"uri": file.as_uri()}, **params)

    def framed(self, body: bytes) -> bytes:
        return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)

    def receive(self) -> dict[str, Any]:
        headers = dict(line.split(b":") for line in iter(self.process.stdout.readline, b"\r\n"))
        return json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))


class Viewer(Client):
    command = ("web", "--port", "0", "--no-open")

    def begin(self) -> None:
        address = self.process.stdout.readline().decode().strip()
        self._address, self._token = address.split("?token=")
        self.ask("query", cypher="RETURN 1")  # These wait for the server to warm up.
        self.ask("find", text="main")

    def ask(self, call: str, **arguments: Any) -> None:
        headers = {"Authorization": f"Bearer {self._token}"}
        request = Request(f"{self._address}api/{call}", json.dumps(arguments).encode(), headers)
        with build_opener(ProxyHandler({})).open(request) as answer:
            answer.read()
