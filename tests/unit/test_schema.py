"""The schema and the parser agree."""

import json

import pytest
from jsonschema import Draft202012Validator

from asktui._doors.cli.demo import DEMO
from asktui._model.request.fields import FIELDS, canonical
from asktui._model.request.parse import understand
from tests.unit.support import SAMPLES, run

SCHEMA = json.loads(run("schema").stdout)
VALIDATOR = Draft202012Validator(SCHEMA)
REQUESTS = {"demo": DEMO, **{path.stem: json.loads(path.read_bytes()) for path in SAMPLES}}


def test_the_command_prints_a_valid_schema():
    printed = json.loads(run("schema").stdout)
    Draft202012Validator.check_schema(printed)
    assert printed == SCHEMA


@pytest.mark.parametrize("name", REQUESTS)
def test_the_samples_and_what_check_makes_of_them_are_valid(name):
    understood = understand(REQUESTS[name])
    assert understood.warnings == []
    VALIDATOR.validate(REQUESTS[name])
    VALIDATOR.validate(canonical(understood.request))


def test_check_of_check_changes_nothing():
    once = run("check", '{"prompt": "Thé?", "choices": [1.50, "b (Recommended)"], timeoutMs: 50}').stdout
    VALIDATOR.validate(json.loads(once))
    assert run("check", stdin=once).stdout == once


def test_a_dates_bounds_fit_the_schema():
    request = {"question": "?", "type": "datetime", "min": "1 May 2027", "max": "2027-6-1 9am"}
    once = run("check", json.dumps(request)).stdout
    VALIDATOR.validate(json.loads(once))
    assert json.loads(once)["questions"][0]["min"] == "2027-05-01"
    assert run("check", stdin=once).stdout == once


def test_the_schema_names_exactly_the_canonical_fields():
    option = {"label": "a", "description": "b", "preview": "c", "ticked": True}
    rules = {
        "required": True,
        "type": "integer",
        "min": 1,
        "max": 9,
        "minLength": 1,
        "maxLength": 2,
        "pattern": "1",
    }
    question = {
        "question": "d",
        "header": "e",
        "context": "f",
        "placeholder": "g",
        "secretFile": True,
        "options": [option, {"label": "k", "disabled": True}],
        "multi": True,
        "payload": "l",
    }
    full = canonical(
        understand(
            {
                "questions": [question | rules, {"question": "m", "default": "n"}],
                "title": "h",
                "context": "i",
                "timeoutMs": 1,
                "document": "j",
                "replies": [{"id": "c1", "text": "o"}],
                "annotations": [{"line": 1, "text": "p"}],
            }
        ).request
    )
    of_question = SCHEMA["properties"]["questions"]["items"]["properties"]
    assert full.keys() == SCHEMA["properties"].keys() - {
        "reviewFile",
        "reviewGit",
        "reviewPaths",
        "requestedSchema",
    }  # In place of others.
    assert full["document"].keys() == SCHEMA["properties"]["document"]["properties"].keys()
    assert {*full["questions"][0], *full["questions"][1]} == of_question.keys()
    assert {name for each in full["questions"][0]["options"] for name in each} == of_question["options"][
        "items"
    ]["properties"].keys()


@pytest.mark.parametrize(
    "request_",
    [
        {},
        {"questions": []},
        {"questions": [{}]},
        {"questions": [{"question": "?"}] * 101},
        {"questions": [{"question": "?", "options": [{}]}]},
        {"questions": [{"question": "?"}], "timeoutSeconds": -1},
    ],
)
def test_the_schema_rejects_what_the_parser_refuses(request_):
    assert not VALIDATOR.is_valid(request_)


def test_the_canonical_form_has_a_field_of_any_later_version(monkeypatch):
    (title,) = (field for field in FIELDS["request"] if field.name == "title")
    monkeypatch.setattr(title, "since", 99)
    request = understand({"title": "Tea", "questions": [{"question": "Which?"}]}).request
    assert canonical(request)["title"] == "Tea"
    assert "title" not in canonical(request, version=98)
