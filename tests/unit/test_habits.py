"""Keys pressed by habit, and default settings, send nothing that the person did not mean."""

import json
import os
import shutil

import pytest
from hypothesis import given as for_any
from hypothesis import settings
from hypothesis import strategies as st

from asktui._agents.table import title_of
from asktui._frontends.plain_lines import PlainLines
from asktui._frontends.presentation import Caller, Place, Presentation, result_of
from asktui._model.answers.at_zero import answers_at_zero
from asktui._model.answers.manners import ASK, CHOOSE, CONFIRM, REVIEW
from asktui._model.answers.menus import Menus
from asktui._model.answers.sheet import Sheet
from asktui._model.call import Call
from asktui._model.request.parse import understand
from asktui._model.result.result import Ending
from asktui._routes.lifecycle import dialog_ended, result_arrived
from asktui._system.config.loading import load_settings
from asktui._system.terminal.device import Terminal
from asktui._ui.dialog.matches import Matches
from tests.effort import cases
from tests.unit.support import CUP, EXTRAS, NAME, PIN, TEA, Live, given, picked, play, run, typed

PLAN = {"document": {"name": "plan.md", "text": "# Plan\n\n- copy\n- drop\n"}}
PUSH = {"question": "Push?", "type": "yesno", "allowOther": False, "required": True}
WHEN = {"question": "When?", "type": "date"}
YES_LABELS = ("y", "Approve", "Allow once", "OK", "Confirm", "Accept all", "Proceed", "Go ahead")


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
        *(({"options": [label, "Stop"]}, "timeout") for label in YES_LABELS),
        ({"options": ["Yesterday", "Today"]}, "answered"),
        ({"options": ["Okra", "Allowance"]}, "answered"),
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
        (True, "down enter", ["Mint"]),
        (True, "tab m i enter", ["Assam"]),
        (True, "z enter", None),
        (False, "m tab enter", ["Assam"]),
    ],
)
def test_choose_takes_the_match_under_the_cursor(multi, keys, labels):
    ending = slowly(Live({**TEA, "multi": multi, "allowOther": False}, manner=CHOOSE), keys).ending
    assert (ending and ending.answers[0].selected) == labels


def test_letters_that_come_together_are_searched_for_together(monkeypatch):
    queries = []
    search = Matches.search
    monkeypatch.setattr(Matches, "search", lambda self, query: queries.append(query) or search(self, query))
    live = Live({**TEA, "multi": True, "allowOther": False}, manner=CHOOSE, guard=0)
    live.press("space o o l o n g tab enter")
    assert queries == ["o", "oolong"]
    assert live.ending.answers[0].selected == ["Assam", "Oolong"]


@pytest.mark.parametrize("key", ["tab", "shift+tab", "left", "right"])
@pytest.mark.parametrize(("request_", "start"), [(TEA, ""), ([TEA, CUP], ""), (PLAN, "j q")])
def test_a_key_that_completes_or_edits_leaves_a_stray_line_open(request_, start, key):
    live = slowly(Live(request_), f"{start} s r c {key} enter")
    assert (live.ending, live.sheet.reply.draft, live.sheet.reply.ticks) == (None, "src", set())


def test_tab_takes_the_text_of_an_other_field():
    assert given(play(EXTRAS, "2 o type:ginger tab enter")) == [picked("honey", typed=["ginger"])]
    assert given(play([TEA, CUP], "1 shift+tab o type:Chai tab enter")) == [typed("Chai"), picked("Mug")]


def test_tab_leaves_a_filter_open():
    assert play(TEA, "/ type:clear tab enter").result is None


@pytest.mark.parametrize("keys", ["n type:no escape", "n type:no tab", "ctrl+e type:why escape"])
def test_a_note_or_an_unsent_question_puts_the_cursor_on_request_changes(keys):
    assert given(play(PLAN, f"q {keys} enter")) == [picked("Request changes")]
    assert given(play(PLAN, f"q {keys} up enter")) == [picked("Approve")]


def test_an_empty_note_leaves_the_cursor_on_approve():
    assert given(play(PLAN, "q n escape enter")) == [picked("Approve")]


@pytest.mark.parametrize("keys", ["q n x escape", "q ctrl+e x escape"])
def test_so_does_one_that_was_restored(keys):
    again = after_cancel(PLAN, f"{keys} ctrl+c", REVIEW)
    live = Live(PLAN, manner=REVIEW, prepare=lambda sheet: vars(sheet).update(vars(again)))
    assert given(slowly(live, "q enter").ending) == [picked("Request changes")]


@pytest.mark.parametrize("keys", ["n x escape", "down", "down up", "u m escape", "o x ctrl+u escape"])
@pytest.mark.parametrize(
    "question", [{"type": "yesno", "recommended": 0}, {"options": ["Wait", "Approve"], "recommended": 1}]
)
def test_the_countdown_says_no_yes_for_someone_who_was_there(question, keys):
    request = {"question": "Drop it?", **question}
    live = slowly(Live(request, timeout=5), keys)
    assert "gives up" in live.screen
    assert live.wait(90).ending.status == "timeout"


def test_the_countdown_still_takes_a_recommended_no():
    live = slowly(Live({**PUSH, "recommended": 1}, timeout=5), "n x escape")
    assert "picks No" in live.screen
    assert given(live.wait(90).ending) == [picked("No", state="auto")]


@pytest.mark.parametrize(
    ("request_", "before", "tab"),
    [
        ([TEA, NAME, CUP], "", 1),
        ([TEA, {**NAME, "default": "Bo"}, CUP], "", 1),
        ([TEA, CUP, NAME], "", 1),
        ([TEA, NAME, CUP], "enter enter", 3),
        ([TEA, NAME, CUP], "enter enter enter shift+tab", 3),
    ],
)
def test_a_doubled_enter_moves_on_by_one_tab(request_, before, tab):
    live = quickly(slowly(Live(request_), before), "enter enter")
    assert (live.ending, live.sheet.tab) == (None, tab)


def test_in_plain_lines_an_enter_right_behind_an_answer_takes_no_recommendation():
    menus = Menus(Sheet(understand([TEA, {**CUP, "recommended": 1}]).request))
    master, slave = os.openpty()
    lines = PlainLines(Terminal(slave), load_settings({}), 0)
    lines.take(menus, b"1", 5)
    with pytest.raises(ValueError, match="was ignored"):
        lines.take(menus, b"", 5.1)
    assert menus.sheet.ending is None
    lines.take(menus, b"", 6)
    assert given(menus.sheet.ending) == [picked("Assam"), picked("Glass")]
    os.close(master)
    os.close(slave)


@pytest.mark.parametrize(
    ("request_", "keys"),
    [
        *((TEA, keys) for keys in ("?", "/", "n", "o", "ctrl+e", "ctrl+o", "u m", "o x escape")),
        *((PLAN, keys) for keys in ("?", "/", "c", "v", "j")),
    ],
)
def test_a_doubled_esc_does_what_one_does(request_, keys):
    once, twice = (quickly(slowly(Live(request_), keys), presses) for presses in ("escape", "escape escape"))
    assert twice.ending is None
    assert list(map(type, twice.dialog.stack)) == list(map(type, once.dialog.stack))


def test_two_quick_escapes_cancel_a_text_question_that_nobody_has_touched():
    assert quickly(Live(NAME), "escape escape").ending.status == "cancelled"


def after_cancel(request, keys, manner=ASK):
    """The sheet of the next dialog for that request."""
    live = slowly(Live(request, manner=manner), keys)
    assert live.ending.status == "cancelled"
    shown = presented(request, manner)
    vars(shown.sheet).update(vars(live.sheet))
    dialog_ended(shown.draft, "cancelled")
    shown.draft.let_go()
    return presented(request, manner).sheet


def test_ctrl_c_keeps_what_was_typed_but_no_pick_and_no_secret():
    sheet = after_cancel([TEA, NAME, PIN, CUP], "n x escape 2 B o enter 7 enter ctrl+e z ctrl+c")
    assert sheet.unsent() == ["z", "x", "Bo"]
    assert [(reply.count, reply.draft) for reply in sheet.replies] == [(0, ""), (0, "Bo"), (0, ""), (0, "")]


def test_no_countdown_sends_what_was_cancelled():
    sheet = after_cancel(NAME, "B o ctrl+c")
    assert (sheet.reply.draft, answers_at_zero(sheet)) == ("Bo", None)


def test_what_was_discarded_stays_away():
    assert after_cancel(NAME, "B o escape escape escape").unsent() == []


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
@settings(max_examples=cases(300))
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
    assert [*sent, *presented(request, manner).sheet.remarks.as_sent()] == [*live.sheet.remarks.as_sent()]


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
