"""Asking back, what returns after a chat, and the actions that save keys."""

import os

import pytest

from asktui._frontends.presentation import Caller, Place, Presentation, result_of
from asktui._model.answers.at_zero import answers_at_zero
from asktui._model.answers.wording import answer_warnings
from asktui._model.call import Call
from asktui._model.documents.shelf import DOCUMENT
from asktui._model.request.parse import understand
from asktui._routes.lifecycle import dialog_ended, result_arrived
from asktui._system.config.loading import load_settings
from asktui._system.store.drafts import remove_draft
from tests.unit.support import CUP, EXTRAS, NAME, PIN, SKIPPED, TEA, Live, given, picked, play, typed
from tests.unit.test_menus import menus


@pytest.mark.parametrize(
    ("request_", "script", "message", "about"),
    [
        (TEA, "down ctrl+e type:'is it fresh?' enter", "is it fresh?", {"id": "tea", "option": "Mint"}),
        (TEA, "ctrl+e type:why ctrl+x s", "why", {"id": "tea", "option": "Assam"}),
        (TEA, "ctrl+e enter", None, {"id": "tea", "option": "Assam"}),
        (TEA, "/ type:oo ctrl+x e type:why enter", "why", {"id": "tea", "option": "Oolong"}),
        (TEA, "end type:'why tea?' enter", "why tea?", {"id": "tea"}),
        (TEA, "ctrl+e type:why escape end enter enter", "why", {"id": "tea"}),
        (NAME, "type:Ada ctrl+e ctrl+x e type:why enter", "why", {"id": "name"}),
        (EXTRAS, "enter ctrl+e type:why enter", "why", None),
        ({"document": "# Plan"}, "ctrl+e type:why enter", "why", {"id": "verdict"}),
        (TEA, "? 'click:Ask the agent' type:why enter", "why", {"id": "tea", "option": "Assam"}),
    ],
)
def test_a_question_to_the_agent_ends_in_chat(request_, script, message, about):
    result = play(request_, script, "80x40").result
    assert (result.status, result.message, result.about) == ("chat", message, about)
    assert "ask again" in result.text
    assert (message or "explained") in result.text


def test_a_plain_chat_has_neither_new_field():
    assert {"message", "about"}.isdisjoint(play(TEA, "end enter").result.to_dict())


@pytest.mark.parametrize("keys", ["w h y ctrl+e enter", "end w h y enter enter"])
def test_it_takes_over_a_stray_line(keys):
    live = Live(TEA).wait(1).press(keys)
    assert (live.ending.message, live.sheet.unsent()) == ("why", [])


def test_a_masked_stray_line_never_becomes_the_message():
    live = Live({**TEA, "secret": True}).wait(1).press("s w ctrl+e enter")
    assert (live.ending.message, live.sheet.unsent()) == ("", [])


def test_a_message_that_is_not_sent_stands_in_the_transcript():
    assert "Not sent: why" in play(TEA, "ctrl+e type:why escape 1").storyboard


def test_the_menus_ask_back_too():
    ending = menus([TEA, CUP], "Mint", "Ask the agent", "why?").sheet.ending
    assert (ending.message, ending.about, given(ending)) == ("why?", 1, [picked("Mint"), SKIPPED])


def presented(request, agent="Codex", folder="/shop"):
    call = Call(understand(request).request, load_settings({}), (), agent, folder)
    presentation = Presentation(call, None, Caller(), Place())
    presentation.restore()
    return presentation


def deliver(presentation):
    result = result_of(presentation.call, presentation.sheet.ending)
    dialog_ended(presentation.draft, result.status)
    presentation.keep_for_next_request(result)
    result_arrived(presentation.call.settings.state_dir, presentation.draft.owner, result.status)
    presentation.draft.let_go()


def chat_after(request, keys):
    first = presented(request)
    first.sheet.replies = Live(request, guard=0).press(keys).sheet.replies
    first.sheet.chat()
    deliver(first)


def entered(presentation):
    return [(sorted(each.ticks), each.entries, each.draft, each.note) for each in presentation.sheet.replies]


def test_what_was_entered_comes_back_once_and_the_dialog_opens_where_an_answer_is_missing():
    chat_after([TEA, NAME, CUP], "n h o t escape 2 A l enter")
    again = presented([{**TEA, "options": ["Mint", "Oolong", "Assam"], "context": "Why."}, CUP, NAME])
    assert entered(again) == [([0], [], "", "hot"), ([], [], "", ""), ([], ["Al"], "Al", "")]
    assert (again.sheet.tab, "Restored" in again.notices[0]) == (1, True)
    assert [answer.state for answer in answers_at_zero(again.sheet)] == ["unfinished", "auto", "unfinished"]
    assert entered(presented(TEA)) == [([], [], "", "")]


@pytest.mark.parametrize(
    ("before", "after", "back"),
    [
        (TEA, {**TEA, "question": "Tea?"}, ([], [], "gin", "hot")),
        (TEA, {**TEA, "options": ["Sage"]}, ([], [], "gin", "hot")),
        (TEA, {**TEA, "allowOther": False}, ([], [], "", "hot\ngin")),
        (TEA, {**TEA, "minLength": 5}, ([], [], "gin", "hot")),
        ({**TEA, "id": None}, {**TEA, "id": None, "question": "Tea?"}, ([], [], "", "")),
    ],
)
def test_a_changed_question_gets_back_only_words(before, after, back):
    chat_after([before, CUP], "n h o t escape o g i n enter")
    assert entered(presented(after)) == [back]


@pytest.mark.parametrize("field", ["description", "preview", "value"])
def test_a_pick_whose_details_changed_is_seen_again_before_it_is_sent(field):
    def tea(detail):
        return {**TEA, "options": [{"label": "Assam", field: detail}, "Mint"]}

    chat_after([tea("mild"), CUP], "1")
    sheet = presented([tea("strong"), CUP]).sheet
    assert answer_warnings(sheet, 0) == ["Its details have changed since you picked it"]
    sheet.choose(0)
    assert (sheet.ending, sheet.tab, sheet.reply.ticks) == (None, 0, {0})
    sheet.choose(0)
    assert (sheet.ending.status, answer_warnings(sheet, 0)) == ("answered", [])


def test_submitting_from_elsewhere_goes_to_such_a_pick_first():
    chat_after([TEA, CUP], "1")
    sheet = presented([{**TEA, "context": "It is poisoned."}, CUP]).sheet
    with pytest.raises(ValueError, match="details have changed"):
        sheet.submit()
    assert (sheet.ending, sheet.tab) == (None, 0)


def test_nothing_is_picked_over_a_question_to_the_agent_that_was_begun():
    live = Live(TEA, guard=0, timeout=5).press("ctrl+e w h y escape")
    assert "gives up" in live.screen
    assert live.wait(9).ending.status == "timeout"


@pytest.mark.parametrize(("typed_in", "tab", "told"), [(0, 0, True), (2, 2, True), (None, 1, False)])
def test_a_secret_is_asked_for_again_only_on_its_own_question(typed_in, tab, told):
    request = [PIN, TEA, CUP] if typed_in == 0 else [TEA, CUP, PIN]
    first = presented(request)
    first.sheet.replies[typed_in or 0].draft, first.sheet.tab = "zqx", 1
    first.draft.save()
    first.draft.let_go()
    again = presented(request)
    assert (again.sheet.tab, any("typed again" in notice for notice in again.notices)) == (tab, told)


def test_a_forms_yes_does_not_come_back_under_another_message():
    schema = {"type": "object", "properties": {"sure": {"type": "boolean"}, "why": {"type": "string"}}}
    for message, ticks in (("Delete PROD?", set()), ("Delete staging?", {0})):
        chat_after({"message": "Delete staging?", "requestedSchema": schema}, "1")
        assert presented({"message": message, "requestedSchema": schema}).sheet.replies[0].ticks == ticks


def test_recommend_puts_no_default_in_place_of_typed_text():
    replay = play([{**NAME, "default": "Al"}, {**TEA, "recommended": 1}], "type:Bo escape tab ctrl+x r enter")
    assert given(replay) == [SKIPPED, picked("Mint")]


def test_a_text_answer_that_is_being_rewritten_loses_its_check():
    assert "✓" not in play([NAME, TEA], "type:Al enter shift+tab type:f").screen


def about(text, name="plan.md"):
    return {"document": {"name": name, "text": text}, "questions": [TEA, CUP]}


def paying(amount):
    return [{**TEA, "payout": {"amount": amount}}, CUP]


@pytest.mark.parametrize("ending", ["chat", "dismissed"])
@pytest.mark.parametrize(
    ("before", "after", "ticks"),
    [
        (about("rename"), about("rename"), [1]),
        (about("rename"), about("drop"), []),
        (about("rename"), about("rename", "other.md"), []),
        (paying(10), paying(10), [1]),
        (paying(10), paying(10_000), []),
    ],
)
def test_a_pick_comes_back_only_for_the_same_document_and_payload(ending, before, after, ticks):
    first = presented(before)
    first.sheet.choose(1)
    first.sheet.chat() if ending == "chat" else first.sheet.close(ending)
    deliver(first)
    again = presented(after).sheet
    assert (sorted(again.replies[0].ticks), again.tab) == (ticks, len(ticks))


@pytest.mark.parametrize(("text", "fate"), [("a\nb", "unchanged"), ("a\nc", "changed")])
def test_comments_that_went_with_a_chat_come_back_as_earlier_ones(text, fate):
    first = presented(about("a\nb"))
    first.sheet.remarks.write_comment((DOCUMENT, 1, 1), "why?")
    first.sheet.chat()
    deliver(first)
    remarks = presented(about(text)).sheet.remarks
    (thread,) = remarks.round.threads
    assert (thread.place.line, thread.said[0].text, thread.fate) == (2, "why?", fate)
    assert remarks.as_sent() == []


def test_it_is_for_that_agent_in_that_folder_and_outlasts_another_question_but_not_a_day(tmp_path):
    chat_after([TEA, CUP], "2")
    for other in (presented(TEA, agent="pi"), presented(TEA, folder="/blog"), presented(NAME)):
        assert not other.sheet.anything_entered
    assert presented(TEA).sheet.reply.ticks == {1}
    chat_after([CUP, TEA], "2")
    (kept,) = (tmp_path / "state" / "chats").iterdir()
    os.utime(kept, (0, 0))
    assert not presented(CUP).sheet.anything_entered


def test_only_the_persons_own_ticks_come_back():
    ticked = {**EXTRAS, "options": [{"label": "milk", "ticked": True}, "honey"]}
    for keys, again, ticks in (
        ("1", ticked, set()),
        ("n a escape", {**ticked, "question": "With?"}, {0}),
        ("n a escape", {**ticked, "options": ["milk", "honey"]}, set()),
    ):
        chat_after(ticked, keys)
        second = presented(again)
        assert (second.sheet.reply.ticks, len(second.notices)) == (ticks, 1)
        remove_draft(second.call.settings.state_dir, second.draft.owner)


def test_typing_on_a_secrets_chat_row_is_no_message():
    assert play(PIN, "escape down type:swd enter").result.message is None


def test_no_secret_is_kept_for_it(tmp_path):
    chat_after([PIN, TEA, CUP], "z q x enter 2")
    (kept,) = (tmp_path / "state" / "chats").iterdir()
    assert "zqx" not in kept.read_text()


def test_recommend_fills_only_what_is_open_and_is_reviewed_first():
    request = [{**TEA, "recommended": 2}, {**NAME, "default": "Ada"}]
    replay = play(request, "ctrl+x r")
    assert "Review answers" in replay.screen
    assert given(replay.press("enter")) == [picked("Oolong"), typed("Ada")]
    assert given(play(request, "1 type:Al ctrl+x r enter")) == [picked("Assam"), typed("Al")]
    assert "Nothing is recommended" in play(TEA, "ctrl+x r").screen


def test_a_multi_says_that_its_recommendations_are_not_ticked_and_offers_the_key():
    replay = play({**EXTRAS, "recommended": [0, 2]})
    assert "Nothing is ticked yet" in replay.screen
    assert "ctrl+x r" in play({**EXTRAS, "recommended": [0]}, size="40x16").screen
    assert given(replay.click("Take recommended").press("enter")) == [picked("milk", "lemon")]


@pytest.mark.parametrize(
    ("script", "ticked"),
    [
        ("ctrl+a", ["milk", "honey", "lemon"]),
        ("1 ctrl+a ctrl+a", []),
        ("/ type:on ctrl+x a escape", ["honey", "lemon"]),
        ("ctrl+a / type:hon ctrl+x a escape", ["milk", "lemon"]),
    ],
)
def test_toggle_all_acts_on_what_the_filter_shows(script, ticked):
    assert given(play(EXTRAS, f"{script} ctrl+x s")) == [picked(*ticked)]


@pytest.mark.parametrize(
    ("script", "answers"),
    [
        ("2 ctrl+x s", [picked("Mint"), SKIPPED, SKIPPED]),
        ("tab type:Ada ctrl+x s", [SKIPPED, typed("Ada"), SKIPPED]),
        ("? 'click:Submit from anywhere'", [SKIPPED] * 3),
    ],
)
def test_submit_works_from_anywhere(script, answers):
    assert given(play([TEA, NAME, CUP], script, "80x40")) == answers


def test_it_does_not_answer_a_multi_that_was_never_seen():
    assert given(play([TEA, EXTRAS], "ctrl+x s")) == [SKIPPED, SKIPPED]
    assert "needs an answer" in play([TEA, {**EXTRAS, "required": True}], "ctrl+x s").screen


@pytest.mark.parametrize("size", ["30x8", "40x12", "80x24"])
@pytest.mark.parametrize(("field", "said"), [("secret", "Sent as it is"), ("secretFile", "Kept in a file")])
def test_the_dialog_always_says_where_a_secret_goes(size, field, said):
    request = {"context": "Why. " * 90, "questions": [{"question": "Token? " * 90, field: True}, TEA]}
    screen = play(request, "type:abc", size).screen
    assert (said in screen, "***" in screen) == (True, True)


def test_later_is_only_for_an_inbox():
    replay = play(TEA, "ctrl+x l")
    assert (replay.result, "asktui inbox" in replay.screen) == (None, True)
