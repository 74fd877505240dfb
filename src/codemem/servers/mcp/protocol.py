"""The part of MCP that a server of tools and prompts needs.

The SDK takes over a second to import, and Codex goes on without a server that is so slow. The
tests hold this to the SDK's client, under both kinds of protocol.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from codemem.schema.version import __version__
from codemem.servers.mcp import prompts
from codemem.servers.mcp.connection import Connection
from codemem.servers.mcp.json_rpc import BAD_PARAMETERS, NO_SUCH_METHOD, Json, Peer, RpcError
from codemem.servers.mcp.tool import Tool, ToolError, refuse_unknown

# With these, a client introduces itself once. With the later ones it does so in every request.
HANDSHAKE_VERSIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
STATELESS_VERSIONS = ("2026-07-28",)
_LAST_WITH_BATCHES = "2025-03-26"
_UNKNOWN_VERSION = -32022
_META = "io.modelcontextprotocol/"
_US = {"name": "codemem", "version": __version__}
_NOT_CACHED = {"cacheScope": "private", "ttlMs": 0}
_EMPTY_LISTS = {
    "resources/list": "resources",
    "resources/templates/list": "resourceTemplates",
}
_SECONDS_FOR_ROOTS = 5


class Protocol:
    def __init__(self, connection: Connection, tools: Sequence[Tool], instructions: str) -> None:
        self._connection = connection
        self._tools = {tool.name: tool for tool in tools}
        self._about = {"capabilities": {"tools": {}, "prompts": {}}, "instructions": instructions}
        self._client_has_roots = self._roots_have_changed = False
        self.takes_batches = False

    def is_slow(self, method: str) -> bool:
        return method == "tools/call"

    def writes(self, parameters: Json) -> bool:
        tool = self._tools.get(str(parameters.get("name")))
        return tool is not None and tool.writes

    def notice(self, method: str) -> None:
        if method == "notifications/roots/list_changed":
            self._roots_have_changed = True

    def answer(self, peer: Peer, method: str, parameters: Json) -> Json:
        meta = _object(parameters.get("_meta"))
        if method == "initialize":
            return self._shake_hands(parameters)
        if (version := meta.get(f"{_META}protocolVersion")) is None:
            if method == "tools/call" and self._wants_roots(self._roots_have_changed):
                self._roots_have_changed = False
                self._move_to(peer.ask("roots/list", _SECONDS_FOR_ROOTS))
            return {} if method == "ping" else self._result(method, parameters)
        if version not in STATELESS_VERSIONS:
            versions = {"supported": STATELESS_VERSIONS, "requested": version}
            raise RpcError(_UNKNOWN_VERSION, "Unsupported protocol version", versions)
        self._meet(meta.get(f"{_META}clientInfo"), meta.get(f"{_META}clientCapabilities"))
        return self._stateless(method, parameters) | {"_meta": {f"{_META}serverInfo": _US}}

    def _shake_hands(self, parameters: Json) -> Json:
        self._meet(parameters.get("clientInfo"), parameters.get("capabilities"))
        asked = parameters.get("protocolVersion")
        version = asked if asked in HANDSHAKE_VERSIONS else max(HANDSHAKE_VERSIONS)
        self.takes_batches = version <= _LAST_WITH_BATCHES
        return {"protocolVersion": version, "serverInfo": _US, **self._about}

    def _stateless(self, method: str, parameters: Json) -> Json:
        complete = {"resultType": "complete"}
        if method == "server/discover":
            return {"supportedVersions": STATELESS_VERSIONS, **self._about} | complete | _NOT_CACHED
        if method != "tools/call":
            return self._result(method, parameters) | complete | _NOT_CACHED
        if self._wants_roots(may_have_changed=True):  # No notification would say so.
            # A server sends no requests here. The client repeats its call with the answer.
            if "inputResponses" not in parameters:
                wanted = {"roots": {"method": "roots/list"}}
                return {"resultType": "input_required", "inputRequests": wanted}
            self._move_to(_object(parameters["inputResponses"]).get("roots"))
        return self._result(method, parameters) | complete

    def _result(self, method: str, parameters: Json) -> Json:
        if method == "tools/list":
            return {"tools": [tool.listing for tool in self._tools.values()]}
        if method == "tools/call":
            return self._call(parameters.get("name"), parameters.get("arguments") or {})
        if method == "prompts/list":
            return prompts.listing()
        if method == "prompts/get":
            return prompts.prompt(parameters.get("name"))
        if method in _EMPTY_LISTS:  # Some clients ask whatever a server says that it has.
            return {_EMPTY_LISTS[method]: []}
        raise RpcError(NO_SUCH_METHOD, "Method not found", method)

    def _call(self, name: Any, arguments: Any) -> Json:
        if not (isinstance(name, str) and isinstance(arguments, dict)):
            raise RpcError(BAD_PARAMETERS, "A call needs a `name`, and `arguments` as an object")
        try:
            refuse_unknown("a tool", name, list(self._tools))
            text, is_error = self._tools[name].call(arguments), False
        except ToolError as error:
            text, is_error = str(error), True
        # Given a structured answer too, some clients show the model only that.
        return {"content": [{"type": "text", "text": text}], "isError": is_error}

    def _meet(self, client: Any, capabilities: Any) -> None:
        self._connection.introduce(str(_object(client).get("name", "")))
        self._client_has_roots = _object(capabilities).get("roots") is not None

    def _wants_roots(self, may_have_changed: bool) -> bool:
        """VS Code starts a user's servers in the home folder, and tells its own only if asked."""
        is_outdated = may_have_changed and self._connection.has_moved
        return self._client_has_roots and (is_outdated or self._connection.is_lost)

    def _move_to(self, listed: Any) -> None:
        match listed:
            case {"roots": list(roots)}:
                folders = (Path(path_of(str(_object(root).get("uri")))) for root in roots)
                usable = (folder for folder in folders if folder.is_absolute() and folder.is_dir())
                self._connection.move_to(next(usable, None))
            case _:
                self._roots_have_changed = True  # Ask again with the next call.


def path_of(uri: str) -> str:
    """On Windows, VS Code sends `file:///c%3A/src`, and Cursor `/c:/src`."""
    from urllib.parse import urlsplit

    from pygls.uris import to_fs_path

    parts = urlsplit(uri)
    is_shared_folder = parts.scheme == "file" and parts.netloc != "localhost"
    return to_fs_path(f"file://{parts.netloc if is_shared_folder else ''}{parts.path}") or ""


def _object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}
