"""Redraws docs/pictures from the replays whose storyboards the tests check.

    pip install -e '.[pictures]'
    python scripts/pictures.py

It needs the fonts JetBrains Mono and DejaVu (Debian: fonts-jetbrains-mono, fonts-dejavu-core).
After a change to the dialog's looks, first run `pytest tests/recordings --update-storyboards`.
"""

from __future__ import annotations

import json
import sys
import typing
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.recordings.pictures.scenes import DRAWN_FROM, SCENES, Scene, digest

# In pixels, at twice the size at which the pictures are shown.
FONT_SIZE, WIDTH, HEIGHT, BASELINE, STROKE = 30, 18, 40, 31, 2
PADDING, TITLE_BAR, CORNER = 36, 76, 24
SHADES = 8  # Of an edge: enough to look smooth, and few enough to fit every colour in one small palette.
OVERSAMPLE = 4
LAST_FRAME_SECONDS = 3.5

FACES = {
    (False, False): "Regular",
    (True, False): "Bold",
    (False, True): "Italic",
    (True, True): "BoldItalic",
}
FALLBACK_FONTS = ("DejaVuSansMono.ttf", "DejaVuSans.ttf")
BETTER_IN_FALLBACK = "❯"
# A font's box characters leave gaps between rows, so they are drawn: arms to the north, east, south, west.
ARMS = dict(
    zip("─│┌┐└┘├┤┬┴┼", ["ew", "ns", "es", "sw", "ne", "nw", "nes", "nsw", "esw", "new", "nesw"], strict=True)
)
ROUND_CORNERS = {"╭": (1, 1), "╮": (-1, 1), "╰": (1, -1), "╯": (-1, -1)}
BUTTONS = ("#ff5f57", "#febc2e", "#28c840")


@dataclass(frozen=True)
class Colours:
    background: str
    text: str
    title: str
    outline: str


THEMES = {
    "dark": Colours("#171a21", "#e4e8ef", "#7c8492", "#363c48"),
    "light": Colours("#fdfdfc", "#22272e", "#838b96", "#cfd4db"),
}


def main() -> None:
    replays = {scene: scene.replay() for scene in SCENES}
    for scene, replay in replays.items():
        if not scene.storyboard.exists() or scene.storyboard.read_text("utf-8") != replay.storyboard:
            sys.exit(f"{scene.storyboard} differs; if the dialog is right, run pytest --update-storyboards")
    for scene, replay in replays.items():
        save(scene, replay.cast)
        print(f"{scene.picture}: {scene.picture.stat().st_size // 1000} KB")
    digests = {scene.name: digest(replay) for scene, replay in replays.items()}
    DRAWN_FROM.write_text(json.dumps(digests, indent=2) + "\n")


def save(scene: Scene, cast: str) -> None:
    colours = THEMES[scene.theme]
    if scene.picture.suffix == ".png":
        *_, (screen, _) = play(cast)
        draw(screen, colours, scene.title).save(scene.picture, optimize=True)
        return
    frames, durations = [], []
    for screen, seconds in play(cast):
        frames.append(draw(screen, colours, scene.title))
        durations.append(round(seconds * 1000))
    first, *rest = share_palette(frames)
    first.save(scene.picture, save_all=True, append_images=rest, duration=durations, loop=0, transparency=0)


def play(cast: str) -> Iterator[tuple[pyte.Screen, float]]:
    """The screen at each change, and for how many seconds it stays."""
    header, *events = map(json.loads, cast.splitlines())
    screen = pyte.Screen(header["width"], header["height"])
    stream = pyte.Stream(screen)
    ends = [event[0] for event in events[1:]] + [events[-1][0] + LAST_FRAME_SECONDS]
    for (time, kind, data), end in zip(events, ends, strict=True):
        if kind != "o":
            raise ValueError("a picture has one size, so its scene cannot resize")
        stream.feed(data)
        if end > time:
            yield screen, end - time


def share_palette(frames: list[Image.Image]) -> list[Image.Image]:
    """With one palette, a GIF stores only what changes. Index 0 is for the transparent corners."""
    solid = [frame.convert("RGB") for frame in frames]
    counts = (frame.getcolors(frame.width * frame.height) or [] for frame in solid)
    used = sorted({bytes(typing.cast(tuple[int, ...], colour)) for count in counts for _, colour in count})
    palette = Image.new("P", (1, 1))
    palette.putpalette(bytes(3) + b"".join(used))
    corners = frames[0].getchannel("A").point(lambda alpha: 255 * (alpha < 128))
    indexed = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in solid]
    for frame in indexed:
        frame.paste(0, mask=corners)
    return indexed


def draw(screen: pyte.Screen, colours: Colours, title: str) -> Image.Image:
    size = (screen.columns * WIDTH + 2 * PADDING, screen.lines * HEIGHT + TITLE_BAR + PADDING // 2)
    image = window(size, colours, title).copy()
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell, left, top = screen.buffer[y][x], PADDING + x * WIDTH, TITLE_BAR + y * HEIGHT
            ink = colours.text if cell.fg == "default" else f"#{cell.fg}"
            if cell.bg != "default":
                image.paste(f"#{cell.bg}", (left, top, left + WIDTH, top + HEIGHT))
            if cell.reverse:
                image.paste(ink, (left, top, left + WIDTH, top + HEIGHT))
                ink = colours.background
            if cell.data.strip():
                image.paste(ink, (left - WIDTH, top), glyph(cell.data, cell.bold, cell.italics))
            if cell.underscore:
                image.paste(ink, (left, top + BASELINE + 4, left + WIDTH, top + BASELINE + 4 + STROKE))
            if not screen.cursor.hidden and (x, y) == (screen.cursor.x, screen.cursor.y):
                image.paste(
                    colours.text, (left + 1, top + HEIGHT - 2 * STROKE, left + WIDTH - 1, top + HEIGHT - 1)
                )
    return image


@cache
def window(size: tuple[int, int], colours: Colours, title: str) -> Image.Image:
    image = Image.new("RGBA", size, colours.outline)
    inside = rounded((size[0] - 2 * STROKE, size[1] - 2 * STROKE), CORNER - STROKE)
    image.paste(colours.background, (STROKE, STROKE), inside)
    for number, colour in enumerate(BUTTONS):
        image.paste(colour, (PADDING + 40 * number, 28), rounded((24, 24), 12))
    for number, character in enumerate(title):
        left = (size[0] - len(title) * WIDTH) // 2 + (number - 1) * WIDTH
        image.paste(colours.title, (left, 19), glyph(character, False, False))
    image.putalpha(rounded(size, CORNER))
    return image


def rounded(size: tuple[int, int], radius: int) -> Image.Image:
    mask = Image.new("L", (size[0] * OVERSAMPLE, size[1] * OVERSAMPLE))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * OVERSAMPLE, 255)
    return in_shades(mask.reduce(OVERSAMPLE))


@cache
def glyph(character: str, bold: bool, italic: bool) -> Image.Image:
    """A mask three cells wide, since symbols and italics overhang their own."""
    mask = Image.new("L", (3 * WIDTH, HEIGHT))
    if character in ARMS or character in ROUND_CORNERS:
        mask.paste(box_part(character), (WIDTH, 0))
    else:
        own = [] if character in BETTER_IN_FALLBACK else [f"JetBrainsMono-{FACES[bold, italic]}.ttf"]
        fonts = map(font, (*own, *FALLBACK_FONTS))
        chosen = next((candidate for candidate in fonts if has_glyph(candidate, character)), None)
        if chosen is None:
            sys.exit(f"no font has {character!r}")
        ImageDraw.Draw(mask).text((1.5 * WIDTH, BASELINE), character, 255, chosen, anchor="ms")
    return in_shades(mask)


def box_part(character: str) -> Image.Image:
    width, height, stroke = WIDTH * OVERSAMPLE, HEIGHT * OVERSAMPLE, STROKE * OVERSAMPLE
    mask = Image.new("L", (width, height))
    x, y = (width - stroke) // 2, (height - stroke) // 2
    arms = {
        "n": (x, 0, x + stroke, y + stroke),
        "e": (x, y, width, y + stroke),
        "s": (x, y, x + stroke, height),
        "w": (0, y, x + stroke, y + stroke),
    }
    for arm in ARMS.get(character, ""):
        mask.paste(255, arms[arm])
    if character in ROUND_CORNERS:
        # One corner of a box that reaches far beyond the cell.
        across, down = ROUND_CORNERS[character]
        left, top = x - 2 * height * (across < 0), y - 2 * height * (down < 0)
        box = (left, top, left + 2 * height + stroke - 1, top + 2 * height + stroke - 1)
        ImageDraw.Draw(mask).rounded_rectangle(box, width // 2, outline=255, width=stroke)
    return mask.reduce(OVERSAMPLE)


def in_shades(mask: Image.Image) -> Image.Image:
    step = 255 / (SHADES - 1)
    return mask.point(lambda value: round(round(value / step) * step))


@cache
def font(name: str) -> ImageFont.FreeTypeFont:
    try:
        return ImageFont.truetype(name, FONT_SIZE, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        sys.exit(f"the font {name} is not installed")


def has_glyph(face: ImageFont.FreeTypeFont, character: str) -> bool:
    """Pillow draws a missing character as it draws one that no font has."""
    return bytes(face.getmask(character)) != bytes(face.getmask("\uffff"))


if __name__ == "__main__":
    main()
