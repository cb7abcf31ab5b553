"""A request as an elicitation form, and the filled form as a result.

The form uses only strings, choices of one and booleans: every client that has forms can show those.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from mcp_types import ElicitRequestFormParams, ElicitResult

from asktui._answers.rows import NoteRow, OptionRow, OtherRow, Row, Rows
from asktui._answers.sheet import Sheet
from asktui._answers.wording import tab_name
from asktui._request.model import OTHER_LABEL, Option, Request
from asktui._result.model import Ending, Result
from asktui._result.text import conclude, failure
from asktui._text import safe, unix_lines, well_formed


class _Field(NamedTuple):
    question: int
    row: Row | None  # None is the choice among all of a single-select's options.
    schema: dict[str, Any]


def form_for(request: Request) -> ElicitRequestFormParams:
    count = len(request.questions)
    asked = request.questions[0].question if count == 1 else f"The agent has {count} questions."
    message = "\n\n".join(filter(None, (request.title, request.context, asked)))
    properties = {name: field.schema for name, field in _fields(request).items()}
    return ElicitRequestFormParams(
        message=safe(message), requested_schema={"type": "object", "properties": properties}
    )


def result_of(request: Request, response: ElicitResult) -> Result:
    if response.action != "accept":
        return conclude(request, Ending("cancelled"))
    sheet = Sheet(request)
    try:
        _fill(sheet, response.content or {})
    except ValueError as error:
        return failure("error", f"the client's form came back wrong: {error}")
    sheet.submit()
    assert sheet.ending
    return conclude(request, sheet.ending)


def _fill(sheet: Sheet, content: Mapping[str, object]) -> None:
    for name, field in _fields(sheet.request).items():
        value = content.get(name)
        if value in (None, "", False):
            continue
        if not isinstance(value, bool if isinstance(field.row, OptionRow) else str):
            raise ValueError(f"{name} should be a {field.schema['type']}")
        sheet.go_to(field.question)
        text = well_formed(unix_lines(str(value)))
        if isinstance(field.row, OptionRow):
            field.row.choose(sheet)
        elif field.row is None:
            if value not in field.schema["enum"]:
                raise ValueError(f"{name} is none of the options")
            if value != OTHER_LABEL:
                sheet.choose(field.schema["enum"].index(value))
        elif isinstance(field.row, OtherRow) and (sheet.question.multi or not sheet.reply.count):
            sheet.reply.draft = text
            sheet.confirm_draft()
        else:
            # A form lets a person both pick and type where only one can be the answer. Neither is lost.
            sheet.reply.note = "\n".join(filter(None, (sheet.reply.note, text)))


def _fields(request: Request) -> dict[str, _Field]:
    sheet = Sheet(request)
    fields = [field for index in range(len(request.questions)) for field in _ask(sheet, index)]
    # Some clients show the fields in the order of their names.
    width = len(str(len(fields)))
    return {f"field{number:0{width}}": field for number, field in enumerate(fields, 1)}


def _ask(sheet: Sheet, index: int) -> Iterator[_Field]:
    sheet.go_to(index)
    question, name = sheet.question, tab_name(sheet.question, index)
    asked = [question.context, question.question]
    if question.options and not question.multi:
        choices = [safe(row.label(sheet)) for row in Rows(sheet, OptionRow, OtherRow)]
        schema = _schema("string", name, *asked, *map(_explained, question.options))
        yield _Field(index, None, schema | {"enum": choices})
    for row in Rows(sheet, *[OptionRow] * question.multi, OtherRow, NoteRow):
        if isinstance(row, OptionRow):
            option = row.option(sheet)
            schema = _schema(
                "boolean", f"{name}: {row.label(sheet)}", *asked, _explained(option) or option.label
            )
            yield _Field(index, row, schema | {"default": False})
        elif isinstance(row, NoteRow):
            yield _Field(index, row, _schema("string", f"{name}: note (optional)"))
        elif question.options:
            yield _Field(index, row, _schema("string", f"{name}: your own answer (optional)"))
        else:
            yield _Field(index, row, _schema("string", name, *asked, question.placeholder))


def _explained(option: Option) -> str:
    details = "\n".join(filter(None, (option.description, option.preview)))
    return details and f"{option.label}: {details}"


def _schema(kind: str, title: str, *lines: str | None) -> dict[str, Any]:
    description = "\n".join(filter(None, lines))
    return {"type": kind, "title": safe(title), **({"description": safe(description)} if description else {})}
