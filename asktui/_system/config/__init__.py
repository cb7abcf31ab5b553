"""The person's own settings and keymap."""
