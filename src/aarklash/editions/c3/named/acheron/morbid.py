"""Summoning morbid puppets and angels, and turning the one into the other."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from itertools import combinations

from msgspec.structs import replace

from aarklash.cards.profiles import BASE_SIZE, Profile, Rank
from aarklash.editions.c3.named.acheron import ACHERON
from aarklash.editions.c3.named.shared.dark_arts import friends_in_contact
from aarklash.editions.common.arena import box_at
from aarklash.editions.common.asks import AskProfile
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Cast, Chosen, School
from aarklash.editions.common.names import goes_by
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.ground.movement import objection
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.mystic.summoning import Controls, Summons, can_control, newcomer, summon
from aarklash.editions.skirmish.rules.characteristics import force
from aarklash.editions.skirmish.rules.moving import offer_place
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Box, Pose, against
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_REACH = 10
# The two prices of an angel.
_MERGED, _DIRECT = 1, 4

_BONES = Profile(
    name="Morbid puppet",
    people="acheron",
    rank=Rank.CREATURE,
    cost=6,
    mov=10.0,
    ini=1,
    att=1,
    strength=4,
    defence=1,
    res=3,
    fear=5,
    abilities=("Living-dead",),
)
_WINGED = replace(_BONES, name="Morbid angel", cost=14, mov_flying=17.5, ini=2, att=2, res=4)
PUPPET = AskProfile("morbid-puppet", N_("The morbid puppet"), _BONES)
ANGEL = AskProfile("morbid-angel", N_("The morbid angel"), replace(_WINGED, abilities=("Living-dead", "Flight")))
_NAMES = {PUPPET.key: ("Morbid puppet", "Pantin morbide"), ANGEL.key: ("Morbid angel", "Ange morbide")}


def _is_free(table: Table, magician: int, fighter: int, kind: AskProfile) -> bool:
    """Whether he is such a creature, on the ground and free of any opponent."""
    card = table[fighter].profile
    named = goes_by(card, _NAMES[kind.key]) or card == kind.of(table, magician)
    return named and fighter != magician and not table[fighter].level and not table.foes(fighter)


def _force_held(table: Table, magician: int, *creatures: int) -> int:
    return sum(force(table, one) for one in creatures if table[one].summoner == magician)


def _pairs(table: Table, magician: int) -> list[tuple[int, int]]:
    """The puppets that may become an angel, the worst hurt first."""
    near = [one for one in table.standing(table[magician].seat) if within(table, magician, one, _REACH)]
    puppets = [one for one in near if _is_free(table, magician, one, PUPPET)]
    pairs = [
        (one, other)
        for one, other in combinations(puppets, 2)
        if other in friends_in_contact(table, one)
        and not (table[one].wound and table[other].wound)
        and any(line_of_sight(table, magician, seen, purpose=School.SPELL) for seen in (one, other))
        and can_control(
            table, magician, ANGEL.of(table, magician), freed=_force_held(table, magician, one, other), replaced=2
        )
    ]
    return sorted(pairs, key=lambda pair: -table[pair[0]].wound - table[pair[1]].wound)


def _may_raise_an_angel(table: Table, magician: int, about: About) -> bool:
    if about.figure == _MERGED:
        return bool(_pairs(table, magician))
    return can_control(table, magician, ANGEL.of(table, magician))


def _take_over(table: Table, magician: int, card: Profile, base: Box, places: Sequence[Pose]) -> Rule[int | None]:
    """A newcomer is put down on this base, or against it."""
    creature = table.enlist(newcomer(table, magician, card))
    table.emit("event.summons", subject=magician, target=creature)
    if (yield from offer_place(table, creature, "replace-morbid", [base], 0, suggestions=places)):
        return creature
    eliminate(table, creature, "event.no-room")
    return None


def _raise_an_angel(table: Table, cast: Cast, magician: int) -> Rule[None]:
    angel = ANGEL.of(table, magician)
    if cast.x != _MERGED:
        yield from summon(table, magician, angel, magician, _REACH)
    elif options := [Answer("merge-puppets", *pair) for pair in _pairs(table, magician)]:
        answer = yield from choose(table[magician].seat, "merge-puppets", options, subject=magician)
        pair = [one for one in (answer.subject, answer.target) if one is not None]
        base, places = table.box(pair[0]), [table.pose(one) for one in pair]
        for puppet in pair:
            eliminate(table, puppet, "event.is-replaced")
        yield from _take_over(table, magician, angel, base, places)


def _beside(base: Box, card: Profile) -> list[Pose]:
    return [against(base, edge, 0, BASE_SIZE[card.base][1]) for edge in (1, 3, 2, 0)]


def _may_divide(table: Table, magician: int, about: About) -> bool:
    angel, card = about.other, PUPPET.of(table, magician)
    if angel is None or not _is_free(table, magician, angel, ANGEL):
        return False
    if not can_control(table, magician, card, card, freed=_force_held(table, magician, angel), replaced=1):
        return False
    trial, here = Table(table.ruleset, table.setup, copy(table.state)), table.pose(angel)
    trial.place(angel, None)
    puppet = trial.enlist(newcomer(table, magician, card))
    others = _beside(box_at(here, card.base), card)
    return objection(trial, puppet, here) is None and any(objection(trial, puppet, at) is None for at in others)


def _divide(table: Table, cast: Cast, angel: int) -> Rule[None]:
    card, wound, here = PUPPET.of(table, cast.caster), table[angel].wound, table.pose(angel)
    eliminate(table, angel, "event.is-replaced")
    first = table.enlist(replace(newcomer(table, cast.caster, card), wound=wound))
    table.place(first, here)
    table.emit("event.summons", subject=cast.caster, target=first)
    table.emit("event.appears", subject=first, path=[(here.x, here.y)], facing=here.facing)
    base = table.box(first)
    if (second := (yield from _take_over(table, cast.caster, card, base, _beside(base, card)))) is not None:
        table.update(second, wound=wound)


_spell = partial(ACHERON.spell, paths=("necromancy",), difficulty=8, reach=_REACH, frequency=UNLIMITED)

EFFECTS = (
    _spell(
        N_("Morbid Puppet Invocation"),
        N_("Summons a morbid puppet within 10 cm."),
        price={"darkness": 2},
        peoples=("acheron",),
        needs=Controls(PUPPET),
        outcomes=(Summons(PUPPET, _REACH),),
        intensity=4,
        cost=7,
        asks=(PUPPET,),
        aliases=("Invocation de Pantin Morbide",),
    ),
    _spell(
        N_("Morbid Angel Invocation"),
        N_(
            "With X = 1, two friendly morbid puppets within 10 cm, in contact with each other, free, and not both "
            "wounded, become a morbid angel. With X = 4, one is summoned within 10 cm."
        ),
        price={"darkness": Chosen()},
        choices=(_MERGED, _DIRECT),
        texts={"price": N_("X Darkness: 1 or 4")},
        peoples=("acheron",),
        needs=Holds(_may_raise_an_angel),
        outcomes=(Then(_raise_an_angel),),
        intensity=4,
        cost=11,
        asks=(ANGEL, PUPPET),
        aliases=("Invocation d'Ange Morbide",),
    ),
    _spell(
        N_("Morbid Division"),
        N_("A friendly morbid angel, free and on the ground, becomes two morbid puppets with his wound level."),
        price={"darkness": 1},
        aim=Aim.FRIEND,
        needs=Holds(_may_divide),
        outcomes=(Then(_divide),),
        intensity=3,
        cost=10,
        asks=(PUPPET,),
        aliases=("Division morbide",),
    ),
)
