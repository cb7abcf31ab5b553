"""Documents, and the comments that come back."""

import json
import os
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import asktui
from asktui._model.answers.sheet import Sheet
from asktui._model.documents.shelf import DOCUMENT
from asktui._model.request.fields import canonical
from asktui._model.request.parse import understand
from asktui._model.result.formats import formatted
from asktui._model.result.result import from_dict
from asktui._system.project_files import anywhere
from asktui._system.store.drafts import Draft
from tests.effort import cases
from tests.unit.reviewing import Review, places, plan
from tests.unit.support import SAVED_AS, TEA, Live, cursored, play, run, sample

STEPS = {"document": {"name": "steps.md", "text": "# Steps\n\n- copy\n- **check**\n- drop\n"}}
FILES = """\
commit 1234
    Mend things

diff --git a/old name.sql b/old name.sql
deleted file mode 100644
--- a/old name.sql\t
+++ /dev/null
@@ -1,9 +0,0 @@
--- a remark
-gone
diff --git "a/caf\\303\\251" "b/caf\\303\\251"
--- "a/caf\\303\\251"
+++ "b/caf\\303\\251"
@@ -5,1 +7,1 @@
 same

-was
\\ No newline at end of file
+is
commit 5678
    Further
diff --git "a/\\346\\227\\245" "b/\\344\\270\\255.txt"
rename from "\\346\\227\\245"
rename to "\\344\\270\\255.txt"
diff --git my pic.png my pic.png
Binary files differ
diff --git i/b/x.py w/b/x.py
--- i/b/x.py
+++ w/b/x.py
@@ -3 +3 @@
+staged
--- plain.txt\t2026-01-01
+++ plain.txt\t2026-01-02
@@ -1 +1 @@
+first
--\x20
2.39.5
"""


def test_approving_sends_the_comments_in_reading_order():
    result = play(STEPS, "G c type:later enter k k v j c type:slower enter q 1").result
    assert result.answers[0].values == ["approve"]
    assert result.to_dict()["comments"] == [
        {
            "source": "steps.md",
            "line": 3,
            "endLine": 4,
            "quote": "- copy\n- **check**",
            "text": "slower",
            "id": "c1",
        },
        {
            "source": "steps.md",
            "line": 5,
            "endLine": 5,
            "quote": "- drop",
            "text": "later",
            "id": "c2",
        },
    ]
    assert "steps.md:5 [c2]\n  > - drop\n  comment: later\nAct on each comment." in result.text
    assert from_dict(json.loads(json.dumps(result.to_dict()))) == result


def test_without_comments_a_result_has_no_such_field():
    assert "comments" not in play(STEPS, "c type:x backspace enter q 2").result.to_dict()


@pytest.mark.parametrize("name", ["claude", "codex", "gemini", "opencode", "text"])
def test_each_agents_format_carries_them(name):
    understood, result = understand(STEPS), play(STEPS, "c type:why enter q 2").result
    assert "comment: why" in formatted(name, result, understood.request, understood.sent)


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("c type:! enter", ["one", "two!"]),
        ("x", ["one"]),
        ("x g c ctrl+y enter", ["onetwo"]),
        ("C c type:? enter", ["one?", "two"]),
        ("C x q", ["two"]),
        ("C x x", []),
        ("C enter x", ["two"]),
        ("c type:... esc", ["one", "two..."]),
    ],
)
def test_comments_are_changed_and_deleted_in_place_and_from_the_list(script, said):
    result = play(STEPS, f"c type:one enter G c type:two enter {script} q 2").result
    assert [each.text for each in result.comments] == said


def test_the_question_says_that_comments_will_go_and_a_cancel_asks_first():
    replay = play(STEPS, "c type:why enter q")
    assert "1 comment goes with your answer" in replay.screen
    assert "keep the comments" in replay.play("esc").screen


def test_a_comment_that_was_not_sent_is_left_for_the_transcript():
    live = Live(STEPS, guard=0).press("c w h y enter ctrl+c")
    assert live.sheet.unsent() == ["steps.md:1: why"]


def test_a_preview_and_a_context_take_comments():
    result = play(sample("wide"), "ctrl+r c type:a enter q enter").result
    assert places(result) == [("preview of The top bar", 1, 1, None)]
    result = play({"context": "a\nb", "questions": [TEA]}, "ctrl+r j c type:a enter q enter").result
    assert places(result) == [("context", 2, 2, None)]


@pytest.mark.parametrize(
    ("find", "more", "place"),
    [
        ("Mend", "", ("stdin", 2, 2, None)),
        ("remark", "", ("old name.sql", 1, 1, "old")),
        ("remark", "v j j j j j j", ("old name.sql", 1, 2, "old")),
        ("'old name'", "", ("old name.sql", 1, 1, None)),
        ("same", "", ("café", 7, 7, None)),
        ("was", "", ("café", 7, 7, "old")),
        ("was", "v j j", ("café", 9, 9, None)),
        ("Further", "", ("stdin", 21, 21, None)),
        ("中", "", ("中.txt", 1, 1, None)),
        ("pic", "", ("my pic.png", 1, 1, None)),
        ("staged", "", ("b/x.py", 3, 3, None)),
        ("2.39", "k", ("stdin", 36, 36, None)),
        ("first", "", ("plain.txt", 1, 1, None)),
    ],
)
def test_a_comment_in_a_diff_names_its_file_and_line_whatever_the_counts(find, more, place):
    request = {"document": {"name": "stdin", "text": FILES}}
    assert places(play(request, f"g / type:{find} enter {more} c type:why enter q 2").result) == [place]


@settings(max_examples=cases(40))
@given(
    st.lists(
        st.sampled_from(["", "# T", "```", "|a|b|", "|-|-|", "\tx", "*é* " * 40, "a\x0cb\u2028c"]),
        max_size=30,
    ),
    st.sampled_from(["a.md", "a.py"]),
    st.integers(0, 30),
    st.integers(0, 5),
    st.sampled_from(["30x8", "80x24", "200x55"]),
)
def test_a_comments_line_and_quote_match_the_text_as_sent(lines, name, down, span, size):
    lines = [*lines, "end"]
    replay = play({"document": {"name": name, "text": "\n".join(lines)}}, size=size)
    first, last = min(down, len(lines) - 1), min(down + span, len(lines) - 1)
    for target, then in ((first, "v"), (last, "c type:why enter q 1")):
        while cursored(replay)[2:].lstrip("❯ ").split(" ")[0] != str(target + 1):
            replay.play("j")
        replay.play(then)
    (comment,) = replay.result.comments
    assert (comment.line, comment.end_line) == (first + 1, last + 1)
    assert comment.quote == "\n".join(lines[first : last + 1])


def test_a_countdown_never_picks_for_a_document():
    replay = play({**STEPS, "timeoutSeconds": 5})
    assert "gives up in 5s" in replay.screen
    assert replay.play("wait:6").result.status == "timeout"


def test_comments_come_back_from_a_draft(tmp_path):
    request = understand(STEPS).request
    first, second = Sheet(request), Sheet(request)
    first.remarks.write_comment((DOCUMENT, 2, 3), "slower")
    draft = Draft(first, str(tmp_path / "state"), "/project")
    draft.save()
    draft.let_go()
    assert Draft(second, str(tmp_path / "state"), "/project").restore()
    assert second.remarks.comments == first.remarks.comments == {(DOCUMENT, 2, 3): "slower"}


def test_a_round_is_compared_by_folder_and_name_for_thirty_days(tmp_path):
    def is_compared(text, name="plan.md", folder="/project"):
        return "What changed" in Review(plan(text, name), folder=folder).screen

    Review(plan("one"), folder="/project").request_changes()
    assert is_compared("two")
    assert not is_compared("one")
    assert not is_compared("two", folder="/other")
    assert not is_compared("two", "b.md")
    for days, is_kept in ((29, True), (31, False)):
        for path in tmp_path.glob("**/series/*"):
            os.utime(path, (time.time() - days * 24 * 3600,) * 2)
        assert is_compared("two") == is_kept


def test_changes_show_old_lines_above_the_new():
    Review(plan("# Steps\n\n- copy\n- hope\n- drop\n- party\n", "steps.md")).request_changes()
    review = Review(STEPS)
    assert "changed" in review.screen
    assert "hope" not in review.screen
    rows = [" ".join(row.strip("│").split()) for row in review.press("d").screen.split("\n")]
    assert rows[5:9] == ["4 - - hope", "4 + - **check**", "5 5 - drop", "6 - - party"]


@pytest.mark.parametrize("saved", ["UTF-8", "BOM", "CRLF", "CR", "UTF-16 with CRLF", "UTF-16 BE"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    (path := tmp_path / "a.md").write_bytes(SAVED_AS[saved]("# Été\n\n- two\n"))
    assert understand({"reviewFile": str(path)}, anywhere()).request.document.text == "# Été\n\n- two\n"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "no such file"),
        (os.mkdir, "not a regular file"),
        (os.mkfifo, "not a regular file"),
        (lambda path: path.write_bytes(b"\x89PNG\r\n\x1a\n\0"), "binary"),
        (lambda path: path.write_bytes(b"some text\0\0"), "binary"),
        (lambda path: path.write_bytes("caf\xe9 au lait".encode("latin-1")), "line 1: byte 0xE9"),
        (lambda path: path.write_bytes(b"x" * (64 << 20) + b"x"), "limit of 64 MiB"),
        (lambda path: path.write_bytes(b" \n"), "empty"),
    ],
)
def test_a_file_that_cannot_be_reviewed_is_invalid_with_the_cause(tmp_path, make, cause):
    make(path := tmp_path / "plan.md")
    with pytest.raises(asktui.InvalidRequest, match=f"plan.md: .*{cause}"):
        understand({"reviewFile": str(path)}, anywhere())


def test_an_empty_pipe_is_invalid():
    done = run("review", "-")
    assert (done.returncode, b"stdin: is empty" in done.stderr) == (2, True)


def test_typed_values_and_a_lone_question_take_a_document():
    document = asktui.Document("a.md", "text")
    request = understand(asktui.Request([asktui.Question("Go?")], document=document)).request
    assert request.document == document
    assert understand(canonical(request)).request == request
    assert understand({"question": "Go?", "document": {"name": "a.md", "text": "text"}}).request == request


def test_a_diff_that_git_coloured_is_numbered():
    text = "\x1b[1m--- a/x\x1b[m\n\x1b[1m+++ b/x\x1b[m\n\x1b[36m@@ -4 +5 @@\x1b[m\n\x1b[32m+five\x1b[m\n"
    result = play({"document": {"name": "stdin", "text": text}}, "G c type:why enter q 2").result
    assert (places(result), result.comments[0].quote) == ([("x", 5, 5, None)], "+five")


@pytest.mark.parametrize(("name", "start"), [("deploy", "#!/bin/sh\n"), ("stdin", ""), ("a.sh", "")])
def test_what_may_be_code_keeps_every_character(name, start):
    assert "rm `ls` **x**" in play({"document": {"name": name, "text": f"{start}rm `ls` **x**"}}).screen


def test_a_search_finds_words_as_they_are_shown():
    assert "check" in cursored(play(STEPS, "/ 'type:- check' enter"))


def test_a_line_inside_a_commented_range_takes_its_own_comment():
    result = play(STEPS, "v j j c type:outer enter k c type:inner enter q 2").result
    assert [(each.line, each.text) for each in result.comments] == [(1, "outer"), (2, "inner")]


def test_a_sentence_for_the_agent_is_no_comment_on_an_untouched_document():
    live = Live(STEPS).wait(2).press("c a n space i t")
    assert ("Not sent: can it" in live.screen, live.sheet.remarks.comments) == (True, {})
    live = Live(STEPS).wait(2).press("j").wait(1).press("c a n")
    assert list(live.sheet.remarks.comments.values()) == ["an"]


@pytest.mark.parametrize("keys", ["q enter", "q 1", "q j enter", "escape enter"])
def test_two_quick_keys_do_not_approve_what_was_never_read(keys):
    assert Live(STEPS).wait(2).press(keys).wait(2).ending is None
