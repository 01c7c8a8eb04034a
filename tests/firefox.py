"""Firefox, driven by WebDriver BiDi. Playwright drives only its own build of it."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from conftest import require
from servers import free_port, started
from websockets.sync.client import connect

ENTER = "\ue007"
PATIENCE_SECONDS = 60
NEXT_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
# Firefox's own services stay off, and it can look no name up.
PREFERENCES = {
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class Tab:
    def __init__(self, socket):
        self._socket, self._ids, self.faults = socket, count(1), []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def _ask(self, method, **parameters):
        command = {"id": next(self._ids), "method": method, "params": parameters}
        self._socket.send(json.dumps(command))
        while (reply := json.loads(self._socket.recv(PATIENCE_SECONDS)))["type"] == "event":
            if reply["params"]["type"] == "javascript" and reply["params"]["level"] == "error":
                self.faults.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def reload(self):
        self._ask("browsingContext.reload", context=self._context, wait="complete")

    def evaluate(self, expression):
        """It waits for a frame, since a page takes no input before it is first drawn."""
        value = f"({expression}) ?? null"
        reply = self._ask(
            "script.evaluate",
            expression=f"{NEXT_FRAMES}.then(() => JSON.stringify({value}))",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for(self, selector, text=""):
        """Wait for a visible element that has the text, and return the place of its middle."""
        script = f"""[...document.querySelectorAll({json.dumps(selector)})]
          .filter((each) => each.checkVisibility() && each.textContent.includes({json.dumps(text)}))
          .slice(0, 1)
          .map((each) => (each.scrollIntoView({{ block: "center" }}), each.getClientRects()[0]))
          .at(0)"""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (box := self.evaluate(script)):
            assert time.monotonic() < deadline, (selector, text, self.text("body"), self.faults)
            time.sleep(0.1)
        return {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}

    def text(self, selector):
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).innerText")

    def click(self, selector, text=""):
        move = {"type": "pointerMove", **self.wait_for(selector, text)}
        press = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._perform("pointer", [move, *press])

    def type(self, selector, keys):
        self.click(selector)
        kinds = "keyDown", "keyUp"
        self._perform("key", [{"type": kind, "value": key} for key in keys for kind in kinds])

    def back(self):
        self._ask("browsingContext.traverseHistory", context=self._context, delta=-1)

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._ask("input.performActions", context=self._context, actions=[source])


@contextmanager
def firefox(profile):
    """Give the one tab of a new browser, in which no script may fail."""
    program, port = shutil.which("firefox-esr") or shutil.which("firefox"), free_port()
    require(program, "Firefox is not installed")
    profile.mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", port]
    environment = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}  # Or its server is fixed.
    with (
        started(command, port, stderr=subprocess.DEVNULL, env=environment),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, ping_interval=None) as socket,
    ):
        yield (tab := Tab(socket))
    assert tab.faults == []
