"""Changes to review: repositories of code in five languages, edited as an agent would. Every run has the same."""

from __future__ import annotations

import os
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

from workloads import LAST_LINE, file_paths

FILES, MANY_FILES = 150, 1500  # About 500 kB of diff, and 5 MB.
FIRST_LINE = "the_first_line"

_PARTS = {
    ".py": '''\
def {verb}_{noun}(store: Store, {other}_id: int, limit: int = {number}) -> list[Record]:
    """Finds each {noun} of one {other}, newest first."""
    {other} = store.get("{other}", {other}_id)
    if {other} is None or {other}.state == "closed":
        raise LookupError(f"no open {other} has the id {{{other}_id}}")
    found = [each for each in store.all("{noun}") if each.{field} >= {other}.{field}]
    found.sort(key=lambda each: each.{field}, reverse=True)  # Ties keep their order.
    log.debug("%d found for {other} %s", len(found), {other}_id)
    return found[:limit]

''',
    ".ts": """\
export async function {verb}_{noun}(api: Client, {other}Id: string): Promise<Item[]> {{
  // The server gives at most {number} in one page.
  const reply = await api.get<Page>(`/v2/{other}/${{{other}Id}}/{noun}`, {{ limit: {number} }});
  if (!reply.ok || reply.body.state === "closed") {{
    throw new RequestError("cannot {verb} the {noun}", reply.status);
  }}
  const items = reply.body.items.filter((item) => item.{field} !== null);
  return items.sort((one, other) => other.{field} - one.{field});
}}

""",
    ".go": """\
// {verb}_{noun} reads up to {number} rows of one {other}.
func {verb}_{noun}(ctx context.Context, db *sql.DB, {other}ID int64) ([]Row, error) {{
\trows, err := db.QueryContext(ctx, "SELECT {field} FROM {noun} WHERE {other} = $1", {other}ID)
\tif err != nil {{
\t\treturn nil, fmt.Errorf("{verb} {noun}: %w", err)
\t}}
\tdefer rows.Close()
\treturn collect(rows, Options{{Limit: {number}, Order: "{field}"}})
}}

""",
    ".rs": """\
/// Takes the first {number} of one {other}, by their {field}.
pub fn {verb}_{noun}(store: &Store, {other}_id: u64) -> Result<Vec<Record>, Error> {{
    let {other} = store.get({other}_id).ok_or(Error::Missing("{other}"))?;
    let mut found: Vec<_> = store.iter().filter(|each| each.{field} >= {other}.{field}).collect();
    found.sort_by_key(|each| Reverse(each.{field}));
    found.truncate({number});
    Ok(found.into_iter().cloned().collect())
}}

""",
    ".md": """\
## How to {verb} a {noun}

Each **{noun}** belongs to one {other}, and is ordered by its `{field}`. A page has at most
{number} of them, so ask again with the last `{field}` to get the rest.

- A closed {other} has none, and gives an error.
- See [the {other}](../{other}.md) for who may {verb} it.

""",
}
_WORDS = {
    "verb": "load find list fetch collect export check merge archive refresh",
    "noun": "invoice coupon refund address session token upload profile price policy",
    "other": "account customer order team project region",
    "field": "created updated total priority position version",
}
_PARTS_IN_A_FILE = 16
_FIRST_FILE = f"def first(order):\n    rate = {{}}\n    return {FIRST_LINE}\n"
_LAST_FILE = f"def last(order):\n    rate = {{}}\n    return {LAST_LINE}\n"
_ENVIRON = {"PATH": os.environ["PATH"]}  # With no home, git has its own defaults.


@dataclass(frozen=True)
class Change:
    repository: Path
    diff: Path  # What `git diff HEAD` prints.


def change_of(count: int, folder: Path) -> Change:
    """Of so many files. It takes seconds to make, so it is made only once in a folder."""
    change = Change(folder / f"change-{count}", folder / f"change-{count}.diff")
    if not change.diff.exists():
        _write(change.repository, count, revision=0)
        _git(change.repository, "init", "--quiet")
        _git(change.repository, "add", ".")
        _git(change.repository, "-c", "user.name=bench", "-c", "user.email=", "commit", "--message=Start")
        revise(change, count, revision=1)
    return change


def revise(change: Change, count: int, revision: int) -> None:
    _write(change.repository, count, revision)
    change.diff.write_bytes(_git(change.repository, "diff", "HEAD"))


def _git(repository: Path, *words: str) -> bytes:
    return subprocess.check_output(["git", *words], cwd=repository, env=_ENVIRON)


def _write(repository: Path, count: int, revision: int) -> None:
    files = {"api/first.py": _FIRST_FILE.format(revision), "worker/last.py": _LAST_FILE.format(revision)}
    for number, path in enumerate(file_paths(count - len(files))):
        ending = list(_PARTS)[number % len(_PARTS)]
        files[f"{path.rpartition('/')[0]}/part_{number}{ending}"] = _file(ending, number, revision)
    for path, text in files.items():
        (repository / path).parent.mkdir(parents=True, exist_ok=True)
        (repository / path).write_text(text)
        os.utime(repository / path, (revision, revision))  # Git reads again what is as new as its index.


def _file(ending: str, seed: int, revision: int) -> str:
    """The first revision edits, adds and removes functions. The second edits half of the files again."""
    pick = random.Random(seed)
    parts = [_words(pick) for _ in range(_PARTS_IN_A_FILE)]
    if revision > 0:
        _edit(pick.sample(parts, 3), pick)
        parts.insert(pick.randrange(len(parts)), _words(pick))
        if seed % 3 == 0:
            del parts[pick.randrange(len(parts))]
    if revision > 1 and seed % 2 == 0:
        _edit(pick.sample(parts, 2), pick)
        parts.insert(0, _words(pick))
    return "".join(_PARTS[ending].format_map(words) for words in parts)


def _words(pick: random.Random) -> dict[str, str]:
    words = {kind: pick.choice(choices.split()) for kind, choices in _WORDS.items()}
    return words | {"number": str(pick.randrange(10, 1000))}


def _edit(parts: list[dict[str, str]], pick: random.Random) -> None:
    for words in parts:
        words["field"] += "_at"
        words["number"] = str(pick.randrange(1000, 2000))
