"""The dialog's state, its modes and its drawing. No I/O."""
