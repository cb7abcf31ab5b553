"""The trials. Each runs one program once, and yields samples of the figures that it names."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, chdir, contextmanager
from dataclasses import dataclass
from enum import Enum
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import mkdtemp
from time import perf_counter
from typing import IO

from process import Process, resident_bytes
from programs import ASKTUI, FZF, GUM, PEERS, PYTHON, QUESTIONARY, TEXTUAL, VERSIONS, Program
from terminal import Terminal
from workloads import (
    COMMON_WORD,
    HUGE_PREVIEWS,
    LAST_LINE,
    MANY,
    MEGABYTE,
    NEEDLE,
    PATH_QUERIES,
    PROJECT_FILES,
    QUESTION,
    RARE_WORD,
    TYPICAL_LABELS,
    VERY_MANY,
    file_paths,
    label,
    line_mark,
    preview_mark,
    sentences,
)

_UP, _DOWN, _ENTER, _ESCAPE, _BACKSPACE = "\x1b[A", "\x1b[B", "\r", "\x1b", "\x7f"
_CTRL_T = "\x14"
_TO_AND_FRO = [1, 2, 3, 2, 1, 0] * 3
_IDLE_SECONDS = 4


class Figure(Enum):
    """In the order of the report."""

    FLOOR = f"`{PYTHON}`, from start to exit", "ms"
    TYPICAL_FRAME = "First frame, typical request", "ms"
    CONFIGURED_FRAME = "First frame, typical request, with a flag and a keymap", "ms"
    FRAME = "First frame, four options", "ms"
    CONFIRM_FRAME = "First frame, `asktui confirm`", "ms"
    CHOOSE_FRAME = "First frame, `asktui choose` with four words", "ms"
    FLAGS_FRAME = "First frame, `asktui -q` with four `-o`", "ms"
    PREVIEW_FRAME = "First frame, with a code preview", "ms"
    HUGE_FRAME = "First frame, 10,000 options and 1 MB previews", "ms"
    PANE_FRAME = "First frame, in a tmux pane", "ms"
    RUN_FRAME = "First frame, under `asktui run`", "ms"
    FIRST_KEY = "First key acted on", "ms"
    MOVE = "Key to repaint, four options", "ms"
    PREVIEW_MOVE = "Key to repaint, highlighted preview", "ms"
    HUGE_MOVE = "Key to repaint, 10,000 options, among 1 MB previews", "ms"
    FRESH_MOVE = "Key to repaint, 10,000 options, scrolling to fresh ones", "ms"
    TYPING = "Typing in a small field", "ms"
    TYPING_AFTER_LINES = "Typing after a 1 MB paste of lines", "ms"
    TYPING_AFTER_LINE = "Typing after a 1 MB paste of one line", "ms"
    FILES_KEY = "`@` list of 100,000 files: a key", "ms"
    FILES_EARLY_KEY = "`@` list of 100,000 files: a key while they are listed", "ms"
    FILES_MOVE = "`@` list of 100,000 files: down a row", "ms"
    FILES_RESULT = "`@` list of 100,000 files: from a key to its matches", "ms"
    SHORT_BURST = "Burst of 10,000 characters", "ms"
    LONG_BURST = "Burst of 100,000 characters", "ms"
    FIRST_FILTER = "Filter 10,000 options, first keystroke", "ms"
    LATER_FILTER = "Filter 10,000 options, later keystrokes", "ms"
    PATH_FILTER = "Filter 10,000 paths in `asktui choose`, a keystroke", "ms"
    SLOWEST_PATH_FILTER = "Filter 10,000 paths in `asktui choose`, a query's slowest keystroke", "ms"
    PICKER_FRAME = "`asktui choose`, 100,000 paths: first frame, with all of them read", "ms"
    PICKER_FILTER = "`asktui choose`, 100,000 paths: a keystroke's result", "ms"
    SLOWEST_PICKER_FILTER = "`asktui choose`, 100,000 paths: a query's slowest keystroke", "ms"
    SMALL_DIFF_KEY = "Reader, small diff: a line down or up", "ms"
    SMALL_DIFF_END = "Reader, small diff: to the end", "ms"
    DIFF_FRAME = "Reader, 1 MB diff: first frame", "ms"
    DIFF_KEY = "Reader, 1 MB diff: a line down or up", "ms"
    DIFF_END = "Reader, 1 MB diff: to the end", "ms"
    DIFF_SEARCH = "Reader, 1 MB diff: a search", "ms"
    SMALL_PLAN_KEY = "Reader, small plan: a line down or up", "ms"
    SMALL_PLAN_END = "Reader, small plan: to the end", "ms"
    PLAN_FRAME = "Reader, 1 MB plan: first frame", "ms"
    PLAN_KEY = "Reader, 1 MB plan: a line down or up", "ms"
    PLAN_END = "Reader, 1 MB plan: to the end", "ms"
    PLAN_SEARCH = "Reader, 1 MB plan: a search", "ms"
    GIT_DIFF = "Review of 150 files: `git diff HEAD` alone", "ms"
    PIPED_FRAME = "Review of 150 files: first frame, piped", "ms"
    GIT_FRAME = "Review of 150 files: first frame, read from git", "ms"
    LAST_FILE = "Review of 150 files: from the start to the last file, in colour", "ms"
    CHANGE_KEY = "Review of 150 files: scrolling by a line", "ms"
    CHANGE_NEXT = "Review of 150 files: to the next file", "ms"
    CHANGE_END = "Review of 150 files: to the last file", "ms"
    PIPED_ROUND = "Review of 150 files: a second round with 200 comments, piped", "ms"
    GIT_ROUND = "Review of 150 files: a second round with 200 comments, read from git", "ms"
    REVIEW_KEY_FRAME = "Review of 150 files: from the key of `asktui run` to the first frame", "ms"
    LARGE_GIT_DIFF = "Review of 1,500 files: `git diff HEAD` alone", "ms"
    LARGE_PIPED_FRAME = "Review of 1,500 files: first frame, piped", "ms"
    LARGE_GIT_FRAME = "Review of 1,500 files: first frame, read from git", "ms"
    LARGE_LAST_FILE = "Review of 1,500 files: from the start to the last file, in colour", "ms"
    LARGE_CHANGE_KEY = "Review of 1,500 files: scrolling by a line", "ms"
    LARGE_CHANGE_NEXT = "Review of 1,500 files: to the next file", "ms"
    LARGE_CHANGE_END = "Review of 1,500 files: to the last file", "ms"
    PIPED_GROWTH = "Review of 1,500 files: more memory for each MB more of diff, piped", "MB"
    GIT_GROWTH = "Review of 1,500 files: more memory for each MB more of diff, read from git", "MB"
    ESCAPE = "Esc to the screen restored", "ms"
    EXIT = "Enter to exit, with the history written", "ms"
    STATUS = "`asktui status`, with three questions waiting", "ms"
    RARE_SEARCH = "Search of a full history, for a word that few entries hold", "ms"
    COMMON_SEARCH = "Search of a full history, for a word that all entries hold", "ms"
    MCP_START = "`asktui mcp`: from its start to the list of tools", "ms"
    MCP_MEMORY = "`asktui mcp`: idle memory", "MB"
    MEMORY = "Peak memory, four options", "MiB"
    WAKE_UPS = "Idle wake-ups", "/s"
    REPAINTS = "Idle repaints", "/s"
    COUNTDOWN_WAKE_UPS = "Wake-ups with a countdown", "/s"
    COUNTDOWN_REPAINTS = "Repaints with a countdown", "/s"
    CALLER_CPU = "CPU of a waiting caller", "%"
    INBOX_CPU = "CPU of an idle inbox", "%"
    RUN_KEY = "`asktui run`: added to a key's echo", "ms"
    WRAPPED_KEY = "`asktui run`: a key's whole echo", "ms"
    RUN_BURST = "`asktui run`: time for each MB of a burst", "ms"
    RUN_CPU = "`asktui run`: CPU at 50 kB/s", "%"
    RUN_WAKE_UPS = "`asktui run`: idle wake-ups", "/s"

    def __init__(self, title: str, unit: str) -> None:
        self.title, self.unit = title, unit


Samples = Iterator[tuple[Figure, float]]
Run = Callable[[Program], Samples]


@dataclass(frozen=True)
class Trial:
    run: Run
    programs: tuple[str, ...]
    figures: tuple[Figure, ...]
    needs: str
    every: int  # Trials that watch for seconds vary little, and sit out most rounds.
    brief: bool  # It gives one sample a run, of a start-up, so a round runs it several times.


TRIALS: list[Trial] = []
_LISTS = (*VERSIONS, QUESTIONARY, TEXTUAL, FZF)


def trial(
    programs: Iterable[str], *figures: Figure, needs: str = "", every: int = 1, brief: bool = False
) -> Callable[[Run], Run]:
    def register(run: Run) -> Run:
        TRIALS.append(Trial(run, tuple(programs), figures, needs, every, brief))
        return run

    return register


@trial([PYTHON], Figure.FLOOR, brief=True)
def floor(program: Program) -> Samples:
    with program.start("four") as terminal:
        yield Figure.FLOOR, ms(terminal.process.started, terminal.exited())


@trial([*VERSIONS, *PEERS], Figure.TYPICAL_FRAME, brief=True)
def typical_request(program: Program) -> Samples:
    with program.start("typical") as terminal:
        yield Figure.TYPICAL_FRAME, _typical_frame(terminal)


@trial(VERSIONS, Figure.CONFIGURED_FRAME, brief=True)
def configured(program: Program) -> Samples:
    folder = Path(program.home, ".config", "asktui")
    folder.mkdir(parents=True)
    (folder / "keymap.toml").write_text('[dialog]\ndown = ["down", "ctrl+t"]\n')
    with program.start("typical", "--no-bell") as terminal:
        yield Figure.CONFIGURED_FRAME, _typical_frame(terminal)
        # A keymap that was never read would flatter the figure.
        terminal.send(_CTRL_T)
        terminal.shown(current=TYPICAL_LABELS[1])


@trial([*VERSIONS, GUM], Figure.FRAME, brief=True)
def frame_only(program: Program) -> Samples:
    with program.start("four") as terminal:
        yield Figure.FRAME, ms(terminal.process.started, terminal.shown(label(3)))


@trial(_LISTS, Figure.FRAME, Figure.MEMORY, Figure.MOVE, Figure.EXIT)
def four_options(program: Program) -> Samples:
    with program.start("four") as terminal:
        yield Figure.FRAME, ms(terminal.process.started, terminal.shown(label(3)))
        terminal.settle()
        yield from _moves(Figure.MOVE, terminal, 0, _TO_AND_FRO, previews=False)
        yield Figure.MEMORY, terminal.process.peak_megabytes()
        yield Figure.EXIT, ms(terminal.send(_ENTER), terminal.exited())
    if program.name in VERSIONS:
        picks = [json.loads(entry)["questions"][0]["selected"] for entry in program.history()]
        assert picks == [[label(0)]], f"the history has {picks}"


# A trial each, since a state folder that an earlier start has made would flatter the next.
@trial(VERSIONS, Figure.CONFIRM_FRAME, brief=True)
def confirm(program: Program) -> Samples:
    with _asktui(program, "confirm", QUESTION) as terminal:
        yield Figure.CONFIRM_FRAME, ms(terminal.process.started, terminal.shown(QUESTION, "○ Yes", "○ No"))


@trial(VERSIONS, Figure.CHOOSE_FRAME, brief=True)
def choose(program: Program) -> Samples:
    with _asktui(program, "choose", *map(label, range(4))) as terminal:
        yield Figure.CHOOSE_FRAME, ms(terminal.process.started, terminal.shown(label(3)))


@trial(VERSIONS, Figure.FLAGS_FRAME, brief=True)
def flags_only(program: Program) -> Samples:
    options = [word for number in range(4) for word in ("-o", label(number))]
    with _asktui(program, "-q", QUESTION, *options) as terminal:
        yield Figure.FLAGS_FRAME, ms(terminal.process.started, terminal.shown(label(3)))


@trial(_LISTS, Figure.FIRST_KEY)
def first_key(program: Program) -> Samples:
    with program.start("four") as terminal:
        terminal.wait_for_bytes(label(3))
        terminal.send(_DOWN)
        yield Figure.FIRST_KEY, ms(terminal.process.started, terminal.shown(current=label(1)))


@trial([*VERSIONS, TEXTUAL], Figure.PREVIEW_FRAME, Figure.PREVIEW_MOVE)
def previews(program: Program) -> Samples:
    with program.start("preview") as terminal:
        yield Figure.PREVIEW_FRAME, ms(terminal.process.started, terminal.shown(label(3), preview_mark(0)))
        terminal.settle()
        yield from _moves(Figure.PREVIEW_MOVE, terminal, 0, _TO_AND_FRO)


@trial(VERSIONS, Figure.HUGE_FRAME, Figure.HUGE_MOVE, Figure.FRESH_MOVE)
def huge_request(program: Program) -> Samples:
    with program.start("huge") as terminal:
        yield Figure.HUGE_FRAME, ms(terminal.process.started, terminal.shown(label(3), preview_mark(0)))
        terminal.settle()
        yield from _moves(Figure.HUGE_MOVE, terminal, 0, _TO_AND_FRO)
        # Past the first screenful, each key also scrolls the list.
        beyond = HUGE_PREVIEWS + 36
        terminal.send(_DOWN * beyond)
        terminal.shown(current=label(beyond))
        terminal.settle()
        yield from _moves(Figure.FRESH_MOVE, terminal, beyond, range(beyond + 1, beyond + 19))


@trial(VERSIONS, Figure.TYPING, Figure.TYPING_AFTER_LINES, Figure.TYPING_AFTER_LINE)
def typing(program: Program) -> Samples:
    fields = {
        Figure.TYPING: "",
        Figure.TYPING_AFTER_LINES: sentences(MEGABYTE, "\n"),
        Figure.TYPING_AFTER_LINE: sentences(MEGABYTE),
    }
    for figure, text in fields.items():
        with _empty_field(program) as terminal:
            typed = "END"
            terminal.send(f"\x1b[200~{text} {typed}\x1b[201~")
            terminal.shown(typed)
            terminal.settle()
            for letter in "abcdefghijkl":
                typed += letter
                yield figure, ms(terminal.send(letter), terminal.shown(typed))


@trial([ASKTUI], *[figure for figure in Figure if figure.name.startswith("FILES_")], needs="git", every=3)
def file_list(program: Program) -> Samples:
    paths = file_paths(PROJECT_FILES)
    with chdir(program.project(paths)), _empty_field(program) as terminal:
        terminal.send("@")
        typed = ""
        for letter in "srcauth":
            typed += letter
            yield Figure.FILES_EARLY_KEY, ms(terminal.send(letter), terminal.shown(f"@{typed}"))
        for query in PATH_QUERIES:
            terminal.send(_BACKSPACE * len(typed))
            terminal.shown(f"{PROJECT_FILES:,}/{PROJECT_FILES:,} ")
            typed = ""
            for letter in query:  # Each comes while the search for the last is under way.
                typed += letter
                yield Figure.FILES_KEY, ms(terminal.send(letter), terminal.shown(f"@{typed}"))
            terminal.settle()

        terminal.send(_BACKSPACE * len(typed))
        terminal.shown(f"{PROJECT_FILES:,}/{PROJECT_FILES:,} ")
        for length, letter in enumerate(PATH_QUERIES[0], 1):
            in_order = re.compile(".*".join(PATH_QUERIES[0][:length]), re.IGNORECASE)
            count = sum(1 for _ in filter(in_order.search, paths))
            yield Figure.FILES_RESULT, ms(terminal.send(letter), terminal.shown(f" {count:,}/"))
        for _ in range(12):
            yield Figure.FILES_MOVE, ms(terminal.send(_DOWN), terminal.shown("│ ❯ [a-z]"))


@trial(VERSIONS, Figure.SHORT_BURST, Figure.LONG_BURST)
def burst(program: Program) -> Samples:
    """Text with no paste markers, as from `tmux send-keys`. It has no line feed, which would be a key."""
    end = " END"
    for figure, length in ((Figure.SHORT_BURST, 10_000), (Figure.LONG_BURST, 100_000)):
        with _empty_field(program) as terminal:
            text = sentences(length - len(end)) + end
            yield figure, ms(terminal.send(text), terminal.shown(end.strip()))


@trial([*VERSIONS, FZF], Figure.FIRST_FILTER, Figure.LATER_FILTER)
def filtering(program: Program) -> Samples:
    labels = program.lines("many").read_text().splitlines()
    with program.start("many") as terminal:
        terminal.shown(label(3))
        terminal.send("/" if program.name in VERSIONS else "")
        # No query comes twice, since fzf remembers its results.
        for query in ("123", "456", "789"):
            first, *later = _keystrokes(terminal, labels, query)
            yield Figure.FIRST_FILTER, first
            yield from ((Figure.LATER_FILTER, each) for each in later)


@trial([*VERSIONS, FZF], Figure.PATH_FILTER, Figure.SLOWEST_PATH_FILTER)
def filtering_paths(program: Program) -> Samples:
    paths = program.lines("paths").read_text().splitlines()
    with program.start_choosing("paths") as terminal:
        terminal.shown(_counted(MANY, MANY))
        for query in PATH_QUERIES:
            times = _keystrokes(terminal, paths, query)
            yield from ((Figure.PATH_FILTER, each) for each in times)
            yield Figure.SLOWEST_PATH_FILTER, max(times)


@trial([ASKTUI, FZF], Figure.PICKER_FRAME, brief=True)
def picker_frame(program: Program) -> Samples:
    with program.start_choosing("more-paths") as terminal:
        yield (
            Figure.PICKER_FRAME,
            ms(terminal.process.started, terminal.shown(_counted(VERY_MANY, VERY_MANY))),
        )


@trial([ASKTUI, FZF], Figure.PICKER_FILTER, Figure.SLOWEST_PICKER_FILTER, every=3)
def picker_filter(program: Program) -> Samples:
    paths = program.lines("more-paths").read_text().splitlines()
    with program.start_choosing("more-paths") as terminal:
        terminal.shown(_counted(VERY_MANY, VERY_MANY))
        for query in PATH_QUERIES:
            times = _keystrokes(terminal, paths, query)
            yield from ((Figure.PICKER_FILTER, each) for each in times)
            yield Figure.SLOWEST_PICKER_FILTER, max(times)


_OF_DIFFS = [figure for figure in Figure if "DIFF_" in figure.name]
_OF_PLANS = [figure for figure in Figure if "PLAN_" in figure.name]


@trial(VERSIONS, *_OF_DIFFS, every=3)
def diffs(program: Program) -> Samples:
    return _reading(program, "diff", *_OF_DIFFS)


@trial(VERSIONS, *_OF_PLANS, every=3)
def plans(program: Program) -> Samples:
    return _reading(program, "plan", *_OF_PLANS)


@trial([*VERSIONS, TEXTUAL, FZF], Figure.ESCAPE)
def escape(program: Program) -> Samples:
    with _idle(program) as terminal:
        yield Figure.ESCAPE, ms(terminal.send(_ESCAPE), terminal.when(lambda screen: not screen.alternate))


@trial(VERSIONS, Figure.STATUS, brief=True)
def status(program: Program) -> Samples:
    with ExitStack() as callers:
        for workload in ("typical", "four", "text"):
            callers.enter_context(program.start(workload, "--via", "inbox")).settle()
        with _asktui(program, "status") as terminal:
            yield Figure.STATUS, ms(terminal.process.started, terminal.exited())
            assert terminal.printed().split() == ["3"], terminal.printed()


_MCP_HELLO = {
    "protocolVersion": "2025-11-25",
    "capabilities": {},
    "clientInfo": {"name": "bench", "version": "1"},
}


@trial([ASKTUI], Figure.MCP_START, Figure.MCP_MEMORY, brief=True)
def mcp_server(program: Program) -> Samples:
    command = [program.asktui, "mcp", "--max-wait", "86340"]  # As `asktui setup` writes it.
    started = perf_counter()
    with subprocess.Popen(
        command, env=program.environ, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as server:
        assert server.stdin and server.stdout
        send = partial(_send_json_rpc, server.stdin)
        send(id=1, method="initialize", params=_MCP_HELLO)
        server.stdout.readline()
        send(method="notifications/initialized")
        send(id=2, method="tools/list")
        listed = server.stdout.readline()
        yield Figure.MCP_START, ms(started, perf_counter())
        assert json.loads(listed)["result"]["tools"], listed
        yield Figure.MCP_MEMORY, resident_bytes(server.pid) / 1e6


def _send_json_rpc(stream: IO[str], **message: object) -> None:
    print(json.dumps({"jsonrpc": "2.0", **message}), file=stream)


_MOST_LISTED = 50  # On a terminal.


@trial(VERSIONS, Figure.RARE_SEARCH, Figure.COMMON_SEARCH)
def searching(program: Program) -> Samples:
    program.use_full_history()
    entries = program.history()
    for figure, word in ((Figure.RARE_SEARCH, RARE_WORD), (Figure.COMMON_SEARCH, COMMON_WORD)):
        with _asktui(program, "history", word) as terminal:
            yield figure, ms(terminal.process.started, terminal.exited())
            listed, holding = terminal.printed().count("not chosen:"), sum(word in each for each in entries)
            assert listed == min(holding, _MOST_LISTED) > 0, (
                f'{holding} entries hold "{word}", and {listed} were listed'
            )


@trial(_LISTS, Figure.WAKE_UPS, Figure.REPAINTS, every=5)
def idling(program: Program) -> Samples:
    with _idle(program) as terminal:
        yield from _activity(terminal, Figure.WAKE_UPS, Figure.REPAINTS)


@trial(VERSIONS, Figure.COUNTDOWN_WAKE_UPS, Figure.COUNTDOWN_REPAINTS, every=5)
def countdown(program: Program) -> Samples:
    with _idle(program, "--timeout", "600") as terminal:
        # From half-way between two ticks, so that none falls on an edge of the window.
        terminal.when(lambda _: True)
        terminal.watch(0.5)
        yield from _activity(terminal, Figure.COUNTDOWN_WAKE_UPS, Figure.COUNTDOWN_REPAINTS)


@trial(VERSIONS, Figure.PANE_FRAME, needs="tmux")
def pane(program: Program) -> Samples:
    with _asking_in_tmux(program) as (client, caller):
        yield Figure.PANE_FRAME, ms(caller.started, client.shown(label(3)))


@trial(VERSIONS, Figure.CALLER_CPU, needs="tmux", every=5)
def waiting_caller(program: Program) -> Samples:
    with _asking_in_tmux(program) as (client, caller):
        client.shown(label(3))
        yield Figure.CALLER_CPU, _cpu_share(client, caller)


@trial(VERSIONS, Figure.INBOX_CPU, every=5)
def inbox(program: Program) -> Samples:
    with _asktui(program, "inbox") as terminal:
        terminal.shown("Waiting")
        yield Figure.INBOX_CPU, _cpu_share(terminal, terminal.process)


@trial(VERSIONS, Figure.RUN_FRAME, Figure.RUN_KEY, Figure.WRAPPED_KEY, Figure.RUN_BURST)
def wrapped(program: Program) -> Samples:
    def echo(terminal: Terminal) -> float:
        terminal.watch(0.01)
        return ms(terminal.send("x"), terminal.until_output_ends_in(b"x")[0])

    with running_agent(program) as bare, running_agent(program, program.asktui, "run") as terminal:
        (pipe,) = Path(program.environ["ASKTUI_STATE_DIR"], "questions").glob("*.fifo")
        caller = Process(program.command("four"), {**program.environ, "ASKTUI_RUN": pipe.stem[4:]})
        yield Figure.RUN_FRAME, ms(caller.started, terminal.shown(label(3)))
        caller.end()
        terminal.when(lambda screen: not screen.alternate)
        for _ in range(50):
            whole = echo(terminal)
            yield Figure.WRAPPED_KEY, whole
            yield Figure.RUN_KEY, whole - echo(bare)
        began = terminal.send("b")
        ended, count = terminal.until_output_ends_in(b"over")
        yield Figure.RUN_BURST, ms(began, ended) / (count / MEGABYTE)


@trial(VERSIONS, Figure.RUN_WAKE_UPS, Figure.RUN_CPU, every=5)
def wrapped_for_long(program: Program) -> Samples:
    with running_agent(program, program.asktui, "run") as terminal:
        before = terminal.process.wake_ups()
        terminal.watch(_IDLE_SECONDS)
        yield Figure.RUN_WAKE_UPS, (terminal.process.wake_ups() - before) / _IDLE_SECONDS
        terminal.send("s")
        terminal.until_output_ends_in(b"?2026l")
        began, used = perf_counter(), terminal.process.cpu_seconds()
        while perf_counter() - began < _IDLE_SECONDS:
            terminal.until_output_ends_in(b"?2026l")
        yield Figure.RUN_CPU, 100 * (terminal.process.cpu_seconds() - used) / (perf_counter() - began)


@contextmanager
def running_agent(program: Program, *wrapper: str) -> Iterator[Terminal]:
    agent = [sys.executable, str(Path(__file__).with_name("peers") / "agent.py")]
    with Terminal([*wrapper, *agent], program.environ) as terminal:
        terminal.shown("ready")
        terminal.settle()
        yield terminal


def _asktui(program: Program, *arguments: str) -> Terminal:
    return Terminal([program.asktui, *arguments], program.environ)


def ms(start: float, end: float) -> float:
    return (end - start) * 1000


def _typical_frame(terminal: Terminal) -> float:
    return ms(terminal.process.started, terminal.shown(*map(re.escape, TYPICAL_LABELS)))


def _moves(
    figure: Figure, terminal: Terminal, at: int, stops: Iterable[int], *, previews: bool = True
) -> Samples:
    for stop in stops:
        key, mark = _DOWN if stop > at else _UP, preview_mark(stop) if previews else ""
        yield figure, ms(terminal.send(key), terminal.shown(mark, current=label(stop)))
        at = stop


def _keystrokes(terminal: Terminal, labels: list[str], query: str) -> list[float]:
    """Each ends with the count of labels that hold the letters in order. Then the query is erased."""
    patterns = [re.compile(".*".join(query[:length]), re.IGNORECASE) for length in range(len(query) + 1)]
    counts = [sum(1 for _ in filter(pattern.search, labels)) for pattern in patterns]
    # fzf echoes a key before it has searched, so a count that stays would end the sample too early.
    assert len(set(counts)) == len(counts) and counts[-1], f'each key of "{query}" must narrow: {counts}'
    terminal.settle()
    times = [
        ms(terminal.send(key), terminal.shown(_counted(count, len(labels))))
        for key, count in zip(query, counts[1:], strict=True)
    ]
    terminal.send(_BACKSPACE * len(query))
    terminal.shown(_counted(len(labels), len(labels)))
    return times


def _counted(count: int, total: int) -> str:
    return rf"\b{count:,}/{total:,}".replace(",", ",?")


def _reading(program: Program, kind: str, *figures: Figure) -> Samples:
    small_key, small_end, frame, key, end, search = figures
    with program.start(f"small-{kind}") as terminal:
        terminal.shown(line_mark(3))
        yield from _line_moves(small_key, terminal)
        yield small_end, ms(terminal.send("G"), terminal.shown(f"❯.*{LAST_LINE}"))
    with program.start(f"huge-{kind}") as terminal:
        yield frame, ms(terminal.process.started, terminal.shown(line_mark(3)))
        yield from _line_moves(key, terminal)
        # Only the first jump and the first search count, since later ones may find their work done.
        yield end, ms(terminal.send("G"), terminal.shown(f"❯.*{LAST_LINE}"))
        terminal.send("g/")
        terminal.settle()
        yield search, ms(terminal.send(NEEDLE), terminal.shown(f"❯.*{NEEDLE}"))


def _line_moves(figure: Figure, terminal: Terminal) -> Samples:
    terminal.settle()
    terminal.send(f"/{line_mark(0)}{_ENTER}")
    terminal.shown(f"❯.*{line_mark(0)}")
    terminal.settle()
    for at, stop in pairwise([0, *_TO_AND_FRO]):
        yield figure, ms(terminal.send("j" if stop > at else "k"), terminal.shown(f"❯.*{line_mark(stop)}"))


def _activity(terminal: Terminal, wake_ups: Figure, repaints: Figure) -> Samples:
    before = terminal.process.wake_ups()
    yield repaints, terminal.watch(_IDLE_SECONDS) / _IDLE_SECONDS
    yield wake_ups, (terminal.process.wake_ups() - before) / _IDLE_SECONDS


def _cpu_share(terminal: Terminal, process: Process) -> float:
    terminal.watch(1)  # Not `settle`, which would wait for the very figure that is measured.
    began, before = perf_counter(), process.cpu_seconds()
    terminal.watch(_IDLE_SECONDS)
    return 100 * (process.cpu_seconds() - before) / (perf_counter() - began)


@contextmanager
def _idle(program: Program, *flags: str) -> Iterator[Terminal]:
    with program.start("four", *flags) as terminal:
        terminal.shown(label(3))
        terminal.settle()
        yield terminal


@contextmanager
def _empty_field(program: Program) -> Iterator[Terminal]:
    # Its own state folder, or the text of the start before would come back as a draft.
    with program.start("text", "--state-dir", mkdtemp(dir=program.home)) as terminal:
        terminal.shown(QUESTION)
        terminal.settle()
        yield terminal


@contextmanager
def _asking_in_tmux(program: Program) -> Iterator[tuple[Terminal, Process]]:
    tmux = [shutil.which("tmux") or "tmux", "-S", f"{program.home}/tmux", "-f", "/dev/null"]
    with Terminal([*tmux, "new-session", "echo ready; exec cat"], program.environ) as client:
        try:
            client.shown("ready")
            client.settle()
            facts = "#{socket_path},#{pid},0\n#{pane_id}"
            server, pane = subprocess.check_output([*tmux, "display", "-p", facts], text=True).splitlines()
            caller = Process(program.command("four"), {**program.environ, "TMUX": server, "TMUX_PANE": pane})
            try:
                yield client, caller
            finally:
                caller.end()
        finally:
            subprocess.run([*tmux, "kill-server"], check=False)
