"""What a review takes over from the rounds before it, and what it leaves for the next."""

from __future__ import annotations

from functools import partial

from asktui._agents.table import title_of
from asktui._model.answers.remarks import Remarks
from asktui._model.answers.sheet import Sheet
from asktui._model.call import Call
from asktui._model.request.request import APPROVE, Document
from asktui._model.result.result import Result
from asktui._system.store.drafts import Draft
from asktui._system.store.series import SeriesStore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOVED = "Your comments that were never sent have moved to this revision."


class EarlierRounds:
    def __init__(self, call: Call, sheet: Sheet, draft: Draft) -> None:
        self._sheet = sheet
        self._draft = draft
        self._store = SeriesStore(call, title_of(call.reviewed_agent))
        sheet.remarks.series = self._store.last_round()
        draft.keep_text = self._store.keep_text_of

    @property
    def warnings(self) -> list[str]:
        """For the caller."""
        assert self._sheet.remarks.round
        return [*self._store.warnings, *self._sheet.remarks.round.warnings]

    def take_unsent(self) -> list[str]:
        """Comments on an earlier text of the same thing become this round's. Gives the notices."""
        has_taken = False
        for name, document in self._store.texts_with_drafts(self._draft.hashes_of_all()):
            has_taken |= self._draft.take_over(name, partial(self._move, then=document))
        self._sheet.remarks.settle_with_threads()
        return [MOVED, *self._store.warnings] if has_taken else list(self._store.warnings)

    def _move(self, stored: dict[str, Any], then: Document) -> None:
        from asktui._model.answers.moving import move_draft
        from asktui._model.answers.stored import read_remarks

        earlier = read_remarks(stored, Remarks(self._sheet.request.replace(document=then)))
        move_draft(earlier, [str(reply["note"]) for reply in stored["replies"]], self._sheet)

    def keep(self, result: Result) -> None:
        """Only once the person has had their say. Until then, they compare with the round before."""
        this_round = self._sheet.remarks.round
        if not (result.answers and this_round and this_round.goes_on):
            return
        is_approved = result.status == "answered" and [APPROVE] in [each.values for each in result.answers]
        if is_approved and not result.comments and not self._sheet.remarks.leaves_threads_out:
            self._store.end()
        else:
            self._store.keep_round(self._sheet.remarks.next_series())
