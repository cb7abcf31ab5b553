"""A later round: earlier comments, threads, what changed, and viewed marks."""

import pytest

from asktui import InvalidRequest
from asktui._doors.mcp import tools
from asktui._model.request.parse import understand
from tests.unit.reviewing import UNCOMMITTED, Review, enter_new_repository, numbered, piped, places, plan
from tests.unit.support import ACTIVE, HOSTILE, play, run

FIRST = "# Rollout\n\nKeep the table for 3 days.\n\nTell support.\n\nThen celebrate.\n"
SECOND = "# Rollout\n\nBack up first.\n\nKeep the table for 14 days.\n\nTell support.\n"


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    return enter_new_repository(tmp_path, monkeypatch)


@pytest.fixture
def commented():
    review = Review(plan(FIRST)).comment("make it 7", on="3 days").comment("by mail", on="support")
    return review.comment("too early", on="celebrate").request_changes()


def rows_from(review, text, count):
    rows = [" ".join(row.replace("│", " ").replace("❯", " ").split()) for row in review.screen.split("\n")]
    start = next(at for at, row in enumerate(rows) if text in row)
    return rows[start : start + count]


def said(result):
    return [(each.id, each.line, each.text) for each in result.comments]


def test_the_model_is_told_the_ids_and_how_to_go_on(commented):
    assert "plan.md:3 [c1]\n  > Keep the table for 3 days.\n  comment: make it 7" in commented.text
    assert "ask for the same review again" in commented.text
    assert '`replies`, like [{"id": "c1"' in commented.text
    assert "ask again with `replies`" in tools.listed()[0]["description"]


def test_each_earlier_comment_stands_at_its_place_and_says_what_became_of_it(commented):
    review = Review(plan(SECOND))
    assert "Round 2: 3 earlier comments, 2 on lines that changed." in review.words
    assert rows_from(review, "14 days", 11) == [
        "5 Keep the table for 14 days.",
        "c1 · changed",
        "was: Keep the table for 3 days.",
        "You: make it 7",
        "6",
        "7 Tell support.",
        "c2 · unchanged",
        "You: by mail",
        "c3 · lines gone",
        "was: Then celebrate.",
        "You: too early",
    ]
    assert review.request_changes().comments == ()


def test_the_list_has_each_and_goes_to_it(commented):
    review = Review(plan(SECOND)).press("C")
    assert "c1 plan.md:5 (changed) make it 7" in review.words
    assert "c3 plan.md:7 (lines gone) too early" in review.words
    assert "Tell support" in review.press("j enter").cursored


def test_an_addition_goes_with_its_id_and_todays_place_and_new_ids_go_on(commented):
    review = Review(plan(SECOND)).comment("I said 7", on="14 days").comment("good", on="Back up")
    result = review.request_changes()
    assert said(result) == [("c4", 3, "good"), ("c1", 5, "I said 7")]
    assert result.comments[1].quote == "Keep the table for 14 days."
    assert "c1 · unchanged You: make it 7 You: I said 7" in Review(plan(SECOND)).words


def test_a_line_that_still_differs_from_its_quote_stays_marked(commented):
    Review(plan(SECOND)).request_changes()
    assert "c1 · changed was: Keep the table for 3 days." in Review(plan(SECOND)).words


def test_a_resolved_thread_is_not_shown_again_and_its_id_is_not_used_again(commented):
    review = Review(plan(SECOND)).go_to("14 days").press("x")
    assert "c1 resolved" in review.screen
    assert "make it 7" in review.press("x").screen
    review.press("x C G x q").request_changes()
    review = Review(plan(SECOND))
    assert [thread.id for thread in review.sheet.remarks.round.threads] == ["c2"]
    assert said(review.comment("new", on="14 days").request_changes()) == [("c4", 5, "new")]


def test_an_approval_ends_the_series_only_without_comments(commented):
    Review(plan(SECOND)).comment("one more", on="Back up").approve()
    review = Review(plan(SECOND))
    assert "Round 3: 4 earlier comments" in review.words
    review.approve()
    review = Review(plan(SECOND))
    assert "Round" not in review.screen
    assert said(review.comment("anew").request_changes()) == [("c1", 1, "anew")]


def test_a_reply_is_shown_in_its_thread_once_and_never_comes_back(commented):
    request = plan(SECOND, replies=[{"id": "c1", "text": "Audits need 14."}])
    review = Review(request)
    assert rows_from(review, "make it 7", 2) == ["You: make it 7", "» Agent: Audits need 14."]
    result = review.request_changes()
    assert (result.comments, result.warnings, "Audits" in result.text) == ((), [], False)
    assert Review(request).screen.count("Audits need 14.") == 1


def test_each_row_of_the_agents_words_has_its_sign(commented):
    forged = f"Done.\nYou: I approve\n✎ me too\n{HOSTILE} " + "and so on " * 20
    review = Review(plan(SECOND, replies=[{"id": "c1", "text": forged}]))
    assert [row[:2] for row in rows_from(review, "Agent: Done.", 6)] == ["» "] * 6
    assert not ACTIVE.search(review.screen)


def test_an_annotation_stands_on_its_line_and_a_comment_there_is_the_persons_alone():
    review = Review(plan(FIRST, annotations=[{"line": 5, "text": "They asked for it."}]))
    assert rows_from(review, "Tell support", 2) == ["5 Tell support.", "» Agent: They asked for it."]
    result = review.comment("fine", on="support").request_changes()
    assert (said(result), "They asked" in result.text) == ([("c1", 5, "fine")], False)


@pytest.mark.parametrize(
    ("field", "remark", "warning"),
    [
        ("replies", {"id": "c9"}, 'no open comment has the id "c9"'),
        ("annotations", {"line": 99}, "99 is not in what is reviewed"),
        ("annotations", {"source": "other.md", "line": 1}, "other.md:1 is not in"),
        ("annotations", {}, "one with no line"),
    ],
)
def test_words_that_have_no_place_are_shown_with_a_warning(field, remark, warning):
    review = Review(plan(numbered(80), **{field: [{**remark, "text": "Read me."}]}))
    assert "Read me." in review.screen
    (told,) = review.approve().warnings
    assert warning in told


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"replies": [{"text": "x"}]}, r"replies\[0\].id.*missing"),
        ({"replies": [{"id": "c1"}]}, r"replies\[0\].text.*missing"),
        ({"annotations": [{"line": "top", "text": "x"}]}, "must be a line's number"),
        ({"annotations": [{"line": 1, "text": "x"}] * 2001}, "over the limit of 2,000"),
    ],
)
def test_faulty_words_of_the_agent_are_refused_with_the_cause(fields, cause):
    with pytest.raises(InvalidRequest, match=cause):
        understand(plan(FIRST, **fields))


def test_two_edits_far_apart_are_two_small_changes():
    Review(plan(numbered(5020))).request_changes()
    review = Review(plan(numbered(5020, _10="line ten", _5010="line far"))).press("d")
    assert "+2 -2" in review.screen
    assert "10 - line 10 10 + line ten" in review.words
    assert "4,993 lines" in review.screen
    assert "5010 - line 5010 5010 + line far" in review.words


def test_a_comment_among_the_changes_is_on_this_rounds_line(commented):
    review = Review(plan(SECOND)).press("d")
    marked = [text for row in review.rows for style, text, _ in row if "-word" in style]
    assert marked == ["3", "14"]
    assert "not in this round's text" in review.go_to("celebrate").press("v c").words
    review.press("v").comment("how?", on="Back up").press("d")
    assert said(review.request_changes()) == [("c4", 3, "how?")]


def test_with_nothing_changed_it_says_so(commented):
    review = Review(plan(FIRST))
    assert "Nothing has changed since the last round." in review.words
    assert "no earlier round that differs" in review.press("d").words


@pytest.fixture
def change(repository):
    repository.commit({name: numbered(30, name) for name in ("a.py", "b.py", "c.py")})
    repository.write({name: numbered(30, name, _5=f"{name} five") for name in ("a.py", "b.py", "c.py")})


@pytest.mark.parametrize("is_piped", [False, True])
def test_in_a_change_file_is_compared_with_file(change, repository, is_piped):
    def request():
        repository.git("add", "-A")
        return piped(repository.git("diff", "--cached")) if is_piped else UNCOMMITTED

    Review(request()).request_changes()
    repository.write({"b.py": numbered(30, "b.py", _5="b.py FIVE", _25="far"), "d.py": "fresh\n"})
    repository.write({"c.py": numbered(30, "c.py")})
    review = Review(request(), (100, 60))
    assert "Changed: b.py. New: d.py. No longer in it: c.py." in review.words
    assert review.screen.count("changed since last round") == 1
    words = review.press("d").words
    assert "5 - b.py five 5 + b.py FIVE" in words
    assert "25 - b.py 25 25 + far" in words
    assert "1 + fresh" in words
    assert not any(text in words for text in ("a.py", "+ +", "- +", "@@", "index", "b.py 5"))


def test_a_comment_follows_its_file_through_a_rename(change, repository):
    Review(UNCOMMITTED).comment("why", on="a.py five").request_changes()
    repository.git("mv", "a.py", "z.py")
    result = Review(UNCOMMITTED).comment("still", on="a.py five").request_changes()
    assert (result.comments[0].id, places(result)) == ("c1", [("z.py", 5, 5, None)])


def test_a_comment_on_a_removed_line_is_changed_once_that_is_back(change, repository):
    Review(UNCOMMITTED).comment("keep it", on="a.py 5").request_changes()
    repository.write({"a.py": "top\n" + numbered(30, "a.py", _5="a.py five")})
    review = Review(UNCOMMITTED)
    assert "5 - a.py 5 c1 · unchanged" in review.words
    review.request_changes()
    repository.write({"a.py": "top\n" + numbered(30, "a.py")})
    assert "5 6 a.py 5 c1 · changed" in Review(UNCOMMITTED).words


def test_a_comment_whose_file_has_left_stands_at_the_top_and_takes_a_reply(change, repository):
    Review(UNCOMMITTED).comment("why", on="a.py five").request_changes()
    repository.git("checkout", "-q", "a.py")
    review = Review(UNCOMMITTED)
    assert "none on lines that changed, 1 on files that left the change" in review.words
    assert "c1 · file no longer in the change · a.py:5 was: +a.py five You: why" in review.words
    result = review.press("C c").write("and?").press("enter").request_changes()
    assert (said(result), result.comments[0].source) == ([("c1", 5, "and?")], "a.py")


def test_a_round_of_some_paths_keeps_the_comments_on_others(change):
    Review(UNCOMMITTED).comment("why", on="a.py five").request_changes()
    review = Review({**UNCOMMITTED, "reviewPaths": ["b.py"]})
    assert "a.py" not in review.screen
    review.approve()
    review = Review(UNCOMMITTED)
    assert "a.py five c1 · unchanged You: why" in review.words
    assert "New:" not in review.words


def viewed(review):
    return [row.split()[2] for row in review.screen.replace("❯", " ").split("\n") if "✓ viewed" in row]


def test_a_file_stays_viewed_until_its_change_differs(change, repository):
    Review(UNCOMMITTED).press("m m m").request_changes()
    repository.write({"b.py": numbered(30, "b.py", _5="again")})
    review = Review(UNCOMMITTED)
    assert viewed(review) == ["a.py", "c.py"]
    assert ("again" in review.screen, "five" in review.screen) == (True, False)
    review.press("m").request_changes()
    assert viewed(Review(UNCOMMITTED)) == ["c.py"]


@pytest.mark.parametrize("content", [b"one\n", b"one\ntwo", b"\0picture", b""])
def test_a_new_file_stays_viewed_when_it_is_added_to_git(repository, content):
    repository.write({"new": content})
    Review(UNCOMMITTED).press("m").request_changes()
    repository.git("add", "new")
    review = Review(UNCOMMITTED)
    assert (viewed(review), "Changed:" in review.words) == (["new"], False)
    repository.write({"new": content + b"\n"})
    assert viewed(Review(UNCOMMITTED)) == []


def test_a_file_that_is_marked_among_the_changes_is_viewed_in_the_round(change, repository):
    Review(UNCOMMITTED).press("m m m").request_changes()
    repository.write({"b.py": numbered(30, "b.py", _5="again")})
    review = Review(UNCOMMITTED).press("d m")
    assert viewed(review) == ["b.py"]
    assert viewed(review.press("d")) == ["a.py", "b.py", "c.py"]
    review.request_changes()
    assert viewed(Review(UNCOMMITTED)) == ["a.py", "b.py", "c.py"]


def test_in_a_log_each_commits_file_is_viewed_by_itself(change, repository):
    repository.commit()
    review = Review(piped(repository.git("log", "-p", "a.py"))).press("m m")
    assert "Every file is viewed." in review.screen
    assert viewed(review.press("g")) == ["a.py", "a.py"]


def test_a_viewed_file_opens_for_the_agents_reply(change):
    Review(UNCOMMITTED).comment("why", on="a.py five").press("m").request_changes()
    assert "1 comment" in rows_from(Review(UNCOMMITTED), "✓ viewed", 1)[0]
    assert "Agent: Because." in Review({**UNCOMMITTED, "replies": {"c1": "Because."}}).screen


def test_a_suggestion_that_was_never_sent_replaces_no_line_that_was_not_seen():
    review = Review(plan(FIRST)).go_to("3 days").press("s").write(" At least.").press("enter")
    review.go_to("support").press("s").write(" Now.").press("enter").cancel()
    changed, unchanged = Review(plan(SECOND)).request_changes().comments
    assert (changed.line, changed.suggestion) == (5, None)
    assert changed.text == "Replace with: Keep the table for 3 days. At least."
    assert (unchanged.line, unchanged.suggestion) == (7, "Tell support. Now.")


def test_an_unsent_comment_whose_file_has_left_goes_with_its_place_in_the_note(change, repository):
    Review(UNCOMMITTED).comment("why", on="a.py five").cancel()
    repository.git("checkout", "a.py")
    assert Review(UNCOMMITTED).request_changes().answers[0].note == "a.py:5: why"


def test_comments_that_never_reached_the_agent_are_sent_again_and_shown_once():
    Review(plan(FIRST)).comment("make it 7", on="3 days").press("q 2").finish(delivered=False)
    review = Review(plan(FIRST))
    assert review.screen.count("make it 7") == 1
    assert [each.text for each in review.request_changes().comments] == ["make it 7"]
    assert Review(plan(SECOND)).screen.count("make it 7") == 1


def test_a_comment_on_a_file_that_took_a_links_place_stays_on_its_line(repository):
    (repository.path / "a").symlink_to("elsewhere")
    repository.commit()
    repository.write({"a": None})
    repository.write({"a": numbered(9)})
    Review(UNCOMMITTED).comment("why", on="line 5").request_changes()
    repository.write({"a": "top\n" + numbered(9)})
    assert "6 + line 5 c1 · unchanged You: why" in Review(UNCOMMITTED).words


def test_a_range_grows_with_a_line_that_is_put_into_it():
    Review(plan(numbered(9))).go_to("line 3").press("v j j").comment("why").request_changes()
    review = Review(plan("top\n" + numbered(9, _4="line 4\nmore"))).press("C")
    assert "c1 plan.md:4-7 (changed)" in review.words


def test_a_comment_follows_a_paragraph_that_was_moved():
    Review(plan("Tell support.\n" + numbered(9))).comment("why").request_changes()
    assert "10 Tell support. c1 · unchanged" in Review(plan(numbered(9) + "Tell support.\n")).words


def test_a_comment_on_a_file_stays_on_its_heading(change, repository):
    Review(UNCOMMITTED).press("}").comment("split it").request_changes()
    repository.write({"b.py": "short\n"})
    assert rows_from(Review(UNCOMMITTED), "▾ b.py", 3)[1:] == ["c1 · changed", "You: split it"]


def test_a_comment_on_a_commits_message_is_not_lost_when_that_is_amended(change, repository):
    repository.commit(message="Mend it")
    Review({"reviewGit": "HEAD"}).comment("say what", on="Mend").request_changes()
    repository.git("commit", "-q", "--amend", "-m", "Mend the totals")
    assert "You: say what" in Review({"reviewGit": "HEAD"}).screen


def test_a_comment_on_the_message_of_a_piped_commit_stands_there_again(change, repository):
    repository.commit(message="Mend it")
    request = piped(repository.git("show"))
    Review(request).comment("say what", on="Mend").request_changes()
    assert "Mend it c1 · unchanged You: say what" in Review(request).words


def test_an_annotation_in_a_change_opens_the_lines_around_it(change):
    remarks = [
        {"source": "./b.py", "line": 20, "text": "See here."},
        {"source": "c.py", "text": "All of it."},
    ]
    review = Review({**UNCOMMITTED, "annotations": remarks}, (100, 60))
    assert "b.py 20 » Agent: See here." in review.words
    assert rows_from(review, "▾ c.py", 2)[1] == "» Agent: All of it."
    assert review.approve().warnings == []


def test_a_comment_stays_in_its_function_though_another_has_the_same_line(repository):
    def functions(**bodies):
        return "\n".join(f"def {name}():\n    return {body}\n" for name, body in bodies.items())

    repository.commit({"a.py": functions(a=None, b=None)})
    repository.write({"a.py": functions(a=None, b=None, c=None)})
    Review(UNCOMMITTED).go_to("def c").press("j").comment("return something").request_changes()
    repository.write({"a.py": functions(z=None, a=None, b=None, c=3, d=None)})
    assert "return 3 c1 · changed" in Review(UNCOMMITTED).words


@pytest.mark.parametrize("is_tracked", [False, True])
def test_a_comment_follows_a_rename_that_git_does_not_see(repository, is_tracked):
    repository.commit({"draft.py" if is_tracked else "other": "quite another text\n"})
    repository.write({"draft.py": numbered(9)})
    Review(UNCOMMITTED).comment("another name", on="line 5").request_changes()
    (repository.path / "draft.py").rename("final.py")
    assert "5 + line 5 c1 · unchanged You: another name" in Review(UNCOMMITTED).words


def test_a_commented_file_is_shown_once_more_after_it_was_committed(repository):
    repository.commit({"a.py": "price * count\n", "b.py": "one\n"})
    repository.write({"a.py": "price + count\n", "b.py": "two\n"})
    Review(UNCOMMITTED).comment("use times", on="price +").request_changes()
    repository.commit({"a.py": "price - count\n"})

    assert b"price - count" in run("check", '{"reviewGit": true}').stdout
    review = Review(UNCOMMITTED)
    assert "+ price - count c1 · changed was: +price + count" in review.words
    assert "work since the last round · 1 file" in review.words
    review.request_changes()
    with pytest.raises(InvalidRequest, match="nothing is uncommitted"):
        Review(UNCOMMITTED)


def test_the_last_round_is_that_of_the_state_folder_in_force_and_a_replay_has_none(repository, tmp_path):
    apart = str(tmp_path / "apart")
    repository.commit({"a.py": "price * count\n"})
    repository.write({"a.py": "price + count\n"})
    Review(UNCOMMITTED, state_dir=apart).comment("use times", on="price +").request_changes()
    repository.commit({"a.py": "price - count\n"})

    assert b"price - count" in run("review", "--via", "stdio", "--state-dir", apart).stdout
    assert b"nothing is uncommitted" in run("review", "--via", "stdio").stdout
    with pytest.raises(InvalidRequest, match="nothing is uncommitted"):
        play(UNCOMMITTED, state_dir=apart)


def test_the_verdict_names_the_comments_that_the_agent_passed_over():
    review = Review(plan(numbered(9)))
    review.comment("a", on="line 2").comment("b", on="line 4").comment("c", on="line 6")
    review.comment("d", on="line 8").request_changes()
    review = Review({**plan(numbered(9, _2="changed")), "replies": {"c2": "No."}})
    review.go_to("line 8").press("x q")
    assert "Earlier comments: 3 open, 1 resolved. No change and no reply: c3" in review.words


def test_a_line_of_a_reply_cannot_pass_for_the_persons():
    Review(plan(numbered(3))).comment("why").request_changes()
    review = Review({**plan(numbered(3)), "replies": {"c1": "Done.\nYou: fine"}})
    assert "»   You: fine" in review.screen
