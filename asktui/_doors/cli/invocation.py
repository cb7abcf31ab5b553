"""What a command is given: its parsed command line, and the streams for its result and its messages."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from asktui._model.result.result import BARE_FORMATS, EXIT_CODES, FAILURES, NO, Result, failure, with_warnings
from asktui._model.settings import SETTINGS
from asktui._model.text import safe, to_json
from asktui._system.descriptors import STDERR, STDOUT, is_terminal
from asktui._system.terminal.device import write_all
from asktui._system.terminal.interrupts import Interrupts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._model.call import Call


def is_flag(word: str) -> bool:
    return word.startswith("-") and word != "-"


def say(text: str) -> None:
    """On stdout, in UTF-8 under any locale. Only a terminal gets control characters made inert."""
    if is_terminal(STDOUT):
        text = safe(text)
    write_all(STDOUT, text.encode("utf-8", "replace"))


def complain(text: str) -> None:
    try:
        write_all(STDERR, f"asktui: {safe(text)}\n".encode("utf-8", "replace"))
    except OSError:
        return


def was_read(result: Result, exit_status: int) -> bool:
    """Whether answers that were just printed have reached the caller, so that their draft can go."""
    if not result.answers or result.replayed or is_terminal(STDOUT):
        return True
    from asktui._system.terminal.backlog import stdout_gets_read

    return stdout_gets_read(exit_status)


class Output:
    """Prints one result, and knows the exit status that goes with it."""

    def __init__(self, format: str, *, transcript_field: bool = False) -> None:
        self._format = format
        self._holds_only_answers = format not in ("json", "text")
        self._transcript_field = transcript_field
        self.call: Call | None = None
        self.sent: Sequence[object] = ()
        self.unsent: Sequence[str] = ()
        self.late_warnings: Callable[[], list[str]] = list  # What can be told only at the end.
        self.overtaken: Callable[[], str] = str  # Why an approval no longer holds, if it does not.
        self.status: int | None = None

    def deliver(self, result: Result) -> bool:
        """Whether it has reached the caller."""
        if self._would_pass_for_an_answer(result):
            self.deliver(failure("timeout").replace(timed_out=True, warnings=result.warnings))
            return False
        result = with_warnings(result, self.late_warnings())
        self.status = self.call.exit_status(result) if self.call else EXIT_CODES[result.status]
        if self.status == 0 and (reason := self.overtaken()):
            result = with_warnings(result, [reason])
            self.status = NO
        self._tell_on_stderr(result)
        try:
            say(self._text(result))
        except OSError as error:
            caller_has_gone = isinstance(error, ConnectionError) or result.status == "dismissed"
            self.status = EXIT_CODES["dismissed" if caller_has_gone else "error"]
            complain(f"the result could not be written ({error.strerror})")
            return False
        if self._holds_only_answers and result.status == "chat":
            return False  # It has no place for what was entered before a chat, so the draft has to stay.
        return was_read(result, self.status)

    def _tell_on_stderr(self, result: Result) -> None:
        """What went wrong, and what the format has no place for."""
        from asktui._model.result.result_text import comment_lines, note_lines

        for warning in result.warnings:
            complain(f"warning: {warning}")
        is_left_out = self._holds_only_answers and (result.ticket or result.message)
        if result.status in FAILURES or is_left_out:
            complain(result.text)
        if self._format not in BARE_FORMATS or result.status != "answered":
            return
        if result.timed_out:
            complain("warning: the countdown ended, so what was not answered has its default")
        written = [line for answer in result.answers for line in note_lines(answer)]
        written += comment_lines(result.comments)
        if written:
            complain("\n".join(["the user also wrote:", *written]))

    def _would_pass_for_an_answer(self, result: Result) -> bool:
        """`asktui wait` may print in a bare format what was asked for another."""
        if not result.timed_out or self._format not in BARE_FORMATS:
            return False
        if not self.call or not self.call.marks_answers:
            return False
        from asktui._model.answers.at_zero import needs_no_mark

        return not all(map(needs_no_mark, self.call.request.questions, result.answers))

    def _text(self, result: Result) -> str:
        from asktui._model.result.formats import formatted
        from asktui._model.result.transcript import transcript

        request = self.call.request if self.call else None
        if self._transcript_field and self._format == "json" and request:
            fields = result.to_dict()
            fields["transcript"] = transcript(request, result, self.unsent)
            return to_json(fields) + "\n"
        return formatted(self._format, result, request, self.sent)


class UsageError(Exception):
    pass


class Invocation:
    """The parser sets what was given. The defaults stand here, so that a bare command needs no parser."""

    command = "ask"
    prints_result = True

    # Plain words.
    request: str | None = None
    ticket = ""
    agent = ""
    shell = ""
    words: Sequence[str] = ()

    # One question, without JSON.
    question: str | None = None
    option: Sequence[str] | None = None
    recommended: Sequence[str] | None = None
    title: str | None = None
    context: str | None = None
    default: str | None = None
    placeholder: str | None = None
    type: str | None = None
    multi = False
    no_other = False
    secret = False
    required = False

    # `review`.
    staged = False
    branch = False
    git: str | None = None
    path: Sequence[str] | None = None
    reply: Sequence[str] | None = None

    # The result.
    format = "json"
    max_wait: float | None = None
    transcript_field = False

    # `replay`.
    keys = ""
    size = "100x30"
    cast: str | None = None
    frames: str | None = None

    # `history`, `status` and `keys`.
    all = False
    json = False
    clear = False
    check = False

    # `setup`.
    dry_run = False
    remove = False
    replace_builtin = False
    plans = False
    forms = False
    print_entry = False

    def __init__(self, output: Output, interrupts: Interrupts) -> None:
        self.output = output
        self.interrupts = interrupts

    @property
    def flags(self) -> dict[str, object]:
        """The settings that were given."""
        return {name: getattr(self, name) for name in SETTINGS if hasattr(self, name)}
