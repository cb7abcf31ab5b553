"""The rows that a question offers, and what choosing each does. A frontend lists the kinds that it shows."""

from __future__ import annotations

from collections.abc import Iterator

from asktui._model.answers import wording
from asktui._model.answers.sheet import Sheet
from asktui._model.record import Record
from asktui._model.request.request import CHAT_LABEL, NEXT_LABEL, OTHER_LABEL, Option
from asktui._model.result.result import NONE_SELECTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar


class Row(Record):
    kind: ClassVar[str]  # As `--via stdio` names it.
    index: int = 0  # Among the rows of its kind.

    @staticmethod
    def count(sheet: Sheet) -> int:
        """How many of its kind the sheet's current tab has. For most kinds it is one or none."""
        return 1

    def label(self, sheet: Sheet) -> str:
        return self.kind.title()

    def selected(self, sheet: Sheet) -> bool | None:
        return None

    def choose(self, sheet: Sheet) -> None:
        raise TypeError(f"{self} cannot be chosen")


class OptionRow(Row):
    kind = "option"

    @staticmethod
    def count(sheet: Sheet) -> int:
        return len(sheet.question.options)

    def option(self, sheet: Sheet) -> Option:
        return sheet.question.options[self.index]

    def label(self, sheet: Sheet) -> str:
        option = self.option(sheet)
        return option.label + wording.recommendation(sheet, self.index) + wording.unavailable(option)

    def takes_text(self, sheet: Sheet) -> bool:
        """Then a frontend opens the Other field for it, and picks it only if that is left empty."""
        return self.index == sheet.other_option and not (sheet.question.multi and self.selected(sheet))

    def selected(self, sheet: Sheet) -> bool:
        return self.index in sheet.reply.ticks

    def choose(self, sheet: Sheet) -> None:
        sheet.choose(self.index)


class EntryRow(Row):
    """Confirmed text. Choosing it takes it out of a multi, and keeps it as a single-select's answer."""

    kind = "entry"

    @staticmethod
    def count(sheet: Sheet) -> int:
        return len(sheet.reply.entries)

    def label(self, sheet: Sheet) -> str:
        return wording.shown(sheet.question, sheet.reply.entries[self.index])

    def selected(self, sheet: Sheet) -> bool:
        return True

    def choose(self, sheet: Sheet) -> None:
        if sheet.question.multi:
            sheet.remove_entry(self.index)
        else:
            sheet.settle()


class OtherRow(Row):
    """It takes text, as the note does, so a frontend opens a field for it."""

    kind = "other"

    @staticmethod
    def count(sheet: Sheet) -> int:
        return sheet.question.allow_other

    def label(self, sheet: Sheet) -> str:
        return OTHER_LABEL if sheet.question.options else "Type an answer"


class NoteRow(Row):
    kind = "note"

    @staticmethod
    def count(sheet: Sheet) -> int:
        return sheet.manner.talks

    def label(self, sheet: Sheet) -> str:
        return "Edit note" if sheet.reply.note.strip() else "Add note"


class DoneRow(Row):
    kind = "done"

    @staticmethod
    def count(sheet: Sheet) -> int:
        return sheet.question.multi or sheet.reply.count > 0 or sheet.may_skip(sheet.question)

    def label(self, sheet: Sheet) -> str:
        if sheet.question.multi:
            return f"Done ({sheet.reply.count or 'none'} selected)"
        return NEXT_LABEL if sheet.reply.count else "Skip"

    def choose(self, sheet: Sheet) -> None:
        sheet.settle()


class ClearRow(Row):
    kind = "clear"

    @staticmethod
    def count(sheet: Sheet) -> int:
        return sheet.reply.count > 0

    def choose(self, sheet: Sheet) -> None:
        sheet.clear()


class BackRow(Row):
    kind = "back"

    @staticmethod
    def count(sheet: Sheet) -> int:
        return sheet.tab > 0

    def choose(self, sheet: Sheet) -> None:
        sheet.go_to(sheet.tab - 1)


class ChatRow(Row):
    kind = "chat"

    @staticmethod
    def count(sheet: Sheet) -> int:
        # A form with no fields has Decline among its options.
        has_own_decline = sheet.is_form and not (sheet.request.requested_schema or {}).get("properties")
        return sheet.manner.talks or (sheet.manner.declines and not has_own_decline)

    def label(self, sheet: Sheet) -> str:
        return "Decline" if sheet.manner.declines else CHAT_LABEL

    def choose(self, sheet: Sheet) -> None:
        sheet.chat()


class ExplainRow(Row):
    """It takes text. On the full screen it is in no list, and its field stands above the footer."""

    kind = "explain"

    @staticmethod
    def count(sheet: Sheet) -> int:
        return sheet.manner.talks

    def label(self, sheet: Sheet) -> str:
        return "Ask the agent a question"


class RecommendRow(Row):
    kind = "recommend"

    @staticmethod
    def count(sheet: Sheet) -> int:
        """A lone single-select's recommendation is one pick away already."""
        waiting = sheet.open_to_recommendation()
        return sheet.manner.reviews and (len(waiting) > 1 or any(sheet.questions[at].multi for at in waiting))

    def label(self, sheet: Sheet) -> str:
        return "Take the recommendations"

    def choose(self, sheet: Sheet) -> None:
        sheet.recommend()


class ToggleAllRow(Row):
    kind = "all"

    @staticmethod
    def count(sheet: Sheet) -> int:
        return sheet.question.multi

    def label(self, sheet: Sheet) -> str:
        tickable = sheet.tickable(range(len(sheet.question.options)))
        return "Untick all" if tickable <= sheet.reply.ticks else "Tick all"

    def choose(self, sheet: Sheet) -> None:
        sheet.toggle_all(range(len(sheet.question.options)))


class LaterRow(Row):
    kind = "later"

    @staticmethod
    def count(sheet: Sheet) -> int:
        return sheet.can_wait

    def label(self, sheet: Sheet) -> str:
        return "Leave for later"

    def choose(self, sheet: Sheet) -> None:
        sheet.leave_for_later()


class CancelRow(Row):
    kind = "cancel"

    def choose(self, sheet: Sheet) -> None:
        sheet.close("cancelled")


class AnswerRow(Row):
    """On the review, a question with its answer."""

    kind = "answer"

    @staticmethod
    def count(sheet: Sheet) -> int:
        return len(sheet.questions)

    def choose(self, sheet: Sheet) -> None:
        sheet.go_to(self.index)


class SubmitRow(Row):
    kind = "submit"

    def label(self, sheet: Sheet) -> str:
        lone_empty = len(sheet.questions) == 1 and not sheet.replies[0].count
        return f"Submit ({NONE_SELECTED})" if lone_empty else "Submit"

    def choose(self, sheet: Sheet) -> None:
        sheet.submit()


class NoMatchRow(Row):
    def label(self, sheet: Sheet) -> str:
        return "No option matches"


class StrayRow(Row):
    """In no list: the stray line stands above the footer."""


class CommentRow(Row):
    """In no list: a comment stands under its lines, in the reader."""


class SearchRow(Row):
    """In no list: the reader's search stands above the footer."""


class HelpRow(Row):
    """In no list: the help's search stands above its keys."""


class Rows:
    """The current tab's rows of some kinds, each made when it is asked for, as there may be 10,000."""

    def __init__(self, sheet: Sheet, *kinds: type[Row]) -> None:
        self._counts = [(kind, kind.count(sheet)) for kind in kinds]

    def __len__(self) -> int:
        return sum(count for _, count in self._counts)

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, at: int) -> Row:
        for kind, count in self._counts:
            if at < count:
                return kind(at)
            at -= count
        raise IndexError(at)
