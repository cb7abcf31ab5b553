"""Imports go one way, and nothing is public by accident."""

import ast
import importlib

import pytest

from tests.unit.support import ROOT

LAYERS = [
    "_record _model _events _keynames _spelling _text _own_command",
    "_wire",
    "_rules countdown keybindings",
    "_view preview",
    "_files",
    "_terminal",
    "_drivers layout",
    "_routes",
    "_agents",
    "_cli _api testing _pytest_plugin __init__ __main__",
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names.split()}
PACKAGE = ROOT / "asktui"
PUBLIC = {
    "asktui": ["Answer", "InvalidRequest", "Option", "Question", "Request", "Result", "ask", "ask_async"],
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


def test_only_the_drivers_import_prompt_toolkit():
    assert {part for _, part, name in IMPORTS if name[0] == "prompt_toolkit"} == {"_drivers", "layout"}


def test_the_rules_do_no_io_and_read_no_clock():
    outside = {"os", "sys", "time", "datetime", "signal", "select", "subprocess", "pathlib", "random"}
    assert [file for file, part, name in IMPORTS if RANK[part] == RANK["_rules"] and name[0] in outside] == []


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
