"""The spells of Tamaor, the Son of Thunder and the mystic warriors."""

from functools import partial

from msgspec.structs import replace

from aarklash.cards.profiles import BASE_SIZE
from aarklash.editions.c3.named.bran_o_kor import ORC_PEOPLES, ORCS
from aarklash.editions.c3.named.shared.activating import once_a_round
from aarklash.editions.c3.named.shared.lifting import come_down, has_room_at, lift_off
from aarklash.editions.c3.named.shared.wielding import AfterAssault
from aarklash.editions.common.conditions import All, Has, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Cast
from aarklash.editions.common.mystic.reserves import NEUTRAL, gain_gems, only, room_for_gems
from aarklash.editions.common.pieces import AtMost, Denies, Makes
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.spots import choose_spot, spots_for
from aarklash.editions.skirmish.ground.zones import TOUCHING, LaysAround, change, lay, lift, place, zone, zones_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.incantation import is_magician
from aarklash.editions.skirmish.mystic.outcomes import Around, Harms, Then, Worked
from aarklash.editions.skirmish.pieces import Overrides, Script
from aarklash.editions.skirmish.rules.characteristics import force
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.deeds import ACTED_ALREADY, Does
from aarklash.editions.skirmish.rules.moving import STOPPED
from aarklash.editions.skirmish.state import Phase, Tie, Zone
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.trying import chance_of_a_fight
from aarklash.geometry.shapes import TOLERANCE, Box, gap
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_SWARM, _VORTEX = "swarm-of-carrion-fowl-zone", "vortex-of-quartz-zone"
# A spell card, in cm.
_CARD = (6.3, 8.8)
_FLIGHT, _SCAVENGES_WITHIN, _A_DEATH, _MOST_GEMS = 20, 10, 3, 12
_WHIRL, _SHARDS = 5, 6


def _call_swarm(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    swarm = Zone(_SWARM, fighter, size=_CARD, until=Until.GAME, tie=Tie.LIFE)
    if (yield from place(table, swarm, 10, sight=False, clear=0)):
        table.gain(fighter, "master-of-the-swarm")


def _fly(table: Table, bearer: int) -> Rule[None]:
    for swarm in zones_of(table, _SWARM, bearer):
        middle = Box(swarm.at, 2 * TOLERANCE, 2 * TOLERANCE)
        spots = sorted(
            spots_for(table, bearer, middle, _FLIGHT), key=lambda at: -_pickings(table, replace(swarm, at=at))
        )
        at = yield from choose_spot(
            table, swarm, _FLIGHT, sight=False, clear=0, origin=middle, kind="move-swarm", spots=[*spots, swarm.at]
        )
        if at is not None:
            change(table, swarm, at=at)
            table.emit("event.swarm-flies", subject=bearer)


def _pickings(table: Table, swarm: Zone) -> float:
    """For proposals: the frays that it would overlook while it has room, and its master's touch once it has gems."""
    fighting = [table.box(one) for one in table.everyone() if table.foes(one)]
    deaths = sum(swarm.patch.touches(base, _SCAVENGES_WITHIN) for base in fighting) * (swarm.x < _MOST_GEMS)
    far = gap(swarm.patch.box, table.box(swarm.owner))
    return deaths - (far / 3 if swarm.x else far / 100)


def _scavenge(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if about.other is None or table[about.other].profile.machine is not None:
        return
    for swarm in zones_of(table, _SWARM, bearer):
        if swarm.x < _MOST_GEMS and swarm.patch.touches(about.detail, _SCAVENGES_WITHIN):
            held = change(table, swarm, x=min(swarm.x + _A_DEATH, _MOST_GEMS)).x
            table.emit("event.swarm-feeds", target=about.other, held=held)


def _swarm_at_hand(table: Table, fighter: int) -> Zone | None:
    me = table[fighter]
    if me.profile.people not in ORC_PEOPLES or not is_magician(table, fighter) or not room_for_gems(table, fighter):
        return None
    own = [one for one in zones_of(table, _SWARM) if one.x and table[one.owner].seat == me.seat]
    return next((one for one in own if table.is_in(one, fighter)), None)


def _draw_gems(table: Table, bearer: int, borne: Borne) -> Rule[None]:
    if (swarm := _swarm_at_hand(table, bearer)) is None:
        return
    most = min(swarm.x, room_for_gems(table, bearer))
    options = [Answer("take-from-swarm", bearer, values=(gems,)) for gems in range(most, 0, -1)]
    gems = (yield from choose(table[bearer].seat, "take-from-swarm", options, subject=bearer, held=swarm.x)).values[0]
    change(table, swarm, x=swarm.x - gems)
    yield from gain_gems(table, bearer, gems, NEUTRAL)


def _whirl_on(table: Table, vortex: Zone) -> Rule[None]:
    """It has been kept up, so this round is spent on it."""
    yield from ()
    table.gain(vortex.owner, "whirling", Until.ROUND)
    table.note(vortex.owner, ACTED_ALREADY)


def _lash(table: Table, vortex: Zone) -> Rule[None]:
    owner = vortex.owner
    if table.state.phase is Phase.COMBAT and table.has(owner, "whirling"):
        cast = Cast(owner, "vortex-of-quartz", (owner,), gems=only(NEUTRAL, 1))
        yield from Around(_WHIRL, (Harms(_SHARDS),)).apply(table, cast, owner)


def _has_room_above(table: Table, bearer: int, about: About) -> bool:
    one = about.other
    if one is None or table[one].level or table[one].bound is not None:
        return False
    return has_room_at(table, one, 1)


def _lift(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    yield from ()
    lift_off(table, fighter)
    table.gain(fighter, "lifted", Until.ROUND)
    base = BASE_SIZE[table[fighter].profile.base]
    lay(table, Zone(_SPOT.id, fighter, table.pose(fighter), size=base, tie=Tie.LIFE))


def _come_down(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    table.lose(bearer, borne.effect)
    for spot in zones_of(table, _SPOT.id, bearer):
        lift(table, spot)
    if table[bearer].level:
        yield from come_down(table, bearer)


def _worth_in_lifting(table: Table, cast: Cast) -> float:
    """An enemy who has still to act loses his round, and a badly hurt friend is taken out of harm's way."""
    target = table[cast.target]
    if target.seat == table[cast.caster].seat:
        return 0.1 * table.cost(target.id) * (target.wound >= Harm.SERIOUS and bool(table.foes(target.id)))
    return 0.1 * table.cost(target.id) * chance_of_a_fight(table, target.id)


def _kiss(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    """The spell's X is 1 for twice the MOV, and 0 for half."""
    options = [Answer("halve-mov", cast.caster, fighter), Answer("double-mov", cast.caster, fighter)]
    seat = table[cast.caster].seat
    answer = yield from choose(seat, "kiss", options[:: -1 if table[fighter].seat == seat else 1], target=fighter)
    table.gain(fighter, cast.power, Until.ROUND, options.index(answer), by=cast.caster)
    table.emit(f"event.{answer.verb}", subject=fighter)


_SPOT = zone(
    N_("Place of the rejected"),
    N_("Nobody may stand on or cross the ground under a fighter whom Rejection has lifted."),
    look="wind",
    bars=All(()),
)
_spell = partial(ORCS.spell, paths=("instinctive",))

EFFECTS = (
    ORCS.spell(
        N_("Swarm of Carrion Fowl"),
        N_(
            "Puts an obstacle the size of a card within 10 cm, which he may move 20 cm in each activation. It gains 3 "
            "gems, up to 12, for each fighter killed within 10 cm. An orc magician of his camp who touches it may "
            "take them in his activation. He has one at most, and it leaves with him."
        ),
        price={"neutral": 4},
        difficulty=9,
        needs=Holds(lambda table, bearer, about: not zones_of(table, _SWARM, bearer)),
        outcomes=(Then(_call_swarm),),
        worth=lambda table, cast: 1.0 * (table.setup.scenario.rounds - table.state.round),
        texts={"range": N_("10 cm")},
        bearers=("Tamaor",),
        aliases=("Nuée de charognards",),
        cost=18,
    ),
    zone(
        N_("Swarm of Carrion Fowl"),
        N_("An obstacle that nothing harms. Its figure is the gems that an orc magician of its camp may take."),
        Does(_draw_gems, when=Holds(lambda table, bearer, about: _swarm_at_hand(table, bearer) is not None)),
        AfterAssault(),
        look="wind",
        bars=All(()),
        margin=TOUCHING,
    ),
    mark(
        N_("Master of the swarm"),
        N_("Once in his activation, may move his Swarm of Carrion Fowl 20 cm."),
        *once_a_round(
            ("master-of-the-swarm", _fly),
            when=Holds(lambda table, bearer, about: bool(zones_of(table, _SWARM, bearer))),
            worth=lambda *_: 1.0,
        ),
        Script(Hook.FALLS, _scavenge),
    ),
    ORCS.spell(
        N_("Favour of the Long Sun"),
        N_("For the round, the magician has Focus in place of Brutal."),
        grants=("focus",),
        strips=("brutal",),
        price={"neutral": 1},
        difficulty=9,
        needs=Has("brutal"),
        until=Until.ROUND,
        worth=lambda table, cast: 0.0 if table.foes(cast.caster) else 0.8,
        bearers=("Son of Thunder", "Fils du Tonnerre"),
        aliases=("Faveur du long soleil",),
        cost=9,
    ),
    _spell(
        N_("Vortex of Quartz"),
        N_(
            "Everyone else within 5 cm suffers a Damage roll of STR 6. For 1 gem in the maintenance phase it strikes "
            "again as the next combat phase begins, but the magician then has no activation and no pursuit. It ends "
            "if he moves or is lifted."
        ),
        price={"neutral": 2},
        difficulty=6,
        outcomes=(Around(_WHIRL, (Harms(_SHARDS),)), LaysAround(_VORTEX, _WHIRL, Until.GAME, Tie.STILL)),
        needs=Holds(lambda table, bearer, about: not zones_of(table, _VORTEX, bearer)),
        intensity=1,
        aliases=("Vortex de quartz",),
        cost=18,
    ),
    zone(
        N_("Vortex of Quartz"),
        N_(
            "If it is kept up, everyone else within 5 cm of the magician suffers STR 6 as the next combat phase begins."
        ),
        look="wind",
        upkeep={"neutral": 1},
        moments={Hook.ROUND_BEGINS: _whirl_on, Hook.PHASE_BEGINS: _lash},
        favours=-1,
    ),
    mark(
        N_("Whirling"),
        N_("Keeps up a Vortex of Quartz: has no activation and no pursuit this round."),
        AtMost(Hook.PURSUITS, 0),
    ),
    _spell(
        N_("Rejection"),
        N_(
            "For the round, a fighter on the ground is lifted to altitude 1 and cannot move, and nobody may take or "
            "cross his place. He then comes down there unharmed."
        ),
        price={"neutral": Worked(lambda table, cast: 1 + force(table, cast.target))},
        difficulty=6,
        reach=15,
        aim=Aim.ANYONE,
        needs=Holds(_has_room_above),
        until=Until.ROUND,
        outcomes=(Then(_lift),),
        worth=_worth_in_lifting,
        intensity=2,
        texts={"price": N_("1 + the target's Force")},
        aliases=("Rejet",),
        cost=19,
    ),
    mark(
        N_("Lifted"),
        N_("Hangs at altitude 1 and cannot move, until the end of the round."),
        Makes(STOPPED),
        Denies(Hook.FLIES),
        Script(Hook.RETURNS, _come_down),
        *(Script(moment, _come_down, when=Not(Has("rejection"))) for moment in (Hook.ENEMY_ACTED, Hook.PHASE_BEGINS)),
    ),
    _SPOT,
    _spell(
        N_("Kiss of the Earth"),
        N_("For the round, a fighter's MOV is doubled or halved, as the magician's player likes."),
        Overrides(VALUE[Stat.MOV], lambda table, bearer, borne, mov: mov * 2 if borne.x else mov / 2),
        price={"neutral": 2},
        difficulty=6,
        reach=10,
        aim=Aim.ANYONE,
        until=Until.ROUND,
        outcomes=(Then(_kiss),),
        intensity=1,
        aliases=("Baiser de la Terre",),
        cost=11,
        frequency=UNLIMITED,
    ),
)
