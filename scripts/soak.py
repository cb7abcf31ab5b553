"""Many asks through one inbox, while callers and the inbox are killed at random.

    python scripts/soak.py [--asks 200] [--at-once 10] [--seed 1]

It fails if an answer reaches the wrong caller, or if a living caller does not get the answer that the
inbox's transcript confirmed. The seed fixes what is done to each question; the timing is the machine's.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import select
import subprocess
import sys
import tempfile
import termios
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

ASKTUI = [sys.executable, "-m", "asktui"]
PATIENCE = 60
OPENS, CLOSES, ERASE_LINE, ENTER = b"\x1b[?1049h", b"\x1b[?1049l", "\x05\x15", "\r"
# What happens when a question is shown, and how often.
FATES = {
    "no mishap": 12,
    "a waiting caller killed": 1,
    "its caller killed before Enter": 1,
    "its caller killed after Enter": 1,
    "inbox killed before Enter": 1,
    "inbox killed just after Enter": 2,
    "inbox killed at the transcript": 2,
}


class Inbox:
    """`asktui inbox` on a pseudo-terminal."""

    def __init__(self, env: dict[str, str]) -> None:
        self._master, self._device = os.openpty()
        termios.tcsetwinsize(self._device, (24, 100))
        self.output = b""
        self._process = subprocess.Popen(
            [*ASKTUI, "inbox"], stdin=self._device, env=env, start_new_session=True
        )

    def read(self, seconds: float) -> None:
        while select.select([self._master], [], [], seconds)[0]:
            self.output += os.read(self._master, 1 << 16)
            seconds = 0

    def until(self, what: str, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline or self._process.poll() is not None:
                sys.exit(f"The inbox never {what}. Its last output: {self.output[-600:]!r}")
            self.read(0.01)

    def send(self, keys: str) -> None:
        os.write(self._master, keys.encode())

    @property
    def question(self) -> int | None:
        """The number of the one on the screen."""
        _, opened, screen = self.output.rpartition(OPENS)
        match = re.search(rb"Question (\d+)\?", screen)
        return int(match[1]) if opened and match and CLOSES not in screen else None

    def confirmed(self, answer: str) -> bool:
        return f'"{answer}"'.encode() in self.output

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        self.read(0)
        os.close(self._master)
        os.close(self._device)


class Soak:
    def __init__(self, env: dict[str, str], seed: int) -> None:
        self._env, self._seed = env, seed
        self._inbox = Inbox(env)
        self._callers: dict[int, subprocess.Popen[bytes]] = {}
        self._showings: Counter[int] = Counter()
        self._confirmed: dict[int, str] = {}
        self._entered: dict[int, str] = {}
        self.figures: Counter[str] = Counter(dict.fromkeys(["misdelivered", "lost", "answered"], 0))

    def run(self, asks: int, at_once: int) -> None:
        unasked = list(range(asks))

        def shown_or_done() -> bool:
            self._collect()
            while unasked and len(self._callers) < at_once:
                self._ask(unasked.pop(0))
            return not self._callers or self._inbox.question is not None

        try:
            while unasked or self._callers:
                self._inbox.until("showed the next question", shown_or_done)
                if (number := self._inbox.question) is not None:
                    self._attend(number)
        finally:
            self._inbox.kill()
            for caller in self._callers.values():
                caller.kill()
                caller.communicate()

    def _ask(self, number: int) -> None:
        self._callers[number] = subprocess.Popen(
            [*ASKTUI, "-q", f"Question {number}?", "--via", "inbox"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            env=self._env,
            start_new_session=True,
        )

    def _attend(self, number: int) -> None:
        """Plays the person, and the mishap, for one showing of a question."""
        if number in self._confirmed:
            self._fault("lost", f"question {number} was asked again after its transcript")
        self._showings[number] += 1
        chance = random.Random(f"{self._seed} {number} {self._showings[number]}")
        (fate,) = chance.choices(list(FATES), list(FATES.values()))
        self.figures[f"showings with {fate}"] += 1
        inbox, answer = self._inbox, f"for-{number}-try-{self._showings[number]}"
        inbox.output = b""
        inbox.send(ERASE_LINE + answer)  # A draft of an earlier try may have come back.
        inbox.until("drew the typing", lambda: answer.encode() in inbox.output)
        if fate == "a waiting caller killed" and (others := sorted(set(self._callers) - {number})):
            self._kill_caller(chance.choice(others))
        if "before Enter" not in fate:
            inbox.send(ENTER)
            self._entered[number] = answer
        if "after Enter" in fate:
            time.sleep(chance.uniform(0, 0.01))
        elif "at the transcript" in fate:
            inbox.until("wrote the transcript", lambda: inbox.confirmed(answer))
        if fate.startswith("inbox killed"):
            inbox.kill()
            self._inbox = Inbox(self._env)
        elif fate.startswith("its caller killed"):
            self._kill_caller(number)
            inbox.until("closed a dead caller's dialog", lambda: CLOSES in inbox.output)
        else:
            inbox.until("wrote the transcript", lambda: inbox.confirmed(answer))
        if inbox.confirmed(answer):
            self._confirmed[number] = answer

    def _kill_caller(self, number: int) -> None:
        caller = self._callers.pop(number)
        caller.kill()
        caller.communicate()
        self.figures["callers killed"] += 1

    def _collect(self) -> None:
        for number in [number for number, caller in self._callers.items() if caller.poll() is not None]:
            output = self._callers.pop(number).communicate()[0]
            answers = json.loads(output or "{}").get("answers", [])
            got = [(answer["question"], *answer["custom"]) for answer in answers]
            if got == [(f"Question {number}?", self._entered.get(number))]:
                self.figures["answered"] += 1
            else:
                self._fault("misdelivered" if got else "lost", f"caller {number} got {output!r}")

    def _fault(self, kind: str, detail: str) -> None:
        self.figures[kind] += 1
        print(f"{kind}: {detail}", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(description="Many asks through one inbox, with random kills.")
    parser.add_argument("--asks", type=int, default=200)
    parser.add_argument("--at-once", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        state = Path(folder, "state")
        env = {"XDG_CONFIG_HOME": folder, "ASKTUI_STATE_DIR": str(state), "ASKTUI_GUARD": "0"}
        soak = Soak(env | {"TERM": "xterm-256color", "LANG": "C.UTF-8"}, options.seed)
        soak.run(options.asks, options.at_once)
    print(f"{options.asks} asks, {options.at_once} at a time, seed {options.seed}", end=", ")
    print(f"{time.monotonic() - began:.0f} s")
    for name, count in sorted(soak.figures.items()):
        print(f"{count:6}  {name}")
    return 1 if soak.figures["lost"] or soak.figures["misdelivered"] else 0


if __name__ == "__main__":
    sys.exit(main())
