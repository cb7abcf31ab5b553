"""Ask a person something in a terminal.

The names in `__all__`, and those of `asktui.testing`, are the whole public API.
"""

from asktui._api import ask, ask_async
from asktui._model import Answer, InvalidRequest, Option, Question, Request, Result

__version__ = "0.1.0"
__all__ = ["Answer", "InvalidRequest", "Option", "Question", "Request", "Result", "ask", "ask_async"]
