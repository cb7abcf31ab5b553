"""What the person should know as they give their verdict."""

from asktui._model.answers.remarks import Remarks
from asktui._model.documents.change import Change
from asktui._model.documents.rounds import Thread, named
from asktui._model.documents.shelf import headline
from asktui._model.text import clip, safe
from asktui._ui.view.lines import Line
from asktui.keybindings import InList


def review_facts(remarks: Remarks, cells: int, ellipsis: str) -> list[Line]:
    this_round = remarks.round
    if this_round is None:
        return []
    facts = []
    if isinstance(change := this_round.text, Change):
        facts.append(("muted", headline(change)))
        if unseen := remarks.never_in_view(change.files):
            count = "1 file was" if len(unseen) == 1 else f"{len(unseen):,} files were"
            facts.append(("warning", f"{count} never in view: {named(file.path for file in unseen)}"))
    if earlier := [thread for thread in this_round.threads if thread.id]:
        facts.append(_about_earlier(earlier, remarks.resolved))
    return [
        [(style, clip(safe(text.replace("\n", " ")), cells, ellipsis), InList.read)] for style, text in facts
    ]


def _about_earlier(threads: list[Thread], resolved: set[str]) -> tuple[str, str]:
    """With a warning where the agent has neither changed a comment's lines nor replied."""
    still_open = [thread for thread in threads if thread.id not in resolved]
    told = f"Earlier comments: {len(still_open):,} open, {len(threads) - len(still_open):,} resolved"
    ignored = [each.id for each in still_open if each.fate == "unchanged" and not each.said[-1].by_agent]
    if ignored:
        return "warning", f"{told}. No change and no reply: {named(ignored)}"
    return "muted", told
