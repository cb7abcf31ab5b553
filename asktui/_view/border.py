"""The border, and what is written into it."""

from __future__ import annotations

from asktui._dialog.targets import Target
from asktui._text import clip, safe, width
from asktui._view.lines import Line, fit, span
from asktui._view.theme import Glyphs


class Border:
    def __init__(self, glyphs: Glyphs) -> None:
        self._glyphs = glyphs

    def around(
        self,
        lines: list[Line],
        cells: int,
        height: int = 0,
        target: Target | None = None,
        *,
        closed: bool = True,
    ) -> list[Line]:
        """The lines between the sides, filled up to `height`. An open pane has no right side."""
        side = ("border", self._glyphs.side, None)
        right = [side] * closed
        inner = cells - 2 - closed
        blank: Line = [side, ("", " " * (inner + 1), target), *right]
        boxed: list[Line] = [[side, ("", " ", target), *fit(line, inner, target), *right] for line in lines]
        return boxed + [blank] * (height - len(lines))

    def divider(self, columns: int, joint_at: int, joint: str) -> Line:
        left, stroke, right = tuple(self._glyphs.divider)
        line = left + stroke * (columns - 2) + right
        return [("border", line[:joint_at] + joint + line[joint_at + 1 :] if joint_at else line, None)]

    def captioned(
        self, corners: str, columns: int, caption: str, aside: str = "", aside_style: str = ""
    ) -> Line:
        left, stroke, right = tuple(corners)
        aside = f" {aside} " if aside else ""
        caption = clip(safe(caption), columns - 7 - width(aside), self._glyphs.ellipsis)
        caption = f" {caption} " if caption else ""
        line: Line = [
            ("border", left + stroke, None),
            span("title", caption),
            ("border", stroke * (columns - 4 - width(caption) - width(aside)), None),
            (aside_style, aside, None),
        ]
        return [*fit(line, columns - 2), ("border", stroke + right, None)]
