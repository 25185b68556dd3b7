"""Labels 10,000 random 4×4 boards with their shortest lengths, and plots them.

It needs matplotlib, and writes labels.csv and lengths.png in the current folder.
"""

import csv
from collections import Counter

from matplotlib import pyplot
from slideblur import slide

boards = [slide.scramble("4x4", seed=seed) for seed in range(10_000)]
lengths = slide.distances(boards)

with open("labels.csv", "w", newline="") as file:
    csv.writer(file).writerows([("board", "length"), *zip(boards, lengths, strict=True)])

counts = Counter(length for length in lengths if length is not None)
pyplot.bar(list(counts), list(counts.values()))
pyplot.xlabel("Moves in the shortest solution")
pyplot.ylabel("Boards")
pyplot.savefig("lengths.png")
