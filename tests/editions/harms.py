"""Set-ups and readings that the editions' tests of toughness share."""

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.trials import take
from aarklash.editions.skirmish.rules.wounds import eliminate, hit, wound_penalty


def struck(stage, *, melee=True, say=(), **dice):
    """Fighter 0 hits fighter 1, whose `wound` is the outcome."""
    dice = {kind.replace("_", "-"): faces for kind, faces in dice.items()}
    stage.rule(lambda table: hit(table, 0, 1, table.terms(0, Stat.STR), melee=melee), dice=dice, say=say)
    return "out" if stage[1].out else stage[1].wound


def alone(stage, line, wound=0, **fields):
    """Fighter 0, far from fighter 1."""
    stage.add(0, line, 20, **fields)
    stage.add(1, "", 100)
    stage.table.update(0, wound=wound)


def penalties(stage, *stats):
    return [sum(amount for _, amount in wound_penalty(stage.table, 0, stat)) for stat in stats]


def rolled(stage, stat, difficulty, **script):
    """The result of the last test that fighter 0 makes."""
    stage.rule(lambda table: take(table, roll_of(table, 0, stat, [("stat.fear", difficulty)])), **script)
    return stage.tests(str(stat))[-1]["total"]


def with_two_lost(stage):
    """Fighters 2 and 3, of 8 and 12 A.P., have Reinforcement and are out."""
    stage.add(0, "", 20)
    stage.add(1, "", 100)
    fallen = [stage.add(0, "Reinforcement", 30, y, cost=cost) for y, cost in ((10, 8), (20, 12))]
    for fighter in fallen:
        stage.table.update(fighter, wound=3)
        eliminate(stage.table, fighter, "event.killed")


def brothers(stage, apart=5):
    """Fighters 1 and 2 are Blood brothers of 45 and 30 A.P., and fighter 0 is their enemy."""
    stage.add(1, "", 50)
    stage.add(0, "Blood brother/Castor", 40, name="Pollux", cost=45)
    stage.add(0, "Blood brother/Pollux", 37.5 - apart, name="Castor", cost=30)
