"""Which options match what was typed after `/`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from asktui._model import Option


class Filter:
    """An option matches when its label or description holds every word, in any case."""

    def __init__(self, options: Sequence[Option]) -> None:
        self._texts = [f"{option.label}\n{option.description or ''}".casefold() for option in options]
        self._query = ""
        self.matches: Sequence[int] = range(len(options))

    def search(self, query: str) -> bool:
        """Whether the query differs from the last."""
        query, texts = query.casefold(), self._texts
        if query == self._query:
            return False
        matches = self.matches if query.startswith(self._query) else range(len(texts))
        for word in query.split():
            matches = [index for index in matches if word in texts[index]]
        self._query, self.matches = query, matches
        return True
