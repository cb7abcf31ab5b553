"""The six agents: how each is installed, pointed at the scripted model, and started."""

import json
import platform
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Agent:
    name: str
    title: str
    package: str
    program: str  # Under node_modules.
    arguments: list[str]
    ready: str  # On screen once it takes a prompt.
    # Given the home, the project and the model's URL, writes the agent's files and returns its variables.
    configure: Callable[[Path, Path, str], dict[str, str]]
    registration: str = ""  # The file, under the home, that names its MCP servers.
    own_tool: str = ""  # As the model is offered it.
    second_escape: str = ""  # On screen while it waits for another Esc before it interrupts.
    approval: str = ""  # On screen while it asks leave to call the tool. Set-up does not switch that off.
    unwrapped: tuple[str, ...] = ()  # Arguments that `asktui run` is trusted to add by itself.

    def command(self, folder: Path, *, wrapped: bool = False) -> list[str]:
        program = str(folder / "node_modules" / self.program)
        return [program, *(() if wrapped else self.unwrapped), *self.arguments]

    def version(self, folder: Path) -> str:
        return json.loads((folder / "node_modules" / self.package / "package.json").read_text())["version"]


def install(folder: Path) -> None:
    missing = [agent.package for agent in AGENTS.values() if not Path(agent.command(folder)[0]).exists()]
    if missing:
        npm = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix", str(folder)]
        subprocess.run([*npm, *missing], check=True, stdout=sys.stderr)


def _write(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2))


def _codex(home: Path, project: Path, url: str) -> dict[str, str]:
    config = f"""\
model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false

[model_providers.scripted]
name = "scripted"
base_url = "{url}/v1"
wire_api = "responses"

[projects."{project}"]
trust_level = "trusted"
"""
    _write(home / ".codex/config.toml", config)
    return {}


def _gemini(home: Path, project: Path, url: str) -> dict[str, str]:
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        "privacy": {"usageStatisticsEnabled": False},
        "model": {"name": "gemini-2.5-flash"},
    }
    _write(home / ".gemini/settings.json", settings)
    _write(home / ".gemini/trustedFolders.json", {str(project): "TRUST_FOLDER"})
    return {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": "unused"}


def _opencode(home: Path, _project: Path, url: str) -> dict[str, str]:
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1", "apiKey": "unused"},
        "models": {"scripted": {}},
    }
    config = {"model": "scripted/scripted", "autoupdate": False, "provider": {"scripted": provider}}
    _write(home / ".config/opencode/opencode.json", config)
    return {"OPENCODE_DISABLE_MODELS_FETCH": "1"}


def _copilot(home: Path, project: Path, url: str) -> dict[str, str]:
    _write(home / ".copilot/config.json", {"trustedFolders": [str(project)]})
    _write(home / ".copilot/settings.json", {"banner": "never"})
    return {"COPILOT_OFFLINE": "true", "COPILOT_PROVIDER_BASE_URL": f"{url}/v1", "COPILOT_MODEL": "scripted"}


def _qwen(home: Path, _project: Path, url: str) -> dict[str, str]:
    settings = {
        "security": {"auth": {"selectedType": "openai"}},
        "general": {"enableAutoUpdate": False},
        "privacy": {"usageStatisticsEnabled": False},
    }
    _write(home / ".qwen/settings.json", settings)
    model = {"OPENAI_BASE_URL": f"{url}/v1", "OPENAI_API_KEY": "unused", "OPENAI_MODEL": "scripted"}
    # Like Codex, it would send an early prompt without the tools of a server that is still starting.
    return model | {"QWEN_CODE_LEGACY_MCP_BLOCKING": "1"}


def _pi(home: Path, _project: Path, url: str) -> dict[str, str]:
    provider = {
        "baseUrl": f"{url}/v1",
        "api": "openai-completions",
        "apiKey": "unused",
        "models": [{"id": "scripted"}],
    }
    _write(home / ".pi/agent/models.json", {"providers": {"scripted": provider}})
    return {"PI_OFFLINE": "1"}


# opencode's launcher is made by an install script, and those are not run.
_OPENCODE = f"opencode-linux-{'arm64' if platform.machine() == 'aarch64' else 'x64'}/bin/opencode"
# Codex would send a prompt that comes this early without the tools of a server that is still starting.
AWAIT_SERVER = ["-c", "mcp_servers.asktui.required=true"]
_PI_MODEL = ["--provider", "scripted", "--model", "scripted"]

AGENTS = {
    agent.name: agent
    for agent in (
        Agent(
            "codex",
            "Codex",
            "@openai/codex",
            ".bin/codex",
            AWAIT_SERVER,
            "scripted",
            _codex,
            registration=".codex/config.toml",
            own_tool="message_user.request_user_input",
            unwrapped=("--no-daemon",),
        ),
        Agent(
            "gemini",
            "Gemini CLI",
            "@google/gemini-cli",
            ".bin/gemini",
            [],
            "Type your message",
            _gemini,
            registration=".gemini/settings.json",
            own_tool="ask_user",
            approval="Allow once",
        ),
        Agent(
            "opencode",
            "opencode",
            "opencode-ai",
            _OPENCODE,
            [],
            "Ask anything",
            _opencode,
            registration=".config/opencode/opencode.json",
            own_tool="question",
            second_escape="again to interrupt",
        ),
        Agent(
            "copilot",
            "Copilot CLI",
            "@github/copilot",
            ".bin/copilot",
            [],
            "scripted",
            _copilot,
            registration=".copilot/mcp-config.json",
            own_tool="ask_user",
            second_escape="again to",
        ),
        Agent(
            "qwen",
            "Qwen Code",
            "@qwen-code/qwen-code",
            ".bin/qwen",
            [],
            "Type your message",
            _qwen,
            registration=".qwen/settings.json",
            own_tool="ask_user_question",
            approval="Yes, allow once",
        ),
        Agent("pi", "pi", "@earendil-works/pi-coding-agent", ".bin/pi", _PI_MODEL, "scripted", _pi),
    )
}
MCP_AGENTS = [name for name, agent in AGENTS.items() if agent.registration]
