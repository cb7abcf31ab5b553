"""A request that cannot be asked is refused with its place and the cure."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from asktui import InvalidRequest
from asktui._model.request.fields import ALIASES, canonical
from asktui._model.request.parse import understand
from asktui._model.text import to_json
from tests.effort import cases
from tests.unit.support import ACTIVE, CUP, HOSTILE, TEA, run
from tests.unit.test_work import lines_run

MIB = 1 << 20


def refusal(source):
    with pytest.raises(InvalidRequest) as caught:
        understand(source)
    return str(caught.value)


@pytest.mark.parametrize(
    ("source", "place", "cure"),
    [
        (b"", "empty", "send"),
        (b" \r\n", "empty", "send"),
        (b"\xef\xbb\xbf", "empty", "send"),
        ("Which tea would you like?", "line 1", "not JSON"),
        ('{\n"question": "a"\n"options": []}', "line 3", "comma"),
        ('```json\n{"question": "a\nb",\n"options": [}\n```', "line 4", "broken"),
        ('{"questions": [\n{"question": "a', "line 2", "close"),
        ('{\n“question”: "a"}', "line 2", "curly"),
        ('{"question": "a"}\n{"question": "b"}', "line 2", "one object"),
        ('{\n"question": "Thé"}'.encode("cp1252"), "line 2", "UTF-8"),
        (r'{"question": "C:\new\dir"}', "line 1", "backslash"),
        ('{"question": "a", "question": "b"}', "question", "once"),
        ('{"question": "a", "question": "b",}', "twice", "once"),
        ("7", "7", "send an object"),
        ("null", "null", "send an object"),
        ({}, "questions", "at least one"),
        ([], "questions", "at least one"),
        ({"questions": "[{"}, "questions", "close"),
        ([TEA, {"options": ["A"]}], "questions[1]", '"question"'),
        ([TEA, {"question": " "}], "questions[1]", '"question"'),
        ([TEA, None], "questions[1]", '"question"'),
        ([TEA, {**CUP, "options": [{"description": "?"}]}], "questions[1].options[0]", '"label"'),
        ({**TEA, "options": ["A", ""]}, "questions[0].options[1]", '"label"'),
        ({**TEA, "options": {"a": "Assam", "m": "Mint"}}, "questions[0].options", "list"),
        ({**TEA, "options": "A, B"}, "questions[0].options", "list"),
        ({**TEA, "options": ["A B", "A\nB"]}, "questions[0].options[1]", "differ"),
        ({**TEA, "options": ["Other (type your own)"]}, "questions[0].options[0]", "reserved"),
        ({**TEA, "options": ["A", " Chat about  this"]}, "questions[0].options[1]", "reserved"),
        ({**TEA, "options": [{"value": "Next →"}]}, "questions[0].options[0]", "reserved"),
        ({**TEA, "multi": "sometimes"}, "questions[0].multi", "true or false"),
        ({**TEA, "header": {"text": "a"}}, "questions[0].header", "text"),
        ([TEA, CUP, TEA], "questions[2].id", "its own"),
    ],
)
def test_a_refusal_gives_the_place_and_the_cure(source, place, cure):
    message = refusal(source)
    assert place in message
    assert cure in message


@pytest.mark.parametrize("value", ["-1", '"soon"', "true", "NaN", "Infinity", "1e999", "[3]"])
def test_a_timeout_is_a_number_from_zero_up(value):
    assert "timeoutSeconds: must be a number from 0 up" in refusal(
        f'{{"question": "?", "timeoutSeconds": {value}}}'
    )


def test_a_label_may_repeat_in_another_question():
    assert len(understand([TEA, {**TEA, "id": "again"}]).request.questions) == 2


@pytest.mark.parametrize(
    ("build", "limit", "named"),
    [
        (lambda n: ["?"] * n, 100, "100"),
        (lambda n: {"question": "?", "options": list(range(n))}, 10_000, "10,000"),
        (lambda n: {"question": "x" * n}, MIB, "1 MiB"),
        (lambda n: {**TEA, "options": [{"label": "A", "preview": "é" * n}]}, MIB // 2, "1 MiB"),
    ],
    ids=["questions", "options", "field", "field in bytes"],
)
def test_a_limit_is_exact(build, limit, named):
    assert understand(json.dumps(build(limit))).warnings == []
    assert named in refusal(json.dumps(build(limit + 1)))


def test_a_large_request_within_the_limits_is_taken_and_an_endless_list_is_not():
    question = {"question": "?", "options": ["a,[{" * 30, *range(9_999)], "unread": [[], {}] * 5_000}
    assert len(understand(json.dumps([question] * 4)).request.questions[3].options) == 10_000
    assert "10,000" in refusal(json.dumps({"question": "?", "options": [0] * 200_000}))


@pytest.mark.parametrize(
    ("last", "beside", "place"),
    [
        ({"question": "x" * (MIB + 1)}, {}, "questions[50].question: is longer"),
        ({"question": ["é" * 1000] * 600}, {}, "questions[50].question: is longer"),
        ({**TEA, "context": "x" * (MIB // 2), "body": "y" * (MIB // 2)}, {}, "[50].context: is longer"),
        ({**TEA, "options": ["A", {"label": "B", "preview": "茶" * (MIB // 2)}]}, {}, "options[1].preview"),
        ({**TEA, "options": json.dumps(list(range(10_001)))}, {}, "questions[50].options: 10,001"),
        (TEA, {"context": "x" * (MIB + 1)}, "context: is longer"),
    ],
    ids=["text", "lines", "two spellings", "option", "encoded options", "request"],
)
def test_what_is_oversized_is_refused_before_the_options_ahead_of_it_are_read(last, beside, place):
    request = {"questions": [{"question": "?", "options": list(range(5_000))}] * 50 + [last], **beside}
    messages = []
    assert lines_run(lambda: messages.append(refusal(request))) < 50 * 5_000
    assert place in messages[0]


def test_the_size_limit_is_exact():
    assert understand(b'["?"]'.ljust(8 * MIB)).request.questions[0].question == "?"
    assert "8 MiB" in refusal(b'["?"]'.ljust(8 * MIB + 1))


def test_the_size_limit_holds_for_values_too():
    assert "8 MiB" in refusal(["x" * MIB] * 9)


def test_brackets_and_commas_in_text_do_not_count_against_the_limits():
    text = '[{,\\"' * 50_000
    assert understand(json.dumps([text])).request.questions[0].question == text


@pytest.mark.parametrize("opening", ["[", '{"a":', "// lenient\n[", '{"input":'])
@pytest.mark.parametrize("depth", [20_000, 200_000])
def test_absurd_nesting_is_refused(opening, depth):
    assert "nested" in refusal(opening * depth)


def test_a_request_that_holds_itself_is_refused():
    request = {}
    request["input"] = request
    assert "nested" in refusal(request)


def test_the_command_refuses_a_missing_file_on_both_streams(tmp_path):
    done = run("check", tmp_path / f"gone{HOSTILE[:-2]}.json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"], result["answers"]) == (2, "invalid", [])
    assert b"no such file" in done.stderr
    assert not ACTIVE.search((done.stdout + done.stderr).decode())


names = st.sampled_from([*sorted({name for level in ALIASES.values() for name in level}), "input", "other"])
words = st.sampled_from(["", " a\r\n", "q2", "1", "true", "yesno", "b (Recommended)", "[", '["a"]', "\ud83d"])
scalars = st.none() | st.booleans() | st.integers() | st.floats() | words | st.text(max_size=5)
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=4) | inner.map(json.dumps)
    ),
    max_leaves=8,
)
# Random values seldom come near a request, so most examples are a request with random parts.
options = st.lists(words | st.dictionaries(names, scalars, max_size=2).map({"label": "a"}.__or__), max_size=3)
questions = st.builds(
    lambda options, more: {"question": "?", "options": options, **more},
    options,
    st.dictionaries(names, values, max_size=2),
)


@given(values | questions | st.lists(questions, max_size=2), st.sampled_from(["", "// lenient"]))
@settings(max_examples=cases(250))
@example({"question": "?", "options": [{"value": " a  b "}]}, "")
def test_any_json_is_refused_or_gives_a_request_that_checks_as_itself(value, tail):
    try:
        request = understand((json.dumps(value) + tail).encode()).request
    except InvalidRequest as error:
        assert str(error).encode()
    else:
        assert understand(to_json(canonical(request)).encode()).request == request
