"""Takes up the wait for a question that an earlier call left open."""

from contextlib import suppress
from functools import partial

from asktui._model.request.request import InvalidRequest
from asktui._model.result.result import Unavailable
from asktui._model.settings import ROUTES, Settings
from asktui._routes.envelope import unseal
from asktui._routes.lifecycle import Pending
from asktui._routes.panes import PaneRoute
from asktui._routes.posted import Launch, Posted
from asktui._routes.route import route_named
from asktui._system.store.spool import spool_of


def resume(ticket: str, settings: Settings) -> Posted:
    """Raises InvalidRequest for a ticket that is not known."""
    try:
        spool = spool_of(settings.state_dir)
        files = spool.find(ticket.strip())
        if files is None and spool.was_emptied_since(ticket.strip()):
            raise ValueError(
                f"it was lost when the state folder {settings.state_dir} was emptied, as by a reboot. "
                "Ask again, and the user gets back what they had entered"
            )
        if files is None:
            raise ValueError("it is mistyped, was collected already, or is over a day old")
        pending = Pending(files)
        pending.rejoin()
        envelope = files.question()
        call = unseal(envelope, {"state_dir": settings.state_dir})
    except OSError as error:
        raise Unavailable(error.strerror) from None
    except ValueError as error:
        raise InvalidRequest(f'there is no question with the ticket "{ticket[:80]}": {error}') from None
    return Posted(
        call, pending, _launch_of(pending.queue, settings), is_patient=bool(envelope.get("patient"))
    )


def _launch_of(queue: str | None, settings: Settings) -> Launch | None:
    """Only a process in the same place as its caller can open its pane again."""
    name = (queue or "").partition("-")[0]
    route = route_named(name) if name in ROUTES else None
    with suppress(Unavailable):
        if isinstance(route, PaneRoute) and route.queue(settings) == queue:
            return partial(route.launch, settings)
    return None
