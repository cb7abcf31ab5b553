"""What the person did with each question, and whether what came of it agrees."""

import os
import re
import sys
from collections import Counter
from dataclasses import dataclass, field

from callers import Caller, Result
from desk import Screen

FAULTS = ("lost", "invented", "misdelivered", "hung")
REST = "rest-of-it"  # Typed at the notice of a withdrawal, so it must be seen nowhere.


@dataclass
class Ask:
    number: int
    door: str
    route: str
    token: str = field(default_factory=lambda: os.urandom(4).hex())
    caller: Caller | None = None
    showings: int = 0
    entered: bool = False  # Enter was pressed on its answer.
    owed: bool = False  # Its answer must arrive, or be in the field when it is shown again.
    shaken: bool = False  # A process that it may rely on was killed since it was last asked.

    @property
    def question(self) -> str:
        return f"Question {self.number}?"

    @property
    def answer(self) -> str:
        return f"for-{self.number}-{self.token}"


class Ledger:
    def __init__(self) -> None:
        self.figures = Counter[str]()

    def shown(self, ask: Ask, screen: Screen) -> None:
        ask.showings += 1
        self.figures[f"showings in {'the inbox' if screen.in_inbox else 'a pane'}"] += 1
        if REST in screen.text or set(re.findall(r"for-(\d+)-", screen.text)) - {str(ask.number)}:
            self.fault("misdelivered", f"{ask} opened with another's text\n{screen.text}")
        elif ask.owed and ask.answer not in screen.text:
            self.fault("lost", f"{ask} came back without its draft\n{screen.text}")
        elif ask.owed:
            self.figures["drafts that came back"] += 1

    def ended(self, ask: Ask, result: Result) -> bool:
        """False if it has to be asked again."""
        if result["status"] != "answered":
            self.figures[f"asked again after: {result['status']}"] += 1
            if not (ask.shaken and result["status"] in ("killed", "dismissed", "unavailable")):
                self.fault("lost", f"{ask} got {result}")
            return False
        got = [(answer["question"], *answer["custom"]) for answer in result["answers"]]
        if not ask.entered:
            self.fault("invented", f"{ask} got {result}")
        elif got != [(ask.question, ask.answer)]:
            self.fault("misdelivered", f"{ask} got {result}")
        else:
            self.figures[f"answered by {ask.door}"] += 1
        return True

    def fault(self, kind: str, detail: str) -> None:
        self.figures[kind] += 1
        print(f"{kind}: {detail.rstrip()}", file=sys.stderr)
