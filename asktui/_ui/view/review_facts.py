"""What the person should know as they give their verdict on a change."""

from asktui._model.answers.remarks import Remarks
from asktui._model.documents.change import Change
from asktui._model.documents.rounds import named
from asktui._model.documents.shelf import headline
from asktui._model.text import clip, safe
from asktui._ui.view.lines import Line
from asktui.keybindings import InList


def review_facts(remarks: Remarks, cells: int, ellipsis: str) -> list[Line]:
    change = remarks.round.text if remarks.round else None
    if not isinstance(change, Change):
        return []
    facts = [("muted", headline(change))]
    if unseen := remarks.never_in_view(change.files):
        count = "1 file was" if len(unseen) == 1 else f"{len(unseen):,} files were"
        facts.append(("warning", f"{count} never in view: {named(file.path for file in unseen)}"))
    return [
        [(style, clip(safe(text.replace("\n", " ")), cells, ellipsis), InList.read)] for style, text in facts
    ]
