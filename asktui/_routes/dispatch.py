"""Takes a call down the first route that can work."""

from __future__ import annotations

from asktui._drivers.call import Call, Host
from asktui._drivers.present import present
from asktui._model import Result, Unavailable
from asktui._routes.own_terminal import ask_here, stdin_is_piped
from asktui._terminal.interrupts import Interrupted, Interrupts
from asktui._wire.results import failure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._drivers.present import Deliver

OWN_ROUTES = ("auto", "tty", "plain")


def ask(call: Call, interrupts: Interrupts, deliver: Deliver, max_wait: float | None = None) -> Result:
    """The result has been handed to `deliver`, once, when this returns."""
    try:
        return _route(call, interrupts, deliver, max_wait)
    except Unavailable as reason:
        result = failure("unavailable", str(reason))
    except Interrupted as interrupted:
        result = failure(interrupted.status)
    result = call.warned(result)
    deliver(result)
    return result


def _route(call: Call, interrupts: Interrupts, deliver: Deliver, max_wait: float | None) -> Result:
    via = call.settings.via
    if via == "stdio":
        return present(call, None, interrupts, Host(), deliver)
    tried = []
    if via in OWN_ROUTES:
        try:
            return ask_here(call, interrupts, deliver)
        except Unavailable as reason:
            # As a standing setting, plain is how the person reads, and other routes can honour it too.
            insisted = via == "tty" or (via == "plain" and "via" in call.settings.flagged)
            if insisted and via == "plain" and stdin_is_piped():
                return present(call, None, interrupts, Host(), deliver)
            if insisted:
                raise Unavailable(f"{via}: {reason}. Run it in a terminal, or use --via auto.") from None
            tried.append(f"tty: {reason}")
    from asktui._routes.remote import post

    return interrupts.blocking(lambda: post(call, tried)).collect(interrupts, deliver, max_wait)
