"""What a person does, once decoded."""

from asktui._model.record import Record


class Key(Record):
    """A key by its canonical name: `a`, `G`, `space`, `ctrl+s`, `shift+tab`."""

    name: str
    typed: str = ""  # What it types though its name does not say so: an AltGr character, or a burst of text.

    @property
    def text(self) -> str:
        """What the key types, if anything."""
        if self.name == "space":
            return " "
        return self.name if len(self.name) == 1 else self.typed


class Paste(Record):
    text: str


class Mouse(Record):
    """`kind` is press, release, drag, wheel_up or wheel_down. Cells count from 0."""

    kind: str
    x: int
    y: int


class Focus(Record):
    """The terminal's window came to the front."""


Event = Key | Paste | Mouse | Focus
