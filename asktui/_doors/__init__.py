"""The ways in for a caller: the command, MCP and Python."""
