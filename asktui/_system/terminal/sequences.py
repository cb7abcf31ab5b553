"""What one whole escape sequence, or one character, means. Anything unknown means nothing."""

from functools import lru_cache

from asktui._model.key_names import key_name
from asktui._model.keys import Event, Focus, Key, Mouse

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
_KITTY_F13 = 57376
_KITTY_KEYPAD_0 = 57399
_KITTY_KEYS = {
    **{_KITTY_F13 + n: f"f{13 + n}" for n in range(12)},
    **dict(enumerate((*_KEYPAD, "pageup", "pagedown", "home", "end", "insert", "delete"), _KITTY_KEYPAD_0)),
}
_APPLICATION_KEYPAD = dict(zip("pqrstuvwxynojmkM", _KEYPAD, strict=False))
_MODIFY_OTHER_KEYS = 27

# A key's `state` is 1 more than the sum of these.
_MODIFIER_BITS = {1: "shift", 2: "alt", 4: "ctrl", 8: "super", 16: "super", 32: "alt"}
_CAPS_LOCK_BIT = 64
_RELEASE = 3  # What may follow the state, after a colon.

_LEFT_BUTTON = 0
_NO_BUTTON = 3
_MOUSE_MODIFIER_BITS = 0b11100  # Shift, Alt and Ctrl.
_MOUSE_MOVES = {32: "drag", 64: "wheel_up", 65: "wheel_down"}

_CTRL_H = 8
_C1_CONTROLS = range(0x80, 0xA0)
_SURROGATES = range(0xD800, 0xE000)
_PRIVATE_USE = range(0xE000, 0xF900)
_LONGEST_PARAMETERS = 200


@lru_cache(maxsize=4096)
def character_key(character: str, *, alt: bool = False) -> list[Event]:
    code = ord(character)
    modifiers = {"alt"} if alt else set()
    if code in _NAMED_CODES and code != _CTRL_H:
        return [Key(key_name(_NAMED_CODES[code], modifiers))]
    if code < 32:
        return [Key(key_name(chr(code + 64), modifiers | {"ctrl"}))]  # 1 is Ctrl+A.
    if code in _C1_CONTROLS or code in _SURROGATES:
        return []
    return [Key(key_name(character, modifiers))]


def single_shift(parameters: str, final: str) -> list[Event]:
    """`ESC O …`"""
    name = _BY_LETTER.get(final) or _APPLICATION_KEYPAD.get(final)
    if not name:
        return []
    fields = _fields(parameters)
    state = fields[-1][0] if fields else 0
    return _key(name, state)


def control_sequence(parameters: str, final: str) -> list[Event]:
    """`ESC [ …`. Ctrl+Up is `1;5A`, Delete is `3~`, and Ctrl+A can be `97;5u` or `27;5;97~`."""
    if parameters.startswith("<"):
        return _mouse_report(parameters[1:], final)
    fields = _fields(parameters)
    if not fields:
        return []
    number = fields[0][0]
    state, *action = fields[1] if len(fields) > 1 else [0]
    if action == [_RELEASE]:
        return []
    if final == "u" and number:
        text = fields[2] if len(fields) > 2 else []
        return _key_by_code(fields[0], state, text)
    if final == "~" and number == _MODIFY_OTHER_KEYS and len(fields) == 3:
        return _key_by_code(fields[2], state, [])
    if final == "~" and number in _BY_NUMBER:
        return _key(_BY_NUMBER[number], state)
    if final == "I" and not parameters:
        return [Focus()]
    if number > 1 or final == "R":  # `R` also ends a report of the cursor's place.
        return []
    if final == "Z":
        return [Key(key_name("tab", _modifiers(state) | {"shift"}))]
    if final in _BY_LETTER:
        return _key(_BY_LETTER[final], state)
    return []


def old_mouse(report: str) -> list[Event]:
    """Three bytes, each 32 more than its number. One that is no character has become U+DC00 and its value."""
    button, column, row = (ord(character) % 0xDC00 - 32 for character in report)
    if button == _NO_BUTTON:  # It does not say which was released.
        return _mouse(_LEFT_BUTTON, column, row, released=True)
    return _mouse(button, column, row, released=False)


def _mouse_report(parameters: str, final: str) -> list[Event]:
    """`BUTTON;COLUMN;ROW`, and `M` for a press or `m` for a release."""
    fields = _fields(parameters)
    if final not in "Mm" or len(fields) != 3:
        return []
    button = fields[0][0]
    column = fields[1][0]
    row = fields[2][0]
    if not column or not row:
        return []
    return _mouse(button, column, row, released=final == "m")


def _mouse(button: int, column: int, row: int, *, released: bool) -> list[Event]:
    button &= ~_MOUSE_MODIFIER_BITS
    if button == _LEFT_BUTTON:
        kind = "release" if released else "press"
    elif button in _MOUSE_MOVES and not released:
        kind = _MOUSE_MOVES[button]
    else:
        return []
    return [Mouse(kind, column - 1, row - 1)]


def _key_by_code(codes: list[int], state: int, text: list[int]) -> list[Event]:
    """`codes` are the key's own, and perhaps its shifted one, and the one in its place on a Latin layout."""
    code, shifted, latin = [*codes, 0, 0][:3]
    if name := _NAMED_CODES.get(code) or _KITTY_KEYS.get(code):
        return _key(name, state)
    if not _is_character(code):
        return []
    modifiers = _modifiers(state)
    shortcut = modifiers - {"shift"}
    if not shortcut and any(text):
        return [Key(key_name(chr(each), set())) for each in text if _is_character(each)]

    character = chr(code)
    typed = character
    if "shift" in modifiers:
        typed = chr(shifted) if _is_character(shifted) else character.upper()
    if shortcut and code > 0x7F and _is_character(latin):
        character = chr(latin)  # Ctrl+С on a Russian layout is Ctrl+C.
    elif "shift" in modifiers and _is_character(shifted) and not character.isalpha():
        character = typed  # Shift+1 is "!".
    if not shortcut and _bits(state) & _CAPS_LOCK_BIT and character.isalpha():
        modifiers ^= {"shift"}

    name = key_name(character, modifiers)
    # Windows, and terminals that follow it, report AltGr as Ctrl+Alt. With a plain letter it is a shortcut.
    if shortcut == {"ctrl", "alt"} and not _is_plain(typed):
        return [Key(name, typed)]
    return [Key(name)]


def _is_plain(typed: str) -> bool:
    return typed == " " or (typed.isascii() and typed.isalnum())


def _is_character(code: int) -> bool:
    if code < 0xA0:
        return 0x20 <= code < 0x7F
    return code <= 0x10FFFF and code not in _SURROGATES and code not in _PRIVATE_USE


def _key(name: str, state: int) -> list[Event]:
    return [Key(key_name(name, _modifiers(state)))]


def _bits(state: int) -> int:
    return max(state - 1, 0)


def _modifiers(state: int) -> set[str]:
    bits = _bits(state)
    return {name for bit, name in _MODIFIER_BITS.items() if bits & bit}


def _fields(parameters: str) -> list[list[int]]:
    """`1;5:3` is [[1], [5, 3]]. Anything but numbers gives []."""
    if len(parameters) > _LONGEST_PARAMETERS or parameters.strip("0123456789;:"):
        return []
    try:
        return [[int(part or 0) for part in field.split(":")] for field in parameters.split(";")]
    except ValueError:
        return []
