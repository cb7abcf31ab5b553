"""The dialog's modes. The one on top of the stack gets the input."""
