"""Seeded trees of awkward files, and edits of them. Most lines have a tag, such as `t17x`, of their own."""

import random
from itertools import count

NAMES = [
    "main.py",
    "b/main.py",
    "a/b/notes.md",
    "two words.txt",
    "odd b/name b/x.txt",
    "ends in a space ",
    "café/日本.js",
    'say "hi".c',
    "tab\there",
    "new\nline",
    "back\\slash",
    "-dash",
]
# With a sign before them, these look like a diff's own lines.
_STARTS = [b""] * 6 + [b"    ", b"\t", b"-- ", b"++ ", b"- ", b"@@ -1 +1 @@ ", b"diff --git a/x b/x ", b"\\ "]
_ENDS = [b""] * 6 + [b" ", b" caf\xe9", " 漢字".encode(), b"\x0c", b"\ra", " \u2028".encode()]
TAG = rb"t\d+x"


class Trees:
    """A tree gives each name its lines, with their ends."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self._tags = count(1)

    def lines(self, number, ending=b"\n"):
        choice = self.random.choice
        tagged = (b"%bsee t%dx%b" % (choice(_STARTS), next(self._tags), choice(_ENDS)) for _ in range(number))
        return [choice([line] * 8 + [b"", b"}"]) + ending for line in tagged]

    def file(self):
        lines = self.lines(self.random.randint(1, 40), self.random.choice([b"\n", b"\n", b"\r\n"]))
        return [*lines, b"last t%dx" % next(self._tags)] if self.random.random() < 0.3 else lines

    def tree(self):
        return {name: self.file() for name in self.random.sample(NAMES, 8)}

    def edited(self, lines):
        """With at least one line that no earlier version had."""
        ending = b"\r\n" if lines[0].endswith(b"\r\n") else b"\n"
        lines = list(lines)
        for _ in range(self.random.randint(1, 3)):
            at = self.random.randrange(len(lines))
            removed = self.random.randint(0, min(3, len(lines) - 1))
            lines[at : at + removed] = self.lines(self.random.randint(0 if removed else 1, 3), ending)
        lines.insert(self.random.randrange(len(lines)), b"see t%dx%b" % (next(self._tags), ending))
        return lines

    def revised(self, tree, *, keeps_names=False):
        revised = {name: self.edited(lines) for name, lines in tree.items()}
        if keeps_names:
            return revised
        added, renamed_to = self.random.sample([name for name in NAMES if name not in tree], 2)
        deleted, renamed = self.random.sample(list(tree), 2)
        del revised[deleted]
        revised[added] = self.file()
        revised[renamed_to] = revised.pop(renamed)
        return revised


def put(repository, tree, before=()):
    repository.write({name: None for name in before if name not in tree})
    repository.write({name: b"".join(lines) for name, lines in tree.items()})
