"""The variables that asktui needs from an agent that strips its servers' environment."""

from asktui._model.settings import SETTINGS

_GROUPS = (
    "ASKTUI_RUN ASKTUI_AGENT",
    "TMUX TMUX_PANE TMUX_TMPDIR ZELLIJ ZELLIJ_SESSION_NAME ZELLIJ_PANE_ID ZELLIJ_SOCKET_DIR",
    # What a launcher needs to open a terminal.
    "DISPLAY XAUTHORITY WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS TERM_PROGRAM",
    "KITTY_LISTEN_ON KITTY_WINDOW_ID ALACRITTY_SOCKET",
    "WEZTERM_PANE WEZTERM_UNIX_SOCKET WEZTERM_EXECUTABLE_DIR",
    "XDG_CONFIG_HOME XDG_RUNTIME_DIR XDG_STATE_HOME SSH_CONNECTION NO_COLOR LC_CTYPE VISUAL EDITOR",
    "PI_ASK_TIMEOUT_SECONDS PI_ASK_NOTIFY PI_OMK_ASK_NOTIFY",
)


def forwarded_variables() -> list[str]:
    return [*" ".join(_GROUPS).split(), *(f"ASKTUI_{name.upper()}" for name in SETTINGS)]
