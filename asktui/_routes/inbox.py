"""The route through a running `asktui inbox`."""

from asktui._config.setting_table import Settings
from asktui._frontends.call import Call
from asktui._result.model import Unavailable
from asktui._routes.posted import open_spool, post
from asktui._routes.route import Asked, Route
from asktui._store.spool import INBOX_LOCK
from asktui._terminal.interrupts import Interrupts


class InboxRoute(Route):
    def check(self, settings: Settings) -> None:
        if not open_spool(settings).folder.is_held(INBOX_LOCK):
            raise Unavailable("none is running" + ", so this waits for one" * (settings.via == "inbox"))

    def open(self, call: Call, interrupts: Interrupts) -> Asked:
        if call.settings.via != "inbox":
            self.check(call.settings)
        return post(call)


ROUTE = InboxRoute()
