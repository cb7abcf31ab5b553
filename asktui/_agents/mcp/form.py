"""A request as an elicitation form, and the filled form as a result.

The form uses only strings, choices of one and booleans: every client that has forms can show those.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from mcp_types import ElicitRequestFormParams, ElicitResult

from asktui._model import OTHER_LABEL, Ending, Option, Question, Request, Result
from asktui._rules.sheet import Sheet
from asktui._rules.wording import recommendation, tab_name
from asktui._text import safe, unix_lines, well_formed
from asktui._wire.results import conclude, failure


class _Field(NamedTuple):
    question: int
    kind: str  # "pick", "tick", "typed" or "note"
    schema: dict[str, Any]
    option: int = 0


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
        if not isinstance(value, bool if field.kind == "tick" else str):
            raise ValueError(f"{name} should be a {field.schema['type']}")
        sheet.go_to(field.question)
        text = well_formed(unix_lines(str(value)))
        if field.kind == "tick":
            sheet.choose(field.option)
        elif field.kind == "pick":
            if value not in field.schema["enum"]:
                raise ValueError(f"{name} is none of the options")
            if value != OTHER_LABEL:
                sheet.choose(field.schema["enum"].index(value))
        elif field.kind == "typed" and (sheet.question.multi or not sheet.reply.count):
            sheet.reply.draft = text
            sheet.confirm_draft()
        else:
            # A form lets a person both pick and type where only one can be the answer. Neither is lost.
            sheet.reply.note = "\n".join(filter(None, (sheet.reply.note, text)))


def _fields(request: Request) -> dict[str, _Field]:
    fields = [field for index, question in enumerate(request.questions) for field in _ask(index, question)]
    # Some clients show the fields in the order of their names.
    width = len(str(len(fields)))
    return {f"field{number:0{width}}": field for number, field in enumerate(fields, 1)}


def _ask(index: int, question: Question) -> Iterator[_Field]:
    name = tab_name(question, index)
    labels = [option.label + recommendation(question, at) for at, option in enumerate(question.options)]
    asked = [question.context, question.question]
    if not question.options:
        yield _Field(index, "typed", _schema("string", name, *asked, question.placeholder))
    elif question.multi:
        for at, (label, option) in enumerate(zip(labels, question.options, strict=True)):
            schema = _schema("boolean", f"{name}: {label}", *asked, _explained(option) or option.label)
            yield _Field(index, "tick", schema | {"default": False}, at)
    else:
        choices = [*map(safe, labels), *([OTHER_LABEL] if question.allow_other else [])]
        schema = _schema("string", name, *asked, *map(_explained, question.options))
        yield _Field(index, "pick", schema | {"enum": choices})
    if question.options and question.allow_other:
        yield _Field(index, "typed", _schema("string", f"{name}: your own answer (optional)"))
    yield _Field(index, "note", _schema("string", f"{name}: note (optional)"))


def _explained(option: Option) -> str:
    details = "\n".join(filter(None, (option.description, option.preview)))
    return details and f"{option.label}: {details}"


def _schema(kind: str, title: str, *lines: str | None) -> dict[str, Any]:
    description = "\n".join(filter(None, lines))
    return {"type": kind, "title": safe(title), **({"description": safe(description)} if description else {})}
