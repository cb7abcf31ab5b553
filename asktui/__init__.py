"""Ask a person something in a terminal.

The names in `__all__`, and those of `asktui.testing`, are the whole public API.
"""

__version__ = "0.1.0"
__all__ = [
    "Answer",
    "Attachment",
    "Comment",
    "Document",
    "InvalidRequest",
    "Option",
    "Question",
    "Request",
    "Result",
    "ask",
    "ask_async",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asktui._doors.python.api import ask, ask_async
    from asktui._model.request.request import Document, InvalidRequest, Option, Question, Request
    from asktui._model.result.result import Answer, Attachment, Comment, Result
else:
    # Imported on first use: the command runs this file before it can take over Ctrl+C.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'asktui' has no attribute {name!r}")
        from importlib import import_module

        if name in ("ask", "ask_async"):
            return getattr(import_module("asktui._doors.python.api"), name)
        if name in ("Answer", "Attachment", "Comment", "Result"):
            return getattr(import_module("asktui._model.result.result"), name)
        return getattr(import_module("asktui._model.request.request"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


del TYPE_CHECKING
