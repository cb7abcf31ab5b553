"""The ways to a person: our own terminal, a pane that we open, or an inbox."""
