"""Ask a person something in a terminal.

The names in `__all__`, and those of `asktui.testing`, are the whole public API.
"""

__version__ = "0.1.0"
__all__ = [
    "Answer",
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
    from asktui._python.api import ask, ask_async
    from asktui._request.model import Document, InvalidRequest, Option, Question, Request
    from asktui._result.model import Answer, Comment, Result
else:
    # Imported on first use: the command runs this file before it can take over Ctrl+C.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'asktui' has no attribute {name!r}")
        from importlib import import_module

        models = "_result.model" if name in ("Answer", "Comment", "Result") else "_request.model"
        return getattr(import_module(f"asktui.{'_python.api' if name.startswith('ask') else models}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


del TYPE_CHECKING
