"""One question, with its options and those that it recommends."""

from collections.abc import Sequence

from asktui._model.request.fields import QUESTION_TYPES, TYPED
from asktui._model.request.object_reader import ObjectReader, Warnings, clean, describe, excerpt, unwrapped
from asktui._model.request.request import (
    CHAT_LABEL,
    MAX_FIELD_BYTES,
    MAX_OPTIONS,
    NEXT_LABEL,
    OTHER_LABEL,
    InvalidRequest,
    Option,
    Question,
    says_recommended,
)
from asktui._model.request.shapes import as_object, decoded_if_json
from asktui._model.spelling import as_boolean, as_seconds, fold_name
from asktui._model.text import one_line

_RULES = (
    *("required", "optional", "default", "defaultValues"),
    *("min", "max", "minLength", "maxLength", "pattern"),
)


def read_question(item: object, index: int, request: ObjectReader) -> Question:
    """Its id is None unless one was sent."""
    fields = _question_fields(item, index, request.warnings)
    fields.inherit(request)
    read = fields.attributes()
    read["question"] = read["question"] or read["header"]
    if not read["question"]:
        raise InvalidRequest(f'{fields.path}: has no question text; add "question": "…"')
    kind = _kind(fields)
    items = _option_items(fields)
    if not items and kind == "yesno":
        items = ["Yes", "No"]
    options, marked = _options(items, fields)
    multi = fields.flag("multi")
    if multi is None:
        multi = kind == "multi"
    if not options and (multi or kind == "choice"):
        fields.warn("options", "there are none to choose from, so the question takes free text")
    allow_other = fields.flag("allowOther") is not False
    options = _with_default_values(options, fields, multi=multi)
    if not multi:  # Only a checkbox can start ticked. The nearest that a radio has is the recommendation.
        marked = sorted({*marked, *(at for at, option in enumerate(options) if option.ticked)})
        options = tuple(option.replace(ticked=False) if option.ticked else option for option in options)
    question = Question(
        **read,
        options=options,
        recommended=_recommended(fields, options, marked, multi=multi),
        multi=multi and bool(options),
        allow_other=allow_other or not options,
        secret=bool(fields.flag("secret") or fields.flag("secretFile")) or kind == "secret",
        secret_file=bool(fields.flag("secretFile")),
        type=_type_of(kind, options, multi=multi),
    )
    if any(name in fields for name in _RULES) or any(option.disabled for option in options):
        from asktui._model.request.rule_fields import with_rules

        question = with_rules(question, fields)
    return with_unknown(question, fields.unknown)


def _kind(fields: ObjectReader) -> str | None:
    """What its `type` means, which may be a kind of question as well as a kind of answer."""
    kind = _kind_under("type", fields)
    if kind in (None, "text"):
        return _kind_under("inputType", fields) or kind
    if _kind_under("inputType", fields) == "secret":  # Showing a secret is the worse mistake.
        return "secret"
    return kind


def _kind_under(field: str, fields: ObjectReader) -> str | None:
    if not (named := fields.line(field)):
        return None
    kind = QUESTION_TYPES.get(fold_name(named))
    if not kind:
        fields.only_show(field, f'{describe(named)} is unknown; use "multi": true for several picks')
    return kind


def _type_of(kind: str | None, options: Sequence[Option], *, multi: bool) -> str | None:
    if kind in TYPED:
        return kind
    if kind != "yesno" or multi:
        return None
    if [option.value for option in options] == ["Yes", "No"]:
        return "boolean"
    return "yesno"  # In the caller's own words, such as Proceed and Abort.


def with_unknown(question: Question, unknown: Sequence[tuple[str, object]]) -> Question:
    if not unknown:
        return question
    return question.replace(unknown_fields=_joined(question.unknown_fields, unknown))


def _joined(text: str | None, unknown: Sequence[tuple[str, object]]) -> str | None:
    """The text, with the unknown fields as lines under it."""
    from asktui._model.request.unknown_fields import as_lines

    return "\n".join(filter(None, (text, as_lines(unknown)))) or None


def check_sizes(item: object, index: int) -> None:
    """Refuses what is over a limit, and reads only those options that could be."""
    weight = _weight(item)
    if weight <= MAX_OPTIONS:  # Each option weighs a byte at least.
        return
    fields = _question_fields(item, index, Warnings())
    fields.attributes()  # Reading a text checks its size.
    options = _option_items(fields)
    if weight > MAX_FIELD_BYTES:
        for at, option in enumerate(options):
            if _weight(option) > MAX_FIELD_BYTES:
                _option_fields(option, at, fields).attributes()


def _weight(item: object) -> int:
    """No less than the bytes of all its text, and found without a step in Python for each value."""
    return len(repr(item).encode())


def _question_fields(item: object, index: int, warnings: Warnings) -> ObjectReader:
    path = f"questions[{index}]"
    fields = ObjectReader(as_object(item, "question", path), "question", path, warnings)
    fields.spill("question", "context")
    return fields


def _option_items(question: ObjectReader) -> list[object]:
    items = question.items("options")
    if len(items) > MAX_OPTIONS:
        raise question.refuse("options", f"{len(items):,} options are over the limit of {MAX_OPTIONS:,}")
    return items


def _option_fields(item: object, index: int, question: ObjectReader) -> ObjectReader:
    path = f"{question.path}.options[{index}]"
    fields = ObjectReader(as_object(item, "label", path), "option", path, question.warnings)
    fields.spill("label", "description")
    return fields


def _options(items: Sequence[object], question: ObjectReader) -> tuple[tuple[Option, ...], list[int]]:
    """The options, and which of them call themselves recommended."""
    options = []
    marked = []
    labels: dict[str, int] = {}
    for index, item in enumerate(items):
        fields = _option_fields(item, index, question)
        read = fields.attributes()
        label, value = _label_and_value(fields, read["label"], read["value"])
        if (first := labels.setdefault(label, index)) != index:
            raise InvalidRequest(
                f'{fields.path}: repeats the label "{excerpt(label)}" of options[{first}]; '
                "make the labels differ"
            )
        read.update(label=label, value=value, ticked=bool(fields.flag("ticked")), disabled=_disabled(fields))
        if fields.unknown:
            read["description"] = _joined(read["description"], fields.unknown)
        options.append(Option(**read))
        if _calls_itself_recommended(fields) or says_recommended(label):
            marked.append(index)
    return tuple(options), marked


def _label_and_value(fields: ObjectReader, label: str | None, value: str | None) -> tuple[str, str]:
    """Each stands in for the other. `label` comes folded to one line."""
    label = label or one_line(value or "")
    if not label:
        raise InvalidRequest(f'{fields.path}: has no label; add "label": "…"')
    if label in (OTHER_LABEL, CHAT_LABEL, NEXT_LABEL):
        raise InvalidRequest(
            f'{fields.path}: "{label}" is reserved for a row that the dialog adds; remove it'
        )
    # A label that stands for itself may be a file's name, in which every space counts but no CR.
    unfolded = label
    if "\r" not in str(fields.get("label")):
        unfolded = fields.text("label") or label
    value = value or unfolded
    if value == unfolded and unfolded.isprintable():
        return unfolded, value
    return label, value


def _disabled(fields: ObjectReader) -> bool | str:
    """Whether it is, or the reason."""
    if "disabled" not in fields:
        return False
    flag = as_boolean(fields.get("disabled"))
    if flag is not None:
        return flag
    return fields.line("disabled") or False


def _calls_itself_recommended(fields: ObjectReader) -> bool:
    value = fields.get("recommended")
    if value is not None and as_boolean(value) is None:
        fields.warn(
            "recommended", f"{describe(value)} is dropped; send true, and put a reason in the description"
        )
    return bool(as_boolean(value))


def _recommended(
    fields: ObjectReader, options: Sequence[Option], marked: list[int], *, multi: bool
) -> tuple[int, ...]:
    """`marked` are the options that call themselves recommended."""
    named = _named_as_recommended(fields, options)
    if multi:
        return tuple(sorted({*named, *marked}))
    if not named and not marked:
        return ()
    chosen = named[0] if named else marked[0]
    if any(index != chosen for index in marked):
        fields.warn("recommended", f"several options are recommended; options[{chosen}] is used")
    return (chosen,)


def _named_as_recommended(fields: ObjectReader, options: Sequence[Option]) -> list[int]:
    field = "default" if options and "recommended" not in fields else "recommended"
    return _named_under(field, fields, options)


def _with_default_values(
    options: tuple[Option, ...], fields: ObjectReader, *, multi: bool
) -> tuple[Option, ...]:
    """The options that `defaultValues` names start ticked."""
    if not options or "defaultValues" not in fields:
        return options
    named = _named_under("defaultValues", fields, options)
    ticked = set(named if multi else named[:1])
    if len(set(named)) > len(ticked):
        fields.warn("defaultValues", 'only the first is used; send "multi": true for several picks')
    return tuple(option.replace(ticked=True) if at in ticked else option for at, option in enumerate(options))


def _named_under(field: str, fields: ObjectReader, options: Sequence[Option]) -> list[int]:
    value = unwrapped(fields.get(field))
    if value is None:
        return []
    names = _option_names(options)
    if isinstance(value, str) and value.startswith("[") and one_line(value) not in names:
        value = decoded_if_json(value)
    found = []
    for wanted in value if isinstance(value, list | tuple) else [value]:
        # A number is an index to `recommended`, but first of all a value to `default`.
        as_value = field != "recommended" and type(wanted) is int
        index = _find_option(str(wanted) if as_value else wanted, names, len(options))
        if index is None:
            fields.warn(
                field,
                f"{describe(wanted)} matches no option, and is dropped; give a label, or an index from 0",
            )
        else:
            found.append(index)
    return found


def _option_names(options: Sequence[Option]) -> dict[str, int]:
    """Labels outrank values, and both outrank the same in another case."""
    names: dict[str, int] = {}
    for spell in (str, str.casefold):
        for index, option in enumerate(options):
            names.setdefault(spell(one_line(option.label)), index)
        for index, option in enumerate(options):
            names.setdefault(spell(one_line(option.value or "")), index)
    return names


def _find_option(wanted: object, names: dict[str, int], count: int) -> int | None:
    if not isinstance(wanted, str | int | float):
        return None
    if isinstance(wanted, bool):
        return names.get("yes" if wanted else "no", names.get(clean(wanted)))
    index = _as_index(wanted, count)
    if index is not None and not isinstance(wanted, str):  # The text "1" is a label first.
        return index
    name = one_line(clean(wanted))
    return names.get(name, names.get(name.casefold(), index))


def _as_index(value: object, count: int) -> int | None:
    number = as_seconds(value)  # Any number from 0 up.
    if number is None or not number.is_integer() or number >= count:
        return None
    return int(number)
