"""usage: browse PAGE SCRIPT

Opens the file PAGE in headless Chromium, and does what SCRIPT's `DO:` lines
say. An error in the page, or a blocked request from it, is a failure.
  hover SELECTOR [| TEXT]   move the mouse to the first match that holds TEXT
  click SELECTOR [| TEXT]   the same, and click
  press KEY...              press keys, named as in KeyboardEvent.key
  text SELECTOR             print the text of each visible match, then `--`
  print EXPRESSION          print the value of some JavaScript
  screenshot FILE           save the window as a PNG
"""
import base64
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update",
         "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
         "--remote-debugging-pipe"]
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27}


class Browser:
    """Speaks the DevTools protocol, which is on descriptors 3 and 4."""

    def __init__(self, profile: str) -> None:
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >&2', "sh", *FLAGS,
             f"--user-data-dir={profile}",
             *(["--no-sandbox"] if os.geteuid() == 0 else [])],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread = b""
        self.session: dict[str, str] = {}
        self.calls = 0
        self.faults: list[Any] = []

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            data = self.process.stdout.read(1 << 20)
            if not data:
                sys.exit("browse: Chromium has gone")
            self.unread += data
        text, _, self.unread = self.unread.partition(b"\0")
        message = json.loads(text)
        if message.get("method") in ("Runtime.exceptionThrown",
                                     "Log.entryAdded"):
            self.faults.append(message["params"])
        return message

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        self.calls += 1
        self.process.stdin.write(json.dumps(
            {"id": self.calls, "method": method, "params": params,
             **self.session}).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.calls:
            pass
        if "error" in reply or "exceptionDetails" in reply["result"]:
            sys.exit(f"browse: {method} {params}: {reply} {self.faults}")
        return reply["result"]

    def open(self, page: Path) -> None:
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in "Page", "Runtime", "Log":
            self.call(f"{domain}.enable")
        self.call("Emulation.setDeviceMetricsOverride", width=1500, height=760,
                  deviceScaleFactor=1, mobile=False)
        self.call("Page.navigate", url=page.resolve().as_uri())
        while self.receive().get("method") != "Page.loadEventFired":
            pass

    def evaluate(self, expression: str) -> Any:
        """Waits for two frames first, so that the page has settled."""
        frame = "await new Promise(requestAnimationFrame)"
        return self.call(
            "Runtime.evaluate", awaitPromise=True, returnByValue=True,
            expression=f"(async () => {{ {frame}; {frame}; "
                       f"return {expression} }})()")["result"].get("value")

    def mouse(self, where: str, *events: str) -> None:
        selector, _, text = where.partition(" | ")
        x, y = self.evaluate(
            f"(e => (e.scrollIntoView({{block: 'nearest'}}), "
            f"e = e.getBoundingClientRect(), [e.x + 6, e.y + 6]))"
            f"({matches(selector)}"
            f".find(e => e.textContent.includes({json.dumps(text)})))")
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        for event in events:
            self.call("Input.dispatchMouseEvent", type=event, x=x, y=y,
                      button="left", clickCount=1)

    def do(self, verb: str, rest: str) -> None:
        if verb == "hover":
            self.mouse(rest)
        elif verb == "click":
            self.mouse(rest, "mousePressed", "mouseReleased")
        elif verb == "press":
            for key in rest.split():
                for event in "keyDown", "keyUp":
                    self.call("Input.dispatchKeyEvent", type=event, key=key,
                              text=key if len(key) == 1 else "",
                              windowsVirtualKeyCode=KEY_CODES.get(key, 0))
        elif verb == "text":
            print(*self.evaluate(f"{matches(rest)}.map(e => e.innerText)"),
                  "--", sep="\n")
        elif verb == "print":
            print(json.dumps(self.evaluate(rest), ensure_ascii=False))
        elif verb == "screenshot":
            self.evaluate("0")
            Path(rest).write_bytes(base64.b64decode(
                self.call("Page.captureScreenshot")["data"]))
        else:
            sys.exit(f"browse: unknown step {verb}")

    def close(self) -> None:
        """Chromium ends when its pipe does."""
        self.process.communicate()


def matches(selector: str) -> str:
    return (f"[...document.querySelectorAll({json.dumps(selector)})]"
            ".filter(e => e.checkVisibility())")


def main(page: str, script: str) -> int:
    steps = re.findall(r"^DO: +(\w+) (.*)", Path(script).read_text(), re.M)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Browser(profile)
        try:
            browser.open(Path(page))
            for verb, rest in steps:
                browser.do(verb, rest)
        finally:
            browser.close()
    for fault in browser.faults:
        print("browse:", fault, file=sys.stderr)
    return 1 if browser.faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
