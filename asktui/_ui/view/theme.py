"""Markers, borders and colours."""

from collections.abc import Mapping

from asktui._model.record import Record


class Glyphs(Record):
    """A border is its left end, its stroke and its right end. A box is empty, then ticked."""

    top: str = "╭─╮"
    divider: str = "├─┤"
    bottom: str = "╰─╯"
    side: str = "│"
    joints: str = "┬┴┼"
    pointer: str = "❯"
    radio: tuple[str, str] = ("○", "●")
    checkbox: tuple[str, str] = ("☐", "☑")
    check: str = "✓"
    pen: str = "✎"
    chat: str = "»"
    arrows: str = "↑↓↕"  # Up, down, and both.
    sideways: str = "‹›"
    answer: str = "→"
    continued: str = "↳"
    bullet: str = "•"
    dot: str = "·"
    ellipsis: str = "…"
    folds: str = "▾▸"  # Open, and folded.
    gap: str = "⋯"
    tab: str = "→"
    carriage_return: str = "␍"


UNICODE = Glyphs()
ASCII = Glyphs(
    top="+-+",
    divider="+-+",
    bottom="+-+",
    side="|",
    joints="+++",
    pointer=">",
    radio=("( )", "(*)"),
    checkbox=("[ ]", "[x]"),
    check="*",
    pen="~",
    chat="?",
    arrows="^v:",
    sideways="<>",
    answer="->",
    continued="\\",
    bullet="*",
    dot="-",
    ellipsis="...",
    folds="v>",
    gap="...",
    tab=">",
    carriage_return="^M",
)

# A colour is (RGB, 256-colour index, 16-colour SGR). The terminal's own text and background are never
# replaced. "auto" is for an unknown background: mid tones that stand out on black and on white alike.
# Of the 16, neither blue nor cyan does that, so the text keeps its own colour there.
PALETTES: dict[str, dict[str, tuple[int, int, str]]] = {
    "dark": {
        "blue": (0x6CB6FF, 75, "96"),
        "green": (0x7BD88F, 114, "92"),
        "red": (0xFF7B82, 210, "91"),
        "amber": (0xE8C170, 179, "93"),
        "violet": (0xD0A2FF, 183, "95"),
        "teal": (0x6FD3CF, 80, "36"),
        "grey": (0x9CA3AE, 247, "2"),
        "faint": (0x5E6673, 241, "2"),
    },
    "light": {
        "blue": (0x0B5CC4, 25, "34"),
        "green": (0x1A7336, 22, "32"),
        "red": (0xBE2430, 124, "31"),
        "amber": (0x8F5A00, 94, "35"),
        "violet": (0x7A3FC9, 91, "35"),
        "teal": (0x0A6F78, 23, "34"),
        "grey": (0x5F6771, 241, "2"),
        "faint": (0xA2A9B3, 248, "2"),
    },
    "auto": {
        "blue": (0x3A92F7, 33, ""),
        "green": (0x1FA64D, 28, "32"),
        "red": (0xF75A62, 167, "31"),
        "amber": (0xCF8000, 166, "35"),
        "violet": (0xAE74F7, 135, "35"),
        "teal": (0x0AA0B0, 31, "35"),
        "grey": (0x8B929C, 245, "2"),
        "faint": (0x767D88, 243, "2"),
    },
}
# The backgrounds of changed lines, and of the words that changed in them: (RGB, 256-colour index).
_TINTS = {
    "dark": {
        "added-line": (0x12301C, 22),
        "added-word": (0x1F6535, 28),
        "removed-line": (0x3C181C, 52),
        "removed-word": (0x7E2830, 88),
    },
    "light": {
        "added-line": (0xE2F9E6, 194),
        "added-word": (0xA6ECB6, 157),
        "removed-line": (0xFFEAE8, 224),
        "removed-word": (0xFFBDBD, 217),
    },
}
_ATTRIBUTES = {"bold": "1", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_STYLES = {
    "border": "faint",
    "muted": "grey",
    "title": "bold",
    "current": "blue bold",
    "accent": "blue",
    "chosen": "green",
    "warning": "amber",
    "key": "bold",
    "heading": "violet bold",
    "link": "blue underline",
    "code": "teal",
    "keyword": "violet",
    "name": "blue",
    "string": "green",
    "number": "amber",
    "comment": "grey italic",
    "added": "green",
    "removed": "red",
    "match": "amber reverse",
}
_MOST_OF_A_LINE = ("string", "number", "comment", "code")
ROLES = tuple(_STYLES)
_STYLES |= {attribute: attribute for attribute in _ATTRIBUTES}


class Theme:
    def __init__(self, name: str, depth: int, own: Mapping[str, str] = {}, *, links: bool = True) -> None:
        """`depth` is 24, 8 or 4 bits of colour. `own` has the person's colours, by role."""
        self.links = links
        self._codes = dict(_ATTRIBUTES)  # The SGR code of each attribute and colour.
        self._styles = dict(_STYLES)  # The attributes and colours of each role.
        self._yielding: tuple[str, ...] = ()  # These roles give way to a changed line's own colour.
        self._sequences: dict[str, str] = {}
        if name in PALETTES:  # A theme with no colours has none of the person's either.
            self._add_colours(name, depth, own)
        self._add_tints(name, depth, own)

    def _add_colours(self, name: str, depth: int, own: Mapping[str, str]) -> None:
        for colour, (rgb, index, basic) in PALETTES[name].items():
            self._codes[colour] = _palette_code(rgb, index, basic, depth)
        if "accent" in own:
            # The cursored row is the accent in bold, until it is given a colour of its own.
            own = {"current": own["accent"], **own}
        for role, colour in own.items():
            self._styles[role] += f" own-{role}"
            self._codes[f"own-{role}"] = _own_code(colour, depth)

    def _add_tints(self, name: str, depth: int, own: Mapping[str, str]) -> None:
        """Only on a known background is a tint sure to be legible. Elsewhere the text itself is coloured."""
        if name in _TINTS and depth > 4 and not own.keys() & {"added", "removed"}:
            for role, (rgb, index) in _TINTS[name].items():
                # A dim syntax colour would be lost on the stronger tint.
                self._styles[role] = f"text on-{role}" if role.endswith("word") else f"on-{role}"
                self._codes[f"on-{role}"] = "4" + _palette_code(rgb, index, "", depth)[1:]
            return
        self._yielding = _MOST_OF_A_LINE
        for side in ("added", "removed"):
            self._styles[f"{side}-line"] = self._styles[side]
            self._styles[f"{side}-word"] = f"{self._styles[side]} reverse"
            if name in PALETTES:  # A bar in the margin stands in for the tint.
                self._styles[f"{side}-sign"] = "reverse"
        if "string" not in own:  # In green, it would pass for an added line.
            self._styles["string"] = "teal"

    def sequence(self, style: str) -> str:
        """The escape sequence that sets a style, whatever came before."""
        if style not in self._sequences:
            self._sequences[style] = self._work_out(style)
        return self._sequences[style]

    def _work_out(self, style: str) -> str:
        """Attributes add up, and the last colour wins: "heading code" is bold and teal."""
        roles = style.split()
        if "added-line" in roles or "removed-line" in roles:
            roles = [role for role in roles if role not in self._yielding]
        parts = []
        for role in roles:
            parts += self._styles.get(role, "").split()
        attributes = [part for part in parts if part in _ATTRIBUTES]
        tints = [part for part in parts if part.startswith("on-")]
        colours = [part for part in parts if part not in attributes and part not in tints]
        chosen = attributes + colours[-1:] + tints[-1:]
        codes = [self._codes[part] for part in chosen if self._codes.get(part)]
        return f"\x1b[{';'.join(['0', *codes])}m"


def _palette_code(rgb: int, index: int, basic: str, depth: int) -> str:
    if depth == 24:
        red, green, blue = rgb.to_bytes(3)
        return f"38;2;{red};{green};{blue}"
    if depth == 8:
        return f"38;5;{index}"
    return basic


def _own_code(colour: str, depth: int) -> str:
    """For "default", an index into the 256 colours, or `#rrggbb`."""
    if colour == "default":
        return "39"
    if colour.isdigit():
        return _indexed_code(int(colour))
    red, green, blue = bytes.fromhex(colour[1:])
    if depth == 24:
        return f"38;2;{red};{green};{blue}"
    index = 16 + 36 * _cube_level(red) + 6 * _cube_level(green) + _cube_level(blue)
    return f"38;5;{index}"


def _indexed_code(index: int) -> str:
    if index < 8:
        return str(30 + index)
    if index < 16:
        return str(90 + index - 8)  # The bright ones.
    return f"38;5;{index}"


def _cube_level(part: int) -> int:
    """The nearest in the cube of 216 colours, whose six levels are 0, and 95 to 255 in steps of 40."""
    if part < 48:
        return 0
    return max(1, round((part - 55) / 40))


def theme_for(name: str, environ: Mapping[str, str], own: Mapping[str, str] = {}) -> Theme:
    """Until the terminal has told its background, `auto` goes by a variable that some of them set."""
    background = environ.get("COLORFGBG", "").rpartition(";")[2]
    if name == "auto" and background.isdigit():
        name = "light" if background in ("7", "15") else "dark"
    return Theme(name, _colour_depth(environ), own, links=knows_osc(environ))


def _colour_depth(environ: Mapping[str, str]) -> int:
    term = environ.get("TERM", "")
    if environ.get("COLORTERM") in ("truecolor", "24bit") or term.endswith(("direct", "kitty", "ghostty")):
        return 24
    if "256" in term or term in ("alacritty", "foot", "wezterm"):
        return 8
    return 4


def knows_osc(environ: Mapping[str, str]) -> bool:
    """Consoles and serial terminals may print such a sequence, where others ignore what they lack."""
    return not environ.get("TERM", "").startswith(("linux", "vt1", "vt2", "vt3", "vt4", "vt5", "cons"))
