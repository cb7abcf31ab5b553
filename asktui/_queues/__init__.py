"""The side that shows other processes' questions: a pane, or an inbox."""
