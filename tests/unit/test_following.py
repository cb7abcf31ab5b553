"""After random edits, a comment on lines that were not touched is on those lines, and none disappears."""

import re

import pytest

from asktui.keybindings import ACTIONS
from tests.effort import cases
from tests.unit.random_trees import TAG, Trees, put
from tests.unit.reviewing import UNCOMMITTED, Review, enter_new_repository, piped, plan
from tests.unit.support import ACTIVE, cells


class Plan:
    def __init__(self, repository, trees):
        self.trees = trees
        self.tree = {"plan.md": trees.lines(60)}

    def revise(self):
        self.tree = self.trees.revised(self.tree, keeps_names=True)

    def request(self):
        return plan(b"".join(self.tree["plan.md"]).decode(errors="replace").replace("\r", " "))

    def offered(self):
        return b"".join(self.tree["plan.md"])


class Uncommitted:
    def __init__(self, repository, trees):
        self.repository = repository
        self.trees = trees
        self.tree = trees.tree()
        put(repository, self.tree)
        repository.commit()
        _deleted, *kept = trees.revised(self.tree, keeps_names=True).items()
        self.write({**dict(kept), "added.py": trees.file()})

    def write(self, tree):
        put(self.repository, tree, self.tree)
        self.tree = tree

    def revise(self):
        self.write(self.trees.revised(self.tree, keeps_names=True))

    def request(self):
        return UNCOMMITTED

    def offered(self):
        return b"".join(line for lines in self.tree.values() for line in lines)


class Staged(Uncommitted):
    def revise(self):
        self.repository.git("add", "-A")
        super().revise()


class Committed(Uncommitted):
    def revise(self):
        self.repository.commit()
        super().revise()


class Piped(Uncommitted):
    def diff(self):
        self.repository.git("add", "-A")
        return self.repository.git("diff", "--cached", "--no-renames")

    def request(self):
        return piped(self.diff())

    def offered(self):
        return b"\n".join(line for line in self.diff().split(b"\n") if line.startswith(b"+"))


def places_of_tags(tree):
    return {
        tag.decode(): (name, number)
        for name, lines in tree.items()
        for number, line in enumerate(lines, 1)
        for tag in re.findall(TAG, line)
    }


def comment_at_random(review, subject, taken):
    """Each comment's text is the tag of its line."""
    offered = {tag.decode() for tag in re.findall(TAG, subject.offered())}
    for tag in subject.trees.random.sample(sorted(offered - set(taken)), 4):
        review.go_to(tag).press("v").comment(tag)
        taken.append(tag)


@pytest.fixture(params=[Plan, Uncommitted, Staged, Committed, Piped])
def subject(request, tmp_path, monkeypatch, seed):
    return request.param(enter_new_repository(tmp_path, monkeypatch), Trees(seed))


@pytest.mark.parametrize("seed", range(cases(3)))
def test_comments_that_were_sent(subject):
    tags = []
    review = Review(subject.request(), (100, 16))
    for _ in range(3):
        earlier = len(tags)
        comment_at_random(review, subject, tags)
        sent = review.request_changes().comments
        assert sorted(each.text for each in sent) == sorted(tags[earlier:])
        assert [each.id for each in sent] == [f"c{earlier + number}" for number in (1, 2, 3, 4)]

        subject.revise()
        review = Review(subject.request(), (100, 16))
        threads = review.sheet.remarks.round.threads
        assert sorted(thread.said[0].text for thread in threads) == sorted(tags)
        untouched = places_of_tags(subject.tree)
        for thread in threads:
            tag = thread.said[0].text
            if tag in untouched:
                assert (thread.place.source, thread.place.line, thread.fate) == (*untouched[tag], "unchanged")
            else:
                assert thread.fate != "unchanged"
                assert tag in thread.quote

    for turn, thread in enumerate(threads):
        review.press(f"C {'j ' * turn} enter")
        assert f"You: {thread.said[0].text}" in review.screen
        assert thread.fate != "unchanged" or thread.said[0].text in review.cursored


def typed_tags(comment):
    """A tag may have been typed behind one that had moved to its line."""
    lines = re.findall(r"(?m)^(?:t\d+x)+$", comment.text)
    return re.findall(r"t\d+x", "".join(lines))


@pytest.mark.parametrize("seed", range(cases(3)))
def test_comments_that_were_never_sent(subject):
    tags = []
    for _ in range(2):
        review = Review(subject.request(), (100, 16))
        comment_at_random(review, subject, tags)
        assert review.cancel().comments == ()
        subject.revise()

    result = Review(subject.request()).request_changes()
    sent = {tag: comment for comment in result.comments for tag in typed_tags(comment)}
    assert sorted(sent) == sorted(tags)
    for tag, place in places_of_tags(subject.tree).items():
        if tag in sent:
            assert (sent[tag].source, sent[tag].line) == place
            assert tag in sent[tag].quote


KEYS = sorted({key for action in ACTIONS["reader"].values() for key in action.default_keys} - {"q", "escape"})


@pytest.mark.parametrize("seed", range(cases(2)))
def test_any_keys_in_a_later_round_give_a_whole_screen_and_lose_no_thread(subject):
    dice = subject.trees.random
    tags = []
    review = Review(subject.request(), (100, 16))
    comment_at_random(review, subject, tags)
    review.request_changes()
    for _ in range(2):
        subject.revise()
        size = dice.choice([(30, 8), (80, 24), (170, 20)])
        review = Review({**subject.request(), "replies": {"c1": "Done.", "c99": "Where?"}}, size)
        for key in dice.choices([*KEYS, *"jjjjjjdd|"], k=60):
            if review.press(key).dialog.editor:
                review.write("1").press("enter escape" if key == "t" else "enter")
            if not review.dialog.reading:
                review.press("ctrl+r")
            screen = review.screen
            assert [cells(row) for row in screen.split("\n")] == [size[0]] * size[1]
            assert not ACTIVE.search(screen)
        remarks = review.sheet.remarks
        still_open = {thread.id for thread in remarks.round.threads if thread.id} - remarks.resolved
        review.sheet.chat()
        still_open |= {comment.id for comment in review.finish().comments}
        assert {thread.id for thread in Review(subject.request()).sheet.remarks.round.threads} == still_open
