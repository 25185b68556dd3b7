"""The sliding-tile puzzle, at any size.

A board is a string in any form that the command line reads, rows of numbers, a flat list or a NumPy
array, with 0 for the gap. A flat list must be square unless `size` is given, as in "4x3". A goal is
"gap-last" (the default), "gap-first", "snail" or a board. Bad input raises ValueError.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from ._calls import Array, Board, Size, call, seed_or_random

Metric: TypeAlias = Literal["single", "multi"]


class Step(NamedTuple):
    """One tile's move."""

    cell: int
    """The cell that the tile leaves, from 0 in reading order."""
    direction: Literal["left", "right", "up", "down"]


@dataclass(frozen=True)
class Solution:
    """The shortest solution that was found."""

    moves: str
    """The way that each tile moves, as in "R2DLU3"."""
    length: int
    optimal: bool
    """Whether it is proven shortest."""
    lower_bound: int
    """No solution is shorter than this."""
    steps: list[Step]


def scramble(
    size: Size = "4x4", *, seed: int | None = None, moves: int | None = None
) -> list[list[int]]:
    """The rows of a random solvable board. `moves` asks for an exact distance from the goal."""
    rows: list[list[int]] = call(
        "slide.scramble", size=size, seed=seed_or_random(seed), moves=moves
    )
    return rows


def solve(
    board: Board,
    seconds: float | None = None,
    *,
    optimal: bool = False,
    metric: Metric = "single",
    goal: Board | None = None,
    size: Size | None = None,
) -> Solution | None:
    """The shortest solution found in `seconds` (1 by default), or None if there is none.

    With `optimal`, it is proven shortest. There is then no time limit unless one is given, and
    TimeoutError is raised if that runs out.
    """
    found = call(
        "slide.solve",
        board=board,
        seconds=seconds,
        optimal=optimal,
        metric=metric,
        goal=goal,
        size=size,
    )
    if found["status"] == "impossible":
        return None
    steps = [Step(step["index"], step["direction"]) for step in found["steps"]]
    return Solution(found["moves"], found["length"], found["optimal"], found["lower_bound"], steps)


def distances(
    boards: Iterable[Board] | Array,
    *,
    metric: Metric = "single",
    goal: Board | None = None,
    size: Size | None = None,
) -> list[int | None]:
    """Each board's proven shortest length, or None for an impossible board.

    It uses every core and has no time limit. Other threads keep running, and Ctrl-C stops it.
    """
    if isinstance(boards, Iterable) and not (isinstance(boards, str) or hasattr(boards, "shape")):
        boards = list(boards)
    lengths: list[int | None] = call(
        "slide.distances", boards=boards, metric=metric, goal=goal, size=size
    )
    return lengths
