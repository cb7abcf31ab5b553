"""Rules for an answer: what is understood, what is refused, and that every frontend agrees."""

import hashlib
import json
import time
from unittest.mock import ANY

import pytest

import asktui
from asktui._model.answers.sheet import Refusal
from asktui._model.request.fields import canonical
from asktui._model.request.parse import understand
from asktui._model.request.rules import accepted, rules_in_words
from asktui._model.result.formats import formatted
from asktui._system.store.folder import Folder
from tests.unit.support import EXTRAS, NAME, SKIPPED, TEA, given, picked, play, sample, typed
from tests.unit.test_menus import menus
from tests.unit.test_talking_back import presented

PORT = {"id": "port", "question": "Port?", "type": "integer", "min": 1024, "max": 65535}
MARCH = {"question": "When?", "type": "date", "min": "1 March 2027", "max": "2027/3/31"}
SOLD_OUT = {**TEA, "options": [{"label": "Assam", "disabled": "sold out"}, "Mint"]}
TICKED = {**EXTRAS, "options": [{"label": "milk", "ticked": True}, "honey"]}


def taken(text, **rules):
    return accepted(understand({"question": "?", **rules}).request.questions[0], text)


@pytest.mark.parametrize(
    ("kind", "text", "meant"),
    [
        *(
            ("integer", text, "1000")
            for text in ("１０００", "1 000", "1\u202f000", "1'000", "1e3", "+1000", "1000.0", "١٠٠٠")
        ),
        *(("number", text, "-1.5") for text in ("-1,5", "−1.5", "- 1,5", "－１．５")),
        ("number", "0,125", "0.125"),
        ("number", "3.142", "3.142"),
        ("number", "1.50", "1.5"),
        ("number", "1.234,5", "1234.5"),
        ("number", "1,234.5", "1234.5"),
        ("integer", "1,000,000", "1000000"),
        ("integer", "1,00,000", "100000"),
        ("integer", "12345678901234567890123", "12345678901234567890123"),
        *(
            ("date", text, "2027-03-04")
            for text in (
                "2027/3/4",
                "20270304",
                "4 March 2027",
                "Mar 4th, 2027",
                "4. März 2027",
                "04-MAR-2027",
            )
        ),
        *(
            ("date", text, "2027-03-04")
            for text in ("4 de marzo de 2027", "２０２７年３月４日", "2027년 3월 4일", "Thu, 4 March 2027")
        ),
        *(("date", text, "2027-12-25") for text in ("25.12.2027", "12/25/2027")),
        ("date", "4/4/2027", "2027-04-04"),
        ("datetime", "2027-03-04T14:30:05Z", "2027-03-04T14:30:05Z"),
        ("datetime", "4 March 2027 at 2:30 pm -05:00", "2027-03-04T14:30:00-05:00"),
        ("datetime", "2027-03-04 12am UTC+1", "2027-03-04T00:00:00+01:00"),
        *(("email", text, "a.b@example.com") for text in ("A B <a.b@example.com>", "ａ.b＠example.com")),
        ("url", "https://example.com/a?b=c#d", "https://example.com/a?b=c#d"),
        ("url", "http://é.example:80", "http://xn--9ca.example:80"),
        ("url", "https://faß.example", "https://xn--fa-hia.example"),
        ("url", "https://bücher.example/é", "https://xn--bcher-kva.example/%C3%A9"),
    ],
)
def test_what_people_type_is_understood(kind, text, meant):
    assert taken(text, type=kind) == meant
    assert taken(meant, type=kind) == meant


@pytest.mark.parametrize(
    ("kind", "text", "cure"),
    [
        ("number", "1,000", "Write 1000, or 1.0"),
        ("integer", "1.000", "Write 1000"),
        ("number", "1.500", "Write 1500, or 1.5"),
        ("date", "Friday 4 March 2027", "no such day"),
        ("datetime", "2027-03-04 14:30-15:30", "no such time"),
        ("url", "C:\\Users", "https://"),
        *(
            ("number", text, "like 42")
            for text in ("nan", "inf", "1e999", "10²", "1,2,3", "1 2", "5 kg", "-")
        ),
        ("integer", "1.5", "whole number"),
        ("date", "03/04/2027", "2027-04-03 for 3 April, or 2027-03-04 for 4 March"),
        ("date", "4 March 27", "four digits"),
        ("date", "2027-02-29", "no such day"),
        *(("date", text, "like 2027") for text in ("4 ma 2027", "soon", "2027-03-04 14:30")),
        ("datetime", "2027-03-04", "and a time"),
        ("datetime", "2027-03-04 25:00", "no such time"),
        *(("email", text, "name@") for text in ("a@", "a b@example.com", "a@b@example.com")),
        *(("url", text, "https://") for text in ("example.com", "localhost:3000", "http://", "http://a b")),
    ],
)
def test_what_is_wrong_or_in_doubt_gets_the_way_to_write_it(kind, text, cure):
    with pytest.raises(ValueError, match=cure):
        taken(text, type=kind)


def test_a_time_is_local_unless_the_clocks_change_then(monkeypatch, request):
    request.addfinalizer(time.tzset)
    with monkeypatch.context() as zone:
        zone.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        assert taken("2027-07-01 9:00", type="datetime") == "2027-07-01T09:00:00+02:00"
        for text in ("2027-10-31 2:30", "2027-03-28 2:30"):
            with pytest.raises(ValueError, match="clocks change"):
                taken(text, type="datetime")


@pytest.mark.parametrize(
    ("rules", "inside", "outside", "words"),
    [
        (MARCH, "2027-03-01", "2027-02-28", "A date, from 2027-03-01 to 2027-03-31."),
        (MARCH, "2027-03-31", "2027-04-01", "A date, from 2027-03-01 to 2027-03-31."),
        ({"type": "date", "minimum": 20270301}, "2030-01-01", "1999-12-31", "A date, 2027-03-01 or later."),
        (
            {"type": "datetime", "max": "2027-03-31"},
            "2027-03-31T23:59:59-11:00",
            "2027-04-01T00:00:00+13:00",
            "A date and time, 2027-03-31 or earlier.",
        ),
        (
            {"type": "datetime", "min": "2027-03-31", "max": "2027-03-31"},
            "2027-03-31T00:00:00+13:00",
            "2027-03-30T23:59:59Z",
            "A date and time, on 2027-03-31.",
        ),
        (
            {"type": "datetime", "min": "4 March 2027 9am -05:00", "max": "2027-03-04"},
            "2027-03-04T14:00:00Z",
            "2027-03-04T14:59:00+01:00",
            "A date and time, from 2027-03-04 09:00 -05:00 to 2027-03-04.",
        ),
        (
            {"type": "datetime", "max": "2027-03-04T09:00:30Z"},
            "2027-03-04T10:00:30+01:00",
            "2027-03-04T09:00:31Z",
            "A date and time, 2027-03-04 09:00:30 UTC or earlier.",
        ),
    ],
)
def test_bounds_hold_for_dates(rules, inside, outside, words):
    request = understand({"question": "?", **rules}).request
    assert rules_in_words(request.questions[0]) == [words]
    assert taken(inside, **rules) == inside
    with pytest.raises(ValueError, match="must be") as refusal:
        taken(outside, **rules)
    assert str(refusal.value).endswith(words.partition(", ")[2])
    assert understand(json.dumps(canonical(request))).request == request


def test_a_dates_bounds_are_kept_in_iso_form_and_shown():
    understood = understand(MARCH)
    (question,) = understood.request.questions
    assert (question.min, question.max, understood.warnings) == ("2027-03-01", "2027-03-31", [])
    replay = play(MARCH)
    assert "A date, from 2027-03-01 to 2027-03-31." in replay.screen
    assert "The date must be from" in replay.play("type:2027-04-01 enter").screen
    assert given(replay.play("left left left backspace type:3 enter")) == [typed("2027-03-01")]


def test_on_a_multi_of_dates_the_bounds_are_counts():
    (question,) = understand({**EXTRAS, "type": "date", "min": 1, "max": 2}).request.questions
    assert rules_in_words(question) == ["Choose 1 to 2.", "A date, like 2027-03-04."]
    assert accepted(question, "4 March 2027") == "2027-03-04"


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"default": "2027-04-01"}, "default: .* must be from 2027-03-01 to 2027-03-31"),
        ({"min": "2027-04-01"}, 'min: 2027-04-01 is above "max", which is 2027-03-31'),
        ({"type": "datetime", "min": "2027-03-04 10:00Z", "max": "2027-03-04 10:30+01:00"}, "min: .* above"),
        ({"min": "today"}, 'min: must be a date as text, not "today"'),
        ({"max": 5}, "max: must be a date as text, not 5"),
        ({"max": ["2027-03-31"]}, "max: must be a date as text, not a list"),
        ({"max": "2027-03-31 12:00"}, "max: must be a date"),
        ({"type": "datetime", "max": "03/04/2027"}, "max: .* two ways"),
        ({"type": "datetime", "max": "2027-03-31 25:00"}, "max: .* no such time"),
    ],
)
def test_a_dates_bounds_that_cannot_hold_are_invalid(fields, refusal):
    with pytest.raises(asktui.InvalidRequest, match=refusal):
        understand(MARCH | fields)


def test_a_pattern_takes_full_width_digits_and_cannot_stall():
    assert taken("１２", pattern=r"^\d+$") == "12"
    with pytest.raises(ValueError, match="too long"):
        taken("a" * 80 + "!", pattern="(a|aa)+$")


def test_a_secret_is_checked_and_stays_as_it_was_typed():
    assert taken("0042", type="integer", secret=True) == "0042"


@pytest.mark.parametrize("text", ["1e100", "1e-200"])
def test_a_number_of_any_size_is_a_json_number(text):
    request = {"id": "n", "question": "?", "type": "number"}
    printed = formatted("object", play(request, f"type:{text} enter").result, understand(request).request, ())
    assert float(text) == pytest.approx(json.loads(printed)["n"], abs=0)


def test_a_refusal_quotes_no_secret():
    with pytest.raises(ValueError, match=r"^That is not a whole number\.$"):
        taken("1,234", type="integer", secret=True)


@pytest.mark.parametrize(
    ("fields", "place"),
    [
        ({"type": "number", "min": 2, "max": 1}, "min"),
        ({"type": "integer", "min": 0.2, "max": 0.8}, "min"),
        ({"type": "number", "max": "many"}, "max"),
        ({"minLength": 5, "maxLength": 4}, "minLength"),
        ({"maxLength": 0, "required": True}, "maxLength"),
        ({"pattern": "("}, "pattern"),
        ({"pattern": "(?x)(?:a{3000})#\n{3000}"}, "pattern"),
        ({"type": "date", "maxLength": 0}, "type"),
        ({"pattern": "((a{999}){999}){999}"}, "pattern"),
        ({**PORT, "default": 80}, "default"),
        ({"type": "date", "default": "03/04/2027"}, "default"),
        ({**EXTRAS, "min": 4, "allowOther": False}, "min"),
        ({**EXTRAS, "max": 1, "recommended": [0, 1]}, "max"),
        ({**SOLD_OUT, "default": "Assam"}, "options[0]"),
        ({"options": [{"label": "a", "disabled": True}], "allowOther": False}, "options"),
    ],
)
def test_rules_that_nobody_could_keep_are_invalid(fields, place):
    with pytest.raises(asktui.InvalidRequest) as refusal:
        understand({**NAME, **fields})
    assert str(refusal.value).startswith(f"questions[0].{place}: ")


@pytest.mark.parametrize(
    ("fields", "shown"),
    [
        ({"max": 500}, "max: 500"),
        ({"pattern": "*.log"}, "pattern: *.log"),
        ({"required": ["sign-off"]}, "- sign-off"),
        ({"type": "production"}, "type: production"),
    ],
)
def test_what_cannot_be_a_rule_there_is_shown_as_text(fields, shown):
    assert len(understand(TEA | fields).warnings) == 1
    assert shown in play(TEA | fields).screen


def test_a_bound_under_two_names_is_warned_of_once():
    (warning,) = understand({**EXTRAS, "max": 2, "maxItems": 1}).warnings
    assert 'maxItems: ignored, because "max" is given too' in warning


def test_bounds_that_say_nothing_pass_in_silence():
    assert understand([{**TEA, "maxSelections": 1}, {**EXTRAS, "maxSelections": -1}]) == understand(
        [TEA, EXTRAS]
    ).replace(sent=ANY)


def test_a_callers_own_number_is_read_as_json():
    assert (
        understand('{"question": "?", "type": "number", "default": 1.500}').request.questions[0].default
        == "1.5"
    )


def test_the_rule_is_shown_first_and_text_that_breaks_it_stays():
    replay = play(PORT)
    assert "A whole number, 1024 to 65535." in replay.screen
    assert "must be 1024 to 65535" in replay.play("type:80 enter").screen
    assert given(replay.play("type:80 enter")) == [typed("8080")]


def test_the_menus_have_the_same_rules():
    steps = menus(PORT)
    with pytest.raises(Refusal, match="1024"):
        steps.enter("80")
    assert (steps.prompt().text, "1024 to 65535" in steps.prompt().title) == ("80", True)
    steps.enter(" ８０８０ ")
    assert given(steps.sheet.ending) == [typed("8080")]
    assert given(menus({**NAME, "default": "Ada"}, "").sheet.ending) == [typed("Ada")]
    with pytest.raises(Refusal, match="sold out"):
        menus(SOLD_OUT, "Assam")


@pytest.mark.parametrize(
    ("request_", "script", "answer"),
    [
        ({**NAME, "default": "Ada"}, "enter", typed("Ada")),
        ({**NAME, "default": "Ada"}, "right type:m enter", typed("Adam")),
        ({**NAME, "default": "Ada"}, "type:Al enter", typed("Al")),
        ({**NAME, "default": "Ada"}, "wait:9", typed("Ada", state="auto")),
        ({**NAME, "required": True}, "enter ctrl+x s type:Al enter", typed("Al")),
        (PORT, "enter", SKIPPED),
        (PORT, "'type:8 080' wait:99", typed("8080", state="unfinished")),
        (SOLD_OUT, "1 up enter 2", picked("Mint")),
        (SOLD_OUT, "wait:9", picked("Mint", state="auto")),
        ({**SOLD_OUT, "multi": True}, "ctrl+a ctrl+x s", picked("Mint")),
        (TICKED, "enter enter", picked("milk")),
        (TICKED, "wait:9", picked("milk", state="auto")),
        (TICKED, "1 wait:9", SKIPPED),
        ({**EXTRAS, "max": 1}, "1 2 enter ctrl+x s 1 enter enter", picked("honey")),
        ({**EXTRAS, "required": True}, "enter 1 enter enter", picked("milk")),
    ],
)
def test_answers_under_rules(request_, script, answer):
    assert given(play(request_, script, timeout=5)) == [answer]


@pytest.mark.parametrize(
    ("request_", "script"),
    [
        ({**NAME, "required": True}, ""),
        ({**TEA, "required": True}, ""),
        (PORT, "type:80"),
        ({**EXTRAS, "min": 2}, "1"),
    ],
)
def test_at_zero_an_unmet_rule_gives_no_answers(request_, script):
    assert play(request_, f"{script} wait:99", timeout=5).result.status == "timeout"


def test_what_starts_ticked_is_not_the_persons_to_discard():
    assert play(TICKED, "escape").result.status == "cancelled"


def test_the_object_format_has_typed_values_and_no_skipped_question():
    questions = [PORT, {"id": "on", "question": "On?", "type": "confirm"}, EXTRAS, NAME]
    questions += [{"id": "rate", "question": "Rate?", "type": "number"}]
    result = play(questions, "type:8080 enter 2 1 enter enter type:1,5 enter enter").result
    printed = formatted("object", result, understand(questions).request, ())
    assert printed == '{"port": 8080, "on": false, "extras": ["milk"], "rate": 1.5}\n'


def test_python_values_and_json_are_one_request_and_checking_twice_changes_nothing():
    port = asktui.Question("Port?", id="port", type="integer", min=1024, max=65535)
    assert understand(port).request == understand(PORT).request
    once = canonical(understand(sample("form")).request)
    assert canonical(understand(json.dumps(once)).request) == once


@pytest.mark.parametrize(
    ("now", "as_first_read"),
    [
        (
            {**NAME, "default": "a@b", "required": True, "type": "email", "payout": 7},
            {**NAME, "placeholder": "a@b"},
        ),
        ({**TEA, "options": [{"label": "a  b", "disabled": True}, "c"]}, {**TEA, "options": ["a b", "c"]}),
        ({**TEA, "options": [{"label": "a", "ticked": True}, "c"]}, {**TEA, "options": ["a", "c"]}),
        (
            {**TEA, "options": [{"label": "a", "cost": {"usd": 5}}, {"label": "c", "desc": "x\ny", "n": 1}]},
            {**TEA, "options": ["a", {"label": "c", "desc": "x\ny"}]},
        ),
        (
            {**TEA, "options": [{"label": "a", "desc": "Risk: low", "cost": 5}, "c"]},
            {**TEA, "options": [{"label": "a", "desc": "Risk: low"}, "c"]},
        ),
    ],
)
def test_a_draft_from_before_a_field_was_understood_is_still_found(now, as_first_read, tmp_path):
    identity = json.dumps(["/shop", canonical(understand(as_first_read).request)], sort_keys=True)
    reply = {"ticks": [], "entries": [], "settled": False, "draft": "", "note": "kept"}
    name = f"{hashlib.sha256(identity.encode()).hexdigest()[:32]}.json"
    Folder(str(tmp_path / "state"), "drafts").write(
        name, json.dumps({"version": 1, "tab": 0, "replies": [reply]}).encode()
    )
    assert presented(now).sheet.reply.note == "kept"


@pytest.mark.parametrize(
    ("option", "ticks"), [({"label": "(Recommended) a"}, {1}), ({"label": "a", "payout": 7}, set())]
)
def test_its_pick_comes_back_unless_an_option_says_more_than_was_shown(option, ticks, tmp_path):
    first = canonical(understand({"question": "Pay?", "options": ["a", "b"]}).request)
    first["questions"][0]["options"][0].update(label=option["label"], value=option["label"])
    name = hashlib.sha256(json.dumps(["/shop", first], sort_keys=True).encode()).hexdigest()[:32]
    reply = {"ticks": [1], "entries": [], "settled": True, "draft": "", "note": "kept"}
    Folder(str(tmp_path / "state"), "drafts").write(
        f"{name}.json", json.dumps({"version": 1, "tab": 0, "replies": [reply]}).encode()
    )
    back = presented({"question": "Pay?", "options": [option, "b"]}).sheet.replies[0]
    assert (back.ticks, back.note) == (ticks, "kept")
