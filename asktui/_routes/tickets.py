"""Takes up the wait for a question that an earlier call left open."""

from contextlib import suppress
from functools import partial

from asktui._model.request.request import InvalidRequest
from asktui._model.result.result import Unavailable
from asktui._model.settings import ROUTES, Settings
from asktui._routes.envelope import unseal
from asktui._routes.panes import PaneRoute
from asktui._routes.posted import Launch, Posted
from asktui._routes.route import route_named
from asktui._system.store.spool import spool_of


def resume(ticket: str, settings: Settings) -> Posted:
    """Raises InvalidRequest for a ticket that is not known."""
    try:
        spool = spool_of(settings.state_dir)
        pending = spool.find(ticket.strip())
        if pending is None:
            raise ValueError("it is mistyped, was collected already, or is over a day old")
        pending.attend()
        with suppress(OSError):  # An answer can be collected from a full disk.
            pending.mark("rejoined")
        envelope = pending.question()
        call = unseal(envelope, {"state_dir": settings.state_dir})
    except OSError as error:
        raise Unavailable(error.strerror) from None
    except ValueError as error:
        raise InvalidRequest(f'there is no question with the ticket "{ticket[:80]}": {error}') from None
    return Posted(call, spool, pending, _launch_of(pending.queue, settings), envelope)


def _launch_of(queue: str | None, settings: Settings) -> Launch | None:
    """Only a process in the same place as its caller can open its pane again."""
    name = (queue or "").partition("-")[0]
    with suppress(Unavailable):
        if (
            name in ROUTES
            and isinstance(route := route_named(name), PaneRoute)
            and route.queue(settings) == queue
        ):
            return partial(route.launch, settings)
    return None
