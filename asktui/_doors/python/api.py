"""`ask` and `ask_async`."""

from collections.abc import Mapping, Sequence

from asktui._doors.python.parent import Child
from asktui._model.request.request import Question, Request
from asktui._model.result.result import Result

AnyRequest = Request | Question | Mapping[str, object] | Sequence[object] | str


def ask(request: AnyRequest, **settings: object) -> Result:
    """Show the request to the person, and block until there is a result.

    `settings` are the command's, in snake case: `timeout=30`, `bell=False`, `via="tmux"`.
    With `max_wait`, a question in a pane or an inbox can come back `pending`.
    Raises `InvalidRequest` for a bad request, and `TypeError` or `ValueError` for a bad setting.
    Every other ending, a cancel included, is a `Result` with its `status`.
    """
    with Child(request, settings) as child:
        return child.wait()


async def ask_async(request: AnyRequest, **settings: object) -> Result:
    """Like `ask`, without blocking the event loop. Cancelling the task closes the dialog."""
    with Child(request, settings) as child:
        return await child.wait_async()
