"""A request as an elicitation form, and the filled form as a result.

A question is one field. Other is one of its choices, and a second form then asks for the text.
A document stands in the message, and brings a field for a note. Clients differ in the rules that they
enforce, so each is said in words, and a form that breaks one comes again, filled in as it was.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self

from mcp_types import ElicitRequestFormParams

from asktui._model.answers.reply import Reply
from asktui._model.answers.rows import OptionRow, OtherRow, Row, Rows
from asktui._model.answers.sheet import Refusal, Sheet
from asktui._model.answers.wording import document_in_full, tab_name, terms
from asktui._model.request.request import Option, Request, recommended_of
from asktui._model.result.result import Result
from asktui._model.result.result_text import conclude, failure
from asktui._model.text import safe, unix_lines, well_formed

Content = Mapping[str, object]
_BLANKS: tuple[object, ...] = (None, "", False, [])
_NOTE = "note"


class Widgets(NamedTuple):
    """What a client's forms have."""

    lists: bool = True  # Without them, each row of a multi is a yes or no.
    own_other: bool = False  # It lets the person type in place of any choice.


class Refused(NamedTuple):
    content: Content
    reason: str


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

    def __init__(
        self, request: Request, widgets: Widgets, first: Content | None = None, refused: Refused | None = None
    ) -> None:
        self.request, self._widgets, self.first, self.refused = request, widgets, first, refused
        sheet = Sheet(request)
        fields = [field for index in range(len(request.questions)) for field in _ask(sheet, index, widgets)]
        self._all = self._shown = _named("field", fields)
        if request.document:
            self._all[_NOTE] = _Field(0, {}, _schema("string", "Note", f"About {request.document.name}"))
        if first is not None:
            others = [
                _text_field(sheet, field.question)
                for name, field in self._all.items()
                if any(_takes_text(sheet, field, word) for word in field.given(first.get(name)))
            ]
            self._shown = _named("other", others)
            self._all = self._all | self._shown

    def params(self) -> ElicitRequestFormParams:
        request, count = self.request, len(self.request.questions)
        asked = request.questions[0].question if count == 1 else f"The agent has {count} questions."
        opening = (request.title, request.context, document_in_full(request), asked)
        parts: tuple[str | None, ...] = opening if self.first is None else ("Type your own answer.",)
        parts = (self.refused.reason, *parts) if self.refused and self.first is None else parts
        properties = {name: self._filled_in(name) for name in self._shown}
        required = [
            name
            for name, field in self._shown.items()
            if request.questions[field.question].required
            and field.schema["type"] == "string"
            and name != _NOTE
            and self.first is None
        ]
        return ElicitRequestFormParams(
            message=safe("\n\n".join(filter(None, parts))),
            requested_schema={"type": "object", "properties": properties}
            | ({"required": required} if required else {}),
        )

    def _filled_in(self, name: str) -> dict[str, Any]:
        field, earlier = self._shown[name], self.refused.content.get(name) if self.refused else None
        # Text from a client's own Other cannot be a choice's default.
        fits = earlier is not None and (not field.choices or set(field.given(earlier)) <= set(field.choices))
        return field.schema | ({"default": earlier} if fits else {})

    def typed(self) -> list[str]:
        """The text that earlier forms of this call have brought."""
        content = {**(self.refused.content if self.refused else {}), **(self.first or {})}
        labels = {label for field in self._all.values() for label in field.choices}
        words = (
            word for value in content.values() for word in (value if isinstance(value, list) else [value])
        )
        return [well_formed(word) for word in words if isinstance(word, str) and word and word not in labels]

    def is_untouched(self, content: Content) -> bool:
        return all(
            content.get(name) in (*_BLANKS, self._filled_in(name).get("default")) for name in self._shown
        )

    def accepted(self, content: Content) -> Result | Self:
        """The result, or the form that must follow."""
        try:
            if (
                self.first is None
                and (second := type(self)(self.request, self._widgets, content, self.refused))._shown
            ):
                return second
            return self._result({**content, **(self.first or {})})
        except Refusal as refusal:
            refused = Refused({**content, **(self.first or {})}, str(refusal))
            return type(self)(self.request, self._widgets, None, refused)
        except ValueError as error:
            return failure("error", f"the client's form came back wrong: {error}")

    def _result(self, content: Content) -> Result:
        """Raises Refusal, which names the question."""
        sheet = Sheet(self.request)
        sheet.replies, sheet.has_review = [Reply() for _ in sheet.questions], True  # The form says all.
        try:
            for name, field in self._all.items():
                for word in field.given(content.get(name)):
                    sheet.go_to(field.question)
                    _enter(
                        sheet, field.choices.get(word), well_formed(unix_lines(word)), is_note=name == _NOTE
                    )
            sheet.go_to(len(sheet.questions))
            sheet.submit()
        except Refusal as refusal:
            name = "Not sent" if sheet.reviewing else tab_name(sheet.question, sheet.tab)
            raise Refusal(f"{name}: {refusal}") from None
        assert sheet.ending
        return conclude(self.request, sheet.ending)


def _enter(sheet: Sheet, row: Row | None, text: str, *, is_note: bool) -> None:
    if isinstance(row, OptionRow):
        row.choose(sheet)
    elif row is None and sheet.question.allow_other and text.strip() and not is_note:
        sheet.reply.ticks -= {sheet.other_option}
        sheet.write_draft(text)
        sheet.take_draft()
    elif row is None:  # The note, or text that the client took and that cannot be the answer.
        sheet.reply.note = "\n".join(filter(None, (sheet.reply.note, text)))


def _takes_text(sheet: Sheet, field: _Field, word: str) -> bool:
    sheet.go_to(field.question)
    row = field.choices.get(word)
    return isinstance(row, OtherRow) or (isinstance(row, OptionRow) and row.index == sheet.other_option)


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
    needs_other = (as_switches or not widgets.own_other) and sheet.other_option is None
    rows = Rows(sheet, OptionRow, *[OtherRow] * needs_other)
    choices: dict[str, Row] = {}
    for row in rows:
        label = safe(row.label(sheet))
        while label in choices:  # Two that differ only in what cannot be shown.
            label += "'"
        choices[label] = row
    labels = list(choices)
    recommended = [labels[option] for option in sorted({*recommended_of(question), *sheet.presets[index]})]
    disabled = [labels[at] for at, option in enumerate(question.options) if option.disabled]
    choices = {label: row for label, row in choices.items() if label not in disabled}
    labels = list(choices)
    asked = [question.context, question.question, question.unknown_fields, terms(sheet, index)]
    asked += [f"Cannot be chosen: {label}" for label in disabled]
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
    hint = None if question.default else question.placeholder
    lines = (question.context, question.question, question.unknown_fields, hint, terms(sheet, index))
    schema = _schema("string", tab_name(question, index), *lines)
    return _Field(index, {}, schema | ({"default": question.default} if question.default else {}))


def _explained(option: Option) -> str:
    details = "\n".join(filter(None, (option.description, option.preview)))
    return details and f"{option.label}: {details}"


def _schema(kind: str, title: str, *lines: str | None) -> dict[str, Any]:
    description = "\n".join(filter(None, lines))
    return {"type": kind, "title": safe(title), **({"description": safe(description)} if description else {})}
