"""Keys pressed by habit, and default settings, send nothing that the person did not mean."""

import json
import os
import shutil

import pytest
from hypothesis import given as for_any
from hypothesis import settings
from hypothesis import strategies as st

from asktui._agents.table import title_of
from asktui._frontends.presentation import Caller, Place, Presentation, result_of
from asktui._model.answers.manners import CHOOSE, CONFIRM, REVIEW
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._model.result.result import Ending
from asktui._routes.lifecycle import dialog_ended, result_arrived
from asktui._system.config.loading import load_settings
from tests.unit.support import CUP, NAME, PIN, TEA, Live, given, picked, play, run, typed

PLAN = {"document": {"name": "plan.md", "text": "# Plan\n\n- copy\n- drop\n"}}
PUSH = {"question": "Push?", "type": "yesno", "allowOther": False, "required": True}
WHEN = {"question": "When?", "type": "date"}


def slowly(live, keys):
    for key in keys.split():
        live.wait(1).press(key)
    return live


def quickly(live, keys):
    live.wait(1)
    for key in keys.split():
        live.wait(0.1).press(key)
    return live


def replayed(request, keys, *flags):
    done = run("replay", json.dumps(request), "--keys", keys, *flags)
    return done.returncode, done.stdout.decode()


@pytest.mark.parametrize(
    ("keys", "status"),
    [("q 1", 0), ("q 2", 6), ("q o type:ok enter", 6), ("c type:no enter q enter", 6), ("q ctrl+x s", 143)],
)
def test_a_review_exits_0_only_for_approve(keys, status, tmp_path, monkeypatch):
    (tmp_path / "script").write_text(keys)
    monkeypatch.setenv("ASKTUI_SCRIPT", str(tmp_path / "script"))
    assert run("review", "-", stdin=b"# Plan\n").returncode == status


def test_a_document_in_a_request_exits_0_for_any_answer():
    assert replayed(PLAN, "q 2")[0] == 0


def test_a_comment_made_after_a_first_look_at_the_verdict_moves_the_cursor_too():
    assert given(play(PLAN, "q ctrl+r c type:no enter q enter")) == [picked("Request changes")]


@pytest.mark.parametrize(
    ("request_", "keys"), [(PLAN, "j q enter"), ([TEA, CUP], "enter enter"), (TEA, "? enter enter")]
)
def test_an_enter_right_behind_the_key_that_showed_a_question_does_not_answer_it(request_, keys):
    live = quickly(Live(request_), keys)
    assert (live.ending, "was ignored" in live.screen) == (None, True)
    assert slowly(live, "enter").ending.status == "answered"


def test_an_enter_that_is_held_down_stays_out():
    assert quickly(Live([TEA, CUP]), "enter " * 30).ending is None


@pytest.mark.parametrize(
    ("question", "status"),
    [
        ({"type": "yesno"}, "timeout"),
        ({"type": "confirm", "options": ["Proceed", "Abort"]}, "timeout"),
        ({"options": ["Yes, drop it", "No"]}, "timeout"),
        ({"options": [{"label": "Wait", "disabled": True}, "yes"]}, "timeout"),
        ({"options": ["Yesterday", "Today"]}, "answered"),
        ({"type": "yesno", "recommended": 0}, "answered"),
    ],
)
def test_silence_is_not_consent(question, status):
    replay = play({"question": "Drop it?", **question}, timeout=5)
    assert ("gives up" in replay.screen) == (status == "timeout")
    assert replay.wait(6).result.status == status


@pytest.mark.parametrize("form", ["value", "object", "elicitation"])
@pytest.mark.parametrize(
    ("request_", "keys", "status"),
    [
        (NAME, "type:/srv/ tab", 124),
        (NAME, "", 124),
        (TEA, "", 124),
        ([{**TEA, "recommended": 1}, {**NAME, "default": "Bo"}], "", 0),
        ([TEA, {**CUP, "recommended": 1}], "2", 0),
    ],
)
def test_a_format_with_no_marks_takes_no_guess_at_zero(form, request_, keys, status):
    outcome = "picks" if status == 0 else "gives"
    look = f"expect:{outcome}" if request_ != NAME else ""
    assert replayed(request_, f"{keys} {look} wait:90", "--timeout", "5", "--format", form)[0] == status


def test_an_object_has_no_typed_text_for_a_boolean():
    request = {"id": "go", "question": "Go?", "type": "boolean"}
    assert replayed(request, "G up enter", "--format", "object") == (0, '{"go": false}\n')


@pytest.mark.parametrize(
    ("keys", "printed"),
    [
        ("enter tab enter enter", "\n\n\n"),
        ("1 enter type:a enter type:z enter enter", '"Lint, then test"\na\nz\n'),
        ("2 3 enter type:a ctrl+j type:b enter type:z enter enter", 'Lint, then test\n"a\\nb"\nz\n'),
    ],
)
def test_each_value_keeps_its_line(keys, printed):
    steps = {"question": "Steps?", "multi": True, "options": ["Lint, then test", "Lint", "then test"]}
    assert replayed([steps, "Host?", "User?"], keys, "--format", "value") == (0, printed)


@pytest.mark.parametrize("form", ["text", "claude", "gemini"])
def test_one_pick_with_a_comma_does_not_read_as_two(form):
    steps = {"question": "Steps?", "multi": True, "options": ["Lint, then test", "Lint", "then test"]}
    one, two = (replayed(steps, f"{keys} enter enter", "--format", form) for keys in ("1", "2 3"))
    assert (one[0], two[0], one[1] == two[1]) == (0, 0, False)


@pytest.mark.parametrize("tab", ["tab", "shift+tab"])
def test_tab_does_not_close_a_question_to_the_agent_or_a_comment(tab):
    assert play(TEA, f"ctrl+e type:src/ {tab} type:a enter").result.message == "src/a"
    assert play(PLAN, f"c type:src/ {tab} type:x enter q 2").result.comments[0].text == "src/x"


def test_tab_takes_a_value_or_says_what_is_wrong_and_never_submits():
    replay = play([WHEN, NAME], "type:soon tab")
    assert "Type a date" in replay.screen
    replay.play("ctrl+u type:2027/3/1 tab type:Bo tab")
    assert replay.result is None
    assert given(replay.press("enter")) == [typed("2027-03-01"), typed("Bo")]


@pytest.mark.parametrize("words", ["ok", "of course", "no", "/clear"])
def test_a_word_that_starts_with_a_fields_key_stays_whole(words):
    live = quickly(Live(TEA), " ".join("space" if letter == " " else letter for letter in words))
    assert live.press("enter").ending is None
    assert given(live.press("enter").ending) == [typed(words)]


def test_a_quick_filter_goes_on_into_the_filter():
    assert given(quickly(Live(TEA), "/ m i enter enter").ending) == [picked("Mint")]


@pytest.mark.parametrize("keys", ["enter enter", "2"])
def test_a_number_that_came_too_soon_is_that_option(keys):
    assert given(slowly(Live(TEA).press("2"), keys).wait(1).ending) == [picked("Mint")]


@pytest.mark.parametrize(
    ("early", "key", "label"), [("y", "y", "Yes"), ("y y", "y", "Yes"), ("y", "n", "No")]
)
def test_a_quick_key_does_not_jam_confirm(early, key, label):
    assert given(slowly(Live(PUSH, manner=CONFIRM).press(early), key).wait(1).ending) == [picked(label)]


@pytest.mark.parametrize(
    ("multi", "keys", "labels"),
    [
        (True, "m i enter", ["Mint"]),
        (True, "tab m i enter", ["Assam"]),
        (True, "z enter", None),
        (False, "m tab enter", ["Assam"]),
    ],
)
def test_choose_takes_the_match_under_the_cursor(multi, keys, labels):
    ending = slowly(Live({**TEA, "multi": multi, "allowOther": False}, manner=CHOOSE), keys).ending
    assert (ending and ending.answers[0].selected) == labels


KEYS = (
    "enter enter escape tab shift+tab q q c c x 1 2 y n o k j up down space ctrl+d ctrl+r ctrl+c ctrl+x s ?"
)
steps = st.lists(
    st.tuples(st.sampled_from(KEYS.split()), st.sampled_from([0, 0.1, 1, 1, 1, 70])), max_size=25
)


def presented(request, manner):
    call = Call(understand(request).request, load_settings({}), folder="/shop", manner=manner)
    presentation = Presentation(call, None, Caller(), Place())
    presentation.restore()
    return presentation


@for_any(st.sampled_from([(PLAN, REVIEW, "Approve"), (PUSH, CONFIRM, "Yes")]), steps, st.booleans())
@settings(max_examples=300)
def test_only_choosing_the_yes_exits_0_and_no_comment_is_lost(kind, steps, arrives):
    request, manner, yes = kind
    for folder in ("ASKTUI_STATE_DIR", "XDG_STATE_HOME"):
        shutil.rmtree(os.environ[folder], ignore_errors=True)
    live = Live(request, manner=manner, timeout=30)
    chose_yes = False
    for key, gap in steps:
        if live.wait(gap).ending:
            break
        is_on_yes = any(line.startswith("│ ❯") and yes in line for line in live.screen.split("\n"))
        # A movement within the moment that a pick by its own key is shown says nothing either way.
        if key not in ("j", "k", "space"):
            chose_yes = key in ("1", "y") or (key == "enter" and is_on_yes)
        live.press(key)
    result = result_of(live.call, live.wait(1).ending or Ending("dismissed"))
    assert live.call.exit_status(result) != 0 or chose_yes

    shown = presented(request, manner)
    vars(shown.sheet).update(vars(live.sheet))
    dialog_ended(shown.draft, result.status)
    if arrives:
        result_arrived(os.environ["ASKTUI_STATE_DIR"], shown.draft.owner, result.status)
    shown.draft.let_go()
    sent = result.comments if arrives else ()
    assert [*sent, *presented(request, manner).sheet.said_comments()] == [*live.sheet.said_comments()]


@pytest.mark.parametrize(
    ("variables", "flags", "in_file"),
    [
        ({}, [], False),
        ({"ASKTUI_AGENT": "mine"}, [], True),
        ({"PI_CODING_AGENT": "true"}, ["--format", "text"], True),
        ({"ASKTUI_AGENT": "mine"}, ["--format", "value"], False),
        ({"ASKTUI_AGENT": "mine"}, ["--no-secret-files"], False),
        ({"ASKTUI_AGENT": "mine", "ASKTUI_SECRET_FILES": "auto"}, [], True),
    ],
)
def test_a_secret_goes_into_a_file_where_a_model_reads(variables, flags, in_file, tmp_path, monkeypatch):
    (tmp_path / "script").write_text("type:swordfish enter")
    for name, value in {**variables, "ASKTUI_SCRIPT": str(tmp_path / "script")}.items():
        monkeypatch.setenv(name, value)
    done = run(json.dumps(PIN), *flags)
    assert (done.returncode, b"swordfish" not in done.stdout) == (0, in_file)


@pytest.mark.parametrize(
    ("config", "safer"),
    [
        ("secret_files = false\ntheme = dark", {"secret_files", "on_timeout", "history"}),
        ('secret_files = "sure"', {"secret_files"}),
        ("secret_file = true", {"secret_files"}),
        ('[colors]\non_timeout = "fail"', {"on_timeout"}),
        ("[privacy]\nhistory = false", {"history"}),
        ("history = true\nHistory = false", {"history"}),
        ('theme = "pink"', set()),
    ],
)
def test_a_safety_setting_that_cannot_be_read_counts_as_its_safer_value(config, safer, tmp_path):
    (tmp_path / "config" / "asktui").mkdir(parents=True)
    (tmp_path / "config" / "asktui" / "config.toml").write_text(config)
    loaded = load_settings({})
    found = {
        "secret_files": loaded.secret_files is True,
        "on_timeout": loaded.on_timeout == "fail",
        "history": not loaded.history,
    }
    assert {name for name, is_safer in found.items() if is_safer} == safer
    assert loaded.warnings


@pytest.mark.parametrize(
    ("name", "title"),
    [("codex", "Codex"), ("gemini-cli", "Gemini CLI"), ("codex-2", "codex-2"), ("sh", "sh")],
)
def test_an_agent_has_one_name(name, title):
    assert title_of(name) == title
