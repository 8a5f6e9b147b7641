"""Relics, and what emanates from them (chapter 10)."""

from typing import Any, ClassVar

from msgspec.structs import replace

from aarklash.editions.c3.belongings import wonders
from aarklash.editions.c3.belongings.limits import COUNTS, FAITHFUL, FOR_CHARACTERS, FOR_THE_FAITHFUL, copies
from aarklash.editions.common.building.alliances import DARKNESS, DESTINY, LIGHT
from aarklash.editions.common.building.army_hooks import Limit, Requires
from aarklash.editions.common.building.eligibility import Aspects, worships
from aarklash.editions.common.conditions import All, AnyOf, Friend, Not, OfPeople, Other, OtherHas
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.reserves import ELEMENTS, Bill, Gems, add_gems, only, pay, plus
from aarklash.editions.common.pieces import Adds, Makes, X
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import aura_of_faith
from aarklash.editions.skirmish.mystic.incantation import is_magician
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.opposing import ABSORBS_WITH, GEMS_APART, INVOCATION
from aarklash.editions.skirmish.pieces import Amends, Changes, Reprints, Script
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import Styled, source_of
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import within_reach
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Effect, Piece
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_AMBER_DICE, _VELLUM_GEMS = "amber-dice", "vellum-gems"
_DARKNESS = ELEMENTS.index("darkness")
_FANATIC = Holds(lambda table, bearer, about: table.enjoys(bearer, "fanaticism"))


def _unique(table: Table, bearer: int, about: About) -> bool:
    return not any(table.has(one, about.style) for one in range(bearer))


def _relic(
    group: str,
    name: str,
    summary: str,
    *pieces: Piece,
    cults: tuple[str, ...],
    aspects: Aspects,
    wonder: Effect,
    **more: Any,
) -> Effect:
    def learn_higher(table: Table, bearer: int, borne: Borne, ways: list[Aspects]) -> list[Aspects]:
        return [tuple(own + more for own, more in zip(way, aspects, strict=True)) for way in ways]

    limits = (
        COUNTS,
        FOR_CHARACTERS,
        FOR_THE_FAITHFUL,
        Requires(Holds(lambda table, bearer, about: worships(table[bearer].profile, cults)), "army.cult"),
        Requires(Holds(lambda table, bearer, about: copies(table, bearer, kind="relic") == 1), "army.one-of-a-kind"),
        Requires(Holds(_unique), "army.relic-twice"),
        Changes(Limit.ASPECTS, learn_higher),
    )
    return effect("relic", group, name, summary, *pieces, Invokes(wonder.id), *limits, chapter=10, **more)


def _turn_faith_to_gems(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    faith = table[bearer].faith
    spare = faith - table.modify(Hook.FAITH_KEPT, bearer, 0)
    amounts = sorted(range(faith + 1), key=lambda points: abs(points - spare))
    options = [Answer("turn-faith", bearer, values=(points,)) for points in amounts]
    if points := (yield from choose(table[bearer].seat, "vellum", options, subject=bearer)).values[0]:
        yield from pay(table, bearer, Bill(faith=points))
        if is_magician(table, bearer):  # in his reserve, they would pay for spells
            table.confer(bearer, _VELLUM_GEMS, x=table.count(bearer, _VELLUM_GEMS) + points)
        else:
            add_gems(table, bearer, only(_DARKNESS, points))


def _spend_gems_apart(table: Table, bearer: int, borne: Borne, about: About, gems: Gems) -> Rule[Gems]:
    yield from ()
    spent = min(gems[_DARKNESS], int(borne.x))
    table.lose(bearer, _VELLUM_GEMS)
    if borne.x > spent:
        table.gain(bearer, _VELLUM_GEMS, x=int(borne.x) - spent)
    return plus(gems, only(_DARKNESS, spent), -1)


def _hinder_a_call(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    return replace(test, terms=(*test.terms, (source_of(borne), -1))) if test.stat is Stat.FAITH else test


class _Kindles(Script, frozen=True):
    """After any effect that changes the Aspects."""

    order: ClassVar[int] = 1


def _kindle_piety(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    alteration = (table[bearer].profile.aspects or (0, 0, 0))[1] + 1
    table.confer(bearer, "piety", x=table.count(bearer, "piety") + alteration)


def _store_a_die(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if table[bearer].pose is not None and within_reach(table.box(bearer), about.detail, aura_of_faith(table, bearer)):
        table.gain(bearer, _AMBER_DICE, x=(held := table.count(bearer, _AMBER_DICE) + 1))
        table.emit("event.amber-stores", subject=bearer, target=about.other, held=held)


def _spend_dice(table: Table, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    if test.stat is not Stat.FAITH:
        return test
    left = int(borne.x)
    # One die where he would otherwise roll only one.
    counts = sorted(range(left + 1), key=lambda count: count != (test.dice == 1))
    options = [Answer("amber-dice", bearer, values=(count, test.dice + count)) for count in counts]
    facts = {"subject": bearer, "left": left, "bonus": test.bonus, "difficulty": test.difficulty}
    count, dice = (yield from choose(table[bearer].seat, "amber-dice", options, **facts)).values
    if count:
        table.lose(bearer, _AMBER_DICE)
        if left > count:
            table.gain(bearer, _AMBER_DICE, x=left - count)
        table.emit("event.amber-spends", subject=bearer, count=count)
    return replace(test, dice=dice)


EFFECTS = (
    _relic(
        "Ways of Light",
        N_("The Aegis of Lahn"),
        N_(
            "For Sessairs, Lions and Griffins. +1 RES, and +1 Creation for learning. For 2 T.F., when free of any "
            "opponent, gives a believer in his aura a die for plain parries this round."
        ),
        Reprints(Stat.RES, 1),
        Requires(OfPeople(("sessairs", "alahan", "akkylannie")), "army.reserved"),
        cults=(LIGHT,),
        aspects=(1, 0, 0),
        wonder=wonders.AEGIS,
        cost=13,
    ),
    _relic(
        "Meanders of Darkness",
        N_("The Vellum of the Obscure"),
        N_(
            "+1 Destruction for learning. In the mystic phase, turns unspent T.F. into gems of Darkness that absorb "
            "spells. For 4 T.F., an enemy in his aura never again re-rolls a die while in it."
        ),
        Script(Hook.BEFORE_FAITH, _turn_faith_to_gems),
        Makes(Hook.ABSORBS),
        cults=(DARKNESS,),
        aspects=(0, 0, 1),
        wonder=wonders.VELLUM,
        cost=15,
    ),
    mark(
        N_("Vellum gems/X"),
        N_("Holds X gems of Darkness apart from his reserve. They only absorb spells."),
        Adds(GEMS_APART, X()),
        Amends(ABSORBS_WITH, _spend_gems_apart),
    ),
    _relic(
        "Paths of Destiny",
        N_("The Petrified Emblem"),
        N_(
            "Not for Devourers. +1 Creation and Alteration for learning. Enemy miracles at him are at -1. For 2 T.F., "
            "an enemy suffers STR 4 this round whenever he aims a shot, a spell or a miracle into his aura."
        ),
        Changes(Hook.TESTED_AGAINST, _hinder_a_call, when=Not(Friend())),
        Requires(Not(OfPeople(("devourers",))), "army.reserved"),
        cults=(DESTINY,),
        aspects=(1, 1, 0),
        wonder=wonders.EMBLEM,
        cost=10,
    ),
    _relic(
        "Yllia, Vile-Tis",
        N_("The Remains of the Bloodthirsty"),
        N_(
            "Gives Dreadful, and +1 Creation and Destruction for learning. For 2 T.F., a Wolfen or Devourer friend in "
            "his aura has Sequence/1 this round, with all his dice in attack."
        ),
        grants=("dreadful",),
        cults=("yllia", "vile-tis"),
        aspects=(1, 0, 1),
        wonder=wonders.REMAINS,
        cost=15,
    ),
    _relic(
        "Merin",
        N_("Kelgar's Ashes"),
        N_(
            "+1 Alteration for learning, and as much more Piety as that Alteration. For 3 T.F., an enemy mystic in his "
            "aura has -2 to Power tests and divination rolls this round."
        ),
        _Kindles(Hook.MUSTERED, _kindle_piety),
        cults=("merin",),
        aspects=(0, 1, 0),
        wonder=wonders.ASHES,
        cost=13,
    ),
    _relic(
        "Mid-Nor",
        N_("The Amber of the Abyss"),
        N_(
            "+1 Creation for learning. Each Possessed friend killed in his aura gives a die for a later divination "
            "roll. For 2 T.F., removes one from his aura, for that fighter's DIS + 2 in Mutagenic points this round."
        ),
        Script(Hook.FALLS, _store_a_die, when=All((Friend(), OtherHas("possessed")))),
        cults=("mid-nor",),
        aspects=(1, 0, 0),
        wonder=wonders.AMBER,
        cost=15,
    ),
    mark(
        N_("Amber dice/X"),
        N_("Has X dice to add to divination rolls."),
        Amends(Hook.BEFORE_TEST, _spend_dice, Styled(INVOCATION)),
    ),
    _relic(
        "Universal",
        N_("Claws of Torture"),
        N_(
            "For an Iconoclast. +1 Destruction for learning. Enemy faithful, and believers with Fanaticism, count as "
            "one more. For 3 T.F., when free of any opponent, tests the nerve of an enemy in his aura, or wounds him."
        ),
        Adds(Hook.COUNTS_FOR, 1, when=All((Not(Friend()), Other(AnyOf((FAITHFUL, _FANATIC)))))),
        Requires(
            Holds(lambda table, bearer, about: table[bearer].profile.prints("iconoclast")), "army.for-iconoclasts"
        ),
        cults=("universal",),
        aspects=(0, 0, 1),
        wonder=wonders.CLAWS,
        cost=12,
    ),
    *wonders.EFFECTS,
)
