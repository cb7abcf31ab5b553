"""However a TOML file is laid out, an edit changes its one table or is refused in words."""

import tomllib

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from asktui._agents.setup.toml_editor import delete_table, update_table
from tests.effort import cases

ENTRY = ("mcp_servers", "asktui")
LINES = [
    "[mcp_servers]\n",
    "[mcp_servers.asktui]\n",
    "[mcp_servers.asktui.env]\n",
    "[ \"mcp_servers\" . 'asktui' ]\n",
    "[mcp_servers.docs]\n",
    "[[list]]\n",
    '["a\\"b"]\n',
    'command = "old"\n',
    'asktui.command = "old"\n',
    "asktui = {args = []}\n",
    'mcp_servers.asktui.command = "old"\n',
    "mcp_servers = {docs = {}}\n",
    'notes = """\n[mcp_servers.asktui]\n# Not a comment"""\n',
    'grid = [\n["mcp_servers"]\n]\n',
    "# A comment\n",
    "\n",
]


def without_ours(text):
    data = tomllib.loads(text)
    data.setdefault("mcp_servers", {}).pop("asktui", None)
    return data


@settings(max_examples=cases(200))
@given(st.lists(st.sampled_from(LINES), unique=True, max_size=6).map("".join))
def test_an_edit_changes_only_its_table(text):
    try:
        others = without_ours(text)
    except tomllib.TOMLDecodeError:
        assume(False)
    try:
        updated = update_table(text, *ENTRY, {"command": "new"})
        deleted = delete_table(updated, *ENTRY)
    except ValueError as refusal:
        assert "cannot be edited" in str(refusal)
        return
    assert tomllib.loads(updated)["mcp_servers"]["asktui"]["command"] == "new"
    assert "asktui" not in tomllib.loads(deleted).get("mcp_servers", {})
    assert without_ours(updated) == without_ours(deleted) == others
