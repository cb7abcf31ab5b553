"""What the tests of faults between processes share: places to answer in, and things that go wrong."""

import json
import os
import resource
import select
import signal
import subprocess
import time
from contextlib import contextmanager

import psutil
import pytest

from tests.process.support import ASKTUI, PATIENCE, Process, is_saved, start, stored, until
from tests.process.terminal import Terminal
from tests.process.tmux import Tmux

NAME = ["-q", "Name?"]
RESTORED, WITHDRAWN, IDLE = "Restored", "was withdrawn", "Waiting for questions"


class Pane:
    """A person at an attached tmux client: keys go to whichever pane has the focus."""

    def __init__(self, *size):
        self.tmux = Tmux(*size)
        self.terminal, self.env = self.tmux.attach(), self.tmux.env

    def see(self, *texts):
        __tracebackhide__ = True
        until(lambda: all(text in self.text for text in texts), lambda: self.text)

    @property
    def text(self):
        return self.tmux("capture-pane", "-p", check=False)

    @property
    def pid(self):
        return int(self.tmux("display-message", "-p", "#{pane_pid}"))

    def see_it_close(self):
        until(lambda: self.tmux.panes == [self.tmux.caller], lambda: self.text)


class Inbox:
    def __init__(self, *flags, **options):
        self.terminal, self.env = Terminal(), {}
        self.process = self.terminal.asktui("inbox", *flags, **options)
        self.pid = self.process.pid
        self.terminal.until(lambda: self.text.strip())

    def see(self, *texts):
        __tracebackhide__ = True
        self.terminal.wait_for_dialog(*texts)

    @property
    def text(self):
        return self.terminal.text

    def see_it_close(self):
        self.terminal.until(lambda: "Enter to answer here" in self.last_line or IDLE in self.last_line)

    @property
    def last_line(self):
        return self.text.rstrip().rpartition("\n")[2]


class PlainInbox(Inbox):
    def __init__(self, *flags, **options):
        super().__init__("--via", "plain", *flags, **options)

    def see(self, *texts):
        """In what has come since the inbox last named a caller."""
        __tracebackhide__ = True

        def is_asking():
            shown = self.terminal.output.decode().rpartition("From ")[2]
            return shown.endswith("> ") and all(text in shown for text in texts)

        self.terminal.until(is_asking)


everywhere = pytest.mark.parametrize("open_place", [Pane, Inbox, PlainInbox])
on_full_screens = pytest.mark.parametrize("open_place", [Pane, Inbox])


class McpClient:
    """Speaks to `asktui mcp` with no library in between, so that one call can follow another at once."""

    def __init__(self, *flags, **options):
        self.server = Process([ASKTUI, "mcp", *flags], stdin=subprocess.PIPE, **options)
        self._count, self._unread, self._replies = 0, b"", {}
        hello = {"protocolVersion": "2025-11-25", "capabilities": {}}
        self._reply(self._request("initialize", hello | {"clientInfo": {"name": "test", "version": "1"}}))
        self._send({"method": "notifications/initialized"})

    def call(self, tool, **arguments):
        return self._request("tools/call", {"name": tool, "arguments": arguments})

    def result(self, number):
        return self._reply(number)["structuredContent"]

    def _request(self, method, params):
        self._count += 1
        self._send({"id": self._count, "method": method, "params": params})
        return self._count

    def _send(self, message):
        self.server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")

    def _reply(self, number):
        while number not in self._replies:
            assert select.select([self.server.stdout], [], [], PATIENCE)[0], "the server is silent"
            chunk = self.server.stdout.read(1 << 16)
            assert chunk, self.server.stderr.read().decode()
            *lines, self._unread = (self._unread + chunk).split(b"\n")
            for message in map(json.loads, lines):
                if message.get("method") == "ping":
                    self._send({"id": message["id"], "result": {}})
                elif "method" not in message:
                    self._replies[message["id"]] = message
        return self._replies.pop(number)["result"]


def ticket_for(*arguments, **options):
    return start(*arguments, "--max-wait", "0", **options).result("pending")["ticket"]


def type_until_saved(place, text):
    place.terminal.send(text)
    until(lambda: is_saved(text), lambda: place.text)


def stop(pid):
    os.kill(pid, signal.SIGSTOP)
    until(lambda: psutil.Process(pid).status() == psutil.STATUS_STOPPED)


def age(pattern, seconds):
    """As if nothing had touched these stored files for so long."""
    then, paths = time.time() - seconds, stored(pattern)
    assert paths
    for path in paths:
        os.utime(path, (then, then))


@contextmanager
def full_disk(pid):
    """The process can make files, and cannot write a byte to them."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs prlimit")
    limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    yield
    if os.path.exists(f"/proc/{pid}"):
        resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)
