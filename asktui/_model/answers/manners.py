"""The kinds of dialog, and what each offers beside its questions."""

from asktui._model.record import Record
from asktui._model.request.request import APPROVE


class Manner(Record):
    name: str  # As a pending question stores it.
    talks: bool = False  # Notes, Chat and asking back.
    reviews: bool = False  # It may have a Submit tab, and offers to take the recommendations.
    points: bool = False  # Its fields take `@path` and pictures.
    remembers: bool = False  # What was entered comes back with the same request.
    filters: bool = False  # Typing narrows the list at once.
    takes_yes_or_no: bool = False
    leaving: str = "Cancel"  # What Esc is called.
    declines: bool = False  # Its caller hears no words, so in place of Chat it has Decline.
    only_reads: bool = False  # The reader is all of it, and leaving that sends the comments.
    yes: str = ""  # The one value for which the command exits 0. With none, any answer will do.


ASK = Manner("ask", talks=True, reviews=True, points=True, remembers=True)
FORM = Manner("form", reviews=True, points=True, remembers=True, declines=True)
REVIEW = ASK.replace(name="review", yes=APPROVE)
OWN_REVIEW = Manner("own review", points=True, remembers=True, only_reads=True)
CONFIRM = Manner("confirm", takes_yes_or_no=True, yes="Yes")
CHOOSE = Manner("choose", filters=True)
LIST = Manner("list", leaving="Close")
MANNERS = {manner.name: manner for manner in (ASK, REVIEW, FORM, CONFIRM, CHOOSE, LIST)}
