"""The route through a running `asktui inbox`."""

from asktui._frontends.presentation import Call
from asktui._model.result.result import Unavailable
from asktui._model.settings import Settings
from asktui._routes.posted import open_spool, post
from asktui._routes.route import Asked, Route
from asktui._system.store.spool import INBOX_LOCK
from asktui._system.terminal.interrupts import Interrupts


class InboxRoute(Route):
    def check(self, settings: Settings) -> None:
        if not open_spool(settings).folder.is_held(INBOX_LOCK):
            raise Unavailable("none is running" + ", so this waits for one" * (settings.via == "inbox"))

    def open(self, call: Call, interrupts: Interrupts) -> Asked:
        if call.settings.via != "inbox":
            self.check(call.settings)
        return post(call)


ROUTE = InboxRoute()
