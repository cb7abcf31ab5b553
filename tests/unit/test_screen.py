"""Where things stand on the screen, and that everything can be read."""

import re

import pytest

from tests.unit.support import CUP, EXTRAS, NAME, TEA, Live, cursored, given, picked, play, typed

PREVIEWED = {**TEA, "options": [{"label": "Assam", "preview": "Malty"}, {"label": "Mint", "preview": "Cool"}]}
SIZES = ["30x8", "40x12", "80x24"]
WORDS = [f"w{n:03}" for n in range(120)]
PROSE, LINES = " ".join(WORDS), "\n".join(WORDS[:60])


def line_of(text, replay):
    return next(y for y, line in enumerate(replay.screen.split("\n")) if text in line)


def test_the_preview_moves_beside_the_options_at_80_inner_cells():
    replay = play(PREVIEWED, size="81x24")
    assert line_of("Malty", replay) == line_of("Assam", replay) + 1
    assert line_of("Malty", replay.resize("82x24")) == line_of("Assam", replay)


@pytest.mark.parametrize("size", ["40x20", "120x30"])
def test_the_preview_follows_the_cursor(size):
    screen = play(PREVIEWED, "down", size).screen
    assert "Cool" in screen
    assert "Malty" not in screen


def test_only_a_question_with_previews_is_split():
    replay = play([PREVIEWED, CUP], size="120x30")
    assert "┬" in replay.screen
    assert "┬" not in replay.press("tab").screen


def test_labels_are_literal_and_the_rest_is_markdown():
    question = {
        "question": "**one**",
        "context": "**two**",
        "options": [{"label": "*three*", "description": "**four**"}],
    }
    screen = play({"context": "**five**", "questions": [question]}).screen
    assert re.findall(r"\*?(?:one|two|three|four|five)\*?", screen) == [
        "five",
        "two",
        "one",
        "*three*",
        "four",
    ]


def test_the_request_s_context_stands_above_every_question():
    assert "Background" in play({"context": "Background", "questions": [TEA, CUP]}, "tab").screen


def paged_through(replay, key):
    """The words that are shown while a key is pressed, until it brings nothing new."""
    screens = [replay.screen]
    while replay.press(key).screen not in screens:
        screens.append(replay.screen)
    return set(re.findall(r"w\d{3}", "".join(screens)))


def with_option(**fields):
    return {**TEA, "options": [{"label": "Assam", **fields}, "Mint"]}


LONG = {
    "question": {**TEA, "question": PROSE},
    "text question": {**NAME, "question": PROSE},
    "context": {**TEA, "context": LINES},
    "both contexts": {
        "context": " ".join(WORDS[:60]),
        "questions": [{**EXTRAS, "context": "\n".join(WORDS[60:])}, CUP],
    },
    "header": [{**TEA, "header": " ".join(WORDS[:30])}, CUP],
    "title": {"title": " ".join(WORDS[:30]), "timeoutSeconds": 99, "questions": [TEA, CUP]},
    "label": with_option(label=PROSE),
    "description": with_option(description=PROSE),
    "preview": with_option(preview=LINES),
    "code": with_option(preview=f"```python\n{LINES}\n```"),
    "everything": {
        **with_option(description=" ".join(WORDS[:30]), preview="\n".join(WORDS[30:60])),
        "question": " ".join(WORDS[60:90]),
        "context": "\n".join(WORDS[90:]),
        "multi": True,
    },
    "list": {**TEA, "options": WORDS[:60]},
}


@pytest.mark.parametrize("size", [*SIZES, "100x8", "120x30"])
@pytest.mark.parametrize("name", LONG)
def test_long_things_can_be_read_to_their_last_character(name, size):
    replay = play(LONG[name], size=size)
    first, wanted = replay.screen, set(re.findall(r"w\d{3}", repr(LONG[name])))
    if not all(word in first for word in wanted):
        assert re.search("[↓↕]", first), "no sign that there is more"
    assert wanted - paged_through(replay, "pagedown") == set()
    assert set(re.findall(r"w\d{3}", first)) - paged_through(replay, "pageup") == set()


@pytest.mark.parametrize("size", [(30, 8), (40, 20)])
@pytest.mark.parametrize("name", LONG)
def test_long_things_can_be_read_by_tapping_their_arrows(name, size):
    live, screens = Live(LONG[name], size, guard=0), []
    while live.screen not in screens:
        screens.append(live.screen)
        # The topmost arrow comes first in reading order.
        lines = enumerate(live.screen.split("\n"))
        arrows = [(found.start(), y) for y, line in lines if (found := re.search("[↓↕]", line))]
        if arrows:
            live.wait(1).click(*arrows[0])
    wanted = re.findall(r"w\d{3}", repr(LONG[name]))
    assert (live.ending, [word for word in wanted if word not in "".join(screens)]) == (None, [])


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("script", "keys"),
    [("o {} enter", "pagedown"), ("o {}", "up"), ("n {}", "up"), ("n {} escape tab up", "pagedown")],
    ids=["entry", "field", "note", "review"],
)
def test_long_typed_text_can_be_read_again(script, keys, size):
    replay = play(EXTRAS, script.format(f"paste:'{PROSE}'"), size)
    seen = set()
    for _ in range(60):
        seen |= set(re.findall(r"w\d{3}", replay.screen))
        replay.press(keys)
    assert set(WORDS) - seen == set()


@pytest.mark.parametrize("size", SIZES)
def test_every_option_of_a_long_list_comes_into_view_with_a_long_question(size):
    replay = play(
        {"question": PROSE, "options": [{"label": f"tea{n}", "description": "x " * 20} for n in range(20)]},
        size=size,
    )
    for n in range(20):
        assert f"tea{n} " in cursored(replay)
        replay.press("down")


@pytest.mark.parametrize("size", SIZES)
def test_the_help_can_be_read_to_its_end(size):
    screen = play(TEA, "?" + " pagedown" * 60, size).screen
    assert "ctrl+z Suspend" in re.sub(r"[\s│↑]+", " ", screen)


@pytest.mark.parametrize("size", SIZES)
def test_every_tab_s_header_is_shown_when_it_is_current(size):
    replay = play([{**TEA, "id": str(n), "header": f"Header no {n}"} for n in range(12)], size=size)
    for n in range(12):
        assert f"[ Header no {n} ]" in replay.screen
        replay.press("tab")


@pytest.mark.parametrize(
    ("questions", "script", "words"),
    [
        ([TEA, CUP], "", ["Which tea?", "Assam", "Cancel"]),
        ([EXTRAS], "1", ["With what?", "milk", "Done (1 selected)", "Cancel"]),
        ([EXTRAS], "/ type:hon", ["hon ", "honey"]),
        ([EXTRAS], "n type:hot", ["hot"]),
        ([EXTRAS], "1 escape", ["Discard"]),
        ([{**EXTRAS, "context": "Background"}], "/ type:hon", ["honey"]),
        ([TEA, EXTRAS], "shift+tab", ["Review answers", "unanswered", "Submit"]),
    ],
)
def test_the_smallest_screen_is_usable(questions, script, words):
    screen = play(questions, script, "30x8").screen
    assert [word for word in words if word not in screen] == []


@pytest.mark.parametrize("size", ["29x24", "80x7", "12x3"])
def test_a_screen_too_small_says_so_and_takes_no_answer(size):
    replay = play(TEA, "enter 2", size)
    assert "Too small" in replay.screen
    assert given(replay.play("resize:30x8 3")) == [picked("Oolong")]


def test_typing_survives_a_moment_of_being_too_small():
    assert given(play(NAME, "a resize:0x0 b paste:c enter resize:80x24 enter")) == [typed("abc")]


@pytest.mark.parametrize(
    ("question", "script", "hint"),
    [
        (TEA, "", "enter Select"),
        (EXTRAS, "", "space Tick"),
        (EXTRAS, "1", "space Untick"),
        (EXTRAS, "o a enter", "space Remove"),
        (NAME, "", "enter Skip"),
        (NAME, "a", "enter Confirm"),
        (TEA, "n", "enter New line"),
    ],
)
def test_the_footer_says_what_a_key_would_do_now(question, script, hint):
    assert hint in play(question, script).screen
