"""A document as one plain text, for where there is no reader: plain lines, and a host's menus and forms."""

from __future__ import annotations

from collections.abc import Iterator

from asktui._model.documents.change import Change, FileChange
from asktui._model.documents.display import ChangeDisplay, Gap, LineRow
from asktui._model.documents.rounds import Round, Thread
from asktui._model.documents.shelf import headline
from asktui._model.text import well_formed

_SIGNS = {"context": " ", "added": "+", "removed": "-"}


def in_full(this_round: Round) -> str:
    text = this_round.text
    if isinstance(text, Change):
        parts = [headline(text), "\n".join(map(_listed, text.files)), *_parts(text)]
    else:
        parts = [text.name, this_round.document.text.rstrip()]
    parts += [this_round.summary(), *map(_thread, this_round.threads)]
    return well_formed("\n\n".join(filter(None, parts)))


def _listed(file: FileChange) -> str:
    added, removed = file.counts
    facts = [*file.happened(), file.made_by_tool, f"+{added:,} -{removed:,}" if file.headers else ""]
    return f"{_name(file)}: {', '.join(filter(None, facts))}"


def _name(file: FileChange) -> str:
    return file.path.replace("\n", " ")


def _parts(change: Change) -> Iterator[str]:
    """Only the lines near each change, as the reader shows them."""
    display = ChangeDisplay(change, lambda _: False, lambda _: ())
    for part in change.parts:
        if not isinstance(part, FileChange):
            yield part.text.strip("\n")
        elif part.headers:
            yield "\n".join([f"=== {_name(part)}", *_lines(display, part)])


def _lines(display: ChangeDisplay, file: FileChange) -> Iterator[str]:
    for row in display.rows_in(file):
        if isinstance(row, Gap):
            yield f"… {row.heading}".rstrip()
        elif isinstance(row, LineRow):
            line = row.line
            text = line.text.removesuffix("\r") if file.is_crlf else line.text
            yield f"{line.new or line.old or '':>{file.digits}} {_SIGNS[line.kind]}{text}"


def _thread(thread: Thread) -> str:
    """Each line says who wrote it."""
    lines = [f"{thread.id} {thread.where} ({thread.state})" if thread.id else thread.where]
    for said in thread.said:
        lines += [f"  {'Agent' if said.by_agent else 'You'}: {line}" for line in said.words.splitlines()]
    return "\n".join(filter(None, lines))
