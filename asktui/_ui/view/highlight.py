"""Code as styled lines, lexed only as far as it is read."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice

from pygments import lexers
from pygments.token import Comment, Generic, Keyword, Name, Number, Operator, String

from asktui._ui.view.lines import Line, lines_of, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol, TypeVar

    from pygments.lexer import Lexer
    from pygments.token import _TokenType

    T = TypeVar("T")

    class Budget(Protocol):
        """The time that one frame may give to lexers and to the Markdown parser. A frontend hands it in."""

        def refill(self) -> None:
            """A new frame begins."""

        def spend(self, work: Callable[[], T]) -> T:
            """Breaks the work off with TimeoutError once the time is used up."""


_BATCH = 16  # Lines that are lexed under one timer.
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
    by_ending = {}
    by_name = {}
    for _, names, patterns, _ in lexers.get_all_lexers(plugins=False):
        if not names:
            continue
        for pattern in patterns:
            by_ending[pattern.removeprefix("*.")] = names[0]
        for name in names:
            by_name[name] = name
    return by_ending | by_name | {"jsonc": "json"}


@cache
def lexer_for(language: str) -> Lexer | None:
    name = _aliases().get(language)
    return lexers.get_lexer_by_name(name) if name else None


def highlighted(code: str, language: str, budget: Budget) -> Iterator[Line]:
    """Every line, with its tabs expanded. Where there is no lexer, or it gives up, they are plain."""
    if "\t" in code:
        code = code.expandtabs(4)
    source = lines_of(code)
    for line, _ in zip(lexed(code, language, budget, _BATCH), source, strict=False):
        yield line
    for text in source:
        yield [("", text, None)]


def lexed(code: str, language: str, budget: Budget, batch_size: int) -> Iterator[Line]:
    """For as long as the lexer works."""
    lexer = lexer_for(language)
    if lexer is None:
        return
    source = lines_of(code)
    styled = _tokens_by_line(lexer, code)
    try:
        while batch := budget.spend(lambda: list(islice(styled, batch_size))):
            for line, text in zip(batch, source, strict=False):
                # A few lexers rewrite or drop text, and the person must see what was sent.
                yield line if plain(line) == text else [("", text, None)]
    except Exception:
        return  # Whether a lexer fails or runs out of time, the rest can be read plain.


def _tokens_by_line(lexer: Lexer, code: str) -> Iterator[Line]:
    """Tokens are cut at the ends of lines, and neighbours of one style are joined."""
    line: Line = []
    for _, kind, value in lexer.get_tokens_unprocessed(code + "\n"):
        style = _style(kind)
        pieces = lines_of(value) if "\n" in value else (value,)
        for at, text in enumerate(pieces):
            if at > 0:
                yield line
                line = []
            if line and line[-1][0] == style:
                line[-1] = (style, line[-1][1] + text, None)
            elif text:
                line.append((style, text, None))


@cache
def _style(kind: _TokenType) -> str:
    """A kind with no style of its own has its parent's, as `String.Double` has that of `String`."""
    if kind in _STYLES:
        return _STYLES[kind]
    if kind.parent:
        return _style(kind.parent)
    return ""
