"""What covers the question: the help, made from the keys in force, or a message.

The keys that work where the help was opened are listed in groups. A search finds all others too.
An action that no group names gets the group of its section, so a new one needs nothing here.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from asktui._model.answers.rows import HelpRow
from asktui._model.documents.source_text import Text
from asktui._model.record import Record
from asktui._model.text import safe, unaccented, width
from asktui._ui.dialog.dialog import Dialog
from asktui._ui.dialog.editor import EDITS
from asktui._ui.dialog.targets import HELP
from asktui._ui.modes.field import TextField
from asktui._ui.view.canvas import Canvas
from asktui._ui.view.items import field_lines
from asktui._ui.view.lines import LazyLines, Line, fit, indent, line_width, wrap, wrap_text
from asktui.keybindings import ACTIONS, PICKS, Action, Fixed, InField, InList, InReader, first_key, short_name

_MOVES = (
    *(InList.up, InList.down, InList.first, InList.last, InList.scroll_up, InList.scroll_down),
    *(InReader.up, InReader.down, InReader.open, InReader.page_up, InReader.page_down),
    *(InReader.half_up, InReader.half_down),
    *(InReader.first, InReader.last, InReader.left, InReader.right, InField.up, InField.down),
)
_ANSWERS = (
    *(Fixed.yes, Fixed.no, InList.confirm, InField.confirm, InList.toggle, *PICKS, InList.other),
    *(InList.clear, InList.next, InList.previous, InField.next, InField.previous),
)
_WAYS_OUT = (InReader.back, InField.back, InList.cancel, Fixed.cancel, Fixed.suspend)
_GROUPS: dict[str, Sequence[Action]] = {
    "Comment": (
        *(InReader.comment, InReader.suggest, InReader.range, InReader.delete, InReader.comments),
        *(InReader.next_comment, InReader.previous_comment),
    ),
    "Read": (),
    "Answer": (*_ANSWERS, InList.toggle_all, InList.recommend, InList.submit),
    "Talk to the agent": (InList.explain, InList.note, InList.chat),
    "Write": (Fixed.mention, InField.attach, InField.newline, InField.external),
    "Look around": (
        *(InList.filter, InReader.search, InReader.next_match, InReader.previous_match),
        *(InList.read, InList.peek, InList.help),
    ),
    "Move": _MOVES,
    "Edit": tuple(action for action in EDITS if action not in (*_MOVES, InField.newline)),
    "Leave": (InList.later, *_WAYS_OUT),
    "More": (),
}
_FOR_A_CHANGE = (InReader.fold, InReader.viewed, InReader.expand, InReader.split)
_GROUP_OF_SECTION = {"reader": "Read", "editor": "Write"}
_PLACES = {"dialog": "In a list", "editor": "In a text field", "reader": "In the reader"}
# Any other key is a button too, since someone who only taps needs a way to what the footer lacks.
_NO_BUTTONS = {*_MOVES, *_ANSWERS, *_WAYS_OUT, *EDITS, InList.help, Fixed.mention}

_LEGEND = "Underlined keys can be clicked. Search to find keys that work elsewhere."
_OTHER_WORDS = dict.fromkeys((InReader.back, InList.cancel, Fixed.cancel), "quit exit close")

_WIDEST_KEYS = 22
_COLUMN = 56  # Two stand side by side where there is room.
_NARROW = 50
_GAP = 2


class _Entry(Record):
    keys: Sequence[str]
    meaning: str
    action: Action


class _Group(Record):
    title: str
    entries: list[_Entry]
    applies: bool  # Its keys work where the help was opened.


def covering_lines(canvas: Canvas, cells: int, height: int) -> list[Line]:
    dialog = canvas.dialog
    if message := dialog.stack[-1].message:
        return canvas.window(HELP, LazyLines(wrap_text(message, cells, "warning"), short=True), cells, height)
    search = dialog.editor_of(HelpRow)
    lines = LazyLines(_help_lines(canvas, search.text if search else "", cells), short=True)
    if not search:
        return canvas.window(HELP, lines, cells, height)
    field = field_lines(canvas, HelpRow, "A key, or what it does", cells - 2, 1)[0]
    found = canvas.window(HELP, lines, cells, height - 1)
    blanks: list[Line] = [[]] * (height - 1 - len(found))  # The footer stays put as the list shrinks.
    return [[("current", "/ ", None), *field], *found, *blanks]


def _help_lines(canvas: Canvas, query: str, cells: int) -> Iterator[Line]:
    dialog = canvas.dialog
    here = _groups_here(dialog)
    if not query:
        for warning in dialog.warnings:
            yield from wrap_text(warning, cells, "warning")
            yield []
        yield from wrap_text(_LEGEND, cells, "muted")
        yield from _in_columns(here, cells)
        return
    elsewhere = _groups_elsewhere(dialog, {entry.action for group in here for entry in group.entries})
    here = _matching(here, query)
    elsewhere = _matching(elsewhere, query)
    yield from _in_columns(here, cells)
    if here and elsewhere:
        yield []
    if elsewhere:
        _, stroke, _ = tuple(canvas.glyphs.divider)
        yield [("muted", "Elsewhere ".ljust(cells, stroke), None)]
    yield from _in_columns(elsewhere, cells)
    if not here and not elsewhere:
        yield [("muted", "No key matches", None)]


def _groups_here(dialog: Dialog) -> list[_Group]:
    mode = next(mode for mode in reversed(dialog.stack) if not mode.shows_help)
    working = dialog.keys_of(mode)
    if isinstance(mode, TextField):
        working = mode.pointing.among(working)
    grouped = {title: list(actions) for title, actions in _GROUPS.items()}
    named = {action for actions in _GROUPS.values() for action in actions}
    for section, actions in ACTIONS.items():
        grouped[_GROUP_OF_SECTION.get(section, "More")] += [
            each for each in actions.values() if each not in named
        ]

    groups = []
    for title, listed in grouped.items():
        entries = []
        for action in listed:
            keys = [key for key in dialog.keymap.keys(action) if working.get(key) is action]
            keys.sort(key=lambda key: first_key(key) in dialog.keymap.intercepted)
            meaning = mode.meanings.get(action, action.meaning)
            if keys and meaning and _is_of_use(dialog, action):
                entries.append(_Entry(keys, meaning, action))
        groups.append(_Group(title, _with_digits_joined(entries), applies=True))
    return [group for group in groups if group.entries]


def _is_of_use(dialog: Dialog, action: Action) -> bool:
    if action in _FOR_A_CHANGE:
        return dialog.reading is not None and not isinstance(dialog.reading.text, Text)
    return dialog.offers(action)


def _groups_elsewhere(dialog: Dialog, shown: set[Action]) -> list[_Group]:
    if PICKS[0] in shown:
        shown = shown | set(PICKS)
    groups = []
    for section, actions in ACTIONS.items():
        listed = list(actions.values())
        if section == InField.SECTION:
            listed.append(Fixed.mention)
        entries = [
            _Entry(dialog.keymap.keys(action), action.meaning, action)
            for action in listed
            if action not in shown and dialog.keymap.keys(action)
        ]
        title = _PLACES.get(section, f"Under asktui {section}")
        if section == "dialog" and InList.confirm in shown:
            title = "In other questions"
        if section == "reader" and InReader.back in shown:
            title = "In other texts"
        groups.append(_Group(title, _with_digits_joined(entries), applies=False))
    return groups


def _spelled(keys: Sequence[str]) -> str:
    """A comma stands between keys, and only a space within a sequence."""
    return safe(", ".join(map(short_name, keys)))


def _with_digits_joined(entries: list[_Entry]) -> list[_Entry]:
    """The picks share one entry, unless any was rebound."""
    picks = [entry for entry in entries if entry.action in PICKS]
    if len(picks) < 2 or any(list(entry.keys) != entry.action.default_keys for entry in picks):
        return entries
    first = picks[0]
    joined = _Entry([f"{first.keys[0]}-{picks[-1].keys[0]}"], "Pick an option by its number", first.action)
    return [joined if entry is first else entry for entry in entries if entry not in picks[1:]]


def _matching(groups: list[_Group], query: str) -> list[_Group]:
    """Only the entries that hold every word, and only the groups that have any."""
    words = unaccented(query).split()

    def matches(entry: _Entry, title: str) -> bool:
        names = (_spelled(entry.keys), *entry.keys, entry.action.name, _OTHER_WORDS.get(entry.action, ""))
        text = unaccented(" ".join([*names, entry.meaning, entry.action.brief, title]))
        return all(word in text for word in words)

    narrowed = [
        group.replace(entries=[entry for entry in group.entries if matches(entry, group.title)])
        for group in groups
    ]
    return [group for group in narrowed if group.entries]


def _in_columns(groups: list[_Group], cells: int) -> list[Line]:
    """On a wide screen there are two, cut between the groups where they come out most even."""
    if cells < 2 * _COLUMN + _GAP or len(groups) < 2:
        return _column(groups, cells)
    each = (cells - _GAP) // 2
    heights = [len(group.entries) + 2 for group in groups]
    cut = min(range(1, len(groups)), key=lambda at: max(sum(heights[:at]), sum(heights[at:])))
    rows = zip_longest(_column(groups[:cut], each), _column(groups[cut:], each))
    return [[*fit(left or [], each + _GAP), *(right or [])] for left, right in rows]


def _column(groups: list[_Group], cells: int) -> list[Line]:
    widest = max((width(_spelled(entry.keys)) for group in groups for entry in group.entries), default=0)
    key_cells = min(widest, _WIDEST_KEYS, cells * 3 // 10)
    lines: list[Line] = []
    for group in groups:
        if lines:
            lines.append([])
        lines.append([("heading" if group.applies else "muted bold", group.title, None)])
        for entry in group.entries:
            lines += _entry_lines(entry, key_cells, cells, applies=group.applies)
    return lines


def _entry_lines(entry: _Entry, key_cells: int, cells: int, *, applies: bool) -> list[Line]:
    """Keys that are too long for their column take several rows. A narrow screen has only the first."""
    button = entry.action if applies and entry.action not in _NO_BUTTONS else None
    style = "key underline" if button else "key"
    keys: list[Line] = [[(style, row, button)] for row in _key_rows(entry.keys, key_cells)]
    if cells < _NARROW:
        keys = keys[:1]
    meaning = wrap([("" if applies else "muted", entry.meaning, button)], cells - key_cells - _GAP)
    if max(map(line_width, keys)) > key_cells + 1:
        return [
            *wrap([(style, _spelled(entry.keys), button)], cells),
            *indent(meaning, fit([], key_cells + _GAP)),
        ]
    return [
        [*fit(left or [], key_cells + _GAP), *(right or [])] for left, right in zip_longest(keys, meaning)
    ]


def _key_rows(keys: Sequence[str], cells: int) -> list[str]:
    """A sequence is never broken."""
    rows: list[list[str]] = []
    for key in keys:
        if rows and width(_spelled([*rows[-1], key])) <= cells:
            rows[-1].append(key)
        else:
            rows.append([key])
    return [_spelled(row) for row in rows]
