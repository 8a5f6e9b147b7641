"""The figures that Rag'Narok adds to a card, and those of a whole Unit (1.2.7, 1.2.8, 1.4.1)."""

from collections.abc import Iterable

from aarklash.cards.profiles import RANK_CATEGORY, STATURE, Profile, Size
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.state import Fighter
from aarklash.geometry.shapes import gap, near

# The passage that defines a detachment is lost.
DETACHMENT = 3
LEADERS_PRICE, CHARACTER_LEADERS_PRICE = 10, 15
# A hook: his Size.
SIZE = "size"


def size_of(field: Field, fighter: int) -> Size:
    return field.modify(SIZE, fighter, field[fighter].profile.size)


def stature(field: Field, fighter: int) -> int:
    return STATURE[size_of(field, fighter)]


def is_war_machine(card: Profile) -> bool:
    return card.machine is not None or bool(card.weapon and card.weapon.artillery)


def promotion(me: Fighter) -> int:
    return me.leader * (CHARACTER_LEADERS_PRICE if me.profile.character else LEADERS_PRICE)


def _by_size(field: Field, fighter: int, worth_two: int) -> int:
    me, size = field[fighter], size_of(field, fighter)
    if size is Size.VERY_LARGE:
        return 3
    return 2 if size is Size.LARGE and me.profile.cost + promotion(me) >= worth_two else 1


def wound_levels(field: Field, fighter: int) -> int:
    machine = field[fighter].profile.machine
    if machine and machine.structure:
        return machine.structure
    return field.modify(Hook.WOUND_LEVELS, fighter, _by_size(field, fighter, 30))


def levels_left(field: Field, fighter: int) -> int:
    return 0 if field[fighter].out else max(wound_levels(field, fighter) - field[fighter].wounds, 0)


def able(field: Field, fighter: int) -> bool:
    """On the table, and not lying there slain."""
    me = field[fighter]
    return me.pose is not None and (not me.wounds or levels_left(field, fighter) > 0)


def combat_dice(field: Field, fighter: int) -> int:
    return max(field.modify(Hook.COMBAT_DICE, fighter, _by_size(field, fighter, 50)), 0)


def domination_of(field: Field, fighters: Iterable[int]) -> int:
    return sum(
        [
            len(group) * field.modify(Hook.DOMINATION, group[0], max(stature(field, group[0]) - 1, 1))
            for group in field.groups([one for one in fighters if able(field, one)])
        ]
    )


def domination(field: Field, *units: int) -> int:
    return domination_of(field, [one for unit in units for one in field.unit(unit).members])


def category_of(field: Field, fighter: int) -> int:
    return RANK_CATEGORY[field[fighter].profile.rank]


def category(field: Field, unit: int) -> int:
    """Its troops' rank category, or with none the lowest."""
    return min(category_of(field, one) for one in field.troops(unit)[:1] or field.unit(unit).members)


def is_detachment(field: Field, unit: int) -> bool:
    members = field.unit(unit).members
    return len(members) <= DETACHMENT and not any(is_war_machine(field[one].profile) for one in members)


def is_loose(field: Field, unit: int) -> bool:
    """Scattered Units and detachments share most of their rules."""
    return field.unit(unit).shape.scattered or is_detachment(field, unit)


def mov_of(field: Field, fighter: int) -> float:
    me = field[fighter]
    printed = me.profile.mov_flying if me.level and me.profile.mov_flying is not None else me.profile.mov
    return max(field.modify(VALUE[Stat.MOV], fighter, printed), 0.0)


def mov(field: Field, unit: int) -> float:
    """That of its slowest member (6.5.1.3)."""
    return min(mov_of(field, group[0]) for group in field.groups(field.unit(unit).members))


def pace(field: Field, unit: int, order: str, usual: float) -> float:
    """The multiple of MOV that all its members can keep up under an Order."""
    about = About(style=order)
    return min(field.modify(Hook.PACE, group[0], usual, about) for group in field.groups(field.unit(unit).members))


def apart(field: Field, fighters: Iterable[int], others: Iterable[int]) -> float:
    """The distance between the nearest two bases, on the ground."""
    own = [field.box(one) for one in fighters if field[one].pose]
    theirs = [field.box(one) for one in others if field[one].pose]
    if not own or not theirs:
        return float("inf")
    # Twice from each side finds the nearest pair of two blocks without trying every pair.
    a, b = own[0], theirs[0]
    for _ in range(2):
        b = min(theirs, key=lambda box: (box.x - a.x) ** 2 + (box.y - a.y) ** 2)
        a = min(own, key=lambda box: (box.x - b.x) ** 2 + (box.y - b.y) ** 2)
    best = gap(a, b)
    for a in own:
        for b in theirs:
            if near(a, b, best - 0.05):
                best = min(best, gap(a, b))
    return best


def between(field: Field, unit: int, other: int) -> float:
    return apart(field, field.unit(unit).members, field.unit(other).members)
