"""What lives on disk: settings, the keymap, drafts and pending questions."""
