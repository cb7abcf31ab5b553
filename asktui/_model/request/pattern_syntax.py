"""Reads a pattern into a tree, by the grammar of ECMA-262 in Unicode mode, which JSON Schema prescribes.

Beyond that grammar it takes what has only one meaning: a needless escape of punctuation, a lone bracket or
brace, a leading `(?i)`, and Python's `(?P<name>`, `\\A` and `\\Z`.
"""

from __future__ import annotations

import re

from asktui._model.record import Record
from asktui._model.request.pattern_sets import (
    ANY,
    DIGIT,
    LINE_END,
    SPACE,
    WORD,
    Characters,
    complement,
    merged,
    property_named,
    ranges_of,
)


class Choice(Record):
    alternatives: list[list[Node]]


class Capture(Record):
    number: int
    body: Node


class Look(Record):
    body: Node
    behind: bool
    negated: bool


class Repeat(Record):
    body: Node
    least: int
    most: int | None
    lazy: bool
    captures: range  # The numbers of those in its body.


class Reference(Record):
    target: str  # A capture's name, or its number.
    ignore_case: bool
    enclosing: tuple[int, ...]  # The numbers of the captures that it stands in.


Node = Characters | Choice | Capture | Look | Repeat | Reference


class Tree(Record):
    root: Node
    targets: dict[str, list[int]]  # The captures that each reference means. Alternatives may share a name.


class BadPattern(ValueError):
    """The message gives the cause, and the cure where there is one."""


_COUNTS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_QUANTIFIER = r"[*+?]|\{([0-9]+)(,([0-9]*))?\}"
_CONTROLS = {"f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
_FUZZY_LIMIT = r"(?:\d+<=?)?\d*[deis](?:\+\d*[dis])*(?:<=?\d+)?"
_FUZZY = rf"\{{{_FUZZY_LIMIT}(?:,{_FUZZY_LIMIT})*[:}}]"  # The `regex` package's, such as {e<=1}.
# In `[^]a]`, ECMA-262 would close the set at once and then fail on the second `]`. So the first is a member.
_BRACKET_AS_FIRST_MEMBER = r"\](?:\\.|[^\[\]\\])*\]"


def parse_pattern(pattern: str) -> Tree:
    """Raises BadPattern."""
    return _Parser(pattern).tree()


def _before(characters: Characters) -> Look:
    return Look(characters, behind=False, negated=False)


def _not_before(characters: Characters) -> Look:
    return Look(characters, behind=False, negated=True)


def _after(characters: Characters) -> Look:
    return Look(characters, behind=True, negated=False)


def _not_after(characters: Characters) -> Look:
    return Look(characters, behind=True, negated=True)


class _Parser:
    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        self._at = 0
        self._flags: set[str] = set()
        self._captures = 0
        self._open_captures: list[int] = []
        self._numbers_of: dict[str, list[int]] = {}  # By a capture's name, and by its number as text.
        self._names_taken: set[str] = set()  # By captures that can take part in one match with the next.
        self._targets: list[str] = []

    def tree(self) -> Tree:
        if self._take(r"\(\?i\)"):
            self._flags = {"i"}
        root = self._choice()
        if self._at < len(self._pattern):
            raise BadPattern(r"a ) closes nothing; write \) for the character")
        for target in self._targets:
            if target not in self._numbers_of:
                raise BadPattern(f"it refers back to a group {target}, and has none such")
        return Tree(root, {target: self._numbers_of[target] for target in self._targets})

    def _sees(self, expression: str) -> re.Match[str] | None:
        return re.compile(expression, re.DOTALL).match(self._pattern, self._at)

    def _take(self, expression: str) -> re.Match[str] | None:
        if found := self._sees(expression):
            self._at = found.end()
        return found

    def _next_character(self, if_none: str) -> str:
        if self._at == len(self._pattern):
            raise BadPattern(if_none)
        self._at += 1
        return self._pattern[self._at - 1]

    def _choice(self) -> Choice:
        alternatives = []
        names_before = self._names_taken
        names_after = set()
        while True:
            self._names_taken = set(names_before)
            terms = []
            while self._sees(r"[^|)]"):
                terms.append(self._assertion() or self._repeated_atom())
            alternatives.append(terms)
            names_after |= self._names_taken
            if not self._take(r"\|"):
                break
        self._names_taken = names_after
        return Choice(alternatives)

    def _assertion(self) -> Node | None:
        """Each is a look at the neighbours: the start of the text is where no character is behind."""
        if look := self._take(r"\(\?(<?)([=!])"):
            return Look(self._rest_of_group(), behind=look[1] == "<", negated=look[2] == "!")
        if not (anchor := self._take(r"[$^]|\\[AZbB]")):
            return None
        within = LINE_END.replace(negated=True) if "m" in self._flags else ANY
        word = self._cased(WORD)
        match anchor[0]:
            case "^":
                return _not_after(within)
            case "$":
                return _not_before(within)
            case r"\A":
                return _not_after(ANY)
            case r"\Z":
                return _not_before(ANY)
            case r"\b":
                return Choice([[_after(word), _not_before(word)], [_not_after(word), _before(word)]])
            case _:
                return Choice([[_after(word), _before(word)], [_not_after(word), _not_before(word)]])

    def _repeated_atom(self) -> Node:
        first_capture = self._captures + 1
        atom = self._atom()
        if not (quantifier := self._take(_QUANTIFIER)):
            return atom
        least, most = _counts(quantifier)
        lazy = bool(self._take(r"\?"))
        return Repeat(atom, least, most, lazy, range(first_capture, self._captures + 1))

    def _atom(self) -> Node:
        self._refuse_stray_quantifier()
        character = self._next_character("it ends early")
        match character:
            case "(":
                return self._group()
            case "[":
                return self._cased(self._set())
            case ".":
                return ANY if "s" in self._flags else LINE_END.replace(negated=True)
            case "\\":
                return self._reference() or self._cased(self._class_escape() or _just(self._escaped()))
            case "]" if posix := re.search(r"\[:\^?[a-z]+:\]", self._pattern[: self._at]):
                raise BadPattern(rf"{posix[0]} is a POSIX class; write a range such as a-z, or \p{{L}}")
            case _:
                return self._cased(_just(character))

    def _refuse_stray_quantifier(self) -> None:
        """Also the braces that other dialects give a meaning, which would otherwise pass for characters."""
        if not self._sees(r"[*+?{]"):
            return
        if found := self._sees(_QUANTIFIER):
            raise BadPattern(f"the {found[0]} at character {self._at + 1} has nothing to repeat")
        if found := self._sees(r"\{,([0-9]*)\}"):
            raise BadPattern(f"{found[0]} has no least count; write {{0,{found[1]}}}")
        if found := self._sees(_FUZZY):
            raise BadPattern(rf"{found[0]} asks for fuzzy matching; write \{{ for a brace")

    def _group(self) -> Node:
        if self._take(r"\?P?<"):
            return self._capture(self._name())
        if modifiers := self._take(r"\?([ims]*)(-[ims]*)?:"):
            return self._group_with_flags(modifiers[1], modifiers[2] or "")
        if unknown := self._sees(r"\?[\w-]*.?"):
            raise BadPattern(f"no group starts with ({unknown[0]}")
        return self._capture(None)

    def _group_with_flags(self, added: str, removed: str) -> Node:
        """`removed` has its minus."""
        letters = added + removed
        if letters == "-" or len(set(letters)) < len(letters):
            raise BadPattern(f"(?{letters}: must name a flag, and each only once")
        outer = self._flags
        self._flags = (outer | set(added)) - set(removed)
        body = self._rest_of_group()
        self._flags = outer
        return body

    def _capture(self, name: str | None) -> Capture:
        self._captures += 1
        number = self._captures
        self._numbers_of[str(number)] = [number]
        if name in self._names_taken:
            raise BadPattern(f"two groups are named {name}")
        if name:
            self._names_taken.add(name)
            self._numbers_of.setdefault(name, []).append(number)
        self._open_captures.append(number)
        body = self._rest_of_group()
        self._open_captures.pop()
        return Capture(number, body)

    def _rest_of_group(self) -> Choice:
        body = self._choice()
        if not self._take(r"\)"):
            raise BadPattern(r"a ( is never closed; write \( for the character")
        return body

    def _name(self) -> str:
        name = ""
        while not self._take(">"):
            name += self._unicode_escape() if self._take(r"\\u") else self._next_character("a name has no >")
        # JavaScript's identifiers are Python's, with `$` and the two joiners besides.
        if not re.sub("[\u200c\u200d]", "0", name.replace("$", "_")).isidentifier():
            raise BadPattern(f"<{name}> cannot be a group's name")
        return name

    def _reference(self) -> Reference | None:
        if number := self._take("[1-9][0-9]*"):
            target = number[0]
        elif self._take("k<"):
            target = self._name()
        else:
            return None
        self._targets.append(target)
        return Reference(target, "i" in self._flags, tuple(self._open_captures))

    def _set(self) -> Characters:
        negated = bool(self._take(r"\^"))
        members = []
        if self._sees(_BRACKET_AS_FIRST_MEMBER):
            members.append(self._member_or_range())
        while not self._take(r"\]"):
            members.append(self._member_or_range())
        return _union(members, negated=negated)

    def _member_or_range(self) -> Characters:
        start = self._at
        first = self._member()
        if not self._take(r"-(?!\])"):
            return _just(first) if isinstance(first, str) else first
        last = self._member()
        written = self._pattern[start : self._at]
        if not (isinstance(first, str) and isinstance(last, str)):
            # As in the common `[\w-.]`, where the hyphen can only mean itself.
            members = [_just(each) if isinstance(each, str) else each for each in (first, "-", last)]
            return _union(members, negated=False)
        if first > last:
            raise BadPattern(rf"the range {written} runs backwards; write \- for a hyphen")
        return Characters(((ord(first), ord(last)),))

    def _member(self) -> Characters | str:
        character = self._next_character(r"a [ is never closed; write \[ for the character")
        if character != "\\":
            return character
        if self._take("b"):
            return "\b"
        return self._class_escape() or self._escaped()

    def _class_escape(self) -> Characters | None:
        if found := self._take(r"([pP])\{([^}]*)\}"):
            if not (name := property_named(found[2])):
                raise BadPattern(
                    rf"\{found[0]} is no known property; write one like \p{{Lu}} or \p{{sc=Greek}}"
                )
            return Characters((), (rf"\{found[1]}{{{name}}}",))
        if not (found := self._take("[dDsSwW]")):
            return None
        letter = found[0]
        named = {"d": DIGIT, "s": SPACE, "w": self._cased(WORD)}[letter.lower()]
        return Characters(complement(named.ranges)) if letter.isupper() else named

    def _escaped(self) -> str:
        """The one character that what follows a backslash stands for."""
        letter = self._next_character(r"it ends in a backslash; write \\ for the character")
        if not letter.isalnum():
            return letter
        if letter in _CONTROLS:
            return _CONTROLS[letter]
        if letter == "u":
            return self._unicode_escape()
        if letter == "x" and (digits := self._take("[0-9a-fA-F]{2}")):
            return chr(int(digits[0], 16))
        if letter == "c" and (control := self._take("[a-zA-Z]")):
            return chr(ord(control[0]) % 32)
        if letter == "0" and not self._sees("[0-9]"):
            return "\0"
        if letter.isdecimal():
            raise BadPattern(r"it has an octal escape; write one like \x1B")
        raise BadPattern(rf"the escape \{letter} is unknown, or incomplete")

    def _unicode_escape(self) -> str:
        if pair := self._take(r"([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})"):
            return bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be")
        if digits := self._take(r"[0-9a-fA-F]{4}|\{0*(?:10[0-9a-fA-F]{4}|[0-9a-fA-F]{1,5})\}"):
            return chr(int(digits[0].strip("{}"), 16))
        raise BadPattern(r"\u needs a code point, like \u00E9 or \u{1F600}")

    def _cased(self, characters: Characters) -> Characters:
        return characters.in_any_case() if "i" in self._flags else characters


def _just(character: str) -> Characters:
    return Characters(ranges_of(character))


def _counts(quantifier: re.Match[str]) -> tuple[int, int | None]:
    if quantifier[0] in _COUNTS:
        return _COUNTS[quantifier[0]]
    least, comma, most = quantifier.groups()
    if not comma:
        return int(least), int(least)
    if not most:
        return int(least), None
    if int(least) > int(most):
        raise BadPattern(f"{quantifier[0]} has its counts the wrong way round")
    return int(least), int(most)


def _union(members: list[Characters], *, negated: bool) -> Characters:
    ranges = merged(each for member in members for each in member.ranges)
    properties = tuple(each for member in members for each in member.properties)
    return Characters(ranges, properties, negated)
