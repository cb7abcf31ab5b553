"""Real repositories, and a review with its drafts and rounds, for the tests of the reader."""

import os
import subprocess
from pathlib import Path

from asktui._frontends.application import DialogApplication
from asktui._frontends.presentation import Caller, Place, Presentation, result_of
from asktui._frontends.screen import Screen
from asktui._model.call import Call
from asktui._model.keys import Paste
from asktui._model.request.document import document_of
from asktui._model.request.parse import understand
from asktui._model.result.result import with_warnings
from asktui._routes.calls import with_subject
from asktui._routes.lifecycle import dialog_ended, result_arrived
from asktui._system.config.loading import check_settings, load_settings
from asktui._system.project_files import anywhere
from tests.unit.support import Live

UNCOMMITTED = {"reviewGit": True}


class Repository:
    def __init__(self, path):
        self.path = Path(path)
        self.path.mkdir(parents=True, exist_ok=True)

    @classmethod
    def create(cls, path):
        repository = cls(path)
        repository.git("init", "-q", "--template=", "-b", "main")
        return repository

    def git(self, *words, may_fail=False):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        bare = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", *identity, *words]
        done = subprocess.run(command, cwd=self.path, env=bare, capture_output=True, check=False)
        assert may_fail or done.returncode == 0, done.stderr
        return done.stdout

    def write(self, files):
        """By name: text, bytes, or None to remove it."""
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self, files=None, message="Work"):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD").decode().strip()


def enter_new_repository(tmp_path, monkeypatch):
    """Git sees none of the person's settings, and no repository around the test's folder."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    repository = Repository.create(tmp_path / "shop")
    monkeypatch.chdir(repository.path)
    return repository


def numbered(count, word="line", **replaced):
    """`numbered(3, _2="two")` is `line 1`, `two` and `line 3`."""
    return "".join(replaced.get(f"_{number}", f"{word} {number}") + "\n" for number in range(1, count + 1))


def plan(text, name="plan.md", **fields):
    return {"document": {"name": name, "text": text}, **fields}


def piped(data):
    """As `asktui review -` takes it."""
    return {"document": document_of("stdin", data)}


def places(result):
    return [(each.source, each.line, each.end_line, each.side) for each in result.comments]


class Review(Live):
    """Opened and ended as a route does it, from the working folder."""

    def __init__(self, request, size=(100, 40), *, agent="", conversation="", folder=None, **settings):
        loaded = load_settings(check_settings({"guard": 0, **settings}))
        understood = understand(request, anywhere(loaded.state_dir))
        call = Call(understood.request, loaded, agent=agent, folder=folder or os.getcwd())
        self.call = with_subject(call).replace(reviewed_agent=agent, conversation=conversation)
        self.presentation = Presentation(self.call, None, Caller(), Place())
        self.presentation.restore()
        self.sheet = self.presentation.sheet
        self.now = 0.0
        self.display = Screen(self.call, self.sheet, self.presentation.notices, self.now, live=True)
        self.display.resize(size)
        self._application = DialogApplication(self.display)
        self.dialog = self.display.dialog
        self.effects = []
        self.dialog.begin(self.now)
        self.display.draw(self.now)

    @property
    def words(self):
        """The screen as one line, for sentences that may be wrapped."""
        return " ".join(self.screen.replace("│", " ").split())

    @property
    def cursored(self):
        return next(row for row in self.screen.split("\n") if "❯" in row)

    def press(self, keys):
        for key in keys.split():
            super().press(key)
            if not self.ending:
                self.display.draw(self.now)
        return self

    def write(self, text):
        return self.send(Paste(text))

    def go_to(self, text):
        """By a search from the top."""
        return self.press("g /").write(text).press("enter")

    def comment(self, text, on=None):
        if on:
            self.go_to(on)
        return self.press("c").write(text).press("enter")

    def approve(self):
        return self.press("q 1").finish()

    def request_changes(self):
        return self.press("q 2").finish()

    def cancel(self):
        return self.press("ctrl+c").finish()

    def finish(self, *, delivered=True):
        assert self.ending, self.screen
        presentation = self.presentation
        result = result_of(self.call, self.ending)
        dialog_ended(presentation.draft, result.status)
        presentation.keep_for_next_request(result)
        presentation.draft.let_go()
        if delivered:
            result_arrived(self.call.settings.state_dir, presentation.draft.owner, result.status)
        return with_warnings(result, presentation.warnings)
