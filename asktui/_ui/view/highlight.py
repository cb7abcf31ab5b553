"""Code as styled lines, lexed only as far as it is read."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import islice

from pygments import lexers
from pygments.token import Comment, Generic, Keyword, Name, Number, Operator, String

from asktui._ui.view.budget import Budget, OutOfTime
from asktui._ui.view.lines import Line, lines_of, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pygments.lexer import Lexer
    from pygments.token import _TokenType


_BATCH = 16
_STYLES = {
    Comment: "comment",
    Keyword: "keyword",
    Operator.Word: "keyword",
    String: "string",
    Number: "number",
    Keyword.Constant: "number",
    Keyword.Type: "code",
    Name.Builtin: "code",
    Name.Attribute: "code",
    Name.Decorator: "number",
    Name.Function: "name",
    Name.Class: "name",
    Name.Tag: "name",
    Generic.Inserted: "added",
    Generic.Deleted: "removed",
    Generic.Heading: "bold",
    Generic.Subheading: "code",
    Generic.Prompt: "muted",
    Generic.Error: "removed",
}


@cache
def _aliases() -> dict[str, str]:
    """Language names, and the file endings that people use for them. Plug-ins are too slow to look for."""
    known = [(names, patterns) for _, names, patterns, _ in lexers.get_all_lexers(plugins=False) if names]
    endings = {pattern.removeprefix("*."): names[0] for names, patterns in known for pattern in patterns}
    return endings | {name: name for names, _ in known for name in names} | {"jsonc": "json"}


@cache
def lexer_for(language: str) -> Lexer | None:
    name = _aliases().get(language)
    return lexers.get_lexer_by_name(name) if name else None


def highlighted(code: str, language: str, budget: Budget) -> Iterator[Line]:
    lexer = lexer_for(language)
    code = code.expandtabs(4) if "\t" in code else code
    source = lines_of(code)
    if lexer:
        styled = _lexed(lexer, code)
        try:
            while batch := budget.spend(lambda: list(islice(styled, _BATCH))):
                for line, text in zip(batch, source, strict=False):
                    # A few lexers rewrite or drop text, and the person must see what was sent.
                    yield line if plain(line) == text else [("", text, None)]
        except (OutOfTime, Exception):
            pass  # Whatever a lexer does, the rest can be read plain.
    for text in source:
        yield [("", text, None)]


def _lexed(lexer: Lexer, code: str) -> Iterator[Line]:
    line: Line = []
    for _, kind, value in lexer.get_tokens_unprocessed(code + "\n"):
        style = _style(kind)
        for at, text in enumerate(lines_of(value) if "\n" in value else (value,)):
            if at:
                yield line
                line = []
            if line and line[-1][0] == style:
                line[-1] = (style, line[-1][1] + text, None)
            elif text:
                line.append((style, text, None))


@cache
def _style(kind: _TokenType) -> str:
    return _STYLES.get(kind) or (_style(kind.parent) if kind.parent else "")
