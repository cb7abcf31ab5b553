"""The hook and `--format claude`, answered in a tmux pane."""

import json
import subprocess

import pytest

from tests.agents.helpers import ASKTUI, PATIENCE_SECONDS, Tmux, bare_environment
from tests.starting import Started, run_to_end

QUESTIONS = [
    {
        "question": "Which tea?",
        "header": "Tea",
        "multiSelect": False,
        "options": [{"label": "Mint", "description": "Cool"}, {"label": "Chai", "description": "Spiced"}],
    }
]
EVENT = {
    "session_id": "1",
    "transcript_path": "transcript.jsonl",
    "cwd": ".",
    "hook_event_name": "PreToolUse",
    "tool_name": "AskUserQuestion",
    "tool_input": {"questions": QUESTIONS},
    "tool_use_id": "2",
}
ANSWERED = {"questions": QUESTIONS, "answers": {"Which tea?": "Chai"}, "annotations": {}}


def output_after(key, arguments, sent, folder, **variables):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with Tmux(folder) as tmux:
        asking = Started(
            [*ASKTUI, *arguments], env=tmux.environment | variables, start_new_session=True, **pipes
        )
        asking.stdin.write(json.dumps(sent))
        asking.stdin.close()
        tmux.see("Spiced")
        tmux.press(*key.split())
        assert asking.wait(PATIENCE_SECONDS) == 0
        with asking.stdout:
            return json.load(asking.stdout)


def test_an_answer_allows_the_call(tmp_path):
    specific = output_after("2", ["hook", "claude"], EVENT, tmp_path)["hookSpecificOutput"]
    assert specific == {
        "hookEventName": "PreToolUse",
        "permissionDecision": "allow",
        "updatedInput": ANSWERED,
    }


def test_a_cancel_denies_it_and_ends_the_turn(tmp_path):
    output = output_after("Escape", ["hook", "claude"], EVENT, tmp_path)
    assert output["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert "cancelled" in output["hookSpecificOutput"]["permissionDecisionReason"]
    assert (output["continue"], output["stopReason"]) == (False, "You cancelled the question.")


@pytest.mark.parametrize(("keys", "decision"), [("2", "allow"), ("End Enter", "deny")], ids=["pick", "chat"])
def test_the_turn_goes_on_otherwise(keys, decision, tmp_path):
    output = output_after(keys, ["hook", "claude"], EVENT, tmp_path)
    assert (output["hookSpecificOutput"]["permissionDecision"], "continue" in output) == (decision, False)


@pytest.mark.parametrize(
    "sign",
    [
        {"CLAUDE_CODE_BRIDGE_SESSION_ID": "abc"},
        {"CLAUDE_CODE_REMOTE": "true"},
        {"CLAUDE_JOB_DIR": "job"},
        {"CLAUDE_CODE_ENTRYPOINT": "claude-desktop"},
    ],
)
def test_a_session_that_is_steered_from_elsewhere_keeps_its_own_dialog(sign, tmp_path):
    with Tmux(tmp_path) as tmux:
        done = run_to_end(
            [*ASKTUI, "hook", "claude"],
            input=json.dumps(EVENT).encode(),
            env=tmux.environment | sign,
            start_new_session=True,
        )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_signs_that_say_no_are_not_a_remote_session(tmp_path):
    signs = {"CLAUDE_CODE_BRIDGE_SESSION_ID": "", "CLAUDE_CODE_REMOTE": "false"}
    output = output_after("2", ["hook", "claude"], EVENT, tmp_path, **signs)
    assert output["hookSpecificOutput"]["updatedInput"] == ANSWERED


def test_the_format_is_the_hooks_updated_input(tmp_path):
    assert output_after("2", ["--format", "claude"], EVENT["tool_input"], tmp_path) == ANSWERED


PLAN = {"plan": "# Tea\n\nSpiced, and then sweetened.\n", "planFilePath": "/plans/tea.md"}
PLAN_EVENT = EVENT | {"tool_name": "ExitPlanMode", "tool_input": PLAN}


def verdict_after(keys, folder, *flags):
    return output_after(keys, ["hook", "claude", *flags], PLAN_EVENT, folder)["hookSpecificOutput"]


@pytest.mark.parametrize(
    ("keys", "flags", "reason"),
    [
        ("q 2", [], "User selected: Request changes"),
        ("q o approve Enter", [], "User provided custom input: approve"),
        ("", ["--timeout", "2"], "did not answer in time"),
    ],
    ids=["changes", "typed", "timeout"],
)
def test_anything_else_denies_a_plan(keys, flags, reason, tmp_path):
    verdict = verdict_after(keys, tmp_path, *flags)
    assert (verdict["permissionDecision"], reason in verdict["permissionDecisionReason"]) == ("deny", True)


@pytest.mark.parametrize("tool_input", [{}, {"plan": ""}, {"plan": 7}, None])
def test_a_call_with_no_plan_is_left_to_claude_code(tool_input, tmp_path):
    event = json.dumps(PLAN_EVENT | {"tool_input": tool_input}).encode()
    done = run_to_end(
        [*ASKTUI, "hook", "claude"],
        input=event,
        env=bare_environment(tmp_path),
        start_new_session=True,
    )
    assert done.returncode == 0
    assert json.loads(done.stdout) == {
        "systemMessage": "asktui: the hook's input cannot be asked: the call holds no plan"
    }


FORM = {
    "hook_event_name": "Elicitation",
    "mcp_server_name": "shop",
    "message": "Spiced?",
    "mode": "form",
    "requested_schema": {"type": "object", "properties": {"hot": {"type": "boolean"}}, "required": ["hot"]},
}


@pytest.mark.parametrize(
    ("keys", "reply"),
    [
        ("2", {"action": "accept", "content": {"hot": False}}),
        ("End Enter", {"action": "decline"}),
        ("C-c", {"action": "cancel"}),
    ],
)
def test_another_servers_form_is_answered(keys, reply, tmp_path):
    output = output_after(keys, ["hook", "claude"], FORM, tmp_path)
    assert output == {"hookSpecificOutput": {"hookEventName": "Elicitation", **reply}}


@pytest.mark.parametrize(
    "change",
    [
        {"mode": "url"},
        {"requested_schema": {"properties": {"a": {"type": "object"}}}},
        {"requested_schema": None},
    ],
)
def test_a_form_that_cannot_be_shown_is_left_to_claude_code(change, tmp_path):
    with Tmux(tmp_path) as tmux:
        sent = json.dumps(FORM | change).encode()
        done = run_to_end(
            [*ASKTUI, "hook", "claude"],
            input=sent,
            env=tmux.environment,
        )
    assert done.returncode == 0
    assert "hookSpecificOutput" not in json.loads(done.stdout or "{}")
