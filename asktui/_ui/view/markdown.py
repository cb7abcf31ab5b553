"""mistune's tokens as styled rows. Its rules are narrowed, so that what is in doubt shows as written."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import mistune

from asktui._model.documents.markdown_syntax import TABLE
from asktui._ui.view.emphasis import emphasised
from asktui._ui.view.lines import PROSE, Line, indent, line_width, plain, restyle, wrap, wrap_text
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
    r"(?<![A-Za-z0-9_)\]/.])!?\[(?P<label>[^\[\]\n]++)\]\("
    r"(?P<address>(?:\w+://|mailto:)(?:[^\s()]|\([^\s()]*+\))++|(?=[^)]*\w[./]\w|[#/])[\w./#:~%-]++)"
    r'(?P<title> "[^"\n]*+")?\)'
    r"|<(?P<bare>https?://[^\s<>]++)>"
)
_NARROWEST = 8  # Lists and quotes stop indenting here.


@cache
def _parser() -> mistune.Markdown:
    parser = mistune.create_markdown(renderer=None, plugins=["task_lists"])
    block, inline = parser.block, parser.inline
    for name, doubt in _IN_DOUBT.items():
        block.specification[name] = f"^(?! *+(?:{doubt})){block.specification[name]}"
    block.register("table", TABLE, _table)
    # These would hide text, or stop `<div>` from showing as written.
    for rules in (block.rules, block.list_rules, block.block_quote_rules):
        rules[:] = [*(rule for rule in rules if rule not in ("ref_link", "raw_html", "table")), "table"]
    # With no escapes, since `C:\me\_x` needs its backslashes, and with emphasis left to `emphasised`.
    inline.rules[:] = ["codespan", "softbreak"]
    inline.register("as_written", r"\\`", _as_written, "codespan")
    inline.register("sure_link", _LINK, _link)
    return parser


def _as_written(_: mistune.InlineParser, match: re.Match[str], state: mistune.InlineState) -> int:
    state.append_token({"type": "text", "raw": match[0]})
    return match.end()


def _link(inline: mistune.InlineParser, match: re.Match[str], state: mistune.InlineState) -> int:
    label = inline(match["label"], state.env) if match["label"] else [{"type": "text", "raw": match["bare"]}]
    address = (match["address"] or match["bare"]) + (match["title"] or "")
    state.append_token({"type": "link", "children": label, "address": address})
    return match.end()


def _table(_: mistune.BlockParser, match: re.Match[str], state: mistune.BlockState) -> int:
    head, rule, *body = map(split_cells, match[0].split("\n"))
    rows = [
        {"type": "row", "children": [{"type": "cell", "text": cell} for cell in row]} for row in (head, *body)
    ]
    state.append_token({"type": "table", "children": rows, "attrs": {"aligns": rule}})
    return match.end() + 1


def parse(text: str) -> list[Token]:
    tokens = _parser()(text.expandtabs(4))
    assert isinstance(tokens, list)
    return tokens


_parser()("*a* [b](c.d)\n\n- d")  # Compiling the parser's patterns must not count against a deadline.


class Markdown:
    def __init__(self, glyphs: Glyphs, code: Callable[[str, str, int], Iterator[Line]]) -> None:
        self._glyphs, self._code = glyphs, code

    def blocks(self, tokens: list[Token], cells: int, prose: int = PROSE) -> Iterator[Line]:
        """Code and tables may take all the `cells`, and the rest at most `prose` of them."""
        prose = min(cells, prose)
        for token in tokens:
            children, attributes = token.get("children", []), token.get("attrs", {})
            match token["type"]:
                case "heading":
                    yield from wrap(restyle(_inline(children), "heading"), prose)
                case "paragraph" | "block_text":
                    yield from wrap(_inline(children), prose)
                case "block_code":
                    language = next(iter(attributes.get("info", "").lower().split()), "")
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
        used = line_width(first)
        if prose - used < _NARROWEST:
            return self.blocks(tokens, cells, prose)
        lines = self.blocks(tokens or [{"type": "blank_line"}], cells - used, prose - used)
        return indent(lines, first, rest)

    def _list(self, token: Token, cells: int, prose: int) -> Iterator[Line]:
        for number, item in enumerate(token["children"], token["attrs"].get("start", 1)):
            marker = f"{number}{token['bullet']}" if token["attrs"]["ordered"] else self._glyphs.bullet
            if item["type"] == "task_list_item":
                box = self._glyphs.checkbox[item["attrs"]["checked"]]
                marker = f"{marker} {box}" if token["attrs"]["ordered"] else box
            hanging: Line = [("", " " * (len(marker) + 1), None)]
            yield from self._under([("muted", marker + " ", None)], hanging, item["children"], cells, prose)


def _inline(tokens: list[Token]) -> Line:
    line: Line = []
    for token in tokens:
        if token["type"] == "link":
            label, address = _inline(token["children"]), token["address"]
            line += restyle(label, "link")
            # The address is always shown, since the label could claim to be any other.
            if plain(label) != address.removeprefix("mailto:"):
                line.append(("muted", f" ({address})", None))
        elif token["type"] == "codespan":
            line.append(("code", token["raw"], None))
        elif line and not line[-1][0]:
            line[-1] = ("", line[-1][1] + token.get("raw", "\n"), None)
        else:
            line.append(("", token.get("raw", "\n"), None))
    return emphasised(line)
