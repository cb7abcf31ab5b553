"""The trials of reviewing a change: its first frame, keys, memory, a second round, and the review key."""

from __future__ import annotations

import shutil
from contextlib import chdir

from changes import FILES, FIRST_LINE, MANY_FILES, Change, change_of, revise
from programs import ASKTUI, DELTA, Program
from terminal import Terminal
from trials import Figure, Samples, ms, running_agent, trial
from workloads import LAST_LINE

F = Figure
_COMMENTS = 200
_F9 = "\x1b[20~"
_BETWEEN_KEYS = 0.04  # Seconds, as when a key is held down.


@trial([ASKTUI, DELTA], F.PIPED_FRAME, needs="git", brief=True)
def piped_frame(program: Program) -> Samples:
    with _piped(program, _change(program, FILES)) as terminal:
        yield F.PIPED_FRAME, _first_frame(terminal)


@trial([ASKTUI, DELTA], F.LARGE_PIPED_FRAME, needs="git", brief=True)
def large_piped_frame(program: Program) -> Samples:
    with _piped(program, _change(program, MANY_FILES)) as terminal:
        yield F.LARGE_PIPED_FRAME, _first_frame(terminal)


@trial([ASKTUI], F.GIT_FRAME, F.GIT_DIFF, needs="git", brief=True)
def git_frame(program: Program) -> Samples:
    change = _change(program, FILES)
    yield F.GIT_DIFF, _git_diff(program, change)
    with _from_git(program, change) as terminal:
        yield F.GIT_FRAME, _first_frame(terminal)


@trial([ASKTUI], F.LARGE_GIT_FRAME, F.LARGE_GIT_DIFF, needs="git")
def large_git_frame(program: Program) -> Samples:
    change = _change(program, MANY_FILES)
    yield F.LARGE_GIT_DIFF, _git_diff(program, change)
    with _from_git(program, change) as terminal:
        yield F.LARGE_GIT_FRAME, _first_frame(terminal)


@trial([ASKTUI, DELTA], F.LAST_FILE, needs="git")
def last_file(program: Program) -> Samples:
    yield F.LAST_FILE, _last_file_in_colour(program, _change(program, FILES))


@trial([ASKTUI, DELTA], F.LARGE_LAST_FILE, needs="git", every=3)
def large_last_file(program: Program) -> Samples:
    yield F.LARGE_LAST_FILE, _last_file_in_colour(program, _change(program, MANY_FILES))


@trial([ASKTUI], F.CHANGE_KEY, F.CHANGE_NEXT, F.CHANGE_END, needs="git")
def keys(program: Program) -> Samples:
    return _keys(program, _change(program, FILES), F.CHANGE_KEY, F.CHANGE_NEXT, F.CHANGE_END)


@trial([ASKTUI], F.LARGE_CHANGE_KEY, F.LARGE_CHANGE_NEXT, F.LARGE_CHANGE_END, needs="git")
def large_keys(program: Program) -> Samples:
    change = _change(program, MANY_FILES)
    return _keys(program, change, F.LARGE_CHANGE_KEY, F.LARGE_CHANGE_NEXT, F.LARGE_CHANGE_END)


@trial([ASKTUI], F.PIPED_GROWTH, F.GIT_GROWTH, needs="git", every=5)
def memory(program: Program) -> Samples:
    small, large = _change(program, FILES), _change(program, MANY_FILES)
    added = large.diff.stat().st_size - small.diff.stat().st_size
    for figure, start in ((F.PIPED_GROWTH, _piped), (F.GIT_GROWTH, _from_git)):
        peaks = []
        for change in (small, large):
            with start(program, change) as terminal:
                terminal.shown(FIRST_LINE)
                terminal.send("G")
                terminal.shown(LAST_LINE)
                terminal.settle()
                peaks.append(terminal.process.peak_megabytes() * 2**20)
        yield figure, (peaks[1] - peaks[0]) / added


@trial([ASKTUI], F.PIPED_ROUND, needs="git", brief=True)
def second_round_piped(program: Program) -> Samples:
    with _piped(program, _after_first_round(program)) as terminal:
        yield F.PIPED_ROUND, _second_round_frame(terminal)


@trial([ASKTUI], F.GIT_ROUND, needs="git", brief=True)
def second_round_from_git(program: Program) -> Samples:
    with _from_git(program, _after_first_round(program)) as terminal:
        yield F.GIT_ROUND, _second_round_frame(terminal)


@trial([ASKTUI], F.REVIEW_KEY_FRAME, needs="git")
def review_key(program: Program) -> Samples:
    with chdir(_change(program, FILES).repository), running_agent(program, program.asktui, "run") as terminal:
        yield F.REVIEW_KEY_FRAME, ms(terminal.send(_F9), terminal.shown(FIRST_LINE))


def _change(program: Program, count: int) -> Change:
    return change_of(count, program.workloads)


def _piped(program: Program, change: Change) -> Terminal:
    """delta hands its output to `less`, in which G goes to the end too."""
    command = [program.asktui, "review"] if program.name == ASKTUI else [shutil.which(DELTA) or DELTA]
    with chdir(change.repository):
        return Terminal(command, _on_a_dark_background(program), str(change.diff))


def _from_git(program: Program, change: Change) -> Terminal:
    with chdir(change.repository):
        return Terminal([program.asktui, "review"], _on_a_dark_background(program))


def _on_a_dark_background(program: Program) -> dict[str, str]:
    """Only where the background is known do changed lines get both a tint and syntax colours."""
    return {**program.environ, "COLORFGBG": "15;0"}


def _first_frame(terminal: Terminal) -> float:
    return ms(terminal.process.started, terminal.shown(FIRST_LINE))


def _git_diff(program: Program, change: Change) -> float:
    command = [shutil.which("git") or "git", "-C", str(change.repository), "diff", "HEAD"]
    with Terminal([*command, "--output=/dev/null"], program.environ) as terminal:
        return ms(terminal.process.started, terminal.exited())


def _last_file_in_colour(program: Program, change: Change) -> float:
    with _piped(program, change) as terminal:
        terminal.wait_for_bytes(FIRST_LINE)
        terminal.send("G")
        coloured = terminal.when(lambda screen: screen.colours_apart("return", LAST_LINE))
        return ms(terminal.process.started, coloured)


def _keys(program: Program, change: Change, line: Figure, next_file: Figure, end: Figure) -> Samples:
    """Each key shows lines that were never drawn. The first screens load the lexers."""
    with _from_git(program, change) as terminal:
        terminal.shown(FIRST_LINE)
        for _ in range(5):
            terminal.settle()
            terminal.send("}")
        terminal.send("j" * 40)
        terminal.settle()
        for _ in range(20):
            yield line, _key(terminal, "j")
        for _ in range(10):
            yield next_file, _key(terminal, "}")
        terminal.settle()
        yield end, ms(terminal.send("G"), terminal.shown(LAST_LINE))


def _key(terminal: Terminal, key: str) -> float:
    """To the end of the first frame that follows it."""
    terminal.watch(_BETWEEN_KEYS)
    return ms(terminal.send(key), terminal.shown())


def _after_first_round(program: Program) -> Change:
    """The revised change. An unanswered round stores nothing, so all trials share one first round."""
    folder = program.workloads / "rounds"
    is_first_time = not folder.exists()
    change = change_of(FILES, folder)
    program.environ |= {"ASKTUI_STATE_DIR": str(folder / "state"), "XDG_STATE_HOME": str(folder / "lasting")}
    if is_first_time:
        for start in (_piped, _from_git):
            with start(program, change) as terminal:
                _comment_and_send(terminal)
        revise(change, FILES, revision=2)
    return change


def _comment_and_send(terminal: Terminal) -> None:
    terminal.shown(FIRST_LINE)
    terminal.settle()
    for number in range(_COMMENTS):
        # Two to a file: one on a changed line, and one on a line near it.
        move = "jjj" if number % 2 else "}]"
        terminal.send(f"{move}c\x1b[200~Please look at this again, {number}.\x1b[201~\r")
    terminal.settle()
    terminal.send("q")
    terminal.shown("Request changes")
    terminal.send("2")
    terminal.exited()


def _second_round_frame(terminal: Terminal) -> float:
    return ms(terminal.process.started, terminal.shown(f"Round 2: {_COMMENTS} earlier comments"))
