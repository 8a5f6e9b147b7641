"""The cards that a catalogue's entry stands for: one, or one for each choice that alters its profile."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from math import prod

from aarklash.cards.importers.battlescribe.conditions import Setting
from aarklash.cards.importers.battlescribe.extras import descriptions
from aarklash.cards.importers.battlescribe.fighters import Recruit, fighter_from, is_fighter
from aarklash.cards.importers.battlescribe.kit import Kit, kit_named
from aarklash.cards.importers.battlescribe.links import ids_of
from aarklash.cards.importers.battlescribe.reading import Reading
from aarklash.cards.importers.battlescribe.trees import Node
from aarklash.cards.importers.battlescribe.words import is_bookkeeping
from aarklash.cards.profiles import Profile
from aarklash.kernel.language import tr

MOST_VARIANTS = 32


def profiles_of(entry: Node, reading: Reading) -> list[Node]:
    return [one for one in reading.links.information(entry) if is_fighter(one)]


@dataclass
class Outfit:
    """A fighter's options, sorted by what they do to his card."""

    reading: Reading
    entry: Node
    setting: Setting
    required: dict[Node, None] = field(default_factory=dict)
    # He takes one of each list. None stands for taking nothing.
    choices: list[list[Node | None]] = field(default_factory=list)
    # The ids that his profiles' modifiers ask after; and those with what his name, categories and cost depend on.
    _refigured: set[str] = field(default_factory=set)
    _watched: set[str] = field(default_factory=set)
    # Each option, with the ids that it counts under: its own, and those of its groups and categories.
    _ids: dict[Node, frozenset[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        links = self.reading.links
        self._refigured = links.refiguring(profiles_of(self.entry, self.reading))
        self._watched = self._refigured | links.recasting(self.entry)
        self._sort(self.entry, ())
        if prod(map(len, self.choices)) > MOST_VARIANTS:
            self.reading.warn(
                self.entry,
                tr("has over {limit} variants, so its options are listed as capacities", limit=MOST_VARIANTS),
            )
            self.choices = []

    def _sort(self, parent: Node, trail: tuple[Node, ...]) -> None:
        links, trail = self.reading.links, (*trail, parent)
        options = [
            one
            for one in links.options(parent)
            if not links.loops(one, trail) and one not in self._ids and links.shown(one, self.setting)
        ]
        outer = self._ids[parent] if parent.tag == "selectionEntryGroup" and parent in self._ids else frozenset()
        for one in options:
            self._ids[one] = outer.union(ids_of(one), (link["targetId"] for link in one.each("categoryLinks")))
        groups = [one for one in options if one.tag == "selectionEntryGroup"]
        entries = [one for one in options if one.tag != "selectionEntryGroup" and not profiles_of(one, self.reading)]
        least = links.least(parent, self.setting) if parent.tag == "selectionEntryGroup" else 0
        required = {one: None for one in entries if least >= len(options) or links.least(one, self.setting)}
        free = [one for one in entries if one not in required]
        if least == 1 and free and not required and any(self._alters(one) or self._kit(one) for one in free):
            self.choices.append([*free])
        elif altering := [one for one in free if self._alters(one)]:
            self.choices.append([None, *altering])
        self.required |= required
        for one in (*groups, *required):
            self._sort(one, trail)

    def _alters(self, option: Node) -> bool:
        return not self._watched.isdisjoint(self._ids.get(option, ()))

    def _kit(self, option: Node) -> Kit | None:
        kit = kit_named(option.name, self.reading.knowledge.enforces)
        # Its bonus is not counted twice where a modifier gives it too.
        return kit._replace(bonuses=()) if kit and self._refigured & self._ids.get(option, frozenset()) else kit

    def _carried(self, option: Node, *, chosen: bool) -> Kit:
        kit = self._kit(option)
        if kit is None:
            described = is_bookkeeping(option.name) or descriptions(option, self.reading) or not option.name
            kit = Kit(equipment=() if described else (option.name,))
        label = kit.label or (kit.weapon["name"] if kit.weapon else option.name)
        return kit._replace(label=label if chosen else "")

    def is_printed(self, option: Node) -> bool:
        """Whether his card says all that there is to say of an option."""
        return self.is_paid(option) and bool(self._kit(option) or not descriptions(option, self.reading))

    def is_paid(self, option: Node) -> bool:
        return option in self.required or any(option in choice for choice in self.choices)

    def cards(self, people: str) -> Iterator[Profile]:
        links, profiles = self.reading.links, profiles_of(self.entry, self.reading)
        for picked in product(*self.choices):
            chosen = [one for one in picked if one]
            taken = [*self.required, *chosen]
            links.step(self.entry, 200 * (len(profiles) + len(taken)))
            counted = Counter[str]()
            for one in taken:
                counted.update(dict.fromkeys(self._ids[one], max(links.least(one, self.setting), 1)))
            setting = self.setting._replace(taken=counted)
            cost = links.points(self.entry, setting)
            cost += sum(links.points(one, setting) * max(links.least(one, setting), 1) for one in taken)
            kit = [self._carried(one, chosen=one in chosen) for one in taken]
            shown = [one for one in profiles if links.shown(one, setting)] or profiles
            name = links.named(self.entry, setting) or shown[0].name
            categories = list(links.categories(self.entry, setting).values())
            yield fighter_from(shown[0], Recruit(name, people, cost, categories, kit), setting, self.reading)
            for other in shown[1:]:
                yield fighter_from(other, Recruit(other.name, people, 0, ()), setting, self.reading)
