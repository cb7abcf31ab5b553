"""Keeps the agents away from the network, and from the person's own environment."""

import os
import socket
import subprocess
import sys


def run(command: list[str]) -> int:
    """In new namespaces. Whatever an agent leaves running ends with the PID namespace."""
    as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
    unshare = ["unshare", *as_root, "--net", "--pid", "--mount-proc", "--kill-child"]
    # The shell stays as process 1, to reap orphans.
    shell = ["sh", "-c", 'ip link set lo up && "$@"; exit $?', "sh"]
    environment = {"PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin", "LANG": "C.UTF-8"}
    return subprocess.run([*unshare, *shell, *command], env=environment).returncode


def require_loopback_only() -> None:
    others = [name for _, name in socket.if_nameindex() if name != "lo"]
    if others:
        sys.exit(f"Refusing to run the agents: this network namespace has {', '.join(others)}.")
