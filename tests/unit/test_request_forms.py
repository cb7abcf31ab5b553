"""Every accepted spelling of a request gives the same request."""

import json

import pytest

import asktui
from asktui import Option, Question, Request
from asktui._model.request.fields import canonical
from asktui._model.request.parse import understand
from tests.unit.support import HOSTILE

ASKED = {"question": "Thé?", "options": [{"label": "A"}, {"label": "B"}]}
WHOLE = {"questions": [ASKED]}
TEXT = json.dumps(WHOLE, indent=1, ensure_ascii=False)


def read(source):
    understood = understand(source)
    assert understood.warnings == []
    return canonical(understood.request)


def question(**fields):
    return read(json.dumps({"questions": [{**ASKED, **fields}]}))["questions"][0]


def test_defaults_are_filled_in():
    first, second = read({"questions": [ASKED, {"question": "Why?"}]})["questions"]
    assert (first["id"], second["id"]) == ("q1", "q2")
    assert first["options"] == [{"label": "A", "value": "A"}, {"label": "B", "value": "B"}]
    assert (first["recommended"], first["multi"], first["allowOther"]) == ([], False, True)
    assert second["options"] == []


FORMS = {
    "bare list": json.dumps([ASKED]),
    "bare question": json.dumps(ASKED),
    "encoded twice": json.dumps(TEXT),
    "list encoded twice": json.dumps(json.dumps([ASKED])),
    "fence": f"```json\n{TEXT}\n```\n",
    "bare fence with CRLF": f"\r\n```\r\n{TEXT}\r\n```\r\n",
    "fence, encoded": json.dumps(f"```json\n{TEXT}\n```"),
    "comments": "// the plan: ask\n" + TEXT.replace('"Thé?",', '"Thé?", // it\'s "this"'),
    "comment, encoded twice": json.dumps("// ask\n" + TEXT),
    "list with CRLF, encoded twice": json.dumps(json.dumps([ASKED], indent=1).replace("\n", "\r\n")),
    "bare names, encoded twice": json.dumps(TEXT.replace('"questions"', "questions")),
    "trailing commas": TEXT.replace('"B"', '"B",').replace("]", ",]"),
    "UTF-8 with a BOM": TEXT.encode("utf-8-sig"),
    "a BOM left in text": "\ufeff" + TEXT,
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 BE": ("\ufeff" + TEXT).encode("utf-16-be"),
    "UTF-16 with no BOM": TEXT.encode("utf-16-le"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "upper case": {"QUESTIONS": [{"Question": "Thé?", "OPTIONS": [{"Label": "A"}, {"LABEL": "B"}]}]},
    "nulls": {"title": None, "questions": [{**ASKED, "id": None, "multi": None, "recommended": None}]},
    "questions as a string": {"questions": json.dumps([ASKED])},
    "options as a string": {**ASKED, "options": json.dumps(ASKED["options"])},
    "one object for the list": {"questions": ASKED},
    "a list under question": {"question": [ASKED]},
    "each question encoded": {"questions": [json.dumps(ASKED)]},
    "options as strings": {**ASKED, "options": ["A", "B"]},
    "the default id": {**ASKED, "id": "q1"},
    "typed": Request([Question("Thé?", [Option("A"), Option("B")])]),
    "typed question": Question("Thé?", (Option("A"), Option("B"))),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_whole_request(form):
    assert read(FORMS[form]) == read(WHOLE)


@pytest.mark.parametrize("source", [["Why?"], {"questions": ["Why?"]}, {"questions": "Why?"}])
def test_a_question_may_be_a_plain_string(source):
    assert read(source) == read({"question": "Why?"})


@pytest.mark.parametrize(
    ("field", "value", "spellings"),
    [
        ("question", "Why?", "prompt message text"),
        ("context", "Some *background*", "description intro body rationale"),
        ("header", "Tea", "label title"),
        ("options", ["X", "Y"], "choices follow_up followUp predefinedOptions predefined-options"),
        ("multi", True, "multiSelect multi_select MULTI-SELECT multiple allowMultiple"),
        ("allowOther", False, "allow_other allow-other custom allowCustom allowFreeform isOther"),
        ("secret", True, "isSecret is_secret"),
    ],
)
def test_the_names_of_a_question_s_fields(field, value, spellings):
    expected = question(**{field: value})
    assert expected != question()
    for spelling in spellings.split():
        assert question(**{field: None, spelling: value}) == expected, spelling


@pytest.mark.parametrize("name", ["context", "description", "intro", "body", "rationale"])
def test_the_names_of_the_request_s_context(name):
    assert read({**WHOLE, name: "Background"})["context"] == "Background"


def test_text_under_two_names_for_context_is_all_kept():
    assert question(description="One", rationale="Two")["context"].split() == ["One", "Two"]


def test_a_second_question_text_is_shown_too():
    (asked,) = understand({**ASKED, "message": "Think twice."}).request.questions
    assert (asked.question, asked.context) == ("Thé?", "Think twice.")


@pytest.mark.parametrize("text", ["[urgent] Which one?", "{name} or {id}?", "```py\na()\n```\nRun it?"])
def test_a_question_that_only_starts_like_json_is_a_question(text):
    assert read({"questions": text}) == read([text]) == read({"question": text})


@pytest.mark.parametrize("inner", [WHOLE, TEXT], ids=["object", "string"])
def test_a_wrapped_call_keeps_what_stands_beside_it(inner):
    assert read({"context": "Read me", "arguments": inner}) == read({**WHOLE, "context": "Read me"})


def test_a_header_stands_in_full_for_a_missing_question():
    header = "A header that is far too long for any tab " * 3 + "?"
    assert question(question=None, header=header)["question"] == header


@pytest.mark.parametrize(
    ("fields", "same_as"),
    [
        ({"type": "yesno", "options": None}, {"type": "boolean", "options": ["Yes", "No"]}),
        ({"type": "confirm", "options": []}, {"type": "boolean", "options": ["Yes", "No"]}),
        ({"type": "confirm"}, {"type": "yesno"}),
        ({"type": "multi"}, {"multi": True}),
        ({"multi": "true"}, {"multi": True}),
        ({"allowOther": "False"}, {"allowOther": False}),
        ({"options": {"label": "A"}}, {"options": ["A"]}),
    ],
)
def test_types_and_values_as_strings(fields, same_as):
    assert question(**fields) == question(**same_as)


def test_a_yes_or_no_type_keeps_labels_of_its_own():
    assert question(type="confirm") == {**question(), "type": "yesno"}


@pytest.mark.parametrize(
    ("option", "understood"),
    [
        ("7", {"label": "7", "value": "7"}),
        ("0", {"label": "0", "value": "0"}),
        ("3.10", {"label": "3.10", "value": "3.10"}),
        ("12345678901234567890123", {"label": "12345678901234567890123", "value": "12345678901234567890123"}),
        ('{"title": "A"}', {"label": "A", "value": "A"}),
        ('{"name": "A", "id": "a"}', {"label": "A", "value": "a"}),
        ('{"text": "A", "value": 0}', {"label": "A", "value": "0"}),
        ('{"value": "a"}', {"label": "a", "value": "a"}),
        ('{"label": "A", "markdown": "# B"}', {"label": "A", "value": "A", "preview": "# B"}),
    ],
)
@pytest.mark.parametrize("comma", ["", ","], ids=["strict", "lenient"])
def test_an_option(option, understood, comma):
    assert read(f'{{"question": "?", "options": [{option}{comma}]}}')["questions"][0]["options"] == [
        understood
    ]


@pytest.mark.parametrize(
    ("fields", "indexes"),
    [
        ({"recommended": 0}, [0]),
        ({"recommended": "B"}, [1]),
        ({"recommended": "1"}, [1]),
        ({"recommended": "1", "options": ["1", "2"]}, [0]),
        ({"recommended": 1, "options": ["1", "2"]}, [1]),
        ({"recommended": "0", "options": ["A", {"label": "B", "value": "0"}]}, [1]),
        ({"recommended": "B", "options": [{"label": "A", "value": "B"}, "B"]}, [1]),
        ({"recommended": [1, 0]}, [1]),
        ({"recommended": "[1]"}, [1]),
        ({"recommended": ["B", 0], "multi": True}, [0, 1]),
        ({"options": ["A", {"label": "B", "recommended": True}]}, [1]),
        ({"options": [{"label": "A", "recommended": "false"}, "B"]}, []),
        ({"options": ["A", "B (RECOMMENDED)"]}, [1]),
        ({"options": ["A", "B（推荐）"]}, [1]),
        ({"options": ["A", "B (Empfohlen)"]}, [1]),
        ({"options": ["A", "B (not recommended)"]}, []),
    ],
)
def test_recommended(fields, indexes):
    assert question(**fields)["recommended"] == indexes


@pytest.mark.parametrize(
    ("fields", "seconds"),
    [
        ({"timeoutSeconds": "2"}, 2),
        ({"timeout_seconds": 0.5}, 0.5),
        ({"timeoutMs": 1500}, 1.5),
        ({"timeoutMs": 0}, 0),
    ],
)
@pytest.mark.parametrize("around", [WHOLE, ASKED], ids=["whole", "bare"])
def test_the_timeout(around, fields, seconds):
    assert read(json.dumps({**around, **fields}))["timeoutSeconds"] == seconds


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("a\r\nb", "a\nb"),
        ("a\rb", "a b"),
        (r"C:\new\table \n", r"C:\new\table \n"),
        ("a\ud800b", "a\ufffdb"),
        (HOSTILE, HOSTILE),
        ("https://example.com/a, /* b */ [1,] True", "https://example.com/a, /* b */ [1,] True"),
    ],
)
@pytest.mark.parametrize("tail", ["", "// lenient"])
def test_text(sent, kept, tail):
    assert read(json.dumps({"question": sent}) + tail)["questions"][0]["question"] == kept


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("comma", ["", ","], ids=["strict", "lenient"])
def test_raw_new_lines_in_strings(ending, comma):
    assert read(f'{{"question": "a{ending}\tb"{comma}}}')["questions"][0]["question"] == "a\n\tb"


def test_a_bare_backslash_stays():
    assert (
        read(r'{"question": "Match \d+ in C:\Users?"}')["questions"][0]["question"]
        == r"Match \d+ in C:\Users?"
    )


def test_labels_and_headers_fold_white_space():
    asked = question(header=" a \t b\n", options=["  c\r\n d "])
    assert (asked["header"], asked["options"][0]["label"]) == ("a b", "c d")


@pytest.mark.parametrize(
    ("request_", "named"),
    [
        ({**WHOLE, "timeout": 30}, "timeoutSeconds"),
        ({**ASKED, "timeout": 30}, "timeoutSeconds"),
        ({**ASKED, "recommended": 2}, "questions[0].recommended"),
        ({**ASKED, "recommended": -1}, "questions[0].recommended"),
        ({**ASKED, "recommended": "C"}, "questions[0].recommended"),
    ],
)
def test_what_is_left_out_is_named_in_a_warning(request_, named):
    understood = understand(request_)
    assert canonical(understood.request) == read(WHOLE)
    assert [named in warning for warning in understood.warnings] == [True]


def test_an_unknown_field_with_nothing_to_read_passes_in_silence():
    assert question(tags=[], metadata={"source": "x"}) == question()


def test_one_mistake_in_every_option_gives_a_bounded_list_of_warnings():
    options = [{"label": str(n), "risk": "High"} for n in range(500)]
    assert 1 < len(understand({**ASKED, "options": options}).warnings) < 30


def test_a_subclass_keeps_the_fields_of_its_model_and_its_own_are_not_asked():
    class Tagged(asktui.Question):
        tag: str = "mine"

    class Plain(asktui.Option):
        pass

    question = Tagged("Tea?", [Plain("Mint")], tag="ours")
    understood = understand(asktui.Request([question]))
    assert (question.tag, understood.warnings) == ("ours", [])
    assert understood.request == understand({"question": "Tea?", "options": ["Mint"]}).request


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ({"optional": False}, {"required": True}),
        ({"optional": True}, {}),
        ({"inputType": "email"}, {"type": "email"}),
        ({"type": "input", "inputType": "password"}, {"secret": True}),
        ({"defaultValues": ["main"]}, {"default": "main"}),
        ({"defaultValues": []}, {}),
        ({"options": ["a", "b"], "defaultValues": ["b"]}, {"options": ["a", "b"], "recommended": 1}),
        (
            {
                "type": "checkbox-group",
                "options": ["a", {"label": "B", "value": "b"}],
                "defaultValues": ["b"],
            },
            {"multi": True, "options": ["a", {"label": "B", "value": "b", "ticked": True}]},
        ),
    ],
)
def test_other_tools_names_for_rules_are_acted_on(sent, meant):
    understood = understand({"question": "Which?", **sent})
    assert understood.request == understand({"question": "Which?", **meant}).request
    assert understood.warnings == []


@pytest.mark.parametrize(
    "sent",
    [
        {"optional": "if you like"},
        {"required": True, "optional": True},
        {"inputType": "colour"},
        {"defaultValues": ["a", "b"]},
        {"options": ["a", "b"], "defaultValues": ["c"]},
        {"options": ["a", "b"], "defaultValues": ["a", "b"]},
    ],
)
def test_one_that_cannot_be_acted_on_is_warned_of(sent):
    (warning,) = understand({"question": "Which?", **sent}).warnings
    assert warning.startswith(f"questions[0].{[*sent][-1]}: ")
