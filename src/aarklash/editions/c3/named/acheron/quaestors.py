"""The quaestors, their songs, and the Coryphaeus."""

from functools import partial

from msgspec.structs import replace

from aarklash.editions.c3.named.acheron import ACHERON
from aarklash.editions.c3.named.shared.beings import BoundTo
from aarklash.editions.c3.named.shared.dark_arts import is_fearless, is_lifeless, tally, terrify, with_abilities
from aarklash.editions.common.conditions import All, Has, InMelee, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Boost, Cast, facts_of, power_of
from aarklash.editions.common.mystic.reserves import WATER, Bill, Gems, elements_of, pay, plus
from aarklash.editions.common.pieces import Adds, Makes, X
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.ground.gaits import IGNORES_SLOW
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.incantation import is_magician
from aarklash.editions.skirmish.mystic.opposing import MASTERY_GEMS
from aarklash.editions.skirmish.mystic.outcomes import Then, Upkeep
from aarklash.editions.skirmish.pieces import Amends, Changes, Script
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.leadership import in_aura
from aarklash.editions.skirmish.rules.pieces import DamageBonus, source_of
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.editions.skirmish.talents.nerve import appal
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Roll, Rule

_CHORUS, _CORYPHAEUS, _LITANY = "salauel-s-chorus", "the-coryphaeus", "mortal-litany"
_CHORUS_REACH, _MOST_LENT = 10, 2
_MOST_EXTRA_GEMS, _MOST_NOTES = 16, 6
_LEADER = ("Coryphaeus", "Coryphée")
_EXTRA_GEMS = tuple(Boost(gems, {"darkness": gems}) for gems in range(1, _MOST_EXTRA_GEMS + 1))
# What Mortal Litany adds, from so many more gems on.
_VERSES = {
    Stat.FEAR: (0, 10),
    Stat.STR: (4, 10),
    Stat.RES: (4, 10),
    Stat.ATT: (8, 10),
    Stat.DEF: (8, 10),
}
_DREADFUL_FROM = 14
_NOTES = mark(N_("Orpheon counters/X"), N_("May add up to X to an Initiative, Attack, Defence or Power test."))


def _chorus_of(table: Table, quaestor: int) -> list[int]:
    friends = table.standing(table[quaestor].seat)
    leaders = [one for one in friends if table.has(one, _CORYPHAEUS) and in_aura(table, one, quaestor)]
    return [
        one
        for one in friends
        if one != quaestor
        and table.has(one, _CHORUS)
        and not routed(table, one)
        and (within(table, quaestor, one, _CHORUS_REACH) or any(in_aura(table, leader, one) for leader in leaders))
    ]


def _sing_along(table: Table, quaestor: int, borne: Borne, about: About, gems: Gems) -> Rule[Gems]:
    cast = about.detail
    if "circaeus" not in power_of(table, cast.power).paths:
        return gems
    for singer in _chorus_of(table, quaestor):
        most = min(sum(table[singer].gems), _MOST_LENT)
        options = [Answer("lend-to-chorus", singer, values=(count,)) for count in range(most + 1)]
        facts = facts_of(table, cast) | {"singer": singer, "dice": 1 + sum(gems)}
        answer = yield from choose(table[singer].seat, "chorus", options, **facts)
        gems = plus(gems, (yield from pay(table, singer, Bill(any=answer.values[0]))))
    return gems


def _lend_gems(odds: Prospects, decision: Decision) -> Answer:
    """Up to three dice in all, from one who has acted already or has plenty."""
    facts = decision.prompt.params
    singer = odds.table[facts["singer"]]
    spare = sum(singer.gems) - (0 if singer.activated else 4)
    return decision.options[max(min(3 - facts["dice"], spare, len(decision.options) - 1), 0)]


def _is_of_water(table: Table, bearer: int, about: About) -> bool:
    if about.other is None:
        return False
    masters = is_magician(table, about.other) and WATER in elements_of(table, about.other)
    return masters or BoundTo("water").holds(table, about.other, about)


def _verse(table: Table, bearer: int, borne: Borne, value: int, thresholds: tuple[int, int]) -> int:
    return value + sum(borne.x >= gems for gems in thresholds)


def _may_lose_his_mind(table: Table, magician: int, about: About) -> bool:
    one = about.other
    if one is None or table[one].profile.character or routed(table, one):
        return False
    return not is_lifeless(table, one) and not is_fearless(table, one, magician)


def _madden(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    faces: tuple[int, ...] = yield Roll(cast.power, table[cast.caster].seat, 2)
    table.emit("event.effect-roll", subject=cast.caster, name=cast.power, rolls=(faces,))
    yield from terrify(table, fighter, cast.power, sum(faces) + 2 * cast.x, cast.caster)


def _gain_notes(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    tally(table, bearer, _NOTES, min(table.count(bearer, _NOTES.id) + 2, _MOST_NOTES))


def _spend_notes(table: Table, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    if test.stat not in (Stat.INI, Stat.ATT, Stat.DEF, Stat.POW) or test.doomed:
        return test
    held = table.count(bearer, _NOTES.id)
    options = [Answer("spend-notes", bearer, values=(count,)) for count in range(held + 1)]
    facts = {"subject": bearer, "stat": test.stat.value, "bonus": test.bonus, "difficulty": test.difficulty}
    count = (yield from choose(table[bearer].seat, "orpheon", options, **facts)).values[0]
    tally(table, bearer, _NOTES, held - count)
    return replace(test, terms=(*test.terms, (source_of(borne), count))) if count else test


def _play_the_orpheon(odds: Prospects, decision: Decision) -> Answer:
    """Enough to pass on a 3, if he has that many. A blow that wounds earns back the two that go on it."""
    facts, held = decision.prompt.params, len(decision.options) - 1
    wanted = min(2, held) if facts["stat"] == Stat.ATT else max(facts["difficulty"] - facts["bonus"] - 3, 0)
    return decision.options[min(wanted, held) if wanted <= held + 2 else 0]


STANDING_ORDERS = {"talents": ("orpheon",), "mastery": ("chorus",)}
TACTICS = {"chorus": _lend_gems, "orpheon": _play_the_orpheon}
_song = partial(ACHERON.spell, paths=("circaeus",), intensity=3)

EFFECTS = (
    ACHERON.innate(
        N_("Salaüel's Chorus"),
        N_(
            "No ground slows him. When he casts a spell of Circaeus, each friendly quaestor within 10 cm may spend up "
            "to 2 gems on its mastery."
        ),
        Makes(IGNORES_SLOW),
        Amends(MASTERY_GEMS, _sing_along),
        bearers=("Quaestor", "Questeur"),
        aliases=("Le Choeur de Salaüel", "Le Chœur de Salaüel"),
    ),
    _song(
        N_("Hymn of Despair"),
        N_(
            "For the round, the magician has +1 STR, and +1 more for each further gem. It does not count against an "
            "elemental being of Water, nor a magician who masters Water."
        ),
        Adds(VALUE[Stat.STR], X()),
        DamageBonus(X(times=-1), when=All((InMelee(), Holds(_is_of_water)))),
        price={"darkness": 1},
        difficulty=7,
        x=1,
        boosts=tuple(replace(one, x=one.x + 1) for one in _EXTRA_GEMS),
        until=Until.ROUND,
        cost=7,
        aliases=("Hymne du désespoir", "Hymne au désespoir"),
    ),
    _song(
        N_("Mortal Litany"),
        N_(
            "The magician has +1 FEAR. With 4 further gems he also has +1 STR and RES, and with 8, +1 ATT and DEF. "
            "With 10, all five are +2, and with 14 he is Dreadful too."
        ),
        *(Changes(VALUE[stat], partial(_verse, thresholds=gems)) for stat, gems in _VERSES.items()),
        Changes(
            Hook.TESTED_AGAINST,
            appal,
            when=Holds(lambda table, bearer, about: table.count(bearer, _LITANY) >= _DREADFUL_FROM),
        ),
        Upkeep({"darkness": 4}),
        price={"darkness": 2},
        difficulty=8,
        needs=Not(Has(_LITANY)),
        boosts=tuple(one for one in _EXTRA_GEMS if one.x in (4, 8, 10, _DREADFUL_FROM)),
        until=Until.GAME,
        cost=11,
        aliases=("Litanie mortelle",),
    ),
    _song(
        N_("Psalms of Insanity"),
        N_(
            "An enemy who is no Character, and can feel fear, tests his Courage against 2d6, plus 2 for each further "
            "gem. If he fails he is in rout."
        ),
        price={"darkness": 2},
        difficulty=8,
        reach=10,
        aim=Aim.ENEMY,
        needs=Holds(_may_lose_his_mind),
        boosts=_EXTRA_GEMS[:10],
        outcomes=(Then(_madden),),
        frequency=UNLIMITED,
        cost=11,
        aliases=("Psaumes de la folie",),
    ),
    ACHERON.innate(
        N_("The Coryphaeus"),
        N_("He has Salaüel's Chorus. The quaestors in his aura of leadership all count as within 10 cm for it."),
        grants=(_CHORUS,),
        bearers=_LEADER,
        aliases=("Le Coryphée",),
    ),
    ACHERON.artefact(
        N_("The Orpheon"),
        N_(
            "He has Sequence/1 as if printed. It starts with 2 counters, and gains 2 for each blow of his that wounds, "
            "up to 6. Each that he spends before an Initiative, Attack, Defence or Power test adds 1."
        ),
        Script(Hook.MUSTERED, _gain_notes),
        Script(Hook.WOUNDED, _gain_notes, when=InMelee()),
        Amends(Hook.BEFORE_TEST, _spend_notes, when=Has(_NOTES.id)),
        reprints=partial(with_abilities, abilities=("Sequence/1",)),
        bearers=_LEADER,
        cost=16,
        aliases=("L'Orpheon", "Orpheon (L')"),
    ),
    _NOTES,
)
