"""`asktui confirm` and `asktui choose`, whose answer is an exit status or the picks alone."""

import json
import os
from collections.abc import Callable

from asktui._doors.cli.invocation import Invocation, complain
from asktui._doors.cli.sources import as_typed, read_all
from asktui._model.answers.manners import CHOOSE, CONFIRM
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._model.request.request import (
    MAX_BYTES,
    MAX_FIELD_BYTES,
    MAX_OPTIONS,
    TOO_LARGE,
    TOO_LONG,
    InvalidRequest,
    choice_among,
)
from asktui._model.result.result import EXIT_CODES, FAILURES, Result
from asktui._model.text import safe, unix_lines, well_formed
from asktui._routes.calls import OpenCall
from asktui._system.config.loading import load_settings
from asktui._system.terminal.device import write_all


def confirm(run: Invocation) -> int:
    question = {
        "question": as_typed(run.question or ""),
        "type": "yesno",
        "allowOther": False,
        "required": True,
    }
    request = understand({**question, "default": run.default}).request
    call = Call(request, load_settings(run.flags), manner=CONFIRM)
    return call.exit_status(_ask(run, call, lambda _: None))


def choose(run: Invocation) -> int:
    lines = (
        [word for word in map(_unescaped, run.words) if word.strip()]
        if run.words
        else run.interrupts.blocking(_piped_lines)
    )
    if not lines:
        raise InvalidRequest("there is nothing to choose from; give options as words, or pipe in lines")
    if len(lines) > MAX_OPTIONS:
        raise InvalidRequest(f"{len(lines):,} options are over the limit of {MAX_OPTIONS:,}")
    if max(map(len, lines)) > MAX_FIELD_BYTES:
        raise InvalidRequest(f"a line {TOO_LONG}")
    asked = {"question": as_typed(run.question or "") or "Choose", "multi": run.multi, "options": ["any"]}
    request = choice_among(understand(asked).request.questions[0], lines)

    def print_picks(result: Result) -> None:
        picks = "".join(f"{lines[int(value)]}\n" for answer in result.answers for value in answer.values)
        write_all(1, (safe(well_formed(picks)) if os.isatty(1) else picks).encode("utf-8", "surrogateescape"))

    # Its output cannot mark a pick as automatic, and no line is a better guess than another.
    settings = load_settings({**run.flags, "on_timeout": "fail"})
    return EXIT_CODES[_ask(run, Call(request, settings, manner=CHOOSE), print_picks).status]


def _ask(run: Invocation, call: Call, print_answer: Callable[[Result], None]) -> Result:
    def deliver(result: Result) -> bool:
        if call.settings.via == "stdio":  # A host reads on until a result.
            return run.output.deliver(result)
        for warning in result.warnings:
            complain(f"warning: {warning}")
        if result.status in FAILURES:
            complain(result.text)
        print_answer(result)
        return True

    run.interrupts.watch_reader(1)
    return OpenCall.begin(call, run.interrupts).wait(run.interrupts, deliver)


def _unescaped(word: str) -> str:
    """A file's name need not be UTF-8, and goes back out as the bytes that it came as."""
    return os.fsencode(word).decode("utf-8", "surrogateescape")


def _piped_lines() -> list[str]:
    data = b"" if os.isatty(0) else read_all(0)
    if len(data) > MAX_BYTES:
        raise InvalidRequest(TOO_LARGE)
    encoding = json.detect_encoding(data)
    try:  # It takes names with a NUL between them for UTF-16 with no mark.
        text = "\0" if encoding.endswith(("le", "be")) else data.decode(encoding, "surrogateescape")
    except ValueError:
        text = "\0"
    if "\0" in text:
        raise InvalidRequest("what is piped in is not lines of text; leave out -print0 or -z")
    return [line for line in unix_lines(text).split("\n") if line.strip()]
