"""Edits JSON with comments by splicing its text, so that every other byte stays as it was.

To parse the file and write it out again would lose the person's comments and layout. Yet `json`
can say where each value lies, if it is given a copy with spaces in place of all that it would refuse:

    text          {"a": 1, /* why */ "b": [2,],}
    uncommented   {"a": 1,           "b": [2,],}
    strict        {"a": 1,           "b": [2 ] }

All three are equally long, so an offset in one is the same place in the others. Values are found in
`strict`, commas in `uncommented`, and the edit is made in `text`. After each edit all three are made
anew, which also proves that the result is still JSON.
"""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

Key = str | int  # A member's name, or an index in a list. A path is a row of these, from the top.

# Strings are matched too, only to be passed over: the `//` in "http://a" starts no comment.
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT = r"//[^\n]*|/\*[\s\S]*?\*/"
_LEADING_COMMA = r"[\[{]\s*,"  # Also passed over, so that `{,}` stays a fault.
_TRAILING_COMMA = r",(?=\s*[\]}])"
_STRING_OR_COMMENT = re.compile(f"{_STRING}|{_COMMENT}")
_STRING_OR_COMMA = re.compile(f"{_STRING}|{_LEADING_COMMA}|{_TRAILING_COMMA}")
_SEPARATORS = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class _Item(NamedTuple):
    """Where a member of an object, or an element of a list, lies in the text.

    In `"b": [2]`, `start` is at the first quote, `value_start` at `[`, and `end` just after `]`.
    """

    key: Key
    start: int
    value_start: int
    end: int

    @property
    def inner_start(self) -> int:
        """Just after the opening bracket, if the value is an object or a list."""
        return self.value_start + 1

    @property
    def inner_end(self) -> int:
        """At the closing bracket."""
        return self.end - 1


class JsoncEditor:
    """A JSON object that may hold comments and trailing commas. Faults are ValueErrors."""

    def __init__(self, text: str) -> None:
        if not _blank_comments(text).strip():  # Empty, or nothing but comments.
            text = (text.rstrip() + "\n{}\n").lstrip()
        self._load(text)

    def get(self, *path: Key) -> Any:
        """The value at `path`, or None. A container of the wrong kind on the way there is a fault."""
        value = self._data
        for depth, key in enumerate(path):
            if value is None:
                return None
            if isinstance(key, int):
                if not isinstance(value, list):
                    raise ValueError(f"{_dotted(path[:depth])} should be a list")
                value = value[key] if key < len(value) else None
            else:
                if not isinstance(value, dict):
                    raise ValueError(f"{_dotted(path[:depth])} should be an object")
                value = value.get(key)
        return value

    def update(self, *path: Key, values: Mapping[str, object]) -> None:
        """Keeps the object's other members, or makes it. The index just past a list's end appends."""
        if self.get(*path) is None:
            self._set(*path, value=values)
        for key, value in values.items():
            self._set(*path, key, value=value)

    def include(self, *path: Key, item: str) -> None:
        """Adds it to the list at `path`, or makes the list."""
        items = self._list_at(*path)
        if item not in items:
            self._set(*path, len(items), value=item)

    def exclude(self, *path: Key, item: str) -> None:
        while item in self._list_at(*path):
            self.delete(*path, self._list_at(*path).index(item))

    def delete(self, *path: Key) -> bool:
        """Whether it was there. Containers left with nothing in them, not even a comment, go too."""
        item = self._find(*path)
        if item is None:
            return False
        self._cut(item)
        *parent_path, key = path
        if isinstance(key, str):
            # Of a repeated key only the last counts, so the one before would come back to life.
            while earlier := self._find(*path):
                self._cut(earlier)
        self._drop_if_empty(*parent_path)
        return True

    # Finding

    def _load(self, text: str) -> None:
        self.text = text
        self._uncommented = _blank_comments(text)
        self._strict = _blank_trailing_commas(self._uncommented)
        try:
            self._data: Any = json.loads(self._strict)
        except json.JSONDecodeError as error:
            message = f"line {error.lineno}, column {error.colno}: {error.msg}"
            if text.startswith(("“", "”", "‘"), error.pos):
                message += " (curly quotes are not JSON)"
            raise ValueError(message) from error
        if not isinstance(self._data, dict):
            raise ValueError("it should hold a JSON object")

    def _list_at(self, *path: Key) -> list[object]:
        items = self.get(*path)
        if items is None:
            return []
        if not isinstance(items, list):
            raise ValueError(f"{_dotted(path)} should be a list")
        return items

    def _find(self, *path: Key) -> _Item | None:
        """With an empty path, the outermost object."""
        self.get(*path)  # Refuses a container of the wrong kind.
        if self.get(*path[:-1]) is None:
            return None
        start = self._strict.index("{")
        found = _Item(key="", start=start, value_start=start, end=len(self._strict.rstrip()))
        for key in path:
            items = {item.key: item for item in self._items_in(found)}
            if key not in items:
                return None
            found = items[key]
        return found

    def _items_in(self, container: _Item) -> list[_Item]:
        """`raw_decode` reads one value from an offset, and tells where that value ends."""
        is_object = self._strict[container.value_start] == "{"
        items: list[_Item] = []
        start = self._skip_separators(container.inner_start)
        while start < container.inner_end:
            if is_object:
                key, key_end = _DECODER.raw_decode(self._strict, start)
                value_start = self._skip_separators(key_end)
            else:
                key = len(items)
                value_start = start
            _, end = _DECODER.raw_decode(self._strict, value_start)
            items.append(_Item(key, start, value_start, end))
            start = self._skip_separators(end)
        return items

    def _skip_separators(self, offset: int) -> int:
        separators = _SEPARATORS.match(self._strict, offset)
        assert separators is not None  # The pattern also matches nothing at all.
        return separators.end()

    def _comma_before(self, item: _Item) -> int | None:
        before = self._uncommented[: item.start].rstrip()
        return len(before) - 1 if before.endswith(",") else None

    def _comma_after(self, item: _Item) -> int | None:
        after = self._uncommented[item.end :].lstrip()
        return len(self.text) - len(after) if after.startswith(",") else None

    # Splicing

    def _set(self, *path: Key, value: object) -> None:
        if self.get(*path) == value:
            return
        *parent_path, key = path
        if self.get(*parent_path) is None:
            new_parent = [value] if isinstance(key, int) else {key: value}
            self._set(*parent_path, value=new_parent)
        elif item := self._find(*path):
            rendered = self._render(value, self._indent_at(item.start))
            self._load(self.text[: item.value_start] + rendered + self.text[item.end :])
        else:
            parent = self._find(*parent_path)
            assert parent is not None
            self._append(parent, key, value)

    def _append(self, container: _Item, key: Key, value: object) -> None:
        """Adds a last item, in the style of those before it. A comment stays beside its own item:

        {                     {
          "a": 1 // why   ->    "a": 1, // why         {"a": 1}   ->  {"a": 1, "b": 2}
        }                       "b": 2                 {"a": 1,}  ->  {"a": 1, "b": 2,}
                              }
        """
        items = self._items_in(container)
        label = "" if isinstance(key, int) else f"{json.dumps(key)}: "
        on_one_line = "\n" not in self.text[container.value_start : container.end]
        head = self.text[: container.inner_end].rstrip()
        tail = self.text[len(head) :]

        if not items:
            outer_indent = self._indent_at(container.start)
            indent = outer_indent + self._indent_step()
            addition = f"\n{indent}{label}{self._render(value, indent)}"
            if on_one_line:  # `{}` opens up, and its closing bracket gets a line of its own.
                tail = f"\n{outer_indent}{tail.lstrip()}"
            self._load(head + addition + tail)
            return

        last = items[-1]
        if on_one_line:
            addition = f" {label}{json.dumps(value, ensure_ascii=False)}"
        else:
            indent = self._indent_at(last.start)
            addition = f"\n{indent}{label}{self._render(value, indent)}"
        if self._comma_after(last) is None:
            head = head[: last.end] + "," + head[last.end :]
        else:
            addition += ","
        self._load(head + addition + tail)

    def _cut(self, item: _Item) -> None:
        """Undoes `_append`: takes the item, one comma, and its line if nothing else is on that."""
        head = self.text[: item.start]
        tail = self.text[item.end :]
        if (comma := self._comma_after(item)) is not None:
            tail = self.text[item.end : comma] + self.text[comma + 1 :]
        elif (comma := self._comma_before(item)) is not None:
            head = self.text[:comma] + self.text[comma + 1 : item.start]
        head = head.rstrip(" \t")
        if head.endswith("\n"):
            tail = re.sub(r"\A[ \t]*\r?\n", "", tail)
        self._load(head + tail)

    def _drop_if_empty(self, *path: Key) -> None:
        """The outermost object cannot go, and only closes up to `{}`."""
        container = self._find(*path)
        if container is None or self.text[container.inner_start : container.inner_end].strip():
            return
        self._load(self.text[: container.inner_start] + self.text[container.inner_end :])
        if path:
            self.delete(*path)

    # Layout

    def _indent_at(self, offset: int) -> str:
        line_start = self.text.rfind("\n", 0, offset) + 1
        line = self.text[line_start:offset]
        return line.removesuffix(line.lstrip())

    def _indent_step(self) -> str:
        """One level, as this file has it."""
        before_first_key = re.search(r'^[ \t]+(?=")', self.text, re.MULTILINE)
        return before_first_key[0] if before_first_key else "  "

    def _render(self, value: object, indent: str) -> str:
        rendered = json.dumps(value, indent=self._indent_step(), ensure_ascii=False)
        return rendered.replace("\n", f"\n{indent}")


def _dotted(path: tuple[Key, ...]) -> str:
    return ".".join(str(key) for key in path)


def _blank_comments(text: str) -> str:
    def blank(match: re.Match[str]) -> str:
        if match[0].startswith('"'):
            return match[0]
        return re.sub(r"[^\n]", " ", match[0])  # New lines stay, so that a fault names the right line.

    return _STRING_OR_COMMENT.sub(blank, text)


def _blank_trailing_commas(text: str) -> str:
    def blank(match: re.Match[str]) -> str:
        return " " if match[0] == "," else match[0]

    return _STRING_OR_COMMA.sub(blank, text)
