"""JSON as models write it. pyjson5 parses; this prepares what JSON5 would reject or misread."""

import io
import re

import pyjson5

from asktui._model.request.request import MAX_DEPTH, MAX_FIELD_BYTES, TOO_DEEP, TOO_LONG, InvalidRequest
from asktui._model.text import CURLY_QUOTES

_PLAIN = r"""[^"'\\:\n\r\u2028\u2029]{0,1000}+"""  # A string that needs no care. A run of them is one token.
# An unclosed string or comment runs to the end, which keeps the scan linear.
_TOKEN = re.compile(
    r"""(?=["'/0-9TFN-])(?:"""  # Passes quickly over what can start no token.
    rf"""(?P<plain>(?:(?:"{_PLAIN}"|'{_PLAIN}')[^"'/0-9TFN-]*+)++)"""
    r"""|(?P<string>"(?:[^"\\]++|\\.)*+"?|'(?:[^'\\]++|\\.)*+'?)"""
    r"|(?P<comment>(?:(?://[^\n]*+|/\*.*?(?:\*/|\Z))\s*+)++)"
    r"|(?P<number>(?<![\w.])-?\d++(?:[.eE][\d.eE+-]*+|(?<=\d{19})))"
    r"|(?P<python>\b(?:True|False|None)\b))",
    re.DOTALL,
)
_ESCAPE = re.compile(r"""\\(?:(?P<plain>["'\\/]|u[0-9a-fA-F]{4})|(?P<control>[bfnrt])|)""")
# pyjson5 refuses half of a surrogate pair.
_SURROGATES = re.compile(r"(?i)(?P<kept>\\ud[89ab]..\\ud[c-f]..|\\\\)|\\ud[89a-f]..")
_BREAKS = str.maketrans({"\n": "\\n\\\n", "\r": "\\r", "\u2028": "\\u2028", "\u2029": "\\u2029"})
_PYTHON = {"True": "true", "False": "false", "None": "null"}


def load_leniently(text: str) -> object:
    prepared, fields = _prepare(_unfenced(text))
    try:
        value = pyjson5.decode(prepared, maxdepth=MAX_DEPTH)
    except pyjson5.Json5NestingTooDeep:
        raise InvalidRequest(TOO_DEEP) from None
    except pyjson5.Json5DecoderException as error:
        raise InvalidRequest(_explain(error, prepared)) from None
    if _count_fields(value) != fields:
        raise InvalidRequest("an object gives the same field twice; give each field once")
    return value


def _unfenced(text: str) -> str:
    """Without its code fence, but with its line numbers."""
    opening = re.match(r"\s*+(```++|~~~++)[\w+-]*+", text)
    if not opening:
        return text
    return "\n" * opening[0].count("\n") + text[opening.end() :].rstrip().removesuffix(opening[1])


def _prepare(text: str) -> tuple[str, int]:
    """JSON5 text with the same lines, and the number of fields that it sets."""
    prepared = io.StringIO()
    colons, done = text.count(":"), 0
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "plain":
            continue
        word = token[0]
        colons -= word.count(":")
        if token.lastgroup == "string":
            if len(word) > 2 * MAX_FIELD_BYTES + 2 and word[1] not in "[{" and "\\u" not in word:
                raise InvalidRequest(f"line {_line_at(text, token.start())}: a string {TOO_LONG}")
            if word.isprintable() and "\\" not in word:
                continue
            word = _mend_backslashes(word, text, token.start()).translate(_BREAKS)
            word = (
                _SURROGATES.sub(lambda escape: escape["kept"] or "\\ufffd", word) if "\\u" in word else word
            )
        elif token.lastgroup == "number":
            word = f'"{word}"'
        elif token.lastgroup == "python":
            word = _PYTHON[word]
        prepared.write(text[done : token.start()])
        prepared.write(word)
        done = token.end()
    prepared.write(text[done:])
    return prepared.getvalue(), colons


def _mend_backslashes(string: str, text: str, at: int) -> str:
    r"""JSON5 reads `\d` as `d`. Keep such a backslash, unless `\n` beside it may be meant literally too."""
    kinds = {escape.lastgroup for escape in _ESCAPE.finditer(string)}
    if None not in kinds:
        return string
    if "control" in kinds:
        raise InvalidRequest(
            f"line {_line_at(text, at)}: a string mixes bare backslashes with escapes such as "
            "\\n or \\t; write each literal backslash as \\\\"
        )
    return _ESCAPE.sub(lambda escape: escape[0] if escape.lastgroup else "\\\\", string)


def _count_fields(value: object) -> int:
    if not isinstance(value, dict | list):
        return 0
    own, items = (len(value), value.values()) if isinstance(value, dict) else (0, value)
    return own + sum(_count_fields(item) for item in items if type(item) in (dict, list))


def _explain(error: pyjson5.Json5DecoderException, text: str) -> str:
    place = re.search(r"near (\d+)", str(error.message))
    at = min(max(int(place[1]) - 1, 0), len(text)) if place else len(text)
    if isinstance(error, pyjson5.Json5ExtraData):  # It points at the end of the first value.
        at = len(text) - len(text[at + 1 :].lstrip())
    found = text[at : at + 24].partition("\n")[0]
    if isinstance(error, pyjson5.Json5EOF):
        cure = "the JSON ends early; close every string, list and object that it opens"
    elif found and found[0] in CURLY_QUOTES:
        cure = f'{found[0]} is a curly quote; JSON needs straight ones (")'
    elif isinstance(error, pyjson5.Json5ExtraData):
        cure = f"more follows the JSON, at `{found}`; send one object, with every question in its list"
    elif not text.lstrip().startswith(("{", "[", "/")):
        cure = 'this is not JSON; send only an object like {"questions": [{"question": "…"}]}'
    else:
        cure = f"the JSON is broken at `{found}`; look just before for a missing comma or colon"
        cure += ', or for a " inside a string (write \\")'
    return f"line {_line_at(text, at)}: {cure}"


def _line_at(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1
