"""The README's pictures show what the dialog does today."""

import json

import pytest

from tests.recordings.pictures.scenes import DRAWN_FROM, SCENES, digest

every_scene = pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.name)


@every_scene
def test_storyboard(scene, assert_storyboard):
    assert_storyboard(scene.replay(), scene.storyboard)


@every_scene
def test_picture_was_drawn_from_todays_cast(scene):
    drawn_from = json.loads(DRAWN_FROM.read_text())
    cure = "redraw with: python scripts/pictures.py"
    assert scene.picture.exists(), cure
    assert drawn_from.get(scene.name) == digest(scene.replay()), cure


def test_the_animation_ends_in_an_answer():
    (tour,) = (scene for scene in SCENES if scene.name.endswith(".gif"))
    assert tour.replay().result.status == "answered"
