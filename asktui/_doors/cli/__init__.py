"""The `asktui` command."""
