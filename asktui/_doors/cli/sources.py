"""Where the command's request comes from: flags, inline JSON, a file, or stdin."""

import fcntl
import os
import select
import termios

from asktui._doors.cli.invocation import Invocation, UsageError, say
from asktui._model.request.fields import QUESTION_TYPES
from asktui._model.request.parse import Understood, understand
from asktui._model.request.request import MAX_BYTES, InvalidRequest
from asktui._model.result.result import EXIT_CODES
from asktui._model.spelling import fold_name, nearest

_TEXT_FLAGS = ("question", "default", "placeholder", "type")
_ONE_QUESTION = (
    "option",
    "multi",
    "recommended",
    "no_other",
    "secret",
    "required",
    "title",
    "context",
    *_TEXT_FLAGS,
)
_JSON_STARTS = ("{", "[", '"', "```", "/*", "//", "\ufeff")


def read_request(run: Invocation, *, one_line: bool = False) -> Understood:
    """With `one_line`, stdin's first line is the request, and the rest is left for the menus."""
    argument = run.request
    if argument is None and run.question is None and not run.option and os.isatty(0):
        from asktui._doors.cli.arguments import help_text

        say(help_text())  # Nobody wants to type JSON at a blank line.
        raise SystemExit(EXIT_CODES["invalid"])
    if run.question is not None:
        if argument is not None:
            raise UsageError("give a REQUEST or -q, not both")
        return understand(_from_flags(run))
    if stray := [name for name in _ONE_QUESTION if getattr(run, name)]:
        raise UsageError(f"--{stray[0].replace('_', '-')} and its like go with -q TEXT")
    if argument in (None, "-"):
        return understand(_first_line() if one_line else read_all(0))
    assert argument is not None
    if not argument or (argument.lstrip().startswith(_JSON_STARTS) and not os.path.exists(argument)):
        return understand(as_typed(argument))
    return understand(_file(argument))


def read_review(path: str) -> Understood:
    from asktui._model.request.document import document_of, regular_file, unreadable

    if path == "-" and os.isatty(0):
        raise UsageError("nothing is piped in; try `git diff | asktui review -`")
    name = "stdin" if path == "-" else as_typed(path)
    try:
        document = document_of(name, read_all(0) if path == "-" else regular_file(path))
    except (OSError, ValueError) as error:
        raise unreadable(name, error) from None
    return understand({"document": document})


def as_typed(argument: str) -> str:
    """Under the C locale, Python leaves an argument's UTF-8 undecoded."""
    undecoded = any("\udc80" <= character <= "\udcff" for character in argument)
    return os.fsencode(argument).decode(errors="replace") if undecoded else argument


def read_all(descriptor: int) -> bytes:
    """Stops just past the size limit, so that endless input is refused at once."""
    data = bytearray()
    while len(data) <= MAX_BYTES:
        try:
            chunk = os.read(descriptor, 1 << 18)
        except BlockingIOError:
            select.select([descriptor], [], [])
            continue
        if not chunk:
            break
        data += chunk
    return bytes(data)


def _file(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return read_all(file.fileno())
    except OSError as error:
        from asktui._doors.cli.commands import COMMANDS

        command = nearest(path, COMMANDS)
        cure = f"did you mean `asktui {command}`?" if command else "give a JSON file, inline JSON, or -q TEXT"
        raise InvalidRequest(f"{path[:200]}: {(error.strerror or '').lower()}; {cure}") from None


def _first_line() -> bytes:
    from asktui._system.terminal.line_reader import STDIN

    try:
        while (line := STDIN.line(None)) is None:
            pass
    except EOFError:
        return b""
    return line


def _from_flags(run: Invocation) -> dict[str, object]:
    words = run.recommended or ()
    question = {
        **{name: as_typed(getattr(run, name) or "") for name in _TEXT_FLAGS},
        "options": [{"label": as_typed(label)} for label in run.option or ()],
        "recommended": [int(word) if word.isdecimal() and len(word) < 9 else word for word in words] or None,
        "multi": run.multi,
        "allowOther": not run.no_other and QUESTION_TYPES.get(fold_name(run.type or "")) != "yesno",
        "secret": run.secret,
        "required": run.required or None,
    }
    return {
        "questions": [question],
        "title": as_typed(run.title or ""),
        "context": as_typed(run.context or ""),
    }


def unused_input() -> list[str]:
    """An agent's tool often has an open pipe with nothing in it, so only bytes count."""
    try:
        waiting = not os.isatty(0) and any(fcntl.ioctl(0, termios.FIONREAD, bytes(4)))
    except OSError:
        return []
    return ["-q does not read what is piped in; to pick among lines, use `asktui choose`"] * waiting
