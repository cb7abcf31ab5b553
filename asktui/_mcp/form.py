"""A request as an elicitation form, and the filled form as a result.

A question is one field. Other is one of its choices, and a second form then asks for the text.
A document stands in the message, and brings a field for a note.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self

from mcp_types import ElicitRequestFormParams

from asktui._answers.rows import OptionRow, OtherRow, Row, Rows
from asktui._answers.sheet import Sheet
from asktui._answers.wording import document_in_full, tab_name
from asktui._request.model import Option, Request, recommended_of
from asktui._result.model import Result
from asktui._result.text import conclude, failure
from asktui._text import safe, unix_lines, well_formed

Content = Mapping[str, object]
_BLANKS: tuple[object, ...] = (None, "", False, [])
_NOTE = "note"


class Widgets(NamedTuple):
    """What a client's forms have."""

    lists: bool = True  # Without them, each row of a multi is a yes or no.
    own_other: bool = False  # It lets the person type in place of any choice.


class _Field(NamedTuple):
    question: int
    choices: dict[str, Row]  # By their labels. With none, it takes text.
    schema: dict[str, Any]

    def given(self, value: object) -> list[str]:
        """The labels that were chosen, and whatever was typed."""
        if value in _BLANKS:
            return []
        if value is True and self.schema["type"] == "boolean":
            return list(self.choices)
        words = value if isinstance(value, list) and self.schema["type"] == "array" else [value]
        if self.schema["type"] == "boolean" or not all(isinstance(word, str) for word in words):
            raise ValueError(f'"{self.schema["title"]}" is not of the type {self.schema["type"]}')
        return list(dict.fromkeys(map(str, words)))


class Form:
    """With `first`, which is what the first form brought, this is the second."""

    def __init__(self, request: Request, widgets: Widgets, first: Content | None = None) -> None:
        self.request, self._widgets, self.first = request, widgets, first
        sheet = Sheet(request)
        fields = [field for index in range(len(request.questions)) for field in _ask(sheet, index, widgets)]
        self._all = self._shown = _named("field", fields)
        if request.document:
            self._all[_NOTE] = _Field(0, {}, _schema("string", "Note", f"About {request.document.name}"))
        if first is not None:
            others = [
                _text_field(sheet, field.question)
                for name, field in self._all.items()
                if any(isinstance(field.choices.get(word), OtherRow) for word in field.given(first.get(name)))
            ]
            self._shown = _named("other", others)
            self._all = self._all | self._shown

    def params(self) -> ElicitRequestFormParams:
        request, count = self.request, len(self.request.questions)
        asked = request.questions[0].question if count == 1 else f"The agent has {count} questions."
        opening = (request.title, request.context, document_in_full(request), asked)
        parts = opening if self.first is None else ("Type your own answer.",)
        properties = {name: field.schema for name, field in self._shown.items()}
        return ElicitRequestFormParams(
            message=safe("\n\n".join(filter(None, parts))),
            requested_schema={"type": "object", "properties": properties},
        )

    def is_untouched(self, content: Content) -> bool:
        return all(
            content.get(name) in (*_BLANKS, field.schema.get("default"))
            for name, field in self._shown.items()
        )

    def accepted(self, content: Content) -> Result | Self:
        """The result, or the form that must follow."""
        try:
            if self.first is None and (second := type(self)(self.request, self._widgets, content))._shown:
                return second
            return self._result({**content, **(self.first or {})})
        except ValueError as error:
            return failure("error", f"the client's form came back wrong: {error}")

    def _result(self, content: Content) -> Result:
        sheet = Sheet(self.request)
        for name, field in self._all.items():
            for word in field.given(content.get(name)):
                sheet.go_to(field.question)
                row, text = field.choices.get(word), well_formed(unix_lines(word))
                if isinstance(row, OptionRow):
                    row.choose(sheet)
                elif row is None and sheet.question.allow_other and name != _NOTE:
                    sheet.write_draft(text)
                    sheet.confirm_draft()
                elif row is None:  # The note, or text that the client took and that cannot be the answer.
                    sheet.reply.note = "\n".join(filter(None, (sheet.reply.note, text)))
        sheet.submit()
        assert sheet.ending
        return conclude(self.request, sheet.ending)


def _named(prefix: str, fields: list[_Field]) -> dict[str, _Field]:
    # Some clients show the fields in the order of their names.
    width = len(str(len(fields)))
    return {f"{prefix}{number:0{width}}": field for number, field in enumerate(fields, 1)}


def _ask(sheet: Sheet, index: int, widgets: Widgets) -> Iterator[_Field]:
    sheet.go_to(index)
    question, name = sheet.question, tab_name(sheet.question, index)
    if not question.options:
        yield _text_field(sheet, index)
        return
    as_switches = question.multi and not widgets.lists
    rows = Rows(sheet, OptionRow, *[OtherRow] * (as_switches or not widgets.own_other))
    choices: dict[str, Row] = {}
    for row in rows:
        label = safe(row.label(sheet))
        while label in choices:  # Two that differ only in what cannot be shown.
            label += "'"
        choices[label] = row
    labels = list(choices)
    recommended = [labels[option] for option in recommended_of(question)]
    asked = [question.context, question.question]
    if as_switches:
        for label, row in choices.items():
            about = _explained(row.option(sheet)) if isinstance(row, OptionRow) else None
            schema = _schema("boolean", f"{name}: {label}", *asked, about or label)
            yield _Field(index, {label: row}, schema | {"default": label in recommended})
        return
    schema = _schema(
        "array" if question.multi else "string", name, *asked, *map(_explained, question.options)
    )
    schema |= {"items": {"type": "string", "enum": labels}} if question.multi else {"enum": labels}
    if recommended:
        schema["default"] = recommended if question.multi else recommended[0]
    yield _Field(index, choices, schema)


def _text_field(sheet: Sheet, index: int) -> _Field:
    question = sheet.questions[index]
    lines = (question.context, question.question, question.placeholder)
    return _Field(index, {}, _schema("string", tab_name(question, index), *lines))


def _explained(option: Option) -> str:
    details = "\n".join(filter(None, (option.description, option.preview)))
    return details and f"{option.label}: {details}"


def _schema(kind: str, title: str, *lines: str | None) -> dict[str, Any]:
    description = "\n".join(filter(None, lines))
    return {"type": kind, "title": safe(title), **({"description": safe(description)} if description else {})}
