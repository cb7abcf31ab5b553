"""Text as a terminal shows it: made inert, measured in cells, and broken into rows."""

from collections.abc import Iterator
from functools import lru_cache

# Beyond ASCII: C1 controls, line separators, and what overrides the direction of text.
ACTING_CODES = (*range(0x80, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x2070))
# One character for one, so that an offset into the safe text is an offset into the original.
_INERT = {
    **{code: 0x2400 + code for code in range(0x20) if code != 0x0A},
    0x09: 0x20,
    0x7F: 0x2421,
    **dict.fromkeys(ACTING_CODES, 0xFFFD),
}
# These are one cell wide and join nothing, so most text is measured without importing wcwidth.
_NARROW = frozenset(
    [*map(chr, range(0x20, 0x7F)), *map(chr, range(0xAE, 0x250)), *map(chr, range(0x2500, 0x25A0))]
) | frozenset("\n·–—‘’“”•…←↑→↓↕↳‹›⋯▸▾␍○●☐☑✓✎❯«»§£€")
_LONGEST_CLUSTER = 32
_FURTHEST_BACK = 256  # In characters, to look for the start of a grapheme.
_ASCII = bytes(range(128))
_FEW_REPLACEMENTS = 50
# Letters whose accent Unicode does not take apart.
_STRUCK = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
CURLY_QUOTES = "“”‘’„"
# From the codes of the full-width letters, digits and punctuation that input methods type to those of ASCII.
FROM_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def decode_text(data: bytes) -> str:
    """Raises ValueError with the line and the cure. A legacy encoding is never guessed."""
    try:
        # Ctrl+Z ends a text file in DOS, and some Windows tools still write it.
        return data.decode(_encoding_of(data)).lstrip("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        byte = error.object[error.start]
        raise ValueError(
            f"line {line}: byte 0x{byte:02X} is not valid {error.encoding.upper()}; save it as UTF-8"
        ) from None


def _encoding_of(data: bytes) -> str:
    if data[:2].isascii() and b"\0" not in data[:2]:  # The first frame does not wait for `json` to say so.
        return "utf-8"
    import json

    return json.detect_encoding(data)


def well_formed(text: str) -> str:
    """Lone surrogates become U+FFFD, so that the text can be encoded."""
    if text.isascii() or text.replace("\n", "").isprintable():
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def safe(text: str) -> str:
    """Text that cannot act on a terminal. New lines stay; other controls become visible marks."""
    if text.isprintable():
        return text
    return text.translate(_INERT).encode("utf-8", "replace").decode()


def to_json(value: object, indent: int | None = None) -> str:
    """UTF-8 JSON that stays on its line and cannot act on a terminal."""
    import json  # A dialog that is asked by flags needs it only at its end.

    text = json.dumps(value, ensure_ascii=False, indent=indent)
    if text.isprintable():
        return text
    return well_formed(text).translate({code: f"\\u{code:04x}" for code in (0x7F, *ACTING_CODES)})


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def one_line(text: str) -> str:
    return " ".join(text.split())


def unaccented(text: str) -> str:
    """As a search compares it: in one case, with no accents, and whether it came composed or not."""
    if text.isascii():
        return text.lower()
    # Most text has few such characters, and bytes are far quicker to search and to lower.
    data = text.encode(errors="surrogatepass")
    beyond_ascii = set(data.translate(None, _ASCII).decode(errors="surrogatepass"))
    changes = {each: plain for each in beyond_ascii if (plain := _unaccented_character(each)) != each}
    if len(changes) > _FEW_REPLACEMENTS:  # One pass in Python is then quicker than a pass for each.
        return "".join([changes.get(each, each) for each in data.lower().decode(errors="surrogatepass")])
    for character, plain in changes.items():
        data = data.replace(character.encode(), plain.encode())
    return data.lower().decode(errors="surrogatepass")


@lru_cache(maxsize=4096)
def _unaccented_character(character: str) -> str:
    import unicodedata

    parts = unicodedata.normalize("NFKD", character).casefold()
    return "".join(_STRUCK.get(part, part) for part in parts if not unicodedata.combining(part))


def is_narrow(text: str) -> bool:
    """Whether every character of safe text is a grapheme of one cell."""
    return text.isascii() or _NARROW.issuperset(text)


def graphemes(text: str) -> Iterator[str]:
    """What a person takes for single characters: `e` with its accent, a flag, or a family of emoji."""
    if is_narrow(text):
        return iter(text)
    import wcwidth

    return wcwidth.iter_graphemes(text)


@lru_cache(maxsize=4096)
def cluster_width(cluster: str) -> int:
    if cluster in _NARROW:
        return 1
    import wcwidth

    return min(2, max(0, wcwidth.wcswidth(drawable(cluster))))


def drawable(cluster: str) -> str:
    """Towers of marks are cut short, and a dangling joiner would swallow the next cell in tmux."""
    return cluster[:_LONGEST_CLUSTER].rstrip("\u200d")


def width(text: str) -> int:
    """The cells that one line of safe text takes."""
    return len(text) if is_narrow(text) else sum(map(cluster_width, graphemes(text)))


def fitting(text: str, cells: int) -> int:
    """How many characters of safe text fit in so many cells, as whole graphemes."""
    if is_narrow(text[: max(cells, 0) + 1]):  # With one more, which might be an accent on the last.
        return max(0, min(len(text), cells))
    length = 0
    for cluster in graphemes(text[: (cells + 1) * _LONGEST_CLUSTER]):
        cells -= cluster_width(cluster)
        if cells < 0:
            break
        length += len(cluster)
    return length


def clip(text: str, cells: int, ellipsis: str) -> str:
    if fitting(text, cells) == len(text):
        return text
    return text[: fitting(text, cells - len(ellipsis))].rstrip(" ") + ellipsis[: max(cells, 0)]


def break_row(text: str, start: int, cells: int, *, words: bool = True) -> tuple[int, int]:
    """Where the row that begins at `start` ends, and where the next begins.

    The next begins past `len(text)` when there is none. Only the row itself is looked at. For `one two`:

        in 3 cells    (3, 4)    the space falls between the rows
        in 5 cells    (4, 4)    `two` moves down whole
        in 9 cells    (7, 8)    there is no next row
    """
    line = text[start : start + cells + 2]
    if not is_narrow(line):
        line = text[start : start + (cells + 2) * _LONGEST_CLUSTER]
    line = safe(line.partition("\n")[0])
    length = fitting(line, cells)
    if not length:  # A row takes one grapheme, however wide.
        length = len(next(graphemes(line), ""))
    end = start + length
    if end == len(text) or text[end] == "\n":
        return end, end + 1
    if not words:
        return end, end
    if _starts_with_space(line, length):
        return end, end + 1
    end = start + _before_cut_word(line, length)
    return end, end


def _before_cut_word(line: str, length: int) -> int:
    """The length of a row without the word that would be cut at `length`, if that is better moved down."""
    space = line.rfind(" ", 0, length)
    # A word with nothing before it may as well start here as on the next row.
    if space <= 0 or not line[:space].strip() or not _starts_with_space(line, space):
        return length
    word = line[space + 1 : length]
    if len(word) != width(word):  # CJK text may break anywhere.
        return length
    return space + 1


def _starts_with_space(line: str, at: int) -> bool:
    """A space with an accent on it is no place to break."""
    return next(graphemes(line[at : at + 2]), "") == " "


def boundary_before(text: str, at: int) -> int:
    """The start of the grapheme that ends at, or holds, the offset.

    Graphemes can be told only from the left: in 🇩🇪🇫🇷, the letters E and F would make a flag too. Starting
    at the top would be slow in a long text, so it starts between two narrow characters, which never join.
    """
    if at <= 0 or is_narrow(text[max(at - 2, 0) : at]):
        return max(at - 1, 0)
    import wcwidth

    start = at - 1
    while start > 0 and at - start < _FURTHEST_BACK and not is_narrow(text[start - 1 : start + 1]):
        start -= 1
    *_, last = wcwidth.iter_graphemes(text[start:at])
    return at - len(last)


def boundary_after(text: str, at: int) -> int:
    """The end of the grapheme that starts at the offset."""
    window = 2
    while True:
        cluster = next(graphemes(text[at : at + window]), "")
        if len(cluster) < window:  # One that fills the window may go on beyond it.
            return at + len(cluster)
        window *= 4
