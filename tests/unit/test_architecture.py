"""Imports go one way, one package calls the operating system, and nothing is public by accident."""

import ast
import graphlib
import importlib
import pkgutil
import re
from collections import Counter
from functools import cache

import pytest

from asktui._agents.table import AGENTS
from asktui._doors.cli.commands import COMMANDS
from asktui._model.settings import NAMED_ROUTES, ROUTES
from asktui._routes.lifecycle import TRANSITIONS
from asktui._routes.route import Route, route_named
from asktui._ui import modes
from asktui.keybindings import ACTIONS, InAgent, InField
from tests.unit.support import ROOT, TEA, Live

LAYERS = [
    "_model countdown keybindings",
    "_ui preview layout",
    "_system",
    "_agents",
    "_frontends",
    "_routes",
    "_doors testing __init__ __main__",
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names.split()}
PACKAGE = ROOT / "asktui"
PAGE = (ROOT / "docs/contributing/architecture.md").read_text("utf-8")
PUBLIC = {
    "asktui": [
        "Answer",
        "Attachment",
        "Comment",
        "Document",
        "InvalidRequest",
        "Option",
        "Question",
        "Request",
        "Result",
        "ask",
        "ask_async",
    ],
    "asktui.testing": ["Replay"],
    "asktui.countdown": [],
    "asktui.keybindings": [],
    "asktui.layout": [],
    "asktui.preview": [],
}


def _imports():
    """Every (file, its part of the package, dotted name), those inside functions included."""
    for path in sorted(PACKAGE.rglob("*.py")):
        relative = path.relative_to(PACKAGE)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0), f"{relative} has a relative import"
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for alias in node.names:
                    yield (
                        str(relative),
                        relative.parts[0].removesuffix(".py"),
                        (prefix + alias.name).split("."),
                    )


@cache
def imports():
    return list(_imports())


def test_every_part_has_a_layer():
    parts = {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")}
    assert parts == RANK.keys()


def test_no_layer_imports_one_above_it():
    upward = [
        (file, ".".join(name))
        for file, part, name in imports()
        # The version is a constant, which the build reads from the top module.
        if name[0] == "asktui" and name[-1] != "__version__"
        if RANK.get(name[1] if name[1:] else "", RANK["__init__"]) > RANK[part]
    ]
    assert upward == []


def test_no_modules_import_each_other_in_a_circle():
    files = {str(path.relative_to(PACKAGE)) for path in PACKAGE.rglob("*.py")}
    graph = {file: set() for file in files}
    for file, _, name in imports():
        paths = ("/".join(parts) + end for parts in (name[1:], name[1:-1]) for end in (".py", "/__init__.py"))
        if name[0] == "asktui" and (imported := next((path for path in paths if path in files), None)):
            graph[file].add(imported)
    assert "_model/request/request.py" in graph["_model/request/parse.py"]
    graphlib.TopologicalSorter(graph).prepare()  # Its error names the circle.


def test_prompt_toolkit_stays_in_its_three_places():
    assert {part for _, part, name in imports() if name[0] == "prompt_toolkit"} == {
        "_frontends",
        "keybindings",
        "layout",
    }


def test_each_name_in_a_table_has_its_code():
    assert all(isinstance(route_named(name), Route) for name in [*ROUTES, *NAMED_ROUTES])
    assert all(callable(pkgutil.resolve_name(f"asktui._doors.cli.{each.runs}")) for each in COMMANDS.values())
    assert all(callable(pkgutil.resolve_name(f"asktui._agents.setup.{name}.plan")) for name in AGENTS)
    names = [each.name for each in pkgutil.iter_modules(modes.__path__, f"{modes.__name__}.")]
    things = [thing for name in names for thing in vars(pkgutil.resolve_name(name)).values()]
    handled = {action for thing in things for action in getattr(thing, "handlers", ())}
    handled.add(InAgent.review)  # The wrapper's.
    assert {action for actions in ACTIONS.values() for action in actions.values()} <= handled


def test_an_action_that_a_mode_lacks_is_an_error():
    with pytest.raises(LookupError, match="yank"):
        Live(TEA).dialog.mode.perform(InField.yank)


OF_THE_SYSTEM = """
    os signal subprocess multiprocessing select selectors fcntl termios tty pty socket ctypes resource mmap
    pathlib shutil tempfile glob stat fileinput pwd grp getpass platform webbrowser importlib.resources
    urllib.request io.open io.FileIO codecs.open sys.stdin sys.stdout sys.stderr open print input
""".split()  # noqa: SIM905
OF_THE_WORLD = """
    sys time random secrets threading _thread asyncio datetime.now datetime.today date.today
""".split()  # noqa: SIM905


def uses(source, banned):
    """Which of these modules, names in a module, or built-in functions the source has."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(aliases):
                names |= {alias.name for alias in aliases}
            case ast.ImportFrom(module, aliases):
                names |= {f"{module}.{alias.name}" for alias in aliases}
            case ast.Call(ast.Name("open" | "print" | "input" as name)):
                names.add(name)
            case ast.Attribute(ast.Name("sys" | "io" | "codecs" | "datetime" | "date" as owner), name):
                names.add(f"{owner}.{name}")
    names.discard("os.PathLike")  # Only a type.
    return sorted(each for each in banned if any(f"{name}.".startswith(f"{each}.") for name in names))


def uses_in(part, banned):
    paths = [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]
    found = {str(path.relative_to(PACKAGE)): uses(path.read_bytes(), banned) for path in paths}
    return {file: names for file, names in found.items() if names}


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("import os.path", ["os"]),
        ("def late():\n    from signal import SIGINT", ["signal"]),
        ("from importlib import resources, import_module", ["importlib.resources"]),
        ("print(open(path), file=sys.stderr)", ["open", "print", "sys.stderr"]),
        ("import statistics; mode.open(); sys.platform", []),
    ],
)
def test_a_call_to_the_system_is_recognised(source, found):
    assert uses(source, OF_THE_SYSTEM) == found


# `__main__` has to find the package before it can import `_system`.
@pytest.mark.parametrize("part", sorted(RANK.keys() - {"_system", "__main__"}))
def test_only_one_package_calls_the_operating_system(part):
    assert uses_in(part, OF_THE_SYSTEM) == {}


@pytest.mark.parametrize("part", [part for part in RANK if RANK[part] < RANK["_system"]])
def test_the_model_and_the_ui_know_only_what_they_are_handed(part):
    assert uses_in(part, OF_THE_WORLD) == {}


def test_no_two_files_share_a_name_unless_it_is_an_agents():
    counts = Counter(path.stem for path in PACKAGE.rglob("*.py"))
    shared = {name for name, count in counts.items() if count > 1}
    assert shared - AGENTS.keys() == {"__init__"}


def test_each_path_on_the_architecture_page_exists():
    paths = re.findall(r"`([\w/]+(?:\.py|/))`", PAGE)
    assert len(paths) > 30
    assert [path for path in paths if not (PACKAGE / path).exists() and not (ROOT / path).exists()] == []


def test_that_page_has_every_transition():
    told = set()
    for step, starts, end in re.findall(r"(?m)^\| `([A-Z_]+)` \|[^|]*\| (.*) \| (.*) \|$", PAGE):
        for start in re.findall(r"\w+", starts):
            told.add((step, start, start if end == "the same" else end.strip("`")))
    assert told == {
        (step.name, start.name, end.name)
        for step, ends in TRANSITIONS.items()
        for start, end in ends.items()
        if end
    }


def test_no_other_module_has_a_public_name():
    assert {f"asktui.{part}" for part in RANK if not part.startswith("_")} | {"asktui"} == PUBLIC.keys()


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_surface_is_what_all_lists(name):
    module = importlib.import_module(name)
    assert sorted(module.__all__) == PUBLIC[name]
    assert all(getattr(module, each).__doc__ for each in module.__all__)


def test_the_package_shows_nothing_beyond_its_all():
    shown = {name for name in dir(importlib.import_module("asktui")) if name[0].isalpha()}
    assert {name for name in shown if f"asktui.{name}" not in PUBLIC} == set(PUBLIC["asktui"])
