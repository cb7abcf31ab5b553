"""Installs asktui as a user would, outside the checkout, and uses each install.

From a built wheel and from a local git URL, with pip and with uv: the demo on a pty, the MCP server's
tool list, and `asktui setup pi`. Needs `build` and `uv` beside this interpreter. The git URL installs
what is committed.
"""

from __future__ import annotations

import json
import os
import select
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
PATIENCE = 60
# What the demo shows, and the keys that answer it.
DEMO = (
    ("Where should the orders live?", "\r"),
    ("Where should it ship?", " \r"),
    ("service be called?", "orders\r"),
    ("Review answers", "\r"),
)


def require(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"failed: {what}")


def run(*command: str | Path, **variables: str) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | variables)


def build_wheel(folder: Path) -> Path:
    run(sys.executable, "-m", "build", "--outdir", folder, CHECKOUT)
    (wheel,) = folder.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    for ending in ("asktui/py.typed", "/LICENSE", "/index.ts"):
        require(any(name.endswith(ending) for name in names), f"the wheel has {ending}")
    return wheel


def with_pip(requirement: str, folder: Path) -> Path:
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin" / "pip", "install", "--quiet", "--disable-pip-version-check", requirement)
    return folder / "bin" / "asktui"


def with_uv(requirement: str, folder: Path) -> Path:
    places = {
        "UV_TOOL_DIR": str(folder / "tools"),
        "UV_TOOL_BIN_DIR": str(folder / "bin"),
        "UV_NATIVE_TLS": "1",
    }
    run(
        sys.executable,
        "-m",
        "uv",
        "tool",
        "install",
        "--quiet",
        "--python",
        sys.executable,
        requirement,
        **places,
    )
    return folder / "bin" / "asktui"


def start(asktui: Path, home: Path, *arguments: str, stdin: int) -> subprocess.Popen[bytes]:
    variables = {
        "HOME": str(home),
        "PATH": os.defpath,
        "TERM": "xterm",
        "ASKTUI_STATE_DIR": str(home / "state"),
    }
    return subprocess.Popen(
        [asktui, *arguments],
        stdin=stdin,
        stdout=subprocess.PIPE,
        cwd=home,
        env=variables,
        start_new_session=True,
    )


def check_demo(asktui: Path, home: Path) -> None:
    ours, theirs = os.openpty()
    with start(asktui, home, "demo", "--guard", "0", "--format", "value", stdin=theirs) as demo:
        try:
            for text, keys in DEMO:
                shown = b""
                while text.encode() not in shown:
                    require(select.select([ours], [], [], PATIENCE)[0], f"the demo shows {text!r}")
                    shown += os.read(ours, 1 << 16)
                os.write(ours, keys.encode())
            require(
                demo.communicate(timeout=PATIENCE)[0] == b"SQLite\nstaging\norders\n", "the demo's answers"
            )
        finally:
            demo.kill()


def check_mcp(asktui: Path, home: Path) -> None:
    hello = {
        "protocolVersion": "2025-11-25",
        "capabilities": {},
        "clientInfo": {"name": "check", "version": "1"},
    }
    messages: list[dict[str, object]] = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/list"},
    ]
    with start(asktui, home, "mcp", stdin=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        for message in messages:
            server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            server.stdin.flush()
            if "id" in message:
                reply = json.loads(server.stdout.readline())
        require(
            {tool["name"] for tool in reply["result"]["tools"]} == {"ask", "wait_for_answer"}, "the MCP tools"
        )


def check_pi(asktui: Path, home: Path) -> None:
    setup = start(asktui, home, "setup", "pi", stdin=subprocess.DEVNULL)
    setup.communicate(timeout=PATIENCE)
    require(setup.returncode == 0 and any((home / ".pi").rglob("*.ts")), "setup installs the pi extension")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # Older versions of pip want a host in the URL.
        repository = "git+" + CHECKOUT.as_uri().replace("file://", "file://localhost")
        sources = {"wheel": build_wheel(Path(scratch, "dist")).as_uri(), "git": repository}
        for source, url in sources.items():
            for installer, install in (("pip", with_pip), ("uv", with_uv)):
                home = Path(scratch, f"{source}-{installer}")
                home.mkdir()
                asktui = install(f"asktui @ {url}", home / "install")
                for check in (check_demo, check_mcp, check_pi):
                    check(asktui, home)
                print(f"{source} with {installer}: the demo, MCP and pi's set-up work")


if __name__ == "__main__":
    main()
