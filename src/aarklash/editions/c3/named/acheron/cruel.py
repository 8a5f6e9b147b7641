"""Cruel, the sword that Sophet Drahas sends to fight for him."""

from functools import partial

from msgspec.structs import replace

from aarklash.cards.profiles import BASE_SIZE, Base, Profile
from aarklash.editions.c3.named.acheron import ACHERON
from aarklash.editions.c3.named.shared.dark_arts import INDESTRUCTIBLE, pick
from aarklash.editions.common.arena import box_at
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.common.pieces import Adds, AtMost, Denies, Makes
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.ground.movement import obstruction
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.invoking import has_time
from aarklash.editions.skirmish.mystic.summoning import newcomer
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.assaults import assailable, await_assault, declare
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.deeds import CAST, Does
from aarklash.editions.skirmish.rules.fear import fear_of
from aarklash.editions.skirmish.rules.fleeing import DESERTS
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.state import Assault
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Pose, against, distance, within_reach
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_REACH = 10
_SENT = "sent-cruel"


def _berth(table: Table, master: int, target: int) -> Pose | None:
    """The nearest place for an infantry base against the target, if there is one near enough."""
    throne, base = table.box(master), table.box(target)
    neighbours = [*table.layout.around(base, 5, master, table[target].level), (master, throne)]
    width, depth = BASE_SIZE[Base.INFANTRY]
    places = []
    for edge in range(4):
        slack = max(base.half_edge(edge) - width / 2, 0)
        places += [against(base, edge, offset, depth) for offset in dict.fromkeys((0.0, -slack, slack))]
    for at in sorted(places, key=lambda at: distance(throne.x, throne.y, at.x, at.y)):
        box = box_at(at, Base.INFANTRY)
        if within_reach(throne, box, _REACH) and obstruction(table, box, neighbours, table[target].level) is None:
            return at
    return None


def _quarries(table: Table, master: int) -> list[int]:
    if _SENT in table[master].did or routed(table, master) or table.foes(master):
        return []
    if not has_time(table, master, School.SPELL) or not table.may_field(table[master].seat):
        return []
    return [
        one
        for one in assailable(table, master, changing_level=False)
        if table[one].level == table[master].level
        and within(table, master, one, _REACH + BASE_SIZE[Base.INFANTRY][1])
        and line_of_sight(table, master, one, purpose=School.SPELL)
        and _berth(table, master, one)
    ]


def _blade(table: Table, master: int) -> Profile:
    value = partial(table.value, master)
    return Profile(
        name="Cruel",
        people=table[master].profile.people,
        cost=0,
        mov=float(table.mov(master)),
        ini=value(Stat.INI),
        att=value(Stat.ATT),
        strength=value(Stat.STR),
        defence=value(Stat.DEF),
        fear=fear_of(table, master),
    )


def _send(table: Table, master: int, borne: Borne) -> Rule[None]:
    quarries = sorted(_quarries(table, master), key=lambda one: -table.cost(one))
    target = yield from pick(table, master, "send-cruel", quarries)
    if target is None or (at := _berth(table, master, target)) is None:
        return
    table.note(master, _SENT)
    table.note(master, CAST)
    sword = newcomer(table, master, _blade(table, master))
    blade = table.enlist(replace(sword, effects=(Borne(_FLYING_BLADE.id, by=master),), level=table[master].level))
    table.place(blade, at)
    table.emit("event.sends-cruel", subject=master, target=target)
    table.emit("event.appears", subject=blade, path=[(at.x, at.y)], facing=at.facing)
    declare(table, Assault(blade, target, origin=table.pose(master), fear=fear_of(table, blade), awaited=True))
    for foe in table.foes(blade):
        yield from await_assault(table, foe, blade)
    table.update_turn(assaults=tuple(one for one in table.turn.assaults if one.fighter != blade))
    if not table[blade].out and not table.foes(blade):
        eliminate(table, blade, "event.cruel-returns")


def _is_recalled(table: Table, blade: int, about: About) -> bool:
    master = table.giver(blade, _FLYING_BLADE.id)
    return (
        master is None or not within(table, master, blade, _REACH) or bool(table.foes(master)) or not table.foes(blade)
    )


def _return(table: Table, blade: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    eliminate(table, blade, "event.cruel-returns")


_WATCHES = (Hook.FALLS, DESERTS, Hook.ENEMY_ARRIVED, Hook.ENEMY_ACTED, Hook.PHASE_BEGINS, Hook.BEFORE_COMBAT)
_FLYING_BLADE = mark(
    N_("Cruel, sent out"),
    N_(
        "Cannot be harmed. Returns to its master after the combat phase, or once it has no opponent, is over 10 cm "
        "from him, or he is engaged."
    ),
    *INDESTRUCTIBLE,
    Makes(Hook.FEARLESS),
    Makes(Hook.UNSHAKEABLE),
    Denies(Hook.BELIEVES),
    AtMost(Hook.FORCE, 0),
    AtMost(Hook.PURSUITS, 0),
    *(Script(moment, _return, when=Holds(_is_recalled)) for moment in _WATCHES),
    *(Script(moment, _return) for moment in (Hook.BEFORE_FAITH, Hook.ADVERSE_UPKEEP)),
)

EFFECTS = (
    ACHERON.artefact(
        N_("Cruel"),
        N_(
            "One more combat die. While he is free he may, as an incantation, send it to engage an enemy in sight, up "
            "to 10 cm away. It fights there for the round with his INI, ATT, STR, DEF and FEAR, and cannot be harmed."
        ),
        Adds(Hook.COMBAT_DICE, 1),
        Does(
            _send,
            free=False,
            worth=lambda table, master: 3.0,
            when=Holds(lambda table, bearer, about: bool(_quarries(table, bearer))),
        ),
        bearers=("Sophet Drahas",),
        cost=32,
        aliases=("Cruelle",),
    ),
    _FLYING_BLADE,
)
