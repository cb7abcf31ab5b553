"""The texts that can be read and commented on, line by line. No I/O, and no drawing."""
