#!/usr/bin/env python3
"""Plays the real binary in a pseudo-terminal and saves the manual's pictures in docs/images.

Needs `pip install pillow pyte`, the DejaVu Sans Mono font, and `cargo build --release`.
"""

import fcntl
import os
import pty
import select
import struct
import subprocess
import tempfile
import termios
import time
from collections.abc import Iterator
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 12, 24, 20
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
# Fonts leave seams between blocks, so these are drawn: the first and last eighth of each.
BLOCKS = {"▀": (0, 4), "█": (0, 8)} | {chr(0x2580 + n): (8 - n, 8) for n in range(1, 8)}


class AnsweringScreen(pyte.Screen):
    """A screen that answers questions, as the game waits for that."""

    def __init__(self, size: tuple[int, int], terminal: int) -> None:
        super().__init__(*size)
        self.terminal = terminal

    def write_process_input(self, data: str) -> None:
        os.write(self.terminal, data.encode())


class Game:
    """The game, running on a screen in memory."""

    def __init__(self, command: list[str], size: tuple[int, int], env: dict[str, str]) -> None:
        self.terminal, child = pty.openpty()
        self.screen = AnsweringScreen(size, self.terminal)
        self.stream = pyte.ByteStream(self.screen)
        self.home = tempfile.TemporaryDirectory()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.process = subprocess.Popen(
            command,
            stdin=child,
            stdout=child,
            env=usual | {"SLIDEBLUR_HOME": self.home.name} | env,
            start_new_session=True,
        )
        self.wait(0.5)

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if select.select([self.terminal], [], [], left)[0]:
                self.stream.feed(os.read(self.terminal, 1 << 16))

    def press(self, *keys: str, pause: float = 0.3) -> None:
        for key in keys:
            os.write(self.terminal, key.encode())
            self.wait(pause)

    def picture(self) -> Image.Image:
        fonts = [ImageFont.truetype(f"DejaVuSansMono{s}.ttf", FONT_SIZE) for s in ("", "-Bold")]
        size = (self.screen.columns * CELL_WIDTH, self.screen.lines * CELL_HEIGHT)
        image = Image.new("RGB", size)
        draw = ImageDraw.Draw(image)
        for row in range(self.screen.lines):
            for column in range(self.screen.columns):
                cell = self.screen.buffer[row][column]
                fore, back = color(cell.fg, "#dddddd"), color(cell.bg, "#000000")
                if cell.reverse:
                    fore, back = back, fore
                x, y = column * CELL_WIDTH, row * CELL_HEIGHT
                right, bottom = x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1
                draw.rectangle((x, y, right, bottom), back)
                if cell.data in BLOCKS:
                    top, end = (y + eighth * CELL_HEIGHT // 8 for eighth in BLOCKS[cell.data])
                    draw.rectangle((x, top, right, end - 1), fore)
                else:
                    draw.text((x, y), cell.data, fore, fonts[cell.bold])
                if cell.underscore:
                    draw.line((x, bottom - 1, right, bottom - 1), fore)
        return image

    def close(self) -> None:
        self.process.kill()
        self.process.wait()


def color(name: str, default: str) -> str:
    if name == "default":
        return default
    return f"#{name}" if all(digit in "0123456789abcdef" for digit in name) else name


def demo_frames(binary: str) -> Iterator[tuple[Image.Image, int]]:
    """A little of each puzzle, as frames with the milliseconds that each is shown."""
    scenes = {
        "slide --size 4 --moves 16 --seed 11": [("", 900), ("h", 2600)] + [("h", 300)] * 60,
        "blur --level easy --seed 3": [("", 1200), ("h", 1600), ("h", 2800), ("h", 900)]
        + [("hhh", 450)] * 8,
    }
    for arguments, steps in scenes.items():
        game = Game([binary, *arguments.split()], (80, 24), {})
        for keys, milliseconds in steps:
            game.press(*keys, "", pause=0.25)
            yield game.picture(), milliseconds
            if any("Solved" in line for line in game.screen.display):
                break
        game.wait(4)
        yield game.picture(), 2200
        game.close()


def save_demo(binary: str) -> None:
    pictures, durations = zip(*demo_frames(binary), strict=True)
    first, *rest = (picture.quantize(128, dither=Image.Dither.NONE) for picture in pictures)
    path = ROOT / "docs/images/demo.gif"
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def main() -> None:
    shots = {
        "slide": ("slide --seed 8127", (100, 31), ["hhhh"] * 9),
        "blur": ("blur --level medium --seed 7", (100, 31), ["hhh"] * 2 + ["hh"]),
        "blur-sparse": ("blur --sparse --level hard --seed 1", (100, 31), ["hhh"] * 3 + ["hh"]),
        "review": (
            "slide --seed 8127",
            (100, 31),
            ["hhhh"] * 50 + ["e", "", "", RIGHT * 5],
        ),
        "picture": ("slide --size 4 --moves 4 --seed 2 --picture", (100, 31), [UP]),
    }
    binary = os.environ.get("SLIDEBLUR", str(ROOT / "target/release/slideblur"))
    (ROOT / "docs/images").mkdir(parents=True, exist_ok=True)
    for name, (arguments, size, keys) in shots.items():
        game = Game([binary, *arguments.split()], size, {})
        game.press(*keys, pause=0.5)
        game.picture().save(ROOT / f"docs/images/{name}.png", optimize=True)
        game.close()
    save_demo(binary)


if __name__ == "__main__":
    main()
