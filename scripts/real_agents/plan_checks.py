"""`asktui setup --plans`: each agent's hook, in front of that agent's own prompt."""

import json
import os
import signal
from collections.abc import Callable
from dataclasses import dataclass

from stage import Stage, until

_PLAN = "# Tea\n\nBoil the water.\n"
_SECOND_PLAN = "# Tea\n\nWarm the pot.\n"
_READER = "q Answer"
_AUTOPILOT = ["--mode", "autopilot", "--allow-all-tools"]


def _codex_proposes(stage: Stage, plan: str, after: str) -> None:
    stage.model.next_words.append(f"<proposed_plan>\n{plan}</proposed_plan>\n")


def _gemini_proposes(stage: Stage, plan: str, after: str) -> None:
    name = f"plan{len(stage.model.calls)}.md"
    (stage.project / "plans").mkdir(exist_ok=True)
    (stage.project / "plans" / name).write_text(plan)
    stage.model.will_call("exit_plan_mode", {"plan_filename": name}, after=after)


def _qwen_proposes(stage: Stage, plan: str, after: str) -> None:
    stage.model.will_call("exit_plan_mode", {"plan": plan}, after=after)


def _copilot_proposes(stage: Stage, plan: str, after: str) -> None:
    sessions = [path for path in stage.home.glob(".copilot/session-state/*-*") if path.is_dir()]
    for session in sessions:
        (session / "plan.md").write_text(plan)
    stage.model.will_call("exit_plan_mode", {"summary": "Make tea."}, after=after)


@dataclass(frozen=True)
class _Planner:
    arguments: list[str]
    proposes: Callable[[Stage, str, str], None]  # The model does, once it has read the last of these.
    own_prompt: str
    go_ahead: str  # What the model is told once the plan is approved there.


_PLANNERS = {
    "codex": _Planner([], _codex_proposes, "Implement this plan?", "Implement the plan."),
    "gemini": _Planner(
        ["--approval-mode", "plan"], _gemini_proposes, "Ready to start", "The approved implementation plan"
    ),
    "qwen": _Planner(
        ["--approval-mode", "plan"], _qwen_proposes, "Would you like to proceed?", "You can now start coding"
    ),
    "copilot": _Planner(["--plan"], _copilot_proposes, "Plan Ready for Review", "Plan approved"),
}


def plan_approved(stage: Stage) -> None:
    """`--plans`: an approved plan goes on to the agent's own prompt, and the work starts from there"""
    planner = _open_review(stage)
    stage.press("q")
    stage.see("Request changes")
    stage.press("1")
    _expect_own_prompt(stage, planner)
    if stage.agent.name == "gemini":
        stage.press_until("Enter", lambda: planner.own_prompt not in stage.screen(), "its prompt to close")
    else:
        stage.press("Enter")
    if stage.agent.name == "copilot":
        stage.see("Use Manual Approval")
        stage.press("2")
    until(lambda: stage.model.has_heard(planner.go_ahead), "the model to be told to start")


def plan_changes(stage: Stage) -> None:
    """`--plans`: a request for changes reaches the model with its comment, and the next plan opens"""
    planner = _open_review(stage)
    planner.proposes(stage, _SECOND_PLAN, "use a kettle")
    _request_changes(stage, "use a kettle")
    stage.see("Warm the pot.")
    stage.see(_READER)
    assert stage.model.has_heard("plan.md:3")
    assert not stage.model.has_heard(planner.go_ahead)


def plan_killed(stage: Stage) -> None:
    """`--plans`: killing asktui approves nothing"""
    planner = _open_review(stage)
    for hook in stage.processes("hook"):
        os.kill(hook, signal.SIGKILL)
    if stage.agent.name == "copilot":  # It takes a hook that fails for a refusal.
        stage.result_of(stage.model.calls[-1])
        assert not stage.model.has_heard(planner.go_ahead)
    else:
        _expect_own_prompt(stage, planner)


def plan_no_route(stage: Stage) -> None:
    """`--plans`: with no route, the agent asks for itself, and all but Qwen show why"""
    planner = _set_up(stage)
    stage.start(*planner.arguments, hide_tmux=True)
    _have_plan_proposed(stage, planner)
    if stage.agent.name == "copilot":
        stage.see("never shown")
        stage.press("Enter")
    _expect_own_prompt(stage, planner)
    if stage.agent.name in ("codex", "gemini"):
        stage.see("never shown")


def plan_not_revised(stage: Stage) -> None:
    """`--plans`: when the model answers in words alone, the same plan does not open again"""
    planner = _open_review(stage)
    _request_changes(stage, "why boil it")
    _expect_own_prompt(stage, planner)
    assert stage.model.has_heard("why boil it")


def plan_unattended(stage: Stage) -> None:
    """`--plans`: with no terminal at all, where the agent would approve its own plan, it does not"""
    planner = _set_up(stage)
    planner.proposes(stage, _PLAN, "make a plan")
    flags = _AUTOPILOT if stage.agent.name == "copilot" else []
    # Copilot's autopilot does not end without an approved plan, with or without a hook.
    with stage.unattended(*stage.command, *planner.arguments, *flags, "--prompt", "make a plan"):
        assert "denied" in stage.result_of(stage.model.calls[-1]).lower()
    assert not stage.model.has_heard(planner.go_ahead)


def _set_up(stage: Stage) -> _Planner:
    stage.asktui("setup", stage.agent.name, "--plans")
    if stage.agent.name == "gemini":  # Its own folder for plans has a new name each time.
        path = stage.home / stage.agent.registration
        settings = json.loads(path.read_text())
        settings["general"]["plan"] = {"directory": "plans", "modelRouting": False}
        path.write_text(json.dumps(settings))
    return _PLANNERS[stage.agent.name]


def _open_review(stage: Stage) -> _Planner:
    planner = _set_up(stage)
    stage.start_wrapped(*stage.command, *planner.arguments)
    _have_plan_proposed(stage, planner)
    stage.see(_READER)
    stage.see("Boil the water.")
    return planner


def _have_plan_proposed(stage: Stage, planner: _Planner) -> None:
    if stage.agent.name == "codex":
        stage.submit("/plan")
        stage.see("Plan mode")
    if stage.agent.name == "copilot":
        until(lambda: list(stage.home.glob(".copilot/session-state/*-*")), "its session's folder")
    planner.proposes(stage, _PLAN, "make a plan")
    stage.submit("make a plan")


def _request_changes(stage: Stage, comment: str) -> None:
    stage.press("G", "c")
    stage.type(comment)
    stage.press("Enter", "q")
    stage.see("Request changes")
    stage.press("2")


def _expect_own_prompt(stage: Stage, planner: _Planner) -> None:
    stage.see(planner.own_prompt)
    assert not stage.model.has_heard(planner.go_ahead)


CHECKS = [
    *(
        (name, check)
        for name in _PLANNERS
        for check in (plan_approved, plan_changes, plan_killed, plan_no_route)
    ),
    ("codex", plan_not_revised),
    ("gemini", plan_unattended),
    ("copilot", plan_unattended),
]
