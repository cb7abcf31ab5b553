"""The step menus, and that they, keys and taps are one set of rules."""

import json

import pytest
from hypothesis import given as for_any
from hypothesis import settings
from hypothesis import strategies as st

from asktui._model.answers.menus import Input, Menus
from asktui._model.answers.sheet import Sheet
from asktui._model.request.parse import understand
from asktui._model.result.result_text import conclude
from tests.effort import cases
from tests.unit.support import (
    ACTIVE,
    CUP,
    EXTRAS,
    HOSTILE,
    NAME,
    PIN,
    SKIPPED,
    TEA,
    given,
    picked,
    play,
    run,
    typed,
)


def menus(request, *replies):
    """A reply is text for an input, and else the start of a row's text."""
    steps = Menus(Sheet(understand(request).request))
    for reply in replies:
        prompt = steps.prompt()
        if isinstance(prompt, Input):
            steps.enter(reply)
        else:
            steps.choose(next(item.row for item in prompt.items if item.text.startswith(reply)))
    return steps


def test_a_forms_optional_default_can_be_skipped():
    schema = {"type": "object", "properties": {"cc": {"type": "string", "default": "all"}}}
    steps = menus({"message": "Send?", "requestedSchema": schema})
    steps.leave_field()
    for text in ("Skip", "Submit"):
        steps.choose(next(item.row for item in steps.prompt().items if item.text.startswith(text)))
    assert [answer.state for answer in steps.sheet.ending.answers] == ["skipped"]


@pytest.mark.parametrize(
    ("request_", "replies", "kinds"),
    [
        (CUP, [], "option option other note chat cancel explain"),
        ({**CUP, "allowOther": False}, [], "option option note chat cancel explain"),
        ([TEA, CUP], ["Mint"], "option option other note back chat cancel explain"),
        (EXTRAS, [], "option option option other note done chat cancel explain all"),
        (
            EXTRAS,
            ["Other", "gin"],
            "option option option entry other note done clear chat cancel explain all",
        ),
        (EXTRAS, ["Done"], "submit back cancel"),
    ],
)
def test_each_row_stands_only_where_it_applies(request_, replies, kinds):
    assert [item.row.kind for item in menus(request_, *replies).prompt().items] == kinds.split()


def test_the_title_counts_and_echoes_the_selection():
    prompt = menus([TEA, EXTRAS, CUP], "Mint", "lemon", "Other", "gin", "milk").prompt()
    assert prompt.title.startswith("(2/3)")
    assert "milk, lemon, gin" in prompt.title
    assert "Done (3 selected)" in [row.text for row in prompt.items]


@pytest.mark.parametrize(
    ("request_", "replies", "answers"),
    [
        ([TEA, CUP], ["Mint", "Back", "Oolong", "Mug"], [picked("Oolong"), picked("Mug")]),
        (TEA, ["Other", "", "Mint"], [picked("Mint")]),
        (NAME, ["a\r\nb"], [typed("a\nb")]),
        (NAME, [" "], [SKIPPED]),
        (EXTRAS, ["milk", "milk", "Done", "Submit"], [picked()]),
        (EXTRAS, ["Other", "gin", "Other", "gin", "gin", "Done", "Submit"], [picked()]),
        (EXTRAS, ["milk", "Other", "gin", "Clear", "honey", "Done", "Submit"], [picked("honey")]),
        (EXTRAS, ["milk", "Done", "Back", "honey", "Done", "Submit"], [picked("milk", "honey")]),
    ],
)
def test_menus_answer(request_, replies, answers):
    assert given(menus(request_, *replies).sheet.ending) == answers


@pytest.mark.parametrize(("row", "status"), [("Chat about this", "chat"), ("Cancel", "cancelled")])
def test_menus_end(row, status):
    assert menus(TEA, row).sheet.ending.status == status


def test_the_review_menu_lists_answers_notes_and_the_unanswered():
    title = menus([TEA, NAME, EXTRAS], "Add note", "hot", "Mint", "", "Done").prompt().title
    for words in ("Review answers", "Mint", "note: hot", "unanswered", "none selected"):
        assert words in title


def test_editing_a_note_starts_from_its_text():
    assert menus(TEA, "Add note", "hot", "Edit note").prompt().text == "hot"


@pytest.mark.parametrize("replies", [["Done"], ["Back"], ["Back", "Type"]])
def test_no_menu_shows_a_secret(replies):
    assert "zqzq" not in repr(menus([PIN, EXTRAS], "zqzq", *replies).prompt())


def test_plain_lines_take_numbers_and_defaults_and_write_no_escape():
    tea = {**TEA, "recommended": 1, "options": ["Assam", {"label": "Mint", "preview": HOSTILE}]}
    done = run(json.dumps([tea, EXTRAS]), "--via", "plain", stdin=b"99\n\n1,3\n\n\n")
    assert json.loads(done.stdout)["text"] == "User answers:\ntea: Mint\nextras: [milk, lemon]"
    assert b"99" in done.stderr
    assert not ACTIVE.search(done.stderr.decode())


def test_a_host_is_told_of_a_bad_reply_and_asked_again():
    lines = [TEA, {"row": 99}, {"row": True}, {"row": 3}, {"cancel": True}, {"row": 3}, {"text": "Chai"}]
    done = run("--via", "stdio", stdin="".join(json.dumps(line) + "\n" for line in lines).encode())
    *prompts, result = map(json.loads, done.stdout.splitlines())
    assert [prompt["prompt"] for prompt in prompts] == ["select"] * 3 + ["input", "select", "input"]
    assert ["error" in prompt for prompt in prompts] == [False, True, True, False, False, False]
    assert result["answers"][0]["custom"] == ["Chai"]


LABELS = ["alfa", "bravo", "charlie"]
entries = st.sampled_from(["xray", "yankee", "zulu"])
notes = st.sampled_from(["", "mind this"])
choices = st.sampled_from(LABELS) | entries
plans = st.lists(
    st.tuples(st.just("single"), st.tuples(choices), notes)
    | st.tuples(st.just("text"), st.tuples(entries), st.just(""))
    | st.tuples(st.just("multi"), st.lists(choices | st.just("Clear"), max_size=4), notes),
    min_size=1,
    max_size=4,
)


@for_any(plans)
@settings(max_examples=cases(50))
def test_the_same_choices_by_keys_taps_and_menus_give_the_same_result(plan):
    request, keys, taps, replies = [], [], [], []
    for kind, chosen, note in plan:
        request.append(
            {"question": "?", "multi": kind == "multi", "options": [] if kind == "text" else LABELS}
        )
        moves = [
            (f"n type:'{note}' escape", f"click:'Add note' type:'{note}' click:Keep", "Add note", note)
        ] * bool(note)
        held = set()
        for choice in chosen:
            confirm = "click:'enter Add'" if kind == "multi" else "click:Confirm"
            if choice == "Clear":
                moves += [("x", "click:Clear", "Clear")] * bool(held)
                held.clear()
            elif choice in LABELS:
                moves.append((str(LABELS.index(choice) + 1), f"click:{choice}", choice))
                held ^= {choice}
            elif kind == "text":
                moves.append((f"type:{choice} enter", f"type:{choice} {confirm}", choice))
            else:
                moves.append(
                    (f"o type:{choice} enter", f"click:Other type:{choice} {confirm}", "Other", choice)
                )
                held.add(choice)
        for by_key, by_tap, *by_menu in moves + [("home enter", "click:Done", "Done")] * (kind == "multi"):
            keys.append(by_key)
            taps.append(by_tap)
            replies += by_menu
    if len(plan) >= 3 or any(kind == "multi" for kind, _, _ in plan):
        keys.append("enter")
        taps.append("click:'enter Submit'")
        replies.append("Submit")
    sheet = menus(request, *replies).sheet
    by_menus = conclude(sheet.request, sheet.ending).replace(replayed=True)
    assert by_menus.status == "answered"
    assert play(request, " ".join(keys), "40x20").result == by_menus
    assert play(request, " ".join(taps), "40x20").result == by_menus
