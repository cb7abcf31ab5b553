"""Loaded into the command under test, to pin it at moments that would otherwise be a race.

It talks to the test through files in $PROBE. It imports nothing that asktui does not, since it also
reports which modules load.
"""

import os
import sys
import time

FOLDER = os.environ["PROBE"]


def report(name, text=""):
    path = os.path.join(FOLDER, name)
    if not os.path.exists(path):
        with open(f"{path}.part", "w") as file:
            file.write(text)
        os.rename(f"{path}.part", path)


def asked(name):
    return os.path.exists(os.path.join(FOLDER, name))


def write(descriptor, data, write=os.write):
    if b"\x1b[?2026h" in bytes(data):
        report("modules", " ".join(sys.modules))
    written = write(descriptor, data)
    if "→".encode() in bytes(data) and asked("die after the transcript"):
        os._exit(9)
    return written


def watch_renders(module):
    def render(*arguments, render=module.Renderer.render, **options):
        render(*arguments, **options)
        # Once the loop has its turn again, the frame has been painted too.
        sys.modules["asyncio"].get_running_loop().call_soon(report, "rendered")

    module.Renderer.render = render


def break_drawing(module):
    def frame(*arguments, frame=module.Screen.draw):
        if asked("crash"):
            raise ZeroDivisionError("a planted fault")
        return frame(*arguments)

    module.Screen.draw = frame


def break_model(module):
    def feed(model, data, feed=module.Model.feed):
        if b"a planted fault" in data:
            raise ZeroDivisionError
        feed(model, data)

    module.Model.feed = feed


def watch_locks(module):
    def lockf(descriptor, how, *place, lockf=module.lockf):
        try:
            lockf(descriptor, how | module.LOCK_NB, *place)
        except OSError:
            report("locking", str(os.getpid()))
            lockf(descriptor, how, *place)

    module.lockf = lockf


def take_away_proc_and_poll():
    """As on macOS. Other programs, such as ps, still work."""
    import builtins
    import select

    def blind(function):
        def call(path=".", *arguments, **options):
            if str(path).startswith("/proc") or path == "/dev/pts":
                raise FileNotFoundError(2, "No such file or directory")
            return function(path, *arguments, **options)

        return call

    os.stat, os.listdir, builtins.open = map(blind, (os.stat, os.listdir, builtins.open))
    del select.poll, select.epoll


if asked("as on macOS"):
    take_away_proc_and_poll()

AFTER_IMPORT = {
    "asktui._routes.wrapper.screen_model": break_model,
    "asktui._system.descriptors": lambda module: watch_locks(module.fcntl),
    "prompt_toolkit.renderer": watch_renders,
    "asktui._frontends.screen": break_drawing,
}
HELD = os.environ.get("PROBE_HOLD")


class Finder:
    def find_spec(self, name, path, target=None):
        if name != HELD and name not in AFTER_IMPORT:
            return None
        others = (finder.find_spec(name, path) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, others))

        # Held here and not while finding, which would block every other import too.
        def exec_module(module, exec_module=spec.loader.exec_module):
            while name == HELD and not asked("release"):
                report("held")
                time.sleep(0.005)
            exec_module(module)
            if name in AFTER_IMPORT:
                AFTER_IMPORT[name](module)

        spec.loader.exec_module = exec_module
        return spec


for name in AFTER_IMPORT.keys() & sys.modules.keys():  # In a fork, they are loaded already.
    AFTER_IMPORT[name](sys.modules[name])
os.write = write
sys.meta_path.insert(0, Finder())
