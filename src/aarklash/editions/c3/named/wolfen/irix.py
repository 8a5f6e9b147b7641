"""The cards that come with Irix, the Fury and the Sibyl."""

from msgspec.structs import replace

from aarklash.editions.c3.named.shared.beings import IsElemental
from aarklash.editions.c3.named.wolfen import WOLFEN
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, Did, Not, OfPeople, OtherHas
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Cast, Chosen
from aarklash.editions.common.mystic.reserves import WATER, Bill, gems_of, only, pay
from aarklash.editions.common.offers import agrees
from aarklash.editions.skirmish.conditions import BaseToBase, Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.incantation import is_magician
from aarklash.editions.skirmish.mystic.outcomes import Harms, Heals, Then, Worked
from aarklash.editions.skirmish.pieces import Amends, Radiates, Script
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.rules.wounds import eliminate, may_heal, rises
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.reinforcement import GONE
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_DISENCHANTMENT, _PURIFICATION, _REBIRTH = 1, 2, 3
_CONSULTED, _SPOUT = "consulted-the-astrolabe", "deafening-spout"
_FORETOLD = (Stat.INI, Stat.ATT, Stat.DEF, Stat.COU, Stat.DIS, Stat.POW)
_DEAFENED = Bonus(-2, on=(Stat.AIM, Stat.POW, Stat.FAITH))


def _spells_on(table: Table, fighter: int) -> list[str]:
    borne = dict.fromkeys(one.effect for one in table[fighter].effects if not one.known)
    return [name for name in borne if table.ruleset.edition_effects[name].kind == "spell"]


def _suits_him(table: Table, caster: int, about: About) -> bool:
    if (target := about.other) is None:
        return False
    if about.figure == _DISENCHANTMENT:
        return bool(_spells_on(table, target))
    if about.figure == _REBIRTH:
        return may_heal(table, target)
    unnatural = any(table.has(target, one) for one in ("immortal", "living-dead", "construct"))
    return not table[target].profile.character and (unnatural or IsElemental().holds(table, target, about))


def _cycle_difficulty(table: Table, cast: Cast) -> int:
    if cast.x == _PURIFICATION:
        return 5 + int(table.printed(cast.target, Stat.COU))
    return 4 + table.value(cast.target, Stat.RES) if cast.x == _REBIRTH else 9


def _turn_the_cycle(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    if cast.x == _REBIRTH:
        yield from Heals(3).apply(table, cast, fighter)
    elif cast.x == _PURIFICATION:
        if not (yield from rises(table, fighter)):
            table.update(fighter, slain_by=cast.caster)
            table.gain(fighter, GONE.id)
            eliminate(table, fighter, "event.purified")
    else:
        for name in _spells_on(table, fighter):
            table.withdraw(fighter, name)


def _consult(table: Table, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    # Where the lowest die counts, one more is of no use.
    if test.stat not in _FORETOLD or test.doomed or test.worst or test.fixed:
        return test
    if not (yield from agrees(test.seat, "astrolabe", Answer("use", bearer, name=borne.effect), stat=test.stat.value)):
        return test
    table.note(bearer, _CONSULTED)
    table.emit("event.astrolabe", subject=bearer)
    return replace(test, dice=test.dice + 1)


def _is_a_magician(table: Table, bearer: int, about: About) -> bool:
    return is_magician(table, bearer)


def _prolong(table: Table, victim: int, borne: Borne, about: About) -> Rule[None]:
    caster = victim if borne.by is None else borne.by
    held = 0 if table[caster].out else gems_of(table, caster)[WATER]
    options = [Answer("prolong-spout", caster, victim, (gems, 3 * gems)) for gems in range(1, held + 1)]
    options.insert(0, Answer("let-end", caster, victim))
    answer = yield from choose(table[caster].seat, "prolong-spout", options, subject=caster, target=victim)
    if answer.values:
        yield from pay(table, caster, Bill(only(WATER, answer.values[0])))
        if not (yield from passes(table, roll_of(table, victim, Stat.INI, [(f"effect.{_SPOUT}", answer.values[1])]))):
            return
    table.withdraw(victim, _SPOUT)


EFFECTS = (
    WOLFEN.spell(
        N_("Eternal cycle"),
        N_(
            "X = 1, Disenchantment: the spells on a fighter are dissipated. X = 2, Purification: an elemental, an "
            "Immortal, a Living-dead or a Construct who is no Character is removed from the game. X = 3, Rebirth: a "
            "fighter is healed of all his wounds."
        ),
        paths=("elemental",),
        price={"water": 3},
        difficulty=Worked(_cycle_difficulty),
        choices=(_DISENCHANTMENT, _PURIFICATION, _REBIRTH),
        reach=10,
        aim=Aim.ANYONE,
        needs=Holds(_suits_him),
        outcomes=(Then(_turn_the_cycle),),
        texts={"difficulty": N_("9; 5 + the target's printed COU or FEAR; or 4 + his RES")},
        intensity=3,
        aliases=("Cycle éternel",),
        cost=34,
    ),
    WOLFEN.spell(
        N_("Deluge of Idabaath"),
        N_("An enemy suffers a Damage roll with 3 STR for each gem of the price: one of Water, and X of Fire."),
        price={"water": 1, "fire": Chosen()},
        choices=range(1, 6),
        difficulty=10,
        reach=25,
        aim=Aim.ENEMY,
        outcomes=(Harms(Chosen(times=3, plus=3)),),
        texts={"price": N_("1 Water and 1 to 5 Fire")},
        bearers=("Irix",),
        aliases=("Deluge of Idabaoth", "Déluge d'Idabaoth"),
        cost=25,
    ),
    WOLFEN.artefact(
        N_("Astrolabe of Destiny"),
        N_(
            "For a Wolfen magician Character. Once a round, he may roll one more die for an Initiative, Attack, "
            "Defence, Courage, Discipline or Power test."
        ),
        Amends(Hook.BEFORE_TEST, _consult, Not(Did(_CONSULTED))),
        Requires(All((OfPeople(("wolfen",)), Holds(_is_a_magician))), "army.bearer"),
        aliases=("Astrolabe du Destin",),
        cost=13,
    ),
    WOLFEN.spell(
        N_("Deafening Spout"),
        N_(
            "An enemy, and all in contact with him, have -2 on Aim, Power and divination tests. It ends in the "
            "maintenance phase, unless the magician spends gems of Water and the enemy fails an Initiative test "
            "against three times their number."
        ),
        _DEAFENED,
        Radiates(_DEAFENED, All((Not(OtherHas(_SPOUT)), BaseToBase()))),
        Script(Hook.OTHER_UPKEEP, _prolong),
        paths=("elemental",),
        price={"water": 1},
        difficulty=9,
        reach=25,
        aim=Aim.ENEMY,
        needs=Not(OtherHas(_SPOUT)),
        until=Until.GAME,
        frequency=UNLIMITED,
        intensity=3,
        cost=11,
    ),
)
