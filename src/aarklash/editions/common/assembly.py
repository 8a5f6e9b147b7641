"""An edition put together from the modules of its package."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from types import ModuleType
from typing import Any

from aarklash.cards.armies import Card
from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Profile, slug
from aarklash.editions.base import Playable
from aarklash.editions.common.battlefield import Battlefield, battlefield_files, load_battlefield
from aarklash.editions.common.reader import CardReader
from aarklash.editions.converting import Converter
from aarklash.editions.house_rules import HouseRules
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.effects import Effect
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import Words, tr
from aarklash.kernel.messages import Speaker, catalogue

# A game has at most one of each of these kinds but the first.
_OPTIONS = ("option", "deployment", "battlefield", "length", "scoring")


def chapters_of(package: str) -> list[ModuleType]:
    """Every module of an edition, so that a new ability or chapter needs no entry in a list.

    They come in the order of their names, which is that of their effects and offers: a move may change seeded games.
    """
    found = walk_packages(import_module(package).__path__, f"{package}.")
    return [import_module(name) for name in sorted(one.name for one in found) if name != f"{package}.edition"]


def effects_in(chapters: Iterable[ModuleType]) -> tuple[Effect, ...]:
    return tuple(effect for chapter in chapters for effect in getattr(chapter, "EFFECTS", ()))


def gathered(chapters: Iterable[ModuleType], name: str) -> dict[Any, Any]:
    found: dict[Any, Any] = {}
    for chapter in chapters:
        own = getattr(chapter, name, {})
        if twice := found.keys() & own.keys():
            raise ValueError(f"{chapter.__name__} repeats {name} of another chapter: {twice}")
        found |= own
    return found


class Assembled(Playable):
    """A chapter is a module with any of `steps`, `readings`, `TACTICS` for the adviser, and `STANDING_ORDERS`."""

    # Where its words and topics are, and the package whose words stand where it has none of its own.
    package: str
    shares_with: str
    reader: type[CardReader] = CardReader
    converts: type[Converter] = Converter

    def __init__(
        self,
        effects: Sequence[Effect],
        chapters: Sequence[ModuleType],
        standing_orders: Mapping[str, tuple[str, ...]],
        house: HouseRules | None = None,
    ) -> None:
        if twice := [key for key, count in Counter(one.id for one in effects).items() if count > 1]:
            raise ValueError(f"two effects share an id: {twice}")
        self.house = house or HouseRules()
        self.packs = self.house.packs
        self.effects = effects = self.house.amend(effects)
        self.steps = gathered(chapters, "steps")
        self.readings = gathered(chapters, "readings")
        self._tactics = gathered(chapters, "TACTICS")
        self.cards = self.reader(effects)
        self.converter = self.converts(self)
        self._tables = Path(import_module(self.package).__path__[0], "tables")
        self._plain = Ruleset(self)
        self.standing_orders = dict(standing_orders)
        for chapter in chapters:
            for order, kinds in getattr(chapter, "STANDING_ORDERS", {}).items():
                self.standing_orders[order] = (*self.standing_orders.get(order, ()), *kinds)

    @cached_property
    def templates(self) -> dict[str, str]:
        """Read when first needed, since a simulation says nothing."""
        return {
            **catalogue("aarklash.kernel"),
            **catalogue("aarklash.editions"),
            **catalogue("aarklash.editions.common"),
            **catalogue(self.shares_with),
            **catalogue(self.package),
            **{f"effect.{effect.id}": effect.name for effect in self.effects},
        }

    @property
    def wording(self) -> Words:
        return Words(self.templates, self.house.translations)

    def enforces(self, printed: str) -> bool:
        return self.cards.parse(printed) is not None

    def effect_of(self, card: str | Extra) -> Effect | None:
        if isinstance(card, Extra):
            return self.cards.plays(card)
        borne = self.cards.parse(card)
        return None if borne is None else self._plain.effects[borne.effect]

    def innate(self, profile: Profile) -> list[str]:
        held = [self._plain.effects[one.effect] for one in self.cards.read(profile).effects if not one.printed]
        return [one.name for one in held if one.kind in ("ability", "shot", "innate")]

    def unplayed(self, card: Card) -> list[str]:
        return self.cards.extras(card)[1]

    def options(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.kind in _OPTIONS]

    def agreed(self, options: Sequence[str]) -> tuple[str, ...]:
        known = {effect.id: effect for effect in self.options()}
        for option in options:
            if slug(option) not in known:
                hint = did_you_mean(option, known) or tr("; there are {names}", names=", ".join(known) or tr("none"))
                raise BadInput(tr('{name} has no option "{option}"{hint}', name=self.name, option=option, hint=hint))
        agreed = tuple(sorted({slug(option) for option in options}))
        for kind in _OPTIONS[1:]:
            if len(rivals := [one for one in agreed if known[one].kind == kind]) > 1:
                raise BadInput(tr("a game has one {kind}, and not {names}", kind=kind, names=tr(" and ").join(rivals)))
        return agreed

    def battlefield(self, table: str) -> Battlefield:
        return load_battlefield(table, self._tables)

    def tables(self, *, own: bool = False) -> dict[str, str]:
        names = {}
        for key, path in battlefield_files(own, self._tables).items():
            with suppress(BadInput):  # the editor says what is wrong with it
                names[key] = load_battlefield(path).name
        return names

    def reference(self) -> list[dict[str, Any]]:
        from aarklash.editions.common.reference import book_of, entries

        return entries(book_of(self.package, self.shares_with), self.effects, self.wound_table()[0], self.face)

    @staticmethod
    def face(effect: Effect) -> list[tuple[str, str, str]]:
        """The lines of figures on an effect's card."""
        from aarklash.editions.common.card_faces import figures

        return figures(effect)

    def scenarios(self, *, own: bool = False) -> dict[str, tuple[str, str]]:
        book = {one.id: (one.name, one.summary) for one in self.effects if one.kind == "scenario"}
        return book | {key: (one.name, one.summary) for key, one in self.house.scenarios.items()}

    def rule_for(self, message_id: str) -> str | None:
        from aarklash.editions.common.reference import rule_for

        return rule_for(self.package, self.shares_with, message_id)

    def words(self) -> Speaker:
        return Speaker(self.wording)
