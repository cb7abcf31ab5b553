"""The manual's tables say what the code does, and its links lead somewhere.

`tests/process/test_manual.py` runs its commands, and draws its screens.
"""

import json
import re

import jsonschema
import pytest

from asktui._agents.folders import _FOLDERS
from asktui._agents.table import AGENTS
from asktui._doors.cli.commands import COMMANDS, ON_OR_OFF
from asktui._frontends.replay import _VERBS
from asktui._model import picture
from asktui._model.answers.sheet import MAX_TYPED
from asktui._model.request import document, patterns, request
from asktui._model.request.fields import TYPED, json_schema
from asktui._model.request.line_options import MAX_LINES, MAX_LINES_BYTES
from asktui._model.request.parse import understand
from asktui._model.result.result import EXIT_CODES, FORMATS, NO, Answer, Comment, Result, _camel
from asktui._model.settings import NAMED_ROUTES, ROUTES, SETTINGS
from asktui._system import work_tree
from asktui._system.config.loading import load_settings
from asktui._system.store.folder import LIFETIME, REVIEW_LIFETIME
from asktui.keybindings import ACTIONS, PICKS, Keymap
from asktui.testing import Replay
from tests.manual import PAGES, USERS_PAGES, examples, prose
from tests.unit.support import ROOT

DAY = 24 * 3600


def table(page, heading):
    """The rows, as lists of cells, of the one table on a page under docs/ whose text starts so."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    (start,) = re.finditer(rf"(?m)^{re.escape(heading)}", text)
    found = re.search(r"(?m)(^\|.*\n)+", text[start.start() :])[0]
    rows = [re.split(r"(?<!\\)\|", row)[1:-1] for row in found.splitlines()[2:]]
    return [[cell.strip().replace("\\|", "|") for cell in row] for row in rows]


def spans(text):
    return re.findall(r"`([^`]+)`", text)


def names(page, heading):
    return sorted(name for row in table(page, heading) for name in spans(row[0]))


def flags(command):
    found = {"--help"}
    for argument in COMMANDS[command].arguments:
        found.update(argument.names)
        if argument.how.get("action") == ON_OR_OFF:
            found.add(argument.names[0].replace("--", "--no-"))
    return found


@pytest.mark.parametrize(
    ("heading", "level"), [("a request", "request"), ("a question", "question"), ("an option", "option")]
)
def test_every_field_of_a_request_has_its_row(heading, level):
    fields = json_schema(level)["properties"].keys() - {"unknownFields"}
    assert names("reference/requests.md", f"## Fields of {heading}") == sorted(fields)


@pytest.mark.parametrize(
    ("heading", "model"), [("a result", Result), ("an answer", Answer), ("a comment", Comment)]
)
def test_every_field_of_a_result_has_its_row(heading, model):
    assert names("reference/results.md", f"## Fields of {heading}") == sorted(map(_camel, model._fields))


def test_each_type_comes_back_as_its_row_says():
    rows = [[spans(cell)[0] for cell in row] for row in table("reference/requests.md", "## Types")]
    assert [row[0] for row in rows] == list(TYPED)
    for kind, typed, expected in rows:
        replay = Replay({"question": "What?", "type": kind}).paste(typed).press("enter")
        assert replay.result.answers[0].custom == [expected]


def test_exit_codes():
    rows = {(spans(status)[0], int(code)) for status, code, _ in table("reference/results.md", "## Statuses")}
    assert rows == {*EXIT_CODES.items(), ("answered", NO)}


def test_formats():
    assert names("reference/results.md", "## Formats") == sorted(FORMATS)


@pytest.mark.parametrize("section", ACTIONS)
def test_every_action_is_listed_with_its_keys(section):
    listed = {}
    for actions, keys, _ in table("reference/keys.md", f"## `[{section}]`"):
        if " to " in actions:
            (first, last), (low, high) = spans(actions), map(int, spans(keys))
            assert (first, last) == (PICKS[0].name, PICKS[-1].name)
            listed |= {f"pick_{number}": [str(number)] for number in range(low, high + 1)}
        else:
            listed |= dict(zip(spans(actions), map(spans, keys.split("; ")), strict=True))
    assert listed == {name: action.default_keys for name, action in ACTIONS[section].items()}


def test_every_setting_is_listed_with_its_default():
    rows = table("reference/settings.md", "| Setting |")
    listed = {name: spans(default) for setting, default, _ in rows for name in spans(setting)}
    assert listed == {
        name: [] if setting.default in (None, ()) else [json.dumps(setting.default)]
        for name, setting in SETTINGS.items()
    }


def test_sizes():
    def amount(cell):
        number, _, unit = cell.partition(" ")
        return float(number.replace(",", "")) * {"": 1, "MiB": 1 << 20}[unit]

    assert {what: amount(limit) for what, limit in table("reference/limits.md", "## Sizes")} == {
        "A request, with any `document` in it": request.MAX_BYTES,
        "Questions in a request": request.MAX_QUESTIONS,
        "Options in a question": request.MAX_OPTIONS,
        "A field of a request": request.MAX_FIELD_BYTES,
        "Characters in a `pattern`": patterns._LONGEST,
        "A file, a piped text or a change to review": request.MAX_DOCUMENT_BYTES,
        "One file of a change, past which it is only listed": work_tree.LARGEST_FILE,
        "Replies, and likewise annotations": document._MOST_REMARKS,
        "Paths that narrow a review": document._MOST_PATHS,
        "Lines for `choose`": MAX_LINES,
        "All input to `choose`": MAX_LINES_BYTES,
        "Characters typed in one dialog": MAX_TYPED,
        "A picture, in PNG, JPEG, GIF or WebP": picture.MOST_BYTES,
        "Pixels on a picture's side": picture.MOST_PIXELS,
    }


def test_lifetimes():
    kept = [int(days) * DAY for _, days in table("reference/limits.md", "## How long")]
    assert kept == [LIFETIME, LIFETIME, LIFETIME, REVIEW_LIFETIME]


def test_agents():
    rows = table("reference/agents.md", "| Agent | It asks through")
    assert [spans(row[0])[0] for row in rows] == list(AGENTS)
    for row, (name, agent) in zip(rows, AGENTS.items(), strict=True):
        _, _, folder, moved_by, own_tool, plans = row
        expected = _FOLDERS[name]
        assert spans(folder) == [f"{expected.default}/{expected.below}".rstrip("/")]
        assert spans(moved_by) == [expected.moved_by]
        assert "".join(spans(own_tool)) == agent.own_tool
        assert (plans == "Yes") == agent.has_hook


def test_flags_of_setup():
    assert names("reference/agents.md", "| Flag |") == sorted(flags("setup") - {"agent", "--help"})


def test_places_are_listed_in_the_order_in_which_they_are_tried():
    assert [spans(row[0])[0] for row in table("reference/places.md", "| `via` |")] == [*ROUTES, *NAMED_ROUTES]


def test_steps_of_a_replay():
    steps = names("guides/recording-tests.md", "| Step |")
    assert {step.partition(":")[0] for step in steps if ":" in step} == set(_VERBS)


@pytest.mark.parametrize("page", [*USERS_PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.stem)
def test_commands_named_in_the_text_exist_with_their_flags(page):
    for span in spans(prose(page)):
        first, *rest = span.split()
        if first != "asktui" or not rest:
            continue
        command = "ask" if rest[0].startswith("-") else rest[0]
        assert command in COMMANDS, span
        assert {word for word in rest if word.startswith("--")} <= flags(command), span


@pytest.mark.parametrize("text", examples("json"))
def test_a_request_fits_the_schema_and_opens_with_no_warning(text):
    jsonschema.validate(json.loads(text), json_schema())
    assert understand(text).warnings == []
    assert json.loads(text)["questions"][0]["question"] in Replay(text).screen


@pytest.mark.parametrize("text", examples("toml"))
def test_a_keymap_or_config_takes_effect_with_no_fault(text, tmp_path):
    folder = tmp_path / "config" / "asktui"
    folder.mkdir(parents=True)
    is_keymap = "[dialog]" in text
    (folder / ("keymap.toml" if is_keymap else "config.toml")).write_text(text)
    settings = load_settings({})
    assert settings.warnings == []
    if is_keymap:
        assert settings.keymap.as_toml() != Keymap().as_toml()
        assert settings.keymap.left_without_keys() == []
    else:
        assert {*settings.given, *settings.colors} >= set(re.findall(r"(?m)^(\w+) =", text))


@pytest.mark.parametrize("page", USERS_PAGES, ids=lambda page: page.stem)
def test_users_are_spared_the_codes_own_words(page):
    text = re.sub(r"`[^`]*`", "", prose(page))
    assert re.findall(r"(?i)\b(?:guard|stray|door|route|cursored)s?\b", text) == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.stem)
def test_links_lead_to_files_and_headings(page):
    for link in re.findall(r'(?:\]\(|src=")([^)"\s]+)', prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", prose(target))
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_readme_leads_to_every_page():
    readme, *others = PAGES
    assert [page.name for page in others if f"({page.relative_to(ROOT)})" not in prose(readme)] == []
