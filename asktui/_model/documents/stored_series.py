"""A series as bytes, in format 1: a line of JSON, and then the text of its last round."""

from __future__ import annotations

import json
import zlib

from asktui._model.documents.rounds import Said, Series, Thread
from asktui._model.documents.source_text import Place
from asktui._model.request.request import Document

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1


def stored_series(series: Series) -> bytes:
    document = series.document
    text = document.text.encode(errors="surrogatepass")
    facts = {
        "version": VERSION,
        "folder": series.folder,
        "agent": series.agent,
        "conversation": series.conversation,
        "name": document.name,
        "git": document.git,
        "wholeFiles": document.whole_files,
        "head": document.head,
        "checksum": zlib.crc32(text),
        "rounds": series.rounds,
        "nextId": series.next_id,
        "viewed": dict(series.viewed),
        "threads": list(map(_stored_thread, series.threads)),
    }
    return json.dumps(facts, ensure_ascii=False).encode(errors="surrogatepass") + b"\n" + text


def read_series(data: bytes) -> Series:
    """Raises ValueError, LookupError, TypeError or OverflowError if it is damaged."""
    first_line, _, text = data.partition(b"\n")
    facts = json.loads(first_line)
    if facts["version"] != VERSION or facts["checksum"] != zlib.crc32(text):
        raise ValueError("another version, or a text that was cut short")
    document = Document(
        name=str(facts["name"]),
        text=text.decode(errors="surrogatepass"),
        git=str(facts["git"]),
        whole_files=bool(facts["wholeFiles"]),
        head=str(facts.get("head", "")),
    )
    return Series(
        document=document,
        rounds=int(facts["rounds"]),
        next_id=int(facts["nextId"]),
        threads=list(map(_read_thread, facts["threads"])),
        viewed={str(path): str(mark) for path, mark in dict(facts["viewed"]).items()},
        folder=str(facts["folder"]),
        agent=str(facts["agent"]),
        conversation=str(facts["conversation"]),
    )


def _stored_thread(thread: Thread) -> dict[str, Any]:
    place = thread.place
    return {
        "id": thread.id,
        "place": [place.source, place.line, place.end_line, place.side, place.scope, place.commit],
        "quote": thread.quote,
        "fate": thread.fate,
        "said": [[said.by_agent, said.text, said.suggestion] for said in thread.said],
    }


def _read_thread(stored: dict[str, Any]) -> Thread:
    source, line, end_line, side, scope, commit = stored["place"]
    place = Place(str(source), int(line), int(end_line), _text(side), _text(scope), _text(commit))
    said = tuple(
        Said(bool(agent), str(text), _text(suggestion)) for agent, text, suggestion in stored["said"]
    )
    name = str(stored["id"])
    if not (said and name[1:].isdecimal() and 0 < place.line <= place.end_line):
        raise ValueError("a thread that was never written")
    return Thread(name, place, str(stored["quote"]), said, str(stored["fate"]))


def _text(value: object) -> str | None:
    return None if value is None else str(value)
