"""`--via stdio`: the host at the other end of the standard streams shows the menus."""

from asktui._frontends.presentation import Call
from asktui._routes.route import Asked, Route
from asktui._routes.tty import AskedHere
from asktui._system.terminal.interrupts import Interrupts


class HostRoute(Route):
    def open(self, call: Call, interrupts: Interrupts) -> Asked:
        return AskedHere(call, None, interrupts)


ROUTE = HostRoute()
