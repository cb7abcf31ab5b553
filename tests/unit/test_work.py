"""The work for one key does not grow with the request. It is counted, never timed."""

import sys
from functools import partial

import pytest

from asktui._model.keys import Key, Paste
from asktui._model.request.parse import understand
from asktui._system.processor_time import ProcessorBudget
from asktui._ui.view.canvas import Look
from asktui._ui.view.painter import Painter
from asktui._ui.view.theme import UNICODE, Theme
from tests.unit.support import NAME, TEA, Live


def lines_run(work):
    """Lines and not only calls, since a loop that calls nothing is work too."""
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(previous)
    return count


def work_for(keys, request, size, before=()):
    live, painter = Live(request, size, guard=0, timeout=30), Painter(Theme("dark", 8))
    for event in before:
        live.send(event)
    painter.paint(live.rows)
    live.display.look = Look(UNICODE, ProcessorBudget())
    painter.paint(live.rows)
    return lines_run(lambda: [painter.paint(live.press(key).rows) for key in keys.split()])


@pytest.mark.parametrize(
    ("multi", "keys"),
    [(False, "down pagedown end up home"), (True, "space down space o a enter x n a escape tab")],
)
def test_with_the_number_of_options(multi, keys):
    def request(count):
        return {
            **TEA,
            "multi": multi,
            "options": [{"label": f"tea {n:05}", "description": "Leaf"} for n in range(count)],
        }

    assert work_for(keys, request(10_000), (80, 24)) < 1.2 * work_for(keys, request(100), (80, 24))


@pytest.mark.parametrize("size", [(60, 24), (120, 24)], ids=["inline", "beside"])
@pytest.mark.parametrize(
    ("opening", "piece"),
    [
        ("", "Some *words* here.\n\n"),
        ("```python\n", "total = add(1, 'two')\n"),
        ("", "茶碗 "),
        ("```\n", "x"),
    ],
    ids=["markdown", "code", "one line", "one line of code"],
)
def test_with_the_size_of_previews(opening, piece, size):
    def work(length):
        preview = opening + piece * (length // len(piece))
        request = {**TEA, "options": [{"label": label, "preview": preview + label} for label in "ab"]}
        return work_for("down pagedown up", request, size)

    work(5_000)  # The first use compiles patterns and fills caches.
    assert work(400_000) < 1.2 * work(40_000)


@pytest.mark.parametrize("piece", ["some words\n", "unbroken", "茶碗👍🏽"])
def test_with_the_size_of_pasted_text(piece):
    def work(length):
        keys = "a space left backspace up down end ctrl+_"
        return work_for(keys, NAME, (60, 12), [Paste(piece * (length // len(piece))), Key("a")])

    work(2_000)
    assert work(40_000) < 1.2 * work(4_000)


def test_parsing_grows_in_step_with_the_request():
    def work(count):
        return lines_run(
            lambda: understand(
                {**TEA, "multi": True, "options": list(range(count)), "recommended": list(range(count))}
            )
        )

    assert work(1000) < 11 * work(100)


@pytest.mark.parametrize("guard", [0, 0.6], ids=["field", "stray line"])
def test_a_burst_of_text_is_one_edit(guard):
    def work(length):
        live, keys = Live(NAME, guard=guard), [*map(Key, "abcdefghi"), Key("ctrl+j")] * (length // 10)
        lines = lines_run(lambda: live.send(*keys))
        assert len(live.dialog.editor.text) == length
        return lines

    one_key = lines_run(partial(Live(NAME, guard=0).press, "a"))
    assert work(3000) - work(1000) < 2000 * one_key / 10
