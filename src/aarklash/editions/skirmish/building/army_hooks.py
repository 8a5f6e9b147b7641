"""Where effects have their say on what an army may include."""

from enum import StrEnum
from functools import lru_cache
from math import ceil
from typing import Any

from aarklash.cards.armies import Army
from aarklash.cards.profiles import slug
from aarklash.editions.skirmish.building.alliances import PATH_OF
from aarklash.editions.skirmish.conditions import Condition, Holds
from aarklash.editions.skirmish.hooks import About
from aarklash.editions.skirmish.pieces import Makes, Modifier
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import Message
from aarklash.kernel.readings import varies

STANDARD, TOURNAMENT = FORMATS = ("standard", "tournament")
TOURNAMENT_POINTS, TOURNAMENT_MINIATURES = 400, 20


class Limit(StrEnum):
    # Yes or no: he counts as an Ally; he may join this army whatever his people; he may have artefacts.
    ALLY = "counts-as-ally"
    WELCOME = "welcome"
    MAY_CARRY = "may-carry"
    # Yes or no: a tournament admits him although he is an Ally.
    GUEST = "tournament-guest"
    # Yes or no: he counts among the war machines, though he is none.
    MACHINE = "counts-as-machine"
    # What he is besides his name, for a card that is reserved for such fighters.
    TITLES = "titles"
    # How many artefacts he has, and how many he may have.
    CARRIED = "artefacts-carried"
    MOST_CARRIED = "most-artefacts"
    # The Aspects that he learns miracles with: one set for each choice that he has.
    ASPECTS = "aspects-to-learn-with"
    # The total Intensity of the spells that he may know, and the paths that he learns them from.
    INTENSITY = "most-intensity"
    PATHS = "paths-to-learn-from"
    # Those of his miracles, as cards, that count towards a Warrior-monk's one.
    MIRACLES = "miracles-counted"
    # The messages that say what is illegal about him.
    OBJECTIONS = "objections"


class Requires(Modifier, frozen=True):
    """An army is illegal, for the reason in this message, unless the condition holds of the bearer."""

    condition: Condition
    message: str

    def hooks(self) -> tuple[str, ...]:
        return (Limit.OBJECTIONS,)

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        if self.condition.holds(table, bearer, About(style=borne.effect)):
            return value
        what = table.ruleset.edition_effects[borne.effect].name
        return (*value, Message(self.message, {"name": table[bearer].profile.name, "what": what}))


@lru_cache(maxsize=32_768)
def key_of(name: str) -> str:
    """What is left of a name to compare it by."""
    return slug(name).removeprefix("the-").replace("-", "")


def format_of(army: Army) -> str:
    return key_of(army.format or STANDARD)


def agreed_points(army: Army) -> int | None:
    return TOURNAMENT_POINTS if format_of(army) == TOURNAMENT else army.points


@varies
def limit_of(table: Table) -> int | None:
    """The A.P. agreed for an army on parade, if any."""
    return agreed_points(table.setup.armies[0])


def army_cost(table: Table) -> int:
    return sum(table.cost(one.id) for one in table.state.fighters)


def army_value(table: Table) -> int:
    """The A.P. that an army on parade is built for."""
    return limit_of(table) or army_cost(table)


def is_ally(table: Table, fighter: int) -> bool:
    me = table[fighter]
    return table.modify(Limit.ALLY, fighter, me.profile.people != table.setup.armies[me.seat].people)


class OneForEvery(Condition, frozen=True):
    """His army has the effect that the style names at most once for every so many A.P., even incomplete."""

    points: int

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        army = [one.id for one in table.state.fighters if one.seat == table[bearer].seat and one.id <= bearer]
        return sum(table.has(one, about.style) for one in army) <= ceil(army_value(table) / self.points)


class OfPath(Condition, frozen=True):
    """The bearer's people follows this path of Alliance."""

    path: str

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return PATH_OF.get(table[bearer].profile.people) == self.path


def bound_to(path: str) -> tuple[Modifier, ...]:
    """The pieces of one who may join any army of this path, and no other."""

    def same_path(table: Table, bearer: int, about: About) -> bool:
        return PATH_OF.get(table.setup.armies[table[bearer].seat].people, path) == path

    return Makes(Limit.WELCOME), Requires(Holds(same_path), "army.other-path")
