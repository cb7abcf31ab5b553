"""MCP's forms: each that the specification allows is asked, and what is accepted is valid against it."""

import json
from datetime import datetime

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mcp_types import ElicitResult

import asktui
from asktui._model.keys import Key, Paste
from asktui._model.request.fields import canonical
from asktui._model.request.parse import understand
from asktui._model.result.formats import elicitation_reply
from asktui._model.result.result_text import conclude
from tests.unit.support import Live, play, sample
from tests.unit.test_menus import menus

FORMATS = jsonschema.FormatChecker(["date", "email"])
FORMATS.checks("date-time", ValueError)(lambda text: datetime.fromisoformat(text).tzinfo is not None)
FORMATS.checks("uri")(lambda text: text.isascii() and ":" in text and " " not in text)

names = st.sampled_from(["a", "b", "", " a ", "a\r\nb", "Yes", "No", "Other", "Chat about this", "茶", "1"])
told = {"title": names, "description": names}


@st.composite
def choices(draw, titled_as):
    values = draw(st.lists(names, min_size=1, max_size=4, unique=True))
    titles = [draw(names) for _ in values]
    titled = [{"const": value, "title": title} for value, title in zip(values, titles, strict=True)]
    return values, draw(
        st.sampled_from([{"enum": values}, {"enum": values, "enumNames": titles}, {titled_as: titled}])
    )


@st.composite
def single(draw):
    values, schema = draw(choices("oneOf"))
    return schema | draw(
        st.fixed_dictionaries(
            {"type": st.just("string")}, optional=told | {"default": st.sampled_from(values)}
        )
    )


@st.composite
def several(draw):
    values, items = draw(choices("anyOf"))
    least = draw(st.integers(0, len(values)))
    most = draw(st.integers(least, 5))
    optional = {"minItems": st.just(least), "maxItems": st.just(most), "default": st.just(values[:least])}
    return draw(
        st.fixed_dictionaries({"type": st.just("array"), "items": st.just(items)}, optional=told | optional)
    )


def kind(name, **optional):
    return st.fixed_dictionaries({"type": st.just(name)}, optional=told | optional)


properties = st.one_of(
    kind("string", minLength=st.integers(0, 3), maxLength=st.integers(3, 6), default=st.just(" a ")),
    kind("string", pattern=st.just("^[a-z]+$")),
    kind("string", format=st.sampled_from(["date", "date-time", "email", "uri"])),
    kind("integer", minimum=st.sampled_from([-1, 0.5]), maximum=st.sampled_from([2, 20]), default=st.just(1)),
    kind("number", minimum=st.sampled_from([0, 1.25]), maximum=st.just(1e20), default=st.just(1.5)),
    kind("boolean", default=st.booleans()),
    single(),
    several(),
    kind("integer", exclusiveMinimum=st.sampled_from([0, 1.5]), exclusiveMaximum=st.just(3)),
    st.sampled_from([{"enum": [1, 2]}, {"const": "a"}, {"oneOf": [{"const": "a"}, {"const": None}]}]),
)
properties |= properties.map(lambda schema: {"anyOf": [schema, {"type": "null"}], "default": None})
schemas = st.dictionaries(names, properties, max_size=3).flatmap(
    lambda found: st.sets(st.sampled_from([*found, None])).map(
        lambda required: {"type": "object", "properties": found, "required": sorted(required - {None})}
    )
)
TYPED = [
    "abc",
    " 2 ",
    "1,5",
    "１",
    "-7",
    "4 May 2027",
    "2027-03-04 9:30",
    "a@b.example",
    "https://é.example/é",
]
KEYS = [
    "enter",
    "enter",
    "1",
    "2",
    "space",
    "down",
    "tab",
    "x",
    "right",
    "backspace",
    "ctrl+a",
    "ctrl+x r",
    "ctrl+x s",
]
steps = st.lists(st.sampled_from(KEYS) | st.sampled_from(TYPED).map(Paste), max_size=12)


def test_whatever_the_keys_an_accepted_form_is_valid():
    filled = []

    @given(schemas, steps, st.booleans())
    @settings(max_examples=400)  # Fewer would not reach every kind that is asserted below.
    def check(schema, steps, waits):
        sent = json.dumps({"message": "Fill this in.", "requestedSchema": schema})
        live = Live(sent, guard=0, timeout=5)
        for step in steps:
            live.send(*([step, Key("enter")] if isinstance(step, Paste) else map(Key, step.split())))
        live.wait(99) if waits else live.press("ctrl+x s")
        request = live.sheet.request
        assert understand(json.dumps(canonical(request))).request == request
        if live.ending:
            reply = elicitation_reply(conclude(request, live.ending), request)
            ElicitResult.model_validate(reply)
            if reply["action"] == "accept":
                jsonschema.validate(reply["content"], schema, format_checker=FORMATS)
                filled.extend(reply["content"].values())

    check()
    assert {type(value) for value in filled} == {str, int, float, bool, list}


def reply_to(request, script):
    return elicitation_reply(play(request, script, timeout=5).result, understand(request).request)


TAGS = {"type": "array", "items": {"enum": ["a", "b"]}}


def form(**properties):
    return {"message": "Go on?", "requestedSchema": {"properties": properties}}


@pytest.mark.parametrize(
    ("request_", "script", "action", "content"),
    [
        (
            sample("elicitation"),
            "type:6 enter 2 1 enter",
            "accept",
            {"seats": 6, "room": "r2", "coffee": True},
        ),
        (sample("elicitation"), "escape end enter", "decline", None),
        (sample("elicitation"), "ctrl+c", "cancel", None),
        (sample("elicitation"), "wait:9", "cancel", None),
        (form(), "1", "accept", {}),
        (form(), "2", "decline", None),
        (form(), "wait:9", "cancel", None),
        (form(on={"type": "boolean"}), "tab enter", "accept", {}),
        (form(on={"type": "boolean"}), "wait:9", "accept", {}),
        (form(tags=TAGS), "tab enter", "accept", {}),
        (form(tags=TAGS), "enter enter", "accept", {"tags": []}),
        (form(tags=TAGS | {"default": ["a"]}), "1 tab enter", "accept", {"tags": []}),
        (form(on={"type": "boolean"}, tags=TAGS | {"default": ["a"]}), "ctrl+x s", "accept", {"tags": ["a"]}),
        (form(on={"type": "string", "enum": ["Yes", "No"]}), "1 enter", "accept", {"on": "Yes"}),
        ({"method": "elicitation/create", "params": form() | {"mode": "form"}}, "1", "accept", {}),
    ],
)
def test_the_reply(request_, script, action, content):
    assert reply_to(request_, script) == {"action": action} | (
        {} if content is None else {"content": content}
    )


@pytest.mark.parametrize(
    ("schema", "place"),
    [
        ({"type": "object", "properties": {}}, "type"),
        ({"type": ["string", "integer"]}, "type"),
        ({"$ref": "#/$defs/a"}, "$ref"),
        ({"anyOf": [{"type": "string"}, {"type": "integer"}]}, "anyOf"),
        ({"maxLength": 2, "anyOf": [{"type": "string", "maxLength": 9}]}, "anyOf"),
        ({"type": "number", "exclusiveMinimum": 0}, "exclusiveMinimum"),
        ({"type": "number", "multipleOf": 2}, "multipleOf"),
        ({"type": "integer", "enum": [1, "two"]}, "enum"),
        ({"type": "integer", "enum": [1, 9], "maximum": 5}, "maximum"),
        ({"type": "string", "format": "uuid"}, "format"),
        ({"type": "string", "enum": []}, "enum"),
        ({"type": "string", "enum": ["a"], "default": "b"}, "default"),
        ({"type": "string", "enum": ["a"], "enumNames": ["A", "B"]}, "enumNames"),
        ({"type": "array", "items": {"type": "string"}}, "items.enum"),
        ({"type": "array", "items": {"enum": ["a"]}, "minItems": 2}, "minItems"),
        ({"type": "number", "minimum": 2, "maximum": 1}, "minimum"),
    ],
)
def test_what_the_specification_does_not_allow_is_invalid(schema, place):
    with pytest.raises(asktui.InvalidRequest) as refusal:
        understand(form(fine={"type": "boolean"}, odd=schema))
    assert str(refusal.value).startswith(f"requestedSchema.properties.odd.{place}: ")


def test_so_is_an_elicitation_by_url():
    with pytest.raises(asktui.InvalidRequest, match=r"^mode: "):
        understand({"mode": "url", "url": "https://example.com", "message": "Sign in."})


SIZES = {"Size": {"title": "Size", "type": "string", "enum": ["s", "m"]}, "Loop": {"$ref": "#/$defs/Loop"}}


@pytest.mark.parametrize(
    ("spelling", "script", "value"),
    [
        ({"oneOf": [{"const": "lo", "title": "Low"}, {"const": "hi", "title": "High"}]}, "2", "hi"),
        ({"anyOf": [{"const": "lo"}, {"const": "hi"}, {"type": "null"}]}, "2", "hi"),
        ({"enum": ["a", None, "b"]}, "2", "b"),
        ({"type": "string", "const": "yes"}, "1", "yes"),
        ({"type": ["string", "null"], "default": None}, "type:a enter", "a"),
        ({"anyOf": [{"type": "integer", "minimum": 5}, {"type": "null"}]}, "type:4 enter type:2 enter", 42),
        ({"$ref": "#/$defs/Size", "default": "m"}, "enter", "m"),
        ({"allOf": [{"$ref": "#/$defs/Size"}]}, "1", "s"),
        ({"anyOf": [{"$ref": "#/$defs/Size"}, {"type": "null"}]}, "2", "m"),
        ({"type": "array", "items": {"$ref": "#/$defs/Size"}}, "2 enter enter", ["m"]),
        ({"type": "integer", "enum": [10, 20], "default": 20}, "enter", 20),
        ({"type": "number", "oneOf": [{"const": 0.5, "title": "Half"}, {"const": 1}]}, "1", 0.5),
        ({"type": "integer", "exclusiveMinimum": 0}, "type:0 enter type:1 enter", 1),
        ({"type": "integer", "format": "uint8", "minimum": 0}, "type:7 enter", 7),
    ],
)
def test_a_generators_spelling_is_asked_and_its_answer_fits_what_was_sent(spelling, script, value):
    schema = {"type": "object", "properties": {"it": spelling}, "required": ["it"], "$defs": SIZES}
    sent = json.dumps({"message": "Which?", "requestedSchema": schema})
    assert reply_to(sent, script) == {"action": "accept", "content": {"it": value}}
    jsonschema.validate({"it": value}, schema)
    request = understand(sent).request
    assert understand(json.dumps(canonical(request))).request == request


def test_a_definition_that_refers_to_itself_is_refused():
    with pytest.raises(asktui.InvalidRequest, match=r"properties\.it\.\$ref: "):
        understand({"requestedSchema": {"properties": {"it": {"$ref": "#/$defs/Loop"}}, "$defs": SIZES}})


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (r"Drop order\_items below \-0\.5\?", "Drop order_items below -0.5?"),
        (r"\# Not \*\*bold\*\*, a \\ b", r"# Not **bold**, a \ b"),
        (r"See \[here\]\(https://example\.com\)", "See [here](https://example.com)"),
        (r"Clear C:\Users\.cache\_old", r"Clear C:\Users\.cache\_old"),
        ("Run a\\_b\n```\nrm a\\*\n```", "rm a\\*"),
        (r"Run `ls a\*` in b\_c", r"ls a\*"),
    ],
)
def test_a_messages_escapes_are_read_and_other_backslashes_stay(message, shown):
    request = form(sure={"type": "boolean"}) | {"message": message}
    assert shown in play(request).screen
    assert shown in menus(request).prompt().title


def test_a_questions_context_keeps_its_backslashes():
    assert r"a\_b" in play({"context": r"a\_b", "questions": ["Why?"]}).screen


@pytest.mark.parametrize("required", [[], ["value"]])
@pytest.mark.parametrize("size", ["80x24", "40x10"])
def test_a_wrapped_value_is_asked_by_the_message(required, size):
    properties = {"value": {"title": "Value", "type": "string", "enum": ["red", "blue"]}}
    request = {
        "message": "Which colour?",
        "requestedSchema": {"properties": properties, "required": required},
    }
    for text in (play(request, size=size).screen, menus(request).prompt().title):
        assert text.count("Which colour?") == 1
        assert "value" not in text.lower()
    assert reply_to(request, "2" if required else "2 enter")["content"] == {"value": "blue"}
