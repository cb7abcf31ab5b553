"""What can become of a pending question, and of a draft. Both are decided here, and nowhere else.

A pending question is one that a pane or an inbox shows for a caller in another process. Its usual way is:

    GONE --POST--> QUEUED --SHOW--> SHOWN --END--> ENDED --COLLECT--> GONE

The processes share nothing but its files, so its state is read from those each time, and may change at any
moment. Two steps need nobody to take them, since a lock ends with its process: when its shower dies, a SHOWN
question is LEFT, and when its caller dies without a ticket, any question is ABANDONED.
"""

from __future__ import annotations

import time
from contextlib import suppress
from enum import Enum

from asktui._model.call import project_of
from asktui._model.result.result import Result
from asktui._model.text import well_formed
from asktui._system.store.spool import QuestionFiles, Spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from asktui._model.result.result import Status
    from asktui._system.store.drafts import Draft

STOPPED_AFTER = 8.0  # Without a sign of life from whoever shows questions.


class State(Enum):
    QUEUED = "waits for its turn"
    SHOWN = "is on a screen"
    LEFT = "was on a screen, and has no result"
    ENDED = "has a result that nobody has read"
    ABANDONED = "has nobody to read its result"
    COLLECTED = "was read by one of several who waited"
    GONE = "has no files"


class Step(Enum):
    POST = "its caller writes it"
    DETACH = "its caller leaves with a ticket"
    REJOIN = "someone comes with that ticket"
    SHOW = "a pane or an inbox takes it"
    MOVE = "an inbox asks for it, so whoever shows it lets go"
    GIVE_BACK = "that inbox has closed, so it is its pane's again"
    PUT_OFF = "the person leaves it for later"
    END = "it gets its result"
    COLLECT = "that result has reached its caller"
    WITHDRAW = "it is removed with its result unread"


QUEUED, SHOWN, LEFT, ENDED, ABANDONED, COLLECTED, GONE = State
OPEN = (QUEUED, SHOWN, LEFT)
TOO_LATE = None  # Another process got there first. That is no fault, and nothing is done.
_CLOSED = dict.fromkeys((ENDED, ABANDONED, COLLECTED, GONE), TOO_LATE)
_VANISHED = dict.fromkeys((COLLECTED, GONE), TOO_LATE)
_UNCHANGED = {state: state for state in OPEN}

# For each step, the state that it leads to from each state in which it can be taken.
TRANSITIONS: dict[Step, dict[State, State | None]] = {
    Step.POST: {GONE: QUEUED},
    Step.DETACH: {**_UNCHANGED, ENDED: ENDED, ABANDONED: TOO_LATE, **_VANISHED},
    Step.REJOIN: {**_UNCHANGED, ENDED: ENDED, ABANDONED: QUEUED, **_VANISHED},
    # From SHOWN, it is taken only from an inbox that is stopped.
    Step.SHOW: {QUEUED: SHOWN, LEFT: SHOWN, SHOWN: SHOWN, **_CLOSED},
    Step.MOVE: {**_UNCHANGED, **_CLOSED},
    Step.GIVE_BACK: {QUEUED: QUEUED, LEFT: QUEUED, SHOWN: TOO_LATE, **_CLOSED},
    Step.PUT_OFF: {**_UNCHANGED, **_CLOSED},
    Step.END: {QUEUED: ENDED, SHOWN: ENDED, LEFT: ENDED, **_CLOSED},
    Step.COLLECT: {ENDED: GONE, ABANDONED: GONE, **_VANISHED},
    Step.WITHDRAW: {**dict.fromkeys((*OPEN, ENDED, ABANDONED), GONE), **_VANISHED},
}


class WrongStep(Exception):
    """A fault in asktui: no process should try this step in this state."""


def state_after(state: State, step: Step) -> State | None:
    if state not in TRANSITIONS[step]:
        raise WrongStep(f"{step.name} is no step for a question that {state.value}")
    return TRANSITIONS[step][state]


class Pending:
    """One pending question. Each step is a method, and those that can come too late say whether they did."""

    def __init__(self, files: QuestionFiles) -> None:
        self.files = files
        self.ticket = files.ticket

    def state(self) -> State:
        files = self.files
        if not files.is_wanted:
            if files.has("question"):
                return ABANDONED
            return COLLECTED if files.has("collected") else GONE
        # In this order: a shower locks before it marks, and writes its result before it lets go.
        has_started = files.has("started")
        is_shown = files.is_held("shower")
        if files.has("result"):
            return ENDED
        if is_shown:
            return SHOWN
        return LEFT if has_started else QUEUED

    @property
    def is_open(self) -> bool:
        return self.files.is_wanted and not self.files.has("result")

    @property
    def queue(self) -> str | None:
        """The pane queue that it waits in, or None if it waits for an inbox."""
        if self.files.has("moved"):
            return None
        return self.files.content("pane") or None

    @property
    def came_from_pane(self) -> bool:
        return self.files.has("pane")

    @property
    def is_put_off(self) -> bool:
        """The person has left it for later, so it waits for the next inbox too."""
        return self.files.has("later")

    @property
    def taker(self) -> str:
        """The inbox that has asked for it, while that is running."""
        name = self.files.content("moved")
        return name if self.files.spool.is_running_inbox(name) else ""

    @property
    def has_ticket(self) -> bool:
        """Someone holds its ticket, so it outlives whoever waits now."""
        return self.files.has("detached")

    @property
    def has_several_waiters(self) -> bool:
        return self.files.has("rejoined")

    def summary(self) -> dict[str, Any]:
        """Enough to list it, without reading its request in full. A damaged one waits too."""
        from asktui._agents.table import title_of

        try:
            stored = self.files.question_without_document()
            asked = stored.get("headline") or stored["request"]["questions"][0]["question"]
            texts = [stored["agent"], stored["folder"], asked]
        except (ValueError, LookupError, TypeError):
            texts = ["?", "?", "(cannot be read)"]
        agent, folder, question = (well_formed(str(text)[:4096]) for text in texts)
        return {
            "ticket": self.ticket,
            "agent": title_of(agent),
            "folder": folder,
            "question": question,
            "project": project_of(folder),
            "seconds": max(0, int(time.time() - self.files.asked_at)),
        }

    def post(self, envelope: dict[str, Any], queue: str | None) -> None:
        if self._may(Step.POST):
            self.files.write_question(envelope, queue)

    def detach(self) -> None:
        if self._may(Step.DETACH):
            self.files.mark("detached")

    def rejoin(self) -> None:
        if self._may(Step.REJOIN):
            self.files.lock_as_caller()
            with suppress(OSError):  # An answer can be collected from a full disk.
                self.files.mark("rejoined")

    def show(self) -> bool:
        """Become the one who shows it, until `let_go`."""
        files = self.files
        if not self._may(Step.SHOW):
            return False
        last_sign_of_life = files.stamp("shower") or time.time()
        if time.time() - last_sign_of_life > STOPPED_AFTER and self.taker:
            files.unmark("shower")  # Whoever had it cannot let go, and will see that it has moved.
        if not (files.lock_as_shower() and self.is_open):
            files.unlock()
            return False
        files.mark("started")
        return True

    def let_go(self) -> None:
        self.files.unlock()

    def move(self, inbox: str) -> None:
        if self._may(Step.MOVE):
            self.files.mark("moved", inbox)

    def give_back(self) -> None:
        if self._may(Step.GIVE_BACK):
            self.files.unmark("started", "moved")

    def put_off(self) -> None:
        if self._may(Step.PUT_OFF):
            self.files.mark("later")

    def end(self, result: Result) -> bool:
        """Its first result is its only one. Raises OSError."""
        return self._may(Step.END) and self.files.write_result(result)

    def collect(self) -> None:
        if self._may(Step.COLLECT):
            if self.has_several_waiters:
                with suppress(OSError):
                    self.files.mark("collected")
            self.files.remove()
        self.files.unlock()

    def withdraw(self) -> None:
        if self._may(Step.WITHDRAW):
            self.files.remove()
        self.files.unlock()

    def _may(self, step: Step) -> bool:
        return state_after(self.state(), step) is not TOO_LATE


def open_questions(spool: Spool) -> list[Pending]:
    """Oldest first."""
    return [pending for pending in map(Pending, spool.questions()) if pending.is_open]


class Fate(Enum):
    KEPT = "comes back with the same request"
    WORDS_KEPT = "comes back with only what was typed"
    SPENT = "is removed"


# By how its dialog ended: a draft's fate at that moment, and once the caller is known to have the result.
# A caller that is killed never has it, so its draft is KEPT whether or not the person had answered.
FATES: dict[Status, tuple[Fate, Fate]] = {
    "answered": (Fate.KEPT, Fate.SPENT),
    "chat": (Fate.KEPT, Fate.SPENT),
    "cancelled": (Fate.WORDS_KEPT, Fate.WORDS_KEPT),
    "timeout": (Fate.KEPT, Fate.KEPT),
    "dismissed": (Fate.KEPT, Fate.KEPT),
    "pending": (Fate.KEPT, Fate.KEPT),
    "unavailable": (Fate.KEPT, Fate.KEPT),
    "invalid": (Fate.KEPT, Fate.KEPT),
    "error": (Fate.KEPT, Fate.KEPT),
}


def dialog_ended(draft: Draft, status: Status) -> None:
    """For the side that showed it, before the result leaves: the agent may ask again at once."""
    fate, _ = FATES[status]
    if fate is Fate.WORDS_KEPT:
        draft.keep_only_words()
    else:
        draft.save(last=True)


def result_arrived(state_dir: str, owner: str, status: Status) -> None:
    """For the caller's side, which alone can know that."""
    from asktui._system.store.drafts import remove_draft

    _, fate = FATES[status]
    if fate is Fate.SPENT:
        remove_draft(state_dir, owner)
