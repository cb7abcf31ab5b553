"""The JSON Schema of a request in canonical fields. Its descriptions are written for a model."""

from __future__ import annotations

from typing import Any

from asktui._wire.limits import MAX_OPTIONS, MAX_QUESTIONS


def _field(kind: str, description: str, **rules: object) -> dict[str, Any]:
    return {"type": kind, "description": description, **rules}


_OPTION = {
    "type": "object",
    "required": ["label"],
    "properties": {
        "label": _field("string", "A few words, unique in this question. Shown literally."),
        "value": _field("string", "Returned in `values`. Defaults to the label."),
        "description": _field("string", "What choosing this means or costs. Markdown."),
        "preview": _field("string", "Code, a diff or a mock-up, shown while the cursor is here. Markdown."),
    },
}
_INDEX = {"type": "integer", "minimum": 0}
_QUESTION = {
    "type": "object",
    "required": ["question"],
    "properties": {
        "id": _field("string", "Names the answer. Defaults to q1, q2 and so on."),
        "header": _field("string", "A word or two for the tab."),
        "question": _field("string", "The whole question. Markdown."),
        "context": _field("string", "Background, shown above this question. Markdown."),
        "options": _field(
            "array",
            "The choices. Leave out for free text. Do not add Other: the dialog has it.",
            items=_OPTION,
            maxItems=MAX_OPTIONS,
        ),
        "recommended": {
            "description": "The index, from 0, of the option that you recommend; a list on a multi.",
            "anyOf": [_INDEX, {"type": "array", "items": _INDEX}],
        },
        "multi": _field("boolean", "Whether several options may be chosen.", default=False),
        "allowOther": _field("boolean", "Whether the person may type an answer.", default=True),
        "placeholder": _field("string", "A hint shown in the empty text field."),
        "secret": _field("boolean", "Mask what is typed, and keep it out of drafts.", default=False),
    },
}
SCHEMA: dict[str, Any] = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "asktui request",
    "type": "object",
    "required": ["questions"],
    "properties": {
        "questions": _field("array", "One tab each.", items=_QUESTION, minItems=1, maxItems=MAX_QUESTIONS),
        "title": _field("string", "A short title for the dialog."),
        "context": _field("string", "Background, shown above every question. Markdown."),
        "timeoutSeconds": _field(
            "number", "Idle seconds before the recommended options are picked. 0 is off.", minimum=0
        ),
    },
}
