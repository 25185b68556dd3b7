"""The installed wheel against the command line, whose path is in $SLIDEBLUR."""

import importlib.metadata
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from typing import Any

import numpy
import pytest
from slideblur import blur, slide

BOARD = [[1, 2, 3], [4, 0, 6], [7, 5, 8]]
IMPOSSIBLE = "2 1 3/4 5 6/7 8 0"


def command(*arguments: str, text: str = "") -> str:
    words = [os.environ["SLIDEBLUR"], *arguments]
    return subprocess.run(words, input=text, capture_output=True, text=True, check=False).stdout


def result(*arguments: str) -> Any:
    return json.loads(command(*arguments, "--json"))


def written(rows: list[list[int]]) -> str:
    return "/".join(" ".join(map(str, row)) for row in rows)


def test_the_version_is_the_games() -> None:
    assert command("--version").split() == ["slideblur", importlib.metadata.version("slideblur")]


def test_seeds_give_the_command_lines_boards() -> None:
    for size, seed in [("4x4", 1), ("3x5", 2), ("8", 2**64 - 1)]:
        expected = command("slide", "new", "--size", size, "--seed", str(seed)).strip()
        assert written(slide.scramble(size=size, seed=seed)) == expected
    expected = command("slide", "new", "--seed", "5", "--moves", "30").strip()
    assert written(slide.scramble(seed=5, moves=30)) == expected
    assert slide.scramble() != slide.scramble()


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("goal", ["gap-last", "gap-first", "snail", "8 7 6/5 4 3/2 1 0"])
def test_solutions_are_the_command_lines(metric: slide.Metric, goal: str) -> None:
    board = slide.scramble(3, seed=7)
    expected = result("slide", "solve", written(board), "--metric", metric, "--goal", goal)
    found = slide.solve(board, optimal=True, metric=metric, goal=goal)
    assert (found and found.moves) == expected.get("moves")
    assert slide.distances([board], metric=metric, goal=goal) == [expected.get("length")]


def test_every_form_of_a_board_reads_the_same() -> None:
    array = numpy.array(BOARD, dtype=numpy.uint8)
    forms: list[Any] = [BOARD, written(BOARD), "123406758", {"tiles": BOARD}, tuple(array.flat)]
    forms += [array, array.flatten(), array.astype(float), list(array)]
    for form in forms:
        assert slide.solve(form) == slide.Solution(
            "UL", 2, True, 2, [slide.Step(7, "up"), slide.Step(8, "left")]
        )
    assert slide.distances(forms) == [2] * len(forms)
    assert slide.distances(numpy.stack([array, array])) == [2, 2]
    assert slide.distances(numpy.array([[1, 2, 3, 4, 0, 5]]), size="3x2") == [1]
    assert slide.distances(board for board in [IMPOSSIBLE, written(BOARD)]) == [None, 2]
    assert slide.distances([]) == []


def test_distances_are_the_command_lines() -> None:
    boards = command("slide", "new", "--seed", "1", "--count", "20")
    lines = command("slide", "solve", "--optimal", "--json", text=boards).splitlines()
    assert slide.distances(boards.splitlines()) == [json.loads(line)["length"] for line in lines]


def test_blur_gives_the_command_lines_levels_and_answers() -> None:
    for sparse in [False, True]:
        level = blur.generate(level="hard", sparse=sparse, seed=1)
        flags = ["--level", "hard", "--seed", "1"] + ["--sparse"] * sparse
        assert level == result("blur", "new", *flags)["levels"][0]
        drops = result("blur", "solve", json.dumps(level))["drops"]
        assert blur.solve(level) == [(drop["x"], drop["y"], drop["size"]) for drop in drops]
        assert blur.solve(level["densities"], drops=level["drops"]) == blur.solve(level)
    assert blur.solve("1/1 0 0/0 0 0/0 0 0") is None


@pytest.mark.parametrize("board", ["1 2 3/4 5", "1 1/2 0", [1, 2, 3, 4, 5, 0], [[1, 2], [9, 0]]])
def test_a_bad_board_raises_the_command_lines_message(board: Any) -> None:
    with pytest.raises(ValueError) as raised:
        slide.solve(board)
    assert str(raised.value) == result("slide", "solve", str(board))["error"]
    with pytest.raises(ValueError, match=r"^boards\[1\], line 1: "):
        slide.distances([BOARD, board])


@pytest.mark.parametrize(
    "bad", [None, "", [], [[]], 7, b"1", object(), [float("nan")], [[[1]]], "\0", "\ud800"]
)
def test_other_bad_input_raises_too(bad: Any) -> None:
    with pytest.raises(ValueError):
        slide.solve(bad)
    with pytest.raises(ValueError):
        blur.solve(bad)
    with pytest.raises(ValueError):
        slide.distances([bad])


def test_bad_options_are_named() -> None:
    with pytest.raises(ValueError, match="for size: each side must be from 2 to 100"):
        slide.scramble(size=1)
    with pytest.raises(ValueError, match="for seed"):
        slide.scramble(seed=-1)
    with pytest.raises(ValueError, match="for seconds"):
        slide.solve(BOARD, seconds=-1)
    with pytest.raises(TimeoutError, match="at least"):
        slide.solve(slide.scramble(7, seed=1), seconds=0, optimal=True)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a Unix signal")
def test_other_threads_run_and_ctrl_c_stops_a_proof() -> None:
    # A process that a script starts in the background ignores Ctrl-C until it sets a handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The proof would never end, so the timer's thread must run while it does.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        slide.distances([slide.scramble(7, seed=1)])
    assert slide.distances([BOARD]) == [2]


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_forked_process_can_solve() -> None:
    boards = [slide.scramble("3x4", seed=seed) for seed in range(4)]
    expected = slide.distances(boards)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(slide.distances, [boards]) == expected
