"""What is asked, and how large it may be."""

from collections.abc import Callable, Mapping, Sequence

from asktui._model.record import Record

OTHER_LABEL = "Other (type your own)"
CHAT_LABEL = "Chat about this"
NEXT_LABEL = "Next →"

NUMERIC = ("number", "integer")
DATED = ("date", "datetime")
YES_OR_NO = ("boolean", "yesno")
APPROVE = "approve"  # The values of a review's verdict.
CHANGES = "changes"
CONVERSATION = "conversation"  # The name of the text that is the agent's screen.
NEEDS_ANSWER = "This question needs an answer."

MAX_BYTES = 8 << 20
MAX_DOCUMENT_BYTES = 64 << 20
MAX_QUESTIONS = 100
MAX_OPTIONS = 10_000
MAX_FIELD_BYTES = 1 << 20
MAX_DEPTH = 64

TOO_LARGE = "the request is larger than the limit of 8 MiB; send less text"
TOO_LONG = "is longer than the limit of 1 MiB for a field; shorten it"
TOO_DEEP = f"the request is nested more than {MAX_DEPTH} levels deep; send a flat list of questions"

_RECOMMENDED_WORDS = (
    "recommended|recommandé|recommandée|recomendado|recomendada|empfohlen|consigliato|consigliata|"
    "raccomandato|aanbevolen|zalecane|rekommenderas|önerilen|рекомендуется|рекомендовано|"
    "推荐|推薦|建议|建議|推奨|おすすめ|お勧め|권장|추천|disarankan|khuyến nghị|موصى به|מומלץ|अनुशंसित"
)
_RECOMMENDED_MARKS = tuple(f"({word})" for word in _RECOMMENDED_WORDS.split("|"))


_OTHER_WORDS = (
    *("other", "something else", "custom", "none of the above", "autre", "otro", "outro", "altro"),
    *("sonstiges", "anderes", "другое", "其他", "その他", "기타"),
)
_SPECIFY_WORDS = (
    *("specif", "describe", "type", "enter", "write", "explain", "tell", "provide", "free", "précis"),
    *("angeben", "укаж", "说明", "输入", "注明", "入力", "記入", "입력"),
)


class InvalidRequest(ValueError):
    """The request cannot be asked. The message gives the place and the cure."""


class Option(Record):
    """One choice. `value` defaults to the label; `description` and `preview` are Markdown.

    `disabled` may be the reason.
    """

    label: str
    value: str | None = None
    description: str | None = None
    preview: str | None = None
    ticked: bool = False
    disabled: bool | str = False


class Question(Record):
    """One tab of the dialog. With no options it takes free text. `recommended` counts from 0.

    `min` and `max` bound a number, a date (as text), or how many a multi takes.
    """

    question: str
    options: Sequence[Option] = ()
    id: str | None = None
    header: str | None = None
    context: str | None = None
    recommended: int | Sequence[int] | None = None
    multi: bool = False
    allow_other: bool = True
    placeholder: str | None = None
    secret: bool = False
    secret_file: bool = False
    required: bool = False
    default: str | None = None
    type: str | None = None
    min: float | str | None = None
    max: float | str | None = None
    min_length: int | None = None
    max_length: int | None = None
    pattern: str | None = None
    unknown_fields: str | None = None


class Document(Record):
    """Markdown, a unified diff or code, for the person to read and comment on."""

    name: str
    text: str
    # asktui fills these for a change that it has read from git.
    git: str = ""  # Its kind and its branch, such as "staged on main".
    whole_files: bool = False  # Each file is one hunk that holds all of it.
    narrowed: bool = False  # It has only some paths.
    head: str = ""  # The commit that was checked out.

    @property
    def is_nameless(self) -> bool:
        """Nothing but its text tells whether it is a revision of an earlier one."""
        return not self.git and self.name in ("stdin", "document")


class ThreadReply(Record):
    """The agent's answer to the comment with this id."""

    id: str
    text: str


class Annotation(Record):
    """The agent's own remark on a line of the document, counted from 1. With no line, it is on a file."""

    text: str
    line: int | None = None
    source: str | None = None


class Sources(Record):
    """How what a request names is read. Each raises ValueError or OSError, with the cause."""

    file: Callable[[str], bytes]
    git: Callable[[str, Sequence[str]], Document]


class Request(Record):
    """The questions of one dialog. An MCP form has none of its own, and its message is the `context`."""

    questions: Sequence[Question]
    title: str | None = None
    context: str | None = None
    timeout_seconds: float | None = None
    document: Document | None = None
    requested_schema: Mapping[str, object] | None = None
    replies: Sequence[ThreadReply] = ()
    annotations: Sequence[Annotation] = ()


def default_id(index: int) -> str:
    return f"q{index + 1}"


def own_id(question: Question, index: int) -> str | None:
    """The id that its sender chose. A default ends in `_` where another question had taken it."""
    return None if (question.id or "").rstrip("_") == default_id(index) else question.id


def recommended_of(question: Question) -> Sequence[int]:
    if isinstance(question.recommended, int):
        return (question.recommended,)
    return question.recommended or ()


def says_recommended(label: str) -> bool:
    if ")" not in label and "）" not in label:
        return False
    label = label.replace("（", "(").replace("）", ")").lower().strip()
    return label.endswith(_RECOMMENDED_MARKS) or label.startswith(_RECOMMENDED_MARKS)


def option_for_text(question: Question) -> int | None:
    """The place of the caller's own "Other" option, if it has one."""
    if not question.allow_other:
        return None
    for at, option in enumerate(question.options):
        label = option.label[:200].lower().strip(" .…:")
        if label.startswith(_OTHER_WORDS) and _asks_for_text(label) and not option.disabled:
            return at
    return None


def _asks_for_text(label: str) -> bool:
    """`Other (please specify)` does, and `Other services` does not."""
    word = next(word for word in _OTHER_WORDS if label.startswith(word))
    rest = label[len(word) :].strip()
    if not rest:
        return word not in ("custom", "none of the above")  # These alone are choices like any other.
    return rest[0] in "(（[:,-–—/" and any(verb in rest for verb in _SPECIFY_WORDS)


def has_rules(question: Question) -> bool:
    if question.required or question.type not in (None, *YES_OR_NO):
        return True
    limits = (question.min, question.max, question.min_length, question.max_length, question.pattern)
    return any(limit is not None for limit in limits)


def wraps_one_value(request: Request) -> bool:
    """A server that wants a single value must send an object, and names its field `value`.

    That name tells the person nothing. The form's message is then the question.
    """
    if request.requested_schema is None or not request.context or len(request.questions) != 1:
        return False
    question = request.questions[0]
    return question.id == "value" and question.question in ("value", "Value")


def plain_context(request: Request) -> str:
    """For where Markdown is shown as it is written."""
    context = request.context or ""
    if request.requested_schema is None or "\\" not in context:
        return context
    from asktui._model.request.form_message import unescaped

    return unescaped(context)


def plain_question(request: Request, question: Question) -> str:
    return plain_context(request) if wraps_one_value(request) else question.question


def heading(request: Request, dot: str) -> str:
    title = request.title or "Ask"
    count = len(request.questions)
    return f"{title} {dot} {count} questions" if count > 1 else title


def is_verdict(question: Question) -> bool:
    return [option.value for option in question.options[:3]] == [APPROVE, CHANGES]
