"""`asktui setup`."""

from asktui._agents.setup import print_entry, run_setup
from asktui._agents.table import AGENTS
from asktui._doors.cli.invocation import Invocation, UsageError


def setup(run: Invocation) -> int:
    if run.print_entry:
        if run.agent or run.remove or run.replace_builtin or run.plans or run.forms:
            raise UsageError(
                "--print is for an MCP client that set-up does not know, and stands alone. "
                "To see what would change for an agent, use --dry-run."
            )
        return print_entry()
    if not run.agent:
        raise UsageError(f"name an agent ({', '.join(AGENTS)}), or use --print for any other MCP client.")
    if run.plans and not AGENTS[run.agent].plan_tool:
        able = ", ".join(name for name, agent in AGENTS.items() if agent.plan_tool)
        raise UsageError(
            f"--plans is only for {able}. Ask {run.agent} to send its plan to asktui for review."
        )
    if run.forms and not AGENTS[run.agent].form_event:
        able = ", ".join(name for name, agent in AGENTS.items() if agent.form_event)
        raise UsageError(f"--forms is only for {able}. {run.agent} has no hook for other servers' forms.")
    return run_setup(
        run.agent,
        dry_run=run.dry_run,
        remove=run.remove,
        replace_builtin=run.replace_builtin,
        plans=run.plans,
        forms=run.forms,
    )
