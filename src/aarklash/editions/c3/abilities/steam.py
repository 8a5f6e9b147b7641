"""Steam and naphtha equipment. A fighter bears it once for each thing that it raises, with its dice as X."""

from msgspec import Struct
from msgspec.structs import replace

from aarklash.editions.common.conditions import AnyOf
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import NOTHING, VALUE, About, Stat
from aarklash.editions.common.labels import read_boiler
from aarklash.editions.common.pieces import Adds, AtMost, X
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Amends, Script
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.disengagement import may_disengage
from aarklash.editions.skirmish.rules.fear import fear_of
from aarklash.editions.skirmish.rules.firing import ARTILLERY, FOR_A_MACHINE, SHOT, weapon_of
from aarklash.editions.skirmish.rules.pieces import DamageBonus, Styled, source_of
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses, before_assaults, gains_by_more, is_initiative, raised
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Roll, Rule

STEAM, BROKEN, OVERHEATED, _STALLED = "steam", "broken-boiler", "overheated-boiler", "stalled-by-steam"
_PACE, _BLOW, _SHOT, _MENACE = "steam-mov", "steam-str", "steam-shot", "steam-fear"
# The highest faces of an incident's die that mean an explosion and a breakdown, and the STR of the explosion.
_EXPLODES, _BREAKS, _BLAST = 1, 4, 10
# Hooks: the highest face that is an incident; a `Pressure`, which an `Amends` piece may roll again; and whether an
# incident was an explosion, which starts at None and which such a piece settles by a table of its own.
INCIDENT_UP_TO, PRESSURE_ROLLED, INCIDENT = "incident-up-to", "pressure-rolled", "incident"


class Pressure(Struct, frozen=True):
    """A pressure roll. One that is `final` is not rolled again."""

    faces: tuple[int, ...]
    fails_up_to: int
    # The most that it can add.
    most: int
    final: bool = False

    @property
    def incident(self) -> bool:
        return min(self.faces) <= self.fails_up_to


def has_steam_up(table: Table, fighter: int) -> bool:
    """Whether no incident keeps a fighter from using his boiler."""
    return not (table.has(fighter, BROKEN) or table.has(fighter, OVERHEATED))


def _pressure(table: Table, bearer: int, borne: Borne, *, advised: bool) -> Rule[int | None]:
    """Offer a pressure roll. The outcome is the bonus, or None if the boiler explodes."""
    me, dice = table[bearer], max(int(borne.x), 1)
    if borne.label == SHOT:
        most = weapon_of(table, bearer).strength if me.profile.weapon else 0
    else:
        most = int(table.printed(bearer, Stat(borne.label)))
    if most <= 0 or me.out or not has_steam_up(table, bearer):
        return 0
    use, spare = Answer("build-pressure", bearer, values=(dice, most)), Answer("spare-boiler", bearer)
    facts = {"subject": bearer, "stat": borne.label}
    if (yield from choose(me.seat, "pressure", [use, spare] if advised else [spare, use], **facts)) == spare:
        return 0
    return (yield from roll_pressure(table, bearer, borne.label, dice, most))


def roll_pressure(table: Table, bearer: int, what: str, dice: int, most: int) -> Rule[int | None]:
    """The bonus, which is 0 after an incident, or None if the boiler explodes."""
    rolled = Pressure((yield Roll(STEAM, table[bearer].seat, dice)), table.modify(INCIDENT_UP_TO, bearer, 1), most)
    rolled = yield from table.amend(PRESSURE_ROLLED, bearer, rolled)
    facts = {"subject": bearer, "stat": what, "rolls": (rolled.faces,)}
    if rolled.incident:
        table.emit("event.pressure-incident", **facts)
        return None if (yield from _incident(table, bearer)) else 0
    bonus = min(sum(rolled.faces), most)
    table.emit("event.pressure", points=bonus, **facts)
    return bonus


def _incident(table: Table, bearer: int) -> Rule[bool]:
    """Roll for an incident, and say whether it was an explosion."""
    own: bool | None = None
    own = yield from table.amend(INCIDENT, bearer, own)
    if own is not None:
        return own
    faces: tuple[int, ...] = yield Roll("boiler-incident", table[bearer].seat)
    if faces[0] > _BREAKS:
        table.gain(bearer, OVERHEATED, Until.ROUND)
        table.emit("event.boiler-overheats", subject=bearer, rolls=(faces,))
        return False
    if faces[0] > _EXPLODES:
        table.gain(bearer, BROKEN)
        table.emit("event.boiler-breaks", subject=bearer, rolls=(faces,))
        return False
    table.emit("event.boiler-explodes", subject=bearer, rolls=(faces,))
    yield from explode(table, bearer)
    return True


def explode(table: Table, bearer: int, by: int | None = None) -> Rule[None]:
    table.gain(bearer, BROKEN)
    yield from inflict(table, STEAM, bearer, _BLAST, by, bare=True)


def _before_moving(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    pursuing = table.state.phase is Phase.COMBAT
    if borne.label != Stat.MOV or table.has(bearer, _PACE):
        return
    if not pursuing and table.foes(bearer) and not may_disengage(table, bearer):
        return
    bonus = yield from _pressure(table, bearer, borne, advised=False)
    if bonus is None:
        table.gain(bearer, _STALLED, Until.PHASE)
    elif bonus:
        table.gain(bearer, _PACE, Until.COMBAT if pursuing else Until.PHASE, bonus)


def _before_test(table: Table, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    weapon = {(Stat.STR.value, Stat.ATT): _BLOW, (SHOT, Stat.AIM): _SHOT}.get((borne.label, test.stat))
    itself = borne.label == test.stat and test.stat is not Stat.STR and gains_by_more(test)
    # A machine's shot owes nothing to the boiler of a crewman's own weapon.
    serving = weapon and about.style == FOR_A_MACHINE and test.fighter == bearer
    if test.doomed or serving or not (weapon or itself):
        return test
    bonus = yield from _pressure(table, bearer, borne, advised=not is_initiative(test))
    if bonus is None:
        return replace(test, doomed=source_of(borne))
    if bonus and weapon:
        table.gain(bearer, weapon, Until.PHASE, bonus)
    return raised(test, STEAM, bonus) if bonus and itself else test


def _in_its_assault(table: Table, bearer: int, about: About) -> bool:
    """Whether the assault that he raised his FEAR for is still under way."""
    menace, turn = table.kit(bearer).find(_MENACE), table.state.turn
    return menace is not None and turn is not None and any(one.fighter == menace.by for one in turn.assaults)


def _before_assault(table: Table, bearer: int, mask: Borne, assailant: int, target: int) -> Rule[None]:
    other = target if bearer == assailant else assailant
    if mask.label != Stat.FEAR or table[other].out or _in_its_assault(table, bearer, NOTHING):
        return
    # It is worth the risk against one who frightens, or who is still to be frightened.
    unmoved = table.modify(Hook.FEARLESS, other, False, About(bearer)) or routed(table, other)
    advised = fear_of(table, other, charging=other == assailant) is not None or not unmoved
    if bonus := (yield from _pressure(table, bearer, mask, advised=advised)):
        table.gain(bearer, _MENACE, Until.PHASE, bonus, by=assailant)


def _in_pursuit(table: Table, bearer: int, about: About) -> bool:
    return table.state.phase is Phase.COMBAT


EFFECTS = (
    effect(
        "equipment",
        "special equipment",
        N_("Steam and naphtha equipment"),
        N_(
            "Unless in rout, he may make a pressure roll just before he uses what it is bound to. The dice are added "
            "to that for one move, test, blow, shot or assault, up to its printed value. Any 1 is an incident "
            "instead, with a die of its own: on 5 or 6 the boiler is out for the round, and on 2 to 4 for the game. "
            "On 1 it also explodes (STR 10 against RES 0), and the move or the test is lost."
        ),
        Script(Hook.ACTIVATED, _before_moving),
        Script(Hook.PURSUING, _before_moving),
        Amends(Hook.BEFORE_TEST, _before_test),
        *before_assaults(_before_assault),
        id=STEAM,
        aliases=("boiler", "naphtha", "carburettor", "thermal"),
        takes_word=True,
        several=True,
        card=read_boiler,
        tags=("active",),
    ),
    mark(
        N_("Steam MOV/X"),
        N_("X more MOV for this activation or pursuit."),
        Adds(VALUE[Stat.MOV], X()),
        Lapses((Hook.ACTED,)),
        Lapses((Hook.MOVED,), when=Holds(_in_pursuit)),
    ),
    mark(N_("Steam STR/X"), N_("X more STR for this attack."), Adds(VALUE[Stat.STR], X()), Lapses((Hook.ATTACK_OVER,))),
    mark(
        N_("Steam shot/X"),
        N_("X more STR for this shot."),
        DamageBonus(X(), when=AnyOf((Styled(SHOT), Styled(ARTILLERY)))),
        Lapses((Hook.ATTACK_OVER, Hook.FIRING)),
    ),
    mark(
        N_("Steam FEAR/X"),
        N_("X more FEAR for this assault, which also counts as Courage."),
        *(Adds(VALUE[stat], X(), when=Holds(_in_its_assault)) for stat in (Stat.FEAR, Stat.COU)),
        Lapses((Hook.ACTED, Hook.ENEMY_ACTED, Hook.BEFORE_COMBAT)),
    ),
    mark(N_("Broken boiler"), N_("His boiler is of no use for the rest of the game.")),
    mark(N_("Overheated boiler"), N_("His boiler is of no use for the rest of the round.")),
    mark(N_("Stalled by steam"), N_("His boiler exploded: he cannot move in this phase."), AtMost(VALUE[Stat.MOV], 0)),
)
