"""The parts of the pi extension that need no pi, run under Node as `asktui setup pi` installs them."""

import json
import shutil
import subprocess
from pathlib import Path

import mistune
import pytest

from tests.agents.helpers import ASKTUI, PATIENCE_SECONDS, STORAGE, bare_environment
from tests.starting import run_to_end

# A front end that follows a script: it taps the first row that has the next word, or types that word.
MENUS = """
import { askThroughMenus } from "./menus.ts";
const shown = [];
const caller = new AbortController();
const widget = (method) => async (title, detail, options) => {
    shown.push({ method, title, detail });
    const word = input.script.shift();
    if (word === "WITHDRAW") caller.abort();
    if (word === "WITHDRAW" || word === "IDLE") {
        return new Promise((resolve) => options.signal.addEventListener("abort", () => resolve(undefined)));
    }
    if (word === "TIME OUT") return new Promise((resolve) => setTimeout(resolve, options.timeout));
    if (word === "ESCAPE") return undefined;
    return method === "select" ? detail.find((row) => row.includes(word)) : word;
};
const ui = { select: widget("select"), input: widget("input"), editor: widget("editor") };
const args = ["ask", "--transcript-field"];
const job = { args, request: input.request, cwd: ".", variables: {}, signal: caller.signal };
output({ result: await askThroughMenus(ui, job), shown });
"""
MARKUP = [
    "**a** _b_ `c`",
    "[a](b) ![c](d)",
    "<b>x</b> &amp;",
    "~~a~~ \\* $x$",
    "# a",
    "- a",
    "1. a",
    "> a",
    "---",
]
render = mistune.create_markdown(escape=False, plugins=["strikethrough", "table", "math"])


@pytest.fixture(scope="module")
def extension(tmp_path_factory):
    probe = ["node", "-p", "process.features.typescript"]
    if not shutil.which("node") or subprocess.check_output(probe, text=True).strip() in (
        "false",
        "undefined",
    ):
        pytest.skip("needs Node 22.18 or later")
    environment = bare_environment(tmp_path_factory.mktemp("pi"))
    run_to_end([*ASKTUI, "setup", "pi"], env=environment).check_returncode()
    return Path(environment["HOME"]) / ".pi/agent/extensions/asktui"


@pytest.fixture
def node(extension, tmp_path):
    def run(program, value, folder=extension):
        prelude = "const input = JSON.parse(process.argv[1]), output = (v) => console.log(JSON.stringify(v));"
        command = ["node", "--input-type=module", "-e", prelude + program, json.dumps(value)]
        environment = bare_environment(tmp_path)
        return json.loads(
            subprocess.check_output(command, cwd=folder, env=environment, timeout=PATIENCE_SECONDS)
        )

    return run


def row_strings(node, rows):
    return node('import { rowStrings } from "./markdown.ts"; output(rowStrings(input));', rows)


def test_a_labels_own_markdown_stays_text(node):
    rows = row_strings(node, [{"kind": "option", "text": text, "description": text} for text in MARKUP])
    assert [render(row) for row in rows] == [
        f"<p>○ {mistune.escape(text)} — {mistune.escape(text)}</p>\n" for text in MARKUP
    ]


def test_a_title_stays_text_and_a_preview_stays_in_its_fence(node):
    rows = [{"kind": "option", "text": "A", "preview": "```\n# code\n```"}]
    prompt = {"prompt": "select", "title": "\n".join(MARKUP), "rows": rows}
    title = node('import { titleString } from "./markdown.ts"; output(titleString(input));', prompt)
    lines = "<br />\n".join(map(mistune.escape, MARKUP))
    assert render(title) == f"<p>{lines}</p>\n<p>A</p>\n<pre><code>```\n# code\n```\n</code></pre>\n"


def test_each_kind_of_row_looks_different_and_no_two_share_a_string(node):
    kinds = ["option", "entry", "other", "note", "done", "clear", "back", "chat", "cancel"]
    texts = [("option", "x"), ("option", "x (2)"), ("entry", "a\nb"), ("entry", "a\n\nb")]
    rows = row_strings(
        node, [{"kind": kind, "text": text} for kind, text in [(k, "x") for k in kinds] + texts]
    )
    assert len(set(rows)) == len(rows)
    assert not any("(2)" in row for row in rows[: len(kinds)])


def test_a_multi_select_with_a_typed_entry_and_an_edited_note(node):
    request = {"question": "Which\u2028tea?", "options": ["Mint", "Chai"], "multi": True}
    script = [
        "Chai",
        "Other",
        "ESCAPE",
        "Other",
        "`rooibos`",
        "note",
        "hot",
        "note",
        "iced",
        "Done",
        "Submit",
    ]
    run = node(MENUS, {"request": request, "script": script})
    assert run["result"]["text"] == "User selected: Chai\nUser provided custom input: `rooibos`\n  note: iced"
    assert "→ Chai" in run["result"]["transcript"]
    assert (run["shown"][8]["method"], run["shown"][8]["detail"]) == ("editor", "hot")
    last_menu = run["shown"][-2]
    assert "Selected: Chai" in last_menu["title"]
    assert last_menu["detail"][:3] == ["☐ Mint", "☑ Chai", "☑ ✎ `` `rooibos` ``"]


@pytest.mark.parametrize(
    ("word", "timeout", "status"),
    [
        ("ESCAPE", 0, "cancelled"),
        ("WITHDRAW", 0, "dismissed"),
        ("IDLE", 0.2, "answered"),
        ("TIME OUT", 0.2, "answered"),
    ],
)
def test_endings(node, word, timeout, status):
    result = node(MENUS, {"request": STORAGE | {"timeoutSeconds": timeout}, "script": [word]})["result"]
    assert (result["status"], result["timedOut"]) == (status, timeout > 0)


def test_an_asktui_that_has_gone_is_an_error_and_no_cancel(node, extension, tmp_path):
    copy = shutil.copytree(extension, tmp_path / "copy")
    (copy / "installation.json").write_text(json.dumps({"command": [str(tmp_path / "gone")]}))
    result = node(MENUS, {"request": STORAGE, "script": []}, copy)["result"]
    assert result["status"] == "error"
    assert "ENOENT" in result["text"]


@pytest.mark.parametrize(
    ("content", "variables", "warns"),
    [
        (None, {}, False),
        (b'{"timeoutSeconds": 0, "notify": false}', {"TIMEOUT": "0", "NOTIFY": "false"}, False),
        ('{"timeoutSeconds": 2.5, "notify": null}\r\n'.encode("utf-8-sig"), {"TIMEOUT": "2.5"}, False),
        ('{"notify": true}'.encode("utf-16"), {"NOTIFY": "true"}, False),
        (b"{", {}, True),
        (b"null", {}, True),
    ],
)
def test_ask_tool_json(node, tmp_path, content, variables, warns):
    if content:
        (tmp_path / "ask-tool.json").write_bytes(content)
    program = """import { fallbackVariables } from "./settings.ts";
        const faults = []; output([fallbackVariables(input, (fault) => faults.push(fault)), faults]);"""
    passed, faults = node(program, str(tmp_path))
    assert passed == {f"ASKTUI_FALLBACK_{name}": value for name, value in variables.items()}
    assert ["ask-tool.json" in fault for fault in faults] == [True] * warns


def test_a_review_is_offered_with_no_questions_and_its_document_is_shown_once(node):
    schema = node('import { requestSchema } from "./asktui.ts"; output(await requestSchema());', None)
    assert {"document", "reviewFile"} <= schema["properties"].keys()
    assert "required" not in schema
    request = {"document": {"name": "plan.md", "text": "Drop the cache"}}
    done = node(MENUS, {"request": request, "script": ["Add note", "Keep it", "Request changes"]})
    assert ["Drop the cache" in shown["title"] for shown in done["shown"]] == [True, False, False]
    assert done["result"]["text"] == "User selected: Request changes\n  note: Keep it"
