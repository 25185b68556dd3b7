"""Times the Python and JavaScript packages beside the command line.

Usage: packages.py BINARY DIST

DIST is the folder that `scripts/package-python` and `scripts/package-js` wrote to. Both packages
and the peer, `slidingpuzzle`, are installed in a temporary folder. Every run is a whole process
from cold, the programs take turns, and each must print the command line's lengths.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

PYTHON = """
import sys
from slideblur import slide
print(*slide.distances(sys.stdin.read().splitlines()))
"""
PEER = """
import sys
import slidingpuzzle
for line in sys.stdin:
    board = slidingpuzzle.from_iter(3, 3, map(int, line.replace("/", " ").split()))
    print(len(slidingpuzzle.search(board).solution))
"""
JAVASCRIPT = """
import { readFileSync } from "node:fs";
import { slide } from "slideblur";
for (const board of readFileSync(0, "utf8").trim().split("\\n")) {
  console.log((await slide.solve(board, { optimal: true })).length);
}
"""
RUNS = 5


def run(command: list[str], folder: Path, text: str = "") -> str:
    return subprocess.check_output(command, cwd=folder, input=text, text=True)


def lengths(output: str) -> list[int]:
    if output.startswith("{"):
        return [json.loads(line)["length"] for line in output.splitlines()]
    return [int(word) for word in output.split()]


def compare(title: str, boards: str, commands: dict[str, list[str]], folder: Path) -> None:
    """Prints each command's median time, and its ratio to the first one's."""
    times: dict[str, list[float]] = defaultdict(list)
    answers = set()
    for _ in range(RUNS):
        for name, command in commands.items():
            start = time.perf_counter()
            output = run(command, folder, boards)
            times[name].append(time.perf_counter() - start)
            answers.add(tuple(lengths(output)))
    if len(answers) != 1:
        sys.exit(f"{title}: the lengths differ")
    print(title)
    medians = {name: statistics.median(seconds) for name, seconds in times.items()}
    first = next(iter(medians.values()))
    for name, median in medians.items():
        spread = f"{min(times[name]):.3f} to {max(times[name]):.3f}"
        print(f"  {name:26}{median:8.3f} s{median / first:8.2f}×   ({spread})", flush=True)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    binary, dist = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]).resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        python = str(folder / "venv/bin/python")
        version = run([binary, "--version"], folder).split()[1]
        wheel = next(dist.glob(f"slideblur-{version}-*.whl"))
        run([sys.executable, "-m", "venv", "venv"], folder)
        run([python, "-m", "pip", "install", "--quiet", str(wheel), "slidingpuzzle"], folder)
        (folder / "package.json").write_text("{}")
        run(["npm", "install", "--silent", str(dist / f"slideblur-{version}.tgz")], folder)

        def boards(size: int, count: int) -> str:
            flags = [f"--size={size}", f"--count={count}", "--seed=1"]
            return run([binary, "slide", "new", *flags], folder)

        solve = [binary, "slide", "solve", "--optimal", "--json"]
        ours = [python, "-c", PYTHON]
        node = ["node", "--input-type=module", "--eval", JAVASCRIPT]
        comparisons = [
            ("1,000 random 4×4, every core", boards(4, 1000), {"command": solve, "Python": ours}),
            (
                "1,000 random 4×4, one thread",
                boards(4, 1000),
                {"command": [*solve, "--threads=1"], "JavaScript in Node": node},
            ),
            (
                "20 random 3×3",
                boards(3, 20),
                {"Python": ours, "slidingpuzzle": [python, "-c", PEER]},
            ),
        ]
        for title, text, commands in comparisons:
            compare(title, text, commands, folder)


if __name__ == "__main__":
    main()
