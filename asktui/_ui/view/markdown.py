"""mistune's tokens as styled rows. Its rules are narrowed, so that what is in doubt shows as written."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import mistune

from asktui._model.documents.markdown_syntax import TABLE
from asktui._ui.view.lines import PROSE, Line, indent, line_width, plain, restyle, wrap, wrap_text
from asktui._ui.view.simple_markdown import emphasised
from asktui._ui.view.tables import split_cells, table
from asktui._ui.view.theme import Glyphs

Token = dict[str, Any]

# The starts of lines that are not what Markdown takes them for.
_IN_DOUBT = {
    "atx_heading": r"# +(?:[a-z\d/.$~-]|\S*=|O[fF] |.*\? *$)|#+ *$|.* #+ *$",  # `# of retries`
    "setex_heading": r"-|==? *$",  # YAML's `---`
    "thematic_break": r"[*_]|-+ +-",  # `***`
    "block_quote": r">[^ \n]|> +(?:[$\d]|\S*[./]\w+ *$)",  # `>= 2`, `>>> x`, `> out.txt`
    "list": r"\+|[-*] *$|[-*] +[-*+](?: |$)|\* +[*\d][\d*/,-]* +[*\d]|0\d",  # `+ make`, `* * * * * job`
}
# Not `handlers[0](event)` or `[a-z](x|y)`: a link leads to an address, a file or an anchor.
_LINK = (
    r"(?<![A-Za-z0-9_)\]/.])"  # Not straight after a name, a call or a path.
    r"!?\[(?P<label>[^\[\]\n]++)\]"
    r"\((?P<address>"
    r"(?:\w+://|mailto:)(?:[^\s()]|\([^\s()]*+\))++"  # An address, whose brackets come in pairs,
    r"|(?=[^)]*\w[./]\w|[#/])[\w./#:~%-]++"  # or a file or an anchor.
    r")"
    r'(?P<title> "[^"\n]*+")?\)'
    r"|<(?P<bare>https?://[^\s<>]++)>"
)
_NARROWEST = 8  # Lists and quotes stop indenting here.


@cache
def _parser() -> mistune.Markdown:
    parser = mistune.create_markdown(renderer=None, plugins=["task_lists"])
    block = parser.block
    inline = parser.inline
    for name, doubt in _IN_DOUBT.items():
        block.specification[name] = f"^(?! *+(?:{doubt})){block.specification[name]}"
    block.register("table", TABLE, _table)
    for rules in (block.rules, block.list_rules, block.block_quote_rules):
        # The first two would hide text, or stop `<div>` from showing as written. A table is tried last.
        kept = [rule for rule in rules if rule not in ("ref_link", "raw_html", "table")]
        rules[:] = [*kept, "table"]
    # With no escapes, since `C:\me\_x` needs its backslashes, and with emphasis left to `emphasised`.
    inline.rules[:] = ["codespan", "softbreak"]
    inline.register("as_written", r"\\`", _as_written, "codespan")
    inline.register("sure_link", _LINK, _link)
    return parser


def _as_written(_: mistune.InlineParser, match: re.Match[str], state: mistune.InlineState) -> int:
    state.append_token({"type": "text", "raw": match[0]})
    return match.end()


def _link(inline: mistune.InlineParser, match: re.Match[str], state: mistune.InlineState) -> int:
    if match["bare"]:
        label = [{"type": "text", "raw": match["bare"]}]
        address = match["bare"]
    else:
        label = inline(match["label"], state.env)
        address = match["address"] + (match["title"] or "")
    state.append_token({"type": "link", "children": label, "address": address})
    return match.end()


def _table(_: mistune.BlockParser, match: re.Match[str], state: mistune.BlockState) -> int:
    head, rule, *body = map(split_cells, match[0].split("\n"))
    rows = []
    for texts in (head, *body):
        cells = [{"type": "cell", "text": text} for text in texts]
        rows.append({"type": "row", "children": cells})
    state.append_token({"type": "table", "children": rows, "attrs": {"aligns": rule}})
    return match.end() + 1


def parse(text: str) -> list[Token]:
    tokens = _parser()(text.expandtabs(4))
    assert isinstance(tokens, list)
    return tokens


def inline_markdown(text: str) -> Line:
    """Of one cell of a table."""
    return _inline(_parser().inline(text, {}))


_parser()("*a* [b](c.d)\n\n- d")  # Compiling the parser's patterns must not count against a deadline.


class Markdown:
    def __init__(self, glyphs: Glyphs, code: Callable[[str, str, int], Iterator[Line]]) -> None:
        """`code` draws a block of code, given its text, its language and the cells."""
        self._glyphs = glyphs
        self._code = code

    def blocks(self, tokens: list[Token], cells: int, prose: int = PROSE) -> Iterator[Line]:
        """Code and tables may take all the `cells`, and the rest at most `prose` of them."""
        prose = min(cells, prose)
        for token in tokens:
            children = token.get("children", [])
            attributes = token.get("attrs", {})
            match token["type"]:
                case "heading":
                    yield from wrap(restyle(_inline(children), "heading"), prose)
                case "paragraph" | "block_text":
                    yield from wrap(_inline(children), prose)
                case "block_code":
                    info = attributes.get("info", "").lower().split()
                    language = info[0] if info else ""
                    yield from self._code(token["raw"].rstrip("\n"), language, cells)
                case "block_quote":
                    bar: Line = [("border", self._glyphs.side + " ", None)]
                    quoted = self._under(bar, bar, children, cells, prose)
                    yield from (restyle(line, "italic") for line in quoted)
                case "list":
                    yield from self._list(token, cells, prose)
                case "thematic_break":
                    yield [("border", self._glyphs.divider[1] * prose, None)]
                case "table":
                    rows = [[_inline(cell["children"]) for cell in row["children"]] for row in children]
                    rows[0] = [restyle(cell, "bold") for cell in rows[0]]
                    yield from table(rows, attributes["aligns"], cells, self._glyphs)
                case _:
                    yield from wrap_text(token.get("raw", "").rstrip("\n"), prose)

    def _under(self, first: Line, rest: Line, tokens: list[Token], cells: int, prose: int) -> Iterator[Line]:
        """The blocks, indented under a marker or beside a bar."""
        used = line_width(first)
        if prose - used < _NARROWEST:
            return self.blocks(tokens, cells, prose)
        lines = self.blocks(tokens or [{"type": "blank_line"}], cells - used, prose - used)
        return indent(lines, first, rest)

    def _list(self, token: Token, cells: int, prose: int) -> Iterator[Line]:
        for number, item in enumerate(token["children"], token["attrs"].get("start", 1)):
            marker = self._marker(token, item, number)
            hanging: Line = [("", " " * (len(marker) + 1), None)]
            yield from self._under([("muted", marker + " ", None)], hanging, item["children"], cells, prose)

    def _marker(self, whole_list: Token, item: Token, number: int) -> str:
        parts = []
        if whole_list["attrs"]["ordered"]:
            parts.append(f"{number}{whole_list['bullet']}")
        if item["type"] == "task_list_item":
            empty, ticked = self._glyphs.checkbox
            parts.append(ticked if item["attrs"]["checked"] else empty)
        return " ".join(parts) or self._glyphs.bullet


def _inline(tokens: list[Token]) -> Line:
    line: Line = []
    for token in tokens:
        if token["type"] == "link":
            label = _inline(token["children"])
            address = token["address"]
            line += restyle(label, "link")
            # The address is always shown, since the label could claim to be any other.
            if plain(label) != address.removeprefix("mailto:"):
                line.append(("muted", f" ({address})", None))
        elif token["type"] == "codespan":
            line.append(("code", token["raw"], None))
        else:
            _add_text(line, token.get("raw", "\n"))  # Only a line break has no text.
    return emphasised(line)


def _add_text(line: Line, text: str) -> None:
    """It joins the last span, if that has no style either."""
    if line:
        last_style, last_text, _ = line[-1]
        if not last_style:
            line[-1] = ("", last_text + text, None)
            return
    line.append(("", text, None))
