"""A caller's pattern, translated from JSON Schema's dialect for `regex`, which can be given a time limit."""

from functools import lru_cache

import regex

from asktui._model.request.pattern_sets import ANY, Characters
from asktui._model.request.pattern_syntax import (
    BadPattern,
    Capture,
    Choice,
    Look,
    Node,
    Reference,
    Repeat,
    Tree,
    parse_pattern,
)

_SECONDS = 0.2
_LONGEST = 2000
_MOST_UNROLLED = 100_000  # Compiling copies what must repeat, and has no time limit.
_ENDLESS = 2**31  # No text is that long, and `regex` cannot count much further.


class _TooLarge(Exception):
    pass


def fault_of(pattern: str) -> str:
    """Why it cannot be used, if it cannot."""
    if len(pattern) > _LONGEST:
        return f"is longer than the limit of {_LONGEST:,} characters"
    try:
        _compiled(pattern)
    except BadPattern as error:
        return f"is not a regular expression of JSON Schema's dialect, ECMA-262: {error}"
    except _TooLarge:
        return "repeats too often; use minLength for a length"
    except RecursionError:
        return "nests its groups too deeply; flatten it"
    return ""


@lru_cache(16)
def matches(pattern: str, text: str) -> bool | None:
    """Anywhere in the text, as in JSON Schema. None if that cannot be told in time."""
    try:
        return bool(_compiled(pattern).search(text, timeout=_SECONDS))
    except (TimeoutError, MemoryError):
        return None


@lru_cache(128)
def _compiled(pattern: str) -> regex.Pattern[str]:
    tree = parse_pattern(pattern)
    if _unrolled(tree.root) > _MOST_UNROLLED:
        raise _TooLarge
    return regex.compile(_Writer(tree).whole(), regex.VERSION0)


def _unrolled(node: Node) -> int:
    """About its size once compiled."""
    match node:
        case Characters():
            return 1 + (len(node.ranges) + len(node.properties)) // 5
        case Choice():
            return len(node.alternatives) + sum(
                _unrolled(term) for terms in node.alternatives for term in terms
            )
        case Repeat():
            return (node.least + 1) * _unrolled(node.body)
        case Capture() | Look():
            return 1 + _unrolled(node.body)
        case Reference():
            return 1


class _Writer:
    r"""Writes a tree for `regex`. Only back references need thought, and only their captures are kept.

    In ECMA-262, a reference to a capture that has not matched is empty, where in `regex` it fails. And each
    round of a repeat forgets the captures in it. `regex` lets groups share a name, so an empty group does for
    both: `(?:(a)|b){2}\1` becomes, in effect, `(?P<g1>)(?:(?P<g1>)(?:(?P<g1>a)|b)){2}(?P=g1)`.
    """

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._referred = sorted({number for numbers in tree.targets.values() for number in numbers})
        self._marks = 0

    def whole(self) -> str:
        return _emptied(self._referred) + self._written(self._tree.root, backwards=False)

    def _written(self, node: Node, *, backwards: bool) -> str:
        """As one atom. Within a look behind, both dialects match `backwards`, from right to left."""
        match node:
            case Characters():
                return node.written()
            case Choice():
                alternatives = [
                    "".join([self._written(term, backwards=backwards) for term in terms])
                    for terms in node.alternatives
                ]
                return f"(?:{'|'.join(alternatives)})"
            case Capture():
                body = self._written(node.body, backwards=backwards)
                return f"(?P<g{node.number}>{body})" if node.number in self._referred else body
            case Look():
                return self._look(node)
            case Reference():
                return self._reference(node)
            case Repeat():
                return self._repeat(node, backwards=backwards)

    def _look(self, look: Look) -> str:
        if look.body == ANY and look.negated:  # As an anchor, it spares a search every other start.
            return r"\A" if look.behind else r"\Z"
        direction = "<" if look.behind else ""
        sign = "!" if look.negated else "="
        return f"(?{direction}{sign}{self._written(look.body, backwards=look.behind)})"

    def _reference(self, reference: Reference) -> str:
        # A capture that is still open holds nothing yet.
        numbers = [each for each in self._tree.targets[reference.target] if each not in reference.enclosing]
        flags = "i" if reference.ignore_case else ""
        return f"(?{flags}:{''.join(f'(?P=g{number})' for number in numbers)})"

    def _repeat(self, repeat: Repeat, *, backwards: bool) -> str:
        body = self._written(repeat.body, backwards=backwards)
        most = None if repeat.most is None or repeat.most >= _ENDLESS else repeat.most
        if not self._referred or isinstance(repeat.body, Characters):
            return body + _quantifier(repeat.least, most, lazy=repeat.lazy)
        forgotten = [number for number in self._referred if number in repeat.captures]
        one_round = _in_turn([_emptied(forgotten), body], backwards=backwards)
        rounds = [f"{one_round}{{{repeat.least}}}"] if repeat.least else []
        if _can_be_empty(repeat.body):
            one_round = self._not_empty(one_round, backwards=backwards)
        further = None if most is None else most - repeat.least
        rounds.append(one_round + _quantifier(0, further, lazy=repeat.lazy))
        return _in_turn(rounds, backwards=backwards)

    def _not_empty(self, atom: str, *, backwards: bool) -> str:
        """ECMA-262 drops an optional round that takes no text, which shows in what is captured."""
        self._marks += 1
        name = f"taken{self._marks}"
        # An empty capture is the only one that is found again where the text ends.
        is_not_empty = rf"(?!(?s:.*+)(?P={name}))"
        return _in_turn([f"(?P<{name}>{atom})", is_not_empty], backwards=backwards)


def _can_be_empty(node: Node) -> bool:
    match node:
        case Characters():
            return False
        case Choice():
            return any(all(_can_be_empty(term) for term in terms) for terms in node.alternatives)
        case Capture():
            return _can_be_empty(node.body)
        case Repeat():
            return node.least == 0 or _can_be_empty(node.body)
        case Look() | Reference():
            return True


def _emptied(captures: list[int]) -> str:
    return "".join(f"(?P<g{number}>)" for number in captures)


def _in_turn(parts: list[str], *, backwards: bool) -> str:
    return f"(?:{''.join(reversed(parts) if backwards else parts)})"


def _quantifier(least: int, most: int | None, *, lazy: bool) -> str:
    counts = f"{{{least},}}" if most is None else f"{{{least},{most}}}"
    return f"{counts}?" if lazy else counts
