"""`asktui mcp`, as the SDK's client sees it on both protocol versions, with dialogs in a real tmux."""

import json
import subprocess
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import anyio
import jsonschema
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.shared.exceptions import MCPError
from mcp_types import ElicitResult, ErrorData, Implementation

from asktui._agents.description import FIELD_HINTS
from asktui._doors.mcp import tools
from asktui._doors.mcp.client_forms import TOO_QUICK_FOR_A_PERSON
from asktui._doors.mcp.waiter import patience
from asktui._model.request.fields import FIELDS
from tests.agents.helpers import ASKTUI, PATIENCE_SECONDS, STORAGE, Tmux, bare_environment
from tests.agents.mcp_judge import Judge
from tests.unit.support import sample

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def tmux(tmp_path):
    with Tmux(tmp_path) as server:
        yield server


@asynccontextmanager
async def judged(server):
    """The SDK's transport, with a judge listening in."""
    judge = Judge()
    to_client, for_client = anyio.create_memory_object_stream(100)
    from_client, for_server = anyio.create_memory_object_stream(100)

    async def relay(source, listen, sink):
        async with sink:
            async for item in source:
                listen(item.message.model_dump(by_alias=True, exclude_unset=True))
                with suppress(anyio.BrokenResourceError):
                    await sink.send(item)

    async with stdio_client(server) as (from_server, to_server), anyio.create_task_group() as relays:
        relays.start_soon(relay, from_server, judge.server_sent, to_client)
        relays.start_soon(relay, for_server, judge.client_sent, to_server)
        with for_client, from_client, for_server:
            yield for_client, from_client
        relays.cancel_scope.cancel()


@pytest.fixture(params=["2025-11-25", "2026-07-28"])
def connect(request, tmp_path):
    @asynccontextmanager
    async def connected(*flags, tmux=None, cwd=None, **options):
        environment = tmux.environment if tmux else bare_environment(tmp_path)
        server = StdioServerParameters(
            command=ASKTUI[0], args=[*ASKTUI[1:], "mcp", *flags], env=environment, cwd=cwd
        )
        mode = "legacy" if request.param == "2025-11-25" else "auto"
        async with Client(
            judged(server), mode=mode, read_timeout_seconds=PATIENCE_SECONDS, **options
        ) as client:
            assert client.protocol_version == request.param
            yield client

    return connected


async def see(tmux, text):
    await anyio.to_thread.run_sync(tmux.see, text)


async def call_while_pressing(client, tmux, arguments, *keys, **options):
    async def person():
        await see(tmux, "Chat about this")
        tmux.press(*keys)

    async with anyio.create_task_group() as group:
        group.start_soon(person)
        reply = await client.call_tool("ask", arguments, **options)
    await anyio.to_thread.run_sync(tmux.see_dialog_close)
    return reply


async def test_its_tools_and_their_errors(connect):
    async with connect() as client:
        listed = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert list(listed) == ["ask", "wait_for_answer"]
        assert "questions" in listed["ask"].input_schema["properties"]
        for tool in listed.values():
            assert (tool.annotations.read_only_hint, tool.annotations.open_world_hint) == (True, False)
            assert tool.meta["anthropic/alwaysLoad"] is True
            assert tool.meta["anthropic/maxResultSizeChars"] == 500_000

        for name, arguments, status, words in [
            ("ask", STORAGE, "unavailable", "question was never shown"),
            (
                "ask",
                {"questions": [{"question": "?", "options": [{}]}]},
                "invalid",
                "questions[0].options[0]",
            ),
            ("ask", None, "invalid", "questions"),
            ("wait_for_answer", {}, "invalid", "ticket"),
            ("wait_for_answer", {"ticket": "../unknown"}, "invalid", "ticket"),
        ]:
            reply = await client.call_tool(name, arguments)
            assert reply.is_error
            assert reply.structured_content["status"] == status
            assert words in reply.content[0].text

        with pytest.raises(MCPError, match="no tool 'tell'; use ask or wait_for_answer") as refusal:
            await client.call_tool("tell", {})
        assert refusal.value.code == -32602


async def test_its_instructions_claim_the_job(connect):
    async with connect() as client:
        assert "`ask` tool. Use it in place of any built-in question tool" in client.instructions


def test_the_tool_list_is_small_and_offers_every_field():
    text = json.dumps({"tools": tools.listed()}, separators=(",", ":"))
    assert len(text.encode()) < 5_400
    for level, fields in FIELDS.items():
        offered = {field.name for field in fields if field.schema} - {
            "unknownFields"
        }  # Only asktui fills it.
        assert all(f'"{name}":' in text for name in offered)
        assert all(name in offered and hint in text for name, hint in FIELD_HINTS.get(level, {}).items())


async def test_its_schema_admits_other_spellings_since_some_clients_enforce_it(connect):
    async with connect() as client:
        schema = jsonschema.Draft202012Validator((await client.list_tools()).tools[0].input_schema)
    assert schema.is_valid({"questions": [{"question": "?", "recommended": [0, "B"], "multi": "true"}]})
    assert schema.is_valid(STORAGE)
    assert schema.is_valid({"question": "Which?", "choices": ["A"]})
    assert schema.is_valid(
        {"questions": [{"prompt": "Which?", "options": ["A"], "recommended": "A"}, "Why?"]}
    )
    assert schema.is_valid({"questions": json.dumps(STORAGE["questions"]), "timeoutSeconds": "5"})


async def test_a_person_answers_and_cancels_in_a_pane(connect, tmux):
    progress = []

    async def on_progress(seconds, _total, message):
        progress.append((seconds % 1, message))

    async with connect(tmux=tmux) as client:
        reply = await call_while_pressing(client, tmux, STORAGE, "2", progress_callback=on_progress)
        assert not reply.is_error
        assert [part.text for part in reply.content] == ["User selected: PostgreSQL"]
        assert reply.structured_content["answers"][0]["values"] == ["pg"]
        assert progress[0] == (0, "Waiting for the user")

        lenient = {"prompt": "Which?", "choices": '["Mint", "Chai"]', "timeout": 5}
        reply = await call_while_pressing(client, tmux, lenient, "1")
        assert reply.content[0].text == "User selected: Mint"
        assert len(reply.structured_content["warnings"]) == 1

        reply = await call_while_pressing(client, tmux, STORAGE, "Escape")
        assert not reply.is_error
        assert reply.structured_content["status"] == "cancelled"


async def test_a_ticket_outlasts_its_call_but_not_its_client(connect, tmux):
    async with connect("--max-wait", "0.2", tmux=tmux) as client:
        reply = await client.call_tool("ask", STORAGE)
        ticket = reply.structured_content["ticket"]
        assert not reply.is_error
        assert f"`wait_for_answer` with the ticket {ticket}" in reply.content[0].text
        reply = await client.call_tool("wait_for_answer", {"ticket": ticket})
        assert reply.structured_content["status"] == "pending"
        await see(tmux, "PostgreSQL")
        tmux.press("2")
        tmux.see_dialog_close()
        reply = await client.call_tool("wait_for_answer", {"ticket": ticket})
        assert reply.content[0].text == "User selected: PostgreSQL"

        await client.call_tool("ask", STORAGE)
        await see(tmux, "PostgreSQL")
    tmux.see_dialog_close()


async def test_cancelling_the_call_closes_the_dialog(connect, tmux):
    async with connect(tmux=tmux) as client:
        async with anyio.create_task_group() as group:
            group.start_soon(client.call_tool, "ask", STORAGE)
            await see(tmux, "PostgreSQL")
            group.cancel_scope.cancel()
        await anyio.to_thread.run_sync(tmux.see_dialog_close)
        reply = await call_while_pressing(client, tmux, STORAGE, "1")
        assert reply.content[0].text == "User selected: SQLite"


async def test_it_collects_a_ticket_of_the_command(connect, tmux):
    command = [*ASKTUI, json.dumps(STORAGE), "--via", "tmux", "--max-wait", "0.1"]
    ticket = json.loads(subprocess.run(command, env=tmux.environment, capture_output=True).stdout)["ticket"]
    tmux.see("PostgreSQL")
    tmux.press("2")
    async with connect(tmux=tmux) as client:
        reply = await client.call_tool("wait_for_answer", {"ticket": ticket})
    assert reply.content[0].text == "User selected: PostgreSQL"


class Forms:
    """A client's side of its forms. Each response is an action, or the content by the fields' titles."""

    def __init__(self, name="any"):
        self.options = {
            "elicitation_callback": self._fill_in,
            "client_info": Implementation(name=name, version="1"),
        }

    async def ask(self, client, request, *responses, seen=False):
        self.responses, self.shown, self._seen = list(responses), [], seen
        result = (await client.call_tool("ask", request)).structured_content
        assert not self.responses
        return result

    async def _fill_in(self, _context, form):
        self.message = form.message
        fields = form.requested_schema["properties"]
        self.shown.append({field["title"]: field for field in fields.values()})
        if self._seen:
            await anyio.sleep(TOO_QUICK_FOR_A_PERSON)
        if isinstance(response := self.responses.pop(0), str):
            return ElicitResult(action=response)
        names = {field["title"]: name for name, field in fields.items()}
        return ElicitResult(
            action="accept", content={names[title]: value for title, value in response.items()}
        )


OTHER, SQLITE, CHAI = "Other (type your own)", "SQLite (Recommended)", "Chai (Recommended)"
TEA = {"id": "tea", "question": "Which tea?", "options": ["Mint", "Chai"], "multi": True, "recommended": 1}
SEVERAL = {"questions": [*STORAGE["questions"], TEA, {"id": "name", "question": "Name?"}]}


async def test_with_no_route_the_clients_form_has_one_field_a_question(connect):
    forms = Forms()
    async with connect(**forms.options) as client:
        result = await forms.ask(client, SEVERAL, {"storage": "PostgreSQL", "tea": [CHAI, "Mint"]})
        assert result["text"] == "User answers:\nstorage: PostgreSQL\ntea: [Mint, Chai]\nname: (skipped)"
        (form,) = forms.shown
        assert {title: field.get("default") for title, field in form.items()} == {
            "storage": SQLITE,
            "tea": [CHAI],
            "name": None,
        }
        assert form["storage"]["enum"] == [SQLITE, "PostgreSQL", OTHER]

        first = {"storage": OTHER, "tea": ["Mint", OTHER], "name": "Ada"}
        result = await forms.ask(client, SEVERAL, first, {"storage": "CSV", "tea": " rooibos "})
        assert result["text"] == 'User answers:\nstorage: "CSV"\ntea: [Mint, "rooibos"]\nname: "Ada"'
        assert list(forms.shown[1]) == ["storage", "tea"]

        result = await forms.ask(client, SEVERAL, {"name": "Ada"})
        assert [answer["selected"] for answer in result["answers"]] == [[], [], []]
        assert (await forms.ask(client, STORAGE, {"storage": 7}))["status"] == "error"

        result = await forms.ask(client, {"question": "Password?", "secret": True})
        assert (result["status"], forms.shown) == ("unavailable", [])


async def test_a_form_with_no_lists_has_a_switch_for_each_row_of_a_multi(connect):
    forms = Forms("codex-mcp-client")
    async with connect(**forms.options) as client:
        first = {"tea: Mint": True, f"tea: {CHAI}": False, f"tea: {OTHER}": True}
        (answer,) = (await forms.ask(client, TEA, first, {"tea": "rooibos"}))["answers"]
    assert (answer["selected"], answer["custom"]) == (["Mint"], ["rooibos"])
    assert [field["default"] for field in forms.shown[0].values()] == [False, True, False]


async def test_text_typed_in_a_forms_own_other_is_kept(connect):
    forms = Forms("copilot-cli")
    async with connect(**forms.options) as client:
        storage, tea, _ = (await forms.ask(client, SEVERAL, {"storage": "CSV", "tea": ["Mint", "Sage"]}))[
            "answers"
        ]
        assert (storage["custom"], tea["selected"], tea["custom"]) == (["CSV"], ["Mint"], ["Sage"])
        assert OTHER not in json.dumps(forms.shown)

        closed = {**STORAGE["questions"][0], "allowOther": False}
        (answer,) = (await forms.ask(client, closed, {"storage": "CSV"}))["answers"]
        assert (answer["state"], answer["custom"], answer["note"]) == ("skipped", [], "CSV")


async def test_a_file_of_the_project_is_shown_in_the_form_which_takes_a_note(connect, tmp_path):
    (project := tmp_path / "project").mkdir()
    (project / "plan.md").write_text("# Plan\n\nDrop the cache.\n")
    (tmp_path / "other.md").write_text("Not the project's.")
    (sibling := tmp_path / "project-secrets").mkdir()
    (sibling / "keys.md").write_text("Its folder's name only begins like the project's.")
    (project / "link.md").symlink_to(tmp_path / "other.md")
    forms = Forms()
    async with connect(cwd=project, **forms.options) as client:
        result = await forms.ask(
            client, {"reviewFile": "plan.md"}, {"verdict": "Approve", "Note": "Go slowly"}
        )
        assert forms.message == "plan.md\n\n# Plan\n\nDrop the cache.\n\nDo you approve?"
        assert result["text"] == "User selected: Approve\n  note: Go slowly"

        first = {"verdict": OTHER, "Note": "Why?"}
        result = await forms.ask(
            client, {"reviewFile": str(project / "plan.md")}, first, {"verdict": "Later"}
        )
        assert result["text"] == "User provided custom input: Later\n  note: Why?"

        outside = ["../other.md", str(tmp_path / "other.md"), "link.md"]
        for path in (*outside, "../project-secrets/keys.md", str(sibling / "keys.md")):
            result = await forms.ask(client, {"reviewFile": path})
            assert (result["status"], "outside the project" in result["text"]) == ("invalid", True)


@pytest.mark.parametrize("connect", ["2025-11-25"], indirect=True)
@pytest.mark.parametrize("at_home", [True, False], ids=["home", "root"])
async def test_a_server_in_no_project_reads_no_file(connect, tmp_path, at_home):
    (home := tmp_path / "home").mkdir()
    (home / "plan.md").write_text("# Plan")
    async with connect(cwd=home if at_home else "/") as client:
        result = (await client.call_tool("ask", {"reviewFile": str(home / "plan.md")})).structured_content
    assert (result["status"], 'send its text as "document"' in result["text"]) == ("invalid", True)


async def test_only_a_form_that_was_seen_is_the_persons_word(connect):
    cases = [
        ("decline", "cancelled"),
        ("cancel", "cancelled"),
        ({"storage": SQLITE, "tea": [CHAI]}, "answered"),
        ({}, "answered"),
        ("accept", "unavailable"),
    ]
    forms = Forms()
    async with connect(**forms.options) as client:
        for response, _ in cases:
            assert "question was never shown" in (await forms.ask(client, SEVERAL, response))["text"]

    async def seen(response, status):
        forms = Forms()
        async with connect(**forms.options) as client:
            assert (await forms.ask(client, SEVERAL, response, seen=True))["status"] == status

    async with anyio.create_task_group() as group:  # Each takes a person's time, so all at once.
        for case in cases:
            group.start_soon(seen, *case)


async def test_a_form_keeps_the_requests_warnings_and_is_in_the_history_once(connect, tmp_path):
    forms = Forms()
    async with connect(**forms.options) as client:
        request = STORAGE | {"timeoutSeconds": 30, "colour": "red"}
        result = await forms.ask(client, request, {"storage": OTHER}, {"storage": "CSV"})
    unknown_field, no_countdown = result["warnings"]
    assert "colour" in unknown_field
    assert "no countdown" in no_countdown
    (entry,) = (tmp_path / "home/.local/state/asktui/history/now.jsonl").read_text().splitlines()
    assert "CSV" in entry


@pytest.mark.parametrize("connect", ["2025-11-25"], indirect=True)
async def test_a_slow_form_gets_a_ticket_and_a_refused_one_is_unavailable(connect):
    filled_in = anyio.Event()

    async def fill_in(_context, _form):
        if filled_in.is_set():
            return ErrorData(code=-32603, message="no screen")
        await filled_in.wait()
        return ElicitResult(action="accept", content={"field1": "PostgreSQL"})

    async with connect("--max-wait", "0.2", elicitation_callback=fill_in) as client:

        async def outcome(result):
            while result["status"] == "pending":
                result = (await client.call_tool("wait_for_answer", result)).structured_content
            return result

        result = (await client.call_tool("ask", STORAGE)).structured_content
        assert result["status"] == "pending"
        filled_in.set()
        assert (await outcome(result))["text"] == "User selected: PostgreSQL"
        result = await outcome((await client.call_tool("ask", STORAGE)).structured_content)
        assert result["status"] == "unavailable"
        assert "no screen" in result["text"]


@pytest.mark.parametrize(
    ("client", "limit"),
    [
        ("codex-mcp-client", 300),
        ("gemini-cli-mcp-client", 600),
        ("claude-code", 120),
        ("opencode", 60),
        ("", 60),
    ],
)
def test_pending_comes_shortly_before_a_clients_limit(client, limit):
    assert limit * 0.8 < patience(client, wants_progress=False) < limit


async def test_with_wait_false_the_model_gets_a_ticket_and_collects_a_secrets_path(connect, tmux):
    async with connect(tmux=tmux) as client:
        opened = await client.call_tool("ask", {"question": "Token?", "secretFile": True, "wait": False})
        assert (opened.structured_content["status"], opened.structured_content["warnings"]) == ("pending", [])
        ticket = {"ticket": opened.structured_content["ticket"]}
        assert (
            await client.call_tool("wait_for_answer", ticket | {"wait": "false"})
        ).content == opened.content
        await see(tmux, "Kept in a file")
        tmux.press("swordfish", "Enter")
        answered = await client.call_tool("wait_for_answer", ticket)
    path = answered.structured_content["answers"][0]["secretFile"]
    assert (Path(path).read_text(), path in answered.content[0].text) == ("swordfish", True)
    assert "swordfish" not in answered.model_dump_json()


async def test_what_a_first_form_brought_is_in_the_history_when_the_second_is_declined(connect, tmp_path):
    forms = Forms()
    async with connect(**forms.options) as client:
        wrong = {"name": "billing", "port": "80", "regions": ["Osaka"]}
        result = await forms.ask(client, json.loads(sample("form")), wrong, "decline", seen=True)
    entry = json.loads((tmp_path / "home/.local/state/asktui/history/now.jsonl").read_text())
    assert (result["status"], entry["notSent"]) == ("cancelled", ["billing", "80"])


async def test_a_form_that_breaks_a_rule_comes_again_filled_in_and_ends_in_the_history(connect, tmp_path):
    forms, request = Forms(), json.loads(sample("form"))
    async with connect(**forms.options) as client:
        wrong, right = (
            {"name": "orders-api", "port": port, "regions": ["Osaka"]} for port in ("80", " 8080 ")
        )
        cleared = await forms.ask(
            client, {"id": "name", "question": "?", "default": "x"}, {"name": ""}, seen=True
        )
        assert cleared["answers"][0]["state"] == "skipped"
        result = await forms.ask(client, request, wrong, right)
    assert result["text"] == 'User answers:\nname: "orders-api"\nport: "8080"\nregions: [Osaka]'
    assert forms.message.startswith("port: The number must be 1024 to 65535.")
    first, second = forms.shown
    assert "1024 to 65535" in first["port"]["description"]
    assert (first["regions"]["default"], first["regions"]["items"]["enum"]) == (
        ["Dublin"],
        ["Dublin", "Osaka", "Lima"],
    )
    assert [field["default"] for field in second.values()] == ["orders-api", "80", ["Osaka"]]
    assert "8080" in (tmp_path / "home/.local/state/asktui/history/now.jsonl").read_text()
