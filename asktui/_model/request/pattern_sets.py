"""The sets of characters that a pattern can name, as ECMA-262 has them in Unicode mode."""

from collections.abc import Iterable
from functools import cache

import regex

from asktui._model.record import Record

Ranges = tuple[tuple[int, int], ...]  # Of code points, with both ends included.

_LAST_CODE = 0x10FFFF
_LAST_PLANE_WITH_CASE = 0x1FFFF

# `regex` knows many more properties than these, and takes any spelling of each.
_CATEGORIES = """
    L Letter LC Cased_Letter Lu Uppercase_Letter Ll Lowercase_Letter Lt Titlecase_Letter Lm Modifier_Letter
    Lo Other_Letter M Mark Combining_Mark Mn Nonspacing_Mark Mc Spacing_Mark Me Enclosing_Mark N Number
    Nd Decimal_Number digit Nl Letter_Number No Other_Number P Punctuation punct Pc Connector_Punctuation
    Pd Dash_Punctuation Ps Open_Punctuation Pe Close_Punctuation Pi Initial_Punctuation Pf Final_Punctuation
    Po Other_Punctuation S Symbol Sm Math_Symbol Sc Currency_Symbol Sk Modifier_Symbol So Other_Symbol
    Z Separator Zs Space_Separator Zl Line_Separator Zp Paragraph_Separator C Other Cc Control cntrl
    Cf Format Cs Surrogate Co Private_Use Cn Unassigned
"""
_BINARY_PROPERTIES = """
    ASCII_Hex_Digit AHex Alphabetic Alpha Bidi_Control Bidi_C Bidi_Mirrored Bidi_M Case_Ignorable CI Cased
    Changes_When_Casefolded CWCF Changes_When_Casemapped CWCM Changes_When_Lowercased CWL
    Changes_When_Titlecased CWT Changes_When_Uppercased CWU Dash Default_Ignorable_Code_Point DI
    Deprecated Dep Diacritic Dia Emoji Emoji_Component EComp Emoji_Modifier EMod Emoji_Modifier_Base EBase
    Emoji_Presentation EPres Extended_Pictographic ExtPict Extender Ext Grapheme_Base Gr_Base
    Grapheme_Extend Gr_Ext Hex_Digit Hex IDS_Binary_Operator IDSB IDS_Trinary_Operator IDST ID_Continue IDC
    ID_Start IDS Ideographic Ideo Join_Control Join_C Logical_Order_Exception LOE Lowercase Lower Math
    Noncharacter_Code_Point NChar Pattern_Syntax Pat_Syn Pattern_White_Space Pat_WS Quotation_Mark QMark
    Radical Regional_Indicator RI Sentence_Terminal STerm Soft_Dotted SD Terminal_Punctuation Term
    Unified_Ideograph UIdeo Uppercase Upper Variation_Selector VS White_Space WSpace space
    XID_Continue XIDC XID_Start XIDS
"""
# From a name in `\p{…}` to the same for `regex`, to which a bare `IDC` or `VS` would be a block.
PROPERTIES = {
    **{name: name for name in ("Any", "ASCII", "Assigned")},
    **{name: f"{name}=Yes" for name in _BINARY_PROPERTIES.split()},
    **{
        prefix + name: f"gc={name}"
        for prefix in ("", "gc=", "General_Category=")
        for name in _CATEGORIES.split()
    },
}
_SCRIPT = r"(?:Script|sc|Script_Extensions|scx)=(?:[A-Z][a-z]+(?:_[A-Z][a-z]+)*|SignWriting)"


class Characters(Record):
    """Matches one character that is in a range or has a property. If `negated`, one that does not."""

    ranges: Ranges
    properties: tuple[str, ...] = ()  # As `regex` writes them.
    negated: bool = False

    def written(self) -> str:
        """For `regex`, which gets `[^a]|[^b]` and `[^\\p{L}\\P{L}]` wrong, and so is given no `[^…]`."""
        if not self.negated:
            return _bracketed(self.ranges, self.properties)
        if not self.properties:
            return _bracketed(complement(self.ranges))
        return f"(?:(?!{_bracketed(self.ranges, self.properties)}){ANY.written()})"

    def in_any_case(self) -> "Characters":
        """With each member's other cases. `regex` has a flag for that, under which `i` would match `İ`."""
        cased, families = _case_families()
        members = regex.findall(_bracketed(self.ranges, self.properties), cased)
        others = {other for member in members for other in families[member.casefold()]} - set(members)
        return self.replace(ranges=merged([*self.ranges, *ranges_of(others)]))


def ranges_of(characters: Iterable[str]) -> Ranges:
    return tuple((ord(character), ord(character)) for character in characters)


def merged(ranges: Iterable[tuple[int, int]]) -> Ranges:
    """In order, and with none that touch."""
    result: list[tuple[int, int]] = []
    for first, last in sorted(ranges):
        if result and first <= result[-1][1] + 1:
            earlier_first, earlier_last = result.pop()
            result.append((earlier_first, max(earlier_last, last)))
        else:
            result.append((first, last))
    return tuple(result)


def complement(ranges: Ranges) -> Ranges:
    gaps = []
    start = 0
    for first, last in merged(ranges):
        if start < first:
            gaps.append((start, first - 1))
        start = last + 1
    if start <= _LAST_CODE:
        gaps.append((start, _LAST_CODE))
    return tuple(gaps)


def property_named(name: str) -> str | None:
    """As `regex` spells what stands in `\\p{…}`. None if there is no such property."""
    if not regex.fullmatch(_SCRIPT, name):
        return PROPERTIES.get(name)
    try:
        regex.compile(rf"\p{{{name}}}")
    except regex.error:
        return None
    return name


def _bracketed(ranges: Ranges, properties: tuple[str, ...] = ()) -> str:
    if not ranges and not properties:
        return "(?!)"
    members = [_range_written(first, last) for first, last in ranges]
    return f"[{''.join([*members, *properties])}]"


def _range_written(first: int, last: int) -> str:
    if first == last:
        return _code_written(first)
    return f"{_code_written(first)}-{_code_written(last)}"


def _code_written(code: int) -> str:
    character = chr(code)
    if character.isascii() and not character.isalnum():
        return rf"\x{code:02x}"
    return character


@cache
def _case_families() -> tuple[str, dict[str, str]]:
    """Every character that has another case, and the same by what they fold to: `k` has k, K and Kelvin."""
    every = "".join(map(chr, range(_LAST_PLANE_WITH_CASE + 1)))
    cased = "".join(regex.findall(r"\p{Changes_When_Casemapped}+", every))
    families: dict[str, str] = {}
    for character in cased:
        folded = character.casefold()
        families[folded] = families.get(folded, "") + character
    return cased, families


ANY = Characters(((0, _LAST_CODE),))
DIGIT = Characters(((ord("0"), ord("9")),))
WORD = Characters((*DIGIT.ranges, (ord("A"), ord("Z")), (ord("a"), ord("z")), *ranges_of("_")))
LINE_END = Characters(ranges_of("\n\r\u2028\u2029"))
SPACE = Characters(
    merged([*LINE_END.ranges, (0x2000, 0x200A), *ranges_of("\t\v\f \xa0\u1680\u202f\u205f\u3000\ufeff")])
)
