"""What one whole escape sequence, or one character, means. Anything unknown means nothing."""

from functools import lru_cache

from asktui._model.keys import Event, Focus, Key, Mouse, key_name

_NAMED_CODES = {8: "backspace", 9: "tab", 13: "enter", 27: "escape", 127: "backspace"}
_BY_LETTER = {
    "A": "up",
    "B": "down",
    "C": "right",
    "D": "left",
    "H": "home",
    "F": "end",
    "P": "f1",
    "Q": "f2",
    "R": "f3",
    "S": "f4",
}
_BY_NUMBER = {
    1: "home",
    2: "insert",
    3: "delete",
    4: "end",
    5: "pageup",
    6: "pagedown",
    7: "home",
    8: "end",
    **{code: f"f{n}" for n, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)},
}
_KEYPAD = (*"0123456789./*-+", "enter", "=", ",", "left", "right", "up", "down")
_KITTY_KEYS = {
    **{57376 + n: f"f{13 + n}" for n in range(12)},
    **dict(enumerate((*_KEYPAD, "pageup", "pagedown", "home", "end", "insert", "delete"), 57399)),
}
_APPLICATION_KEYPAD = dict(zip("pqrstuvwxynojmkM", _KEYPAD, strict=False))
_MODIFIER_BITS = {1: "shift", 2: "alt", 4: "ctrl", 8: "super", 16: "super", 32: "alt"}
_CAPS_LOCK, _RELEASE = 64, 3
_PRIVATE_USE = range(0xE000, 0xF900)


@lru_cache(maxsize=4096)
def character_key(character: str, *, alt: bool = False) -> list[Event]:
    code = ord(character)
    modifiers = {"alt"} if alt else set()
    if code in _NAMED_CODES and code != 8:
        return [Key(key_name(_NAMED_CODES[code], modifiers))]
    if code < 32:
        return [Key(key_name(chr(code + 64), modifiers | {"ctrl"}))]
    return [] if 0x80 <= code < 0xA0 or 0xD800 <= code <= 0xDFFF else [Key(key_name(character, modifiers))]


def single_shift(parameters: str, final: str) -> list[Event]:
    """`ESC O …`"""
    name = _BY_LETTER.get(final) or _APPLICATION_KEYPAD.get(final)
    fields = _numbers(parameters)
    return _key(name, fields[-1][0] if fields else 0) if name else []


def control_sequence(parameters: str, final: str) -> list[Event]:
    """`ESC [ …`"""
    if parameters.startswith("<"):
        fields = _numbers(parameters[1:])
        if final not in "Mm" or len(fields) != 3 or not (fields[1][0] and fields[2][0]):
            return []
        return mouse(fields[0][0], fields[1][0] - 1, fields[2][0] - 1, released=final == "m")
    fields = _numbers(parameters)
    if not fields:
        return []
    number = fields[0][0]
    state, *event = fields[1] if len(fields) > 1 else [0]
    if event == [_RELEASE]:
        return []
    if final == "u" and number:
        return _kitty(fields[0], state, fields[2] if len(fields) > 2 else [])
    if final == "~" and number == 27 and len(fields) == 3:
        return _kitty(fields[2], state, [])
    if final == "~" and number in _BY_NUMBER:
        return _key(_BY_NUMBER[number], state)
    if final == "I" and not parameters:
        return [Focus()]
    if final == "Z" and number <= 1:
        return [Key(key_name("tab", _modifiers(state) | {"shift"}))]
    # `R` also ends a cursor position report.
    return _key(_BY_LETTER[final], state) if final in _BY_LETTER and final != "R" and number <= 1 else []


def mouse(button: int, x: int, y: int, *, released: bool) -> list[Event]:
    button &= ~0b11100  # Shift, Alt and Ctrl.
    kind = {0: "release" if released else "press", 32: "drag", 64: "wheel_up", 65: "wheel_down"}.get(button)
    return [Mouse(kind, x, y)] if kind and (button == 0 or not released) else []


def _kitty(codes: list[int], state: int, text: list[int]) -> list[Event]:
    code, shifted, latin = [*codes, 0, 0][:3]
    modifiers = _modifiers(state)
    if name := _NAMED_CODES.get(code) or _KITTY_KEYS.get(code):
        return _key(name, state)
    if not _is_character(code):
        return []
    shortcut = modifiers - {"shift"}
    if not shortcut and any(text):
        return [Key(key_name(chr(each), set())) for each in text if _is_character(each)]
    character = typed = chr(code)
    if "shift" in modifiers:
        typed = chr(shifted) if _is_character(shifted) else typed.upper()
    # Windows, and terminals that follow it, report AltGr as Ctrl+Alt. With a plain letter it is a shortcut.
    altgr = shortcut == {"ctrl", "alt"} and not (typed.isascii() and (typed.isalnum() or typed == " "))
    if shortcut and code > 0x7F and _is_character(latin):
        character = chr(latin)  # Ctrl+С on a Russian layout is Ctrl+C.
    elif "shift" in modifiers and _is_character(shifted) and not character.isalpha():
        character = chr(shifted)
    if not shortcut and max(state - 1, 0) & _CAPS_LOCK and character.isalpha():
        modifiers ^= {"shift"}
    return [Key(key_name(character, modifiers), typed * altgr)]


def _is_character(code: int) -> bool:
    return (
        32 <= code < 0x7F or 0xA0 <= code < 0xD800 or 0xDFFF < code < 0x110000
    ) and code not in _PRIVATE_USE


def _key(name: str, state: int) -> list[Event]:
    return [Key(key_name(name, _modifiers(state)))]


def _modifiers(state: int) -> set[str]:
    return {name for bit, name in _MODIFIER_BITS.items() if max(state - 1, 0) & bit}


def _numbers(parameters: str) -> list[list[int]]:
    """`1;5:3` is [[1], [5, 3]]. Anything but numbers gives []."""
    if len(parameters) > 200 or parameters.strip("0123456789;:"):
        return []
    try:
        return [[int(part or 0) for part in field.split(":")] for field in parameters.split(";")]
    except ValueError:
        return []
