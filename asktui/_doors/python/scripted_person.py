"""What the `scripted_person` fixture gives a test."""

from collections.abc import Sequence

from asktui._frontends.replay import parse_script
from asktui._model.request.parse import understand
from asktui._model.request.request import Request
from asktui._routes.calls import SCRIPT_VARIABLE
from asktui._routes.scripted import CAST_VARIABLE, FRAMES_VARIABLE, ISOLATED_VARIABLE
from asktui._system.files import read_text, write_text
from asktui._system.store.script_file import holds_steps, locked_run


class ScriptedPerson:
    """Answers each call with the next script, and keeps what was asked and shown."""

    def __init__(self, folder: str, lines: Sequence[str]) -> None:
        for number, line in enumerate(lines, 1):
            _check(number, line)
        self._script = f"{folder}/script"
        self._frames = f"{folder}/frames.txt"
        self._cast = f"{folder}/run.cast"
        write_text(self._script, "".join(f"{line}\n" for line in lines))
        write_text(self._frames, "")
        write_text(self._cast, "")

    @property
    def env(self) -> dict[str, str]:
        """The variables that lead a process's calls here."""
        return {
            SCRIPT_VARIABLE: self._script,
            FRAMES_VARIABLE: self._frames,
            CAST_VARIABLE: self._cast,
            ISOLATED_VARIABLE: "1",
        }

    @property
    def requests(self) -> list[Request]:
        """What was asked so far, in order."""
        with locked_run(self._script) as run:
            return [understand(turn.request).request for turn in run.turns]

    @property
    def storyboard(self) -> str:
        """Each call so far, with its steps and their screens."""
        return read_text(self._frames)

    @property
    def cast(self) -> str:
        """The calls so far as one asciicast, version 2."""
        return read_text(self._cast)

    def _faults(self) -> list[str]:
        with locked_run(self._script) as run:
            faults = [turn.fault for turn in run.turns if turn.fault]
            # By number alone, since a line may type a secret.
            return faults + [f"script {number} is left over: no call came for it" for number, _ in run.left]


def _check(number: int, line: object) -> None:
    if not isinstance(line, str):
        raise TypeError(f"script {number} is no string; give each call's script as an argument of its own")
    if not holds_steps(line):
        raise ValueError(f"script {number} must be one line of steps; to do nothing, write wait:0")
    if "\n" in line or "\r" in line:
        raise ValueError(
            f"script {number} must be one line of steps; for a new line in a field, press ctrl+j"
        )
    try:
        parse_script(line)
    except ValueError as error:
        raise ValueError(f"script {number}: {error}") from None
