"""The end of the approach: the packs are turned over one at a time, and their miniatures placed (2.3.1)."""

from collections.abc import Iterator
from itertools import islice

from aarklash.editions.ragnarok.deployment.approach import Deployment, charging_range, mustered, take_place
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.placing import UnitPlacement, placed
from aarklash.editions.ragnarok.ground.ranks import Ranks, ranks_of
from aarklash.editions.ragnarok.ground.room import spiral
from aarklash.editions.ragnarok.rules.lead import count_refusals, puts_off, whose_turn
from aarklash.geometry.shapes import Box, Pose, distance, gap
from aarklash.kernel.decisions import Answer, Area
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.errors import Refused
from aarklash.kernel.requests import Rule

steps = Steps()
# Half the length of a card: ranks that come so near to a pack's middle stand on it.
_ON_THE_PACK = 4.4
# So many places are tried around the one that was meant, which is about 10 cm.
_MOST_TRIED = 290


class _Revealing(Deployment):
    """On its pack, in any formation, and with no enemy newly within its charging range."""

    def __init__(self, field: Field, seat: int) -> None:
        self._own = {pack.unit: (pack.pose, pack.shape) for pack in field.state.camps[seat].packs if pack.pose}
        super().__init__(field, seat, list(self._own))

    def _check(self, unit: int, ranks: Ranks, at: Pose, *, strictly: bool) -> None:
        laid, _ = self._own[unit]
        if ranks.footprint(at).distance_to(laid.x, laid.y) > _ON_THE_PACK:
            raise Refused("refusal.off-its-pack")
        super()._check(unit, ranks, at, strictly=strictly)

    def _check_range(self, unit: int, ranks: Ranks, at: Pose) -> None:
        field, (laid, _), footprint = self.field, self._own[unit], ranks.footprint(at)
        enemy, reach = field.state.camps[1 - self.seat], charging_range(field, unit)
        for pack in (*enemy.packs, *enemy.turned):
            if pack.pose and distance(laid.x, laid.y, pack.pose.x, pack.pose.y) > reach:
                bases = field.boxes(pack.unit) if pack in enemy.turned else [Box(pack.pose, 0.01, 0.01)]
                if any(gap(footprint, box) <= reach for box in bases if box.distance_to(at.x, at.y) <= reach + 50):
                    raise Refused("refusal.newly-within-charge", reach=reach)

    def _check_shares(self, unit: int, zone: object) -> None:
        return

    def places(self, unit: int, *, strictly: bool) -> Iterator[Pose]:
        """Where it was meant to stand, and then ever further from there."""
        laid, shape = self._own[unit]
        ranks = ranks_of(self.field, unit, shape)
        return (at for at in islice(spiral(laid), _MOST_TRIED) if self.allows(unit, ranks, at, strictly=strictly))

    def suggest(self) -> Iterator[Answer]:
        for unit, (laid, shape) in self._own.items():
            yield placed(unit, next(self.places(unit, strictly=True), laid), shape)


@steps("approach.reveal")
def begin(field: Field) -> None:
    count_refusals(field, [len(mustered(field, seat)) for seat in (0, 1)])
    for seat, camp in enumerate(field.state.camps):
        field.update_camp(seat, packs=tuple(pack for pack in camp.packs if pack.pose))
        for pack in camp.packs:
            if pack.pose is None:
                take_place(field, pack)
    field.emit("event.all-laid")
    field.then(step("tactics.roll"), step("approach.turn-over"))


@steps("approach.turn-over")
def turn_over(field: Field) -> Rule[None]:
    left = [bool(camp.packs) for camp in field.state.camps]
    if not any(left):
        for seat in (0, 1):
            field.update_camp(seat, turned=())
        return
    seat, delays = whose_turn(field, left)
    rules, area = _Revealing(field, seat), Area((0, 0, *field.terrain.size))
    decision = UnitPlacement(
        seat, "deploy-ranks", rules.units, area, rules.check, rules.suggest, delays, places_first=True
    )
    decision.routine = True
    reply = yield decision
    field.then(step("approach.turn-over"))
    if not puts_off(field, seat, reply):
        camp = field.state.camps[seat]
        (pack,) = [one for one in camp.packs if one.unit == reply.unit]
        field.update_camp(seat, packs=tuple(one for one in camp.packs if one != pack), turned=(*camp.turned, pack))
        take_place(field, reply)
