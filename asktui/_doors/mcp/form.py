"""A request as an elicitation form, and the filled form as a result.

A question is one field. Other is one of its choices, and a second form then asks for the text.
A document stands in the message, and brings a field for a note. Clients differ in the rules that they
enforce, so each is said in words, and a form that breaks one comes again, filled in as it was.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from asktui._doors.mcp.form_fields import BLANKS, Field, Widgets, fields_for, note_field, text_field
from asktui._model.answers.reply import Reply
from asktui._model.answers.rows import OptionRow, OtherRow
from asktui._model.answers.sheet import Refusal, Sheet
from asktui._model.answers.wording import document_in_full, tab_name
from asktui._model.request.request import Request
from asktui._model.result.result import Result, failure
from asktui._model.result.result_text import conclude
from asktui._model.text import safe, unix_lines, well_formed

Content = Mapping[str, object]  # What a filled form holds, by the fields' names.
_NOTE = "note"


class Refused(NamedTuple):
    """An earlier try, and the rule that it broke."""

    content: Content
    reason: str


class Form:
    """With `first`, which is what the first form brought, this is the second."""

    def __init__(
        self, request: Request, widgets: Widgets, first: Content | None = None, refused: Refused | None = None
    ) -> None:
        self.request = request
        self.first = first
        self.refused = refused
        self._widgets = widgets
        sheet = Sheet(request)
        first_fields = _first_fields(sheet, request, widgets)
        self._shown = first_fields if first is None else _other_fields(sheet, first_fields, first)
        self._of_both_forms = first_fields | self._shown

    def params(self) -> dict[str, Any]:
        schema = {"type": "object", "properties": {name: self._filled_in(name) for name in self._shown}}
        required = [name for name in self._shown if self._is_required(name)]
        return {
            "message": safe(self._message()),
            "requestedSchema": {**schema, "required": required} if required else schema,
        }

    def typed(self) -> list[str]:
        """The text that earlier forms of this call have brought."""
        content = self._with_first(self.refused.content if self.refused else {})
        words: list[object] = []
        for value in content.values():
            words += value if isinstance(value, list) else [value]
        labels = {label for field in self._of_both_forms.values() for label in field.choices}
        return [well_formed(word) for word in words if isinstance(word, str) and word and word not in labels]

    def is_untouched(self, content: Content) -> bool:
        for name in self._shown:
            value = content.get(name)
            if value not in BLANKS and value != self._filled_in(name).get("default"):
                return False
        return True

    def accepted(self, content: Content) -> Result | Form:
        """The result, or the form that must follow."""
        whole = self._with_first(content)
        try:
            if self.first is None:
                second = Form(self.request, self._widgets, first=content, refused=self.refused)
                if second._shown:
                    return second
            return self._result(whole)
        except Refusal as refusal:
            return Form(self.request, self._widgets, refused=Refused(whole, str(refusal)))
        except ValueError as error:
            return failure("error", f"the client's form came back wrong: {error}")

    def _with_first(self, content: Content) -> Content:
        return {**content, **(self.first or {})}

    def _message(self) -> str:
        if self.first is not None:
            return "Type your own answer."
        request = self.request
        count = len(request.questions)
        asked = request.questions[0].question if count == 1 else f"The agent has {count} questions."
        complaint = self.refused.reason if self.refused else None
        parts = (complaint, request.title, request.context, document_in_full(Sheet(request)), asked)
        return "\n\n".join(filter(None, parts))

    def _is_required(self, name: str) -> bool:
        field = self._shown[name]
        if self.first is not None or name == _NOTE or field.schema["type"] != "string":
            return False
        return self.request.questions[field.question].required

    def _filled_in(self, name: str) -> dict[str, Any]:
        """The field's schema, with what an earlier try held as its default."""
        field = self._shown[name]
        earlier = self.refused.content.get(name) if self.refused else None
        if earlier is None:
            return field.schema
        if field.choices and any(word not in field.choices for word in field.given(earlier)):
            return field.schema  # Text from a client's own Other cannot be a choice's default.
        return field.schema | {"default": earlier}

    def _result(self, content: Content) -> Result:
        """Raises Refusal, which names the question."""
        sheet = Sheet(self.request)
        # The form says all: nothing starts ticked, and no answer submits before the rest are in.
        sheet.replies = [Reply() for _ in sheet.questions]
        sheet.has_review = True
        try:
            for name, field in self._of_both_forms.items():
                for word in field.given(content.get(name)):
                    _enter(sheet, field, word, is_note=name == _NOTE)
            sheet.go_to(len(sheet.questions))
            sheet.submit()
        except Refusal as refusal:
            where = "Not sent" if sheet.reviewing else tab_name(sheet.question, sheet.tab)
            raise Refusal(f"{where}: {refusal}") from None
        assert sheet.ending
        return conclude(self.request, sheet.ending)


def _first_fields(sheet: Sheet, request: Request, widgets: Widgets) -> dict[str, Field]:
    fields = []
    for index in range(len(request.questions)):
        fields += fields_for(sheet, index, widgets)
    named = _numbered("field", fields)
    if request.document:
        named[_NOTE] = note_field(request.document)
    return named


def _other_fields(sheet: Sheet, first_fields: dict[str, Field], first: Content) -> dict[str, Field]:
    """A field for the text of each Other that was chosen."""
    fields = []
    for name, field in first_fields.items():
        if any(_is_other(sheet, field, word) for word in field.given(first.get(name))):
            fields.append(text_field(sheet, field.question))
    return _numbered("other", fields)


def _is_other(sheet: Sheet, field: Field, word: str) -> bool:
    sheet.go_to(field.question)
    row = field.choices.get(word)
    if isinstance(row, OptionRow):
        return row.index == sheet.other_option
    return isinstance(row, OtherRow)


def _numbered(prefix: str, fields: list[Field]) -> dict[str, Field]:
    # Some clients show the fields in the order of their names, so with ten or more the first is field01.
    width = len(str(len(fields)))
    return {f"{prefix}{number:0{width}}": field for number, field in enumerate(fields, 1)}


def _enter(sheet: Sheet, field: Field, word: str, *, is_note: bool) -> None:
    """Does with one label or text what the person would have done in the dialog."""
    sheet.go_to(field.question)
    row = field.choices.get(word)
    if isinstance(row, OptionRow):
        row.choose(sheet)
        return
    if isinstance(row, OtherRow):  # Its text is in the second form.
        return
    text = well_formed(unix_lines(word))
    if sheet.question.allow_other and text.strip() and not is_note:
        sheet.reply.ticks -= {sheet.other_option}
        sheet.write_draft(text)
        sheet.take_draft()
    else:  # The note, or text that the client took and that cannot be the answer.
        sheet.reply.note = "\n".join(filter(None, (sheet.reply.note, text)))
