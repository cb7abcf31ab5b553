"""Every accepted spelling of every field. Where several are given, the earliest here wins."""

from __future__ import annotations

from asktui._spelling import fold_name

_CONTEXT = "context description intro body rationale details"
_TIMEOUTS = {
    "timeoutSeconds": "timeoutSeconds timeoutSecs timeoutSec timeoutS",
    "timeoutMs": "timeoutMs timeoutMillis timeoutMilliseconds",
    "timeout": "timeout",
}
# Given once for the whole request, these hold for each question that does not say otherwise.
INHERITED = {
    "multi": "multi multiSelect multiple allowMultiple isMultiSelect",
    "allowOther": "allowOther custom allowCustom allowFreeform isOther allowFreeText allowCustomInput "
    "allowFreeformInput",
    "secret": "secret isSecret password sensitive",
}
_FIELDS = {
    "request": {
        "questions": "questions prompts",
        "title": "title header",
        "context": f"{_CONTEXT} message text prompt question",
        "ignored": "$schema metadata",
        **_TIMEOUTS,
        **INHERITED,
    },
    "question": {
        "id": "id key name",
        "question": "question prompt message text questionText query",
        "header": "header label title",
        "context": _CONTEXT,
        "options": "options choices follow_up predefinedOptions suggestions suggest enum",
        "type": "type kind",
        "placeholder": "placeholder",
        "recommended": "recommended recommendedIndex recommendedOption recommendation",
        "default": "default defaultValue",
        "ignored": "$schema metadata",
        **INHERITED,
    },
    "option": {
        "label": "label title name text option answer",
        "value": "value id key",
        "description": "description desc detail details hint",
        "preview": "preview markdown",
        "recommended": "recommended isRecommended default checked",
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
WRAPPERS = ("arguments", "args", "input", "toolinput", "params", "parameters", "request", "function")
CALL_FIELDS = ("id", "type", "name", "tool", "toolname", "tooluseid", "callid", "method", "jsonrpc")
# Rules that other tools enforce. The sender must hear that this one does not.
UNSUPPORTED = ("disabled", "minselections", "maxselections")

QUESTION_TYPES = {
    **dict.fromkeys(("yesno", "confirm", "boolean", "bool"), "yesno"),
    **dict.fromkeys(("multi", "multiselect", "multiple", "checkbox", "multichoice"), "multi"),
    **dict.fromkeys(("secret", "password"), "secret"),
    **dict.fromkeys(
        ("single", "singleselect", "select", "choice", "singlechoice", "radio", "list"), "choice"
    ),
    **dict.fromkeys(("text", "input", "string", "freeform", "freetext"), "text"),
}
