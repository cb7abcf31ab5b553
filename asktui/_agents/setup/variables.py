"""The environment variables that an agent must pass on to asktui."""

from asktui._model.settings import SETTINGS

_FORWARDED = (
    # To find `asktui run`.
    "ASKTUI_RUN",
    "ASKTUI_AGENT",
    # To open a pane.
    "TMUX",
    "TMUX_PANE",
    "TMUX_TMPDIR",
    "ZELLIJ",
    "ZELLIJ_SESSION_NAME",
    "ZELLIJ_PANE_ID",
    "ZELLIJ_SOCKET_DIR",
    # To open a terminal.
    "DISPLAY",
    "XAUTHORITY",
    "WAYLAND_DISPLAY",
    "DBUS_SESSION_BUS_ADDRESS",
    "TERM_PROGRAM",
    "KITTY_LISTEN_ON",
    "KITTY_WINDOW_ID",
    "ALACRITTY_SOCKET",
    "WEZTERM_PANE",
    "WEZTERM_UNIX_SOCKET",
    "WEZTERM_EXECUTABLE_DIR",
    # The person's folders and preferences.
    "XDG_CONFIG_HOME",
    "XDG_RUNTIME_DIR",
    "XDG_STATE_HOME",
    "SSH_CONNECTION",
    "NO_COLOR",
    "LC_CTYPE",
    "VISUAL",
    "EDITOR",
    # Settings, under the names that other question tools made known.
    "PI_ASK_TIMEOUT_SECONDS",
    "PI_ASK_NOTIFY",
    "PI_OMK_ASK_NOTIFY",
)


def forwarded_variables() -> list[str]:
    """What asktui needs from an agent that strips its servers' environment."""
    settings = [f"ASKTUI_{name.upper()}" for name in SETTINGS]
    return [*_FORWARDED, *settings]
