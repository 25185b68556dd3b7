#!/usr/bin/env python3
"""Makes the built-in journeys in assets/ with the game's own generators and solvers.

Needs `cargo build --release`. Progress is kept by board, so a level that changes loses its stars.
"""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

from journey_levels import BLUR, SLIDE, Chapter, Dealt, Kept, Level, Stain, Tiles

ROOT = Path(__file__).resolve().parent.parent
BINARY = os.environ.get("SLIDEBLUR", str(ROOT / "target/release/slideblur"))

Json = dict[str, Any]


def run(*arguments: str, board: str = "") -> Json:
    output = subprocess.check_output([BINARY, *arguments, "--json"], input=board, text=True)
    answer: Json = json.loads(output)
    return answer


def dealt(puzzle: str, level: Dealt) -> Json:
    made: Json = run(puzzle, "new", f"--seed={level.seed}", *level.options.split())["levels"][0]
    made.pop("steps", None)
    return made


def tiles(level: Tiles) -> Json:
    answer = run("slide", "solve", "--optimal", board=level.board)
    return {
        "kind": "slide",
        "board": level.board,
        "par": answer["length"],
        "optimal": answer["optimal"],
        "solution": answer["moves"],
    }


def covers(size: str, dx: int, dy: int) -> bool:
    if size == "m":
        return max(abs(dx), abs(dy)) <= 1
    return abs(dx) + abs(dy) <= {"s": 1, "l": 2}[size]


def stain(level: Stain) -> Json:
    rows = level.drops.split()
    cells = [(x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row)]
    drops = [(x, y, mark.lower()) for x, y, mark in cells if mark.lower() in "sml"]
    densities: list[list[int | None]] = [[] for _ in rows]
    for x, y, mark in cells:
        ink = sum(covers(size, x - drop_x, y - drop_y) for drop_x, drop_y, size in drops)
        densities[y].append(None if mark in "?SML" else ink)
    lines = [" ".join("?" if ink is None else str(ink) for ink in row) for row in densities]
    board = "\n".join([str(len(drops)), *lines])
    answer = run("blur", "solve", "--explain", "--count-solutions", board=board)
    if answer["solutions"] != 1 or not answer["complete"] or answer["level"] is None:
        raise SystemExit(f"{level.name} must have one solution that needs no guess")
    return {
        "kind": "blur",
        "drops": len(drops),
        "densities": densities,
        "level": answer["level"],
        "solution": answer["drops"],
    }


def asset(puzzle: str) -> Path:
    return ROOT / f"assets/journey-{puzzle}.json"


def kept(puzzle: str, level: Kept) -> Json:
    levels: list[Json] = json.loads(asset(puzzle).read_text(encoding="utf-8"))["levels"]
    return next(each for each in levels if each["name"] == level.name)


def entry(puzzle: str, chapter: Chapter, level: Level) -> str:
    words = {"name": level.name, "chapter": chapter.name, "note": level.note}
    if chapter.is_about_par:
        words["hint"] = "shortest"
    match level:
        case Dealt():
            board = dealt(puzzle, level)
        case Tiles():
            board = tiles(level)
        case Stain():
            board = stain(level)
        case Kept():
            board = kept(puzzle, level)
    return compact({field: text for field, text in words.items() if text} | board)


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def main() -> None:
    for puzzle, chapters in [("slide", SLIDE), ("blur", BLUR)]:
        ideas = ",\n".join(f"{compact(each.name)}:{compact(each.idea)}" for each in chapters)
        levels = ",\n".join(
            entry(puzzle, each, level) for each in chapters for level in each.levels
        )
        head = '"format":"slideblur-pack","version":1,"name":"Journey"'
        text = f'{{{head},"chapters":{{\n{ideas}\n}},"levels":[\n{levels}\n]}}\n'
        asset(puzzle).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
