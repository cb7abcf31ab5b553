"""The Python API's side in the host program: a process of its own runs the dialog.

That leaves the host's signal handlers, event loop and threads alone, and gives the dialog a main
thread, where a deadline can interrupt a slow preview.
"""

from __future__ import annotations

import json
import pickle
import sys
from collections.abc import Mapping
from typing import Self

from asktui._model.request.parse import understand
from asktui._model.result.result import Result, crash, failure, from_dict
from asktui._model.spelling import as_seconds
from asktui._system.config.loading import check_settings, load_settings
from asktui._system.dialog_process import DialogProcess, was_interrupted, was_told_to_end
from asktui._system.programs import NO_WINDOWS
from asktui._system.project_files import anywhere


class Child:
    def __init__(self, request: object, settings: Mapping[str, object]) -> None:
        max_wait = settings.get("max_wait")
        if max_wait is not None and as_seconds(max_wait) is None:
            raise ValueError("max_wait: must be a number of seconds from 0 up")
        flags = check_settings({name: value for name, value in settings.items() if name != "max_wait"})
        understood = understand(request, anywhere(load_settings(flags).state_dir))
        # Both ends are this very package, so the child need not parse the request again.
        self._message = pickle.dumps((understood.request, understood.warnings, flags, as_seconds(max_wait)))
        self._process: DialogProcess | None = None
        self._failure_to_start: Result | None = None

    def __enter__(self) -> Self:
        if sys.platform == "win32":
            self._failure_to_start = failure("unavailable", NO_WINDOWS)
            return self
        self._process = DialogProcess()
        try:
            self._process.start()
        except OSError as error:
            self._failure_to_start = crash(error)
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            self._process.close()

    def wait(self) -> Result:
        if self._failure_to_start is not None:
            return self._failure_to_start
        assert self._process
        self._process.converse(self._message)
        return _result_of(self._process)

    async def wait_async(self) -> Result:
        if self._failure_to_start is not None:
            return self._failure_to_start
        assert self._process
        await self._process.converse_async(self._message)
        return _result_of(self._process)


def _result_of(process: DialogProcess) -> Result:
    status = process.wait()
    if reply := process.reply:
        return from_dict(json.loads(reply))
    if was_interrupted(status):
        return failure("cancelled")
    if was_told_to_end(status):
        return failure("dismissed")
    return failure("error", f"the dialog's process ended with status {status}")
