"""Runs the viewer on a loopback port."""

import errno
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from codemem.project import Project
from codemem.schema.errors import CodememError
from codemem.servers.web.app import build_app
from codemem.servers.web.calls import PageCalls
from codemem.servers.web.guard import HOST, Keys

_PORTS_TRIED = 50
_LAST_PORT = 65535


def serve(
    project: Project, port: int, *, announce: Callable[[str], None], open_browser: bool
) -> None:
    """Serve until interrupted. `announce` is given the address once it can be opened."""
    keys = Keys()
    with listen(port) as listener, PageCalls(project.root) as calls:
        app = build_app(project.root.name, calls.by_name(), keys)
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        announce(f"{address}?token={keys.token}")
        _in_background(calls.warm_up)
        if open_browser:
            _in_background(lambda: webbrowser.open(f"{address}?ticket={keys.ticket}"))
        config = uvicorn.Config(
            app, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=2
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def listen(first_port: int) -> socket.socket:
    """Listen on the first free port from this one. Port 0 lets the system choose."""
    last_port = min(first_port + _PORTS_TRIED, _LAST_PORT)
    for port in range(first_port, last_port + 1):
        try:
            listener = socket.create_server((HOST, port))
        except OSError as error:
            # Windows refuses a port that it has reserved, and Unix a low one, as not permitted.
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
        else:
            # Connections inherit it. Without it each answer waits 40 ms for its second packet.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise CodememError(f"No port from {first_port} to {last_port} is free. Give another --port.")


def _in_background(work: Callable[[], object]) -> None:
    threading.Thread(target=work, daemon=True).start()
