"""Frozen values. `dataclasses` would do, but importing it takes as long as starting Python."""

from __future__ import annotations

# The start-up path spells this flag out, here and elsewhere, to avoid importing `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self, dataclass_transform
else:

    def dataclass_transform(**_: object) -> object:
        return lambda cls: cls


@dataclass_transform(frozen_default=True)
class _Typed:
    """Tells type checkers that subclasses take their annotations as arguments."""


def _is_class_variable(annotation: object) -> bool:
    """Only in a module with postponed annotations, which are strings. Those need no `typing`."""
    return isinstance(annotation, str) and annotation.startswith("ClassVar")


class Record(_Typed):
    """Subclasses list their fields as annotations, with optional defaults, after those they inherit."""

    _fields: ClassVar[tuple[str, ...]] = ()
    _defaults: ClassVar[dict[str, object]] = {}

    def __init_subclass__(cls) -> None:
        if not cls.__annotations__:
            return
        fields = list(cls._fields)
        for name, annotation in cls.__annotations__.items():
            if name not in fields and not _is_class_variable(annotation):
                fields.append(name)
        body = vars(cls)
        cls._fields = tuple(fields)
        cls._defaults = cls._defaults | {name: body[name] for name in fields if name in body}
        cls.__match_args__ = cls._fields  # type: ignore[assignment,misc]

    def __init__(self, *values: Any, **named: Any) -> None:
        """A frame makes hundreds of records, so the usual ones, with no names, are checked by count alone."""
        names = self._fields
        fields = self.__dict__
        if len(values) != len(names):
            fields.update(self._defaults)
        fields.update(zip(names, values))  # noqa: B905  # The keyword would take as long as the rest.
        is_whole = len(fields) == len(names) and len(values) <= len(names)
        if named or not is_whole:
            fields.update(named)
            self._check(len(values), named)

    def _check(self, unnamed: int, named: dict[str, Any]) -> None:
        missing_or_unknown = self.__dict__.keys() ^ self._fields
        is_given_twice = not named.keys().isdisjoint(self._fields[:unnamed])
        if missing_or_unknown or is_given_twice or unnamed > len(self._fields):
            wrong = ", ".join(sorted(missing_or_unknown)) or "the number of values"
            raise TypeError(f"{type(self).__name__} takes {', '.join(self._fields)}; check {wrong}")

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return type(self)(**vars(self) | changes)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen")

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(getattr(self, name) for name in self._fields))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._fields)
        return f"{type(self).__name__}({fields})"
