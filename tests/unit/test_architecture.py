"""Imports go one way, and nothing is public by accident."""

import ast
import graphlib
import importlib
import pkgutil

import pytest

from asktui._agents.table import AGENTS
from asktui._doors.cli.commands import COMMANDS
from asktui._model.settings import NAMED_ROUTES, ROUTES
from asktui._routes.route import Route, route_named
from asktui._ui.dialog.update import MODES
from asktui.keybindings import ACTIONS, InField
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


def imports():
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


IMPORTS = list(imports())


def test_every_part_has_a_layer():
    parts = {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")}
    assert parts == RANK.keys()


def test_no_layer_imports_one_above_it():
    upward = [
        (file, ".".join(name))
        for file, part, name in IMPORTS
        # The version is a constant, which the build reads from the top module.
        if name[0] == "asktui" and name[-1] != "__version__"
        if RANK.get(name[1] if name[1:] else "", RANK["__init__"]) > RANK[part]
    ]
    assert upward == []


def test_no_modules_import_each_other_in_a_circle():
    files = {str(path.relative_to(PACKAGE)) for path in PACKAGE.rglob("*.py")}
    graph = {file: set() for file in files}
    for file, _, name in IMPORTS:
        paths = ("/".join(parts) + end for parts in (name[1:], name[1:-1]) for end in (".py", "/__init__.py"))
        if name[0] == "asktui" and (imported := next((path for path in paths if path in files), None)):
            graph[file].add(imported)
    assert "_model/request/request.py" in graph["_model/request/parse.py"]
    graphlib.TopologicalSorter(graph).prepare()  # Its error names the circle.


def test_prompt_toolkit_stays_in_its_three_places():
    assert {part for _, part, name in IMPORTS if name[0] == "prompt_toolkit"} == {
        "_frontends",
        "keybindings",
        "layout",
    }


def test_each_name_in_a_table_has_its_code():
    assert all(isinstance(route_named(name), Route) for name in [*ROUTES, *NAMED_ROUTES])
    assert all(callable(pkgutil.resolve_name(f"asktui._doors.cli.{each.runs}")) for each in COMMANDS.values())
    assert all(callable(pkgutil.resolve_name(f"asktui._agents.setup.{name}.plan")) for name in AGENTS)
    handled = {action for mode in MODES for action in mode.handlers}
    assert {action for actions in ACTIONS.values() for action in actions.values()} <= handled


def test_an_action_that_a_mode_lacks_is_an_error():
    with pytest.raises(LookupError, match="yank"):
        Live(TEA).dialog.mode.perform(InField.yank)


def test_the_rules_do_no_io_and_read_no_clock():
    outside = {"os", "sys", "time", "datetime", "signal", "select", "subprocess", "pathlib", "random"}
    assert [
        file
        for file, part, name in IMPORTS
        if file.startswith(("_model/answers", "_ui/dialog", "_ui/modes")) and name[0] in outside
    ] == []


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
