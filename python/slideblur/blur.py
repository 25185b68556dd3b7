"""Blur: given the ink on a cloth and the number of drops, say where they fell.

A board is a level from `generate`, a string in any form that the command line reads, or rows of
densities with `drops` beside them. None is a cell with no number. Bad input raises ValueError.
"""

from typing import Literal, NamedTuple, TypeAlias, TypedDict

from ._calls import Board, Size, call, seed_or_random

Difficulty: TypeAlias = Literal["easy", "medium", "hard", "expert"]


class Drop(NamedTuple):
    """The centre's column and row, from 0, and the size, from 1 to 3."""

    x: int
    y: int
    size: int


class Level(TypedDict):
    """A level of a pack, as `slideblur blur new --json` prints it."""

    id: str
    kind: Literal["blur"]
    width: int
    height: int
    drops: int
    densities: list[list[int | None]]
    level: Difficulty
    solution: list[dict[Literal["x", "y", "size"], int]]


def generate(
    level: Difficulty | None = None,
    *,
    size: Size | None = None,
    drops: int | None = None,
    faded: bool = False,
    tough: bool = False,
    sparse: bool = False,
    seed: int | None = None,
) -> Level:
    """A board that has one solution and needs no guess."""
    made: Level = call(
        "blur.generate",
        level=level,
        size=size,
        drops=drops,
        faded=faded,
        tough=tough,
        sparse=sparse,
        seed=seed_or_random(seed),
    )
    return made


def solve(
    board: Board,
    seconds: float | None = None,
    *,
    drops: int | None = None,
    size: Size | None = None,
) -> list[Drop] | None:
    """The drops, or None if there is no solution.

    TimeoutError is raised if neither is known after `seconds` (10 by default).
    """
    found = call("blur.solve", board=board, seconds=seconds, drops=drops, size=size)
    return None if found["status"] == "impossible" else [Drop(**drop) for drop in found["drops"]]
