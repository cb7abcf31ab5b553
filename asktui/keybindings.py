"""The one table of actions, and prompt_toolkit's key bindings made from it. Private to asktui."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence

from asktui._model.keys import Event, Key, Mouse
from asktui._model.text import FROM_FULL_WIDTH

__all__: list[str] = []

TYPE_CHECKING = False
if TYPE_CHECKING:
    from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent

# By section of a keymap file, then by name.
ACTIONS: dict[str, dict[str, Action]] = {}


class Action:
    """Something that a key or a button does. The class that lists it gives it its name and section."""

    def __init__(self, default_keys: str, meaning: str, brief: str = "") -> None:
        """In `default_keys`, a comma joins the keys of a sequence. Everywhere else a space does."""
        self.default_keys = [key.replace(",", " ") for key in default_keys.split()]
        self.meaning = meaning
        self.brief = brief or meaning  # For the footer, while a sequence is half typed.

    def __set_name__(self, table: type, name: str) -> None:
        self.name = name
        self.section = vars(table).get("SECTION")
        if self.section:
            ACTIONS.setdefault(self.section, {})[name] = self


class InList:
    SECTION = "dialog"
    up = Action("up k ctrl+p", "Move up")
    down = Action("down j ctrl+n", "Move down")
    first = Action("home g", "Go to the first row")
    last = Action("end G", "Go to the last row")
    previous = Action("shift+tab left h", "Previous question")
    next = Action("tab right l", "Next question")
    confirm = Action("enter ctrl+j", "Select, or finish ticking")
    toggle = Action("space", "Tick or untick")
    clear = Action("x", "Clear the selection")
    other = Action("o", "Type your own answer")
    note = Action("n", "Add or edit a note")
    filter = Action("/", "Filter the options")
    scroll_up = Action("pageup ctrl+u", "Scroll up")
    scroll_down = Action("pagedown ctrl+d", "Scroll down")
    pick_1, pick_2, pick_3, pick_4, pick_5, pick_6, pick_7, pick_8, pick_9 = (
        Action(str(number), f"Pick option {number}") for number in range(1, 10)
    )
    read = Action("ctrl+r", "Read and comment on the full screen")
    peek = Action("ctrl+o ctrl+x,o", "Peek at the screen underneath", "Peek")
    explain = Action("ctrl+e ctrl+x,e", "Ask the agent a question", "Ask back")
    recommend = Action("ctrl+x,r", "Take the recommendations, and review", "Recommended")
    toggle_all = Action("ctrl+a ctrl+x,a", "Tick or untick all that is listed", "All")
    submit = Action("ctrl+x,s", "Submit from anywhere", "Submit")
    later = Action("ctrl+x,l", "In an inbox, leave it for later", "Later")
    help = Action("? f1", "Show this help")
    chat = Action("", "Chat about this")
    cancel = Action("escape", "Cancel")


class InField:
    SECTION = "editor"
    confirm = Action("enter", "Confirm (in a note, a new line)")
    back = Action("escape", "Leave the field and keep its text")
    newline = Action("ctrl+j alt+enter shift+enter", "New line")
    left = Action("left ctrl+b", "Move left")
    right = Action("right ctrl+f", "Move right")
    up = Action("up ctrl+p", "Move up")
    down = Action("down ctrl+n", "Move down")
    word_left = Action("alt+b ctrl+left", "Move a word left")
    word_right = Action("alt+f ctrl+right", "Move a word right")
    line_start = Action("home ctrl+a", "Go to the start of the line")
    line_end = Action("end ctrl+e", "Go to the end of the line")
    backspace = Action("backspace", "Delete to the left")
    delete = Action("delete ctrl+d", "Delete to the right")
    kill_word_left = Action("ctrl+w alt+backspace", "Cut a word to the left")
    kill_word_right = Action("alt+d", "Cut a word to the right")
    kill_to_start = Action("ctrl+u", "Cut to the start of the line")
    kill_to_end = Action("ctrl+k", "Cut to the end of the line")
    yank = Action("ctrl+y", "Put back the last cut")
    yank_pop = Action("alt+y", "Swap that for an earlier cut")
    undo = Action("ctrl+_", "Undo")
    external = Action("ctrl+g ctrl+x,ctrl+e", "Edit in $VISUAL or $EDITOR", "Editor")
    attach = Action("ctrl+v", "Attach the picture on the clipboard")
    previous = Action("shift+tab", "Leave, to the previous question")
    next = Action("tab", "Leave, to the next question")


class InReader:
    SECTION = "reader"
    up = Action("up k ctrl+p", "Up a line")
    down = Action("down j ctrl+n", "Down a line")
    page_up = Action("b pageup ctrl+b", "Up a page")
    page_down = Action("space f pagedown ctrl+f", "Down a page")
    half_up = Action("ctrl+u", "Up half a page")
    half_down = Action("ctrl+d", "Down half a page")
    first = Action("g home", "Go to the start")
    last = Action("G end", "Go to the end")
    left = Action("h left", "Scroll left")
    right = Action("l right", "Scroll right")
    previous_part = Action("[", "Previous heading or changed lines")
    next_part = Action("]", "Next heading or changed lines")
    previous_file = Action("{", "Previous file")
    next_file = Action("}", "Next file")
    outline = Action("t", "List the files, or the headings")
    fold = Action("z", "Fold or open the file")
    viewed = Action("m", "Mark the file as viewed, and go on")
    expand = Action("e", "Show the whole file, or only its changes")
    split = Action("|", "Show old beside new, or one above the other")
    search = Action("/", "Search")
    next_match = Action("n", "Next match")
    previous_match = Action("N", "Previous match")
    range = Action("v", "Start or drop a range of lines")
    comment = Action("c", "Comment, or change the comment")
    suggest = Action("s", "Suggest what these lines should be")
    delete = Action("x", "Delete the comment, or resolve an earlier one")
    previous_comment = Action("(", "Previous comment")
    next_comment = Action(")", "Next comment")
    comments = Action("C", "List the comments")
    open = Action("enter", "Down a line, or go to a listed comment")
    copy = Action("y", "Copy the line or the range")
    changes = Action("d", "Show what changed since the last round")
    previous = Action("shift+tab", "Previous text")
    next = Action("tab", "Next text")
    back = Action("q escape", "Go back")


class InAgent:
    SECTION = "run"
    review = Action("ctrl+\\ f9", "Review the agent's work")


class Fixed:
    """With no section, so no keymap can change them."""

    cancel = Action("ctrl+c", "Cancel at once")
    suspend = Action("ctrl+z", "Suspend")
    done = Action("", "Finish ticking")  # Only a button.
    mention = Action("@", "Name a file of the project")  # Only in the help: it is typed.
    yes = Action("y Y", "Yes")  # These two only in `asktui confirm`.
    no = Action("n N", "No")
    search_help = Action("/", "Search the help")  # Only there.


PICKS = [action for name, action in ACTIONS["dialog"].items() if name.startswith("pick_")]
FIXED_KEYS = {key: action for action in (Fixed.cancel, Fixed.suspend) for key in action.default_keys}
_SHORT_NAMES = {"escape": "esc", "pagedown": "pgdn", "pageup": "pgup"}
# What an unbound key stands in for: terminals, keyboards and input methods differ on these.
_STAND_INS = {
    "ctrl+h": "backspace",
    "shift+backspace": "backspace",
    "ctrl+backspace": "alt+backspace",
    "ctrl+alt+h": "alt+backspace",
    "ctrl+delete": "alt+d",
    "alt+left": "ctrl+left",
    "alt+right": "ctrl+right",
    "\u3000": "space",
    **{chr(wide): chr(plain) for wide, plain in FROM_FULL_WIDTH.items()},
}


class Keymap:
    """The keys in force: the defaults, under a person's own bindings."""

    def __init__(self, own: Mapping[str, Mapping[str, Sequence[str]]] | None = None) -> None:
        self.own = own or {}
        self.intercepted: Collection[str] = ()  # Keys that the terminal or multiplexer keeps for itself.
        self._keys: dict[Action, Sequence[str]] = {}
        self._bound: dict[str, dict[str, Action]] = {}  # By section. Each is worked out when first asked for.
        for section, actions in ACTIONS.items():
            bound = self.own.get(section, {})
            for name, action in actions.items():
                if name in bound:
                    self._keys[action] = bound[name]
                elif not self.own:
                    self._keys[action] = action.default_keys
                else:
                    self._keys[action] = [key for key in action.default_keys if self._is_free(key, section)]

    def _is_free(self, default_key: str, section: str) -> bool:
        """Whether the person's own bindings leave it to its action."""
        for own_section, bound in self.own.items():
            for keys in bound.values():
                if own_section == section and any(overlaps(default_key, key) for key in keys):
                    return False
                # A field has keys of two sections, so a lone key in any of them drops a default sequence.
                if _is_sequence(default_key) and first_key(default_key) in keys:
                    return False
        return True

    def left_without_keys(self) -> list[Action]:
        """Those whose default keys all went to others."""
        emptied = (action for action, keys in self._keys.items() if action.default_keys and not keys)
        return [action for action in emptied if action.name not in self.own.get(action.section or "", {})]

    def lists_without_commas(self) -> list[tuple[Action, str]]:
        """Sequences such as "down j", which start with a named key that the action had alone."""
        found = []
        for action, keys in self._keys.items():
            for sequence in filter(_is_sequence, keys):
                first = first_key(sequence)
                if len(first) > 1 and first in action.default_keys:
                    found.append((action, sequence))
        return found

    def keys(self, action: Action) -> Sequence[str]:
        return self._keys.get(action, action.default_keys)

    def shown_key(self, action: Action) -> str:
        """The first of its keys that works here, as the screen names it, or nothing."""
        keys = self.keys(action)
        if self.intercepted:
            keys = sorted(keys, key=lambda key: first_key(key) in self.intercepted)
        return short_name(keys[0]) if keys else ""

    def bound(self, section: str) -> dict[str, Action]:
        """The action of each key, stand-ins included."""
        if section not in self._bound:
            self._bound[section] = self._with_stand_ins(section)
        return self._bound[section]

    def _with_stand_ins(self, section: str) -> dict[str, Action]:
        bound = {key: action for action in ACTIONS[section].values() for key in self._keys[action]}
        starts = set(map(first_key, bound))
        stand_ins = {
            key: bound[meant] for key, meant in _STAND_INS.items() if meant in bound and key not in starts
        }
        return stand_ins | bound

    def offered(
        self, actions: Collection[Action], preferred: Collection[Action], *, typing: bool
    ) -> dict[str, Action]:
        """The keys of a mode. Where the person is typing, letters type.

        A later section wins a key, and the `preferred` actions win over all.
        """
        layers = [self.bound(section) for section in ACTIONS]
        layers.append({key: action for action in preferred for key in self.keys(action)})
        offered: dict[str, Action] = {}
        for layer in layers:
            usable = {
                key: action
                for key, action in layer.items()
                if action in actions and not (typing and Key(first_key(key)).text)
            }
            offered = _overlaid(offered, usable)
        return offered | FIXED_KEYS

    def as_toml(self) -> str:
        """A keymap file that spells out every binding."""
        import json

        lines = [
            "# asktui reads keymap.toml beside its config.toml, by default in ~/.config/asktui.",
            "# A list replaces an action's keys, and [] unbinds it. Leave out what you do not change.",
            '# A space makes a sequence, like "g g". Ctrl+C always cancels, and Ctrl+Z suspends.',
        ]
        for section, actions in ACTIONS.items():
            lines += ["", f"[{section}]"]
            for name, action in actions.items():
                keys = json.dumps(list(self.keys(action)), ensure_ascii=False)
                binding = f"{name} = {keys}"
                lines.append(f"{binding:<50} # {action.meaning}")
        return "\n".join(lines) + "\n"


def _overlaid(lower: dict[str, Action], upper: dict[str, Action]) -> dict[str, Action]:
    """`ctrl+x` and `ctrl+x o` cannot both be bound, so the lower layer loses whichever of them it has."""
    starts_of_upper = {start for key in upper for start in _starts_of(key)}
    kept = {}
    for key, action in lower.items():
        if key not in starts_of_upper and upper.keys().isdisjoint(_starts_of(key)):
            kept[key] = action
    return kept | upper


def _starts_of(key: str) -> list[str]:
    """`g` and `g a`, of `g a b`. A lone key has none."""
    if not _is_sequence(key):
        return []
    return [key[:at] for at, letter in enumerate(key) if letter == " "]


def _is_sequence(key: str) -> bool:
    return " " in key


def short_name(key: str) -> str:
    return " ".join([_SHORT_NAMES.get(each, each) for each in key.split(" ")])


def first_key(sequence: str) -> str:
    return sequence.partition(" ")[0]


def overlaps(one: str, other: str) -> bool:
    """Whether they are the same, or one is the start of the other."""
    return f"{one} ".startswith(f"{other} ") or f"{other} ".startswith(f"{one} ")


def key_bindings(keys: Mapping[str, Action], update: Callable[[Event, Action | None], None]) -> KeyBindings:
    """Those of one mode. Any other input is an update with no action."""
    from prompt_toolkit.key_binding.key_bindings import Binding, KeyBindings
    from prompt_toolkit.keys import Keys

    bindings = KeyBindings()

    def bind(sequence: Sequence[str], action: Action | None) -> None:
        def handle(press: KeyPressEvent) -> None:
            for event in _as_events([vars(each)["event"] for each in press.key_sequence], action):
                update(event, action)

        # `KeyBindings.add` would refuse the names that prompt_toolkit lacks, such as shift+enter.
        binding = Binding(tuple(sequence), handle, save_before=lambda _: False, record_in_macro=False)
        bindings.bindings.append(binding)

    bind([Keys.Any], None)
    sequences = {tuple(key.split(" ")): action for key, action in keys.items()}
    for sequence, action in sequences.items():
        bind(sequence, action)
    # Left to itself, prompt_toolkit would run the last key of a sequence that came to nothing.
    starts = {sequence[:end] for sequence in sequences for end in range(1, len(sequence))}
    for start in starts:
        bind([*start, Keys.Any], None)
        for key, fixed in FIXED_KEYS.items():
            bind([*start, key], fixed)
    return bindings


def _as_events(events: list[Event], action: Action | None) -> list[Event]:
    """A whole sequence is one key. Of one that came to nothing, the typing is left, unless Esc ended it."""
    if len(events) == 1 or action in FIXED_KEYS.values():
        return events[-1:]
    if action:
        keys = [event for event in events if isinstance(event, Key)]
        texts = [key.text for key in keys]
        typed = "".join(texts) if all(texts) else ""
        return [Key(" ".join(key.name for key in keys), typed)]
    if events[-1] == Key("escape"):
        return []
    return [event for event in events if _outlives_sequence(event)]


def _outlives_sequence(event: Event) -> bool:
    if isinstance(event, Key):
        return bool(event.text)
    return not isinstance(event, Mouse)


def key_press(event: Event) -> KeyPress:
    """The event as prompt_toolkit's key processor takes it."""
    from prompt_toolkit.key_binding import KeyPress
    from prompt_toolkit.keys import Keys

    name = event.name if isinstance(event, Key) else f"<{type(event).__name__}>"
    press = KeyPress(Keys.Any)  # Its constructor would refuse the names that prompt_toolkit lacks.
    vars(press).update(key=name, event=event)
    return press
