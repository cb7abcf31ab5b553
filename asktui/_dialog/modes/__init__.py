"""The dialog's modes, one a file. The one on top of the stack gets the input."""
