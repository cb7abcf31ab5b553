"""Which routes a call may take, in order. `asktui doctor` reads the same list."""

from __future__ import annotations

from asktui._config.setting_table import ROUTES, Settings
from asktui._frontends.call import Call
from asktui._result.model import Unavailable
from asktui._routes.route import CURE, Asked, Route
from asktui._terminal.interrupts import Interrupts

_OWN_STREAMS = ("tty", "plain", "stdio")


def route_named(name: str) -> Route:
    route: Route = __import__(f"asktui._routes.{name}", fromlist=["ROUTE"]).ROUTE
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
    names, reasons = routes_for(call.settings, may_draw=may_draw), []
    for name in names:
        try:
            return route_named(name).open(call, interrupts)
        except Unavailable as reason:
            reasons.append(f"{name}: {reason}")
    cure = " Run it in a terminal, or use --via auto." if names[-1] in _OWN_STREAMS else f"\n{CURE}"
    raise Unavailable(f"{'; '.join(reasons)}.{cure}")
