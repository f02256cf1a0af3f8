"""Times icepool on one formula, and prints the seconds and the mean. `odds.rs` runs it."""

import sys
import time

from icepool import d

FORMULAS = {
    "100d6": lambda: 100 @ d(6),
    "1000d6": lambda: 1000 @ d(6),
    "100d100": lambda: 100 @ d(100),
    "20d20kh10": lambda: d(20).highest(20, 10),
    "50d10kh25": lambda: d(10).highest(50, 25),
    "100d20kh10": lambda: d(20).highest(100, 10),
    # The least depth that leaves less than 1e-12 over the ten dice.
    "10d6!": lambda: 10 @ d(6).explode(depth=16),
    "30d10>=8": lambda: 30 @ (d(10) >= 8),
}

solve = FORMULAS[sys.argv[1]]
# icepool recurses once for each die.
sys.setrecursionlimit(10_000)
start = time.perf_counter()
die = solve()
seconds = time.perf_counter() - start
print(seconds, float(die.mean()))
