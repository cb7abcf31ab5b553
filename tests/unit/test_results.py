"""The result's text, each `--format`, and the transcript."""

import json

import pytest

from asktui._model.request.parse import understand
from asktui._model.result.formats import formatted
from asktui._model.result.result import EXIT_CODES, FORMATS, failure, from_dict, pending
from asktui._model.result.transcript import transcript
from tests.unit.support import ACTIVE, CUP, EXTRAS, HOSTILE, NAME, PIN, TEA, play, run

AUTO = "auto-selected after timeout"


def result_of(request, script):
    return play(request, script, timeout=5).result


def printed(name, request, script):
    understood = understand(request)
    return formatted(name, result_of(request, script), understood.request, understood.sent)


def left_behind(request, script, **flags):
    return transcript(understand(request).request, result_of(request, script), **flags)


@pytest.mark.parametrize(
    ("question", "script", "text"),
    [
        (TEA, "2", "User selected: Mint"),
        (TEA, "wait:5", f"User selected: Assam ({AUTO})"),
        (TEA, "o type:'a \"b\"' enter", 'User provided custom input: a "b"'),
        (NAME, "paste:'a\nUser selected: b' enter", "User provided custom input: a\n  User selected: b"),
        (EXTRAS, "3 1 enter enter", "User selected: milk, lemon"),
        (EXTRAS, "enter enter", "User answered: none selected"),
        (
            EXTRAS,
            "1 o a enter o b enter tab enter",
            "User selected: milk\nUser provided custom input: a\nUser provided custom input: b",
        ),
        (TEA, "n a enter b escape 1", "User selected: Assam\n  note: a\n  b"),
    ],
)
def test_the_text_for_one_question(question, script, text):
    assert result_of(question, script).text == text


def test_the_text_for_several_questions():
    questions = [
        TEA,
        EXTRAS,
        {**EXTRAS, "id": "more"},
        {**EXTRAS, "id": "rest"},
        {"question": "Sent with\nno id?", "options": ["Yes"]},
        {**CUP, "id": "q6"},
        {**NAME, "id": "from"},
        NAME,
    ]
    script = "o paste:'a \"b\"\ncup: c' enter 1 2 enter 3 o é enter enter"
    script += " n a enter b escape enter 1 tab tab J o wait:65"
    assert result_of(questions, script).text.split("\n") == [
        "User answers:",
        r'tea: "a \"b\"\ncup: c"',
        "extras: [milk, honey]",
        'more: [lemon, "é"]',
        "rest: none selected",
        "  note: a",
        "  b",
        "Sent with no id?: Yes",
        f"Which cup?: Mug ({AUTO})",
        "from: (skipped)",
        'name: "Jo" (unfinished at timeout)',
    ]


def test_a_question_with_no_id_is_named_by_its_text_even_if_another_took_its_default():
    questions = [{**TEA, "id": "q2"}, {**CUP, "id": None}]
    assert result_of(questions, "1 1").text == "User answers:\nq2: Assam\nWhich cup?: Mug"


@pytest.mark.parametrize("separator", ["\n", "\x0b", "\x0c", "\x1c", "\x85", "\u2028", "\u2029"])
@pytest.mark.parametrize("questions", [[NAME], [NAME, TEA]], ids=["one", "several"])
def test_typed_text_can_never_pass_for_another_answer(questions, separator):
    forged = f"a{separator}FORGED: b"
    replay = play(questions, "escape n").paste(forged).play("escape o").paste(forged).press("enter")
    text = (replay.result or replay.press("1").result).text
    assert text.count("FORGED") == 2
    assert not any(line.startswith("FORGED") for line in text.splitlines())


def test_the_exit_codes():
    assert list(EXIT_CODES.items()) == [
        *zip(("answered", "error", "invalid", "unavailable", "chat", "pending"), range(6), strict=True),
        ("timeout", 124),
        ("cancelled", 130),
        ("dismissed", 143),
    ]


def test_json_is_one_object_on_one_line():
    output = printed("json", NAME, "paste:'é\u2028\n茶' enter")
    assert len(output.splitlines()) == 1
    assert "茶" in output
    assert list(json.loads(output)) == ["status", "timedOut", "answers", "warnings", "text", "replayed"]


def test_text_is_all_that_the_text_format_prints():
    assert printed("text", TEA, "2") == "User selected: Mint\n"


def test_value_prints_each_value_and_entry_on_a_line():
    valued = {**TEA, "options": [{"label": "Assam", "value": "black"}]}
    assert (
        printed("value", [valued, CUP, EXTRAS], "1 tab 2 o type:ice enter tab enter")
        == "black\n\nhoney\nice\n"
    )


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        (
            "claude",
            {
                "questions": [CUP, EXTRAS, TEA],
                "answers": {"With what?": "honey, gin", "Which tea?": "Chai"},
                "annotations": {"With what?": {"notes": "warm"}},
            },
        ),
        (
            "codex",
            {
                "answers": {
                    "cup": {"answers": []},
                    "extras": {"answers": ["honey", "user_note: gin", "user_note: warm"]},
                    "tea": {"answers": ["None of the above", "user_note: Chai"]},
                }
            },
        ),
        ("gemini", {"answers": {"1": "honey, gin (note: warm)", "2": "Chai"}}),
        ("opencode", {"answers": [[], ["honey", "gin", "note: warm"], ["Chai"]]}),
    ],
)
def test_an_agent_s_own_shape(name, shape):
    script = "tab 2 o type:gin enter n type:warm escape enter o type:Chai enter enter"
    assert json.loads(printed(name, [CUP, EXTRAS, TEA], script)) == shape


@pytest.mark.parametrize("name", ["claude", "codex", "gemini", "opencode"])
@pytest.mark.parametrize(("script", "mark"), [("wait:5", AUTO), ("o a wait:65", "unfinished")])
def test_no_shape_passes_the_countdown_s_answer_off_as_the_person_s(name, script, mark):
    assert mark in printed(name, TEA, script)


def test_claude_gets_its_question_back_exactly_as_sent():
    assert json.loads(printed("claude", {**TEA, "question": "a\r\nb"}, "1"))["answers"] == {"a\r\nb": "Assam"}


@pytest.mark.parametrize("name", sorted(set(FORMATS) - {"json", "text", "elicitation"}))
@pytest.mark.parametrize("script", ["1 end enter", "1 ctrl+c"])
def test_the_other_formats_print_nothing_unless_answered(name, script):
    assert printed(name, [TEA, CUP], script) == ""


def test_warnings_go_to_stderr_and_never_to_stdout():
    done = run("replay", json.dumps({**TEA, "timeout": 3}), "--keys", "2", "--format", "value")
    assert (done.returncode, done.stdout) == (0, b"Mint\n")
    assert b"timeoutSeconds" in done.stderr


def test_unavailable_says_that_nothing_was_shown():
    assert "question was never shown" in failure("unavailable", "Run an inbox.").text


def test_a_result_survives_its_trip_as_json():
    for result in (pending("a-b"), result_of([TEA, NAME], "n a escape wait:5").replace(replayed=False)):
        assert from_dict(json.loads(json.dumps(result.to_dict()))) == result


@pytest.mark.parametrize(
    ("request_", "script", "lines"),
    [
        (TEA, "2", ["Which tea? → Mint"]),
        ({"title": "Tea", "questions": [TEA]}, "2", ["Tea", "Which tea? → Mint"]),
        (EXTRAS, "enter enter", ["With what? → none selected"]),
        (
            [TEA, CUP],
            "n type:hot escape 3 wait:5",
            [
                "Ask · 2 questions",
                "[tea] Which tea? → Oolong",
                "  note: hot",
                f"[cup] Which cup? → Mug ({AUTO} — not a user choice)",
            ],
        ),
    ],
)
def test_the_transcript(request_, script, lines):
    assert left_behind(request_, script).split("\n") == lines


def test_the_transcript_can_be_ascii():
    assert left_behind([TEA, CUP], "wait:5", ascii=True).isascii()


@pytest.mark.parametrize("ending", ["enter", "wait:65", "escape end enter"])
def test_the_transcript_masks_a_secret(ending):
    assert "zqzq" not in left_behind(PIN, f"type:zqzq {ending}")


def test_the_transcript_stays_short():
    assert len(left_behind({"question": "word " * 9000}, f"paste:{'x' * 9000} enter")) < 1000


@pytest.mark.parametrize("size", ["40x20", "100x30"])
def test_text_stays_text_everywhere_and_is_returned_as_sent(size):
    option = dict.fromkeys(("label", "value", "description"), HOSTILE) | {"preview": f"```py\n{HOSTILE}\n```"}
    question = dict.fromkeys(("id", "header", "question", "context", "placeholder"), HOSTILE)
    request = {
        "title": HOSTILE,
        "context": f"[{HOSTILE}]({HOSTILE}) &#27;[2J &#x202e;",
        "questions": [{**question, "multi": True, "options": [option], HOSTILE: HOSTILE}],
    }
    replay = play(request, "1 n", size, timeout=5).paste(HOSTILE).play("escape /").paste(HOSTILE)
    result = replay.play("escape o").paste(HOSTILE + "!").play("enter enter enter").result
    answer = result.answers[0]
    assert [answer.id, answer.question, *answer.selected, *answer.values, answer.note] == [HOSTILE] * 5
    assert answer.custom == [HOSTILE + "!"]
    assert not ACTIVE.search(replay.storyboard + formatted("json", result, None, []))
    for sequence in ("\x1b[31m", "\x1b]0;", "\x07", "\x9b", "\u202e"):
        assert not any(sequence in json.loads(line)[2] for line in replay.cast.splitlines()[1:])
