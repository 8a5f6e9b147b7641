"""What the factions have in common: who is bound to one, and at what price."""

from collections.abc import Callable
from math import ceil
from typing import Any

from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.editions.c3.appendix import Section
from aarklash.editions.c3.belongings.limits import ONE_COPY
from aarklash.editions.common.asks import Ask
from aarklash.editions.common.building.army_hooks import Limit, Requires
from aarklash.editions.common.conditions import All, Condition, Has
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.reserves import ELEMENTS
from aarklash.editions.common.names import goes_by
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Effect, Piece
from aarklash.kernel.messages import N_, Message
from aarklash.kernel.requests import Rule

# The factions that cards name, by people. Each has the names of those whose rank mentions it.
_NATIVES: dict[str, dict[str, tuple[str, ...]]] = {
    "acheron": {
        "Hestia": ("Hestia",),
        "Sarlath": ("Sarlath", "Asura"),
        "Lazarian": ("Lazarian",),
        "Mantis": ("Mantis", "Sophet Drahas"),
        "Brisis": ("Brisis",),
    },
    "alahan": {name: (name,) for name in ("Icquor", "Kallienne", "Laverne", "Luishana")},
    "wolfen": {
        "Red Oaks": ("Red Oaks", "Chênes rouges"),
        "Twilight Hills": ("Twilight Hills", "Collines du crépuscule"),
        "Wheel of Dreams": ("Wheel of Dreams", "Roue des songes"),
        "Path of Opal": ("Path of Opal", "Sentier d'opale"),
    },
}
_EXCLUSIVE = ("blood-brother", "personal-enemy")
CHARACTER = Holds(lambda table, bearer, about: table[bearer].profile.character)
MAGICIAN = Holds(lambda table, bearer, about: table[bearer].profile.pow is not None)
_GIVEN_UP = Ask("element-given-up", N_("which of his other Elements he gives up, counting from 1"), 1, 1, 6)


def native_faction(card: Profile) -> str | None:
    """The faction that his name or his abilities mention."""
    texts = [replace(card, name=text) for text in (card.name, *card.abilities)]
    factions = _NATIVES.get(card.people, {})
    return next((key for key, names in factions.items() if any(goes_by(one, names) for one in texts)), None)


def with_it(table: Table, bearer: int, effect: str) -> list[int]:
    """Those of his camp who have an effect, dead or alive."""
    seat = table[bearer].seat
    return [one.id for one in table.state.fighters if one.seat == seat and table.has(one.id, effect)]


def one_for_every(table: Table, bearer: int, effect: str, points: int) -> int:
    """One for every so many A.P., even incomplete, of those who had the effect when the army was built."""
    built = [one for one in with_it(table, bearer, effect) if table[one].summoner is None]
    return ceil(sum(map(table.cost, built)) / points)


class Spokesman(Condition, frozen=True):
    """Of those on the table who share this capacity, he is the one who is asked for the camp."""

    effect: str

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        sharing = [one for one in with_it(table, bearer, self.effect) if not table[one].out]
        return bearer == next((one for one in sharing if table[one].pose is not None), sharing[0] if sharing else None)


def costs(price: Callable[[Profile], int]) -> Changes:
    """For a capacity whose cost depends on the card."""
    return Changes(Hook.COST, lambda table, bearer, borne, cost: cost + price(table[bearer].profile))


class Faction(Section):
    """An army takes one as its affiliation, which gives the `capacity` to all of its people."""

    def __init__(self, heading: str, people: str, key: str, capacity: str, chief: tuple[str, ...]) -> None:
        super().__init__(heading, people, "theme")
        self._key, self._chief, self.bound = key, chief, Has(capacity)

    def shared(
        self, name: str, summary: str, *pieces: Piece, dues: int, characters_pay: bool = False, **more: Any
    ) -> Effect:
        """The capacity of every fighter who is bound to it. With `characters_pay`, nobody else does."""

        def price(card: Profile) -> int:
            free = native_faction(card) == self._key or (card.character and goes_by(card, self._chief))
            return 0 if free or (characters_pay and not card.character) else dues

        made = self.card("faction", name, summary, *pieces, costs(price), **more)
        if made.id != self.bound.effect:
            return made
        loyalty = (Changes(Limit.OBJECTIONS, self._objections), Script(Hook.MUSTERED, self._turn_coat))
        return replace(made, pieces=(*made.pieces, *loyalty))

    def solo(self, name: str, summary: str, *pieces: Piece, to: tuple[Condition, ...] = (), **more: Any) -> Effect:
        """`to` says which of those who are bound may take it."""
        limits = (Requires(self.bound, "army.faction"), Requires(All(to), "army.solo"), ONE_COPY)
        return self.card("solo", name, summary, *pieces, *limits, **more)

    def element(self, name: str, summary: str, kept: str, **more: Any) -> Effect:
        """The solo that trades one of a magician's Elements, but not the one `kept`, for the one that it names."""

        def others(table: Table, bearer: int) -> list[str]:
            printed = [one.lower() for one in table[bearer].profile.elements]
            return [one for one in printed if one in ELEMENTS and one != kept] if name.lower() not in printed else []

        def trade(table: Table, bearer: int, borne: Borne, elements: set[str]) -> set[str]:
            traded = others(table, bearer)[: _GIVEN_UP.whole(table, bearer)][-1:]
            return elements - {*traded} | {name.lower()} if traded else elements

        to = (CHARACTER, MAGICIAN, Holds(lambda table, bearer, about: bool(others(table, bearer))))
        return self.solo(name, summary, Changes(Hook.ELEMENTS, trade), to=to, cost=3, asks=(_GIVEN_UP,), **more)

    def _is_stranger(self, card: Profile) -> bool:
        return native_faction(card) not in (None, self._key)

    def _objections(self, table: Table, bearer: int, borne: Borne, found: tuple[Message, ...]) -> tuple[Message, ...]:
        me, effects = table[bearer], table.ruleset.edition_effects
        if not self._is_stranger(me.profile):
            return found
        if not me.profile.character:
            return (*found, Message("army.other-faction", {"name": me.profile.name}))
        own = [effects[one.effect] for one in me.effects]
        reserved = [one.name for one in own if one.bearers and one.kind != "innate"]
        return (*found, *(Message("army.turncoat", {"name": me.profile.name, "what": what}) for what in reserved))

    def _turn_coat(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        """A Character of another faction counts as somebody else."""
        if table[bearer].profile.character and self._is_stranger(table[bearer].profile):
            table.bear(bearer, tuple(one for one in table[bearer].effects if one.effect not in _EXCLUSIVE))
        yield from ()
