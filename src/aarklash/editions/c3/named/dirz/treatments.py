"""Treatments, and the general rule on Mutagenic/X."""

import re
from functools import partial
from typing import Any

from aarklash.cards.profiles import Base, Profile
from aarklash.editions.c3.belongings.limits import FOR_CHARACTERS, copies
from aarklash.editions.c3.named.dirz import DIRZ
from aarklash.editions.c3.named.shared.wielding import Early, FoeInReach, Late, MayAnnounce
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, Has, Is, Not, OfPeople
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Adds, AtMost, Makes, X
from aarklash.editions.skirmish.building.membership import OneForEvery
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Amends
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.exchanges import STRIKES_LAST, WEAPONS_OWN_STR
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.rules.wounds import suffer
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses, raised
from aarklash.editions.skirmish.talents.mutagen import GIVEN_A_DIE, HOLDS_DIE, MOST_IN_ONE
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.effects import Borne, Effect, Grant, Piece, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_DETAILED = re.compile(r"mutagen\w*\s*/\s*([-+]?\d)\s*[^\w\s.].*\w")
_SURGE, _BLOW, _HIDE = "atlas-surge", "atlas-strength", "atlas-resilience"
_OVERLOAD = 10
_FOR_DIRZ = Requires(OfPeople(("dirz",)), "army.reserved")
_FOR_MUTANTS = Requires(Has("mutagenic"), "army.bearer")


def _detailed_mutagen(card: Profile) -> int | None:
    """The X of a card that prints limits of its own after it, as in "Mutagenic/1 (STR, RES)"."""
    found = (_DETAILED.match(printed.casefold().replace("è", "e")) for printed in card.abilities)
    return next((int(one[1]) for one in found if one), None)


def _treatment(name: str, summary: str, *pieces: Piece, grants: tuple[Grant, ...] = (), **more: Any) -> Effect:
    return DIRZ.card("treatment", name, summary, *pieces, grants=("treatments", *grants), **more)


def _has_one_treatment(table: Table, bearer: int, about: About) -> bool:
    return copies(table, bearer, kind="treatment") <= 1


def _is_mounted(table: Table, bearer: int, about: About) -> bool:
    return table[bearer].profile.base is Base.CAVALRY or table.has(bearer, "war-horse")


def _spur(table: Table, rider: int, borne: Borne, about: About) -> Rule[None]:
    more = 3 + ((yield from roll_die(table, rider, borne.effect)) - 1) // 2
    table.gain(rider, "djinn-speed", Until.ROUND, more)
    table.emit("event.mutates", subject=rider, stat=Stat.MOV.value, points=more)


def _offer_atlas(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if (yield from agrees(table[bearer].seat, "atlas", Answer("adopt", bearer, name=_SURGE))):
        table.lose(bearer, HOLDS_DIE.effect)
        table.confer(bearer, _SURGE, Until.ROUND)


def _surge(table: Table, bearer: int, stat: Stat) -> Rule[int]:
    """What the die adds, once he has suffered any overload."""
    seat, facts = table[bearer].seat, {"subject": bearer, "stat": stat.value}
    roll, stop = Answer("roll-atlas", bearer), Answer("decline", bearer)
    if (yield from choose_routinely(seat, "atlas-roll", [roll, stop], **facts)) == stop:
        return 0
    total = face = yield from roll_die(table, bearer, "atlas-treatment")
    while face == 6 and (yield from choose(seat, "atlas-again", [stop, roll], total=total, **facts)) == roll:
        face = yield from roll_die(table, bearer, "atlas-treatment")
        total += face
    if face == 1:
        return 0
    if total >= _OVERLOAD:
        # No effect has a say in this roll.
        harm = yield table.edition.damage(seat=seat, target=bearer, terms=(("effect.atlas-treatment", _OVERLOAD),))
        yield from suffer(table, bearer, harm)
    return total


def _before_damage(stat: Stat, bonus: str, table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    if more := (yield from _surge(table, bearer, stat)):
        table.gain(bearer, bonus, Until.ROUND, more)
    # One whom the overload has killed takes no further Damage roll.
    return stat is Stat.RES and table[bearer].out


def _before_a_test(table: Table, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    more = (yield from _surge(table, bearer, test.stat)) if test.stat in (Stat.STR, Stat.RES) else 0
    return raised(test, "atlas-treatment", more) if more else test


EFFECTS = (
    DIRZ.card(
        "rule",
        N_("Mutagenic"),
        N_(
            "Whatever a card adds after Mutagenic/X, the points go only to the characteristics that the ability names, "
            "and only its own limit applies."
        ),
        id="mutagenic-revised",
        by_right=_detailed_mutagen,
        grants=(Grant("mutagenic", None, printed=True),),
    ),
    DIRZ.card(
        "rule",
        N_("Treatments"),
        N_("A fighter has one treatment at most. It is no artefact, and most may go to those who are not Characters."),
        Requires(Holds(_has_one_treatment), "army.one-treatment"),
    ),
    _treatment(
        N_("Djinn treatment"),
        N_(
            "For a mounted Dirz Character. As he is activated, a die gives him MOV +3 (1 or 2), +4 (3 or 4) or +5 for "
            "the round. No Mutagenic point goes to his MOV."
        ),
        Early(Hook.ACTIVATED, _spur),
        AtMost(MOST_IN_ONE, 0, when=Styled(Stat.MOV)),
        _FOR_DIRZ,
        FOR_CHARACTERS,
        Requires(Holds(_is_mounted), "army.bearer"),
        aliases=("Traitement Djinn",),
        cost=14,
    ),
    mark(N_("Djinn speed/X"), N_("MOV +X for the round."), Adds(VALUE[Stat.MOV], X())),
    _treatment(
        N_("Antiome treatment"),
        N_("Gives a Dasyatis clone Sequence/1."),
        grants=(Grant("sequence", 1),),
        bearers=("Dasyatis clone",),
        aliases=("Traitement Antiome",),
        cost=8,
    ),
    _treatment(
        N_("Anthemis treatment"),
        N_(
            "For a Dirz fighter with Mutagenic; one for every 50 A.P. or part of 50. As he is activated, he may take "
            "War fury for the round, and then attacks last in every exchange."
        ),
        MayAnnounce("anthemis-frenzy", All((FoeInReach(), Not(Has("war-fury"))))),
        _FOR_DIRZ,
        _FOR_MUTANTS,
        Requires(OneForEvery(50), "army.anthemis-quota"),
        aliases=("Traitement Anthémis",),
        cost=3,
    ),
    mark(
        N_("Anthemis frenzy"),
        N_("For the round, has War fury, and attacks last in every exchange."),
        Makes(STRIKES_LAST),
        grants=("war-fury",),
    ),
    _treatment(
        N_("Atlas treatment"),
        N_(
            "For a Dirz fighter with Mutagenic. He may give up a Mutagenic die as he gets it. For the round, he may "
            "then add a die to his STR or RES before each roll that uses it: a 1 fails, and a 6 may be rolled again. "
            "At 10 or more he first suffers a Damage roll of STR 10, against which nothing helps."
        ),
        Early(GIVEN_A_DIE, _offer_atlas, when=Not(Has(_SURGE))),
        _FOR_DIRZ,
        _FOR_MUTANTS,
        aliases=("Traitement Atlas",),
        cost=5,
    ),
    mark(
        N_("Atlas surge"),
        N_("For the round, may add a die to each use of his STR or RES, and gains nothing from Mutagenic."),
        AtMost(MOST_IN_ONE, 0),
        Late(Hook.STRIKING, partial(_before_damage, Stat.STR, _BLOW), when=Not(Is(WEAPONS_OWN_STR))),
        Late(Hook.SAVES, partial(_before_damage, Stat.RES, _HIDE)),
        Amends(Hook.BEFORE_TEST, _before_a_test),
    ),
    mark(
        N_("Atlas strength/X"),
        N_("STR +X for this Damage roll."),
        Adds(VALUE[Stat.STR], X()),
        Lapses((Hook.DAMAGE_ROLLED, Hook.ATTACK_OVER)),
    ),
    mark(
        N_("Atlas resilience/X"),
        N_("RES +X for this Damage roll."),
        Adds(VALUE[Stat.RES], X()),
        Lapses((Hook.DAMAGED,)),
    ),
)
