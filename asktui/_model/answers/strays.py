"""Stray lines that no answer has used. They were probably meant for the agent's prompt."""

from asktui._model.answers.reply import trimmed
from asktui._model.answers.sheet import Sheet


def unused_strays(sheet: Sheet) -> list[str]:
    """Masked text is never among them, since nothing that is called unsent is a secret."""
    unsent = sheet.unsent()
    fields = [trimmed(text) for reply in sheet.replies for text in (reply.draft, reply.note)]
    unsent_fields = [text for text in fields if text in unsent]
    in_fields = [line for line in sheet.moved_strays if any(trimmed(line) in text for text in unsent_fields)]
    lines = [line for line in (*sheet.put_away, sheet.stray) if trimmed(line) in unsent]
    return list(dict.fromkeys([*in_fields, *lines]))


def as_one_text(lines: list[str]) -> str:
    """The first may be the end of a word, and so stays as it is. The others must not run into it."""
    text = ""
    for line in lines:
        if text[-1:].strip() and line[:1].strip():
            text += " "
        text += line
    return text


def forget_strays(sheet: Sheet, lines: list[str]) -> None:
    """They are somewhere else now, and so belong in no draft."""
    sheet.stray = ""
    sheet.put_away = []
    sheet.moved_strays = []
    for reply in sheet.replies:
        if reply.draft in lines and not reply.entries:
            reply.draft = ""
        if reply.note in lines:
            reply.note = ""
