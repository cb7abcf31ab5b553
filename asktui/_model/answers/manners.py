"""The kinds of dialog, and what each offers beside its questions."""

from asktui._model.record import Record


class Manner(Record):
    name: str  # As a pending question stores it.
    talks: bool = False  # Notes, Chat and asking back.
    reviews: bool = False
    remembers: bool = False  # What was entered comes back with the same request.
    filters: bool = False  # Typing narrows the list at once.
    takes_yes_or_no: bool = False
    leaving: str = "Cancel"  # What Esc is called.
    declines: bool = False  # Its caller hears no words, so in place of Chat it has Decline.


ASK = Manner("ask", talks=True, reviews=True, remembers=True)
FORM = Manner("form", reviews=True, remembers=True, declines=True)
CONFIRM = Manner("confirm", takes_yes_or_no=True)
CHOOSE = Manner("choose", filters=True)
LIST = Manner("list", leaving="Close")
MANNERS = {manner.name: manner for manner in (ASK, FORM, CONFIRM, CHOOSE, LIST)}
