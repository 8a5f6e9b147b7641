"""A roster as an army. It holds its own profiles, so it needs no catalogue."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from aarklash.cards.armies import MOST_FIGHTERS, ON_A_CARD, Army, Card
from aarklash.cards.cells import Unreadable
from aarklash.cards.extras import LISTS, Extra, Kind
from aarklash.cards.importers.battlescribe.conditions import Setting, number
from aarklash.cards.importers.battlescribe.extras import (
    descriptions,
    extra_from,
    kind_of,
    name_of,
    plays_as,
    printed_kind,
)
from aarklash.cards.importers.battlescribe.fighters import Recruit, fighter_from, is_fighter
from aarklash.cards.importers.battlescribe.kit import Kit, kit_named
from aarklash.cards.importers.battlescribe.links import in_points
from aarklash.cards.importers.battlescribe.reading import Reading
from aarklash.cards.importers.battlescribe.trees import Node, Tree
from aarklash.cards.importers.battlescribe.variants import profiles_of
from aarklash.cards.importers.battlescribe.words import holder_of, is_bookkeeping, key, people_in, untagged
from aarklash.cards.profiles import Profile, slug
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

MOST_EXTRAS = 100
_GEAR = re.compile(r"(?i)weapon|armou?r|blade|boiler|shield|sword|axe\b|lance|spear")


@dataclass
class _Fighter:
    selection: Node
    count: int
    people: str
    cost: float = 0
    kit: list[Kit] = field(default_factory=list)
    extras: list[Extra] = field(default_factory=list)
    # The entries by which his list of spells or miracles knows him.
    markers: list[str] = field(default_factory=list)
    per_card: int = ON_A_CARD


class Roster:
    def __init__(self, tree: Tree, reading: Reading) -> None:
        self._tree, self._reading, self._links = tree, reading, reading.links
        self._fighters: list[_Fighter] = []
        self._loose: list[Node] = []
        haul, known, source = reading.haul, reading.knowledge, f"{reading.haul.source}/"
        self._kinds = {
            one.name: one.kind for at, one in {**known.extras, **haul.extras}.items() if at.startswith(source)
        }

    def army(self) -> Army:
        root, place = self._tree.root, self._tree.file.place
        forces = sorted(_forces(root), key=lambda force: bool(re.match(r"(?i)all(y|ie|ea)", force.name)))
        for force in forces:
            title = force["catalogueName"][:200] or (self._links.find(force["catalogueId"], force) or force).name
            people = people_in(title) or slug(untagged(title))[:40] or "stateless"
            for selection in force.each("selections"):
                self._place(selection, people)
        profiles = {at: profile for at, one in enumerate(self._fighters) if (profile := self._profile(one))}
        if not profiles:
            causes = "".join(f"; {one.reason}" for one in self._reading.haul.skipped[-3:])
            raise BadInput(
                tr("{place}: the roster has no fighter whose profile can be read{causes}", place=place, causes=causes)
            )
        for selection in self._loose:
            self._hand_over(selection, profiles)
        cards = tuple(self._cards(profiles))
        limit = next((number(one["value"]) for one in root.each("costLimits") if in_points(one)), None) or 0
        self._compare_totals(cards)
        return Army(
            name=root.name or self._tree.file.stem[:200] or "Roster",
            edition="c3",
            people=cards[0].fighter.people,
            points=round(limit) if 1 <= limit <= 100_000 else None,
            cards=cards,
        )

    def _has_fighters(self, selection: Node) -> bool:
        return any(is_fighter(one) for one in selection.descendants())

    def _points(self, selection: Node) -> float:
        """For all of its `number`, without its options."""
        try:
            return self._links.points(selection, Setting())
        except Unreadable as error:
            raise BadInput(f"{selection.place}: {selection.name}: {error}") from None

    def _place(self, selection: Node, people: str, paid: float = 0) -> None:
        if not _count(selection):
            return
        if profiles_of(selection, self._reading):
            models = {one: None for one in selection.each("selections") if self._is_model(one)}
            count = sum(map(_count, models)) or _count(selection)
            if count + sum(one.count for one in self._fighters) > MOST_FIGHTERS:
                raise BadInput(
                    tr(
                        "{place}: the roster is over the limit of {limit} fighters",
                        place=selection.place,
                        limit=MOST_FIGHTERS,
                    )
                )
            fighter = _Fighter(selection, count, people, (paid + sum(map(self._points, [selection, *models]))) / count)
            self._fighters.append(fighter)
            for rule in (one for one in selection.each("rules") if not one.says("hidden")):
                self._give(fighter, rule, [], 0)
            for holder in (selection, *models):
                for option in holder.each("selections"):
                    if option not in models:
                        self._take(option, fighter, [])
        elif self._has_fighters(selection):
            # A unit that only gathers its models. The first of them pays for it.
            paid += self._points(selection)
            for one in selection.each("selections"):
                self._place(one, people, paid * self._has_fighters(one))
                paid *= not self._has_fighters(one)
        else:
            self._loose.append(selection)

    def _is_model(self, selection: Node) -> bool:
        """Whether it is a figure of a unit whose profile is on the unit."""
        unit = selection["type"] == "model" and not self._has_fighters(selection)
        return unit and not is_bookkeeping(selection.name) and not selection.name.startswith("Rule:")

    def _take(self, option: Node, fighter: _Fighter, groups: list[str], paid: float = 0) -> None:
        reading, count = self._reading, _count(option)
        if not count or profiles_of(option, reading):
            self._place(option, fighter.people, paid)
            return
        # A selection of three fighters holds three of each option.
        each = max(count // fighter.count, 1)
        cost, inner = paid + self._points(option) / count, option.each("selections")
        groups = [*groups, *filter(None, [option["group"] or option["entryGroupName"]])]
        described, paid = descriptions(option, reading), 0
        prices = {one: None for one in inner if not self._links.information(one) and not one.each("selections")}
        if per_card := re.match(r"(?i)(one|two) per card", option.name):
            fighter.per_card = 1 if per_card[1].lower() == "one" else 2
        elif is_bookkeeping(option.name) and not cost:
            fighter.markers += [option.name] * option.name.startswith("[")
        elif kit := kit_named(option.name, reading.knowledge.enforces):
            fighter.kit.append(kit)
            fighter.cost += cost * each
        elif not described and cost and len(inner) == 1 and descriptions(inner[0], reading):
            paid = cost
        elif not described and not cost and _GEAR.search(option.name):
            fighter.kit.append(Kit(equipment=(option.name,)))
        else:
            if described:
                cost += sum(map(self._points, prices)) / count
                inner = [one for one in inner if one not in prices]
            for _ in range(min(each, MOST_EXTRAS + 1)):
                self._give(fighter, option, groups, cost)
        for one in inner:
            self._take(one, fighter, groups, paid)

    def _give(self, fighter: _Fighter, option: Node, groups: list[str], cost: float) -> None:
        reading = self._reading
        name, kind = name_of(option, groups, reading), kind_of(option, groups, reading)
        if kind is Kind.CAPACITY and option.tag != "rule":
            known = self._kinds.get(name) or next((one for one in Kind if plays_as(one, name, reading)), None)
            kind = known or kind
            # BattleScribe does not write the names of groups. In its catalogues an artefact has a profile.
            if not known and not groups and option.each("profiles") and "/" not in name:
                kind = Kind.ARTEFACT
                reading.warn(option, tr("is taken for an artefact; import its catalogue first to be sure"))
        if len(fighter.extras) >= MOST_EXTRAS:
            raise BadInput(
                tr(
                    "{place}: {name} is over the limit of {limit} options",
                    place=option.place,
                    name=fighter.selection.name,
                    limit=MOST_EXTRAS,
                )
            )
        try:
            fighter.extras.append(extra_from(option, kind, name, cost, reading))
        except Unreadable as error:
            reading.skip(option, str(error))

    def _profile(self, fighter: _Fighter) -> Profile | None:
        selection, reading = fighter.selection, self._reading
        first, *others = sorted(profiles_of(selection, reading), key=lambda one: one.says("hidden"))
        for other in (one for one in others if not one.says("hidden")):
            reading.skip(other, tr("a second profile of {name}, who is read by his first", name=selection.name))
        categories = list(self._links.categories(selection, Setting()).values())
        recruit = Recruit(selection.name or first.name, fighter.people, fighter.cost, categories, fighter.kit)
        try:
            return fighter_from(first, recruit, Setting(), reading)
        except Unreadable as error:
            reading.skip(selection, str(error))
            return None

    def _hand_over(self, selection: Node, profiles: dict[int, Profile]) -> None:
        """Spells and miracles are chosen in a force of their own, under a name like their owner's marker."""
        from rapidfuzz import fuzz  # slow to import

        reading, inner = self._reading, selection.each("selections")
        if not inner and is_bookkeeping(selection.name) and not self._points(selection):
            reading.note(selection, tr("these selections only steer BattleScribe's checks, and are left out"))
            return
        kinds = {printed_kind(one, reading) for one in selection.descendants() if one.tag == "selection"}
        mystics = [
            self._fighters[at]
            for at, one in profiles.items()
            if (Kind.SPELL in kinds and one.pow is not None) or (Kind.MIRACLE in kinds and one.aspects is not None)
        ]

        def likeness(fighter: _Fighter) -> float:
            names = [*map(holder_of, fighter.markers), fighter.selection.name]
            return max(fuzz.ratio(key(holder_of(selection.name)), key(name)) for name in names)

        def unserved(fighter: _Fighter) -> bool:
            return not any(one.kind in kinds for one in fighter.extras)

        owner = max(mystics, key=lambda one: (likeness(one), unserved(one)), default=None)
        if owner is None or (likeness(owner) < 60 and len(mystics) > 1):
            held = ", ".join(one.name for one in inner)
            reading.skip(selection, tr("it has no profile, and belongs to no fighter") + (f" ({held})" if held else ""))
            return
        if likeness(owner) < 100:
            reading.warn(selection, tr("is given to {name}", name=owner.selection.name))
        for option in [selection] if printed_kind(selection, reading) else inner:
            self._take(option, owner, [])

    def _cards(self, profiles: dict[int, Profile]) -> Iterator[Card]:
        alike = Counter[tuple[Profile, tuple[Extra, ...], int]]()
        for at, profile in profiles.items():
            fighter = self._fighters[at]
            alone = profile.character or profile.machine
            alike[profile, tuple(fighter.extras), 1 if alone else fighter.per_card] += fighter.count
        for (profile, extras, most), count in alike.items():
            extras = tuple(sorted(extras, key=lambda one: list(Kind).index(one.kind)))
            names: dict[str, Any] = {
                LISTS[kind]: tuple(one.name for one in extras if one.kind is kind) for kind in Kind
            }
            for first in range(0, count, most):
                yield Card(profile, min(most, count - first), copies=tuple(dict.fromkeys(extras)), **names)

    def _compare_totals(self, cards: tuple[Card, ...]) -> None:
        root, book = self._tree.root, {(one.kind, one.name): one.cost for one in self._reading.knowledge.book}
        total = 0
        for card in cards:
            held = Counter(card.extras)
            total += card.count * (card.fighter.cost + sum((one.cost or 0) * held[one.name] for one in card.copies))
            for one in card.copies:
                if one.plays_as and (cost := book[one.kind, one.plays_as]) != (one.cost or 0):
                    remark = tr("these play at the third edition's cost in A.P.")
                    self._reading.note(
                        root,
                        remark,
                        tr("{name} ({cost}, not {listed})", name=one.name, cost=cost, listed=one.cost or 0),
                    )
        if (stated := self._points(root)) and stated != total:
            self._reading.warn(
                root,
                tr("the roster says {stated:g} A.P., and what was read comes to {total}", stated=stated, total=total),
            )


def _forces(parent: Node) -> Iterator[Node]:
    for force in parent.each("forces"):
        yield force
        yield from _forces(force)


def _count(selection: Node) -> int:
    count = number(selection["number"] or "1")
    if count is None or count < 0 or not count.is_integer():
        raise BadInput(
            tr(
                '{place}: {name}: "{number}" is not a number of figures',
                place=selection.place,
                name=selection.name,
                number=selection["number"][:20],
            )
        )
    return int(count)
