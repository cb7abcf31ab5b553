"""`asktui confirm` and `asktui choose`, whose answer is an exit status or the picks alone."""

import re
from collections.abc import Callable

from asktui._doors.cli.invocation import Invocation, complain
from asktui._doors.cli.sources import as_typed
from asktui._model.answers.manners import CHOOSE, CONFIRM
from asktui._model.call import Call
from asktui._model.request.line_options import MAX_LINES, MAX_LINES_BYTES, choice_among
from asktui._model.request.parse import understand
from asktui._model.request.request import MAX_FIELD_BYTES, TOO_LONG, InvalidRequest
from asktui._model.result.result import EXIT_CODES, FAILURES, Result
from asktui._model.text import safe, unix_lines, well_formed
from asktui._routes.calls import OpenCall
from asktui._system.config.loading import load_settings
from asktui._system.descriptors import STDIN, STDOUT, is_terminal, read_to_end
from asktui._system.environment import bytes_of
from asktui._system.terminal.device import write_all

_NOT_LINES = "what is piped in is not lines of text; leave out -print0 or -z"
_NARROW_THEM = "narrow them down first, as with grep"
_TOO_MANY = f"there are more lines than the limit of {MAX_LINES:,}; {_NARROW_THEM}"
_TOO_LARGE = f"what is piped in is larger than the limit of {MAX_LINES_BYTES >> 20} MiB; {_NARROW_THEM}"
# A colour, with grep's erasing after it and tput's reset before it, or either end of a link from `ls`.
_COLOUR = r"\x1b(?:\[[0-9;:]*+[mK]|\(B|\]8;[^\x07\x1b\n]*+(?:\x07|\x1b\\))"


def confirm(run: Invocation) -> int:
    question = {
        "question": as_typed(run.question or ""),
        "type": "yesno",
        "allowOther": False,
        "required": True,
        "default": run.default,
    }
    request = understand(question).request
    call = Call(request, load_settings(run.flags), manner=CONFIRM)
    result = _ask(run, call, print_answer=lambda _: None)
    return call.exit_status(result)


def choose(run: Invocation) -> int:
    lines = _lines_to_choose_from(run)
    # The lines stand in for this one option afterwards, so that they need not be parsed as a request.
    asked = {"question": as_typed(run.question or "") or "Choose", "multi": run.multi, "options": ["any"]}
    request = choice_among(understand(asked).request.questions[0], lines)

    def print_picks(result: Result) -> None:
        indexes = [int(value) for answer in result.answers for value in answer.values]
        picks = "".join(f"{lines[index]}\n" for index in indexes)
        if is_terminal(STDOUT):
            picks = safe(well_formed(picks))
        write_all(STDOUT, picks.encode("utf-8", "surrogateescape"))

    # Its output cannot mark a pick as automatic, and no line is a better guess than another.
    settings = load_settings({**run.flags, "on_timeout": "fail"})
    result = _ask(run, Call(request, settings, manner=CHOOSE), print_picks)
    return EXIT_CODES[result.status]


def _lines_to_choose_from(run: Invocation) -> list[str]:
    if run.words:
        given = [_uncoloured(_unescaped(word)) for word in run.words]
    else:
        given = run.interrupts.blocking(_piped_lines)
    lines = list(filter(str.strip, given))
    if not lines:
        raise InvalidRequest("there is nothing to choose from; give options as words, or pipe in lines")
    if max(map(len, lines)) > MAX_FIELD_BYTES:
        raise InvalidRequest(f"a line {TOO_LONG}")
    return lines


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

    run.interrupts.watch_reader(STDOUT)
    return OpenCall.begin(call, run.interrupts).wait(run.interrupts, deliver)


def _unescaped(word: str) -> str:
    """A file's name need not be UTF-8, and goes back out as the bytes that it came as."""
    return bytes_of(word).decode("utf-8", "surrogateescape")


def _uncoloured(text: str) -> str:
    return re.sub(_COLOUR, "", text) if "\x1b" in text else text


def _piped_lines() -> list[str]:
    if is_terminal(STDIN):
        return []
    text = unix_lines(_piped_text())
    if text.count("\n", 0, -1) >= MAX_LINES:  # The last line may or may not have its end.
        raise InvalidRequest(_TOO_MANY)
    return _uncoloured(text).split("\n")


def _piped_text() -> str:
    import json

    data = read_to_end(STDIN, MAX_LINES_BYTES)
    if len(data) > MAX_LINES_BYTES:
        raise InvalidRequest(_TOO_LARGE)
    encoding = json.detect_encoding(data)
    if encoding.endswith(("le", "be")):  # It takes names with a NUL between them for UTF-16 with no mark.
        raise InvalidRequest(_NOT_LINES)
    try:
        text = data.decode(encoding, "surrogateescape")
    except ValueError:
        raise InvalidRequest(_NOT_LINES) from None
    if "\0" in text:
        raise InvalidRequest(_NOT_LINES)
    return text
