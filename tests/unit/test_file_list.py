"""`@` in a field lists the project's files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asktui._model.keys import Key, Mouse, Paste
from asktui._ui.dialog import file_search
from asktui._ui.dialog.file_search import FileSearch, Listing
from asktui._ui.view.lines import plain
from tests.unit.support import ACTIVE, NAME, PIN, TEA, Live, cells, play, sample

FILES = ["README.md", "src/pricing.py", "src/rates.py", "docs/rate card.md", "docs/Übersicht.md", "文/書.md"]
FORM = {"questions": [f"Field {number}?" for number in range(6)]}
PLAN = {"document": {"name": "plan.md", "text": "one\ntwo\nthree\n"}}


def searched(search, query):
    search.seek(query)
    while not search.is_through:
        search.step()
    return search.found


def search_of(paths):
    search = FileSearch()
    search.add(paths)
    search.listing = Listing.WHOLE
    return search


class Pointing(Live):
    """The search is through after each key."""

    def __init__(self, request=NAME, size=(80, 24), files=FILES, **settings):
        super().__init__(request, size, guard=0, **settings)
        self.dialog.files = search_of(files)

    def send(self, *events):
        for event in events:
            super().send(event)
            while not self.dialog.files.is_through:
                self.dialog.files.step()
        return self

    def type(self, text):
        return self.send(*(Key("space" if each == " " else each) for each in text))

    @property
    def text(self):
        return self.dialog.editor.text

    @property
    def is_listing(self):
        return "tab Insert path" in self.screen


def test_the_order_of_matches():
    best_first = [
        "a/pri.py",
        "src/pricing.py",
        "src/reprint.py",
        "private/keys.md",
        "src/pay_rate_index.py",
        "src/paris.py",
        "pay/rates/index.py",
        "src/parsing.py",
        "src/passengers_waiting.py",
    ]
    found = searched(search_of([*sorted(best_first), "irp.py"]), "PRI")
    assert (found.paths, found.count, found.among) == (best_first, 9, 10)


def test_with_no_query_the_top_of_the_project_is_first():
    paths = ["a/b/c", "a/z", ".hidden", "zebra.txt", "b.txt"]
    assert searched(search_of(paths), "").paths == ["b.txt", "zebra.txt", ".hidden", "a/z", "a/b/c"]


WORDS = st.text("abA/_.]^é", min_size=1, max_size=7)


@given(st.lists(WORDS, unique=True, max_size=25), st.lists(st.text("ab/]^e", max_size=3), max_size=4))
def test_batches_shortcuts_and_earlier_queries_change_no_result(paths, queries):
    plain_results = [searched(search_of(paths), query) for query in queries]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(file_search, "_BATCH", 3)
        patch.setattr(file_search, "_KEPT", 2)
        search = search_of(paths)
        for query, whole in zip(queries, plain_results, strict=True):
            search.seek(query + "b")
            search.step()  # One that the next key cuts short.
            assert searched(search, query) == whole.replace(paths=whole.paths[:2])


@pytest.mark.parametrize("key", ["tab", "enter"])
@pytest.mark.parametrize(
    ("request_", "opening"),
    [(NAME, ""), (TEA, "o"), (TEA, "n"), (TEA, "ctrl+e"), (PLAN, "c"), ({"questions": [NAME, TEA]}, "")],
    ids=["text", "other", "note", "question", "comment", "tabs"],
)
def test_every_field_takes_a_path_and_stays_open(request_, opening, key):
    live = Pointing(request_).press(opening).type("see @pric")
    assert "❯ src/pricing.py" in live.screen
    live.press(key).type("now")
    assert (live.text, live.ending, live.is_listing) == ("see @src/pricing.py now", None, False)
    assert "see @src/pricing.py now" in " ".join(live.sheet.unsent())


def test_the_stray_line_takes_one_too():
    live = Live(TEA).wait(5)
    live.dialog.files = search_of(FILES)
    live.press("@ p r i")
    live.dialog.files.step()
    assert live.press("enter enter").dialog.editor.text == live.sheet.reply.draft == "@src/pricing.py "


@pytest.mark.parametrize(
    ("request_", "opening"),
    [
        (PIN, ""),
        (NAME | {"type": "email"}, ""),
        (NAME | {"pattern": ".*"}, ""),
        (TEA, "/"),
        (PLAN, "/"),
        (TEA, "? /"),
    ],
    ids=["secret", "type", "pattern", "filter", "search", "help"],
)
def test_these_fields_have_no_list(request_, opening):
    live = Pointing(request_).press(opening).type("@pric")
    assert (live.text, live.is_listing) == ("@pric", False)


@pytest.mark.parametrize(("request_", "is_named"), [(NAME, True), (PIN, False)])
def test_the_help_names_it_where_it_works(request_, is_named):
    here = Pointing(request_, (80, 100)).press("f1").screen
    assert ("Name a file of the project" in here, "Attach the picture" in here) == (is_named, is_named)


def test_the_note_of_a_question_with_rules_has_one():
    assert Pointing(NAME | {"type": "email"}).press("escape n").type("@pric").is_listing


@pytest.mark.parametrize("text", ["me@src", "@nothing", "@pric and"])
def test_with_no_list_enter_sends_the_text(text):
    live = Pointing().type(text)
    assert not live.is_listing
    assert live.press("enter").ending.answers[0].custom == [text]


def test_a_paste_opens_no_list_but_narrows_an_open_one():
    assert not Pointing().send(Paste("thanks @pric")).is_listing
    assert Pointing().type("@").send(Paste("pric")).press("tab").text == "@src/pricing.py "


def test_escape_closes_it_for_the_rest_of_the_word():
    live = Pointing().type("@r").press("escape").type("a")
    assert (live.text, live.is_listing) == ("@ra", False)
    assert live.type(" @r").is_listing


def test_backspace_brings_it_back_and_a_move_closes_it():
    live = Pointing().type("@pricx").press("backspace")
    assert live.is_listing
    assert not live.press("left").is_listing


@pytest.mark.parametrize(
    ("typed", "keys", "text"),
    [
        ("@rate", "down tab", '@"docs/rate card.md" '),
        ("@rate", "down down down up tab", "@src/rates.py "),
        ("(@./uber", "tab", "(@docs/Übersicht.md "),
        ("@pric", "tab ctrl+_", "@pric"),
    ],
)
def test_what_is_written(typed, keys, text):
    assert Pointing().type(typed).press(keys).text == text


def test_in_the_middle_of_a_text():
    assert Pointing().type("a  b").press("left left").type("@pric").press("tab").text == "a @src/pricing.py b"


def test_a_tap_takes_a_file_and_the_wheel_moves():
    live = Pointing().type("@rate")
    live.send(Mouse("wheel_down", *live.find("src/rates.py")))
    assert "❯ docs/rate card.md" in live.screen
    assert live.click(*live.find("src/rates.py")).text == "@src/rates.py "


def test_the_cursor_stays_on_its_file_while_more_come():
    live = Pointing().type("@rate").press("down")
    live.dialog.files.add(["rate"])
    assert live.send(Key("f9")).press("tab").text == '@"docs/rate card.md" '


def test_a_slow_listing_says_so_and_enter_sends_nothing_meanwhile():
    live = Pointing(files=[])
    live.dialog.files.listing = Listing.SLOW
    live.type("@pric").press("enter")
    assert ("Listing files" in live.screen, live.ending) == (True, None)
    assert live.press("escape enter").ending.answers[0].custom == ["@pric"]


def test_a_replay_has_none():
    assert play(NAME, "type:@READ enter").result.answers[0].custom == ["@READ"]


@pytest.mark.parametrize("size", [(30, 8), (30, 9), (40, 12), (40, 20), (80, 24), (120, 35), (200, 60)])
@pytest.mark.parametrize(
    ("request_", "opening"),
    [
        (NAME, ""),
        (sample("long"), "o"),
        (sample("preview"), "n"),
        (TEA, "ctrl+e"),
        (PLAN, "c"),
        (PLAN, "G c"),
        (FORM, ""),
        (FORM, "tab tab tab tab tab"),
    ],
    ids=["text", "long", "note", "question", "first line", "last line", "form", "end of a form"],
)
def test_at_any_size_the_file_that_enter_takes_is_in_view(size, request_, opening):
    files = [f"{'深い/' * 40}e\u0301/file{number:02}.py" for number in range(30)]
    live = Pointing(request_, size, files).press(opening).type("word " * 20 + "@fil")
    for number in range(12):
        lines = [plain(row) for row in live.rows]
        screen = "\n".join(lines)
        assert any("❯" in line and f"file{number:02}.py" in line for line in lines), screen
        assert ([cells(line) for line in lines], "@fil" in screen) == ([size[0]] * size[1], True)
        assert not ACTIVE.search(screen)
        live.press("down")
