#!/usr/bin/env python3
"""Makes the built-in journeys in assets/ with the game's own generators.

Needs `cargo build --release`. Progress is kept by board, so a level that changes loses its stars.
"""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Size and length of the shortest solution.
SLIDE = """
    2x2:2 3x2:4 3x2:7 3x3:5 3x3:8 3x2:12 3x3:11 3x3:14 4x3:12 3x3:17
    3x2:21 4x4:14 3x3:21 4x2:24 4x3:22 4x4:22 3x3:26 4x3:29 4x4:29 3x3:31
    5x3:33 4x4:36 4x3:40 5x4:36 4x4:43 5x5:40 4x4:50 4x4:56 5x5:50 4x4:64
"""
# Size, level and number of drops.
BLUR = """
    5x5:easy:1 6x6:easy:2 6x6:easy:3 7x7:easy:3 8x8:easy:4 8x8:easy:5 10x10:easy:5 10x10:easy:7
    7x7:medium: 8x8:medium: 9x8:medium: 9x9:medium: 10x10:medium:9 10x10:medium:
    10x10:medium:13 10x10:medium:15 7x7:hard: 8x8:hard: 9x8:hard: 9x9:hard: 10x9:hard:
    10x10:hard: 10x10:hard: 10x10:hard: 8x8:expert: 9x9:expert: 10x9:expert: 10x10:expert:
    10x10:expert: 10x10:expert:
"""


def level(puzzle: str, seed: int, flags: list[str], values: str) -> str:
    binary = os.environ.get("SLIDEBLUR", str(ROOT / "target/release/slideblur"))
    options = [f"--{flag}={value}" for flag, value in zip(flags, values.split(":")) if value]
    command = [binary, puzzle, "new", "--json", f"--seed={seed}", *options]
    made = json.loads(subprocess.check_output(command))["levels"][0]
    made.pop("steps", None)
    return json.dumps(made, separators=(",", ":"))


def main() -> None:
    journeys = [("slide", ["size", "moves"], SLIDE), ("blur", ["size", "level", "drops"], BLUR)]
    for puzzle, flags, table in journeys:
        levels = [level(puzzle, 9000 + n, flags, values) for n, values in enumerate(table.split())]
        head = '{"format":"slideblur-pack","version":1,"name":"Journey","levels":[\n'
        (ROOT / f"assets/journey-{puzzle}.json").write_text(head + ",\n".join(levels) + "\n]}\n")


if __name__ == "__main__":
    main()
