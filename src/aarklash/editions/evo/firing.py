"""A shot, its modifiers and the distribution roll ("Firing")."""

from collections.abc import Collection

from aarklash.cards.profiles import Base, Size
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules import firing
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Box
from aarklash.geometry.sight import Sight
from aarklash.kernel.messages import Term
from aarklash.kernel.readings import Readings, shared
from aarklash.kernel.requests import Roll, Rule

readings = Readings()
# The styles of `Hook.SHOT`, by the range band.
CLOSE, MEDIUM, _ = (source for source, _ in firing.BANDS)
# Figures: what a Covered target adds to his Aim test; what he adds to a distribution roll; the tests of one shot.
COVERED, DISTRIBUTION, AIM_TESTS = "covered", "distribution", "aim-tests"
# Yes or no: whether he may fire at close range, which starts at yes.
FIRES_CLOSE = "fires-close"
_ON_TARGET = 4


def size_modifier(table: Table, target: int) -> list[Term]:
    card = table[target].profile
    if card.size is Size.VERY_LARGE or (card.size is Size.LARGE and card.base is Base.LARGE_CREATURE):
        return [("source.very-large-target", 2)]
    return {Size.SMALL: [("source.small-target", -1)], Size.LARGE: [("source.large-target", 1)]}.get(card.size, [])


def shot_test(table: Table, fighter: int, target: int, difficulty: list[Term], *, covered: bool = False) -> Test:
    """The standard modifiers, on a shot of any kind."""
    cover = table.modify(COVERED, fighter, -1) if covered else 0
    bonus = [*size_modifier(table, target), *[("source.partly-visible", cover)] * bool(cover)]
    against = [*difficulty, *table.explain(Hook.SHOT_AT, target, 0, About(fighter))]
    return roll_of(table, fighter, Stat.AIM, against, bonus=bonus, about=About(target))


@readings(firing.aim_test)
def aim_test(table: Table, fighter: int, target: int, *, moving: bool, base: Box | None = None) -> Test | None:
    """Walking hinders no shot."""
    band = firing.range_band(table, fighter, target, base)
    if band is None or (band[0] == CLOSE and not table.modify(FIRES_CLOSE, fighter, True)):
        return None
    if not (seen := line_of_sight(table, fighter, target, base, purpose="fire")):
        return None
    difficulty = [band, *table.explain(Hook.SHOT, fighter, 0, About(target, style=band[0]))]
    return shot_test(table, fighter, target, difficulty, covered=seen is Sight.PARTIAL)


@readings(firing.shoot)
def shoot(
    table: Table,
    fighter: int,
    target: int,
    test: Test | None,
    not_there_yet: Collection[int] = (),
    far: float | None = None,
) -> Rule[None]:
    for _ in range(1 if test is None else table.modify(AIM_TESTS, fighter, 1)):
        if table[fighter].pose is not None and table[target].pose is not None:
            yield from shared(firing.shoot)(table, fighter, target, test, not_there_yet, far)


def _distribution_bonus(table: Table, fighter: int, target: int) -> list[Term]:
    return [*size_modifier(table, target), *table.explain(DISTRIBUTION, fighter, 0)]


@readings(firing.distribute)
def distribute(table: Table, fighter: int, target: int, friends: list[int], marksman: int) -> Rule[int | None]:
    faces, terms = (yield Roll("distribution", table[fighter].seat)), _distribution_bonus(table, marksman, target)
    table.emit("event.distribution-altered" if terms else "event.distribution", rolls=(faces,), terms=terms)
    on_target = faces[0] + total_of(terms) >= _ON_TARGET
    struck = target if on_target else (yield from firing.nearest_friend(table, fighter, friends))
    table.emit("event.into-fray", target=struck)
    return struck


@readings(firing.shares_of_a_hit)
def shares_of_a_hit(table: Table, fighter: int, target: int) -> list[tuple[int, float]]:
    if not (friends := table.foes(target)):
        return [(target, 1.0)]
    share = min((7 - _ON_TARGET + total_of(_distribution_bonus(table, fighter, target))) / 6, 1.0)
    return [(target, share), (friends[0], 1 - share)]
