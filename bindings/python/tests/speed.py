"""Prints the CPU microseconds of calls that have next to no work. docs/benchmarks.md has the method."""

import statistics
import time
from collections.abc import Callable

import numpy as np

import quarry


def microseconds(work: Callable[[], object]) -> float:
    rounds = []
    for _ in range(21):
        start = time.process_time()
        for _ in range(1000):
            work()
        rounds.append((time.process_time() - start) * 1000)
    return statistics.median(rounds)


match = quarry.match(np.zeros((8, 8), bool), pursuer=[(0, 0), (1, 0)], evader=[(7, 7)], no_history=True)
edits = [quarry.Edit(edit="turn", side="pursuers", facing=90)]


def turn() -> None:
    match.move([(0, 0), (1, 0)])
    match.move([(7, 7)])


times = {
    "version": microseconds(quarry.version),
    "move": microseconds(turn) / 2,
    "view": microseconds(match.view),
    "edit": microseconds(lambda: match.edit(edits)),
}
print("Python:", ", ".join(f"{name} {value:.1f}" for name, value in times.items()))
