"""Edit JSON with comments by splicing its text, so that every other byte stays as it was."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

Key = str | int

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*[\s\S]*?\*/")
_STRING_OR_TRAILING_COMMA = re.compile(rf"{_STRING}|[\[{{]\s*,|,(?=\s*[\]}}])")
_SEPARATORS = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class _Item(NamedTuple):
    """Where a member of an object, or an element of a list, lies in the text."""

    key: Key
    start: int
    value_start: int
    end: int


class Document:
    """A JSON object that may hold comments and trailing commas. Faults are ValueErrors."""

    def __init__(self, text: str) -> None:
        if not _blank_comments(text).strip():
            text = f"{text.rstrip()}\n{{}}\n".lstrip()
        self._load(text)

    def get(self, *path: Key) -> Any:
        """The value at `path`, or None."""
        value = self._data
        for depth, key in enumerate(path):
            if isinstance(value, list) and isinstance(key, int):
                value = value[key] if key < len(value) else None
            elif isinstance(value, dict) and isinstance(key, str):
                value = value.get(key)
            elif value is not None:
                kind = "a list" if isinstance(key, int) else "an object"
                raise ValueError(f"{'.'.join(map(str, path[:depth]))} should be {kind}")
        return value

    def update(self, *path: Key, values: Mapping[str, object]) -> None:
        """Keep the object's other members, or make it. The index just past a list's end appends."""
        if self.get(*path) is None:
            self._set(*path, value=values)
        for key, value in values.items():
            self._set(*path, key, value=value)

    def include(self, *path: Key, item: str) -> None:
        """Add it to the list at `path`, or make the list."""
        items = self._list(*path)
        if item not in items:
            self._set(*path, len(items), value=item)

    def exclude(self, *path: Key, item: str) -> None:
        while item in (items := self._list(*path)):
            self.delete(*path, items.index(item))

    def delete(self, *path: Key) -> bool:
        """Whether it was there. Containers left with nothing in them, not even a comment, go too."""
        item = self._find(*path)
        if item is None:
            return False
        self._cut(item)
        # Of a repeated key only the last counts, so the one before would come back to life.
        while isinstance(path[-1], str) and (item := self._find(*path)):
            self._cut(item)
        parent = self._find(*path[:-1])
        if parent and not self.text[parent.value_start + 1 : parent.end - 1].strip():
            self._load(self.text[: parent.value_start + 1] + self.text[parent.end - 1 :])
            if len(path) > 1:
                self.delete(*path[:-1])
        return True

    def _list(self, *path: Key) -> list[object]:
        self.get(*path, 0)  # Refuses anything but a list.
        return self.get(*path) or []

    def _set(self, *path: Key, value: object) -> None:
        if self.get(*path) == value:
            return
        *parents, key = path
        if self.get(*parents) is None:
            self._set(*parents, value=[value] if isinstance(key, int) else {key: value})
        elif item := self._find(*path):
            rendered = self._render(value, self._indent_at(item.start))
            self._load(self.text[: item.value_start] + rendered + self.text[item.end :])
        else:
            self._append(parents, key, value)

    def _load(self, text: str) -> None:
        self.text = text
        # Both copies keep every offset, so a place in one is the same place in the text.
        self._uncommented = _blank_comments(text)
        self._strict = _STRING_OR_TRAILING_COMMA.sub(
            lambda match: " " if match[0] == "," else match[0], self._uncommented
        )
        try:
            self._data: Any = json.loads(self._strict)
        except json.JSONDecodeError as error:
            hint = " (curly quotes are not JSON)" if text[error.pos :].startswith(("“", "”", "‘")) else ""
            raise ValueError(f"line {error.lineno}, column {error.colno}: {error.msg}{hint}") from error
        if not isinstance(self._data, dict):
            raise ValueError("it should hold a JSON object")

    def _find(self, *path: Key) -> _Item | None:
        self.get(*path)  # Refuses a container of the wrong kind.
        if self.get(*path[:-1]) is None:
            return None
        start = self._strict.index("{")
        found = _Item("", start, start, len(self._strict.rstrip()))
        for key in path:
            items = {item.key: item for item in self._items(found)}
            if key not in items:
                return None
            found = items[key]
        return found

    def _items(self, container: _Item) -> list[_Item]:
        items: list[_Item] = []
        end = container.value_start + 1
        while (start := self._skip_separators(end)) < container.end - 1:
            key, value_start = len(items), start
            if self._strict[container.value_start] == "{":
                key, key_end = _DECODER.raw_decode(self._strict, start)
                value_start = self._skip_separators(key_end)
            _, end = _DECODER.raw_decode(self._strict, value_start)
            items.append(_Item(key, start, value_start, end))
        return items

    def _skip_separators(self, offset: int) -> int:
        match = _SEPARATORS.match(self._strict, offset)
        return match.end() if match else offset

    def _append(self, parents: list[Key], key: Key, value: object) -> None:
        container = self._find(*parents)
        assert container is not None
        items = self._items(container)
        label = "" if isinstance(key, int) else f"{json.dumps(key)}: "
        # After any comment on the last item, which must stay beside that item.
        place = len(self.text[: container.end - 1].rstrip())
        head, tail = self.text[:place], self.text[place:]
        on_one_line = "\n" not in self.text[container.value_start : container.end]
        if items and on_one_line:
            addition = f" {label}{json.dumps(value, ensure_ascii=False)}"
        else:
            outer = self._indent_at(container.start)
            indent = self._indent_at(items[-1].start) if items else outer + self._indent_step()
            addition = f"\n{indent}{label}{self._render(value, indent)}"
            if on_one_line:
                tail = f"\n{outer}{tail.lstrip()}"
        if items and self._comma_after(items[-1]) is not None:
            addition += ","
        elif items:
            head = f"{head[: items[-1].end]},{head[items[-1].end :]}"
        self._load(head + addition + tail)

    def _cut(self, item: _Item) -> None:
        head, tail = self.text[: item.start], self.text[item.end :]
        before = self._uncommented[: item.start].rstrip()
        if (comma := self._comma_after(item)) is not None:
            tail = self.text[item.end : comma] + self.text[comma + 1 :]
        elif before.endswith(","):
            head = head[: len(before) - 1] + head[len(before) :]
        head = head.rstrip(" \t")
        if head.endswith("\n"):
            tail = re.sub(r"\A[ \t]*\r?\n", "", tail)
        self._load(head + tail)

    def _comma_after(self, item: _Item) -> int | None:
        rest = self._uncommented[item.end :].lstrip()
        return len(self.text) - len(rest) if rest.startswith(",") else None

    def _indent_at(self, offset: int) -> str:
        line = self.text[self.text.rfind("\n", 0, offset) + 1 : offset]
        return line[: len(line) - len(line.lstrip())]

    def _indent_step(self) -> str:
        first_indented_key = re.search(r'^[ \t]+(?=")', self.text, re.MULTILINE)
        return first_indented_key[0] if first_indented_key else "  "

    def _render(self, value: object, indent: str) -> str:
        return json.dumps(value, indent=self._indent_step(), ensure_ascii=False).replace("\n", f"\n{indent}")


def _blank_comments(text: str) -> str:
    return _STRING_OR_COMMENT.sub(
        lambda match: match[0] if match[0].startswith('"') else re.sub(r"[^\n]", " ", match[0]), text
    )
