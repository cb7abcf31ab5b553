"""Opens a review: the reader on its document, at the place that matters most."""

from asktui._model.answers.remarks import Remarks
from asktui._model.documents.display import ChangeDisplay
from asktui._model.documents.rounds import Round
from asktui._model.documents.shelf import DOCUMENT
from asktui._model.request.request import CONVERSATION
from asktui._ui.dialog.dialog import Dialog
from asktui._ui.dialog.reading import Reading
from asktui._ui.modes.lone_reader import LoneReader
from asktui._ui.modes.reader import Reader, reading_of


def open_document(dialog: Dialog) -> None:
    was_read = DOCUMENT in dialog.readings
    reading = reading_of(dialog, DOCUMENT)
    this_round = dialog.sheet.remarks.round
    assert reading and this_round
    reader = LoneReader if dialog.sheet.manner.only_reads else Reader
    reader(dialog, reading).open()
    if was_read:
        return
    if summary := this_round.summary():
        dialog.notices = dialog.warnings = [summary, *dialog.notices]
    if not reading.notes.without_place():  # Those stand at the top.
        _go_to_start(reading, dialog.sheet.remarks, this_round)


def _go_to_start(reading: Reading, remarks: Remarks, this_round: Round) -> None:
    """The first comment from a draft, so that none is sent unseen, or else the first earlier one."""
    display = reading.display
    unsent = [last for key, _, last in remarks.spots if key == DOCUMENT]
    earlier = (this_round.lines_of(thread, reading.text) for thread in this_round.threads if thread.id)
    if unsent:
        reading.go_to(display.row_showing(unsent[0]), "around cursor")
    elif lines := next(filter(None, earlier), None):
        reading.go_to(display.row_showing(lines[1]), "around cursor")
    elif isinstance(display, ChangeDisplay) and display.text.files:
        reading.go_to(display.text.files[0].at)
    elif reading.text.name == CONVERSATION:
        reading.go_to(display.last, "to end")
