"""Markdown as rows: nothing is lost, nothing stalls, and drawings keep their shape."""

import gc
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asktui._system import processor_time
from asktui._system.processor_time import ProcessorBudget
from asktui._ui.view import highlight, markdown
from asktui._ui.view.canvas import Look
from asktui._ui.view.lines import plain
from asktui._ui.view.simple_markdown import simple_markdown
from asktui._ui.view.theme import UNICODE
from asktui.preview import Previews
from tests.effort import cases
from tests.unit.support import Live, cells, sample


def rows(text, columns=40):
    return list(Previews(UNICODE, ProcessorBudget()).rows(text, columns))


def drawn(text, columns=40):
    return [plain(row).rstrip() for row in rows(text, columns)]


def style_of(word, text):
    return next(style for row in rows(text) for style, piece, _ in row if word in piece).split()


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("# Title\nbody", ["Title", "body"]),
        ("Title\n=====", ["Title"]),
        ("*a* **b** ~~c~~ `d`", ["*a* b c d"]),
        ("*This cannot be undone.*", ["This cannot be undone."]),
        ("1) a\n2) b", ["1) a", "2) b"]),
        ("[a](https://x.example/é?b&copy=1)", ["a (https://x.example/é?b&copy=1)"]),
        ("**`a/`**, **b `*` c**: ***d***", ["a/, b * c: d"]),
        ("変更は**「本番」**に、API**（旧）**v2", ["変更は「本番」に、API（旧）v2"]),
        ("one\ntwo\n\nthree", ["one", "two", "", "three"]),
        ("- a\n  - b\n- c", ["• a", "  • b", "• c"]),
        ("3. a\n4. b", ["3. a", "4. b"]),
        ("- [x] a\n- [ ] b", ["☑ a", "☐ b"]),
        ("> a\n> b", ["│ a", "│ b"]),
        ("[docs](https://example.com)", ["docs (https://example.com)"]),
        ("<https://example.com>", ["https://example.com"]),
        ("| a | bb |\n|---|--:|\n| 茶 | 1 |", ["a  │ bb", "───┼───", "茶 │  1"]),
        ("```\n# *a*\n\n\tb\n```\nc", ["  # *a*", "", "      b", "c"]),
        ("```nosuchlanguage\na", ["  a"]),
        ("````\n```\n````", ["  ```"]),
    ],
)
def test_markdown(text, lines):
    assert drawn(text) == lines


@pytest.mark.parametrize(
    ("text", "style"),
    [
        ("## word", "heading"),
        ("は**「word」**に", "bold"),
        ("a **word**", "bold"),
        ("a *word*", "italic"),
        ("a `word`", "code"),
        ("[word](docs/x.md)", "link"),
        ("```python\nx = 'word'\n```", "string"),
        ("```py\n# word\n```", "comment"),
        ("```diff\n-other\n+word\n```", "added"),
        ("```diff\n-word\n+other\n```", "removed"),
    ],
)
def test_styles(text, style):
    assert style in style_of("word", text)


@pytest.mark.parametrize(
    "text",
    [
        "List<T> and Map<K, V>",
        "<div>",
        "<div>\nin a block\n</div>",
        "<!-- not hidden -->",
        "<script>a()</script>",
        "[name]: https://example.com",
        "__init__ of snake_case_name",
        "2*3*4 and a * b",
        r"C:\Users\me and \d+",
        "Delete *.tmp and *.bak?",
        "Run on src/**/*.py and lib/**/*.js?",
        "a && b < c",
        "1. build\n3. ship",
        "+---+    +---+\n| a | -> | b |\n+---+    +---+",
        "+---+---+\n| a | b |\n|---|---|\n| c | d |\n+---+---+",
        "┌─────┐\n│ *a* │\n└─────┘",
        "src/\n├── __a__.py\n└── b_c_d.py",
        "  /\\_/\\\n ( o.o )\n  > ^ <",
        "name     size\na.txt    *12*",
        "A\n|\nv\nB",
    ],
)
def test_what_is_not_meant_as_markdown_shows_as_written(text):
    assert drawn(text) == text.split("\n")


def test_code_that_is_too_wide_is_continued_with_a_sign():
    assert drawn("```\n" + "x" * 12, 10) == ["  " + "x" * 8, "↳ xxxx"]


def test_colours_that_come_late_change_no_text():
    live = Live(sample("preview"), (120, 30))
    early_text, early_rows = live.screen, live.rows
    live.display.look = Look(UNICODE, ProcessorBudget())
    assert live.rows != early_rows
    assert live.screen == early_text


def never_ends(*_):
    return re.match(r"(a+)+$", "a" * 99 + "!")


def fails(*_):
    raise RuntimeError


def swallows_the_first_interrupt(*_):
    # As Python does when the signal lands in a finalizer, or in a callback of the garbage collector.
    with suppress(processor_time.OutOfTime):
        never_ends()
    re.match(r"(a+)+$", "a" * 24 + "!")
    return []


@pytest.mark.parametrize("trouble", [never_ends, fails, swallows_the_first_interrupt])
def test_markdown_that_stalls_or_fails_is_drawn_plain(monkeypatch, trouble):
    monkeypatch.setattr(processor_time, "_PER_FRAME", 0.01)
    monkeypatch.setattr(markdown, "parse", trouble)
    assert drawn("*one*\n\n# two") == ["*one*", "", "# two"]


@pytest.mark.parametrize("trouble", [never_ends, fails])
def test_highlighting_that_stalls_or_fails_goes_on_plain(monkeypatch, trouble):
    def tokens(code):
        yield from [(0, highlight.Keyword, f"{line}\n") for line in code.split("\n")[:20]]
        trouble()

    monkeypatch.setattr(processor_time, "_PER_FRAME", 0.02)
    monkeypatch.setattr(highlight.lexer_for("c"), "get_tokens_unprocessed", tokens)
    lines = [f"line{n}" for n in range(50)]
    assert [line.strip() for line in drawn("```c\n" + "\n".join(lines))] == lines


MARKS = [
    *"\n\n\n *_`|>#-[]()<\\!~\t",
    "\n\n",
    "**",
    "\n- ",
    "\n1. ",
    "\n> ",
    "\n    ",
    "\n| ",
    " | ",
    "\n|---|---|\n",
    "](",
    "\n```\n",
    "\n---\n",
    "茶",
]


@given(st.lists(st.sampled_from(MARKS) | st.none(), min_size=4, max_size=24), st.integers(12, 50))
@settings(max_examples=cases(300))
def test_any_markdown_fits_and_keeps_every_word(parts, columns):
    # Each word is one letter that stands once, so that no line break can split it.
    text = "".join(part or chr(ord("a") + at) for at, part in enumerate(parts))
    lines = drawn(text, columns)
    assert max(map(cells, lines), default=0) <= columns
    # What follows an opening fence names a language, and is not shown.
    shown = re.sub(r"(```|~~~).*", "", text)
    is_cut = any(line.endswith(UNICODE.sideways[1]) for line in lines)
    assert set(re.findall("[a-z]", shown)) <= set("".join(drawn(text, 500) if is_cut else lines))


PROSE = [
    *"    ``*_.,:()&!#=-'é茶1",
    "**",
    "**",
    "word",
    "args",
    "a_b",
    "`x`",
    " **b** ",
    "**`c`**",
    "\n",
    "\n- ",
    "&amp;",
    "/",
    "__x__",
    *"[]<>|~\\",
    "~~",
    "](a.b)",
]


def styled(lines):
    return [[(style, letter) for style, text, _ in line for letter in text] for line in lines]


@given(
    st.sampled_from(["A ", "- a", "**", "`", ""]),
    st.lists(st.sampled_from(PROSE), max_size=9),
    st.integers(8, 40),
)
@settings(max_examples=cases(1500))
def test_the_quick_path_draws_what_mistune_would(start, parts, columns):
    text = start + "".join(parts)
    if (quick := simple_markdown(text, columns, UNICODE.bullet)) is not None:
        assert styled(quick) == styled(markdown.Markdown(UNICODE, None).blocks(markdown.parse(text), columns))


def test_the_quick_path_takes_a_typical_request():
    (question,) = json.loads(sample("typical"))["questions"]
    texts = [
        question["question"],
        *(option["description"] for option in question["options"]),
        "So:\n- `a`\n- **b:** c",
    ]
    assert all(simple_markdown(text, 60, "*") for text in texts)


def test_no_collection_of_garbage_uses_up_a_texts_time():
    assert ProcessorBudget().spend(gc.isenabled) is False
    assert gc.isenabled()
