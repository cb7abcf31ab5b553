"""A front end for pi's RPC mode, as pi-web is one."""

import json
import queue
import subprocess
import threading
from typing import Any, Self

from stage import PATIENCE_SECONDS, Stage


class FrontEnd:
    def __init__(self, stage: Stage, *arguments: str) -> None:
        self._pi = subprocess.Popen(
            [*stage.command, "--mode", "rpc", *arguments],
            env=stage.environment,
            cwd=stage.project,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._events: queue.Queue[dict[str, Any]] = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pi.terminate()
        self._pi.wait()

    def prompt(self, message: str) -> None:
        self._send(type="prompt", message=message)

    def next(self, **wanted: str) -> dict[str, Any]:
        while True:
            event = self._events.get(timeout=PATIENCE_SECONDS)
            if wanted.items() <= event.items():
                return event

    def tap(self, text: str) -> dict[str, Any]:
        """Pick the first row that has `text` from the next menu, and return that menu."""
        menu = self.next(method="select")
        assert len(set(menu["options"])) == len(menu["options"]), menu
        rows = [row for row in menu["options"] if text in row]
        assert rows, menu
        self._send(type="extension_ui_response", id=menu["id"], value=rows[0])
        return menu

    def type(self, text: str) -> None:
        self._send(type="extension_ui_response", id=self.next(method="input")["id"], value=text)

    def _send(self, **message: object) -> None:
        assert self._pi.stdin
        self._pi.stdin.write(f"{json.dumps(message)}\n".encode())
        self._pi.stdin.flush()

    def _read(self) -> None:
        assert self._pi.stdout
        for line in self._pi.stdout:
            self._events.put(json.loads(line))
