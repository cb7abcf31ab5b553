"""`asktui mcp`: the door for agents that speak MCP."""
