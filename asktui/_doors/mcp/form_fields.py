"""A question as the fields of a client's form."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from asktui._model.answers.rows import OptionRow, OtherRow, Row, Rows
from asktui._model.answers.sheet import Sheet
from asktui._model.answers.wording import tab_name, terms
from asktui._model.request.request import Document, Option, recommended_of
from asktui._model.text import safe

BLANKS: tuple[object, ...] = (None, "", False, [])


class Widgets(NamedTuple):
    """What a client's forms have."""

    lists: bool  # Without them, each row of a multi is a yes or no.
    own_other: bool  # It lets the person type in place of any choice.


class Field(NamedTuple):
    question: int
    choices: dict[str, Row]  # By their labels. With none, it takes text.
    schema: dict[str, Any]

    def given(self, value: object) -> list[str]:
        """The labels that were chosen, and whatever was typed. Raises ValueError."""
        if value in BLANKS:
            return []
        kind = self.schema["type"]
        if kind == "boolean" and value is True:
            return list(self.choices)
        if kind != "boolean" and isinstance(value, str):
            return [value]
        if kind == "array" and isinstance(value, list) and all(isinstance(word, str) for word in value):
            return list(dict.fromkeys(value))
        raise ValueError(f'"{self.schema["title"]}" is not of the type {kind}')


def fields_for(sheet: Sheet, index: int, widgets: Widgets) -> list[Field]:
    sheet.go_to(index)
    question = sheet.question
    if not question.options:
        return [text_field(sheet, index)]

    as_switches = question.multi and not widgets.lists
    client_adds_other = widgets.own_other and not as_switches
    if client_adds_other or sheet.other_option is not None:
        rows = _by_label(sheet, Rows(sheet, OptionRow))
    else:
        rows = _by_label(sheet, Rows(sheet, OptionRow, OtherRow))
    labels = list(rows)
    recommended = [labels[at] for at in sorted({*recommended_of(question), *sheet.presets[index]})]
    disabled = [labels[at] for at, option in enumerate(question.options) if option.disabled]
    choices = {label: row for label, row in rows.items() if label not in disabled}

    asked = [question.context, question.question, question.unknown_fields, terms(sheet, index)]
    asked += [f"Cannot be chosen: {label}" for label in disabled]
    if as_switches:
        return [_switch(sheet, label, row, asked, on=label in recommended) for label, row in choices.items()]
    return [_choice_field(sheet, choices, asked, recommended)]


def text_field(sheet: Sheet, index: int) -> Field:
    question = sheet.questions[index]
    hint = None if question.default else question.placeholder
    lines = [question.context, question.question, question.unknown_fields, hint, terms(sheet, index)]
    schema = _schema("string", tab_name(question, index), lines)
    if question.default:
        schema["default"] = question.default
    return Field(index, {}, schema)


def note_field(document: Document) -> Field:
    return Field(0, {}, _schema("string", "Note", [f"About {document.name}"]))


def _choice_field(
    sheet: Sheet, choices: dict[str, Row], asked: list[str | None], recommended: list[str]
) -> Field:
    question = sheet.question
    title = tab_name(question, sheet.tab)
    lines = [*asked, *map(_explained, question.options)]
    if question.multi:
        schema = _schema("array", title, lines)
        schema["items"] = {"type": "string", "enum": list(choices)}
    else:
        schema = _schema("string", title, lines)
        schema["enum"] = list(choices)
    if recommended:
        schema["default"] = recommended if question.multi else recommended[0]
    return Field(sheet.tab, choices, schema)


def _switch(sheet: Sheet, label: str, row: Row, asked: list[str | None], *, on: bool) -> Field:
    about = _explained(row.option(sheet)) if isinstance(row, OptionRow) else ""
    schema = _schema("boolean", f"{tab_name(sheet.question, sheet.tab)}: {label}", [*asked, about or label])
    schema["default"] = on
    return Field(sheet.tab, {label: row}, schema)


def _by_label(sheet: Sheet, rows: Rows) -> dict[str, Row]:
    labelled: dict[str, Row] = {}
    for row in rows:
        label = safe(row.label(sheet))
        while label in labelled:  # Two that differ only in what cannot be shown.
            label += "'"
        labelled[label] = row
    return labelled


def _explained(option: Option) -> str:
    details = "\n".join(filter(None, (option.description, option.preview)))
    return f"{option.label}: {details}" if details else ""


def _schema(kind: str, title: str, lines: Iterable[str | None]) -> dict[str, Any]:
    schema = {"type": kind, "title": safe(title)}
    if description := "\n".join(filter(None, lines)):
        schema["description"] = safe(description)
    return schema
