"""The ways to put a sheet before a person: the full screen, lines of text, and a replay."""
