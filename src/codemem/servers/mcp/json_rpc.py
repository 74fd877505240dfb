"""JSON-RPC, one message to a line, as MCP uses it on standard input and output."""

import json
import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any, BinaryIO, NamedTuple, Protocol

from codemem.workspace.task import Cancelled, Task

Json = dict[str, Any]
NOT_JSON, NOT_A_REQUEST, NO_SUCH_METHOD = -32700, -32600, -32601
BAD_PARAMETERS, FAULT = -32602, -32603
_SECONDS_BETWEEN_PROGRESS = 2
_SECONDS_TO_FINISH, _SECONDS_TO_STOP = 3, 2


class RpcError(Exception):
    def __init__(self, code: int, message: str, data: Any = None) -> None:
        self.body = {"code": code, "message": message} | ({} if data is None else {"data": data})


class StillBusyError(Exception):
    """A call that was cancelled has not stopped."""


class Handler(Protocol):
    def answer(self, peer: "Peer", method: str, parameters: Json) -> Json: ...

    def notice(self, method: str) -> None: ...

    def is_slow(self, method: str) -> bool: ...

    def writes(self, parameters: Json) -> bool:
        """Tell whether a slow request is worth finishing although its sender has gone."""

    @property
    def takes_batches(self) -> bool: ...


class _Call(NamedTuple):
    task: Task
    reply: Future[Json | None]
    writes: bool


class Peer:
    """Answers slow methods in turn on a thread, so that pings and replies still get through."""

    def __init__(self, handler: Handler, write: Callable[[bytes], object]) -> None:
        self._handler, self._write = handler, write
        self._worker = ThreadPoolExecutor(1)
        self._writing = threading.RLock()
        self._calls: dict[str | int, _Call] = {}  # The slow ones that have not ended.
        self._asked: dict[str, Future[Any]] = {}
        self._numbers = count(1)

    def receive(self, line: bytes) -> None:
        try:
            message = json.loads(line.decode("utf-8-sig", errors="replace"))
        except (ValueError, RecursionError):
            self._send(_refusal(NOT_JSON, "Parse error"))
            return
        if message and isinstance(message, list) and self._handler.takes_batches:
            self._receive_batch(message)
        elif isinstance(reply := self._take(message), Future):
            reply.add_done_callback(lambda done: self._send(done.result()))
        else:
            self._send(reply)

    def ask(self, method: str, seconds: float) -> Any:
        """Return the other side's result, or None. Only a slow method can wait for one."""
        id = f"codemem-{next(self._numbers)}"
        waiting = self._asked[id] = Future()
        self._send(_message(id=id, method=method))
        try:
            return waiting.result(seconds)
        except TimeoutError:
            return None

    def close(self) -> None:
        """Finish the calls that write or are quick, and cancel the rest."""
        for call in list(self._calls.values()):
            if wait([call.reply], None if call.writes else _SECONDS_TO_FINISH).not_done:
                for other in list(self._calls.values()):
                    if not other.writes:
                        other.task.cancel()
        if wait([call.reply for call in list(self._calls.values())], _SECONDS_TO_STOP).not_done:
            raise StillBusyError
        self._worker.shutdown()

    def _receive_batch(self, messages: list[Any]) -> None:
        taken = [self._take(message) for message in messages]

        def send_all() -> None:
            replies = (each.result() if isinstance(each, Future) else each for each in taken)
            self._send([reply for reply in replies if reply])

        if any(isinstance(each, Future) for each in taken):
            self._worker.submit(send_all)
        else:
            send_all()

    def _take(self, message: Any) -> Future[Json | None] | Json | None:
        """Act on one message, and return its reply if it has one."""
        match message:
            case {"method": str(method), "id": str(id) | int(id)}:
                parameters = message.get("params")
                if not isinstance(parameters, dict | None):
                    return _refusal(BAD_PARAMETERS, "`params` must be an object", id)
                answer = self._start if self._handler.is_slow(method) else self._reply
                return answer(id, method, parameters or {})
            case {"method": "notifications/cancelled", "params": {"requestId": str(id) | int(id)}}:
                if call := self._calls.get(id):
                    call.task.cancel()
            case {"method": str(method)}:
                self._handler.notice(method)
            case {"id": str(id)} if waiting := self._asked.pop(id, None):
                waiting.set_result(message.get("result"))
            case {"result": _} | {"error": _}:
                pass  # It came too late.
            case _:
                return _refusal(NOT_A_REQUEST, "Invalid request")
        return None

    def _start(self, id: str | int, method: str, parameters: Json) -> Future[Json | None]:
        task = Task()

        def run() -> Json | None:
            with suppress(Cancelled), task.running():
                reply = self._reply(id, method, parameters)
                return None if task.is_cancelled else reply
            return None

        call = _Call(task, self._worker.submit(run), self._handler.writes(parameters))
        self._calls[id] = call
        call.reply.add_done_callback(lambda _: self._calls.pop(id, None))
        match parameters:
            case {"_meta": {"progressToken": str(token) | int(token)}}:
                threading.Thread(
                    target=self._send_progress, args=(call, token), daemon=True
                ).start()
        return call.reply

    def _send_progress(self, call: _Call, token: str | int) -> None:
        """A client's time-out starts anew with each. No total is known, so they count seconds."""
        for seconds in count(_SECONDS_BETWEEN_PROGRESS, _SECONDS_BETWEEN_PROGRESS):
            wait([call.reply], _SECONDS_BETWEEN_PROGRESS)
            with self._writing:  # None may follow the reply.
                if call.reply.done() or call.task.is_cancelled:
                    return
                step = call.task.step or "Working"
                progress = {"progressToken": token, "progress": seconds, "message": step}
                self._send(_message(method="notifications/progress", params=progress))

    def _reply(self, id: str | int, method: str, parameters: Json) -> Json:
        try:
            return _message(id=id, result=self._handler.answer(self, method, parameters))
        except RpcError as error:
            return _message(id=id, error=error.body)
        except Exception as error:
            return _refusal(FAULT, f"This is a fault in codemem ({error!r})", id)

    def _send(self, message: Json | list[Json] | None) -> None:
        if message:
            text = json.dumps(message, ensure_ascii=False, separators=(",", ":"))
            with self._writing, suppress(OSError):  # The client has gone.
                self._write(text.encode(errors="replace") + b"\n")


def _message(**fields: Any) -> Json:
    return {"jsonrpc": "2.0", **fields}


def _refusal(code: int, why: str, id: str | int | None = None) -> Json:
    return _message(id=id, error=RpcError(code, why).body)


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
