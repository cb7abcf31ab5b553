"""A request's document: sent whole, named by a path, or read from git. The caller's side reads those two."""

from __future__ import annotations

from asktui._model.documents.shelf import change_in
from asktui._model.request.object_reader import ObjectReader, clean, describe
from asktui._model.request.request import (
    APPROVE,
    CHANGES,
    MAX_DOCUMENT_BYTES,
    Annotation,
    Document,
    InvalidRequest,
    Sources,
    ThreadReply,
)
from asktui._model.request.shapes import as_object
from asktui._model.spelling import as_boolean
from asktui._model.text import decode_text, one_line, unix_lines, well_formed

VERDICT = {
    "id": "verdict",
    "question": "Do you approve?",
    "required": True,
    "options": [{"label": "Approve", "value": APPROVE}, {"label": "Request changes", "value": CHANGES}],
}
_MOST_REMARKS = 2000
_MOST_PATHS = 1000


def document_in(request: ObjectReader, sources: Sources) -> Document | None:
    given = [field for field in ("document", "reviewFile") if field in request]
    revisions = _revisions(request)
    if revisions:
        given.append("reviewGit")
    if len(given) > 1:
        raise request.refuse(given[1], f'is given beside "{given[0]}"; send one of them')
    if "reviewPaths" in request and given != ["reviewGit"] and _paths(request):
        raise request.refuse("reviewPaths", 'narrows only "reviewGit"; send that too, or leave this out')

    if revisions:
        paths = _paths(request)
        try:
            return checked(sources.git(revisions, paths))
        except ValueError as error:
            raise request.refuse("reviewGit", str(error)) from None
    if "reviewFile" in request:
        path = request.text("reviewFile") or ""
        try:
            return document_of(path, sources.file(path))
        except (OSError, ValueError) as error:
            raise unreadable(path, error, "reviewFile: ") from None
    return _sent_document(request) if given else None


def _revisions(request: ObjectReader) -> str:
    value = request.get("reviewGit")
    if value is None or isinstance(value, bool) or str(value).lower() in ("true", "false"):
        return "uncommitted" if as_boolean(value) else ""
    return (request.text("reviewGit") or "").strip()


def _paths(request: ObjectReader) -> list[str]:
    value = request.get("reviewPaths")
    if isinstance(value, str) and not value.startswith('["'):
        return [value]
    paths = request.items("reviewPaths")
    if len(paths) > _MOST_PATHS or not all(isinstance(path, str) and path for path in paths):
        raise request.refuse("reviewPaths", f'must be a list of up to {_MOST_PATHS:,} paths, like ["src"]')
    return list(map(str, paths))


def _sent_document(request: ObjectReader) -> Document:
    sent = as_object(request.get("document"), "text", "document")
    fields = ObjectReader(sent, "document", "document", request.warnings)
    text = fields.get("text")
    if not isinstance(text, str):  # Only a string keeps a diff's line ends, and may be longer than a field.
        text = fields.text("text")
    if not text:
        raise request.refuse("document", 'has no text; send {"name": "plan.md", "text": "…"}')
    document = Document(
        name=fields.line("name") or "document",
        text=text,
        git=fields.line("git") or "",
        whole_files=bool(fields.flag("wholeFiles")),
        narrowed=bool(fields.flag("narrowed")),
        head=fields.line("head") or "",
    )
    try:
        return checked(document)
    except ValueError as error:
        raise request.refuse("document", str(error)) from None


def document_of(name: str, data: bytes) -> Document:
    """Raises ValueError, with the cause."""
    name = one_line(well_formed(name))
    try:
        text = decode_text(data)
    except ValueError:
        # A diff holds its files' bytes, whatever their encodings are. Anything else has to be Unicode.
        text = data.decode(errors="surrogateescape").removeprefix("\ufeff")
        if "\0" not in text and len(data) <= MAX_DOCUMENT_BYTES and not _is_diff(Document(name, text)):
            raise
    if "\0" in text:
        raise ValueError("is binary; only text can be reviewed")
    if not text.strip():
        raise ValueError("is empty, so there is nothing to review")
    if len(data) > MAX_DOCUMENT_BYTES:
        raise ValueError(too_large(text))
    return checked(Document(name, text if "\n" in text else unix_lines(text)))


def checked(document: Document) -> Document:
    """A diff keeps its line ends and odd bytes, which may be the change. Raises ValueError with the cause."""
    if len(document.text) > MAX_DOCUMENT_BYTES:
        raise ValueError(too_large(document.text))
    name = one_line(well_formed(document.name))
    if _is_diff(document):
        return document.replace(name=name)
    return document.replace(name=name, text=clean(document.text))


def _is_diff(document: Document) -> bool:
    return change_in(document) is not None


def too_large(text: str) -> str:
    from asktui._model.documents.diff_paths import largest_file

    largest = largest_file(text)
    if not largest:
        return "is larger than the limit of 64 MiB; review a part of it"
    return f"is larger than the limit of 64 MiB, and its largest file is {largest}; review a part of it"


def unreadable(name: str, error: OSError | ValueError, field: str = "") -> InvalidRequest:
    cause = (error.strerror or "").lower() if isinstance(error, OSError) else error
    return InvalidRequest(well_formed(f"{field}{name[:200]}: {cause}"))


def replies_in(request: ObjectReader) -> tuple[ThreadReply, ...]:
    given = request.get("replies")
    if isinstance(given, dict) and "text" not in given and "item" not in given:  # {"c1": "Done."}
        items: list[object] = [{"id": name, "text": text} for name, text in given.items()]
    else:
        items = request.items("replies")
    replies = []
    for fields in _objects(request, "replies", "reply", items):
        name = fields.line("id")
        if not name:
            raise fields.refuse("id", 'is missing; give the id of the comment, like "c1"')
        replies.append(ThreadReply(f"c{name}" if name.isdecimal() else name.lower(), _said(fields)))
    return tuple(replies)


def annotations_in(request: ObjectReader) -> tuple[Annotation, ...]:
    annotations = []
    for fields in _objects(request, "annotations", "annotation", request.items("annotations")):
        line = fields.line("line")
        if line and not (line.isascii() and line.isdecimal() and len(line) < 10):
            raise fields.refuse("line", f"must be a line's number, from 1, not {describe(line)}")
        annotations.append(Annotation(_said(fields), int(line) if line else None, fields.text("source")))
    return tuple(annotations)


def _objects(request: ObjectReader, field: str, level: str, items: list[object]) -> list[ObjectReader]:
    if len(items) > _MOST_REMARKS:
        raise request.refuse(field, f"{len(items):,} are over the limit of {_MOST_REMARKS:,}")
    readers = []
    for index, item in enumerate(items):
        path = f"{field}[{index}]"
        readers.append(ObjectReader(as_object(item, "text", path), level, path, request.warnings))
    return readers


def _said(fields: ObjectReader) -> str:
    text = fields.text("text")
    if not text:
        raise fields.refuse("text", "is missing; send what the person is to read")
    return text
