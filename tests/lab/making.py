"""Tiny armies, whose games are quick, and games whose results are made up."""

from random import Random

from aarklash.lab.bouts import Outcome
from aarklash.lab.running import Run

ODD = '=1+1 <b>{name}</b> [red]"é"'

PACK = 'name = "Soft ground"\n[rules.soft]\nname = "Soft"\ntext = "All are tougher."\neffects = ["RES +6"]\n'
TABLE = 'name = "Yard"\nlength = 60\nwidth = 40\n'


def army_file(folder, key, name=None, *, att=3, count=2):
    folder.mkdir(parents=True, exist_ok=True)
    figures = 'people = "alahan"\nmov = 15\nini = 3\ndef = 2\nres = 4\ncou = 5\ndis = 3\n'
    (path := folder / f"{key}.toml").write_text(
        f"name = '{name or key.title()}'\nedition = 'c3'\npeople = 'alahan'\npoints = 150\n"
        f"[[cards]]\nfighter = 'guard'\ncount = {count}\n[[cards]]\nfighter = 'brute'\n"
        f"[fighters.guard]\nname = 'Guard'\ncost = 12\natt = {att}\nstr = 4\n{figures}"
        f"[fighters.brute]\nname = 'Brute'\ncost = 30\natt = 5\nstr = 9\n{figures}",
        encoding="utf-8",
    )
    return str(path)


def made_up(chance):
    """A pool in which a seat wins with `chance(own army, other army)`. Paired games share their luck."""

    def pool(bouts):
        for bout in bouts:
            own, other = bout.setup.armies[bout.seat], bout.setup.armies[1 - bout.seat]
            yield Outcome(2 * (Random(bout.seed).random() < chance(own, other)))

    return pool


def by_cost(own, other):
    return 0.5 + (own.cost - other.cost) / 200


def played(study, folder, pool, go_on=lambda study: True):
    return Run(study, folder / "study.json").play(pool, go_on)
