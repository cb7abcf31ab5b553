"""What is asked, and how large it may be."""

from collections.abc import Sequence

from asktui._record import Record

OTHER_LABEL = "Other (type your own)"
CHAT_LABEL = "Chat about this"
NEXT_LABEL = "Next →"

MAX_BYTES = 8 << 20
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
_RECOMMENDED_ENDINGS = tuple(f"({word})" for word in _RECOMMENDED_WORDS.split("|"))


class InvalidRequest(ValueError):
    """The request cannot be asked. The message gives the place and the cure."""


class Option(Record):
    """One choice. `value` defaults to the label; `description` and `preview` are Markdown."""

    label: str
    value: str | None = None
    description: str | None = None
    preview: str | None = None
    ticked: bool = False
    disabled: bool | str = False


class Question(Record):
    """One tab of the dialog. With no options it takes free text. `recommended` counts from 0."""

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


class Document(Record):
    """Markdown, a unified diff or code, for the person to read and comment on."""

    name: str
    text: str


class Request(Record):
    """The questions of one dialog."""

    questions: Sequence[Question]
    title: str | None = None
    context: str | None = None
    timeout_seconds: float | None = None
    document: Document | None = None


def default_id(index: int) -> str:
    return f"q{index + 1}"


def own_id(question: Question, index: int) -> str | None:
    """The id that its sender chose. A default ends in `_` where another question had taken it."""
    return None if (question.id or "").rstrip("_") == default_id(index) else question.id


def recommended_of(question: Question) -> Sequence[int]:
    recommended = question.recommended
    return (recommended,) if isinstance(recommended, int) else recommended or ()


def says_recommended(label: str) -> bool:
    if not label.endswith((")", "）")):
        return False
    return label.replace("（", "(").replace("）", ")").lower().endswith(_RECOMMENDED_ENDINGS)


def heading(request: Request, dot: str) -> str:
    count = len(request.questions)
    return (request.title or "Ask") + (f" {dot} {count} questions" if count > 1 else "")
