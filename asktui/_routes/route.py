"""What a route is, and which routes a call may take. `asktui doctor` reads the same list."""

from collections.abc import Sequence

from asktui._model.call import Call
from asktui._model.result.result import Result, Unavailable
from asktui._model.settings import ROUTES, Settings
from asktui._system.terminal.interrupts import Interrupts

WAYS = (
    "To fix this, the user can start the agent with `asktui run AGENT`, or inside tmux or zellij, or run "
    "`asktui inbox` in another terminal."
)
CURE = f"{WAYS} `asktui doctor` tests that."
_FEWEST_COLUMNS = 40
_FEWEST_ROWS = 10
_CALLER_ROWS = 6


# The class of each route in the settings' table: a module here, and a name in it.
_CLASSES = {
    "tty": "own_terminal.OwnTerminal",
    "plain": "own_terminal.PlainLines",
    "stdio": "own_terminal.Host",
    "run": "under_run.UnderRun",
    "tmux": "tmux.Tmux",
    "zellij": "zellij.Zellij",
    "launcher": "windows.Launcher",
    "kitty": "windows.Kitty",
    "wezterm": "windows.WezTerm",
    "inbox": "inbox.InboxRoute",
}
_OWN_STREAMS = ("tty", "plain", "stdio")


class StateFolderUnusable(Unavailable):
    """No route but the caller's own terminal works without it, so it is the one cause worth naming."""


class Asked:
    """A question that a route has taken. This one has its result already."""

    ticket = ""  # While it is open, and can be waited for.
    has_ticket = False  # Someone holds that ticket, so it outlives whoever waits now.
    unsent: Sequence[str] = ()  # For the person's transcript, and never for the agent.
    reached = False  # It is put before the person, or in their queue.
    leaves_secrets = False  # The caller may have their files' paths, even if the draft is to stay.

    def __init__(self, result: Result | None = None) -> None:
        self._result = result

    def show(self) -> None:
        """Where this very process shows the dialog, runs it to its end."""

    def poll(self) -> Result | None:
        return self._result

    def detach(self) -> None:
        """Stay open after this process has ended."""

    def close(self, *, delivered: bool) -> None:
        """Take it off the screen, if it is there. `delivered` says that its result has reached the caller."""


class Route:
    def check(self, settings: Settings) -> None:
        """Raises Unavailable, with the reason, where it would not reach the person now."""

    def open(self, call: Call, interrupts: Interrupts) -> Asked:
        """Raises Unavailable, with the reason."""
        raise NotImplementedError


def route_named(name: str) -> Route:
    """Only the module of a route that is tried is loaded."""
    module_name, _, class_name = _CLASSES[name].partition(".")
    module = __import__(f"asktui._routes.{module_name}", fromlist=[class_name])
    route: Route = getattr(module, class_name)()
    return route


def routes_for(settings: Settings, *, may_draw: bool = True) -> list[str]:
    """A server may not draw on its own terminal, or write to its own streams."""
    via = settings.via
    # As a standing setting, plain is how the person reads, and every route can honour it.
    any_will_do = via == "auto" or (via == "plain" and "via" not in settings.flagged)
    if any_will_do or (via in _OWN_STREAMS and not may_draw):
        return [name for name in ROUTES if may_draw or name not in _OWN_STREAMS]
    return [via]


def reach(call: Call, interrupts: Interrupts, *, may_draw: bool) -> Asked:
    """Take the first route that works. Raises Unavailable, with each one's reason and the cure."""
    names = routes_for(call.settings, may_draw=may_draw)
    reasons = []
    for name in names:
        try:
            return route_named(name).open(call, interrupts)
        except StateFolderUnusable as reason:
            raise Unavailable(f"No dialog can open: {reason}.") from None
        except Unavailable as reason:
            reasons.append(f"{name}: {reason}")
    cure = " Run it in a terminal, or use --via auto." if names[-1] in _OWN_STREAMS else f"\n{CURE}"
    raise Unavailable(f"{'; '.join(reasons)}.{cure}")


def height_beneath(columns: int, rows: int) -> int | None:
    """Enough for a typical question, with a few of its caller's lines in view above.

    None where both cannot fit.
    """
    three_fifths = rows * 3 // 5
    height = min(max(three_fifths, 16), 30)
    if rows - height <= _CALLER_ROWS or columns < _FEWEST_COLUMNS:
        return None
    return height


def fitted_height(needed: int, shared: int) -> int | None:
    """A dialog's part of the rows that it shares with its caller. None where both cannot fit."""
    most = shared - _CALLER_ROWS
    if most < _FEWEST_ROWS:
        return None
    return min(max(needed, _FEWEST_ROWS), most)
