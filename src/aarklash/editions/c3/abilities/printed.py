"""From what a card prints to the effects that its fighter has."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from aarklash.cards.profiles import Profile, slug
from aarklash.editions.c3.abilities.command import titles
from aarklash.kernel.effects import Borne, Effect

_FIGURE = re.compile(r"(?P<name>.*?)[\s/]\s*(?P<x>[-+]?\d{1,3}(?:[.,]\d{1,2})?)\s*(?:cm|\+)?", re.IGNORECASE)


class Reading(NamedTuple):
    effects: tuple[Borne, ...]
    # Printed abilities that the table does not enforce.
    unknown: tuple[str, ...]


class CardReader:
    def __init__(self, effects: Iterable[Effect]) -> None:
        self._printable = {
            name.replace("-", ""): effect
            for effect in effects
            if effect.kind in ("ability", "equipment")
            for name in (effect.id, *effect.aliases)
        }

    def parse(self, printed: str) -> Borne | None:
        """An ability as written, such as "Leadership/10", in any case and with or without hyphens."""
        text = printed.strip().rstrip(".").replace("\u2212", "-").replace("\u2013", "-")
        figure = _FIGURE.fullmatch(text)
        effect = self._printable.get(slug(figure["name"] if figure else text).replace("-", ""))
        if effect is None or (figure and not effect.takes_x):
            return None
        if not figure:
            needs_x = effect.takes_x and effect.default_x is None
            return None if needs_x else Borne(effect.id, effect.default_x or 0, printed=True)
        x = float(figure["x"].replace(",", "."))
        if x.is_integer():
            return Borne(effect.id, int(x), printed=True)
        return Borne(effect.id, x, printed=True) if "distance" in effect.tags else None

    def read(self, card: Profile) -> Reading:
        found = [borne for printed in card.abilities + card.equipment if (borne := self.parse(printed))]
        effects = {borne.effect: borne for borne in found}
        for borne in _by_right(card):
            printed = effects.get(borne.effect)
            effects[borne.effect] = borne if printed is None else _both(borne, printed)
        unknown = tuple(printed for printed in card.abilities if self.parse(printed) is None)
        return Reading(tuple(effects.values()), unknown)


def _by_right(card: Profile) -> list[Borne]:
    """What a fighter has without its being printed: as a leader, a fighting mystic or a Character."""
    effects = [Borne(title) for title in titles(card)]
    fighting_mystic = card.prints("warrior-mage", "warrior-monk")
    if card.character and (card.pow is not None or card.aspects is not None) and not fighting_mystic:
        return [*effects, Borne("sequence", 1)]
    if card.character or fighting_mystic:
        effects.append(Borne("counter-attack"))
    if card.character:
        effects += [Borne("sequence", 2), Borne("master-strike")]
        effects += [Borne("assault-fire"), Borne("rapid-reloading")] if card.marksman else []
    return effects


def _both(by_right: Borne, printed: Borne) -> Borne:
    """Printing Sequence or Counter-attack betters it by one for a fighter who has it anyway."""
    if by_right.effect in ("sequence", "counter-attack"):
        return Borne(printed.effect, max(by_right.x + 1, printed.x), printed=True)
    return printed
