"""The cards that come with Migail the Selenite."""

from functools import partial

from msgspec.structs import replace

from aarklash.editions.c3.named.alahan import LIONS
from aarklash.editions.c3.named.shared.modes import pick_figure
from aarklash.editions.common.arena import Arena
from aarklash.editions.common.conditions import All, Friend, Not
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import NO_RANGE, UNLIMITED, Aim, Cast, Casters, Chosen
from aarklash.editions.common.mystic.reserves import ANY, Bill, gems_of, pay
from aarklash.editions.common.pieces import Adds, Raises, Sets
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.incantation import improve_mastery
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.opposing import OPPOSITIONS, Opposing, Opposition, invocation_test
from aarklash.editions.skirmish.mystic.outcomes import SharesOut, Then
from aarklash.editions.skirmish.mystic.standings import InHisCombat
from aarklash.editions.skirmish.mystic.targeting import attempt, may_try
from aarklash.editions.skirmish.pieces import Changes, Radiates, Script
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_WORD = "word-of-power"
_RAISED = (Stat.STR, Stat.RES, Stat.ATT, Stat.DEF, Stat.INI, Stat.MOV)
_MOST_ON_ONE = 2


class _RaisesWhileHeLives(Raises, frozen=True):
    def modify(self, table: Arena, bearer: int, borne: Borne, value: int) -> int:
        if borne.label != self.stat or (borne.by is not None and table[borne.by].out):
            return value
        return value + int(borne.x)


def _lent(table: Table, magician: int) -> list[tuple[int, Borne]]:
    borne = ((one.id, held) for one in table.state.fighters for held in one.effects)
    return [(fighter, held) for fighter, held in borne if held.effect == _WORD and held.by == magician]


def _less_what_is_lent(table: Table, magician: int, borne: Borne, value: int) -> int:
    return value - sum(int(held.x) for _, held in _lent(table, magician))


def _may_speak(table: Table, magician: int, about: About) -> bool:
    """One Word would overwrite another on the same fighter."""
    free = about.other is not None and not table.has(about.other, _WORD)
    return free and table.value(magician, Stat.POW) > 0 and not _lent(table, magician)


def _speak(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    most = min(table.value(cast.caster, Stat.POW), _MOST_ON_ONE * len(_RAISED))
    figures = sorted(range(1, most + 1), key=lambda points: abs(2 * points - most)) or [0]
    points = yield from pick_figure(table, cast.caster, "lend-pow", figures, target=fighter)
    yield from SharesOut(points, _RAISED, _MOST_ON_ONE, Until.GAME).apply(table, cast, fighter)


def _take_back(table: Table, magician: int, borne: Borne, about: About) -> Rule[None]:
    for fighter in {fighter for fighter, _ in _lent(table, magician)}:
        options = [Answer("let-last", magician), Answer("let-end", magician)][table[fighter].out :]
        if (yield from choose(table[magician].seat, _WORD, options, subject=magician, target=fighter)) == options[-1]:
            table.withdraw(fighter, _WORD)


def _raise_the_aegis(table: Table, aegis: Cast, test: Test) -> Rule[bool]:
    magician, gems = aegis.caster, gems_of(table, aegis.caster)
    if table[magician].out:
        return False
    table.note(magician, attempt(aegis.power))
    more = yield from improve_mastery(table, aegis, gems, sum(gems))
    cast = yield from passes(table, replace(test, dice=test.dice + sum(more)))
    yield from table.trigger(Hook.INVOKING, magician, About(magician, style="spell", detail=aegis))
    return cast


def _offer_the_aegis(table: Table, magician: int, borne: Borne, opposing: Opposing) -> Opposing:
    if not table[magician].gems or not may_try(table, magician, borne.effect):
        return opposing
    aegis = Cast(magician, borne.effect, (magician,), invocation_test(table, opposing.cast).difficulty)
    way = Opposition(
        Answer("counter-with", magician, name=borne.effect),
        partial(pay, table, magician, Bill(any=1)),
        lambda result: invocation_test(table, aegis),
        partial(_raise_the_aegis, table, aegis),
    )
    return opposing.offering(way)


EFFECTS = (
    LIONS.artefact(
        N_("Armour of Allmoon"),
        N_("His RES is 5, and each enemy in his combat has one combat die less."),
        Sets(VALUE[Stat.RES], 5),
        Radiates(Adds(Hook.COMBAT_DICE, -1), All((Not(Friend()), InHisCombat()))),
        bearers=("Migail",),
        aliases=("Armure d'Allmoon", "Armure d'Allmoon (L')"),
        cost=19,
    ),
    LIONS.spell(
        N_("Word of Power"),
        N_(
            "The magician moves points of his POW to the MOV, INI, ATT, STR, DEF or RES of himself or a friend, 2 at "
            "most to each. It lasts until he is eliminated or ends it in a maintenance phase, and he cannot cast it "
            "again meanwhile."
        ),
        *map(_RaisesWhileHeLives, _RAISED),
        ready=(Invokes(), Changes(VALUE[Stat.POW], _less_what_is_lent), Script(Hook.OTHER_UPKEEP, _take_back)),
        paths=("elemental",),
        price={"light": 4},
        difficulty=Casters(Stat.POW, 4),
        reach=5,
        aim=Aim.FRIEND,
        needs=Holds(_may_speak),
        outcomes=(Then(_speak),),
        texts={"difficulty": N_("The magician's POW + 4")},
        intensity=5,
        aliases=("Mot de puissance",),
        cost=33,
    ),
    LIONS.spell(
        N_("Elemental Aegis"),
        N_(
            "Cast in place of a counter, and no counter-magic stops it. It cancels an enemy's spell if the magician "
            "passes a Power test against that spell's own difficulty."
        ),
        ready=(Changes(OPPOSITIONS, _offer_the_aegis),),
        paths=("primagic",),
        price={ANY: 1},
        difficulty=Chosen(),
        reach=NO_RANGE,
        frequency=UNLIMITED,
        texts={"difficulty": N_("That of the enemy's spell")},
        intensity=4,
        aliases=("Égide élémentaire",),
        cost=13,
    ),
)
