"""Registers asktui in an agent's own files. Start at `procedure`."""
