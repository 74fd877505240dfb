"""The procedures for notes, as prompts that a user can pick in their client."""

from codemem.agent.procedures import PROCEDURES
from codemem.servers.mcp.json_rpc import BAD_PARAMETERS, Json, RpcError


def listing() -> Json:
    prompts = [{"name": name, "description": each.purpose} for name, each in PROCEDURES.items()]
    return {"prompts": prompts}


def prompt(name: object) -> Json:
    if not (procedure := PROCEDURES.get(str(name))):
        raise RpcError(BAD_PARAMETERS, f"No such prompt. There are: {', '.join(PROCEDURES)}")
    message = {"role": "user", "content": {"type": "text", "text": procedure.request()}}
    return {"description": procedure.purpose, "messages": [message]}
