"""Where the command's request comes from: flags, inline JSON, a file, or stdin."""

from asktui._doors.cli.invocation import Invocation, UsageError, say
from asktui._model.request.fields import QUESTION_TYPES
from asktui._model.request.parse import Understood, understand
from asktui._model.request.request import MAX_BYTES, InvalidRequest
from asktui._model.result.result import EXIT_CODES
from asktui._model.spelling import fold_name, nearest
from asktui._system.descriptors import STDIN, has_unread_bytes, is_terminal, read_path_to_end, read_to_end
from asktui._system.environment import bytes_of, path_exists
from asktui._system.project_files import anywhere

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
_MOST_DIGITS = 8
_JSON_STARTS = ("{", "[", '"', "```", "/*", "//", "\ufeff")


def read_request(run: Invocation, state_dir: str = "", *, one_line: bool = False) -> Understood:
    """With `one_line`, stdin's first line is the request, and the rest is left for the menus."""
    argument = run.request
    if argument is None and run.question is None and not run.option and is_terminal(STDIN):
        from asktui._doors.cli.arguments import help_text

        say(help_text())  # Nobody wants to type JSON at a blank line.
        raise SystemExit(EXIT_CODES["invalid"])
    if run.question is not None:
        if argument is not None:
            raise UsageError("give a REQUEST or -q, not both")
        return understand(_from_flags(run))
    for name in _ONE_QUESTION:
        if getattr(run, name):
            raise UsageError(f"--{name.replace('_', '-')} and its like go with -q TEXT")
    sources = anywhere(state_dir)
    if argument is None or argument == "-":
        return understand(_first_line() if one_line else read_all(STDIN), sources)
    if _is_inline(argument):
        return understand(as_typed(argument), sources)
    return understand(_file(argument), sources)


def _is_inline(argument: str) -> bool:
    if not argument:
        return True
    return argument.lstrip().startswith(_JSON_STARTS) and not path_exists(argument)


def as_typed(argument: str) -> str:
    """Under the C locale, Python leaves an argument's UTF-8 undecoded."""
    if any("\udc80" <= character <= "\udcff" for character in argument):
        return bytes_of(argument).decode(errors="replace")
    return argument


def read_all(descriptor: int) -> bytes:
    """Stops just past the size limit, so that endless input is refused at once."""
    return read_to_end(descriptor, MAX_BYTES)


def _file(path: str) -> bytes:
    try:
        return read_path_to_end(path, MAX_BYTES)
    except OSError as error:
        from asktui._doors.cli.commands import COMMANDS

        if command := nearest(path, COMMANDS):
            cure = f"did you mean `asktui {command}`?"
        else:
            cure = "give a JSON file, inline JSON, or -q TEXT"
        cause = (error.strerror or "").lower()
        raise InvalidRequest(f"{path[:200]}: {cause}; {cure}") from None


def _first_line() -> bytes:
    from asktui._system.terminal import line_reader

    line = None
    try:
        while line is None:
            line = line_reader.STDIN.line(None)
    except EOFError:
        return b""
    return line


def _from_flags(run: Invocation) -> dict[str, object]:
    is_yes_or_no = QUESTION_TYPES.get(fold_name(run.type or "")) == "yesno"
    recommended = [_index_or_label(word) for word in run.recommended or ()]
    question = {
        **{name: as_typed(getattr(run, name) or "") for name in _TEXT_FLAGS},
        "options": [{"label": as_typed(label)} for label in run.option or ()],
        "recommended": recommended or None,
        "multi": run.multi,
        "allowOther": not run.no_other and not is_yes_or_no,
        "secret": run.secret,
        "required": run.required or None,
    }
    return {
        "questions": [question],
        "title": as_typed(run.title or ""),
        "context": as_typed(run.context or ""),
    }


def _index_or_label(word: str) -> int | str:
    if word.isdecimal() and len(word) <= _MOST_DIGITS:
        return int(word)
    return word


def unused_input() -> list[str]:
    """A warning, if there is any. An agent's tool often has an open, empty pipe, so only bytes count."""
    try:
        if is_terminal(STDIN) or not has_unread_bytes(STDIN):
            return []
    except OSError:
        return []
    return ["-q does not read what is piped in; to pick among lines, use `asktui choose`"]
