"""Loss of focus, which stands in for every other penalty of a mystic."""

from aarklash.cards.profiles import Profile
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import School, is_mystic
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic import believers, opposing
from aarklash.editions.skirmish.mystic.opposing import THWARTED
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings
from aarklash.kernel.requests import Rule

readings = Readings()
# Yes or no: whether he keeps his focus when a power of his, whose `School` is the style, is thwarted.
KEEPS_FOCUS = "keeps-focus"
_LOST = "focus-lost"
# A cause may pass before he next rolls, and the loss outlasts it. These are the moments at which one begins.
_WATCHED = (
    Hook.ROUND_BEGINS,
    Hook.ACTIVATED,
    Hook.ACTED,
    Hook.ENEMY_ARRIVED,
    Hook.ENEMY_ACTED,
    Hook.BEFORE_COMBAT,
    Hook.ROUTED,
)


def is_pure(table: Table, mystic: int) -> bool:
    return not any(believers.fights(table, mystic, school) for school in (School.SPELL, School.MIRACLE))


def _has_cause(table: Table, mystic: int) -> bool:
    if routed(table, mystic):
        return True
    if table[mystic].pose is None or not is_pure(table, mystic):
        return False
    return believers.in_melee(table, mystic) or table.has(mystic, "stunned") or table.has(mystic, "charge-penalty")


def _lose(table: Table, mystic: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if not table.has(mystic, _LOST):
        table.gain(mystic, _LOST, Until.ROUND)
        table.emit("event.loses-focus", subject=mystic)


def _for_mystics(card: Profile) -> int | None:
    return 0 if is_mystic(card) else None


@readings(believers.hampered)
def hampered(table: Table, mystic: int, school: School) -> bool:
    return False


@readings(opposing.dares_oppose)
def dares_oppose(table: Table, mystic: int, school: School) -> bool:
    """Rout forbids only casting and calling."""
    return True


_DISTURBED = Holds(lambda table, mystic, about: _has_cause(table, mystic))
_UNFOCUSED = Holds(lambda table, mystic, about: table.has(mystic, _LOST) or _has_cause(table, mystic))

EFFECTS = (
    effect(
        "rule",
        "mystics",
        N_("Loss of focus"),
        N_(
            "A mystic has -1 on POW and FAI rolls for the rest of a round in which he is in rout, is countered, or "
            "fails a call under censure. So has a pure mystic who is in contact with an enemy, Stunned, under charge "
            "penalties or wounded in it."
        ),
        Bonus(-1, on=(Stat.POW, Stat.FAITH), when=_UNFOCUSED),
        *(Script(moment, _lose, when=_DISTURBED) for moment in _WATCHED),
        Script(Hook.HURT, _lose, when=Holds(lambda table, mystic, about: is_pure(table, mystic))),
        Script(THWARTED, _lose, when=Holds(lambda table, one, about: not table.modify(KEEPS_FOCUS, one, False, about))),
        by_right=_for_mystics,
    ),
    mark(N_("Focus lost"), N_("Suffers Loss of focus until the end of the round: -1 on POW and FAI rolls.")),
)
