"""Doors for agents: the MCP server, the Claude Code hook, the pi extension and their set-up."""
