"""JSON-RPC, one message to a line, as MCP uses it on standard input and output."""

import json
import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any, BinaryIO

Json = dict[str, Any]
NOT_JSON, NOT_A_REQUEST, NO_SUCH_METHOD = -32700, -32600, -32601
BAD_PARAMETERS, FAULT = -32602, -32603


class RpcError(Exception):
    def __init__(self, code: int, message: str, data: Any = None) -> None:
        self.body = {"code": code, "message": message} | ({} if data is None else {"data": data})


class Peer:
    """Answers slow methods in turn on a thread, so that pings and replies still get through."""

    def __init__(
        self,
        answer: Callable[["Peer", str, Json], Json],
        slow_methods: tuple[str, ...],
        write: Callable[[bytes], object],
    ) -> None:
        self._answer, self._slow_methods, self._write = answer, slow_methods, write
        self._worker = ThreadPoolExecutor(1)
        self._writing = threading.Lock()
        self._unanswered: set[str | int] = set()
        self._asked: dict[str, Future[Any]] = {}
        self._numbers = count(1)

    def receive(self, line: bytes) -> None:
        try:
            message = json.loads(line.decode("utf-8-sig", errors="replace"))
        except (ValueError, RecursionError):
            self._send(id=None, error=RpcError(NOT_JSON, "Parse error").body)
            return
        match message:
            case {"method": str(method), "id": str(id) | int(id)}:
                self._unanswered.add(id)
                if method in self._slow_methods:
                    self._worker.submit(self._reply, id, method, message.get("params"))
                else:
                    self._reply(id, method, message.get("params"))
            case {"method": "notifications/cancelled", "params": {"requestId": str(id) | int(id)}}:
                self._unanswered.discard(id)
            case {"method": str()}:
                pass  # No other notification needs anything done.
            case {"id": str(id)} if waiting := self._asked.pop(id, None):
                waiting.set_result(message.get("result"))
            case {"result": _} | {"error": _}:
                pass  # It came too late.
            case _:
                self._send(id=None, error=RpcError(NOT_A_REQUEST, "Invalid request").body)

    def ask(self, method: str, seconds: float) -> Any:
        """Return the other side's result, or None. Only a slow method can wait for one."""
        id = f"codemem-{next(self._numbers)}"
        waiting = self._asked[id] = Future()
        self._send(id=id, method=method)
        try:
            return waiting.result(seconds)
        except TimeoutError:
            return None

    def close(self) -> None:
        """Finish the calls that were received."""
        self._worker.shutdown()

    def _reply(self, id: str | int, method: str, parameters: Any) -> None:
        if id not in self._unanswered:
            return
        try:
            if not isinstance(parameters, dict | None):
                raise RpcError(BAD_PARAMETERS, "`params` must be an object")
            outcome = {"result": self._answer(self, method, parameters or {})}
        except RpcError as error:
            outcome = {"error": error.body}
        except Exception as error:
            outcome = {"error": RpcError(FAULT, f"This is a fault in codemem ({error!r})").body}
        if id in self._unanswered:
            self._unanswered.discard(id)
            self._send(id=id, **outcome)

    def _send(self, **message: Any) -> None:
        text = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False, separators=(",", ":"))
        with self._writing, suppress(BrokenPipeError):
            self._write(text.encode(errors="replace") + b"\n")


@contextmanager
def private_streams() -> Iterator[tuple[BinaryIO, Callable[[bytes], None]]]:
    """Take standard input and output, so that no stray print or child process can use them."""
    sys.stdout.flush()
    with open(os.dup(0), "rb") as lines, open(os.dup(1), "wb", buffering=0) as output:
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)

        def write(data: bytes) -> None:
            while data:
                data = data[output.write(data) :]

        yield lines, write
