import os
import sys

if __name__ == "__main__":
    # Run by its path, this file may belong to a copy that the interpreter does not know of.
    _home = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    if _home not in sys.path:
        sys.path.insert(0, _home)

    from asktui._doors.cli.main import run

    run()
