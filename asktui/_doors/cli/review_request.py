"""What `asktui review` is to show: a file, what is piped in, or a change from git."""

from asktui._doors.cli.invocation import Invocation, UsageError, complain
from asktui._doors.cli.sources import as_typed
from asktui._model.request.document import checked, document_of, unreadable
from asktui._model.request.parse import Understood, understand
from asktui._model.request.request import MAX_DOCUMENT_BYTES, Document, InvalidRequest
from asktui._model.settings import Settings
from asktui._model.text import well_formed
from asktui._system.descriptors import STDIN, is_readable_within, is_terminal, read_to_end
from asktui._system.project_files import anywhere, regular_file

_BRIEFLY = 0.3  # Seconds.
_UNEXPLAINED = 2.0


def read_review(run: Invocation, settings: Settings) -> Understood:
    replies = [_reply(word) for word in run.reply or ()]
    return understand({"document": _document(run, settings), "replies": replies})


def changed_unseen(run: Invocation, settings: Settings, shown: Document | None) -> str:
    """An agent or an editor may have gone on while the person read. Empty if nothing differs."""
    if shown is None or not shown.git:
        return ""
    from asktui._model.documents.diff_paths import path_of, sections
    from asktui._model.documents.rounds import named
    from asktui._system.git import NothingToReview

    try:
        now = _from_git(run, settings)
    except NothingToReview:
        return ""
    except ValueError as error:
        return f"the change cannot be read again, so the approval may not cover it: {error}"
    seen = set(sections(shown.text))
    paths = [path_of(section) or "the message" for section in sections(now.text) if section not in seen]
    if not paths:
        return ""
    return f"{named(paths)} changed during the review, so the approval does not cover it; review it again"


def _reply(word: str) -> dict[str, str]:
    name, _, text = as_typed(word).partition("=")
    if not (name.strip() and text.strip()):
        raise UsageError('--reply takes ID=TEXT, as in --reply "c1=Done: it is 7 days now."')
    return {"id": name, "text": text}


def _document(run: Invocation, settings: Settings) -> Document:
    named = {
        "FILE": run.request is not None,
        "--staged": run.staged,
        "--branch": run.branch,
        "--git": run.git,
    }
    given = [name for name, value in named.items() if value]
    if len(given) > 1:
        raise UsageError(f"give {given[0]} or {given[1]}, not both")
    if run.request is not None and run.path:
        raise UsageError(
            "--path narrows a change from git; leave out FILE, and give each path its own --path"
        )
    if run.git == "":
        raise UsageError("--git is empty; name a commit, or a range such as main..HEAD")

    if run.request == "-" and is_terminal(STDIN):
        raise UsageError("nothing is piped in; `asktui review` alone shows the uncommitted work")
    if run.request == "-":
        return _text("stdin", read_to_end(STDIN, MAX_DOCUMENT_BYTES))
    if run.request is not None:
        return _file(run.request)
    may_be_piped = not (given or run.path or settings.via == "stdio")
    if may_be_piped and (piped := _piped_in()):
        return _text("stdin", piped)
    return _change(run, settings)


def _file(path: str) -> Document:
    try:
        data = regular_file(path)
    except (OSError, ValueError) as error:
        is_folder = isinstance(error, ValueError)
        cure = "for a part of the uncommitted work, use --path" if is_folder else "for a commit, use --git"
        raise InvalidRequest(f"{unreadable(as_typed(path), error)}; {cure}") from None
    return _text(as_typed(path), data)


def _text(name: str, data: bytes) -> Document:
    try:
        return document_of(name, data)
    except ValueError as error:
        raise unreadable(name, error) from None


def _change(run: Invocation, settings: Settings) -> Document:
    try:
        return _from_git(run, settings)
    except ValueError as error:
        raise InvalidRequest(well_formed(str(error))) from None


def _from_git(run: Invocation, settings: Settings) -> Document:
    what = run.git or "uncommitted"
    if run.staged:
        what = "staged"
    elif run.branch:
        what = "branch"
    return checked(anywhere(settings.state_dir).git(what, run.path or ()))


def _piped_in() -> bytes:
    """An agent's shell may leave stdin open for ever, while a command before a `|` may only be slow."""
    if is_terminal(STDIN):
        return b""
    if not is_readable_within(STDIN, 0):
        from asktui._system.processes import is_fed_by_pipeline

        if not is_fed_by_pipeline():
            return read_to_end(STDIN, MAX_DOCUMENT_BYTES) if is_readable_within(STDIN, _BRIEFLY) else b""
        if not is_readable_within(STDIN, _UNEXPLAINED):
            complain("waiting for what is piped in; for the uncommitted work, add --git uncommitted")
    return read_to_end(STDIN, MAX_DOCUMENT_BYTES)
