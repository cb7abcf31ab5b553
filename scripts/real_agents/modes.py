"""The modes that a stream of bytes leaves a terminal in. tmux does not report these."""

import re

_SEQUENCE = re.compile(rb"\x1b\[(?:\?([\d;]+)([hl])|([<>=])([\d;]*)u|>4(?:;(\d*))?m|(\d*) q)")
# Focus reports, bracketed paste, graphemes, and reports of the colour scheme and of the size.
_WATCHED = {1004, 2004, 2027, 2031, 2048}
_ALTERNATE_SCREEN = {47, 1047, 1049}


def modes_after(output: bytes) -> dict[str, object]:
    on: set[int] = set()
    alternate, other_keys, cursor_shape = False, 0, 0
    kitty_flags = {False: [0], True: [0]}  # Each screen has a stack of its own.
    for match in _SEQUENCE.finditer(output):
        private, switch, kitty, flags, level, shape = match.groups()
        stack = kitty_flags[alternate]
        if private:
            numbers = {int(number) for number in private.split(b";") if number}
            on = on | numbers if switch == b"h" else on - numbers
            alternate = switch == b"h" if numbers & _ALTERNATE_SCREEN else alternate
        elif kitty:
            number = int(flags.partition(b";")[0] or (kitty == b"<"))
            if kitty == b"<":
                stack[:] = stack[: max(len(stack) - number, 0)] or [0]
            else:
                stack[len(stack) - (kitty == b"=") :] = [number]
        elif shape is not None:
            cursor_shape = int(shape or 0)
        else:
            other_keys = int(level or 0)
    return {
        "private modes": sorted(on & _WATCHED),
        "kitty keys": kitty_flags[alternate],
        "modifyOtherKeys": other_keys,
        "cursor shape": cursor_shape,
    }
