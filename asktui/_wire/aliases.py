"""Every accepted spelling of every field. Where several are given, the earliest here wins."""

from __future__ import annotations

from asktui._spelling import fold_name

_CONTEXT = "context description intro body rationale details"
_TIMEOUTS = {
    "timeoutSeconds": "timeoutSeconds timeoutSecs timeoutSec timeoutS",
    "timeoutMs": "timeoutMs timeoutMillis timeoutMilliseconds",
    "timeout": "timeout",
}
_FIELDS = {
    "request": {"questions": "questions prompts", "title": "title header", "context": _CONTEXT, **_TIMEOUTS},
    "question": {
        "id": "id key name",
        "question": "question prompt message text questionText query",
        "header": "header label title",
        "context": _CONTEXT,
        "options": "options choices follow_up predefinedOptions suggestions",
        "type": "type kind",
        "multi": "multi multiSelect multiple allowMultiple isMultiSelect",
        "allowOther": "allowOther custom allowCustom allowFreeform isOther allowFreeText",
        "secret": "secret isSecret password sensitive",
        "placeholder": "placeholder",
        "recommended": "recommended recommendedIndex recommendedOption recommendation default",
    },
    "option": {
        "label": "label title name text option answer",
        "value": "value id key",
        "description": "description desc detail details hint",
        "preview": "preview markdown",
        "recommended": "recommended isRecommended default",
    },
}
# A folded spelling gives its field and its rank among that field's spellings.
ALIASES = {
    level: {
        fold_name(spelling): (field, rank)
        for field, spellings in fields.items()
        for rank, spelling in enumerate(spellings.split())
    }
    for level, fields in _FIELDS.items()
}
TIMEOUT_FIELDS = tuple(_TIMEOUTS)

# Tool calls as they are logged or forwarded, with the request one level down.
WRAPPERS = ("arguments", "args", "input", "toolinput", "params", "parameters", "request")

QUESTION_TYPES = {
    **dict.fromkeys(("yesno", "confirm", "boolean", "bool"), "yesno"),
    **dict.fromkeys(("multi", "multiselect", "multiple", "checkbox", "multichoice"), "multi"),
    **dict.fromkeys(("secret", "password"), "secret"),
    **dict.fromkeys(
        ("single", "singleselect", "select", "choice", "singlechoice", "radio", "list"), "choice"
    ),
    **dict.fromkeys(("text", "input", "string", "freeform", "freetext"), "text"),
}
