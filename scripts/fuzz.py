"""Fuzz the request parser, the input decoder or the screen model with atheris (`pip install atheris`).

    python scripts/fuzz.py request -max_total_time=180
    python scripts/fuzz.py decoder -max_total_time=180
    python scripts/fuzz.py screen -max_total_time=180

Further arguments go to libFuzzer. It saves a failing input as `crash-*`; make that a test in tests/unit.
"""

from __future__ import annotations

import json
import shutil
import sys
import tempfile
from pathlib import Path

import atheris  # type: ignore[import-not-found, import-untyped, unused-ignore]

with atheris.instrument_imports(include=["asktui"]):
    # The parser imports it late, and it must be instrumented too.
    import asktui._model.request.lenient  # noqa: F401
    from asktui._model.keys import Event, Key, Mouse
    from asktui._model.request.fields import ALIASES, QUESTION_TYPES, WRAPPERS, canonical
    from asktui._model.request.parse import understand
    from asktui._model.request.request import InvalidRequest
    from asktui._model.text import to_json
    from asktui._routes.wrapper.catch_up import Hidden
    from asktui._routes.wrapper.routing import InputRouter
    from asktui._routes.wrapper.screen_model import Model
    from asktui._routes.wrapper.unmodelled import Unmodelled
    from asktui._system.terminal.decoder import Decoder

SAMPLES = Path(__file__).resolve().parent.parent / "tests" / "samples"


def request(data: bytes) -> None:
    """Any bytes give a refusal, or a request that reads back as itself."""
    try:
        first = understand(data)
    except InvalidRequest as refusal:
        assert str(refusal)
        return
    json.loads(to_json(first.sent).encode())
    again = understand(to_json(canonical(first.request)).encode())
    assert again.request == first.request, (first.request, again.request)


def decoder(data: bytes) -> None:
    """The events do not depend on the chunks, no key types a control, and Ctrl+C is heard afterwards."""
    step, data = (data[0] % 7 + 1 if data else 1), data[1:]
    whole = _decoded([data])
    assert whole == _decoded([data[at : at + step] for at in range(0, len(data), step)])
    for event in whole:
        if isinstance(event, Key):
            assert event.name
            assert not any(ord(each) < 0x20 or 0x7F <= ord(each) < 0xA0 for each in event.name), event
        elif isinstance(event, Mouse):
            assert min(event.x, event.y) >= -1, event
    assert Key("ctrl+c") in _decoded([data, b"\x03"])[-2:]


def screen(data: bytes) -> None:
    """Whatever comes before a dialog and behind it, rows stay whole and the terminal is given back."""
    columns, rows, cut = (byte for byte in data[:3].ljust(3, b"x"))
    model, terminal, data = (
        Model(columns % 12 + 2, rows % 6 + 1),
        Model(columns % 12 + 2, rows % 6 + 1),
        data[3:],
    )
    unmodelled = Unmodelled(model)
    unmodelled.add(data[:cut])
    unmodelled.feed_all()
    terminal.feed(data[:cut])
    hidden = Hidden(model, lambda _: None, lambda _: None)
    terminal.feed(hidden.take().encode())
    model.feed(data[cut:])
    terminal.feed(hidden.give_back().encode())
    assert (terminal.on_alternate, terminal.key_stacks) == (model.on_alternate, model.key_stacks)
    assert terminal.modes.keys() == model.modes.keys()
    model.resize(rows % 12 + 2, columns % 6 + 1)
    model.feed(data)
    assert all(
        len(row.cells) == len(row.pens) == model.grid.columns and row.cells[0] for row in model.grid.rows
    )
    InputRouter().split(data, 3)


def _screen_words() -> list[str]:
    names = [
        "?1049h",
        "?1049l",
        "?7l",
        "?6h",
        "4h",
        "2;3r",
        "2J",
        "3J",
        ">1u",
        "<u",
        "38;2;1;2;3m",
        *"@ABDGHJKLMPSTXZb",
    ]
    return [
        *(f"\x1b[{name}" for name in names),
        "\x1b]8;;",
        "\x1b7",
        "\x1b8",
        "\x1bM",
        "\r\n",
        "茶",
        "\u200d",
        "\ufe0f",
        "🇳",
    ]


def _decoded(chunks: list[bytes]) -> list[Event]:
    reader = Decoder()
    events = [event for chunk in chunks for event in reader.feed(chunk)]
    events += reader.give_up()
    assert reader.patience is None
    return events


def _request_words() -> list[str]:
    names = [*{name for level in ALIASES.values() for name in level}, *QUESTION_TYPES, *WRAPPERS]
    marks = ["```json\n", "//", "/*", "*/", "\\ud800", "\\r", "true", "None", "1e999", "(Recommended)"]
    return [*(f'"{name}":' for name in sorted(names)), *marks]


def _decoder_words() -> list[str]:
    tails = [
        "[",
        "O",
        "]",
        "P",
        "\\",
        "[200~",
        "[201~",
        "[<0;1;1M",
        "[M",
        "[[",
        "[27;2;13~",
        "[97:65;2:1;65u",
    ]
    return ["\x1b" + tail for tail in tails]


TARGETS = {
    "request": (request, _request_words),
    "decoder": (decoder, _decoder_words),
    "screen": (screen, _screen_words),
}


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    target, words = TARGETS[sys.argv[1]]
    # libFuzzer ends the process itself, so nothing could remove this folder afterwards.
    folder = Path(tempfile.mkdtemp(prefix="asktui-fuzz-"))
    corpus, dictionary = folder / "corpus", folder / "words"
    if target is request:
        shutil.copytree(SAMPLES, corpus)
    corpus.mkdir(exist_ok=True)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words())
    dictionary.write_text("".join(f'"{word}"\n' for word in escaped))
    atheris.Setup([sys.argv[0], f"-dict={dictionary}", "-max_len=1024", *sys.argv[2:], str(corpus)], target)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
