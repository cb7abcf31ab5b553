"""Drawings and tables keep their shape, code and prose wrap at words, and diffs have their colours."""

import json

import pytest

from asktui._system.processor_time import ProcessorBudget
from asktui._ui.view.blocks import keeps_shape
from asktui._ui.view.diffs import diff_line
from asktui._ui.view.lines import plain
from asktui._ui.view.theme import UNICODE
from asktui.preview import Previews
from tests.unit.support import sample

DRAWING, DIFF, TABLE = (each["preview"] for each in json.loads(sample("wide"))["questions"][0]["options"])


def rows(text, columns):
    return list(Previews(UNICODE, ProcessorBudget(), highlight=False).rows(text, columns))


def drawn(text, columns):
    return [plain(row).rstrip() for row in rows(text, columns)]


@pytest.mark.parametrize(
    ("text", "language", "keeps"),
    [
        ("+---+\n| a |\n+---+", "", True),
        ("src/\n├── a\n└── b", "text", True),
        ("┌─┐\n└─┘", "bash", True),
        ("name   size\na.txt  12", "", True),
        (TABLE, "", True),
        ("def f():\n    return [\n        1,\n    ]", "", False),
        ("make    # builds\nrm -r a # cleans\nls      # lists", "", False),
        ("a   = 1\nbcd = 2\ne   = 3", "python", False),
        ("<Form\n  a={1}\n/>\n//", "", False),
        ("+--a\n+--b", "diff", False),
        ("Two lines\nof prose.", "", False),
    ],
)
def test_what_is_a_drawing(text, language, keeps):
    assert keeps_shape(text.split("\n"), language) == keeps


@pytest.mark.parametrize("text", [DRAWING, DRAWING.strip("`\n")], ids=["fenced", "bare"])
def test_a_drawing_is_cut_with_a_sign(text):
    lines = DRAWING.strip("`\n").split("\n")
    assert drawn(text, 72) == lines
    assert drawn(text, 30) == [line[:29] + "›" for line in lines]


def test_a_sentence_on_top_of_a_drawing_is_not_cut():
    assert drawn("This drops the table:\n┌─┐\n└─┘", 12) == ["This drops", "the table:", "┌─┐", "└─┘"]


@pytest.mark.parametrize("columns", range(10, 90, 3))
def test_a_table_is_whole_or_cut_and_breaks_no_word(columns):
    lines = drawn(TABLE, columns)
    assert max(map(len, lines)) <= columns
    if lines[0].endswith("›"):
        assert [line[: columns - 1].rstrip() for line in drawn(TABLE, 500)] == [
            line[: columns - 1].rstrip() for line in lines
        ]
    else:
        assert set(TABLE.replace("|", " ").split()) - set(" ".join(lines).split()) == {"---"}


def test_a_table_wraps_its_cells_while_that_reads_well():
    assert "›" not in "".join(drawn(TABLE, 70))
    assert len(drawn(TABLE, 70)) > len(drawn(TABLE, 90)) == 4


@pytest.mark.parametrize(
    ("row", "lines"),
    [
        ("| `x | y` | z |", ["x | y │ z"]),
        (r"| `x \| y` | z\|w |", ["x | y │ z|w"]),
        (r"| `x\|y` | z |", [r"x\|y │ z"]),
        ("| x<br>y | `<br>` |", ["x │ <br>", "y │"]),
        ("| x | y | z |", ["x │ y │ z"]),
        ("| x |", ["x │"]),
    ],
)
def test_cells(row, lines):
    assert drawn(f"| a | b |\n|---|---|\n{row}", 40)[2:] == lines


def test_at_a_huge_width_a_table_has_a_row_for_each_line():
    assert len(drawn(f"| a | b |\n|---|---|\n| x<br>y | {'long ' * 60} |", 10_000)) == 3


def test_code_wraps_at_a_word():
    assert drawn("```sh\nrm -rf build dist\n```", 16) == ["  rm -rf build", "↳ dist"]
    assert drawn("```py\n    return first + second\n```", 20) == ["      return first +", "    ↳ second"]


@pytest.mark.parametrize("start", ["", "`a` ", "- ", "1. ", "> ", "## ", "- a\n\n  "])
def test_prose_wraps_at_100_cells(start):
    assert 90 < max(map(len, drawn(start + "word " * 50 + "end", 200))) <= 100


@pytest.mark.parametrize("form", ["{}", "```\n{}```", "```diff\n{}```", "So:\n{}\n- a bullet"])
def test_a_diff_has_its_colours_and_all_its_text_fenced_or_not(form):
    shown = {plain(row): row[-1][0] for row in rows(form.format(DIFF), 120) if row}
    assert set(DIFF.splitlines()) <= set(shown)
    assert [text for text, style in shown.items() if style == "removed"] == ["-    tax = subtotal * 0.2"]
    assert shown["+DEFAULT_TAX_RATE = 0.19"] == "added"


def test_a_long_unfenced_diff_loses_no_line():
    lines = ["@@ -1 +1 @@", *(f"+line {n}" for n in range(4000)), "", " last"]
    assert drawn("\n".join(lines), 40) == lines


def test_a_line_of_a_diff_cannot_act_on_the_terminal():
    assert plain(diff_line("+\x1b[2J\tx")) == "+␛[2J   x"
