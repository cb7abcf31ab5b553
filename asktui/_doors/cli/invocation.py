"""What a command is given: its parsed command line, and the streams for its result and its messages."""

import os
from collections.abc import Callable, Sequence

from asktui._model.call import Call
from asktui._model.result.result import BARE_FORMATS, EXIT_CODES, FAILURES, Result
from asktui._model.result.result_text import comment_lines, failure, note_lines, to_json, with_warnings
from asktui._model.settings import SETTINGS
from asktui._model.text import safe
from asktui._system.terminal.device import write_all
from asktui._system.terminal.interrupts import Interrupts


def say(text: str) -> None:
    """On stdout, in UTF-8 under any locale. Only a terminal gets control characters made inert."""
    write_all(1, (safe(text) if os.isatty(1) else text).encode("utf-8", "replace"))


def complain(text: str) -> None:
    try:
        write_all(2, f"asktui: {safe(text)}\n".encode("utf-8", "replace"))
    except OSError:
        return


def was_read(result: Result, exit_status: int) -> bool:
    """Whether answers that were just printed have reached the caller, so that their draft can go."""
    if not result.answers or result.replayed or os.isatty(1):
        return True
    from asktui._system.terminal.backlog import stdout_gets_read

    return stdout_gets_read(exit_status)


class Output:
    """Prints one result, and knows the exit status that goes with it."""

    def __init__(self, format: str, *, transcript_field: bool = False) -> None:
        self._format, self._transcript_field = format, transcript_field
        self.call: Call | None = None
        self.sent: Sequence[object] = ()
        self.unsent: Sequence[str] = ()
        self.late_warnings: Callable[[], list[str]] = list  # What can be told only at the end.
        self.status: int | None = None

    def deliver(self, result: Result) -> bool:
        """Whether it has reached the caller."""
        if self._would_pass_for_an_answer(result):
            self.deliver(failure("timeout").replace(timed_out=True, warnings=result.warnings))
            return False
        result = with_warnings(result, self.late_warnings())
        self.status = self.call.exit_status(result) if self.call else EXIT_CODES[result.status]
        answers_only = self._format not in ("json", "text")
        for warning in result.warnings:
            complain(f"warning: {warning}")
        if result.status in FAILURES or ((result.ticket or result.message) and answers_only):
            complain(result.text)
        if self._format in BARE_FORMATS and result.status == "answered":
            if result.timed_out:
                complain("warning: the countdown ended, so what was not answered has its default")
            said = [line for answer in result.answers for line in note_lines(answer)]
            if said := [*said, *comment_lines(result.comments)]:
                complain("\n".join(["the user also wrote:", *said]))
        try:
            say(self._text(result))
        except OSError as error:
            gone = isinstance(error, ConnectionError) or result.status == "dismissed"
            self.status = EXIT_CODES["dismissed" if gone else "error"]
            complain(f"the result could not be written ({error.strerror})")
            return False
        # Those formats have no place for what was entered before a chat, so its draft has to stay.
        return not (answers_only and result.status == "chat") and was_read(result, self.status)

    def _would_pass_for_an_answer(self, result: Result) -> bool:
        """`asktui wait` may print in a bare format what was asked for another."""
        if not (self.call and self.call.marks_answers and self._format in BARE_FORMATS and result.timed_out):
            return False
        from asktui._model.answers.at_zero import needs_no_mark

        return not all(map(needs_no_mark, self.call.request.questions, result.answers))

    def _text(self, result: Result) -> str:
        from asktui._model.result.formats import formatted
        from asktui._model.result.transcript import transcript

        request = self.call.request if self.call else None
        if self._transcript_field and self._format == "json" and request:
            return to_json(result.to_dict() | {"transcript": transcript(request, result, self.unsent)}) + "\n"
        return formatted(self._format, result, request, self.sent)


class UsageError(Exception):
    pass


class Invocation:
    """The defaults stand here, so that a command line with no flags needs no parser."""

    command = "ask"
    request: str | None = None
    question: str | None = None
    option: Sequence[str] | None = None
    recommended: Sequence[str] | None = None
    title: str | None = None
    context: str | None = None
    default: str | None = None
    placeholder: str | None = None
    type: str | None = None
    multi = no_other = secret = required = False
    format = "json"
    max_wait: float | None = None
    transcript_field = False
    ticket = agent = shell = keys = ""
    words: Sequence[str] = ()
    size = "100x30"
    cast: str | None = None
    frames: str | None = None
    all = json = clear = False
    check = dry_run = remove = replace_builtin = plans = forms = print_entry = False

    def __init__(self, output: Output, interrupts: Interrupts) -> None:
        self.output, self.interrupts = output, interrupts

    @property
    def flags(self) -> dict[str, object]:
        """The settings that were given."""
        return {name: value for name in SETTINGS if (value := getattr(self, name, None)) is not None}
