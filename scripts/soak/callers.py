"""The doors that a question is asked through. Each is polled, and any process of it can be killed."""

import json
import os
import subprocess
import sys
import time
from typing import Any

from desk import ASKTUI, Desk

Result = dict[str, Any]
_IN_PYTHON = "import asktui, json, sys; print(json.dumps(asktui.ask({'question': sys.argv[1]}).to_dict()))"


def _start(desk: Desk, command: list[str], env: dict[str, str], stdin: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        command,
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=desk.env | env,
        cwd=desk.folder,
        bufsize=0,
        start_new_session=True,
    )


class Caller:
    """One attempt at one question."""

    process: subprocess.Popen[bytes]

    def poll(self) -> Result | None:
        """Its status is `killed` if the process ended with no result."""
        raise NotImplementedError

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Command(Caller):
    def __init__(self, desk: Desk, question: str, env: dict[str, str]) -> None:
        self._desk, self._env = desk, env
        self._run(self._command(question))

    def poll(self) -> Result | None:
        if self.process.poll() is None:
            return None
        output = self.process.communicate()[0]
        return json.loads(output) if output else {"status": "killed"}

    def _command(self, question: str) -> list[str]:
        return [*ASKTUI, "-q", question]

    def _run(self, command: list[str]) -> None:
        self.process = _start(self._desk, command, self._env, subprocess.DEVNULL)


class Python(Command):
    def _command(self, question: str) -> list[str]:
        return [sys.executable, "-c", _IN_PYTHON, question]


class Ticket(Command):
    """It leaves with a ticket, and comes back for short waits, with nobody waiting in between."""

    _ticket, _back_at = "", 0.0

    def _command(self, question: str) -> list[str]:
        return [*super()._command(question), "--max-wait", "0"]

    def poll(self) -> Result | None:
        if self._back_at:
            if time.monotonic() > self._back_at:
                self._back_at = 0
                self._run([*ASKTUI, "wait", self._ticket, "--max-wait", "3"])
            return None
        result = super().poll()
        if result and (result["status"] == "pending" or (result["status"] == "killed" and self._ticket)):
            self._ticket, self._back_at = result.get("ticket", self._ticket), time.monotonic() + 0.4
            return None
        return result

    @property
    def has_ticket(self) -> bool:
        return bool(self._ticket)


class McpServer:
    def __init__(self, desk: Desk, env: dict[str, str]) -> None:
        self.process = _start(desk, [*ASKTUI, "mcp", "--max-wait", "2"], env, subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self._input, self._output = self.process.stdin, self.process.stdout
        os.set_blocking(self._output.fileno(), False)
        self._count, self._unread, self._replies = 0, b"", dict[int, Result]()
        hello = {"protocolVersion": "2025-11-25", "capabilities": {}}
        number = self._request("initialize", hello | {"clientInfo": {"name": "soak", "version": "1"}})
        desk.until("the MCP server starts", lambda: self.reply(number))
        self._send({"method": "notifications/initialized"})

    def call(self, tool: str, **arguments: str) -> int:
        return self._request("tools/call", {"name": tool, "arguments": arguments})

    def reply(self, number: int) -> Result | None:
        fresh = None if self._output.closed else self._output.read(1 << 20)
        *lines, self._unread = (self._unread + (fresh or b"")).split(b"\n")
        for message in map(json.loads, lines):
            if message.get("method") == "ping":
                self._send({"id": message["id"], "result": {}})
            elif "method" not in message:
                self._replies[message["id"]] = message["result"]
        return self._replies.pop(number, None)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self._input.close()
        self._output.close()

    def _request(self, method: str, params: Result) -> int:
        self._count += 1
        self._send({"id": self._count, "method": method, "params": params})
        return self._count

    def _send(self, message: Result) -> None:
        if self.process.poll() is None:
            self._input.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")


class Mcp(Caller):
    def __init__(self, server: McpServer, question: str) -> None:
        self._server, self.process = server, server.process
        self._call = server.call("ask", question=question)

    def poll(self) -> Result | None:
        if not (reply := self._server.reply(self._call)):
            return None if self.process.poll() is None else {"status": "killed"}
        result: Result = reply["structuredContent"]
        if result["status"] != "pending":
            return result
        self._call = self._server.call("wait_for_answer", ticket=result["ticket"])
        return None
