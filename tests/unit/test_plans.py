"""A plan reads whole: its tables, a match that lies off to the side, and its outline."""

import re

import pytest

from tests.unit.reviewing import Review, places, plan
from tests.unit.support import cursored, play


def table(columns, words):
    """Each word is there once, and tells its row and column."""
    rows = [
        [" ".join(f"r{row}c{column}w{word}" for word in range(words)) for column in range(columns)]
        for row in (1, 2)
    ]
    lines = [[f"Head{column}" for column in range(columns)], ["---"] * columns, *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


@pytest.mark.parametrize("name", ["plan.md", "stdin"])
@pytest.mark.parametrize("fence", ["", "```\n", "```markdown\n"])
@pytest.mark.parametrize(("columns", "words", "width"), [(3, 12, 80), (4, 5, 40), (12, 1, 80), (12, 2, 40)])
def test_no_word_of_a_table_is_cut(name, fence, columns, words, width):
    text = table(columns, words)
    screen = play(plan(fence + text + fence[:3], name), size=(width, 90)).screen
    assert set(re.findall(r"\w+", text)) <= set(re.findall(r"\w+", screen))
    assert "›" not in screen


def test_cells_wrap_in_their_columns():
    review = Review(plan(table(3, 12)), (80, 40))
    assert review.find("r1c0w0")[1] == review.find("r1c2w0")[1] < review.find("r1c2w11")[1]
    assert review.find("Head2")[0] == review.find("r1c2w0")[0] == review.find("r2c2w0")[0]


def test_where_that_cannot_fit_a_row_is_a_list_of_its_cells():
    assert "• Head0: r2c0w0 Head1: r2c1w0" in Review(plan(table(12, 1)), (40, 60)).words


def test_a_comment_on_a_wrapped_row_quotes_its_line():
    text = table(3, 12)
    result = Review(plan(text), (60, 20)).comment("why", on="r2c2w11").request_changes()
    assert (places(result), result.comments[0].quote) == ([("plan.md", 4, 4, None)], text.split("\n")[3])


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_table_in_a_fence_leaves_the_fences_prose_free_to_wrap(gap):
    prose = "many words " * 20 + "finally"
    assert "finally" in play(plan(f"```\n{prose}{gap}{table(2, 1)}```\n"), size="60x30").screen


@pytest.mark.parametrize(
    "text",
    [
        "┌" + "─" * 200 + "┐\n│" + " " * 190 + "needle    │\n└" + "─" * 200 + "┘",
        "word " * 2000 + "needle",
        "```py\nx = [" + "1, " * 2000 + "needle]\n```",
        table(3, 300).replace("r2c2w299", "needle"),
    ],
    ids=["drawing", "prose", "code", "table"],
)
def test_a_search_brings_its_match_into_view(text):
    replay = play(plan(text), size="60x16")
    assert "needle" not in replay.screen
    assert "needle" in replay.play("/ type:needle enter").screen


OUTLINED = (
    "# Plan\n\n## Schema\n" + "text\n" * 40 + "```sh\n# a remark\n```\n### The `orders` café\n## Rollout\n"
)


def test_the_outline_lists_the_headings_by_their_depth():
    review = Review(plan(OUTLINED)).press("t")
    assert "Plan Schema The orders café Rollout" in review.words
    assert review.find("Schema")[0] == review.find("Rollout")[0] == review.find("The orders")[0] - 2


@pytest.mark.parametrize(
    ("script", "heading"),
    [
        ("t type:cafe enter", "orders"),
        ("t down enter", "Schema"),
        ("t click:Rollout", "Rollout"),
        ("} }", "orders"),
    ],
)
def test_the_outline_goes_to_a_heading(script, heading):
    assert heading in cursored(play(plan(OUTLINED), script))


def test_a_wide_screen_has_the_outline_beside_the_text():
    assert "Rollout" in play(plan(OUTLINED), size="200x20").screen
    assert "Rollout" not in play(plan(OUTLINED), size="100x20").screen


def test_with_no_headings_it_says_so():
    assert "has no headings" in play(plan("text"), "t").screen


def test_an_address_wraps_in_its_cell():
    address = "example.com/a/long/way/down/to/the/page/that/says/it/all"
    text = "| Option | Cost | Risk | Notes |\n|-|-|-|-|\n"
    text += f"| Managed service | Middling | Moderate | {address} |\n"
    screen = play(plan(text), "", "80x24").screen
    assert re.search(r"Managed.* │ Middling │ Moderate │ example", screen)
