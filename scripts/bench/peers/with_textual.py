"""A request's options as a textual option list, beside the current one's highlighted preview."""

import json
import sys

from textual.app import App, ComposeResult
from textual.containers import Horizontal
from textual.widgets import OptionList, Static

with open(sys.argv[1]) as file:
    request = json.load(file)
request = request.get("questions", [request])[0]


class Ask(App[int]):
    CSS = "OptionList { width: 40; height: 100%; } #preview { width: 1fr; }"
    BINDINGS = [("escape", "quit")]  # noqa: RUF012

    def compose(self) -> ComposeResult:
        yield Static(request["question"])
        with Horizontal():
            yield OptionList(*(option["label"] for option in request["options"]))
            yield Static(id="preview")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        option = request["options"][event.option_index]
        if "preview" in option:
            from rich.syntax import Syntax

            code = option["preview"].removeprefix("```python\n").removesuffix("```")
            self.query_one("#preview", Static).update(Syntax(code, "python"))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.exit(event.option_index)


print(Ask().run())
