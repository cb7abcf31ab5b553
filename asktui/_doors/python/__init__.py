"""The Python API, and the child process that runs its dialogs."""
