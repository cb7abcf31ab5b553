"""A scripted model on loopback, in the three dialects that the agents speak."""

import json
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

CLOSING_WORDS = "The model has finished."


@dataclass
class Call:
    """The tool call that the model makes when it reads `cue`, or in its place the words `after`."""

    cue: str
    tool: str
    arguments: dict[str, Any]
    after: str = ""
    made: bool = False
    offered: list[str] = field(default_factory=list)
    result: str | None = None


class Model(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls: list[Call] = []
        self.heard: list[str] = []  # The body of each request.
        self.next_words: list[str] = []  # What it says in its coming turns, in place of the closing words.
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def will_call(self, tool: str, arguments: dict[str, Any], *, after: str = "") -> Call:
        self.calls.append(Call(f"CALL{len(self.calls) + 1}", tool, arguments, after))
        return self.calls[-1]

    def has_heard(self, text: str) -> bool:
        return any(json.dumps(text)[1:-1] in body for body in self.heard)

    def words(self, offered: list[str]) -> str:
        if offered and self.next_words:
            return self.next_words.pop(0)
        return CLOSING_WORDS

    def decide(self, conversation: object, offered: list[str], results: list[Any]) -> tuple[str, Call] | None:
        """The tool's name and the call to make, or None to answer in words."""
        call = self.calls[-1] if self.calls else None
        # A request with no tools is the agent's own housekeeping, such as naming the session.
        if call is None or not offered or (call.after or call.cue) not in json.dumps(conversation):
            return None
        made = [each for each in self.calls if each.made]
        if made and len(results) >= len(made):
            made[-1].result = results[-1] if isinstance(results[-1], str) else json.dumps(results[-1])
        if call.made:
            return None
        call.made, call.offered = True, offered
        ours = (name for name in offered if "asktui" in name and name.endswith(call.tool))
        return next(ours, call.tool), call


def _chat_completions(model: Model, body: dict[str, Any]) -> Iterator[object]:
    offered = [tool["function"]["name"] for tool in body.get("tools", [])]
    results = [message["content"] for message in body["messages"] if message["role"] == "tool"]
    delta: dict[str, object] = {"role": "assistant", "content": CLOSING_WORDS}
    if decision := model.decide(body["messages"], offered, results):
        name, call = decision
        function = {"name": name, "arguments": json.dumps(call.arguments)}
        tool_call = {"index": 0, "id": call.cue, "type": "function", "function": function}
        delta = {"role": "assistant", "tool_calls": [tool_call]}
    yield {"id": "reply", "choices": [{"index": 0, "delta": delta}]}
    reason = "tool_calls" if decision else "stop"
    yield {"id": "reply", "choices": [{"index": 0, "delta": {}, "finish_reason": reason}]}


def _responses(model: Model, body: dict[str, Any]) -> Iterator[object]:
    offered = [
        ".".join(filter(None, (tool.get("name"), inner.get("name"))))
        for tool in body.get("tools", [])
        for inner in tool.get("tools", [{}])
    ]
    results = [item["output"] for item in body["input"] if item.get("type") == "function_call_output"]
    words = [{"type": "output_text", "text": model.words(offered)}]
    item: dict[str, object] = {"type": "message", "role": "assistant", "content": words}
    if decision := model.decide(body["input"], offered, results):
        namespace, _, name = decision[0].rpartition(".")
        item = {
            "type": "function_call",
            "call_id": decision[1].cue,
            "namespace": namespace or None,
            "name": name,
            "arguments": json.dumps(decision[1].arguments),
        }
    yield {"type": "response.created", "response": {"id": "reply"}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": "reply"}}


def _generate_content(model: Model, body: dict[str, Any]) -> Iterator[object]:
    offered = [tool["name"] for group in body.get("tools", []) for tool in group["functionDeclarations"]]
    parts = [part for content in body["contents"] for part in content["parts"]]
    results = [part["functionResponse"]["response"] for part in parts if "functionResponse" in part]
    part: dict[str, object] = {"text": CLOSING_WORDS}
    if decision := model.decide(body["contents"], offered, results):
        part = {"functionCall": {"name": decision[0], "args": decision[1].arguments}}
    yield {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}


_DIALECTS = {
    "/chat/completions": _chat_completions,
    "/responses": _responses,
    ":streamGenerateContent": _generate_content,
}


class _Handler(BaseHTTPRequestHandler):
    server: Model

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.heard.append(json.dumps(body))
        dialect = next((dialect for path, dialect in _DIALECTS.items() if path in self.path), None)
        if dialect is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in dialect(self.server, body):
            self.wfile.write(f"data: {json.dumps(event)}\n\n".encode())

    def log_message(self, format: str, *args: object) -> None:
        """Stderr is kept for failures."""
