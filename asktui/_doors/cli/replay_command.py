"""`asktui replay`."""

from contextlib import suppress

from asktui._doors.cli.asking import call_for
from asktui._doors.cli.invocation import Invocation, Output, UsageError, complain
from asktui._doors.cli.sources import as_typed, read_request
from asktui._frontends.replay import Player, parse_script, parse_size
from asktui._system.config.loading import load_settings
from asktui._system.descriptors import STDERR
from asktui._system.files import write_text
from asktui._system.terminal.device import write_all


def replay(run: Invocation) -> int:
    run.interrupts.blocking(lambda: _replay(run, run.output))
    return run.output.status or 0


def _replay(run: Invocation, output: Output) -> None:
    understood = read_request(run)
    call = call_for(run, understood, load_settings(run.flags))
    output.call = call
    output.sent = understood.sent
    try:
        steps = parse_script(as_typed(run.keys))
        size = parse_size(run.size)
    except ValueError as error:
        raise UsageError(str(error)) from None
    player = Player(call, size)
    try:
        if remark := player.play(steps):
            complain(remark)
    except ValueError as error:
        raise UsageError(str(error)) from None
    finally:  # The recordings are wanted most when a step fails.
        _save(run.cast, player.recording.cast)
        _save(run.frames, player.recording.storyboard)
    if not player.over:
        with suppress(OSError):
            write_all(STDERR, f"{player.recording.screen}\n".encode())
    output.unsent = player.unsent
    output.deliver(player.result)


def _save(path: str | None, text: str) -> None:
    if path is None:
        return
    try:
        write_text(path, text)
    except OSError as error:
        cause = (error.strerror or "").lower()
        raise UsageError(f"{path} cannot be written: {cause}") from None
