"""The ways in which schema generators spell a form's property, each brought to the one that MCP names.

    as sent                                              as read
    {"type": ["string", "null"]}                         {"type": "string"}
    {"anyOf": [{"type": "integer"}, {"type": "null"}]}   {"type": "integer"}
    {"$ref": "#/$defs/Size"}                             the definition
    {"oneOf": [{"const": "s"}, {"const": "m"}]}          the same, with "type": "string"
    {"const": "s"}                                       {"type": "string", "enum": ["s"]}

A reply to a form cannot hold a null, so that is never on offer. Whatever fits the result fits what was sent.
What cannot be rewritten so is left as it is, for the reader to refuse.
"""

from collections.abc import Mapping
from typing import Any

from asktui._model.request.object_reader import is_list

Schema = dict[str, Any]

_UNIONS = ("anyOf", "oneOf")
_REMARKS = ("title", "description", "default", "examples")  # They narrow nothing, so the outer one wins.
_MOST_WRAPPERS = 8  # A definition may refer to itself.


def as_mcp_spells_it(sent: Mapping[str, Any], form: Mapping[str, Any]) -> Schema:
    """`form` is the whole schema, which holds the definitions."""
    schema = _without_null(sent)
    for _ in range(_MOST_WRAPPERS):
        inner = _unwrapped(schema, form)
        if inner is None:
            break
        schema = inner
    if "const" in schema and "enum" not in schema:
        schema["enum"] = [schema.pop("const")]
    elif "const" in schema and schema["enum"] == [schema["const"]]:
        del schema["const"]
    return schema


def implied_type(schema: Mapping[str, Any]) -> str | None:
    """That of a choice which names none."""
    if is_list(values := schema.get("enum")):
        return "integer" if values and all(type(value) is int for value in values) else "string"
    for union in _UNIONS:
        branches = schema.get(union)
        if isinstance(branches, list) and all(map(_is_choice, branches)):
            return implied_type({"enum": [branch["const"] for branch in branches]})
    return None


def _without_null(sent: Mapping[str, Any]) -> Schema:
    schema = {name: value for name, value in sent.items() if value is not None}
    if is_list(schema.get("type")):
        kinds = [kind for kind in schema["type"] if kind != "null"]
        if len(kinds) == 1:
            schema["type"] = kinds[0]
    if is_list(schema.get("enum")) and "enumNames" not in schema:
        schema["enum"] = [value for value in schema["enum"] if value is not None]
    for union in _UNIONS:
        if is_list(schema.get(union)):
            schema[union] = [branch for branch in schema[union] if not _is_null(branch)]
    return schema


def _is_null(branch: object) -> bool:
    if not isinstance(branch, Mapping):
        return False
    return branch.get("type") == "null" or branch.get("const", "") is None or branch.get("enum") == [None]


def _is_choice(branch: object) -> bool:
    return isinstance(branch, Mapping) and "const" in branch


def _unwrapped(schema: Schema, form: Mapping[str, Any]) -> Schema | None:
    """With the one schema that it refers to or lists in place of that keyword, if there is such a one."""
    if isinstance(schema.get("$ref"), str):
        return _merged(schema, "$ref", _definition(schema["$ref"], form))
    for keyword in ("allOf", *_UNIONS):
        branches = schema.get(keyword)
        if not is_list(branches) or len(branches) != 1:
            continue
        if keyword == "allOf" or not _is_choice(branches[0]):
            return _merged(schema, keyword, branches[0])
    return None


def _definition(reference: str, form: Mapping[str, Any]) -> object:
    for keyword in ("$defs", "definitions"):
        prefix = f"#/{keyword}/"
        if reference.startswith(prefix) and isinstance(form.get(keyword), Mapping):
            return form[keyword].get(reference.removeprefix(prefix))
    return None


def _merged(schema: Schema, keyword: str, wrapped: object) -> Schema | None:
    """None where the two have different rules under one name, since both would have to hold."""
    if not isinstance(wrapped, Mapping):
        return None
    outer = {name: value for name, value in schema.items() if name != keyword}
    inner = _without_null(wrapped)
    if keyword == "$ref":
        inner.pop("title", None)  # It names a type, which several fields may share.
    if any(outer[name] != inner[name] for name in outer if name in inner and name not in _REMARKS):
        return None
    return inner | outer
