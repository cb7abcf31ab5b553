"""Every call to the operating system: the terminal, files, programs and signals."""
