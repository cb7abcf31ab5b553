"""One JSON object, read by canonical field names, with faults reported at their path."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from asktui._model.record import Record
from asktui._model.request.fields import ALIASES, FIELDS, INHERITED, LISTS, UNREAD, field_named
from asktui._model.request.json_text import Repeated, load
from asktui._model.request.request import MAX_FIELD_BYTES, TOO_LONG, InvalidRequest
from asktui._model.spelling import as_boolean, fold_name, nearest
from asktui._model.text import one_line, well_formed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeGuard

_MOST_WARNINGS = 20
_LIST_WRAPPERS = ("items", "options", "choices", "choice", "questions")
_LONGEST_EXCERPT = 60
_JSON_STARTS = ('{"', "{'", "{}", "{/", '["', "['", "[{", "[]", "[/", '"{', '"[', "```json", "```{", "```[")

# One spelling of a field, as it came: its rank among the spellings, the name, and the value.
_Given = tuple[int, str, object]


class Warnings(list[str]):
    """Bounded, since one mistake may be made in each of 10,000 options."""

    @property
    def full(self) -> bool:
        return len(self) > _MOST_WARNINGS

    def add(self, warning: str) -> None:
        if self.full or warning in self:  # A field may be read more than once.
            return
        self.append(warning if len(self) < _MOST_WARNINGS else "more warnings were left out")


class ObjectReader:
    def __init__(self, sent: Mapping[Any, Any], level: str, path: str, warnings: Warnings) -> None:
        self.path = path
        self.warnings = warnings
        self.unknown: list[tuple[str, object]] = []  # What the person is shown, though it is not understood.
        self._level = level
        self._given: dict[str, list[_Given]] = {}
        aliases = ALIASES[level]
        for key, sent_value in sent.items():
            name = str(key)
            known = aliases.get(name) or aliases.get(fold_name(name))  # Most names need no folding.
            values = sent_value if isinstance(sent_value, Repeated) else (sent_value,)
            for value in values:
                if _is_absent(value):
                    continue
                if known:
                    field, rank = known
                    self._given.setdefault(field, []).append((rank, name, value))
                else:
                    self._add_unknown(name, value)

    def _add_unknown(self, name: str, value: object) -> None:
        is_timeout = _is_timeout(name)
        if not is_timeout and not _has_content(value, self._level):
            return
        is_shown = not is_timeout and self._level in ("request", "question", "option")
        if is_shown:
            self.unknown.append((name, value))
        if not self.warnings.full:  # Looking for the nearest name is slow.
            self.warn(name, _why_unknown(name, self._level, is_shown=is_shown))

    def _best_first(self, field: str) -> list[_Given]:
        return sorted(self._given[field], key=lambda given: given[0])

    def inherit(self, parent: ObjectReader) -> None:
        given = {field.name: parent._given[field.name] for field in INHERITED if field.name in parent}
        self._given = given | self._given

    def attributes(self) -> dict[str, Any]:
        """Those of the model whose fields the table says how to read."""
        fields = FIELDS[self._level]
        return {field.attribute: getattr(self, field.reads)(field.name) for field in fields if field.reads}

    def spill(self, field: str, into: str) -> None:
        """Text under a second spelling of `field` was meant to be read too, so it joins `into`."""
        if len(self._given.get(field, ())) < 2:
            return
        best, *rivals = self._best_first(field)
        _, best_name, best_value = best
        self._given[field] = [best]
        for rival in rivals:
            _, name, value = rival
            if name != best_name and value != best_value and isinstance(value, str):
                self._given.setdefault(into, []).append(rival)
                self.warn(name, f'"{best_name}" is given too, so this is shown as "{into}"')
            else:
                self._given[field].append(rival)

    def __contains__(self, field: str) -> bool:
        return field in self._given

    def place(self, field: str) -> str:
        name = excerpt(field)
        return f"{self.path}.{name}" if self.path else name

    def warn(self, field: str, message: str) -> None:
        self.warnings.add(f"{self.place(field)}: {message}")

    def only_show(self, field: str, why: str) -> None:
        _, name, _ = self._given[field][0]
        self.unknown.append((name, self.get(field)))
        self.warn(field, f"only shown as text; {why}")

    def refuse(self, field: str, message: str) -> InvalidRequest:
        return InvalidRequest(f"{self.place(field)}: {message}")

    def get(self, field: str) -> object:
        """The value under the best spelling. A rival with another value is named in a warning."""
        if field not in self._given:
            return None
        if len(self._given[field]) == 1:
            _, _, value = self._given[field][0]
            return value
        (_, name, value), *rivals = self._best_first(field)
        for _, rival, other in rivals:
            if other != value and rival == name:
                raise self.refuse(name, "is given twice, with different values; give it once")
            if other != value:
                self.warn(rival, f'ignored, because "{name}" is given too; send only "{field}"')
        return value

    def text(self, field: str) -> str | None:
        return self._text(field, self.get(field))

    def line(self, field: str) -> str | None:
        return one_line(self.text(field) or "") or None

    def paragraphs(self, field: str) -> str | None:
        """The text under every spelling, since each was meant to be read."""
        if len(self._given.get(field, ())) < 2:
            return self.text(field)
        texts = (self._text(name, value) for _, name, value in self._given[field])
        return self._text(field, "\n\n".join(dict.fromkeys(filter(None, texts))))

    def flag(self, field: str) -> bool | None:
        value = self.get(field)
        flag = as_boolean(value)
        if value is not None and flag is None:
            raise self.refuse(field, f"must be true or false, not {describe(value)}")
        return flag

    def items(self, field: str) -> list[object]:
        value = self.get(field)
        if isinstance(value, str) and (_looks_encoded(value) or (field == "options" and value[0] == "[")):
            try:
                value = decoded(value)
            except InvalidRequest as error:
                raise self.refuse(field, f"holds JSON as a string, and in it, {error}") from None
        if is_list(value := unwrapped(value)):
            return list(value)
        if isinstance(value, Mapping) and len(value) > 1 and not self._names_an_item(field, value):
            raise self.refuse(field, "must be a list, not a map from names; write [{…}, {…}]")
        if isinstance(value, Mapping | Record) or (isinstance(value, str) and field == "questions"):
            return [value]
        if value is not None:
            raise self.refuse(field, f'must be a list, like ["a", "b"], not {describe(value)}')
        return []

    def _names_an_item(self, field: str, value: Mapping[Any, Any]) -> bool:
        aliases = ALIASES[LISTS[field]] if field in LISTS else {}
        return any(fold_name(str(key)) in aliases for key in value)

    def _text(self, field: str, value: object) -> str | None:
        if isinstance(value, list | tuple) and all(isinstance(line, str) for line in value):
            value = "\n".join(value)
        if value is None:
            return None
        if not isinstance(value, str | int | float):
            raise self.refuse(field, f"must be text, not {describe(value)}")
        if isinstance(value, str) and len(value) > 2 * MAX_FIELD_BYTES:
            raise self.refuse(field, TOO_LONG)  # Cleaning would copy it, and at most halve it.
        text = clean(value)
        if len(text) > MAX_FIELD_BYTES or (not text.isascii() and len(text.encode()) > MAX_FIELD_BYTES):
            raise self.refuse(field, TOO_LONG)
        return text if text.strip() else None


def unwrapped(value: object) -> object:
    """Models that write calls as XML send a list as `{"item": […]}`, and a list of one as `{"item": …}`."""
    while isinstance(value, Mapping) and len(value) == 1:
        ((name, inner),) = value.items()
        name = fold_name(str(name))
        is_wrapper = name == "item" or (name in _LIST_WRAPPERS and is_list(inner))
        if not is_wrapper:
            break
        value = inner if is_list(inner) or isinstance(inner, Mapping) else [inner]
    return value


def is_list(value: object) -> TypeGuard[Sequence[object]]:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def clean(value: str | float) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return well_formed(text).replace("\r\n", "\n").replace("\r", " ")


def decoded(text: str) -> object:
    """The value of JSON text, even if it was encoded more than once."""
    value = load(text)
    while isinstance(value, str) and _looks_encoded(value):
        value = load(value)
    return value


def _looks_encoded(text: str) -> bool:
    """`["a"]` does, and `[urgent] Which one?` does not."""
    start = "".join(text[:400].split())
    if start.startswith(("//", "/*")):
        return '{"' in start
    if start.startswith("{") and ":" in start and start[1 : start.index(":")].isidentifier():
        return True  # A name with no quotes, as in {question: "…"}.
    return start.startswith(_JSON_STARTS)


def excerpt(text: str) -> str:
    if len(text) > _LONGEST_EXCERPT:
        text = text[: _LONGEST_EXCERPT - 1] + "…"
    return well_formed(text)


def describe(value: object) -> str:
    """A value as a message names it."""
    if isinstance(value, str):
        return f'"{excerpt(value)}"'
    if isinstance(value, int | float):
        return excerpt(clean(value))
    if value is None:
        return "null"
    if is_list(value):
        return "a list"
    return "an object" if isinstance(value, Mapping) else f"a {type(value).__name__}"


def _is_absent(value: object) -> bool:
    return value is None or value == "" or (isinstance(value, str) and value.isspace())


def _has_content(value: object, level: str) -> bool:
    if isinstance(value, str | list | tuple | dict):
        return len(value) > 0
    if value is False and level == "option":  # It would stand under every option, and say nothing of any.
        return False
    return isinstance(value, int | float)


def _is_timeout(name: str) -> bool:
    return field_named("request", fold_name(name)).startswith("timeout")


def _why_unknown(name: str, level: str, *, is_shown: bool) -> str:
    fate = "only shown as text" if is_shown else "ignored"
    for home, words in (("request", "the request"), ("question", "each question"), ("option", "each option")):
        if field_named(home, fold_name(name)):
            return f"{fate} here; it belongs in {words}"
    if near := nearest(name, (field.name for field in FIELDS[level] if field is not UNREAD)):
        return f'unknown field, {fate}; did you mean "{near}"?'
    return f"unknown field, {fate}"
