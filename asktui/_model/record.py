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


class Record(_Typed):
    """Subclasses list their fields as annotations, with optional defaults, after those they inherit."""

    _fields: ClassVar[tuple[str, ...]] = ()
    _defaults: ClassVar[dict[str, object]] = {}

    def __init_subclass__(cls) -> None:
        if not cls.__annotations__:
            return
        own = (name for name, kind in cls.__annotations__.items() if "ClassVar" not in str(kind))
        cls._fields = tuple(dict.fromkeys((*cls._fields, *own)))
        cls.__match_args__ = cls._fields  # type: ignore[assignment,misc]
        cls._defaults = cls._defaults | {name: vars(cls)[name] for name in cls._fields if name in vars(cls)}

    def __init__(self, *values: Any, **named: Any) -> None:
        if not named and len(values) == len(self._fields):  # The quick way, for what is made by the thousand.
            vars(self).update(zip(self._fields, values, strict=True))
            return
        given = dict(zip(self._fields, values, strict=False), **named)
        fields = self._defaults | given
        too_many = len(values) + len(named) > len(given)
        if too_many or fields.keys() != set(self._fields):
            missing_or_unknown = fields.keys() ^ set(self._fields)
            wrong = ", ".join(sorted(missing_or_unknown)) or "the number of values"
            raise TypeError(f"{type(self).__name__} takes {', '.join(self._fields)}; check {wrong}")
        vars(self).update(fields)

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
