"""A game system and its catalogues, as cards of the library."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from aarklash.cards.cells import Unreadable
from aarklash.cards.extras import Extra, Kind
from aarklash.cards.importers.battlescribe.conditions import Setting
from aarklash.cards.importers.battlescribe.extras import (
    descriptions,
    extra_from,
    kind_of,
    name_of,
    printed_kind,
)
from aarklash.cards.importers.battlescribe.fighters import is_fighter
from aarklash.cards.importers.battlescribe.kit import kit_named
from aarklash.cards.importers.battlescribe.links import ids_of
from aarklash.cards.importers.battlescribe.reading import Reading
from aarklash.cards.importers.battlescribe.shelving import Takers, prefix_of, shelve
from aarklash.cards.importers.battlescribe.trees import Node, Tree
from aarklash.cards.importers.battlescribe.variants import Outfit, profiles_of
from aarklash.cards.importers.battlescribe.words import (
    PATHS,
    WAYS,
    holder_of,
    is_bookkeeping,
    nearest,
    people_in,
    untagged,
)
from aarklash.cards.profiles import Profile, slug
from aarklash.kernel.language import tr

_GROUP = "selectionEntryGroup"
_ROOTS = ("selectionEntries", "entryLinks")
# Groups of spells and miracles that no path or cult owns.
_COMMON = re.compile(r"(?i)element|primagi|universal|general|\[vie\]|\bways? of")


@dataclass
class _Visit:
    """A walk through all that one fighter, or one list of spells, is offered."""

    bearers: Sequence[str]
    outfit: Outfit | None = None
    # Whether it takes only what no earlier walk has read.
    sweeping: bool = False
    seen: set[Node] = field(default_factory=set)


class Catalogues:
    def __init__(self, trees: Sequence[Tree], reading: Reading) -> None:
        self._trees, self._reading, self._links = trees, reading, reading.links
        self._fighters: dict[tuple[Tree, Profile], None] = {}
        self._extras: dict[tuple[Tree, Extra], Takers] = defaultdict(Takers)
        self._made: dict[tuple[Node, Kind, str, float], Extra | None] = {}
        self._recruited: set[tuple[Tree, str]] = set()
        # The places of the entries and profiles that are accounted for.
        self._read: set[str] = set()
        # The fighters who carry each marker, by its id. A list of spells appears when its owner's marker does.
        self._carriers: dict[str, list[str]] = defaultdict(list)

    def read(self) -> None:
        others = []
        # A library's fighters are its own only if no army takes them.
        for tree in sorted(self._trees, key=lambda tree: tree.root.says("library")):
            for link in tree.root.each("catalogueLinks", "entryLinks"):
                self._links.followed(link)
            for entry in self._links.each(tree.root, *_ROOTS):
                if not profiles_of(entry, self._reading):
                    others.append((tree, entry))
                elif not (tree.root.says("library") and _where(entry) in self._read):
                    self._recruit(entry, tree, ())
            for entry in self._imported(tree):
                self._recruit(entry, tree, ())
        for tree, entry in others:
            self._offer(entry, tree, _Visit(self._owners(entry)), ())
        for tree in self._trees:
            self._sweep(tree)
        shelve(self._trees, self._fighters, self._extras, self._reading)

    def _imported(self, tree: Tree) -> Iterator[Node]:
        """The fighters that a catalogue takes from those that it links to."""
        for link in tree.root.each("catalogueLinks"):
            if link.says("importRootEntries") and (other := self._links.find(link["targetId"], link)):
                offered = [self._links.followed(one) for one in other.each(*_ROOTS) if one.says("import")]
                self._links.step(link, len(other.each(*_ROOTS)))
                yield from (one for one in offered if one and profiles_of(one, self._reading))

    def _people(self, tree: Tree) -> str:
        if tree.root.tag == "gameSystem":
            return "stateless"
        if not (people := people_in(tree.root.name)):
            people = prefix_of(tree)
            self._reading.warn(
                tree.root, tr('names no people of the rulebook, so its fighters\' people is "{people}"', people=people)
            )
        return people

    def _recruit(self, entry: Node, tree: Tree, trail: tuple[Node, ...]) -> None:
        links, home = self._links, self._links.home[entry]
        # An ally stays with his own people. A shared library's fighter joins the army that links to him.
        tree = home if not home.root.says("library") and people_in(home.root.name) else tree
        if (tree, _where(entry)) in self._recruited:
            return
        self._recruited.add((tree, _where(entry)))
        self._read.update(map(_where, [entry, *profiles_of(entry, self._reading)]))
        outfit = Outfit(
            self._reading, entry, Setting(ids_of(entry) | frozenset(links.categories(entry, Setting(ids_of(entry)))))
        )
        try:
            cards = list(outfit.cards(self._people(tree)))
        except Unreadable as error:
            self._reading.skip(entry, str(error))
            return
        self._fighters.update(dict.fromkeys((tree, card) for card in cards))
        names = [card.name for card in cards]
        for marker in (entry, *outfit.required):
            self._carriers[marker["id"]] += names
        visit = _Visit(names, outfit)
        for one in descriptions(entry, self._reading):
            # What describes the fighter himself is a capacity that costs nothing.
            rule = one if one.tag == "rule" else Node("entry", one.place, one.values, {"profiles": [one]})
            self._take(rule, links.home[one], visit, (), 0)
        for option in links.options(entry):
            self._offer(option, tree, visit, (*trail, entry))

    def _owners(self, entry: Node) -> list[str]:
        """Whose list of spells or miracles an entry is."""
        revealing = [one for modifier in entry.each("modifiers") for one in modifier.descendants()]
        self._links.step(entry, len(revealing))
        found = [name for one in revealing for name in self._carriers.get(one["childId"], ()) if one["childId"]]
        if found or not entry.name.startswith("["):
            return found
        source = f"{self._reading.haul.source}/"
        earlier = [one.name for key, one in self._reading.knowledge.fighters.items() if key.startswith(source)]
        holder = holder_of(entry.name)
        return [name for name in earlier if f"-{slug(holder)}-" in f"-{slug(name)}-"] or [holder]

    def _offer(self, entry: Node, tree: Tree, visit: _Visit, trail: tuple[Node, ...], paid: float = 0) -> None:
        links, outfit = self._links, visit.outfit
        setting = outfit.setting if outfit else Setting()
        if links.loops(entry, trail) or entry in visit.seen:
            return
        if outfit and not links.shown(entry, setting._replace(taken=None)):
            return
        visit.seen.add(entry)
        links.step(entry, 12)
        if entry.tag != _GROUP and profiles_of(entry, self._reading):
            if not (visit.sweeping and _where(entry) in self._read):
                self._recruit(entry, tree, trail)
            if not visit.sweeping:
                return
        options = links.options(entry)
        if entry.tag != _GROUP and not (visit.sweeping and _where(entry) in self._read):
            try:
                paid = self._consider(entry, options, visit, trail, paid)
            except Unreadable as error:
                self._read.add(_where(entry))
                self._reading.skip(entry, str(error))
        for option in options:
            self._offer(option, tree, visit, (*trail, entry), paid)

    def _consider(self, entry: Node, options: list[Node], visit: _Visit, trail: tuple[Node, ...], paid: float) -> float:
        """Make a card of an option, if it is one. What it leaves for its own options to pay is returned."""
        outfit, described = visit.outfit, descriptions(entry, self._reading)
        setting = outfit.setting if outfit else Setting()
        cost = paid + self._links.points(entry, setting)
        if is_bookkeeping(entry.name) and not cost and not options:
            return 0
        self._read.add(_where(entry))
        if (is_bookkeeping(entry.name) and not cost) or (outfit and outfit.is_printed(entry)):
            return 0
        if not described and self._only_prices(options):
            return cost
        if described or cost or (visit.bearers and not options):
            prices = self._prices(entry, setting)
            cost = 0 if outfit and outfit.is_paid(entry) else cost + min(prices.values(), default=0)
            self._take(entry, self._links.home[entry], visit, trail, cost)
            if len(set(prices.values())) > 1:
                self._reading.note(entry, tr("these have several costs to choose from, and are listed at the lowest"))
            visit.seen.update(prices)
            self._read.update(map(_where, prices))
        else:
            self._reading.note(entry, tr("these entries only gather options or have no rule, and make no card"))
        return 0

    def _only_prices(self, options: Sequence[Node]) -> bool:
        """Whether their parent only sets the price of one of them, as "Minor" does for the minor virtues."""
        inner = [one for group in options if group.tag == _GROUP for one in self._links.options(group)]
        return any(descriptions(one, self._reading) for one in inner)

    def _prices(self, entry: Node, setting: Setting) -> dict[Node, float]:
        """The options of an extra that are part of it, or only set what it costs."""
        links, found = self._links, {}
        for option in links.options(entry):
            if links.least(option, setting):
                for one in links.options(option) if option.tag == _GROUP else [option]:
                    plain = not links.information(one) or kit_named(one.name, self._reading.knowledge.enforces)
                    if plain and links.shown(one, setting._replace(taken=None)):
                        with suppress(Unreadable):
                            found[one] = links.points(one, setting)
        return found

    def _take(self, entry: Node, tree: Tree, visit: _Visit, trail: tuple[Node, ...], cost: float) -> None:
        reading, groups = self._reading, _groups(trail)
        self._read.add(_where(entry))
        made = (entry, kind_of(entry, groups, reading), name_of(entry, groups, reading), cost)
        if made not in self._made:
            try:
                self._made[made] = extra_from(*made, reading)
            except Unreadable as error:
                self._made[made] = None
                reading.skip(entry, str(error))
        if (extra := self._made[made]) is None:
            return
        takers = self._extras[tree, extra]
        group = trail[-1].name if trail and trail[-1].tag == _GROUP and printed_kind(entry, reading) else ""
        if extra.kind is Kind.SPELL and (path := nearest(untagged(group), PATHS)):
            takers.paths[path] = None
        elif extra.kind is Kind.MIRACLE and (people := people_in(group)):
            takers.peoples[people] = None
        elif extra.kind in (Kind.SPELL, Kind.MIRACLE) and _COMMON.search(group):
            takers.anyone = True
            if "[vie]" in group.lower() and "universal" not in group.lower():
                takers.peoples.update(dict.fromkeys(WAYS.get(slug(untagged(group)), ())))
        else:
            self._links.step(entry, len(visit.bearers))
            takers.bearers.update(dict.fromkeys(visit.bearers))
            if not visit.bearers and (people := people_in(tree.root.name)):
                takers.peoples[people] = None

    def _sweep(self, tree: Tree) -> None:
        """What nobody is offered is read last, and what makes no card is reported."""
        visit = _Visit((), sweeping=True)
        linked = {node["targetId"] for node in tree.root.descendants()}
        entries = tree.root.each("sharedSelectionEntryGroups", "sharedSelectionEntries", "selectionEntries")
        # What links to an entry may set its price, so it comes first.
        for entry in sorted(entries, key=lambda entry: entry["id"] in linked):
            self._offer(entry, tree, visit, ())
        for node in tree.root.descendants():
            if _where(node) in self._read:
                continue
            if is_fighter(node):
                self._reading.skip(node, tr("no entry has this profile, so it has no cost"))
            elif node.tag == "selectionEntry":
                self._reading.note(node, tr("these entries only steer BattleScribe's checks, and make no card"))


def _where(node: Node) -> str:
    """The same for an entry and for every link to it, even in a file that is one long line."""
    return f"{node.place} {node['id'] or node.name}"


def _groups(trail: Sequence[Node]) -> list[str]:
    return [one.name for one in trail if one.tag == _GROUP]
