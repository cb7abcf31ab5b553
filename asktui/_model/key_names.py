"""The names of keys: the one that asktui has for each, and the many that people write."""

from asktui._model.spelling import nearest

_LONGEST_SEQUENCE = 4
MODIFIERS = ("ctrl", "alt", "shift", "super")
NAMED_KEYS = (
    *("enter", "escape", "tab", "space", "backspace", "delete", "insert"),
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown"),
    *(f"f{number}" for number in range(1, 25)),
)

_MODIFIER_SPELLINGS = {
    "ctrl": ("ctrl", "control", "ctl", "c"),
    "alt": ("alt", "meta", "option", "opt", "m", "a"),
    "shift": ("shift", "s"),
    "super": ("super", "cmd", "command", "win", "d"),
}
_KEY_SPELLINGS = {
    "enter": ("return", "ret", "cr"),
    "escape": ("esc",),
    "space": ("spc", "spacebar"),
    "backspace": ("bs", "bspace"),
    "delete": ("del",),
    "insert": ("ins",),
    "pageup": ("pgup", "ppage"),
    "pagedown": ("pgdn", "pgdown", "npage"),
    "shift+tab": ("backtab", "btab"),
    **{way: (f"arrow{way}", f"{way}arrow") for way in ("up", "down", "left", "right")},
    "+": ("plus",),
    "-": ("minus",),
    "/": ("slash",),
    ",": ("comma",),
    "_": ("underscore",),
}
# Most terminals send one byte for both keys of a pair, so they have to be one key everywhere.
_SAME_BYTE = {
    "ctrl+m": "enter",
    "ctrl+i": "tab",
    "ctrl+[": "escape",
    "ctrl+/": "ctrl+_",
    "ctrl+-": "ctrl+_",
    "ctrl+@": "ctrl+space",
}


def key_name(base: str, modifiers: set[str]) -> str:
    """The canonical name of a character or a named key, pressed with modifiers."""
    if base == " ":
        base = "space"
    if base == "space" and modifiers == {"shift"}:
        return base
    if len(base) == 1:
        has_case = base.lower() != base.upper()
        if "ctrl" in modifiers and has_case:
            base = base.lower()
        elif "shift" in modifiers:  # It shows in the character, and not in the name.
            modifiers = modifiers - {"shift"}
            if len(base.upper()) == 1:  # That of ß is SS.
                base = base.upper()
    name = "+".join([*(modifier for modifier in MODIFIERS if modifier in modifiers), base])
    return _SAME_BYTE.get(name, name)


def parse_key(spelling: str) -> str:
    """The canonical name of a key as a person wrote it. Raises ValueError with the nearest name."""
    modifiers, rest = _split_modifiers(spelling)
    if len(rest) == 1 and rest.isprintable():
        # `Alt+B` is how people write Alt with the B key; the capital needs `shift`.
        return key_name(rest.lower() if modifiers else rest, modifiers)
    word = "".join(character for character in rest.lower() if character not in " _-")
    word = next((name for name, others in _KEY_SPELLINGS.items() if word in others), word)
    if word == "shift+tab":
        return key_name("tab", modifiers | {"shift"})
    if word in NAMED_KEYS or (len(word) == 1 and word.isprintable()):
        return key_name(word, modifiers)
    raise ValueError(f'unknown key "{spelling}"{_hint(spelling, rest, modifiers)}')


def _split_modifiers(spelling: str) -> tuple[set[str], str]:
    """`Ctrl+x`, `C-x`, `<C-x>` and `^x` each give ctrl, and `x`."""
    rest = spelling.strip() or spelling  # A lone space is the space bar.
    if len(rest) > 2 and rest[0] == "<" and rest[-1] == ">":
        rest = rest[1:-1]
    if len(rest) == 2 and rest[0] == "^":
        return {"ctrl"}, rest[1]
    modifiers = set()
    while split := _leading_modifier(rest):
        modifier, rest = split
        modifiers.add(modifier)
    return modifiers, rest


def parse_keys(spelling: str) -> list[str]:
    """The keys and sequences of one entry of a keymap. What reads as one key is one key."""
    if key := _one_key(spelling):
        return [key]
    if spelling.strip().lower() == "none":
        return []
    import re

    # A comma is itself a key at the start, after a modifier, and at a sequence's end.
    pieces = re.split(r"(?<=[^\s+^-]),|\s,\s(?=\S)", spelling)
    if len(pieces) == 1:
        return [_sequence(spelling)]
    return [_sequence(piece) for piece in pieces if piece.strip()]


def _one_key(spelling: str) -> str | None:
    try:
        return parse_key(spelling)
    except ValueError:
        return None


def _sequence(spelling: str) -> str:
    if key := _one_key(spelling):
        return key
    words = spelling.replace("><", "> <").split() or [spelling]
    if len(words) > _LONGEST_SEQUENCE:
        raise ValueError(
            f'a sequence has at most {_LONGEST_SEQUENCE} keys; write other keys as a list, like ["down", "s"]'
        )
    return " ".join(map(parse_key, words))


def _leading_modifier(text: str) -> tuple[str, str] | None:
    head = text.replace("-", "+").partition("+")[0]
    rest = text[len(head) + 1 :].strip()
    for modifier, spellings in _MODIFIER_SPELLINGS.items():
        if rest and head.strip().lower() in spellings:
            return modifier, rest
    return None


def _hint(spelling: str, rest: str, modifiers: set[str]) -> str:
    head, _, tail = rest.lower().replace("-", "+").partition("+")
    if tail and (modifier := nearest(head, MODIFIERS)):
        return f'; did you mean "{key_name(tail, modifiers | {modifier})}"?'
    if len(rest) == 2 and rest[0] == rest[1] and not modifiers:
        return f'; a sequence has spaces, like "{rest[0]} {rest[1]}"'
    if name := nearest(rest, NAMED_KEYS):
        return f'; did you mean "{key_name(name, modifiers)}"?'
    if "," in spelling or " " in spelling.strip():
        return '; write several keys as a list, like ["down", "s"]'
    return '; keys look like "s", "ctrl+s", "f2" or "pagedown"'
