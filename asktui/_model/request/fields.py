"""The one table of request fields. The parser, the JSON Schema and the canonical form all read it."""

from __future__ import annotations

from asktui._model.record import Record
from asktui._model.request.line_options import Lines
from asktui._model.request.request import (
    MAX_OPTIONS,
    MAX_QUESTIONS,
    Annotation,
    Document,
    Option,
    Question,
    Request,
    ThreadReply,
)
from asktui._model.spelling import fold_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Field:
    """`spellings` start with the canonical name, and where several are given the earliest wins.

    `reads` names the method of `ObjectReader` that gives the model's attribute; without it, the parser has a
    rule of its own. A field with no `schema` is only another way to say something, or asktui's own.
    The canonical form leaves out a field that has its default, since a draft is named by a hash of that form.
    Only the fields marked `always` stand in it regardless. `since` is the first version of a pending question
    that can hold it.
    """

    def __init__(
        self,
        spellings: str,
        schema: dict[str, object] | None = None,
        reads: str = "",
        *,
        always: bool = False,
        since: int = 1,
    ) -> None:
        self.spellings = spellings.split()
        self.name = self.spellings[0]
        self.attribute = _snake_case(self.name)
        self.schema = schema
        self.reads = reads
        self.always = always
        self.since = since


def _snake_case(name: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name)


def _is(kind: str, description: str, **rules: object) -> dict[str, object]:
    """A schema, whose description is written for a model."""
    return {"type": kind, "description": description, **rules}


_INDEX = {"type": "integer", "minimum": 0}
_BOUND = {"anyOf": [{"type": "number"}, {"type": "string"}]}
_BOUNDED = "number, ISO date or time, or count of a multi's picks."
TYPED = ("number", "integer", "date", "datetime", "email", "url")
_CONTEXT = "context description intro body rationale details"
TIMEOUTS = (
    Field(
        "timeoutSeconds timeoutSecs timeoutSec timeoutS",
        _is("number", "Idle seconds before the recommended options are picked. 0 is off.", minimum=0),
    ),
    Field("timeoutMs timeoutMillis timeoutMilliseconds"),
    Field("timeout"),
)
REVIEWED = (
    Field(
        "document",
        _is("object", "A plan, a diff or code, which the person reads and comments on first."),
        since=2,
    ),
    Field("reviewFile", _is("string", "The path of a file to send as the document.")),
    Field(
        "reviewGit",
        {
            "description": "A change to read from git: uncommitted (or true), staged, branch, or revisions.",
            "anyOf": [{"type": "string"}, {"type": "boolean"}],
        },
    ),
    Field("reviewPaths", _is("array", "Narrows reviewGit to these paths.", items={"type": "string"})),
    Field("replies", _is("array", "Your answers to the last round's comments."), since=3),
    Field("annotations", _is("array", "Your own remarks on lines of what is reviewed."), since=3),
)
_MULTI = "multi multiSelect multiple allowMultiple isMultiSelect"
_OTHER = (
    "allowOther custom allowCustom allowFreeform isOther allowFreeText allowCustomInput allowFreeformInput"
)
_SECRET = "secret isSecret password sensitive"
# Given once for the whole request, these hold for each question that does not say otherwise.
INHERITED = (Field(_MULTI), Field(_OTHER), Field(_SECRET), Field("secretFile"))
UNREAD = Field("$schema metadata _meta")

FIELDS = {
    "request": (
        Field("title header", _is("string", "A short title for the dialog."), "line"),
        Field(
            f"{_CONTEXT} message text prompt question",
            _is("string", "Background, shown above every question. Markdown."),
            "paragraphs",
        ),
        *TIMEOUTS,
        *REVIEWED,
        Field("requestedSchema", _is("object", "An MCP elicitation form, in place of questions."), since=2),
        Field("questions prompts", _is("array", "One tab each.", minItems=1, maxItems=MAX_QUESTIONS)),
        *INHERITED,
        UNREAD,
    ),
    "question": (
        Field("id key name", _is("string", "Names the answer. Defaults to q1, q2 and so on."), "line"),
        Field("header label title", _is("string", "A word or two for the tab."), "line"),
        Field(
            "question prompt message text questionText query",
            _is("string", "The whole question. Markdown."),
            "text",
        ),
        Field(_CONTEXT, _is("string", "Background, shown above this question. Markdown."), "paragraphs"),
        Field(
            "options choices follow_up predefinedOptions suggestions suggest enum",
            _is(
                "array",
                "The choices. Leave out for free text. Do not add Other: the dialog has it.",
                maxItems=MAX_OPTIONS,
            ),
            always=True,
        ),
        Field(
            "recommended recommendedIndex recommendedOption recommendation",
            {
                "description": "The index, from 0, of the option that you recommend; a list on a multi.",
                "anyOf": [_INDEX, {"type": "array", "items": _INDEX}],
            },
        ),
        Field(_MULTI, _is("boolean", "Whether several options may be chosen.", default=False), always=True),
        Field(_OTHER, _is("boolean", "Whether the person may type an answer.", default=True), always=True),
        Field("placeholder", _is("string", "A hint shown in the empty text field."), "line"),
        Field(
            _SECRET,
            _is("boolean", "Mask what is typed, and keep it out of drafts.", default=False),
            always=True,
        ),
        Field(
            "secretFile",
            _is("boolean", "A secret that goes into a file. The answer has only its path.", default=False),
            since=2,
        ),
        Field("required isRequired", _is("boolean", "It cannot be skipped.", default=False), since=2),
        Field("optional isOptional"),
        Field(
            "default defaultValue",
            {
                "description": "The text that Enter takes. With options, it is a recommendation.",
                "anyOf": [{"type": "string"}, {"type": "number"}],
            },
            since=2,
        ),
        Field("defaultValues"),
        Field("type kind", _is("string", f"What is typed: {', '.join(TYPED)}."), since=2),
        Field("inputType"),
        Field(
            "min minimum minItems minSelections", {"description": f"The least {_BOUNDED}", **_BOUND}, since=2
        ),
        Field(
            "max maximum maxItems maxSelections",
            {"description": f"The greatest {_BOUNDED}", **_BOUND},
            since=2,
        ),
        Field("minLength", _is("integer", "The fewest characters of typed text.", minimum=0), since=2),
        Field("maxLength", _is("integer", "The most characters of typed text.", minimum=0), since=2),
        Field("pattern", _is("string", "A regular expression, to be found in typed text."), since=2),
        Field("unknownFields", _is("string", "Filled by asktui, and shown under the question."), "text"),
        UNREAD,
    ),
    "option": (
        Field(
            "label title name text option answer",
            _is("string", "A few words, unique in this question. Shown literally."),
            "line",
        ),
        Field("value id key", _is("string", "Returned in `values`. Defaults to the label."), "text"),
        Field(
            "description desc detail details hint",
            _is("string", "What choosing this means or costs. Markdown."),
            "paragraphs",
        ),
        Field(
            "preview markdown",
            _is("string", "Code, a diff or a mock-up, shown while the cursor is here. Markdown."),
            "text",
        ),
        Field("ticked", _is("boolean", "On a multi, it starts ticked.", default=False), since=2),
        Field(
            "disabled",
            {
                "description": "It cannot be chosen: true, or the reason.",
                "anyOf": [{"type": "boolean"}, {"type": "string"}],
            },
            since=2,
        ),
        Field("recommended isRecommended default checked"),
    ),
    "document": (
        Field("name title", _is("string", "Such as plan.md. Its ending tells the language."), "line"),
        Field("text content", _is("string", "Markdown, a unified diff or code.")),
        Field("git", since=3),
        Field("wholeFiles", since=3),
        Field("narrowed", since=3),
        Field("head", since=3),
    ),
    "reply": (
        Field("id commentId", _is("string", "That of the comment, such as c1.")),
        Field("text reply body message comment", _is("string", "What you did about it, or why not.")),
    ),
    "annotation": (
        Field("source path file", _is("string", "The file. A single document needs none.")),
        Field("line lineNumber startLine", _is("integer", "In the new file, from 1.", minimum=1)),
        Field("text body message comment note", _is("string", "The remark.")),
    ),
}
MODELS: dict[str, type[Record]] = {
    "request": Request,
    "question": Question,
    "option": Option,
    "document": Document,
    "reply": ThreadReply,
    "annotation": Annotation,
}
# The fields that hold a list of objects, and the level of those.
LISTS = {"questions": "question", "options": "option", "replies": "reply", "annotations": "annotation"}
# A folded spelling gives its field and its rank among that field's spellings.
ALIASES = {
    level: {
        fold_name(spelling): (field.name, rank)
        for field in fields
        for rank, spelling in enumerate(field.spellings)
    }
    for level, fields in FIELDS.items()
}

# Tool calls as they are logged or forwarded, with the request one level down.
WRAPPERS = ("arguments", "args", "input", "toolinput", "params", "parameters", "request", "function")
CALL_FIELDS = ("id", "type", "name", "tool", "toolname", "tooluseid", "callid", "method", "jsonrpc")
QUESTION_TYPES = {
    **dict.fromkeys(("yesno", "confirm", "boolean", "bool"), "yesno"),
    **dict.fromkeys(("multi", "multiselect", "multiple", "checkbox", "multichoice"), "multi"),
    **dict.fromkeys(("secret", "password"), "secret"),
    **dict.fromkeys(
        ("single", "singleselect", "select", "choice", "singlechoice", "radio", "list"), "choice"
    ),
    **dict.fromkeys(("text", "input", "string", "freeform", "freetext"), "text"),
    **{name: name for name in TYPED},
    "checkboxgroup": "multi",
    "radiogroup": "choice",
    "textarea": "text",
    "tel": "text",
    "datetimelocal": "datetime",
    "float": "number",
    "decimal": "number",
    "int": "integer",
    "uri": "url",
}


def field_named(level: str, folded_name: str) -> str:
    """The canonical name of the field that is spelt so at a level, or nothing."""
    known = ALIASES[level].get(folded_name)
    return known[0] if known else ""


def canonical(value: Record, level: str = "request", version: int | None = None) -> dict[str, Any]:
    """An understood request as JSON, which reads back as the same request.

    With a `version`, the fields that came after it are left out.
    """
    attributes = vars(value)
    defaults = MODELS[level]._defaults
    written = {}
    for field in FIELDS[level]:
        held = attributes.get(field.attribute)
        if held is None or (version is not None and field.since > version):
            continue
        if not field.always and held == defaults.get(field.attribute):
            continue
        if isinstance(held, Record):
            held = canonical(held, field.name, version)
        elif isinstance(held, Lines):
            held = held.lines
        elif isinstance(held, tuple) and field.name in LISTS:
            held = [canonical(item, LISTS[field.name], version) for item in held]
        elif isinstance(held, tuple):
            held = list(held)
        written[field.name] = held
    return written


def json_schema(level: str = "request") -> dict[str, Any]:
    model = MODELS[level]
    return {
        "type": "object",
        "required": [name for name in model._fields if name not in model._defaults],
        "properties": {
            field.name: field.schema | _inner_schema(field) for field in FIELDS[level] if field.schema
        },
    }


def _inner_schema(field: Field) -> dict[str, Any]:
    if field.name in LISTS:
        return {"items": json_schema(LISTS[field.name])}
    if field.name == "document":
        return json_schema("document")
    return {}
