"""From what a card prints to the effects that its fighter has."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from aarklash.cards.armies import Card
from aarklash.cards.extras import LISTS, Extra, Kind
from aarklash.cards.profiles import Profile
from aarklash.editions.common.asks import noted, price
from aarklash.editions.common.names import key_of, names_him
from aarklash.kernel.effects import Borne, Effect

# The tag of a spell that he may own several of. Its X is how many.
IN_COPIES = "in-copies"
_FIGURE = re.compile(r"(?P<name>.*?)[\s/]\s*(?P<x>[-+]?\d{1,3}(?:[.,]\d{1,2})?)\s*(?:cm|\+)?", re.IGNORECASE)
_SEPARATOR = re.compile(r"\s*[/(:]|\s+")
_MOST_READINGS = 8192


class Reading(NamedTuple):
    effects: tuple[Borne, ...]
    # Printed abilities that the table does not enforce.
    unknown: tuple[str, ...]


class CardReader:
    # The kinds of effect that each list of a card may name.
    kinds: ClassVar[dict[str, tuple[str, ...]]] = {
        "spells": ("spell",),
        "miracles": ("miracle",),
        "virtues": ("virtue",),
        "artefacts": ("artefact", "relic", "liturgy"),
        "capacities": ("liturgy", "capacity", "treatment", "solo"),
    }

    def __init__(self, effects: Iterable[Effect]) -> None:
        self._effects = {effect.id: effect for effect in effects}
        self._printable = self._by_name("innate", "faction", "ability", "machine-ability", "equipment")
        self._extras = {field: self._by_name(*kinds) for field, kinds in self.kinds.items()}
        # Sources disagree on whether these are artefacts or capacities.
        self._belongings = self._by_name("innate", "capacity", "treatment", "artefact")
        self._by_right = [effect for effect in self._effects.values() if effect.by_right]
        self._readings: dict[Profile, Reading] = {}

    def _by_name(self, *kinds: str) -> dict[str, Effect]:
        return {
            key_of(name): effect
            # Where two share a name, a card of the main chapters keeps it.
            for effect in sorted(self._effects.values(), key=lambda one: not one.listed_as)
            if effect.kind in kinds
            for name in (effect.name, effect.id, *effect.aliases)
        }

    def parse(self, printed: str) -> Borne | None:
        """An ability as written, such as "Leadership/10" or "Bane/Acheron", in any case and with or without hyphens."""
        text = printed.strip().rstrip(".").replace("\u2212", "-").replace("\u2013", "-")
        for reader in (self._plain, self._worded):
            if borne := reader(text):
                return borne
        return None

    def _plain(self, text: str) -> Borne | None:
        figure = _FIGURE.fullmatch(text)
        effect = self._printable.get(key_of(figure["name"] if figure else text))
        if effect is None or (figure and not effect.takes_x) or effect.takes_word:
            return None
        if not figure:
            needs_x = effect.takes_x and effect.default_x is None
            return None if needs_x else Borne(effect.id, effect.default_x or 0, printed=True)
        x = float(figure["x"].replace(",", "."))
        if x.is_integer():
            return Borne(effect.id, int(x), printed=True)
        return Borne(effect.id, x, printed=True) if "distance" in effect.tags else None

    def _worded(self, text: str) -> Borne | None:
        """An ability whose X is words. The `card` of its effect reads them as a figure and a label, or refuses them."""
        for split in (*_SEPARATOR.finditer(text), None):
            name, words = (text, "") if split is None else (text[: split.start()], text[split.end() :])
            effect = self._printable.get(key_of(name))
            if effect is not None and effect.takes_word and (read := effect.card(words.strip(" /()"))):
                return Borne(effect.id, read[0], printed=True, label=read[1])
        return None

    def read(self, card: Profile) -> Reading:
        reading = self._readings.get(card)
        if reading is None:
            if len(self._readings) >= _MOST_READINGS:
                self._readings.clear()
            reading = self._readings[card] = self._read(card)
        return reading

    def _read(self, card: Profile) -> Reading:
        found = [borne for printed in card.abilities + card.equipment if (borne := self.parse(printed))]
        effects = {(borne.effect, borne.label * self._effects[borne.effect].several): borne for borne in found}
        for borne in self.by_right(card):
            printed = effects.get((borne.effect, ""))
            effects[borne.effect, ""] = borne if printed is None else self.both(borne, printed)
        unknown = tuple(printed for printed in card.abilities if self.parse(printed) is None)
        return Reading(tuple(effects.values()), unknown)

    def by_right(self, card: Profile) -> list[Borne]:
        """What a fighter has without its being printed. Any effect of the edition may say so, by its `by_right`."""
        found = ((effect.id, effect.by_right(card)) for effect in self._by_right)
        return [Borne(effect, x) for effect, x in found if x is not None]

    def both(self, by_right: Borne, printed: Borne) -> Borne:
        """What he has of an ability that is his by right, and printed too."""
        return replace(printed, x=max(printed.x, by_right.x))

    def plays(self, extra: Extra) -> Effect | None:
        """The effect that a card plays as: by its `plays_as`, or else by its own name."""
        own = self._extras[LISTS[extra.kind]]
        played = [known.get(key_of(extra.plays_as)) for known in (own, *self._extras.values()) if extra.plays_as]
        if found := next(filter(None, played), own.get(key_of(extra.name))):
            return found
        found = self._belongings.get(key_of(extra.name))
        return found if found and found.listed_as and extra.kind in (Kind.ARTEFACT, Kind.CAPACITY) else None

    def listed(self, card: Card) -> list[tuple[Extra, Effect | None]]:
        """Each name in a card's lists, as its copy or else as a bare card, with its effect if it has one."""
        copies = {(one.kind, key_of(one.name)): one for one in card.copies}
        named = [(kind, name) for kind, field in LISTS.items() for name in getattr(card, field)]
        cards = [copies.get((kind, key_of(name))) or Extra(kind=kind, name=name) for kind, name in named]
        return [(one, self.plays(one)) for one in cards]

    def unenforced(self, card: Card) -> list[Extra]:
        return [one for one, effect in self.listed(card) if effect is None and not one.gives]

    def extras(self, card: Card) -> tuple[list[Effect], list[str]]:
        """The spells, artefacts and the like on a card, and the names of those that the table does not enforce."""
        return [effect for _, effect in self.listed(card) if effect], [one.name for one in self.unenforced(card)]

    def refused(self, profile: Profile, card: Card) -> list[Extra]:
        """The artefacts that an Inalterable fighter goes without: all but his own special equipment."""
        if not card.artefacts or not profile.prints("inalterable"):
            return []
        artefacts = [(one, effect) for one, effect in self.listed(card) if one.kind is Kind.ARTEFACT]
        return [one for one, effect in artefacts if effect or not names_him(one, profile)]

    def reprinted(self, profile: Profile, effects: Iterable[Borne]) -> Profile:
        """His profile once these effects have written on it."""
        for one in effects:
            if (effect := self._effects.get(one.effect)) is not None and effect.reprints:
                profile = effect.reprints(profile)
        return profile

    def outfit(self, profile: Profile, card: Card | None) -> tuple[tuple[Borne, ...], int]:
        """All that a fighter begins with, and what his card's extras cost. The X of an artefact is how many he has."""
        refused = self.refused(profile, card) if card else []
        found = [(one, effect) for one, effect in (self.listed(card) if card else ()) if one not in refused]
        own = self.read(profile).effects
        innate = {one.effect for one in own if self._effects[one.effect].kind == "innate"}
        counts = Counter(effect.id for _, effect in found if effect and effect.id not in innate)
        borne = [
            Borne(key, count * (IN_COPIES in self._effects[key].tags), known=True)
            if self._effects[key].ready
            else Borne(key, count, printed=True)
            for key, count in counts.items()
        ]
        given = dict(card.figures) if card else {}
        cost = sum(price(effect, given) if effect else one.cost or 0 for one, effect in found)
        return (*own, *borne, *noted(given)), cost
