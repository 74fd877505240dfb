"""Drives Firefox by its own protocol, Marionette.

Playwright needs either its patched build or WebDriver commands that the ESR lacks.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

SECONDS = 60
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True}


def find():
    return os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # Its greeting.
        self.send("NewSession", timeouts={"implicit": SECONDS * 1000})
        self.send("SetWindowRect", width=1400, height=900)

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error["message"]
        return result and result.get("value")

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def run(self, script):
        return self.send("ExecuteScript", script=script, args=[])

    def element(self, selector):
        """Wait for an element, and return its id."""
        (found,) = self.send("FindElement", using="css selector", value=selector).values()
        return found

    def text(self, selector):
        """Wait for an element that shows some. One that is still fading in shows none."""
        deadline = time.monotonic() + SECONDS
        while not (shown := self.send("GetElementText", id=self.element(selector))):
            assert time.monotonic() < deadline, f"{selector} shows no text."
            time.sleep(0.05)
        return shown

    def click(self, selector):
        self.send("ElementClick", id=self.element(selector))

    def type(self, selector, text):
        self.send("ElementSendKeys", id=self.element(selector), text=text)


@contextmanager
def launch(profile):
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [find(), "--headless", "--marionette", "--no-remote", "--profile", str(profile)]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}) as process:
        try:
            port, deadline = profile / "MarionetteActivePort", time.monotonic() + SECONDS
            while not (port.exists() and port.read_text()):
                assert time.monotonic() < deadline, "Firefox did not start."
                time.sleep(0.1)
            address = "127.0.0.1", int(port.read_text())
            with socket.create_connection(address, 2 * SECONDS) as link, link.makefile("rwb") as io:
                yield Firefox(io)
        finally:
            process.terminate()
