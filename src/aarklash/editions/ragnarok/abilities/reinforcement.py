"""The slain who come back as new Units (appendix 5)."""

from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.ragnarok.deployment.battlefields import entries
from aarklash.editions.ragnarok.deployment.reserves import Entry
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import usual_front
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.muster import is_independent
from aarklash.editions.ragnarok.pieces import Script
from aarklash.editions.ragnarok.rules.dice import roll
from aarklash.editions.ragnarok.state import Shape, Unit
from aarklash.editions.ragnarok.units.measures import category_of
from aarklash.kernel.decisions import Answer, choose_routinely
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
_REINFORCEMENT, _SET_ASIDE = "reinforcement", "set-aside"
_LEAST, _MOST = 50, 80
_LOST, _RETURNS = 2, 5


def _sets_aside(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    field.gain(bearer, _SET_ASIDE)


EFFECTS = (
    passive(
        N_("Reinforcement"),
        N_(
            "The slain are set aside in Units of up to 80 A.P. In each round a die may be rolled for the cheapest that "
            "is worth 50 or more: on 1 or 2 it is lost for good, and on 5 or 6 it returns at the table's edge."
        ),
        Script(Hook.FALLING, _sets_aside),
    ),
    mark(N_("Set aside"), N_("He is slain, and may return as a Reinforcement.")),
)


def _worth(field: Field, band: list[int]) -> int:
    return sum([field[one].profile.cost for one in band])


def _belongs(field: Field, fighter: int, band: list[int]) -> bool:
    card = field[fighter].profile
    if not is_independent(card):
        return card == field[band[0]].profile
    return is_mystic(card) or category_of(field, fighter) == category_of(field, band[0])


def bands(field: Field, seat: int) -> list[list[int]]:
    """Those set aside, as Units: the troops by their card, and then each Independent where he fits."""
    fallen = [one for one in field.state.fighters if one.out and one.seat == seat and field.has(one.id, _SET_ASIDE)]
    found: list[list[int]] = []
    for one in sorted(fallen, key=lambda one: is_independent(one.profile)):
        fits = (band for band in found if _belongs(field, one.id, band) and _worth(field, [*band, one.id]) <= _MOST)
        if (band := next(fits, None)) is None:
            found.append([one.id])
        else:
            band.append(one.id)
    return found


@steps("reinforcements.phase")
def phase(field: Field) -> None:
    first = field.state.tactician
    field.then(*(step("reinforcements.roll", seat) for seat in (first, 1 - first)))


@steps("reinforcements.roll")
def call(field: Field, seat: int) -> Rule[None]:
    ready = [band for band in bands(field, seat) if _worth(field, band) >= _LEAST]
    if not ready or not field.standing(seat):
        return
    band = min(ready, key=lambda band: _worth(field, band))
    options, facts = [Answer("reinforce"), Answer("wait")], {"subject": band[0], "count": len(band)}
    if (yield from choose_routinely(seat, "reinforce", options, **facts)) != options[0]:
        return
    (face,) = yield from roll(_REINFORCEMENT, seat, 1)
    fate = "lost" if face <= _LOST else "return" if face >= _RETURNS else "wait"
    field.emit(f"event.reinforcements-{fate}", **facts, rolls=((face,),))
    if fate == "lost":
        for one in band:
            field.lose(one, _SET_ASIDE)
    elif fate == "return":
        field.then(step("reinforcements.enter", _raise(field, band)))


def _raise(field: Field, band: list[int]) -> int:
    """They return as their cards print them."""
    first = field[band[0]]
    name = field.edition.templates["unit.reinforcements"].format(name=first.name)
    shape = Shape(usual_front(len(band), marksmen=first.profile.marksman))
    unit = field.enlist(Unit(0, first.seat, name, (), shape, in_reserve=True))
    options = tuple(Borne(one, known=True) for one in field.setup.options)
    for one in band:
        card = field[one].profile
        fresh = {"leader": False, "army_standard": False, "extras": 0, "wounds": 0, "gems": (), "faith": 0}
        field.update(one, out=False, independent=is_independent(card), **fresh)
        field.bear(one, field.edition.cards.outfit(card, None)[0] + options)
    field.transfer(band, unit)
    return unit


@steps("reinforcements.enter")
def enter(field: Field, unit: int) -> Rule[None]:
    """By the edges of its own zone. With no room there, it is a reserve like any other."""
    seat = field.unit(unit).seat
    entry = Entry(field, unit, entries(field.setup, seat, 1) or entries(field.setup, seat, field.state.round))
    if entry.possible():
        yield from entry.make()
