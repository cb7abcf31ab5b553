"""mistune's tokens as styled rows."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import zip_longest
from typing import Any
from urllib.parse import unquote

import mistune

from asktui._text import safe, width
from asktui._view.lines import Line, fit, indent, line_width, plain, restyle, wrap, wrap_text
from asktui._view.theme import Glyphs

Token = dict[str, Any]

_INLINE_STYLES = {"emphasis": "italic", "strong": "bold", "strikethrough": "strike", "codespan": "code"}
# To a programmer these are not markup.
_AS_WRITTEN = "|".join(
    (
        r"\\.?",  # C:\me\_x
        r"\b__[a-z0-9_]{1,40}__\b",  # __init__
        r"(?<=[A-Za-z0-9)])\*\*?(?=[A-Za-z0-9(])",  # a*b*c
        r"(?<=/)\*+|\*+(?=/|\.[A-Za-z{])",  # src/**/*.py
        r"\*\*?(?=(?:kw)?args\b(?!\*))",  # *args
        r"(?<=[A-Za-z0-9_)\]])\[",  # handlers[0](event)
    )
)
_NARROWEST = 8  # Lists and quotes stop indenting here, and tables turn into lists of cells.


@cache
def _parser() -> mistune.Markdown:
    parser = mistune.create_markdown(renderer=None, plugins=["table", "strikethrough", "task_lists"])
    # These would hide text, or stop `<div>` from showing as written.
    for rules in (parser.block.rules, parser.block.list_rules, parser.block.block_quote_rules):
        rules[:] = [rule for rule in rules if rule not in ("ref_link", "raw_html")]
    parser.inline.register("as_written", _AS_WRITTEN, _as_written, "escape")
    return parser


def _as_written(_: mistune.InlineParser, match: re.Match[str], state: mistune.InlineState) -> int:
    state.append_token({"type": "inline_html", "raw": match[0]})
    return match.end()


def parse(text: str) -> list[Token]:
    tokens = _parser()(text.expandtabs(4))
    assert isinstance(tokens, list)
    return tokens


_parser()("*a* [b](c)\n\n- d")  # Compiling the parser's patterns must not count against a deadline.


class Markdown:
    def __init__(self, glyphs: Glyphs, code: Callable[[str, str, int], Iterator[Line]]) -> None:
        self._glyphs, self._code = glyphs, code

    def blocks(self, tokens: list[Token], cells: int) -> Iterator[Line]:
        for token in tokens:
            children, attributes = token.get("children", []), token.get("attrs", {})
            match token["type"]:
                case "heading":
                    yield from wrap(_inline(children, "heading"), cells)
                case "paragraph" | "block_text":
                    yield from wrap(_inline(children), cells)
                case "block_code":
                    language = next(iter(attributes.get("info", "").lower().split()), "")
                    yield from self._code(token["raw"].rstrip("\n"), language, cells)
                case "block_quote":
                    bar: Line = [("border", self._glyphs.side + " ", None)]
                    yield from (restyle(line, "italic") for line in self._under(bar, bar, children, cells))
                case "list":
                    yield from self._list(children, attributes, cells)
                case "thematic_break":
                    yield [("border", self._glyphs.divider[1] * cells, None)]
                case "table":
                    yield from self._table(children[0]["children"], children[1]["children"], cells)
                case _:
                    yield from wrap_text(token.get("raw", "").rstrip("\n"), cells)

    def _under(self, first: Line, rest: Line, tokens: list[Token], cells: int) -> Iterator[Line]:
        if cells - line_width(first) < _NARROWEST:
            return self.blocks(tokens, cells)
        return indent(self.blocks(tokens or [{"type": "blank_line"}], cells - line_width(first)), first, rest)

    def _list(self, items: list[Token], attributes: Token, cells: int) -> Iterator[Line]:
        for number, item in enumerate(items, attributes.get("start", 1)):
            marker = f"{number}." if attributes["ordered"] else self._glyphs.bullet
            if item["type"] == "task_list_item":
                marker = self._glyphs.checkbox[item["attrs"]["checked"]]
            hanging: Line = [("", " " * (len(marker) + 1), None)]
            yield from self._under([("muted", marker + " ", None)], hanging, item["children"], cells)

    def _table(self, head: list[Token], body: list[Token], cells: int) -> Iterator[Line]:
        rows = [[_inline(cell["children"], "bold") for cell in head]]
        rows += [[_inline(cell["children"]) for cell in row["children"]] for row in body]
        widths = [
            max(1, *(width(safe(plain(cell))) for cell in column)) for column in zip(*rows, strict=True)
        ]
        room = cells - 3 * (len(widths) - 1)
        widest = cells
        while widest >= _NARROWEST and sum(min(each, widest) for each in widths) > room:
            widest -= 1
        if widest < _NARROWEST:
            for row in rows[1:] or [[[] for _ in head]]:
                for name, cell in zip(rows[0], row, strict=True):
                    yield from wrap([*name, ("muted", ": ", None), *cell], cells)
                yield []
            return
        widths = [min(each, widest) for each in widths]
        aligns = [cell["attrs"]["align"] for cell in head]
        rule = self._glyphs.divider[1]
        for at, row in enumerate(rows):
            yield from self._table_row(row, widths, aligns)
            if at == 0:
                yield [
                    ("border", (rule + self._glyphs.joints[2] + rule).join(rule * n for n in widths), None)
                ]

    def _table_row(self, row: list[Line], widths: list[int], aligns: list[str | None]) -> Iterator[Line]:
        for parts in zip_longest(*map(wrap, row, widths)):
            line: Line = []
            for part, cells, align in zip(parts, widths, aligns, strict=True):
                spare = cells - line_width(part or [])
                before = " " * {"right": spare, "center": spare // 2}.get(align or "", 0)
                line += [
                    ("border", f" {self._glyphs.side} ", None),
                    *fit([("", before, None), *(part or [])], cells),
                ]
            yield line[1:]


def _inline(tokens: list[Token], style: str = "") -> Line:
    line: Line = []
    for token in tokens:
        kind = token["type"]
        inner = f"{style} {_INLINE_STYLES.get(kind, '')}".strip()
        if kind in ("softbreak", "linebreak"):
            line.append(("", "\n", None))
        elif kind in ("link", "image"):
            label = _inline(token["children"], f"{style} link")
            url = token["attrs"]["url"]
            # The address is always shown, since the label could claim to be any other.
            same = unquote(plain(label)) in (unquote(url), unquote(url).removeprefix("mailto:"))
            more = " ".join(filter(None, ["" if same else url, token["attrs"].get("title")]))
            line += [*label, ("muted", f" ({more})", None)] if more else label
        elif "children" in token:
            line += _inline(token["children"], inner)
        else:
            line.append((inner, token.get("raw", ""), None))
    return line
