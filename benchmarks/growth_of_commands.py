"""Each job of the commands at its usual size and at ten times that: `python benchmarks/growth_of_commands.py [JOB...]`.

Studies and series get planted results, so that only their bookkeeping is timed. Then it goes just over each limit.
"""

import os
import resource
import sys
import tempfile
from functools import partial
from pathlib import Path
from random import Random
from time import process_time

import msgspec
from msgspec.structs import replace
from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1]))

from aarklash.cards.armies import Card
from aarklash.cards.library import load_army
from aarklash.companion import document
from aarklash.editions.lookup import edition_of
from aarklash.kernel.errors import BadInput
from aarklash.lab import changes, contributions, costing, matrix, searching, simulation
from aarklash.lab.bouts import Outcome
from aarklash.lab.designing import Terms
from aarklash.lab.kinds import findings
from aarklash.lab.reports import as_csv, as_html
from aarklash.lab.running import Run, extended
from aarklash.lab.study_files import read_study, write_study
from aarklash.printing import print_army
from tests.cli.inside import run
from tests.companion.players import play_at_random
from tests.lab.making import TABLE, army_file
from tests.printing.armies import army_of, fighter

# So fine that no study ends early.
NEVER_CLEAR = Terms(seed=1, within=0.1, against=["wolfen-150", "dirz-150"])


def planted(jobs):
    """Each seed's games all end alike, so that no version is ahead."""
    yield from (Outcome(2 * (Random(job.seed).random() < 0.5)) for job in jobs)


def reported(study):
    Run(study, path := Path("study.json")).play(planted)
    found = findings(read_study(path))
    file, report = path.stat().st_size // 1000, len(as_html(found) + as_csv(found)) // 1000
    return f"{found.games} games, file {file} kB, report {report} kB"


def armies(count):
    return [army_file(Path(), f"army-{number}") for number in range(count)]


def pdf(times):
    army = load_army("ragnarok-alahan-1000")
    cards = [
        replace(one, unit=one.unit + n * len(army.units), fighter=replace(one.fighter, name=f"{one.fighter.name} {n}"))
        for n in range(times)
        for one in army.cards
    ]
    army = replace(army, cards=tuple(cards), units=army.units * times)
    return f"{len(army.profiles)} fighters, {print_army(edition_of(army.edition), army).pages} pages"


def series(times):
    def pool(jobs):
        yield from (simulation.Outcome(job.seed, job.seed % 2, 300) for job in jobs)

    made = simulation.series_of(("alahan-150", "dirz-150"), ("veteran", "veteran"))
    return f"{sum(1 for _ in simulation.play_series(made, range(20_000 * times), pool))} games"


def duel(times):
    done = run("odds", "duel", "ford-spearman", "march-bowman", "--rounds", 5 * times, "--json")
    return f"{5 * times} rounds, " + ("exact" if '"exact": true' in done.stdout else "sampled")


def drawn(edition, points):
    done = run("army", "random", "alahan", "--edition", edition, "--points", points, "--seed", 1, "--out", "drawn.toml")
    return done.stdout.partition(": ")[2].strip()


def sitting(times):
    played = play_at_random((load_army("alahan-150"), load_army("dirz-150")), 1, 40 * times)
    return f"{40 * times} actions, {len(msgspec.json.encode(played.document)) // 1000} kB"


JOBS = {
    "pdf": lambda times: pdf(2 * times),
    "change": lambda times: reported(
        changes.design("alahan-150", NEVER_CLEAR._replace(games=200 * times), "1", ["att=9"])
    ),
    "cards": lambda times: reported(contributions.design("alahan-150", NEVER_CLEAR._replace(games=200 * times))),
    "cost": lambda times: reported(costing.design("alahan-150", "1", NEVER_CLEAR._replace(games=400 * times))),
    "matrix": lambda times: reported(matrix.design(armies(6 * times), Terms(seed=1, within=0.1))),
    "search": lambda times: reported(
        searching.design("alahan", 150, None, NEVER_CLEAR._replace(games=20 * times), candidates=6 * times)
    ),
    "skirmish": lambda times: drawn("c3", 300 * times),
    "battle": lambda times: drawn("ragnarok", 2000 * times),
    "simulate": series,
    "duel": duel,
    "companion": sitting,
}


def limits():
    def tables(count):
        for number in range(count):
            Path(f"table-{number}.toml").write_text(TABLE, encoding="utf-8")
            yield f"table-{number}.toml"

    def cards(count):
        text = "".join(f"[[cards]]\nfighter = 'f{n}'\n[fighters.f{n}]\ncost = {n + 1}\n" for n in range(count))
        Path("many.toml").write_text(f"people = 'alahan'\n{text}", encoding="utf-8")
        return "many.toml"

    def sat(**more):
        data = msgspec.to_builtins(document.new_document((load_army("alahan-150"),) * 2)) | more
        return document.read_document(msgspec.json.encode(data))

    def picture():
        Path("pictures").mkdir(exist_ok=True)
        Image.new("1", (8001, 8000)).save(f"pictures/{'a' * 16}.png")
        return print_army(edition_of("c3"), army_of(Card(fighter(picture=f"{'a' * 16}.png")))).warnings[0][-70:]

    pair, begin = armies(2), {"action": {"kind": "begin"}}
    with Path("large.json").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    study = matrix.design(armies(6), Terms())
    return {
        "65 armies": lambda: matrix.design(armies(65), Terms()),
        "100 cards": lambda: contributions.design(cards(100), NEVER_CLEAR),
        "201 tables": lambda: matrix.design(pair, Terms(tables=[*tables(201)])),
        "500,001 games": lambda: extended(matrix.design(armies(11), Terms()), 90_901),
        "reading over 64 MB": lambda: read_study(Path("large.json")),
        "writing over 64 MB": lambda: write_study(Path("large.json"), replace(study, subject="x" * 64 * 2**20)),
        "64,008,000 pixels": picture,
        "22 actions": lambda: sat(actions=[begin] * 22),
        "1,001 replies": lambda: sat(actions=[begin | {"replies": [{"kind": "x"}] * 1001}]),
        "601 lines": lambda: sat(told=["x"] * 601),
        "5 opponents": lambda: run("odds", "duel", *["ford-spearman"] * 6).stderr,
        "2,001 characters": lambda: run("odds", "damage", "--str=1", "--res=1", "--attacker", "x" * 2001).stderr,
    }


def timed(job):
    started = process_time()
    try:
        said = job()
    except BadInput as error:
        said = f"error: {error}"
    return process_time() - started, str(said).strip()[:110]


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["AARKLASH_HOME"] = folder
        for name in sys.argv[1:] or [*JOBS, "limits"]:
            if name == "limits":
                for limit, job in limits().items():
                    print("{}: {:.2f} s, {}".format(limit, *timed(job)), flush=True)
                continue
            # The least of three runs, since noise only adds.
            runs = [timed(partial(JOBS[name], times)) for times in (1, 10) * 3]
            (usual, small), (tenfold, large) = min(runs[::2]), min(runs[1::2])
            print(f"{name}: {usual:.2f} s ({small}); {tenfold:.2f} s ({large}); x{tenfold / usual:.1f}", flush=True)
