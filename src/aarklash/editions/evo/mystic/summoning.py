"""Summoned and resurrected fighters."""

from msgspec.structs import replace

from aarklash.editions.common.arena import box_at
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Cast, Outcome, power_of
from aarklash.editions.evo.mystic.focus import is_pure
from aarklash.editions.skirmish.mystic import summoning
from aarklash.editions.skirmish.rules.deeds import ACTED_ALREADY
from aarklash.editions.skirmish.rules.moving import offer_place
from aarklash.editions.skirmish.state import NO_CARD, Fighter
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import TOLERANCE, Pose
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.errors import Refused
from aarklash.kernel.readings import Readings
from aarklash.kernel.requests import Rule

readings = Readings()
# A hook: how many fighters his card holds before those whom he summons take another.
CARD_HOLDS = "card-holds"


@readings(summoning.commands_more)
def commands_more(table: Table, summoner: int) -> bool:
    return table[summoner].profile.character and is_pure(table, summoner)


@readings(summoning.card_for_the_summoned)
def card_for_the_summoned(table: Table, summoner: int) -> int:
    fighters, most = table.state.fighters, table.modify(CARD_HOLDS, summoner, 4)
    cards = [table[summoner].card, *(one.card for one in fighters if one.summoner == summoner and not one.out)]
    roomy = (card for card in cards if sum([one.card == card and not one.out for one in fighters]) < most)
    return next(roomy, max(one.card for one in fighters) + 1)


@readings(summoning.appear)
def appear(table: Table, fighter: int, near: int, reach: float) -> Rule[bool]:
    centre = table.box(near)

    def wholly_within(at: Pose) -> None:
        corners = box_at(at, table[fighter].profile.base).corners
        if any(centre.distance_to(x, y) > reach + TOLERANCE for x, y in corners):
            raise Refused("refusal.not-wholly-within", reach=reach)

    return offer_place(table, fighter, "summon", [centre], reach, also=wholly_within)


def _fallen(table: Table, seat: int, most: int) -> list[int]:
    """Only those who were killed have been hurt: one who fled the table is not dead."""
    out = [one for one in table.state.fighters if one.seat == seat and one.out and one.card != NO_CARD]
    dead = [one for one in out if one.wound and one.summoner is None and not one.profile.character]
    return [one.id for one in dead if one.profile.cost <= most]


class Mourns(Condition, frozen=True):
    """The bearer's camp has a fighter whom `Resurrects` could bring back."""

    most: int

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return table.may_field(table[bearer].seat) and bool(_fallen(table, table[bearer].seat, self.most))


class Resurrects(Outcome, frozen=True):
    """A killed friend of so many A.P. at `most` comes back within the power's range. No Character does."""

    most: int

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        seat = table[cast.caster].seat
        dead = sorted(_fallen(table, seat, self.most), key=lambda one: -table.cost(one))
        if not dead:
            return None
        options = [Answer("resurrect", one) for one in dead]
        risen = dead[options.index((yield from choose(seat, "resurrect", options, name=cast.power)))]
        was = table[risen]
        _become(table, _made_whole(table, was))
        if (yield from appear(table, risen, fighter, power_of(table, cast.power).reach)):
            table.emit("event.resurrects", subject=cast.caster, target=risen)
        else:
            _become(table, was)
            table.emit("event.comes-to-nothing", name=cast.power)
        return None


def _made_whole(table: Table, was: Fighter) -> Fighter:
    born = table.edition.cards.read(was.profile).effects
    carried = [one for one in was.effects if (one.known or one.printed) and one not in born]
    fresh = Fighter(was.id, was.seat, was.card, was.name, was.profile, (*born, *carried), extras=was.extras)
    return replace(fresh, arrived=table.state.round, activated=True, did=(ACTED_ALREADY,))


def _become(table: Table, record: Fighter) -> None:
    table.bear(record.id, record.effects)
    table.update(record.id, **{field: getattr(record, field) for field in record.__struct_fields__})
