"""Drive six real agents against asktui, with a scripted model.

Run it with the Python that has asktui. It needs Linux, tmux, ip, unshare, script,
npm and Node 22.19 or later. The agents run only in a network namespace that has nothing but loopback.
"""

import argparse
import sys
import tempfile
import traceback
from pathlib import Path

import isolation
import mcp_checks
import pi_checks
import picture_checks
import plan_checks
import review_checks
import run_checks
import setup_checks
from agents import AGENTS, install
from stage import Stage

CHECKS = [
    *run_checks.CHECKS,
    *review_checks.CHECKS,
    *setup_checks.CHECKS,
    *mcp_checks.CHECKS,
    *pi_checks.CHECKS,
    *plan_checks.CHECKS,
    *picture_checks.CHECKS,
]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python scripts/real_agents", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="AGENT", help=f"any of {', '.join(AGENTS)}; default all")
    parser.add_argument(
        "--agents", type=Path, metavar="FOLDER", help="install the agents here, or reuse them"
    )
    parser.add_argument("-k", default="", metavar="TEXT", help="only the checks whose name has TEXT")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    checks = [
        (agent, check)
        for name, agent in AGENTS.items()
        for owner, check in CHECKS
        if owner == name and name in (options.names or AGENTS) and options.k in check.__name__
    ]
    if not checks:
        parser.error("no check matches")

    if not options.isolated:
        with tempfile.TemporaryDirectory() as scratch:
            folder = (options.agents or Path(scratch)).resolve()
            install(folder)
            script = str(Path(__file__).resolve().parent)
            return isolation.run([sys.executable, script, *sys.argv[1:], f"--agents={folder}", "--isolated"])

    isolation.require_loopback_only()
    print("| Agent | Version | Check | Result |\n|---|---|---|---|")
    failures = 0
    for agent, check in checks:
        with Stage(agent, options.agents) as stage:
            try:
                check(stage)
                outcome = "passed"
            except Exception:
                print(traceback.format_exc(), stage.evidence(), sep="\n", file=sys.stderr)
                outcome = "**failed**"
                failures += 1
        print(
            f"| {agent.title} | {agent.version(options.agents)} | {check.__doc__} | {outcome} |", flush=True
        )
    return 1 if failures else 0


sys.exit(main())
