"""The full-screen dialog as state and its updates, with no I/O and no clock."""
