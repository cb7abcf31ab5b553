"""Printable keys that were taken as commands, and may yet turn out to be the start of a sentence."""

from __future__ import annotations

from asktui._dialog.dialog import Dialog
from asktui._dialog.modes.browsing import Browsing

CLOSE = 0.4  # Seconds between two keys of one word.


class RecentKeys:
    """Each came close after the last. It knows how the dialog stood before the first."""

    def __init__(self, dialog: Dialog) -> None:
        sheet = dialog.sheet
        self.text, self.last_at = "", 0.0
        self._dialog, self._replies = dialog, [reply.copy() for reply in sheet.replies]
        self._place = (sheet.tab, dialog.cursor, dict(dialog.cursors), list(dialog.cuts))
        self._comments, self._had_review = dict(sheet.comments), sheet.has_review
        self._stack = [mode for mode in dialog.stack if isinstance(mode, Browsing)]

    def undo(self) -> None:
        dialog, sheet = self._dialog, self._dialog.sheet
        sheet.replies, sheet.ending, dialog.stack[:] = self._replies, None, self._stack
        sheet.tab, dialog.cursor, dialog.cursors, dialog.cuts[:] = self._place
        sheet.has_review = self._had_review
        sheet.comments, dialog.tab, self.text = self._comments, sheet.tab, ""
