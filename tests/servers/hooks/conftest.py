import json

import pytest

from codemem.servers.hooks.process import answer


class Agent:
    """Sends a client's events to the hook, in this process, and returns the context it adds."""

    def __init__(self, root, conversation="one", client="claude-code"):
        self.root, self._conversation, self._client = root, conversation, client

    def send(self, event, **fields):
        payload = {
            "hook_event_name": event,
            "session_id": self._conversation,
            "cwd": str(self.root),
        }
        printed = answer(self._client, json.dumps(payload | fields).encode())
        if not printed:
            return ""
        if event == "Stop":
            assert json.loads(printed)["decision"] == "block"
            return json.loads(printed)["reason"]
        (output,) = json.loads(printed).values()
        if isinstance(output, str):
            return output
        assert output.keys() == {"hookEventName", "additionalContext"}
        assert output["hookEventName"] == event
        return output["additionalContext"]

    def start(self, source="startup"):
        return self.send("SessionStart", source=source)

    def prompt(self, text):
        return self.send("UserPromptSubmit", prompt=text)

    def use(self, tool, path, event="PostToolUse", **fields):
        given = {"file_path": str(self.root / path)}
        return self.send(event, tool_name=tool, tool_input=given, **fields)


@pytest.fixture
def agent_in():
    return Agent


@pytest.fixture
def agent(shop):
    return Agent(shop)
