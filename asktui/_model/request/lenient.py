r"""JSON as models write it. pyjson5 parses; this prepares what JSON5 would reject or misread.

JSON5 has comments, single quotes, bare names and trailing commas. The rest is rewritten first:

    {ok: True, label: 3.10, pattern: '\d+'}        as sent
    {ok: true, label: "3.10", pattern: '\\d+'}     as prepared

Left alone, `True` would be refused, `3.10` would be shown as 3.1, and `\d` would become `d`. A raw line
break in a string is escaped. Lines keep their numbers, so that an error points into what was sent.
"""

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
# A line feed is escaped, and also kept behind a backslash, which JSON5 reads as nothing.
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
    if _count_fields(value) != fields:  # pyjson5 keeps the last of two, and says nothing.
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
    copied = 0
    fields = text.count(":")  # Each colon sets one, but for those in strings and comments.
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "plain":
            continue
        word = token[0]
        fields -= word.count(":")
        if kind == "string":
            mended = _mended_string(word, text, token.start())
        elif kind == "number":
            mended = f'"{word}"'
        elif kind == "python":
            mended = _PYTHON[word]
        else:
            continue
        if mended != word:
            prepared.write(text[copied : token.start()])
            prepared.write(mended)
            copied = token.end()
    prepared.write(text[copied:])
    return prepared.getvalue(), fields


def _mended_string(string: str, text: str, at: int) -> str:
    r"""With its quotes. Escapes at most double a field, unless they are `\u` or it holds more JSON."""
    if len(string) > 2 * MAX_FIELD_BYTES + 2 and string[1] not in "[{" and "\\u" not in string:
        raise InvalidRequest(f"line {_line_at(text, at)}: a string {TOO_LONG}")
    if string.isprintable() and "\\" not in string:
        return string
    string = _mend_backslashes(string, text, at).translate(_BREAKS)
    if "\\u" not in string:
        return string
    return _SURROGATES.sub(lambda escape: escape["kept"] or "\\ufffd", string)


def _mend_backslashes(string: str, text: str, at: int) -> str:
    r"""JSON5 reads `\d` as `d`. Keep such a backslash, unless `\n` beside it may be meant literally too."""
    kinds = {escape.lastgroup for escape in _ESCAPE.finditer(string)}
    if None not in kinds:  # A bare backslash matches neither group.
        return string
    if "control" in kinds:
        raise InvalidRequest(
            f"line {_line_at(text, at)}: a string mixes bare backslashes with escapes such as "
            "\\n or \\t; write each literal backslash as \\\\"
        )
    return _ESCAPE.sub(lambda escape: escape[0] if escape.lastgroup else "\\\\", string)


def _count_fields(value: object) -> int:
    if isinstance(value, dict):
        return len(value) + sum(_count_fields(item) for item in value.values() if type(item) in (dict, list))
    if isinstance(value, list):
        return sum(_count_fields(item) for item in value if type(item) in (dict, list))
    return 0


def _offset_of(error: pyjson5.Json5DecoderException, text: str) -> int:
    """pyjson5 has it only in its message, counted from 1."""
    if not (place := re.search(r"near (\d+)", str(error.message))):
        return len(text)
    at = min(max(int(place[1]) - 1, 0), len(text))
    if isinstance(error, pyjson5.Json5ExtraData):  # It points at the end of the first value.
        return len(text) - len(text[at + 1 :].lstrip())
    return at


def _explain(error: pyjson5.Json5DecoderException, text: str) -> str:
    at = _offset_of(error, text)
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
