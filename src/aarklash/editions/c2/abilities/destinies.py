"""Abilities of those whom the gods, the moon or a master have marked out."""

from msgspec.structs import replace

from aarklash.editions.c2.mystic.incantation import his_turn
from aarklash.editions.c2.mystic.sacrifices import DRAWS_GEMS
from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.c2.shooting import SHOOTING_DEEDS
from aarklash.editions.common.building.eligibility import elements_needed
from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import TEST, VALUE, About, Stat
from aarklash.editions.common.mystic.reserves import ELEMENTS, NEUTRAL, add_gems, elements_of, only, room_for_gems
from aarklash.editions.common.pieces import Adds, Denies
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.incantation import begin_with_gems, is_magician
from aarklash.editions.skirmish.pieces import Changes, Radiates, Script
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import Rerolls
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.rules.wounds import fall
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_EVERY_TEST = tuple(Stat)
_DEVOTION, _BOOKLET_GEMS = "devotion", 3


class _DoesWhenCasting(Does, frozen=True):
    def hooks(self) -> tuple[str, ...]:
        return (SHOOTING_DEEDS,)


class _DoesWhenOpposing(Does, frozen=True):
    def hooks(self) -> tuple[str, ...]:
        return (DRAWS_GEMS,)


def _gives_his_life(table: Table, devotee: int, about: About) -> bool:
    magician = about.other
    if magician is None or magician == devotee or table[magician].seat != table[devotee].seat:
        return False
    needy = is_magician(table, magician) and room_for_gems(table, magician) > 0
    return needy and within(table, devotee, magician, 0) and not table.has(devotee, "dying")


def _sacrifice(table: Table, magician: int, borne: Borne) -> Rule[None]:
    older, seat = table.plays_with(FIRST_EDITION), table[magician].seat
    options = [
        Answer("sacrifice-for-gems", magician, one, only(element, count))
        for one in table.standing(seat)
        if (held := table.kit(one).find(_DEVOTION)) and _gives_his_life(table, one, About(magician))
        for count in [min(_BOOKLET_GEMS if older else int(held.x), room_for_gems(table, magician))]
        for element in dict.fromkeys((*elements_of(table, magician), *range(NEUTRAL * older)))
    ]
    answer = yield from choose(seat, "sacrifice-for-gems", [*options, Answer("cancel", magician)], subject=magician)
    if answer.target is not None:
        add_gems(table, magician, answer.values)
        yield from fall(table, answer.target, "event.gives-his-life")


def _later_ones_count(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    return replace(test, later_one_fails=False)


def _twice_the_price(table: Table, bearer: int, borne: Borne, cost: int) -> int:
    card = table[bearer].profile
    return cost if card.character else cost + card.cost


def _look_at_the_moon(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    face = yield from roll_die(table, bearer, borne.effect)
    if face == 6:
        face = yield from roll_die(table, bearer, borne.effect)
        phase = {1: "new", 6: "full"}.get(face, "half")
    else:
        phase = {4: "crescent", 5: "gibbous"}.get(face, "day")
    table.emit("event.moon-phase", subject=bearer, phase=phase)
    if phase == "full":
        yield from _full_moon(table, bearer)
    elif phase == "half" and not is_magician(table, bearer):
        table.update(bearer, profile=replace(table[bearer].profile, pow=1))
        table.gain(bearer, "magician")
        yield from begin_with_gems(table, bearer, borne, about)
    elif phase != "day":
        table.gain(bearer, f"{phase}-moon")


def _full_moon(table: Table, bearer: int) -> Rule[None]:
    me, mastered = table[bearer], {ELEMENTS[one] for one in elements_of(table, bearer)}
    spells = [
        spell.id
        for spell in table.ruleset.effects.values()
        if spell.kind == "spell" and is_magician(table, bearer) and mastered.issuperset(elements_needed(spell.card))
    ]
    gifts = [one for one in ("born-killer", *spells) if all(held.effect != one for held in me.effects)]
    if gifts:
        options = [Answer("learn", bearer, name=gift) for gift in gifts]
        gift = (yield from choose(me.seat, "moons-gift", options, subject=bearer)).name
        table.bear(bearer, (*table[bearer].effects, Borne(gift, known=gift in spells)))
        table.emit("event.gains", subject=bearer, name=gift)


EFFECTS = (
    passive(N_("Cursed by the gods"), N_("Never rolls a 6 again."), Denies(Hook.MAY_REROLL), aliases=("Cursed",)),
    passive(
        N_("Devotion/X"),
        N_(
            "A friendly magician in contact may sacrifice him, when he moves, casts or could oppose a spell, for X "
            "gems of one Element that he masters. Under First edition it is 3 gems of any one Element."
        ),
        Radiates(Does(_sacrifice), Holds(_gives_his_life)),
        Radiates(_DoesWhenCasting(_sacrifice, when=Holds(his_turn)), Holds(_gives_his_life)),
        Radiates(_DoesWhenOpposing(_sacrifice), Holds(_gives_his_life)),
        default_x=_BOOKLET_GEMS,
    ),
    passive(N_("Hardened"), N_("May roll a 5 again on any test."), Rerolls(5, on=_EVERY_TEST)),
    passive(
        N_("Incarnation"),
        N_("Costs twice his A.P., and has the rights of a Character. A Character gains nothing by it."),
        Changes(Hook.COST, _twice_the_price),
    ),
    passive(
        N_("Loved by the gods"),
        N_("May roll a 4 or a 5 again on any test, and a 1 that follows is simply added."),
        Rerolls(4, on=_EVERY_TEST),
        Rerolls(5, on=_EVERY_TEST),
        *(Changes(hook, _later_ones_count) for hook in TEST.values()),
    ),
    passive(
        N_("Selenite"),
        N_(
            "Masters Water, and may be an Ally of the Wolfen. Before the game he rolls a die: 4 gives +1 INI and DIS, "
            "and 5 gives +2.5 MOV and +1 COU or FEAR. On 6 he rolls again: 1 makes him Possessed, 2 to 5 give +1 POW, "
            "and 6 gives a spell or Born killer."
        ),
        Changes(Hook.ELEMENTS, lambda table, bearer, borne, elements: {*elements, "water"}),
        Script(Hook.MUSTERED, _look_at_the_moon),
        grants=(Grant("alliance", label="wolfen"),),
    ),
    mark(N_("Crescent moon"), N_("+1 INI and DIS."), *(Adds(VALUE[stat], 1) for stat in (Stat.INI, Stat.DIS))),
    mark(
        N_("Gibbous moon"),
        N_("+2.5 MOV, and +1 COU or FEAR."),
        Adds(VALUE[Stat.MOV], 2.5),
        *(Adds(VALUE[stat], 1) for stat in (Stat.COU, Stat.FEAR)),
    ),
    mark(N_("New moon"), N_("He is Possessed."), grants=("possessed",)),
    mark(N_("Half moon"), N_("+1 POW."), Adds(VALUE[Stat.POW], 1)),
)
