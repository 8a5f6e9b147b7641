"""Virtues (chapter 10)."""

from typing import Any

from msgspec.structs import replace

from aarklash.editions.c3.abilities.allegiance import PREACHED_TO
from aarklash.editions.c3.belongings.limits import FAITHFUL, FOR_THE_FAITHFUL, ONE_COPY, copies
from aarklash.editions.common.building.alliances import DARKNESS, DESTINY, LIGHT
from aarklash.editions.common.building.army_hooks import Limit, Requires
from aarklash.editions.common.building.eligibility import Aspects
from aarklash.editions.common.conditions import All, AnyOf, Has, Is, Not
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.common.mystic.reserves import Bill, gain_faith, pay
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Adds, Denies, Makes, Sets
from aarklash.editions.skirmish.building.learning import aspects_to_learn_with, beyond, known
from aarklash.editions.skirmish.building.membership import OfPath, is_ally
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import aura_of_faith, faith_rank, is_faithful
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.rules.wounds import wound_directly
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Effect, Grant, Piece, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_MINOR, _MAJOR, _THEOGONAL = "minor", "major", "theogonal"
_COSTS = {_MINOR: 4, _MAJOR: 8, _THEOGONAL: 12}
_WIDER = 2.5
_PENANCE, _FAVOURITE, _SWIFT, _SCARRED = "penance", "favourite-miracle", "swift-soul", "scarred"


def _few_virtues(table: Table, bearer: int, about: About) -> bool:
    return copies(table, bearer, kind="virtue") <= faith_rank(table, bearer)


def _virtue(group: str, name: str, summary: str, *pieces: Piece, **more: Any) -> Effect:
    monk, character = Is(Hook.BATTLE_FAITH), Holds(lambda table, bearer, about: table[bearer].profile.character)
    limits = [FOR_THE_FAITHFUL, ONE_COPY, Requires(Holds(_few_virtues), "army.virtues")]
    limits += [Requires(Not(monk), "army.theogonal")] * (group == _THEOGONAL)
    dearer = Adds(Hook.COST, 4, when=All((monk, Not(character))))
    return effect("virtue", group, name, summary, *pieces, dearer, *limits, chapter=10, cost=_COSTS[group], **more)


def _won_over(table: Table, bearer: int, about: About) -> bool:
    other = about.other
    if other is None or table.modify(Hook.TURNS_FAITH, bearer, False):
        return False
    outsider = is_ally(table, other) or table.has(other, "mercenary")
    return outsider and table.modify(Hook.BELIEVES, other, True, About(style=PREACHED_TO))


def _may_bleed(table: Table, bearer: int, about: About) -> bool:
    return is_faithful(table, bearer) and "sacrifice" not in table[bearer].did and table[bearer].wound < Harm.CRITICAL


def _bleed(table: Table, bearer: int, borne: Borne) -> Rule[None]:
    table.note(bearer, borne.effect)
    table.gain(bearer, _SCARRED)
    yield from wound_directly(table, borne.effect, bearer, Harm.LIGHT)
    if not table[bearer].out:
        gain_faith(table, bearer, 2)


def _do_penance(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    table.gain(bearer, _PENANCE, x=table.count(bearer, _PENANCE) + 1)
    table.emit("event.penitent", subject=bearer, aura=aura_of_faith(table, bearer))


def _pick_a_favourite(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if options := [Answer("acquire", bearer, name=name) for name in known(table, bearer, School.MIRACLE)]:
        name = (yield from choose(table[bearer].seat, "persevere", options, subject=bearer)).name
        table.gain(bearer, _FAVOURITE, label=name)
        table.emit("event.perseveres", subject=bearer, name=name)


def _is_the_favourite(table: Table, bearer: int, about: About) -> bool:
    favourite = table.kit(bearer).find(_FAVOURITE)
    return favourite is not None and favourite.label == about.style


def _hasten(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    # With a single point, he would have none left to call with.
    if table[bearer].faith < 2 or table.foes(bearer) or not table.listens(Hook.DEEDS, bearer):
        return
    if table.modify(Hook.BATTLE_FAITH, bearer, False):
        return
    offer = Answer("use", bearer, name=borne.effect)
    if (yield from agrees(table[bearer].seat, "celerity-of-the-soul", offer, advised=False)):
        yield from pay(table, bearer, Bill(faith=1))
        table.confer(bearer, _SWIFT, Until.ROUND)


def _haggle(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if about.detail.faith and (yield from roll_for(table, bearer, borne.effect, 5)):
        gain_faith(table, bearer, about.detail.faith)


def _one_more(aspects: Aspects) -> list[Aspects]:
    return [tuple(value + (number == raised) for number, value in enumerate(aspects)) for raised in range(3)]


def _learn_higher(table: Table, bearer: int, borne: Borne, ways: list[Aspects]) -> list[Aspects]:
    return [higher for aspects in ways for higher in _one_more(aspects)]


def _inspire(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """The point is written on his card. It must go where his miracles need it."""
    lacking = [len(beyond(table, bearer, aspects)) for aspects in aspects_to_learn_with(table, bearer)]
    options = [Answer("inspire", bearer, values=(one,)) for one in (1, 0, 2) if lacking[one] == min(lacking)]
    aspect = (yield from choose(table[bearer].seat, "inspiration", options, subject=bearer)).values[0]
    card = table[bearer].profile
    table.update(bearer, profile=replace(card, aspects=_one_more(card.aspects or ())[aspect]))
    table.emit("event.inspired", subject=bearer, aspect=aspect)


EFFECTS = (
    _virtue(
        _MINOR,
        N_("Meditation"),
        N_("An enemy in contact takes nothing off his divination rolls or his T.F."),
        Makes(Hook.UNHAMPERED, when=Styled(School.MIRACLE)),
    ),
    _virtue(
        _MINOR,
        N_("Mission"),
        N_("Allies, Mercenaries and the Stateless of his camp are believers for him, unless he is an Iconoclast."),
        Makes(Hook.CONVERTS, when=Holds(_won_over)),
    ),
    _virtue(
        _MINOR,
        N_("Sacrifice"),
        N_("Once a round in his activation, may take a Light Wound for 2 T.F. He can then never be healed."),
        Does(_bleed, when=Holds(_may_bleed)),
        tags=("active",),
    ),
    mark(N_("Scarred"), N_("Has made a Sacrifice, and cannot be healed."), Denies(Hook.HEALS)),
    _virtue(
        _MINOR,
        N_("Veneration"),
        N_("Has Piety/1, or 1 more if he has Piety already."),
        grants=(Grant("piety", 1, raises=1),),
    ),
    _virtue(
        _MAJOR,
        N_("Devotion"),
        N_("His aura of faith is 2.5 cm wider."),
        Adds(Hook.AURA_OF_FAITH, _WIDER),
        id="devotion-virtue",
    ),
    _virtue(
        _MAJOR,
        N_("Penitence"),
        N_("Each Wound widens his aura of faith by 2.5 cm for good. Not with Thaumaturgist or Regeneration."),
        Script(Hook.HURT, _do_penance),
        Requires(Not(AnyOf((Has("thaumaturgist"), Has("regeneration")))), "army.penitence"),
    ),
    mark(
        N_("Penance/X"),
        N_("His aura of faith is 2.5 cm wider for each of X Wounds."),
        Changes(Hook.AURA_OF_FAITH, lambda table, bearer, borne, aura: aura + _WIDER * borne.x),
    ),
    _virtue(
        _MAJOR,
        N_("Perseverance"),
        N_("One of his miracles, chosen at the start of the game, may be called twice a round."),
        Script(Hook.MUSTERED, _pick_a_favourite),
        Changes(Hook.FREQUENCY, lambda table, bearer, borne, times: max(times, 2), when=Holds(_is_the_favourite)),
    ),
    mark(N_("Favourite miracle"), N_("The miracle that Perseverance lets him call twice a round.")),
    _virtue(_MAJOR, N_("Will"), N_("Censuring him costs 2 T.F. for each -1."), Sets(Hook.CENSURE_COST, 2)),
    _virtue(
        _THEOGONAL,
        N_("Divine Favour"),
        N_("Ways of Light. A fixed Fervour of 2 or more is 1 lower for him."),
        Changes(Hook.FERVOUR, lambda table, bearer, borne, points: points - (points > 1)),
        Requires(OfPath(LIGHT), "army.cult"),
    ),
    _virtue(
        _THEOGONAL,
        N_("Celerity of the Soul"),
        N_("Paths of Destiny. For 1 T.F. at the start of his activation, he may both run and call miracles."),
        Script(Hook.ACTIVATED, _hasten),
        Requires(OfPath(DESTINY), "army.cult"),
        tags=("active",),
    ),
    mark(N_("Swift soul"), N_("May both run and call miracles this round."), Makes(Hook.RUNS_AND_CALLS)),
    _virtue(
        _THEOGONAL,
        N_("Venality of the Shadows"),
        N_("Meanders of Darkness. When a miracle is heard, a roll of 5 or more refunds its T.F., but for the bond."),
        Script(Hook.INVOKED, _haggle, when=Styled(School.MIRACLE)),
        Requires(OfPath(DARKNESS), "army.cult"),
    ),
    _virtue(
        _THEOGONAL,
        N_("Inspiration"),
        N_("One of his Aspects, chosen at the start of the game, is 1 higher, as if printed."),
        Script(Hook.MUSTERED, _inspire, when=FAITHFUL),
        Changes(Limit.ASPECTS, _learn_higher),
    ),
)
