"""The rules of the dialog: state and its transitions, with no I/O and no clock."""
