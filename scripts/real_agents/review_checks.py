"""Reviews of an agent's work: those that the person opens with a key, and rounds that the model asks for."""

import re
import subprocess

from agents import AGENTS
from model import CLOSING_WORDS
from stage import Stage, until
from twin import Twin, expect_modes, modes_of

_READER = "? Help"
_SHORT_CALL = {"reviewGit": True}
_COMMENT = ["use a kettle", "and a big one", "not the pan"]
_AS_PASTED = """\
User comments:
tea.txt:2 [c1]
  > +Boil the water.
  comment: use a kettle
  and a big one
  not the pan"""
# What is left of the new lines before and after a paste, in the agents that trim one.
_TRIMMED_EDGES = {"opencode": ("", " "), "copilot": ("\n", "")}
# Most agents show a paste of several lines as a stand-in.
_IN_PROMPT = re.compile(r"not the pan|\[Paste|\[paste")


def review_key(stage: Stage) -> None:
    """F9 opens the change; a comment of three lines waits in the prompt, and Enter sends it whole"""
    _make_change(stage)
    stage.start_wrapped()
    stage.type("Now:")  # An agent sets some of its modes only once it takes keys.
    before = modes_of(stage)
    _comment_by_key(stage, "F9")
    expect_modes(stage, before)

    stage.type("and then pour")
    assert not stage.model.has_heard(_COMMENT[0])
    stage.send_prompt()
    until(lambda: stage.model.has_heard("and then pour"), "the prompt to reach the model")
    # As one message, so no line of it was sent by itself.
    before_it, after_it = _TRIMMED_EDGES.get(stage.agent.name, ("\n", "\n"))
    assert stage.model.has_heard(f"Now:{before_it}{_AS_PASTED}{after_it}and then pour")
    stage.see(CLOSING_WORDS)


def review_key_twin(stage: Stage) -> None:
    """After a review by Ctrl+Backslash, the screen, scrollback, cursor and modes equal those of a twin"""
    _make_change(stage)
    twin = Twin(stage)
    stage.submit("make tea")
    stage.see(CLOSING_WORDS)
    _comment_by_key(stage, "C-\\")
    twin.expect_alike()


def three_rounds(stage: Stage) -> None:
    """Three rounds of `reviewGit: true`: the second shows replies, and the third no resolved thread"""
    _make_change(stage)
    stage.start_wrapped()
    call = stage.have_asktui_called("ask", _SHORT_CALL)
    stage.see(_READER)
    stage.press("G")
    _comment(stage, "use a kettle")
    stage.press("Up")
    _comment(stage, "which pot")
    _give_verdict(stage, "2")
    result = stage.result_of(call)
    kettle = _id_in(result, "tea.txt:2")
    pot = _id_in(result, "tea.txt:1")

    _revise(stage, "Warm the pot.\nBoil the water in a kettle.\n")
    replies = [{"id": kettle, "text": "It is on the stove."}, {"id": pot, "text": "The brown one."}]
    call = stage.have_asktui_called("ask", _SHORT_CALL | {"replies": replies})
    for words in ("Round 2", f"{kettle} · changed", "Agent: It is on the stove.", "Agent: The brown one."):
        stage.see(words)
    stage.press("G", "x")
    stage.press("Up")
    _comment(stage, "take the blue one")
    _give_verdict(stage, "2")
    result = stage.result_of(call)
    assert _id_in(result, "tea.txt:1") == pot, result
    assert "take the blue one" in result, result
    assert "use a kettle" not in result, result
    assert "The brown one." not in result, result

    _revise(stage, "Warm the blue pot.\nBoil the water in a kettle.\n")
    call = stage.have_asktui_called("ask", _SHORT_CALL | {"replies": [{"id": pot, "text": "Blue it is."}]})
    for words in ("Round 3", "take the blue one", "Agent: Blue it is.", "Boil the water in a kettle."):
        stage.see(words)
    assert "use a kettle" not in stage.screen()
    _give_verdict(stage, "1")
    assert "User selected: Approve" in stage.result_of(call), call.result


def short_call(stage: Stage) -> None:
    """`reviewGit: true` alone opens the change on pi's own terminal, and the model gets the comment"""
    _make_change(stage)
    stage.start(hide_tmux=True)
    call = stage.have_model_call("ask", _SHORT_CALL)
    stage.see(_READER)
    stage.press("G")
    _comment(stage, *_COMMENT)
    _give_verdict(stage, "2")
    assert _AS_PASTED in stage.result_of(call), call.result


def _make_change(stage: Stage) -> None:
    subprocess.run(["git", "init", "--quiet"], cwd=stage.project, env=stage.environment, check=True)
    (stage.project / "tea.txt").write_text("Warm the pot.\nBoil the water.\n")


def _revise(stage: Stage, text: str) -> None:
    until(lambda: _READER not in stage.screen(), "the reader to close")
    stage.see(CLOSING_WORDS)
    (stage.project / "tea.txt").write_text(text)


def _comment_by_key(stage: Stage, key: str) -> None:
    stage.press(key)
    stage.see("Boil the water.")
    stage.press("G")
    _comment(stage, *_COMMENT)
    stage.press("q")
    until(lambda: _READER not in stage.screen(), "the reader to close")
    until(lambda: _IN_PROMPT.search(stage.screen()), "the comment to be in the prompt")


def _comment(stage: Stage, first_line: str, *more_lines: str) -> None:
    stage.press("c")
    stage.type(first_line)
    for line in more_lines:
        stage.press("C-j")
        stage.type(line)
    stage.press("Enter")
    stage.see(_READER)


def _give_verdict(stage: Stage, number: str) -> None:
    stage.press("q")
    stage.see("Request changes")
    stage.press(number)


def _id_in(result: str, place: str) -> str:
    found = re.search(rf"{re.escape(place)} \[(c\d+)\]", result)
    assert found, result
    return found[1]


CHECKS = [
    *((name, check) for name in AGENTS for check in (review_key, review_key_twin, three_rounds)),
    ("pi", short_call),
]
