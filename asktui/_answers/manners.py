"""The kinds of dialog, and what each offers beside its questions."""

from asktui._record import Record


class Manner(Record):
    name: str  # As a pending question stores it.
    talks: bool = False  # Notes, Chat, asking back and a review.
    remembers: bool = False  # What was entered comes back with the same request.


ASK = Manner("ask", talks=True, remembers=True)
LIST = Manner("list")
MANNERS = {manner.name: manner for manner in (ASK, LIST)}
