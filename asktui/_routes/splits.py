"""What the routes through a terminal's own splits share."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from asktui._model.result.result import Unavailable
from asktui._model.settings import Settings
from asktui._routes.panes import PaneRoute, run_program

# Half of less would not show a typical question.
_FEWEST_ROWS_TO_SPLIT = 30


class SplitRoute(PaneRoute):
    """Opens under the caller, or in a tab of its own where the caller has few rows."""

    def rows(self) -> int:
        """The caller's. Raises Unavailable if the terminal cannot be reached, or no longer has it."""
        raise NotImplementedError

    def opener(self, *, split: bool) -> list[str]:
        """The words that go before a command."""
        raise NotImplementedError

    def check(self, settings: Settings) -> None:
        super().check(settings)
        self.rows()

    def start(self, command: list[str], settings: Settings) -> None:
        run_program(*self.opener(split=self.rows() >= _FEWEST_ROWS_TO_SPLIT), "--", *command)


def rows_of(caller: str, listing: list[str], panes: Callable[[Any], Iterable[tuple[int, int]]]) -> int:
    """`panes` gives each one's id and rows, from the JSON that the command `listing` prints."""
    try:
        rows = {str(pane): int(count) for pane, count in panes(json.loads(run_program(*listing)))}
    except (ValueError, KeyError, TypeError):
        raise Unavailable(f"{listing[0]} gave a list of its panes that cannot be read") from None
    if caller not in rows:
        raise Unavailable(f"the pane {caller} is gone")
    return rows[caller]
