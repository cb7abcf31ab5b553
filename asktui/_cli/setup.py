"""`asktui setup`."""

from asktui._agents.setup import run_setup
from asktui._cli.invocation import Invocation


def setup(run: Invocation) -> int:
    return run_setup(run.agent, dry_run=run.dry_run, remove=run.remove)
