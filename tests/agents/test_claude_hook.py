"""The hook and `--format claude`, answered in a tmux pane."""

import json
import subprocess

from tests.agents.helpers import ASKTUI, PATIENCE_SECONDS, Tmux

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


def output_after(key, arguments, sent, folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with Tmux(folder) as tmux:
        asking = subprocess.Popen(
            [*ASKTUI, *arguments], env=tmux.environment, start_new_session=True, **pipes
        )
        asking.stdin.write(json.dumps(sent))
        asking.stdin.close()
        tmux.see("Spiced")
        tmux.press(key)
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


def test_a_cancel_denies_it(tmp_path):
    specific = output_after("Escape", ["hook", "claude"], EVENT, tmp_path)["hookSpecificOutput"]
    assert specific["permissionDecision"] == "deny"
    assert "cancelled" in specific["permissionDecisionReason"]


def test_the_format_is_the_hooks_updated_input(tmp_path):
    assert output_after("2", ["--format", "claude"], EVENT["tool_input"], tmp_path) == ANSWERED
