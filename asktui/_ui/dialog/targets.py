"""What a cell of the screen can stand for, to a tap or the wheel. A button stands for its action."""

from asktui._model.answers.rows import Row
from asktui._model.record import Record
from asktui.keybindings import Action


class Tab(Record):
    index: int


class ListRow(Record):
    at: int


class TextLine(Record):
    at: int


class Section(Record):
    """A file or a heading, in the outline."""

    at: int


class FieldLine(Record):
    row: int


class Area(Record):
    """A part of the screen that scrolls, and keeps its own place."""


class ListArea(Area):
    pass


class FieldArea(Area):
    pass


class HelpArea(Area):
    pass


class FilesArea(Area):
    pass


class FileRow(Area):
    """Of the list under an `@`."""

    at: int


class HeadArea(Area):
    tab: int
    is_context: bool  # Or else the question.


class RowArea(Area):
    """The cursored row, where it is too tall."""

    tab: int
    row: Row


class PreviewArea(Area):
    tab: int
    row: Row


class MoreSign(Record):
    area: Area
    way: int  # -1 is up.


Target = Action | Tab | ListRow | TextLine | Section | FieldLine | Area | MoreSign
LIST, FIELD, HELP = ListArea(), FieldArea(), HelpArea()
