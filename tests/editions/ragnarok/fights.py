"""Shorthand for the tests of hand-to-hand combat. In an Initiative test, seat 0 rolls first."""

from aarklash.editions.ragnarok.state import Fray, Phase
from aarklash.geometry.shapes import against
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import card
from tests.stage import Say

FIRST, SECOND = [5, 2], [2, 5]
FRONT, RIGHT, REAR, LEFT = range(4)


def hero(line="", **fields):
    return card(line, character=True, **fields)


def large(line="", count=1, cost=30, **fields):
    """Of Large Size on an infantry base, so that ranks meet man to man."""
    return card(line, count, size="large", cost=cost, **fields)


def dice(who, attack, defence):
    return Say("dice", who, values=(attack, defence))


def aims(difficulty, style=""):
    return Say("attack", values=(difficulty,), name=style)


def put(battle, fighter, target, edge, offset=0):
    """Stand a fighter on an infantry base against an edge of another."""
    field = battle.table
    at = against(field.box(target), edge, offset, 2.5)
    field.place(field[fighter].unit, {fighter: at}, at)


def surround(battle, target, *fighters):
    """Stand up to four around one."""
    for fighter in fighters:
        battle.table.place(battle[fighter].unit, {fighter: None})
    for edge, fighter in enumerate(fighters):
        put(battle, fighter, target, edge)


def fight(battle, *, ini=FIRST, say=(), until=None, **rolls):
    """The combats of one fray of every Unit, without its outcome. `parry` are the Defence dice."""
    state = battle.table.state
    state.fray = Fray(tuple(unit.id for unit in state.units if unit.pose))
    faces = {"def" if kind == "parry" else kind.replace("_", "-"): one for kind, one in rolls.items()}
    steps = (step("fray.split"), step("fray.combat"))
    return battle.play(*steps, phase=Phase.COMBAT, dice={"ini": ini, **faces}, say=say, until=until)


def blow(battle, attacker, defender, *, say=(), **rolls):
    """Fighter 0 wins the Initiative against fighter 1, who has one die and puts it in defence."""
    battle.clash(attacker, defender)
    fight(battle, say=[dice(1, 0, 1), *say], **rolls)


def passed(battle, stat, **params):
    return [pool["passed"] for pool in battle.pools(stat, **params)]


def rolled(battle, stat, seat):
    """How many dice a seat has rolled in handfuls for this characteristic."""
    return sum(pool["count"] for pool in battle.pools(stat) if battle[pool["subject"]].seat == seat)


def losses(battle):
    return [one.id for one in battle.table.state.fighters if one.out]


def beset(battle, one, *others):
    """Fighter 0, with the members of an enemy Unit for each of these cards all around him."""
    battle.add(0, one, at=(40, 60))
    for number, other in enumerate(others):
        battle.add(1, other, at=(80, 20 + 20 * number))
    surround(battle, 0, *range(1, len(battle.table.state.fighters)))


def devastations(battle):
    return [(one["subject"], one["target"]) for one in battle.events("devastates")]
