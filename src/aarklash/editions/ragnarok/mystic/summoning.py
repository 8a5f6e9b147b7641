"""Summoned fighters join a Unit of their kind, or form one with their summoner (5.F)."""

from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.editions.common.define import mark
from aarklash.editions.common.mystic.powers import Amount, Cast
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import usual_front
from aarklash.editions.ragnarok.ground.room import form_up, settle
from aarklash.editions.ragnarok.mystic.mystics import units_near, within
from aarklash.editions.ragnarok.mystic.parties import step_out
from aarklash.editions.ragnarok.mystic.powers import Outcome, figure
from aarklash.editions.ragnarok.pieces import Changes
from aarklash.editions.ragnarok.state import Fighter, Morale
from aarklash.editions.ragnarok.units.parting import PARTY
from aarklash.editions.ragnarok.units.states import set_shape
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

SUMMONER = "summoner"
_LEAST_WORTH = 50


def is_held(field: Field, summoner: int) -> bool:
    """Whether he must stay with a Unit that he has summoned."""
    unit = field[summoner].unit
    own = any(one.effect == SUMMONER and one.x == unit for one in field[summoner].effects)
    return own and 0 < sum([field.cost(one) for one in field.troops(unit)]) < _LEAST_WORTH


def _hosts(field: Field, summoner: int, card: Profile, reach: float) -> list[Answer]:
    me, found = field[summoner], []
    for unit in units_near(field, summoner, reach):
        troops = field.troops(unit.id) if unit.seat == me.seat and unit.morale is not Morale.ROUT else []
        if troops and field[troops[0]].profile.name == card.name:
            found += [Answer("swell", summoner, unit.id)] * any(
                within(field, summoner, one, reach) for one in unit.members
            )
    return found + [Answer("raise-unit", summoner)] * (not is_held(field, summoner))


def summon(field: Field, summoner: int, card: Profile, count: int, reach: float) -> Rule[list[int]]:
    """The newcomers, who are none if they have no Unit to go to."""
    seat = field[summoner].seat
    if not count or not (hosts := _hosts(field, summoner, card, reach)):
        field.emit("event.dust", name=card.name)
        return []
    if (
        unit := (yield from choose(seat, "summon", hosts, subject=summoner, name=card.name, count=count)).target
    ) is None:
        unit = step_out(field, summoner)
        field.update_unit(unit, name=card.name)
        field.gain(summoner, SUMMONER, x=unit)
        set_shape(field, unit, replace(field.unit(unit).shape, front=usual_front(count + 1)))
    effects = field.edition.cards.read(card).effects + tuple(Borne(one, known=True) for one in field.setup.options)
    newcomers = [field.recruit(Fighter(0, seat, unit, card, effects)) for _ in range(count)]
    if field.unit(unit).engaged or field[summoner].unit == unit:
        settle(field, unit, dict.fromkeys(newcomers, field.pose(unit)))
    else:
        form_up(field, unit, field.pose(unit))
    field.emit("event.summons", subject=summoner, name=card.name, count=count, target=unit)
    return newcomers


class Summons(Outcome, frozen=True):
    card: Profile
    count: Amount = 1
    # How far from the summoner a Unit that they join may be.
    reach: float = 10

    def apply(self, field: Field, cast: Cast, target: int) -> Rule[object]:
        return summon(field, cast.caster, self.card, figure(field, self.count, cast), self.reach)

    def worth(self, field: Field, cast: Cast, target: int) -> float:
        """Founding a Unit takes him out of the shelter of his own."""
        hosts = _hosts(field, cast.caster, self.card, self.reach)
        exposed = hosts and hosts[0].target is None and field.troops(field[cast.caster].unit)
        return 0.0 if exposed or not hosts else self.card.cost * figure(field, self.count, cast)


EFFECTS = (
    mark(
        N_("Summoner"),
        N_("He cannot leave the Unit that he has summoned while it is worth less than 50 A.P."),
        Changes(PARTY, lambda field, bearer, borne, party: () if is_held(field, bearer) else party),
    ),
)
