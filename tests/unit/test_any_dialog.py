"""What holds for any request, any size and any series of events."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from asktui._model.documents.source_text import Text
from asktui._model.keys import Focus, Key, Mouse, Paste
from asktui._model.request.request import recommended_of
from asktui._model.result.formats import formatted
from asktui._model.result.result import FORMATS
from asktui._model.result.result_text import conclude
from asktui._model.result.transcript import transcript
from asktui._ui.dialog.editor import Wrapping
from asktui._ui.view.frame import caret_in
from asktui._ui.view.lines import plain
from asktui.keybindings import ACTIONS
from asktui.layout import lay_out
from tests.effort import cases
from tests.unit.support import ACTIVE, HOSTILE, Live, cells

TEXTS = [
    "a",
    "Some plain words that will not fit on a narrow row " * 3,
    "茶碗" * 25,
    "👩‍👩‍👧🇳🇴👍🏽❤️ e\u0301 क्षि " * 4,
    "\u0301\ufe0f\u200d",
    "x" + "\u0301" * 80,
    "مرحبا\u0600 \u00ad\u200b\ufeff",
    HOSTILE,
    "a\tb\n\n" * 12,
    "# h\n- *a*\n  > b\n\n| 茶 | b |\n|---|---|\n| c | d |\n\n```py\nif a:\n\tb\n```",
]
KEYS = sorted(
    {key for actions in ACTIONS.values() for action in actions.values() for key in action.default_keys}
)
texts = st.sampled_from(TEXTS)
maybe = st.none() | texts
options = st.lists(st.tuples(texts, maybe, maybe), max_size=4).map(
    lambda found: [
        {"label": f"{label}{n}", "description": description, "preview": preview}
        for n, (label, description, preview) in enumerate(found)
    ]
)
questions = st.fixed_dictionaries(
    {
        "question": texts,
        "header": maybe,
        "context": maybe,
        "placeholder": maybe,
        "options": options | st.just(list(range(40))),
        "recommended": st.none() | st.integers(0, 3),
        "multi": st.booleans(),
        "allowOther": st.sampled_from([True, True, False]),
        "secret": st.sampled_from([False, False, True]),
    }
)
requests = st.fixed_dictionaries(
    {
        "questions": st.lists(questions, min_size=1, max_size=4),
        "title": maybe,
        "context": maybe,
        "timeoutSeconds": st.sampled_from([0, 30]),
    }
)
sizes = st.tuples(st.sampled_from([30, 31, 40, 81, 82, 120]), st.sampled_from([8, 9, 11, 12, 13, 18, 20, 30]))
any_sizes = sizes | sizes | st.tuples(st.integers(0, 45), st.integers(0, 14))
steps = st.lists(
    st.one_of(
        st.tuples(st.just("key"), st.sampled_from(KEYS)),
        st.tuples(
            st.just("key"),
            st.sampled_from([*"on/?12茶", "space", "tab", "down", "enter", "escape", "pagedown"]),
        ),
        st.tuples(st.just("paste"), texts),
        st.tuples(
            st.sampled_from(["click", "wheel_up", "wheel_down"]),
            st.tuples(st.integers(0, 45), st.integers(0, 20)),
        ),
        st.tuples(st.just("resize"), any_sizes),
    ),
    min_size=10,
    max_size=30,
)


def assert_drawn_right(live):
    columns, height = live.display.size
    rows = live.rows
    assert [sum(cells(text) for _, text, _ in row) for row in rows] == [columns] * height
    drawn = "".join(map(plain, rows))
    assert not ACTIVE.search(drawn)
    assert "\n" not in drawn
    drawn.encode()
    if columns >= 30 and height >= 8 and not live.dialog.mode.shows_help:
        x, y = caret_in(rows)
        assert 0 < x < columns - 1
        assert live.dialog.editor or "❯" in plain(rows[y])


def answers_of(sheet):
    return [(set(reply.ticks), list(reply.entries), reply.settled) for reply in sheet.replies]


def is_only_reopened(before, after):
    ticks, entries, was_settled = before
    return was_settled and after == (ticks, entries, False)


def took_recommendation(question, before, after):
    return not before[0] and bool(after[0]) and after[:2] == (set(recommended_of(question)), before[1])


TWO_TEXTS = {"questions": [{"question": "First?"}, {"question": "Second?"}]}
BACK_AT_A_TAKEN_TEXT = [("key", "a"), ("key", "tab"), ("key", "tab")]


@example(TWO_TEXTS, (40, 12), [*BACK_AT_A_TAKEN_TEXT, ("paste", "b")], ())
@example(TWO_TEXTS, (40, 12), [*BACK_AT_A_TAKEN_TEXT, ("resize", (9, 3)), ("key", "b")], ())
@given(requests, any_sizes, steps, st.sampled_from([(), (TEXTS[1], HOSTILE)]))
@settings(max_examples=cases(200))
def test_any_events_leave_a_whole_screen_and_only_keys_and_clicks_answer(request, size, steps, notices):
    live = Live(request, size, notices=notices, guard=0)
    sheet = live.sheet
    acted_on = set()
    for kind, value in steps:
        assert_drawn_right(live)
        before, tab = answers_of(sheet), sheet.tab
        legible = live.display.size[0] >= 30 and live.display.size[1] >= 8
        if kind == "resize":
            live.display.resize(value)
        elif kind == "click":
            live.wait(0.5).click(*value)
        elif kind == "key":
            live.send(Key(value))
        else:
            live.send(Paste(value) if kind == "paste" else Mouse(kind, *value), Focus())
        after = answers_of(sheet)
        changed = {at for at, answer in enumerate(after) if answer != before[at]}
        # New text is kept on any screen. It answers nothing, but its question has to be confirmed again.
        if kind in ("key", "paste") and tab in changed and is_only_reopened(before[tab], after[tab]):
            changed.remove(tab)
        may_answer = legible and kind in ("key", "click")
        allowed = {tab} if may_answer else set()
        if may_answer and sheet.reviewing:  # Taking the recommendations fills in every open question.
            allowed |= {
                at for at in changed if took_recommendation(sheet.questions[at], before[at], after[at])
            }
        assert changed <= allowed
        acted_on |= changed
        if live.ending:
            assert may_answer
            break
    if not live.ending:
        live.wait(100)
    if live.ending:
        result = conclude(sheet.request, live.ending)
        for at, (question, answer) in enumerate(zip(sheet.questions, result.answers, strict=False)):
            untouched_multi = question.multi and not (answer.selected or answer.custom or result.timed_out)
            assert answer.state != "answered" or at in acted_on or untouched_multi
            assert answer.state != "auto" or result.timed_out
            assert question.multi or len(answer.selected + answer.custom) <= 1
        assert not ACTIVE.search(transcript(sheet.request, result))
        for name in FORMATS:
            formatted(name, result, sheet.request, request["questions"]).encode()


@given(requests, sizes, st.lists(st.sampled_from(KEYS), max_size=8))
@settings(max_examples=cases(40))
def test_drawing_changes_nothing(request, size, keys):
    live = Live(request, size, guard=0).send(*map(Key, keys))
    before = state_of(live.dialog)
    lay_out(live.dialog, live.display.look, size, 0)
    assert state_of(live.dialog) == before


def state_of(value, depth=6):
    """A copy that can be compared. A field's wrapping and a text's findings are only caches."""
    if isinstance(value, list | tuple | set):
        return [state_of(item, depth) for item in value]
    if isinstance(value, Text):
        return value.lines
    if isinstance(value, Wrapping):
        return value.text
    fields = value if isinstance(value, dict) else getattr(value, "__dict__", None)
    if fields is None or not depth:
        return value
    ignored = ("wrapping", "dialog")
    return {name: state_of(item, depth - 1) for name, item in fields.items() if name not in ignored}
