"""A shot: who may fire, its difficulty, and whom it strikes in a melee (section 9.1; guide, "Firing")."""

from collections.abc import Hashable

from aarklash.cards.profiles import Size
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.crews import BESIDE
from aarklash.editions.skirmish.machines.structure import is_immobile, is_obstacle, weight
from aarklash.editions.skirmish.rules import firing
from aarklash.editions.skirmish.rules.deeds import DODGED, FEAT, FLED, RAN, WALKED
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.frays import fray_of
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Box, within_reach
from aarklash.geometry.sight import Sight, sight
from aarklash.kernel.messages import Term
from aarklash.kernel.readings import Readings, shared
from aarklash.kernel.requests import Emit, Juncture, Roll, Rule, SubRule

readings = Readings()
# Yes or no: whether he may fire after a run or a feat; whether he picks whom he hits in a melee.
SNAP_SHOT, PICKS_HIS_MAN = "snap-shot", "picks-his-man"
_SIZES = {Size.SMALL: ("source.small-target", 1), **firing.BULK}
_LOTS = {Size.SMALL: 1, Size.MEDIUM: 2, Size.LARGE: 3, Size.VERY_LARGE: 4}


def _breathless(table: Table, fighter: int) -> bool:
    """Whether he has run or made a feat. A machine with Weight fires on the run, as in the third edition."""
    did = table[fighter].did
    return FEAT in did or (RAN in did and not weight(table, fighter) and not is_immobile(table, fighter))


@readings(firing.can_fire)
def can_fire(table: Table, fighter: int) -> bool:
    me = table[fighter]
    if me.profile.weapon is None or DODGED in me.did or FLED in me.did:
        return False
    if me.did and _breathless(table, fighter) and not table.modify(SNAP_SHOT, fighter, False):
        return False
    return shared(firing.can_fire)(table, fighter)


@readings(firing.fires_in_rout)
def fires_in_rout(table: Table) -> bool:
    """Fear only stops one who has fled."""
    return True


@readings(firing.fires_later)
def fires_later(table: Table) -> bool:
    return True


@readings(firing.aim_test)
def aim_test(table: Table, fighter: int, target: int, *, moving: bool, base: Box | None = None) -> Test | None:
    band = firing.range_band(table, fighter, target, base)
    if band is None or not (seen := line_of_sight(table, fighter, target, base, purpose="fire")):
        return None
    against = [band]
    if DODGED in table[target].did or table.has(target, "under-cover"):
        if band == firing.BANDS[-1]:
            return None
        against.append(("source.dodging-target", 3))
    if _breathless(table, fighter):
        if band != firing.BANDS[0]:
            return None
        against.append(("source.snap-shot", 3))
    elif moving or WALKED in table[fighter].did:
        against += firing.on_the_move(table, fighter)
    against += (*table.explain(Hook.SHOT, fighter, 0), *table.explain(Hook.SHOT_AT, target, 0))
    if seen is Sight.PARTIAL:
        against.append(_cover(table, base or table.box(fighter), target))
    if table[fighter].level != table[target].level:
        against.append(("source.altitude", 2))
    if size := _SIZES.get(table[target].profile.size):
        against.append(size)
    return firing.aim_against(table, fighter, target, against)


def _cover(table: Table, base: Box, target: int) -> Term:
    seen = table.box(target)
    barricades = [table.box(one.id) for one in table.state.fighters if one.pose and is_obstacle(table, one.id)]
    touched = [
        (box, False)
        for box in (*(box for box, _ in table.terrain.standing), *barricades)
        if box is not seen and within_reach(box, seen, BESIDE)
    ]
    if touched and not table[target].level and sight(base, seen, touched) is Sight.PARTIAL:
        return ("source.behind-obstacle", 2)
    return ("source.partly-visible", 1)


class Lots(SubRule, frozen=True):
    """Draws one of several by their weights, with as few dice as will do. The outcome is its index."""

    seat: int
    weights: tuple[int, ...]

    def key(self) -> Hashable:
        return ("lots", self.weights)

    def play(self, emit: Emit) -> Rule[int]:
        lots, dice = [index for index, weight in enumerate(self.weights) for _ in range(weight)], 1
        while 6**dice < len(lots):
            dice += 1
        while True:
            yield Juncture("afresh")
            faces: tuple[int, ...] = yield Roll("distribution", self.seat, dice, ordered=dice > 1)
            number = 0
            for face in faces:
                number = 6 * number + face - 1
            # What is left over once each lot has as many numbers as the others is rolled again.
            lot: int = number // (6**dice // len(lots))
            if lot < len(lots):
                emit("event.draws-lot", rolls=(faces,), lot=lot + 1, lots=len(lots))
                return lots[lot]
            emit("event.draws-no-lot", rolls=(faces,), lots=len(lots))


def _in_the_melee(table: Table, fighter: int, target: int) -> dict[int, int]:
    """Each one's lots, the marksman's friends first."""
    among = [one for one in table.everyone() if one != fighter and not is_obstacle(table, one)]
    fray = sorted(fray_of(table, target, among), key=lambda one: table[one].seat != table[fighter].seat)
    return {one: _LOTS[table[one].profile.size] for one in fray}


@readings(firing.distribute)
def distribute(table: Table, fighter: int, target: int, friends: list[int], marksman: int) -> Rule[int | None]:
    if table.modify(PICKS_HIS_MAN, marksman, False):
        return target
    lots = _in_the_melee(table, fighter, target)
    struck: int = list(lots)[(yield Lots(table[fighter].seat, tuple(lots.values())))]
    table.emit("event.into-fray", target=struck)
    return struck


@readings(firing.shares_of_a_hit)
def shares_of_a_hit(table: Table, fighter: int, target: int) -> list[tuple[int, float]]:
    if not table.foes(target) or table.modify(PICKS_HIS_MAN, fighter, False):
        return [(target, 1.0)]
    lots = _in_the_melee(table, fighter, target)
    return [(one, share / sum(lots.values())) for one, share in lots.items()]
