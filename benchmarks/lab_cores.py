"""How much faster a study runs on two cores than on one. Run it on an idle machine. It takes under 90 s.

One process plays a matrix of the 300 A.P. starter armies for a set time. Two new processes then play the same games,
their start included. Beside that stands the same ratio for a bare loop, which is the most that the machine gives.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from aarklash.lab import matrix
from aarklash.lab.designing import Terms
from aarklash.lab.pools import pool_for
from aarklash.lab.running import Run


def timed(study, jobs, seconds, games=None):
    with TemporaryDirectory() as folder:
        start = perf_counter()
        with pool_for(jobs) as pool:
            run = Run(study, Path(folder, "study.json"))
            played = run.play(pool, lambda now: perf_counter() - start < seconds and now.played != games)
        return played.stages[0].scores, perf_counter() - start


def looping(processes):
    start = perf_counter()
    for one in [subprocess.Popen([sys.executable, "-c", "for _ in range(60_000_000): pass"]) for _ in range(processes)]:
        one.wait()
    return processes / (perf_counter() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=42, help="for one process")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    study = matrix.design((), Terms(seed=1, games=2000, stops=False))
    alone, slow = timed(study, 1, options.seconds)
    shared, fast = timed(study, options.jobs, 0.8 * options.seconds, len(alone))
    if not shared:
        sys.exit("The processes ended no game in that time: the machine is too busy, or --seconds too few.")
    assert alone.startswith(shared), "the games differ"
    print(f"1 process: {len(alone)} games in {slow:.1f} s")
    print(f"{options.jobs} processes: {len(shared)} games in {fast:.1f} s, with the same scores")
    print(f"Ratio: {len(shared) / fast / (len(alone) / slow):.2f}; the aim for two is 1.7")
    print(f"A bare loop: {looping(options.jobs) / looping(1):.2f}")


if __name__ == "__main__":
    main()
