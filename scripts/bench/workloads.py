"""What the programs are asked to show. Each label and preview can be told from all others on a screen."""

from __future__ import annotations

import json
import random
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from environment import ROOT

MANY = 10_000
VERY_MANY = 100_000
MEGABYTE = 1_000_000
PROJECT_FILES = 100_000
HUGE_PREVIEWS = 4  # A request may have 8 MiB, so only the first options get a megabyte each.
SMALL_DOCUMENT = 8_000  # Several screenfuls, so that jumping to its end repaints as much as in a large one.
NEEDLE, LAST_LINE = "%", "the_last_line"  # Each stands once in a document.
QUESTION = "Choose the best of these"
# What agents really send: Markdown in the question, and a description for each option.
TYPICAL = ROOT / "tests" / "samples" / "typical.json"
TYPICAL_LABELS = [option["label"] for option in json.loads(TYPICAL.read_bytes())["questions"][0]["options"]]
COMMON_WORD, RARE_WORD = "socket", "kerberos"  # In every entry of the full history, and in one of 500.
# As people abbreviate. Each starts with another letter, since fzf remembers its results.
PATH_QUERIES = ("cfg", "usrv", "ordpy", "authtk", "billinv", "tstpaymt")

_ROOTS = "src lib tests docs apps/web/src apps/mobile/src packages/core services/api vendor/github.com/acme"
_AREAS = """auth billing cart catalog checkout config db email events gateway inventory jobs media metrics
orders payments reports search shipping users"""
_LAYERS = "adapters components fixtures handlers hooks internal migrations models utils v1 v2 views"
_NOUNS = """account address audit cache client coupon customer export form index invoice item list logger
parser policy price profile queue refund router schema server session settings store token upload worker"""
_ENDINGS = ".py .py .ts .tsx .go .rs .json .md .yaml .test.ts"

_FUNCTION = '''\
def total(orders: list[Order], rate: float = 0.{number}) -> float:
    """Add up order batch {number}."""
    paid = [order for order in orders if order.state == "paid"]
    return sum(order.price for order in paid) * (1 + rate)  # With tax.

'''


def label(number: int) -> str:
    return f"option-{number:04}"


def preview_mark(number: int) -> str:
    return f"preview_{number:04}"


def line_mark(number: int) -> str:
    return f"line_{number:05}"


def sentences(length: int, separator: str = " ") -> str:
    sentence = f"The quick brown fox jumps over the lazy dog, again and again and again.{separator}"
    return (sentence * (length // len(sentence) + 1))[:length]


def file_paths(count: int = MANY) -> list[str]:
    """Of a large repository, as `git ls-files` lists them. They are the same in every run."""
    pick, paths = random.Random(0), set()
    while len(paths) < count:
        folders = [pick.choice(_ROOTS.split()), pick.choice(_AREAS.split())]
        folders += pick.sample(_LAYERS.split(), pick.randint(0, 3))
        words, ending = pick.sample(_NOUNS.split(), pick.randint(1, 3)), pick.choice(_ENDINGS.split())
        name = "".join(map(str.title, words)) if ending == ".tsx" else "_".join(words)
        paths.add("/".join([*folders, name + ending]))
    return sorted(paths)


def make_project(folder: Path, paths: list[str]) -> None:
    for path in paths:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).touch()
    for command in (["init", "--quiet"], ["add", "--force", "."]):
        subprocess.run(["git", "-C", folder, *command], check=True)


def write_all(folder: Path) -> None:
    """Each workload as NAME.json, a request, and as NAME.txt, its labels."""
    screenful, huge = 6, MEGABYTE // len(_FUNCTION.format(number=1000))
    workloads: dict[str, list[dict[str, str]]] = {
        "text": [],
        "four": [{"label": label(number)} for number in range(4)],
        "many": [{"label": label(number)} for number in range(MANY)],
        "preview": [_previewed(number, screenful) for number in range(4)],
        "huge": [_previewed(number, huge if number < HUGE_PREVIEWS else 1) for number in range(MANY)],
    }
    for name, options in workloads.items():
        request = {"question": QUESTION, "options": options} if options else {"question": QUESTION}
        (folder / f"{name}.json").write_text(json.dumps(request))
        (folder / f"{name}.txt").write_text("".join(option["label"] + "\n" for option in options))
    for kind, name, part in (("diff", "change.diff", _hunk), ("plan", "plan.md", _section)):
        for size, length in (("small", SMALL_DOCUMENT), ("huge", MEGABYTE)):
            document = {"name": name, "text": _document(part, length)}
            (folder / f"{size}-{kind}.json").write_text(json.dumps({"document": document}))
    for name, count in (("paths", MANY), ("more-paths", VERY_MANY)):
        (folder / f"{name}.txt").write_text("".join(f"{path}\n" for path in file_paths(count)))
    shutil.copy(TYPICAL, folder / "typical.json")
    (folder / "typical.txt").write_text("".join(f"{text}\n" for text in TYPICAL_LABELS))


def _previewed(number: int, functions: int) -> dict[str, str]:
    # Every line differs from its like in the next preview, so that a move repaints the whole pane.
    body = "".join(_FUNCTION.format(number=1000 + (number + index) % 9000) for index in range(functions))
    body = body.replace("paid", f"p{number % 1000:03}").replace("rate", f"r{number % 1000:03}")
    return {"label": label(number), "preview": f"```python\nimport {preview_mark(number)}\n{body}```"}


def _document(part: Callable[[int, str], str], length: int) -> str:
    """The needle is far down, but more than a screenful from the end."""
    count = length // len(part(0, "plain"))
    words = {count * 3 // 4: NEEDLE, count - 1: LAST_LINE}
    return "".join(part(number, words.get(number, "plain")) for number in range(count))


def _hunk(number: int, word: str) -> str:
    path = f"orders/batch_{number:04}.py"
    added = [f"+{line_mark(step)} = total(orders[{step}:], rate=0.{number:04})\n" for step in range(4)]
    kept = [f" {line}\n" for line in _FUNCTION.format(number=1000 + number).splitlines()]
    head = f"--- a/{path}\n+++ b/{path}\n@@ -1,{len(kept) + 1} +1,{len(kept) + len(added) + 1} @@\n"
    return "".join([head, *added, *kept, "-state = None\n", f'+state = "{word}"\n'])


def _section(number: int, word: str) -> str:
    steps = "".join(
        f"- {line_mark(step)}: move **batch {number:04}** to `orders_{step}`\n" for step in range(4)
    )
    code = _FUNCTION.format(number=1000 + number)
    return f"\n## Step {number:04}\n\n{steps}\n```python\n{code}```\n\n{sentences(140)}\n\nIt ends {word}.\n"
