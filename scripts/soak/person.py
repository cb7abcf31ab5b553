"""Plays the person, the agents that ask again after a failure, and the mishaps."""

import os
import random
import signal
import time

from callers import Caller, Command, Mcp, McpServer, Python, Ticket
from desk import Desk, Screen
from ledger import REST, Ask, Ledger

DOORS = {"command": 4, "ticket": 2, "MCP": 3, "Python": 1}
ROUTES = ("one pane", "another pane", "any inbox", "the inbox by name")
# What happens once an answer has been typed, and how often.
FATES = {
    "no mishap": 26,
    "a waiting caller killed": 1,
    "its caller killed before Enter": 2,
    "its caller killed just after Enter": 1,
    "its caller stopped, then killed": 2,
    "its caller stopped, then continued": 2,
    "its screen killed before Enter": 1,
    "its screen killed just after Enter": 2,
    "its screen stopped, then continued": 2,
}
_WITHDRAWAL_SECONDS = 0.3  # A question that was claimed just before a kill is drawn just after it.


class Person:
    def __init__(self, desk: Desk, ledger: Ledger, seed: int) -> None:
        self._desk, self._ledger, self._seed = desk, ledger, seed
        self._open: dict[int, Ask] = {}
        self._servers: dict[str, McpServer] = {}
        self._envs = dict(zip(ROUTES, [*desk.beside, {}, {"ASKTUI_VIA": "inbox"}], strict=True))

    def answer_all(self, numbers: range, at_once: int) -> None:
        unasked, called_at = list(numbers), dict[int, float]()

        def next_screen() -> Screen | bool:
            self._collect()
            while unasked and len(self._open) < at_once:
                chance = random.Random(f"{self._seed} {unasked[0]}")
                (door,) = chance.choices(list(DOORS), list(DOORS.values()))
                ask = Ask(unasked.pop(0), door, chance.choice(ROUTES))
                self._open[ask.number] = ask
            for ask in self._open.values():
                if not ask.caller:
                    called_at[ask.number] = time.time()
                    ask.caller, ask.shaken = self._call(ask), False
            begun = [
                at for at, ask in self._open.items() if self._desk.has_begun(ask.question, called_at[at])
            ]
            shown = [screen for screen in self._desk.screens() if screen.question in begun]
            return min(shown, key=lambda screen: screen.question or 0) if shown else not self._open

        while isinstance(screen := self._desk.until("a question is shown", next_screen), Screen):
            assert screen.question is not None
            self._attend(self._open[screen.question], screen)
        if self._desk.overheard:
            self._ledger.fault("misdelivered", f"an agent's pane got {self._desk.overheard!r}")

    def close(self) -> None:
        for ask in self._open.values():
            if ask.caller:
                ask.caller.kill()
        for server in self._servers.values():
            server.close()

    def _call(self, ask: Ask) -> Caller:
        env = self._envs[ask.route]
        if ask.door != "MCP":
            return {"command": Command, "ticket": Ticket, "Python": Python}[ask.door](
                self._desk, ask.question, env
            )
        if (server := self._servers.get(ask.route)) and server.process.poll() is not None:
            self._servers.pop(ask.route).close()
        if ask.route not in self._servers:
            self._servers[ask.route] = McpServer(self._desk, env)
        return Mcp(self._servers[ask.route], ask.question)

    def _collect(self) -> None:
        for ask in list(self._open.values()):
            if ask.caller and (result := ask.caller.poll()):
                ask.caller = None
                if self._ledger.ended(ask, result):
                    del self._open[ask.number]

    def _attend(self, ask: Ask, screen: Screen) -> None:
        desk, last = self._desk, [screen]

        def is_whole() -> bool:
            last[0] = desk.look_again(screen)
            return "╰" in last[0].text or last[0].question != ask.number

        desk.until("the frame is whole", is_whole)
        if (screen := last[0]).question != ask.number:
            return
        self._ledger.shown(ask, screen)
        if ask.answer not in screen.text:
            desk.press(screen, "C-e", "C-u", ask.answer)
            desk.until(f"{ask} has its typing", lambda: ask.answer in desk.text(screen.pane))
        chance = random.Random(f"{self._seed} {ask.number} {ask.showings}")
        fate = self._possible(chance.choices(list(FATES), list(FATES.values()))[0], ask, screen)
        self._ledger.figures[f"showings with {fate}"] += 1
        ask.owed = True
        if fate.startswith("its screen killed"):
            self._kill_screen(ask, screen, chance.uniform(0, 0.01) if "after" in fate else None)
        elif fate == "its caller killed before Enter":
            self._kill_caller(ask, screen)
        else:
            self._enter(ask, screen, fate, chance)

    def _possible(self, fate: str, ask: Ask, screen: Screen) -> str:
        # Between a host's or a server's taking an answer and passing it on, no soak can tell who had it.
        racing = fate == "its caller killed just after Enter" and ask.door in ("MCP", "Python")
        unstoppable = fate == "its screen stopped, then continued" and not screen.in_inbox
        if "caller" in fate and isinstance(caller := ask.caller, Ticket):
            self._desk.until("it has its ticket", lambda: self._collect() or caller.has_ticket)
            if "before Enter" in fate:
                return "its caller stopped, then killed"  # A ticket's question is not withdrawn.
        return "no mishap" if racing or unstoppable else fate

    def _enter(self, ask: Ask, screen: Screen, fate: str, chance: random.Random) -> None:
        desk, caller = self._desk, ask.caller
        assert caller
        if "caller stopped" in fate:
            caller.process.send_signal(signal.SIGSTOP)
        elif "screen stopped" in fate:
            os.kill(screen.pid, signal.SIGSTOP)
        ask.entered = True
        desk.press(screen, "Enter")
        if "screen stopped" in fate:
            time.sleep(chance.uniform(0.05, 0.5))
            os.kill(screen.pid, signal.SIGCONT)
        elif "just after Enter" in fate:
            time.sleep(chance.uniform(0, 0.06))
            self._kill_caller(ask)
        desk.until(f"{ask} leaves its screen", lambda: desk.look_again(screen).question != ask.number)
        if fate == "its caller stopped, then killed":
            self._kill_caller(ask)
        caller.process.send_signal(signal.SIGCONT)
        desk.until(f"{ask} ends", lambda: self._collect() or ask.caller is None)
        waiting = [each for each in self._open.values() if each.caller and each.door != "ticket"]
        if fate == "a waiting caller killed" and waiting:
            self._kill_caller(chance.choice(waiting))

    def _kill_caller(self, ask: Ask, typing_at: Screen | None = None) -> None:
        """With all else that its process was asking."""
        desk, caller = self._desk, ask.caller
        assert caller
        victims = [
            each for each in self._open.values() if each.caller and each.caller.process is caller.process
        ]
        for each in victims:
            each.shaken = True
        caller.kill()
        if typing_at:
            desk.until(f"{ask} is withdrawn", lambda: desk.look_again(typing_at).question != ask.number)
            # There is none for a draft that came back and was not touched.
            if desk.look_again(typing_at).is_notice:
                self._ledger.figures["notices typed at"] += 1
                desk.press(typing_at, REST, "Enter")
                desk.until("the notice closes", lambda: not desk.look_again(typing_at).is_notice)
        time.sleep(_WITHDRAWAL_SECONDS)
        gone = {each.number for each in victims if each.door != "ticket"}
        desk.until(
            "dead callers' dialogs close", lambda: all(each.question not in gone for each in desk.screens())
        )

    def _kill_screen(self, ask: Ask, screen: Screen, seconds_after_enter: float | None) -> None:
        desk = self._desk
        desk.until(f"{ask} has a draft", lambda: desk.has_draft(ask.answer))
        for each in self._open.values():
            each.shaken = True
        if seconds_after_enter is not None:
            ask.entered = True
            desk.press(screen, "Enter")
            time.sleep(seconds_after_enter)
        desk.kill(screen)
        if screen.in_inbox:
            time.sleep(_WITHDRAWAL_SECONDS)
            desk.open_inbox()  # It takes what the panes show, too.
            time.sleep(_WITHDRAWAL_SECONDS)
            desk.until("the panes have let go", lambda: not any(map(desk.may_be_closing, desk.screens())))
