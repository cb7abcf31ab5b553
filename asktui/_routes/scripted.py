"""The way to a scripted person: each call is a replay of a file's next line. No `via` leads here."""

from asktui._frontends.recording import Recording
from asktui._frontends.replay import Player, parse_script
from asktui._model.call import Call
from asktui._model.request.fields import canonical
from asktui._model.result.result import FAILURES, Result, failure, with_warnings
from asktui._model.text import well_formed
from asktui._routes.route import Asked
from asktui._system.config.loading import load_settings
from asktui._system.environment import from_working_folder, path_exists, variable
from asktui._system.files import real_path, write_text
from asktui._system.store.script_file import Run, ScriptError, Turn, locked_run, reason
from asktui._system.terminal.interrupts import Interrupts

FRAMES_VARIABLE = "ASKTUI_FRAMES"
CAST_VARIABLE = "ASKTUI_CAST"
ISOLATED_VARIABLE = "ASKTUI_SCRIPT_ISOLATED"  # Private: the pytest fixture sets it.
_SIZE = (100, 30)
_BETWEEN_CALLS = 1.5  # Seconds of the cast, to read what the last call left.


def as_scripted(call: Call) -> Call:
    """A test must show the same screens on every machine, so there only the call's own flags count."""
    if not variable(ISOLATED_VARIABLE):
        return call
    flags = {name: value for name, value in call.settings.given.items() if name in call.settings.flagged}
    return call.replace(settings=load_settings(flags, isolated=True))


def answer(call: Call, script: str, interrupts: Interrupts) -> Asked:
    try:
        result, unsent = interrupts.blocking(lambda: _take_turn(call, from_working_folder(script)))
    except ScriptError as error:
        result = _error(error)
        unsent = []
    asked = Asked(result.replace(replayed=True))
    asked.unsent = unsent
    return asked


def _take_turn(call: Call, path: str) -> tuple[Result, list[str]]:
    # The lock is held to the end, so that the recordings have the calls in the order of their lines.
    with locked_run(path) as run:
        player = Player(call, _SIZE)
        last_turn = run.turns[-1] if run.turns else Turn({})  # The recordings go on from it.
        turn = last_turn.replace(request=canonical(call.request))
        try:
            result = _play(player, run, path)
            turn = _record(player.recording, turn, len(run.turns) + 1)
        except ScriptError as error:
            result = _error(error)
        run.add(turn.replace(fault=result.text if result.status in FAILURES else ""))
    return result, player.unsent


def _play(player: Player, run: Run, path: str) -> Result:
    if not run.left:
        raise ScriptError(
            f"{path} has no line left for call {len(run.turns) + 1}. To start again, delete {path}.played"
        )
    number, line = run.left[0]
    place = f"{path}, line {number}"
    try:
        remark = player.play(parse_script(line))
    except ValueError as error:
        return failure("invalid").replace(text=well_formed(f"{place}: {error}"))
    if not player.over:
        remark = "the script left the dialog open"
    return with_warnings(player.result, [f"{place}: {remark}"] if remark else [])


def _record(recording: Recording, turn: Turn, number: int) -> Turn:
    """Adds to each recording that this run has begun, and writes over one that it has not."""
    begun = list(turn.recorded)
    clock = turn.clock
    if path := variable(FRAMES_VARIABLE):
        panels = f"# call {number}\n\n{recording.storyboard}"
        _write(path, begun, first=panels, later=f"\n{panels}")
    if path := variable(CAST_VARIABLE):
        start = clock + _BETWEEN_CALLS
        went_on = _write(path, begun, first=recording.cast, later=recording.cast_from(start))
        clock = (start if went_on else 0.0) + recording.seconds
    return turn.replace(recorded=begun, clock=clock)


def _write(path: str, begun: list[str], *, first: str, later: str) -> bool:
    """Whether it added to what was there. The path is added to `begun`."""
    path = real_path(path)
    goes_on = path in begun and path_exists(path)
    try:
        write_text(path, later if goes_on else first, append=goes_on)
    except OSError as error:
        raise ScriptError(f"the recording {path} cannot be written: {reason(error)}") from None
    if path not in begun:
        begun.append(path)
    return goes_on


def _error(error: ScriptError) -> Result:
    return failure("error", f"ASKTUI_SCRIPT is set, and {error}")
