"""Whole screens, step by step. After a change of looks: pytest --update-storyboards, then read the diff."""

import pytest

from tests.unit.support import play, sample

STORIES = {
    "three-questions-40x12": ("three", "enter o type:'CSV files' enter space tab escape"),
    "previews-40x12": ("preview", "pagedown down"),
    "multi-80x24": ("multi", "1 o type:canary enter enter enter"),
    "form-80x24": ("form", "enter type:80 enter type:80 enter 4 ctrl+e type:why escape enter"),
    "long-80x24": ("long", "pagedown end / type:zzz"),
    "previews-120x30": ("preview", "down"),
}


@pytest.mark.parametrize("name", STORIES)
def test_story(name, assert_storyboard):
    request, script = STORIES[name]
    assert_storyboard(play(sample(request), script, name.rpartition("-")[2]), f"storyboards/{name}.txt")


def test_the_countdown_in_ascii(assert_storyboard):
    replay = play(sample("two"), "2 wait:3 n wait:70", "40x12", timeout=10, ascii=True)
    assert_storyboard(replay, "storyboards/countdown-ascii-40x12.txt")
