"""The question that every agent is made to ask, and the answer that it is given."""

from model import Call
from stage import Stage

STORAGE = {
    "questions": [
        {
            "id": "storage",
            "header": "Storage",
            "question": "Where should the orders live?",
            "options": [{"label": "SQLite", "description": "One file."}, {"label": "PostgreSQL"}],
            "recommended": 0,
        }
    ]
}
_QUEUE = {"id": "queue", "header": "Queue", "question": "What carries them?", "options": ["Kafka", "NATS"]}
STORAGE_AND_QUEUE = {"questions": [*STORAGE["questions"], _QUEUE]}
MISSPELLED = {"questions": [{"prompt": "Where?", "options": ["SQLite", "PostgreSQL"], "multi": "false"}]}
# Only the dialog says this; the agents also echo the request.
DIALOG = "Chat about this"


def pick_with_a_note(stage: Stage) -> None:
    stage.see(DIALOG)
    stage.press("n")
    stage.type("back it up nightly")
    stage.press("Escape")
    stage.see("Edit note")
    stage.press("2")


def expect_pick_and_note(stage: Stage, call: Call) -> None:
    result = stage.result_of(call)
    assert "User selected: PostgreSQL" in result, result
    assert "note: back it up nightly" in result, result
