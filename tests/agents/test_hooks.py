"""What each agent's hook prints, with a scripted person."""

import json
import re
from pathlib import Path

import pytest

from tests.agents.helpers import ASKTUI, bare_environment
from tests.agents.test_claude_hook import EVENT as QUESTION_EVENT
from tests.starting import run_to_end

PLAN = "# Tea\n\nBoil the water.\n"
COMMENT = "G c 'type:use a kettle' enter"
# Where each agent's hook puts the words for its model, when it sends a plan back.
REFUSALS = {
    "claude": lambda reason: {
        "hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",
            "permissionDecisionReason": reason,
        }
    },
    "codex": lambda reason: {"decision": "block", "reason": reason},
    "copilot": lambda reason: {"permissionDecision": "deny", "permissionDecisionReason": reason},
    "gemini": lambda reason: {"decision": "deny", "reason": reason},
    "qwen": lambda reason: {
        "hookSpecificOutput": {
            "hookEventName": "PermissionRequest",
            "decision": {"behavior": "deny", "message": reason},
        }
    },
}
each_agent = pytest.mark.parametrize("agent", REFUSALS)


class Holding:
    """Equal to a text that has all of these."""

    def __init__(self, *parts):
        self.parts = parts

    def __eq__(self, text):
        return isinstance(text, str) and all(part in text for part in self.parts)


def codex_item(kind, turn="now", **fields):
    payload = {"type": "item_completed", "turn_id": turn, "item": {"type": kind, **fields}}
    return json.dumps({"type": "event_msg", "payload": payload}) + "\n"


def plan_event(agent, folder):
    """With the files that the agent would have written."""
    if agent == "codex":
        (folder / "transcript").write_text(codex_item("UserMessage") + codex_item("Plan", text=PLAN))
        return {"hook_event_name": "Stop", "turn_id": "now", "transcript_path": str(folder / "transcript")}
    if agent == "gemini":
        (folder / "plans").mkdir()
        (folder / "plans/tea.md").write_text(PLAN)
        return {"tool_name": "exit_plan_mode", "cwd": str(folder), "tool_input": {"plan_filename": "tea.md"}}
    if agent == "copilot":
        session = folder / "home/.copilot/session-state/one"
        session.mkdir(parents=True)
        (session / "plan.md").write_text(PLAN)
        return {"sessionId": "one", "toolName": "exit_plan_mode", "toolArgs": {"summary": "Make tea."}}
    tool = "ExitPlanMode" if agent == "claude" else "exit_plan_mode"
    return {"tool_name": tool, "tool_input": {"plan": PLAN}}


@pytest.fixture
def hook(tmp_path):
    def printed(agent, keys, event=None, flags=()):
        """With no keys, there is no way to a person."""
        environment = bare_environment(tmp_path) | {"GEMINI_PLANS_DIR": str(tmp_path / "plans")}
        if keys:
            (tmp_path / "script").write_text(f"{keys}\n")
            environment["ASKTUI_SCRIPT"] = str(tmp_path / "script")
        done = run_to_end(
            [*ASKTUI, "hook", agent, *flags],
            input=json.dumps(event or plan_event(agent, tmp_path)).encode(),
            env=environment,
            start_new_session=True,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout or "{}")

    return printed


@each_agent
def test_an_approved_plan_goes_on_to_the_agents_own_prompt(hook, agent, tmp_path):
    assert hook(agent, "'expect:Boil the water.' q 1") == {}
    assert (tmp_path / "script.played").exists()


@each_agent
def test_a_request_for_changes_sends_the_plan_back_with_its_comments(hook, agent):
    reason = Holding("Request changes", "plan.md:3", "use a kettle")
    assert hook(agent, f"{COMMENT} q 2") == REFUSALS[agent](reason)


@pytest.mark.parametrize("agent", ["codex", "copilot", "gemini", "qwen"])
def test_comments_with_an_approval_are_sent_in_the_only_way_that_reaches_the_model(hook, agent):
    assert hook(agent, f"{COMMENT} q 1") == REFUSALS[agent](Holding("approves the plan once", "use a kettle"))


@pytest.mark.parametrize("keys", [f"{COMMENT} q 1", "q n 'type:use a kettle' esc 1"], ids=["comment", "note"])
def test_claude_code_gets_them_with_no_decision(hook, keys):
    context = {"hookEventName": "PreToolUse", "additionalContext": Holding("use a kettle")}
    assert hook("claude", keys) == {"hookSpecificOutput": context}


@pytest.mark.parametrize("agent", ["claude", "copilot", "gemini", "qwen"])
@pytest.mark.parametrize(("keys", "words"), [("wait:60", "in time"), ("ctrl+c", "cancelled")])
def test_no_answer_holds_the_plan_back(hook, agent, keys, words):
    printed = hook(agent, keys, flags=["--timeout", "30"])
    printed.pop("continue", None)
    printed.pop("stopReason", None)
    assert printed == REFUSALS[agent](Holding(words))


@pytest.mark.parametrize("keys", ["wait:60", "ctrl+c"])
def test_no_answer_does_not_start_codex_again(hook, keys):
    assert hook("codex", keys, flags=["--timeout", "30"]) == {"systemMessage": Holding("not approved")}


@pytest.mark.parametrize("agent", ["claude", "codex", "gemini", "qwen"])
def test_the_person_is_told_why_no_dialog_opened(hook, agent):
    assert hook(agent, "") == {"systemMessage": Holding("never shown", "asktui run")}


def test_copilot_is_made_to_ask_when_no_dialog_opened(hook):
    expected = {"permissionDecision": "ask", "permissionDecisionReason": Holding("never shown")}
    assert hook("copilot", "") == expected


def test_so_is_the_person_whose_question_could_not_open(hook):
    assert hook("claude", "", QUESTION_EVENT) == {"systemMessage": Holding("never shown")}


@pytest.mark.parametrize("agent", ["claude", "codex"])
def test_a_long_review_reaches_the_model_whole_in_a_private_file(hook, agent):
    comment = "many words " * 1000 + "and the last"
    printed = json.dumps(hook(agent, f"G c 'paste:{comment}' enter q 2"))
    assert len(printed) < 10_000
    path = Path(re.search(r"in the file (\S+)\. ", printed)[1])
    assert comment in path.read_text()
    assert path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "transcript",
    [
        codex_item("UserMessage") + codex_item("AgentMessage"),
        codex_item("Plan", turn="earlier", text=PLAN),
        codex_item("Plan", text=PLAN) + codex_item("HookPrompt") + codex_item("AgentMessage"),
    ],
    ids=["none", "an earlier turn's", "sent back already"],
)
def test_a_turn_of_codex_with_no_new_plan_just_ends(hook, transcript, tmp_path):
    event = plan_event("codex", tmp_path)
    (tmp_path / "transcript").write_text(transcript)
    assert hook("codex", "q 2", event) == {}


@pytest.mark.parametrize("name", ["../private.md", "link.md"])
def test_a_file_outside_geminis_folder_of_plans_is_not_read(hook, name, tmp_path):
    event = plan_event("gemini", tmp_path) | {"tool_input": {"plan_filename": name}}
    (tmp_path / "private.md").write_text("private")
    (tmp_path / "plans/link.md").symlink_to(tmp_path / "private.md")
    assert hook("gemini", "q 2", event) == {"systemMessage": Holding("outside the folder of plans")}


def test_with_no_file_copilots_summary_is_the_plan(hook):
    event = {"sessionId": "two", "toolName": "exit_plan_mode", "toolArgs": {"summary": "Make tea."}}
    assert hook("copilot", "G c type:why enter q 2", event) == REFUSALS["copilot"](Holding("Make tea."))
