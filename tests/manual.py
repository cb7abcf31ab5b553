"""The manual's pages, and the examples in them."""

import re
from pathlib import Path

import pytest

_ROOT = Path(__file__).parents[1]
PAGES = [_ROOT / "README.md", *sorted((_ROOT / "docs").rglob("*.md"))]
USERS_PAGES = [page for page in PAGES if page.parent.name != "contributing"]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text("utf-8"))


def examples(language, holding=""):
    """As parameters of a test."""
    found = [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in USERS_PAGES
        for number, block in enumerate(blocks(page, language))
        if holding in block
    ]
    assert found, f"the manual has no {language} example with {holding!r}"
    return found


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
