"""The terminal as a device: finding it, its modes, its input, and the signals around it."""
