"""Solves Blur boards with a general solver, for `cargo bench --bench blur`.

Usage: blur_peers.py (cp-sat | highs) SECONDS FILE

FILE has one board a line: the number of drops and then the rows, split by `/`, with `?`
for a faded cell. Each gets one line back: `solved`, `impossible` or `gave_up`, and the seconds
that the solver took. Building the model is not timed. Each solver has one thread, and otherwise
its default settings.
"""

import sys
import time
from dataclasses import dataclass
from pathlib import Path

NEAR = [(dx, dy) for dy in range(-2, 3) for dx in range(-2, 3)]
SHAPES = [
    [(dx, dy) for dx, dy in NEAR if abs(dx) + abs(dy) <= 1],
    [(dx, dy) for dx, dy in NEAR if max(abs(dx), abs(dy)) <= 1],
    [(dx, dy) for dx, dy in NEAR if abs(dx) + abs(dy) <= 2],
]


@dataclass
class Program:
    """Whole-number unknowns from 0 to a limit, and sums of them with a known value."""

    limits: list[int]
    sums: list[tuple[list[int], int]]

    def holds(self, values: list[int]) -> bool:
        return all(sum(values[i] for i in terms) == value for terms, value in self.sums)


def program(line: str) -> Program:
    """One unknown for each placement, limited by the lightest cell under it."""
    drops, *rows = line.split("/")
    cloth = {(x, y): n for y, row in enumerate(rows) for x, n in enumerate(row.split())}
    ink = {cell: int(n) for cell, n in cloth.items() if n != "?"}
    over: dict[tuple[int, int], list[int]] = {cell: [] for cell in cloth}
    limits: list[int] = []
    for x, y in cloth:
        for shape in SHAPES:
            cells = [(x + dx, y + dy) for dx, dy in shape]
            if all(cell in cloth for cell in cells):
                for cell in cells:
                    over[cell].append(len(limits))
                limits.append(min(ink.get(cell, int(drops)) for cell in cells))
    sums = [(over[cell], ink[cell]) for cell in ink]
    return Program(limits, [*sums, (list(range(len(limits))), int(drops))])


# Each solver is imported only when used: the two ship clashing builds of one library.
def cp_sat(problem: Program, limit: float) -> tuple[str, float]:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    unknowns = [model.new_int_var(0, most, "") for most in problem.limits]
    for terms, value in problem.sums:
        model.add(sum(unknowns[i] for i in terms) == value)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = limit
    status = solver.solve(model)
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        assert problem.holds([solver.value(unknown) for unknown in unknowns])
        return "solved", solver.wall_time
    return "impossible" if status == cp_model.INFEASIBLE else "gave_up", solver.wall_time


def highs(problem: Program, limit: float) -> tuple[str, float]:
    import highspy

    solver = highspy.Highs()  # type: ignore[no-untyped-call, unused-ignore]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("time_limit", limit)
    for index, most in enumerate(problem.limits):
        solver.addVar(0, most)
        solver.changeColIntegrality(index, highspy.HighsVarType.kInteger)
    for terms, value in problem.sums:
        solver.addRow(value, value, len(terms), terms, [1.0] * len(terms))
    start = time.perf_counter()
    solver.run()
    seconds = time.perf_counter() - start
    status = solver.getModelStatus()
    if status == highspy.HighsModelStatus.kOptimal:
        assert problem.holds([round(value) for value in solver.getSolution().col_value])
        return "solved", seconds
    return "impossible" if status == highspy.HighsModelStatus.kInfeasible else "gave_up", seconds


def main() -> None:
    name, limit, path = sys.argv[1:]
    solve = {"cp-sat": cp_sat, "highs": highs}[name]
    # The first run loads code, which is no part of solving.
    solve(program("1/0 1 0/1 1 1/0 1 0"), float(limit))
    for line in Path(path).read_text().splitlines():
        print(*solve(program(line), float(limit)))


if __name__ == "__main__":
    main()
