"""Where effects have their say on what an army may include, and the formats of armies."""

from enum import StrEnum
from typing import Any

from aarklash.cards.armies import Army
from aarklash.editions.common.arena import Arena
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About
from aarklash.editions.common.names import key_of
from aarklash.editions.common.pieces import Modifier
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import Message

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

    def modify(self, table: Arena, bearer: int, borne: Borne, value: Any) -> Any:
        if self.condition.holds(table, bearer, About(style=borne.effect)):
            return value
        what = table.ruleset.edition_effects[borne.effect].name
        return (*value, Message(self.message, {"name": table[bearer].profile.name, "what": what}))


def format_of(army: Army) -> str:
    return key_of(army.format or STANDARD)


def agreed_points(army: Army) -> int | None:
    return TOURNAMENT_POINTS if format_of(army) == TOURNAMENT else army.points
