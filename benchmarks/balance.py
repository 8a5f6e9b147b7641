"""Each starter army against all the others of its size, in a study of the laboratory with `veteran` on both sides.

It prints the table of docs/measurements.md, and fails if an interval lies wholly outside 40% to 60%.
"""

import argparse
import sys
from pathlib import Path

from aarklash.lab import matrix
from aarklash.lab.designing import ALL, Terms
from aarklash.lab.findings import amount, span
from aarklash.lab.kinds import findings
from aarklash.lab.pools import pool_for
from aarklash.lab.running import Run
from aarklash.lab.study_files import keep_new, read_study

# Those that the third edition's cards were tuned on. The other editions play all of theirs.
GROUNDS = {"c3": {"scenarios": ("blood-bath", "conquest"), "tables": ("crossroads", "ruined-abbey", "black-fen")}}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edition", default="c3")
    parser.add_argument("--points", type=int)
    parser.add_argument("--games", type=int, default=200, help="for each army, at least")
    parser.add_argument("--seed", type=int, default=100_000)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--study", type=Path, help="a file to keep it in; if it exists, that study goes on")
    options = parser.parse_args()
    if (path := options.study) and path.exists():
        study = read_study(path)
    else:
        grounds = GROUNDS.get(options.edition, {"scenarios": (ALL,), "tables": (ALL,)})
        terms = Terms(options.edition, games=options.games, seed=options.seed, stops=False, **grounds)
        path = keep_new(study := matrix.design((), terms, options.points), path)
    print(f"It is kept in {path}", file=sys.stderr)
    with pool_for(options.jobs) as pool:
        found = findings(Run(study, path).play(pool))
    rows = found.charts[0].rows
    print("| Army | Score | 95% interval |\n|---|---|---|")
    for row in rows:
        print(f"| `{row.id}` | {amount(row.figure.value, 'score')} | {span(row.figure, 'score')} |")
    print("", f"{rows[0].figure.games} games each", *found.warnings, sep="\n")
    if outside := [row.id for row in rows if row.figure.low > 0.6 or row.figure.high < 0.4]:
        sys.exit(f"Wholly outside 40% to 60%: {', '.join(outside)}")


if __name__ == "__main__":
    main()
