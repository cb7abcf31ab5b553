"""The person must see what the sender meant, whatever Markdown or a loose request would make of it."""

from types import MappingProxyType

import pytest

from asktui import InvalidRequest
from asktui._model.request.parse import understand
from asktui._system.processor_time import ProcessorBudget
from asktui._ui.view.lines import plain
from asktui._ui.view.theme import UNICODE
from asktui.preview import Previews
from tests.unit.support import EXTRAS, TEA, play


@pytest.mark.parametrize(
    "text",
    [
        "Delete **/*.ts and **/*.js?",
        "Match src/*.ts and lib/*.ts?",
        "Use *args, **kwargs or x*?",
        "Call handlers[0](event)?",
        r"Remove C:\Users\me\_x and \\server\share?",
        "C:\\dir\\\nnext",
        "2. build\n4. test\n7. ship",
        "+ faster\n- costs more",
        "> 5 items",
    ],
)
def test_it_is_shown_as_written(text):
    shown = [row[2:-1].rstrip() for row in play({"question": text}).screen.split("\n")]
    assert shown[1 : 2 + text.count("\n")] == text.split("\n")


NAMES = [
    "Rename _total to total_ in every class?",
    "_missing_ and __Private__ and __a b__",
    "rm -rf *cache* *tmp and log*",
    "int *p, *q; char **argv, char** s",
    "f(**kwargs) and g(**opts)",
    "ignore **/build and dist/**",
    "2**8 and 2 ** 16 and (a)**(b)",
    "token sk-***1234***",
    "rm ~/a~ ~~/b and c~~",
    "Connect to <host:port> as <me@example.com>",
    "vector<std::string>",
    "[a-z](x|y) and [&](int x) and app/[id](a.b)",
    "a &amp; b <br> c",
    "# of retries",
    "# PORT=80",
    "# /etc/hosts",
    "# Retries left?",
    "## Issue #",
    ">= 3.11",
    ">>> import os",
    "> out.txt",
    "* * * * * backup",
    "* 5 * * * backup",
    "+ make install",
    "007. Bond",
    "***",
    "___",
    "-",
]


@pytest.mark.parametrize("text", NAMES)
def test_nothing_is_taken_from_a_name_a_path_or_a_command(text):
    def drawn(source):
        return [plain(row) for row in Previews(UNICODE, ProcessorBudget()).rows(source, 80)]

    assert drawn(text) == [text]
    assert drawn(f"## Plan\n1. {text}\n2. **next**") == ["Plan", f"1. {text}", "2. next"]


def test_a_fence_shows_the_file_that_it_names():
    assert 'title="x.py"' in play({"question": '```py title="x.py"\nx = 1\n```'}).screen


def test_a_second_label_is_shown_as_the_description():
    assert (
        "Use Postgres"
        in play({"question": "Which?", "options": [{"label": "A", "text": "Use Postgres"}]}).screen
    )


def test_secret_on_the_request_holds_for_each_question():
    assert "hunter2" not in play({"questions": ["Token?"], "secret": True}, "type:hunter2").screen


@pytest.mark.parametrize(("field", "label"), [("default", "2"), ("recommended", "3")])
def test_a_default_is_a_value_and_a_recommendation_an_index(field, label):
    replay = play({"question": "Workers?", "options": [1, 2, 3], field: 2}, "enter")
    assert replay.result.answers[0].selected == [label]


def test_a_reason_in_place_of_a_recommendation_is_only_a_warning():
    understood = understand({"question": "Which?", "options": [{"label": "x", "recommended": "it is cheap"}]})
    assert [warning.partition(":")[0] for warning in understood.warnings] == [
        "questions[0].options[0].recommended"
    ]


def test_options_as_a_map_are_refused_with_the_cure():
    with pytest.raises(InvalidRequest, match="must be a list"):
        understand({"question": "Which?", "options": {"a": "Apple", "b": "Banana"}})


def test_any_mapping_and_sequence_will_do_from_python():
    (question,) = understand(
        MappingProxyType({"question": "How many?", "options": range(2)})
    ).request.questions
    assert [option.label for option in question.options] == ["0", "1"]


def test_a_crowded_screen_shows_every_option_before_any_more_preview():
    options = [{"label": label, "description": "words " * 30, "preview": "row\n" * 40} for label in "ABC"]
    screen = play({"question": "Which?", "context": "line\n" * 20, "options": options}, "down").screen
    assert all(f"○ {label}" in screen for label in "ABC")


def test_nothing_is_picked_for_a_question_that_never_fitted():
    assert play(TEA, "wait:5", "20x5", timeout=5).result.status == "timeout"


def test_a_removed_entry_can_be_yanked_back():
    assert "Selected: ginger" in play(EXTRAS, "o type:ginger enter space o ctrl+y enter").screen


def test_a_click_takes_a_whole_label_before_part_of_one():
    replay = play({"question": "Where?", "options": ["prod-eu", "prod"]}, "click:prod")
    assert replay.result.answers[0].selected == ["prod"]
