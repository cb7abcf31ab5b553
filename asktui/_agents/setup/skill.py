"""The skill by which "let me review this" opens the reader.

Every agent gets the same words, since their folders are often links to one, and some read each other's.
The file's last line names the agents that it was installed for, and has a checksum of the text above it:

    <!-- asktui setup: codex gemini; 5f0c1a2b -->

So the file goes with the last of those agents, and one that the person has edited is never touched.
"""

import re
import shlex
import zlib

from asktui._agents.folders import own_file
from asktui._agents.setup.planned_files import PlannedFiles, Refused, ShippedFile
from asktui._system.files import require_writable
from asktui._system.shell import installed_command

_FILE = "skills/asktui-review/SKILL.md"
_STAMPED = re.compile(rb"(?s)(?P<text>.*)<!-- asktui setup: (?P<agents>[a-z ]+); (?P<checksum>\w+) -->\n")
_TEXT = """\
---
name: asktui-review
description: Opens your change, a plan or a file in the user's terminal, for them to comment on line by \
line. Use it when the user wants to look over your work themselves, as in "let me review this" or "show me \
what you did". Not for when they ask you to do the reviewing.
---

# Let the user review your work

1. Open the reader with asktui's `ask` tool, or with the command if you have no such tool. Take the first
   row, unless the user names something else. Do not print the diff yourself.

   | To review | Arguments of `ask` | Words after `review` |
   |---|---|---|
   | All uncommitted work | `{"reviewGit": "uncommitted"}` | None |
   | What is staged | `{"reviewGit": "staged"}` | `--staged` |
   | The whole branch | `{"reviewGit": "branch"}` | `--branch` |
   | A commit or a range | `{"reviewGit": "A..B"}` | `--git A..B` |
   | Only some paths of those | Add `"reviewPaths": ["src"]` | Add `--path src` |
   | A plan or another file | `{"reviewFile": "plan.md"}` | `plan.md` |

   ```sh
   ASKTUI review --format text --max-wait 100
   ```

   Its exit status 6 is an answer other than Approve, and no failure. If it says that its state folder
   cannot be used, your shell's sandbox is in the way: ask the user for leave to run it outside.

2. While the result says that the question is still open, wait again with its ticket: by the tool
   `wait_for_answer`, or by the command. Change no file meanwhile.

   ```sh
   ASKTUI wait TICKET --format text --max-wait 100
   ```

3. Act on every comment and note. A comment has an id such as `c1`, a file and a line. Make the change,
   apply the suggested text as it is, or answer the question.

4. Open the same review again, with a short reply to each id that says what you did, or why not:
   `"replies": [{"id": "c1", "text": "Renamed it."}]`, or `--reply 'c1=Renamed it.'` for each.

5. Go on until the user approves with no comments.

Only Approve is an approval. After a cancel or a timeout, stop and wait for the user. If the review was
never shown, tell the user the cause that the result gives.

"""


def plan_skill(files: PlannedFiles, agent: str, remove: bool) -> None:
    """A skill that cannot be written gives a note, since asktui works without it."""
    path = own_file(agent, _FILE)
    try:
        content = files.content(path)
    except Refused as refusal:
        files.notes.append(f"The review skill is left out: {refusal}")
        return
    agents = _installed_for(content)
    if agents is None:
        files.notes.append(f"{path} stays as it is, since it is not as set-up wrote it.")
        return

    if not remove:
        wanted: bytes | None = _stamped(agents | {agent})
    elif agent not in agents:
        return
    elif others := agents - {agent}:
        wanted = _stamped(others)
        files.notes.append(f"{path} stays, for {' and '.join(sorted(others))}.")
    else:
        wanted = None
    if wanted == content:
        return
    try:
        require_writable(path)
    except PermissionError as error:
        files.notes.append(f"The review skill cannot be changed in {path}: {error.strerror}.")
        return
    files.put(path, wanted, ShippedFile)


def _installed_for(content: bytes | None) -> set[str] | None:
    """None for a file that is the person's own."""
    if content is None:
        return set()
    stamped = _STAMPED.fullmatch(content)
    if stamped is None or stamped["checksum"].decode() != _checksum(stamped["text"]):
        return None
    return set(stamped["agents"].decode().split())


def _stamped(agents: set[str]) -> bytes:
    text = _TEXT.replace("ASKTUI", shlex.join(installed_command())).encode(errors="surrogateescape")
    stamp = f"<!-- asktui setup: {' '.join(sorted(agents))}; {_checksum(text)} -->\n"
    return text + stamp.encode()


def _checksum(text: bytes) -> str:
    return f"{zlib.crc32(text):08x}"
