"""The card of a spell, a miracle or a relic's wonder, and one use of it."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct

from aarklash.cards.profiles import Profile
from aarklash.editions.common.arena import Arena
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.pieces import Modifier, Trigger
from aarklash.geometry.shapes import Box, Pose
from aarklash.kernel.edition import Board
from aarklash.kernel.effects import Until
from aarklash.kernel.requests import Rule


class School(StrEnum):
    SPELL = "spell"
    MIRACLE = "miracle"
    WONDER = "wonder"


class Aim(StrEnum):
    SELF = "self"
    FRIEND = "friend"
    ENEMY = "enemy"
    ANYONE = "anyone"


class Cast(Struct, frozen=True):
    """One use of a power. A personal one, or one with no target, has its caster as the target."""

    caster: int
    power: str
    targets: tuple[int, ...]
    # The figure that the player chose, which the card's `x` and any boost then replace.
    x: int = 0
    # The gems of the price, by element and without those for mastery; the T.F. of the fervour and of any boost.
    gems: tuple[int, ...] = ()
    faith: int = 0
    # The test's final result.
    result: int = 0
    # Where the target stood, if he has just fallen.
    spot: Box | None = None
    # The fighter from whose place it is used, if that is not the caster's.
    relay: int | None = None
    # The gems spent on mastery, by element.
    mastery: tuple[int, ...] = ()
    # The point that it is aimed at, where that is picked before the test.
    point: Pose | None = None

    @property
    def origin(self) -> int:
        return self.caster if self.relay is None else self.relay

    @property
    def target(self) -> int:
        return self.targets[0]


class Figure(Struct, frozen=True, tag_field="figure", tag=True):
    """A figure on a card that depends on the use."""

    def of(self, table: Any, cast: Cast) -> int:
        raise NotImplementedError


Amount = int | Figure


def figure_of(amount: Amount, table: Arena, cast: Cast) -> int:
    return amount if isinstance(amount, int) else amount.of(table, cast)


class Chosen(Figure, frozen=True):
    """The cast's X, times, over (rounded down) and plus something."""

    times: int = 1
    plus: int = 0
    over: int = 1

    def of(self, table: Arena, cast: Cast) -> int:
        return cast.x * self.times // self.over + self.plus


class ByX(Figure, frozen=True):
    """One figure for each X, from `first` on."""

    figures: tuple[int, ...]
    first: int = 1

    def of(self, table: Arena, cast: Cast) -> int:
        return self.figures[cast.x - self.first]


class Targets(Figure, frozen=True):
    """The target's characteristic, as it stands or as printed."""

    stat: Stat
    plus: int = 0
    times: int = 1
    printed: bool = False
    least: int = 0

    def whose(self, cast: Cast) -> int:
        return cast.target

    def of(self, table: Any, cast: Cast) -> int:
        value: int = (table.printed if self.printed else table.value)(self.whose(cast), self.stat)
        return max(value * self.times + self.plus, self.least)


class Casters(Targets, frozen=True):
    def whose(self, cast: Cast) -> int:
        return cast.caster


# So much of each element, of "any" element, or of "faith".
Price = Mapping[str, Amount]


class Boost(Struct, frozen=True):
    """After a success, this further price may be paid to make the cast's X this one."""

    x: int
    price: Price
    # Asked like the power's own `needs`.
    needs: Condition | None = None


class Outcome(Struct, frozen=True, tag_field="outcome", tag=True):
    """What a power does to one fighter whom it affects."""

    def designate(self, table: Any, cast: Cast) -> Rule[Cast]:
        """What the player must settle before the test, besides the targets."""
        yield from ()
        return cast

    def only_harms(self) -> bool:
        """Whether all that its target gets is Damage rolls, so that it may be aimed at a wall."""
        return False

    def apply(self, table: Any, cast: Cast, fighter: int) -> Rule[object]:
        raise NotImplementedError


# Ranges that are not a distance. A personal power is opposed only from contact, and one with no range not at all.
PERSONAL = CONTACT = 0.0
IN_AURA, NO_RANGE = -1.0, -2.0
# A Frequency.
UNLIMITED = 99


class Power(Struct, frozen=True, kw_only=True):
    school: School
    # Its paths of magic, or its cults.
    paths: tuple[str, ...] = ()
    # The only peoples that may learn it, if it is reserved.
    peoples: tuple[str, ...] = ()
    intensity: int = 0
    aspects: tuple[int, int, int] = (0, 0, 0)
    price: Price
    # With None, any result but an automatic failure succeeds.
    difficulty: Amount | None = None
    reach: float = PERSONAL
    aim: Aim = Aim.SELF
    sight: bool = True
    # Asked with the caster as the bearer, the target as the other, and the chosen X as the figure.
    needs: Condition | None = None
    # The figures that the player picks X from. With `many`, X is the number of targets.
    choices: Sequence[int] = (0,)
    many: bool = False
    # X after a success, if not the chosen one.
    x: Amount | None = None
    boosts: tuple[Boost, ...] = ()
    frequency: int = 1
    # For so long, the target bears the power's effect, with the cast's X.
    until: Until | None = None
    outcomes: tuple[Outcome, ...] = ()
    # Who may oppose it, if not all who are placed to: asked with the caster as the bearer, and the cast as the detail.
    opposers: Condition | None = None
    # For bots: the A.P. that a success brings the caster's camp, where trying it would not show that.
    worth: Callable[[Any, Cast], float] | None = None
    # What the card says where a figure is not a plain number, by "price", "difficulty", "range" or "frequency".
    texts: Mapping[str, str] = {}


class OffersPower(Modifier, frozen=True):
    """A piece that lets its bearer use a power: the one that it belongs to, unless another is named."""

    power: str = ""


class Upkept(Trigger, frozen=True):
    """A piece that asks this price in each round, for a power to last."""

    price: Price


def is_mystic(card: Profile) -> bool:
    """A magician or a faithful."""
    return card.pow is not None or card.aspects is not None


def power_of(table: Board[Any], effect: str) -> Power:
    power: Power = table.ruleset.edition_effects[effect].card
    return power


def powers_known(table: Arena, fighter: int) -> list[str]:
    """His spells and miracles. The game's optional rules are `known` to him too, and are not among them."""
    effects = table.ruleset.edition_effects
    return [one.effect for one in table[fighter].effects if one.known and isinstance(effects[one.effect].card, Power)]


def facts_of(table: Board[Any], cast: Cast) -> dict[str, Any]:
    """What prompts and events say of a cast. `aimed` and `others` word its targets, if it is not personal."""
    others = () if cast.targets == (cast.caster,) else cast.targets
    aimed = "others" if others else "personal" if power_of(table, cast.power).aim is Aim.SELF else "himself"
    facts = {"subject": cast.caster, "name": cast.power, "target": cast.target, "x": cast.x, "targets": cast.targets}
    return {**facts, "aimed": aimed, "others": others} | ({} if cast.relay is None else {"relay": cast.relay})


def has_pow(card: Profile) -> int | None:
    """For `by_right`, like `has_aspects`."""
    return None if card.pow is None else 0


def has_aspects(card: Profile) -> int | None:
    return None if card.aspects is None else 0
