"""The spells of the Gorgon and of Azaël, and the Blood of Discord."""

from msgspec.structs import replace

from aarklash.editions.c3.named.acheron import ACHERON
from aarklash.editions.c3.named.shared.against import BonusAgainst
from aarklash.editions.c3.named.shared.beings import IsElemental
from aarklash.editions.c3.named.shared.dark_arts import FellWithin, GivenByOther, is_lifeless
from aarklash.editions.common.conditions import All, InMelee, Not, OtherHas
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Boost, Cast, Targets
from aarklash.editions.common.mystic.reserves import DARKNESS, Bill, can_pay, gain_gems, only, pay
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.skirmish.conditions import Holds, OtherWithin, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.mystic.targeting import distance_to
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm
from aarklash.editions.skirmish.rules.pieces import DamageBonus, source_of
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.rules.wounds import LANDED, heal, inflict, may_heal, wound_directly
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_MARCH, _ROT = "funeral-march", "putrefaction"
_HECATE_REACH, _A_GEM_FURTHER = 30, 10
_BY_THE_MOURNER = All((InMelee(), GivenByOther(_MARCH)))


def _mourns_nobody(table: Table, magician: int, about: About) -> bool:
    return all(table.giver(one, _MARCH) != magician for one in table.everyone())


def _laid_open(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    return replace(roll, terms=(*roll.terms, (source_of(borne), 2)))


def _loose_arrows(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    if within(table, cast.caster, fighter, _HECATE_REACH + _A_GEM_FURTHER * cast.x):
        yield from inflict(table, cast.power, fighter, 5, cast.caster)
    elif table[fighter].pose is not None and table[cast.caster].pose is not None:
        table.emit("event.too-far", target=fighter, name=cast.power, far=distance_to(table, cast, fighter))


def _reap(table: Table, magician: int, borne: Borne, about: About) -> Rule[None]:
    if about.other is not None and not is_lifeless(table, about.other) and not table.has(about.other, "possessed"):
        yield from gain_gems(table, magician, 1, DARKNESS)


def _rot(table: Table, magician: int, fighter: int, gem: Bill) -> Rule[None]:
    yield from pay(table, magician, gem)
    penalty = table.count(fighter, _ROT) + 1
    table.gain(fighter, _ROT, x=penalty, by=magician)
    table.emit("event.rots", subject=fighter, penalty=penalty)
    if penalty >= table.printed(fighter, Stat.RES):
        yield from wound_directly(table, _ROT, fighter, Harm.KILLED)


def _set_rotting(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    if table[cast.caster].gems:
        yield from _rot(table, cast.caster, fighter, Bill(any=1))
    else:
        table.emit("event.comes-to-nothing", name=cast.power)


def _rot_further(table: Table, fighter: int, borne: Borne, about: About) -> Rule[None]:
    magician, gem = borne.by, Bill(only(DARKNESS, 1))
    if magician is None or table[magician].out or not can_pay(table, magician, gem):
        return
    offer = Answer("rot", magician, fighter, (int(borne.x) + 1,))
    if (yield from agrees(table[magician].seat, "rot", offer, target=fighter)):
        yield from _rot(table, magician, fighter, gem)


def _drink_blood(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    victim = about.other
    if victim is None or about.detail.location != "chest" or about.figure < Harm.LIGHT or is_lifeless(table, victim):
        return
    enemy = table[victim].seat != table[bearer].seat
    if enemy and not IsElemental().holds(table, victim, about) and may_heal(table, bearer):
        heal(table, bearer)


def _curdle(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if (yield from roll_die(table, bearer, borne.effect)) == 1:
        table.withdraw(bearer, borne.effect)
        yield from inflict(table, borne.effect, bearer, 0)


EFFECTS = (
    ACHERON.spell(
        N_("Funeral March"),
        N_(
            "For good, the magician has +2 on his Attack and Defence tests and his blows' damage against an enemy, "
            "whose blows deal him -2. He has one such enemy at a time."
        ),
        BonusAgainst(2, (Stat.ATT, Stat.DEF), when=_BY_THE_MOURNER),
        Changes(Hook.DAMAGE_TAKEN, _laid_open, when=_BY_THE_MOURNER),
        DamageBonus(-2, when=_BY_THE_MOURNER),
        paths=("necromancy", "typhonism"),
        price={"darkness": 5},
        difficulty=9,
        reach=30,
        aim=Aim.ENEMY,
        needs=All((Not(OtherHas(_MARCH)), Holds(_mourns_nobody))),
        until=Until.GAME,
        intensity=4,
        cost=16,
        aliases=("Marche funèbre",),
    ),
    ACHERON.spell(
        N_("Arrows of Hecate"),
        N_("An enemy suffers a Damage roll of STR 5. Each further gem of Fire, up to 3, adds 10 cm to the range."),
        paths=("elemental",),
        price={"fire": 3},
        difficulty=9,
        reach=_HECATE_REACH + 3 * _A_GEM_FURTHER,
        texts={"range": N_("30 cm, and 10 cm for each further gem")},
        opposers=OtherWithin(_HECATE_REACH),
        aim=Aim.ENEMY,
        boosts=tuple(Boost(gems, {"fire": gems}) for gems in (1, 2, 3)),
        outcomes=(Then(_loose_arrows),),
        frequency=UNLIMITED,
        intensity=4,
        cost=26,
        aliases=("Flèches d'Hécate",),
    ),
    ACHERON.spell(
        N_("Pallid Aura"),
        N_(
            "For the round, the magician gains a gem of Darkness for each fighter killed within 10 cm, but for the "
            "Living-dead, Constructs and the Possessed."
        ),
        Script(Hook.FALLS, _reap, when=FellWithin(10)),
        paths=("necromancy",),
        price={"darkness": 1},
        difficulty=7,
        until=Until.ROUND,
        intensity=3,
        cost=13,
        aliases=("Aura blême",),
    ),
    ACHERON.spell(
        N_("Putrefaction"),
        N_(
            "For one further gem, an enemy has -1 RES for good. In each maintenance phase, a gem of Darkness takes off "
            "1 more. He is Killed Outright when that comes to his printed RES."
        ),
        Adds(VALUE[Stat.RES], X(times=-1)),
        Script(Hook.ADVERSE_UPKEEP, _rot_further),
        paths=("necromancy",),
        price={"darkness": 3},
        difficulty=Targets(Stat.RES, 6),
        texts={"difficulty": N_("The target's RES + 6")},
        reach=25,
        aim=Aim.ENEMY,
        needs=All((Not(OtherHas(_ROT)), Holds(lambda table, bearer, about: sum(table[bearer].gems) > 3))),
        outcomes=(Then(_set_rotting),),
        frequency=UNLIMITED,
        intensity=4,
        cost=18,
    ),
    ACHERON.spell(
        N_("The Blood of Discord"),
        N_(
            "A friend heals one degree whenever he wounds a living enemy in the chest. In each maintenance phase, a "
            "roll of 1 ends it, with a Damage roll of STR 0 for him."
        ),
        Script(LANDED, _drink_blood),
        Script(Hook.ADVERSE_UPKEEP, _curdle),
        paths=("elemental",),
        price={"darkness": 2},
        difficulty=10,
        reach=15,
        aim=Aim.FRIEND,
        needs=Not(OtherHas("the-blood-of-discord")),
        until=Until.GAME,
        frequency=UNLIMITED,
        intensity=2,
        cost=11,
        aliases=("Sang de la discorde",),
    ),
)
