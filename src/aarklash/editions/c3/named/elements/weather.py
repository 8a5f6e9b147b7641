"""The spells of the Familiars of Air and of Water."""

from msgspec.structs import replace

from aarklash.editions.c3.named.elements.cards import FAMILIARS
from aarklash.editions.c3.named.elements.resisting import ResistedBy
from aarklash.editions.common.conditions import All, Has, Not, Other
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import TEST, About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast
from aarklash.editions.common.mystic.reserves import AIR, Bill, can_pay, only, pay
from aarklash.editions.common.pieces import Adds, Denies, Ends, Makes
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.gaits import IGNORES_SLOW
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.ground.zones import Zone, change, lay, lift, zone, zones_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.outcomes import Harms, Then, affects
from aarklash.editions.skirmish.pieces import Changes, Overrides, Radiates
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.exchanges import SUSTAINED
from aarklash.editions.skirmish.rules.firing import targets
from aarklash.editions.skirmish.rules.pieces import Styled, source_of
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import TOLERANCE, distance
from aarklash.geometry.sight import Sight
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_EYE, _DRIFT, _FOG_RADIUS = 2.5, 20, 40
_TO_KEEP, _TO_MOVE = Bill(only(AIR, 2)), Bill(only(AIR, 3))


def _from_the_eye(table: Table, fighter: int, tornado: Zone) -> float:
    base = table.box(fighter)
    return distance(base.x, base.y, tornado.at.x, tornado.at.y) - TOLERANCE


def _has_stayed(table: Table, fighter: int, about: About) -> bool:
    tornadoes = zones_of(table, _TORNADO.id) if table[fighter].pose is not None else ()
    return any(_from_the_eye(table, fighter, one) <= _EYE for one in tornadoes)


def _is_artillery(table: Table, fighter: int, about: About) -> bool:
    weapon = table[fighter].profile.weapon
    return weapon is not None and weapon.artillery is not None


def _engulf(table: Table, cast: Cast, target: int) -> Rule[None]:
    table.gain(target, _CAUGHT.id)
    yield from inflict(table, cast.power, target, 0, cast.caster)


def _whip_up(table: Table, cast: Cast, target: int) -> Rule[None]:
    if table[target].pose is not None:
        lay(table, Zone(_TORNADO.id, cast.caster, table.pose(target), _EYE, until=Until.GAME))
        yield from _engulf(table, cast, target)


def _keep_turning(table: Table, tornado: Zone) -> Rule[None]:
    owner = tornado.owner
    options, able = [Answer("let-zone-end", owner, name=tornado.effect)], table[owner].pose is not None
    if able and can_pay(table, owner, _TO_KEEP):
        options.append(Answer("keep-zone", owner, values=(_TO_KEEP.total,), name=tornado.effect))
    if able and can_pay(table, owner, _TO_MOVE):
        near = [one for one in targets(table, owner) if _from_the_eye(table, one, tornado) <= _DRIFT]
        seen = [one for one in near if line_of_sight(table, owner, one, purpose="spell")]
        moves = [Answer("move-tornado", owner, one) for one in sorted(seen, key=lambda one: -table.cost(one))]
        # It is worth its gems against a marksman, while there is a round to come.
        useful = [one for one in moves if table[one.target or 0].profile.marksman]
        options = list(dict.fromkeys([*useful * (table.state.round < table.setup.scenario.rounds), *options, *moves]))
    answer = yield from choose(table[owner].seat, "keep-zone", options, subject=owner, name=tornado.effect)
    if answer.verb == "let-zone-end":
        lift(table, tornado)
        return
    table.emit("event.zone-kept", subject=owner, name=tornado.effect)
    yield from pay(table, owner, _TO_KEEP if answer.target is None else _TO_MOVE)
    if answer.target is not None:
        change(table, tornado, at=table.pose(answer.target))
        if (
            yield from affects(table, cast := Cast(owner, "tornado", (answer.target,), gems=_TO_MOVE.gems), cast.target)
        ):
            yield from _engulf(table, cast, cast.target)


def _sustains_better(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    return replace(test, against=(*test.against, (source_of(borne), -1)))


def _raise_the_fog(table: Table, cast: Cast, magician: int) -> Rule[None]:
    yield from ()
    if table[magician].pose is not None:
        lay(table, Zone(_FOG.id, magician, table.pose(magician), _FOG_RADIUS, until=Until.GAME))


_TORNADO = zone(
    N_("Tornado"),
    N_("While its target stays in it, he cannot fire, and only artillery can fire at him."),
    look="wind",
    moments={Hook.OTHER_UPKEEP: _keep_turning},
)
_STAYED = Holds(_has_stayed)
_SHELTERED = All((Styled("fire"), Other(All((Has("in-a-tornado"), _STAYED))), Not(Holds(_is_artillery))))
_CAUGHT = mark(
    N_("In a tornado"),
    N_("Until he has moved more than 2.5 cm, he cannot fire, and only artillery can fire at him."),
    Denies(Hook.MAY_FIRE, when=_STAYED),
    Radiates(Overrides(Hook.SIGHT, lambda *_: Sight.NONE, when=_SHELTERED), _STAYED),
    *(Ends(moment, when=Not(_STAYED)) for moment in (Hook.MOVED, Hook.ROUND_BEGINS)),
)
_FOG = zone(
    N_("Veil of Fog"),
    N_("Cuts every line of sight that goes 10 cm or more through it."),
    look="fog",
    hides=10,
    aloft=True,
    upkeep={"water": 2},
    upkeep_within=10,
)

EFFECTS = (
    FAMILIARS.spell(
        N_("Tornado"),
        N_(
            "An enemy suffers a Damage roll of STR 0. Until he moves more than 2.5 cm he cannot fire, and only "
            "artillery can fire at him. In each maintenance phase, 2 gems of Air keep it, and 3 move it up to 20 cm "
            "onto an enemy in sight, who suffers the same."
        ),
        price={"air": 3},
        difficulty=9,
        reach=20,
        aim=Aim.ENEMY,
        outcomes=(Then(_whip_up),),
        aliases=("Tornade",),
        intensity=4,
        cost=15,
    ),
    FAMILIARS.spell(
        N_("The Strange Art"),
        N_("An enemy suffers a Damage roll of STR 0, for which his RES is 0."),
        price={"air": 2},
        difficulty=10,
        reach=15,
        aim=Aim.ENEMY,
        outcomes=(Harms(0),),
        ready=(Invokes(), ResistedBy(())),
        frequency=2,
        aliases=("L'art étrange",),
        intensity=6,
        cost=17,
    ),
    FAMILIARS.spell(
        N_("Waterdance"),
        N_("For the round, a friend has Leap, and encumbered ground does not slow him."),
        Makes(IGNORES_SLOW),
        grants=("leap",),
        price={"water": 2},
        difficulty=6,
        reach=10,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        frequency=None,
        aliases=("Danse de l'Eau",),
        intensity=3,
        cost=14,
    ),
    FAMILIARS.spell(
        N_("Blur"),
        N_(
            "For the round, the magician has one combat die less. Shots at him are 2 harder, and his sustained "
            "defence is only 1 harder than a parry."
        ),
        Adds(Hook.COMBAT_DICE, -1),
        Adds(Hook.SHOT_AT, 2),
        Changes(TEST[Stat.DEF], _sustains_better, when=Styled(SUSTAINED)),
        price={"water": 2},
        difficulty=8,
        until=Until.ROUND,
        intensity=4,
        cost=13,
    ),
    FAMILIARS.spell(
        N_("Veil of Fog"),
        N_(
            "Fog lies for 40 cm round the place where he stands, and cuts any line of sight that goes 10 cm through "
            "it. Each round that he is within 10 cm of that place, he may keep it for 2 gems of Water."
        ),
        price={"water": 4},
        difficulty=9,
        outcomes=(Then(_raise_the_fog),),
        intensity=4,
        cost=30,
    ),
    _TORNADO,
    _CAUGHT,
    _FOG,
)
