"""A file's real path, from the two that a diff's header gives it with their prefixes."""

import re

GIT_HEADER = "diff --git "
_NOWHERE = "/dev/null"
_QUOTED = r'"(?:[^"\\]|\\.)*"'
# Git's own: `a/` and `b/`, or with `diff.mnemonicPrefix`, a letter or digit for where each side comes from.
_PREFIXES = ("a/", "b/", "c/", "i/", "o/", "w/", "1/", "2/")


def header_paths(line: str, old: str = "", new: str = "") -> tuple[str, str]:
    """Of `diff --git OLD NEW`. A path may hold spaces, so the `---` and `+++` lines help where there are any.

    diff --git a/b/x.py b/b/x.py          b/x.py   one prefix comes off each
    diff --git b/x.py b/x.py              b/x.py   equal, so there is none
    diff --git 1/old/x.py 2/new/x.py      new/x.py
    diff --git before/x.py after/x.py     x.py     what both end in
    """
    kind, _, paths = line.removeprefix("diff ").partition(" ")
    if kind != "--git":  # A merge names its file once.
        return unquoted(paths), unquoted(paths)
    usual = paths[len(paths) // 2 + len(" b/") :]
    if paths == f"a/{usual} b/{usual}":
        return usual, usual
    if old and new:
        return _without_prefixes(old, new)
    if quoted := re.fullmatch(f"({_QUOTED}) (.+)", paths) or re.fullmatch(f"(.+?) ({_QUOTED})", paths):
        return _without_prefixes(unquoted(quoted[1]), unquoted(quoted[2]))
    spaces = [at for at, letter in enumerate(paths[:10_000]) if letter == " "]
    readings = [_without_prefixes(paths[:at], paths[at + 1 :]) for at in spaces]
    return max(readings, key=lambda pair: (pair[0] == pair[1], len(pair[1])), default=(paths, paths))


def plain_paths(old: str, new: str) -> tuple[str, str]:
    """With no header of git's, they are real paths unless they have git's prefixes."""
    if _NOWHERE in (old, new):
        path = old if new == _NOWHERE else new
        path = path[2:] if path.startswith(_PREFIXES) else path
        return path, path
    if _have_prefixes(old, new):
        return old[2:], new[2:]
    return old, new


def unquoted(path: str) -> str:
    """Git quotes a name that is not plain ASCII, with its bytes in octal."""
    if not (path.startswith('"') and re.fullmatch(_QUOTED, path)):
        return path
    import codecs

    try:
        return codecs.escape_decode(path[1:-1].encode(errors="surrogateescape"))[0].decode(errors="replace")
    except ValueError:
        return path


def quoted(path: str) -> str:
    """The reverse, for a name that could otherwise break its line."""
    if path.isprintable() and '"' not in path and "\\" not in path:
        return path
    data = path.encode(errors="surrogateescape")
    letters = (chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03o}" for byte in data)
    return f'"{"".join(letters)}"'


def _have_prefixes(old: str, new: str) -> bool:
    return old[:2] != new[:2] and old.startswith(_PREFIXES) and new.startswith(_PREFIXES)


def _without_prefixes(old: str, new: str) -> tuple[str, str]:
    if old == new:
        return old, new
    if _have_prefixes(old, new):
        return old[2:], new[2:]
    for start in [0, *(mark.end() for mark in re.finditer("[/:]", new))]:
        ending = new[start:]
        if ending and (old == ending or old.endswith((f"/{ending}", f":{ending}"))):
            return ending, ending
    return old, new


def sections(diff: str) -> list[str]:
    """Git's diff, a file at a time. A file's lines start with a sign, so none passes for a header."""
    first, *others = diff.split(f"\n{GIT_HEADER}")
    found = [first, *(GIT_HEADER + other for other in others)]
    return [section.removesuffix("\n") + "\n" for section in found if section]


def path_of(section: str) -> str:
    header = section[: section.index("\n")]
    return header_paths(header)[1] if header.startswith(GIT_HEADER) else ""


def paths_of(section: str) -> list[str]:
    """Both names of a file that was renamed, or else its one."""
    renamed = re.findall(r"(?m)^rename (?:from|to) (.+)", section)
    return [unquoted(path) for path in renamed] or [path_of(section)]


def largest_file(diff: str) -> str:
    return path_of(max(sections(diff), key=len))
