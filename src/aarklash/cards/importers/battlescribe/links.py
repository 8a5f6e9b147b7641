"""Following links between entries and files, and working out costs and modifiers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from aarklash.cards.cells import Unreadable
from aarklash.cards.importers.battlescribe.conditions import (
    MOST_REPEATS,
    WIDE,
    Setting,
    counts,
    is_own,
    met,
    number,
    repeats,
)
from aarklash.cards.importers.battlescribe.trees import Node, Tree
from aarklash.cards.profiles import slug
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

MOST_STEPS = 5_000_000
# A small file has no honest use for that many. Real catalogues take about 40 steps an element.
_FIRST_STEPS, _STEPS_AN_ELEMENT = 300_000, 200
MOST_LINK_DEPTH = 50
_QUERIES = ("condition", "repeat")
_POINTS = ("pts", "pt", "points", "ap", "a-p", "pa", "p-a", "punti")
# Some of C5's catalogues do not name the categories that they link to.
_CATEGORIES = {"c5280396-d7d1-aff6-0b60-b4fdb95e0780": "Characters"}


def in_points(cost: Node) -> bool:
    return cost["typeId"] == "points" or slug(cost.name) in _POINTS


def ids_of(node: Node) -> frozenset[str]:
    return frozenset(filter(None, (node["id"], node["targetId"])))


class Links:
    def __init__(self, trees: Sequence[Tree]) -> None:
        self._targets: dict[str, list[Node]] = defaultdict(list)
        self._followed: dict[Node, Node | None] = {}
        self._options: dict[Node, list[Node]] = {}
        self._information: dict[Node, list[Node]] = {}
        self._steps = 0
        self.home: dict[Node, Tree] = {}
        self.missing: dict[Tree, dict[str, None]] = defaultdict(dict)
        self.cycles: dict[str, None] = {}
        for tree in trees:
            for node in tree.root.descendants():
                self.home[node] = tree
                if node["id"]:
                    self._targets[node["id"]].append(node)
        # Cost types and profile types have ids of their own, which other elements may give without a name.
        kinds = [one for tree in trees for one in tree.root.each("costTypes") if slug(one.name) in _POINTS]
        self._points = kinds[0]["id"] if kinds else "points"
        types = {one["id"]: one.name for tree in trees for one in tree.root.each("profileTypes")}
        for node in self.home:
            if node.tag == "profile" and not node["typeName"]:
                node.values["typeName"] = types.get(node["typeId"], "")
        self._most = min(MOST_STEPS, _FIRST_STEPS + _STEPS_AN_ELEMENT * len(self.home))

    def step(self, node: Node, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > self._most:
            raise BadInput(
                tr(
                    "{place}: following its links takes more than the limit of {most:,} steps",
                    place=node.place,
                    most=self._most,
                )
            )

    def find(self, key: str, near: Node) -> Node | None:
        """A catalogue that began as a copy of another shares its ids, so the same file comes first."""
        found = self._targets.get(key, [])
        self.step(near, len(found))
        return next((one for one in found if self.home[one] is self.home.get(near)), found[0] if found else None)

    def followed(self, link: Node, trail: tuple[Node, ...] = ()) -> Node | None:
        """An entry as it is, or a link's target with what the link adds. It has the link's `id` as its `targetId`."""
        if not link.tag.endswith("Link"):
            return link
        if link not in self._followed:
            target = self.find(link["targetId"], link)
            if target is None:
                self.missing[self.home[link]][link.name or link["targetId"][:40]] = None
            elif self.loops(link, trail):
                return None
            target = target and self.followed(target, (*trail, link))
            self._followed[link] = target and self._joined(link, target)
        return self._followed[link]

    def _joined(self, link: Node, target: Node) -> Node:
        lists = {name: target.each(name) + link.each(name) for name in target.lists | link.lists}
        self.step(link, 10 + sum(map(len, lists.values())))
        hidden = "true" if link.says("hidden") or target.says("hidden") else "false"
        joined = Node(target.tag, target.place, target.values | {"targetId": link["id"], "hidden": hidden}, lists)
        self.home[joined] = self.home[target]
        return joined

    def loops(self, node: Node, trail: Sequence[Node]) -> bool:
        if len(trail) > MOST_LINK_DEPTH:
            raise BadInput(
                tr(
                    "{place}: entries and links go deeper than the limit of {limit}",
                    place=node.place,
                    limit=MOST_LINK_DEPTH,
                )
            )
        if found := any(one.place == node.place and one["id"] == node["id"] != "" for one in trail):
            self.cycles[
                tr('{place}: "{name}" links back to itself, and is read once', place=node.place, name=node.name)
            ] = None
        return found

    def each(self, node: Node, *lists: str) -> list[Node]:
        children = node.each(*lists)
        self.step(node, 1 + len(children))
        return [found for child in children if (found := self.followed(child))]

    def options(self, entry: Node) -> list[Node]:
        if entry not in self._options:
            self._options[entry] = self.each(entry, "selectionEntries", "selectionEntryGroups", "entryLinks")
        self.step(entry, len(self._options[entry]))
        return self._options[entry]

    def information(self, entry: Node) -> list[Node]:
        """An entry's profiles and rules."""
        if entry in self._information:
            self.step(entry, len(self._information[entry]))
            return self._information[entry]
        found = self._information[entry] = []
        seen, stack = set(), [(entry, tuple[Node, ...]())]
        while stack:
            group, trail = stack.pop()
            for one in self.each(group, "profiles", "rules", "infoGroups", "infoLinks"):
                # Which of a fighter's profiles is shown depends on his options, and is settled with them.
                if one.tag != "profile" and not self.shown(one, Setting(taken=None)):
                    continue
                if one.tag != "infoGroup":
                    found.append(one)
                elif not self.loops(one, trail) and one not in seen:
                    seen.add(one)
                    stack.append((one, (*trail, one)))
        return found

    def categories(self, entry: Node, setting: Setting) -> dict[str, str]:
        """Names by id. A link's own name serves when the game system is not there."""
        found = {one["entryId"] or one.name: one.name for one in entry.each("categories")}
        for link in entry.each("categoryLinks"):
            found[link["targetId"]] = self._category(link["targetId"], link)
        for one, times in self.modifiers(entry, setting, "category"):
            if times and one["type"] in ("add", "set-primary"):
                found[one["value"]] = self._category(one["value"], one)
            elif times and one["type"] == "remove":
                found.pop(one["value"], None)
        return found

    def _category(self, key: str, near: Node) -> str:
        return _CATEGORIES.get(key) or (self.find(key, near) or near).name

    def holds(self, node: Node, setting: Setting) -> bool | None:
        """Whether the conditions of a modifier are met. None if that depends on the rest of the list."""
        self.step(node, 1 + len(node.each("conditions")))
        verdicts = [met(one, setting) for one in node.each("conditions")]
        verdicts += [self.holds(one, setting) for one in node.each("conditionGroups")]
        decisive = node["type"] == "or"
        return decisive if decisive in verdicts else None if None in verdicts else not decisive

    def _times(self, node: Node, setting: Setting) -> int | None:
        """How often a modifier, or a group of them, applies. None if that depends on the rest of the list."""
        if (verdict := self.holds(node, setting)) is False:
            return 0
        self.step(node, len(node.each("repeats")))
        each = [repeats(one, setting) for one in node.each("repeats")] or [1]
        return sum(filter(None, each)) if verdict and None not in each else None

    def modifiers(self, node: Node, setting: Setting, *fields: str) -> Iterator[tuple[Node, int | None]]:
        """The modifiers of these fields that may apply, each with how often it does, where that is sure."""
        self.step(node, len(node.each("modifiers")))
        for one in node.each("modifiers"):
            if one["field"] in fields and (times := self._times(one, setting)) != 0:
                yield one, times
        for group in node.each("modifierGroups"):
            if (times := self._times(group, setting)) != 0:
                for one, inner in self.modifiers(group, setting, *fields):
                    yield one, times and inner and min(times * inner, MOST_REPEATS)

    def modified(self, node: Node, field: str, value: str, setting: Setting) -> str:
        for one, times in self.modifiers(node, setting, field):
            before, change = number(value or "0"), number(one["value"])
            if times and one["type"] == "set":
                value = one["value"]
            elif times and one["type"] == "append":
                value = f"{value}{one['join'] or ' '}{one['value']}"[:20_000]
            elif times and one["type"] in ("increment", "decrement") and before is not None and change is not None:
                total = before + times * (change if one["type"] == "increment" else -change)
                value = f"{total:f}".rstrip("0").rstrip(".")
        return value

    def named(self, entry: Node, setting: Setting) -> str:
        return Node("", entry.place, {"name": self.modified(entry, "name", entry.name, setting)}).name

    def shown(self, entry: Node, setting: Setting) -> bool:
        """Whether it is offered, or could be in some list."""
        shown = not entry.says("hidden")
        for one, times in self.modifiers(entry, setting, "hidden"):
            shows = not one.says("value")
            shown = shows if times else shown or shows
        return shown

    def refiguring(self, profiles: Sequence[Node]) -> set[str]:
        """The ids that the modifiers of these profiles count."""
        return {one["childId"] for node in profiles for one in self._within(node, *_QUERIES) if is_own(one)}

    def recasting(self, entry: Node) -> set[str]:
        """The ids among its own options that an entry's name, categories or cost depend on."""
        fields = {"name", "category", self._points, *(one["typeId"] for one in entry.each("costs") if in_points(one))}
        return {
            one["childId"]
            for change in entry.each("modifiers", "modifierGroups")
            if any(inner["field"] in fields for inner in self._within(change, "modifier"))
            for one in self._within(change, *_QUERIES)
            if is_own(one) and one["scope"] not in WIDE
        }

    def _within(self, node: Node, *tags: str) -> list[Node]:
        self.step(node, len(inside := list(node.descendants())))
        return [one for one in inside if one.tag in tags]

    def points(self, entry: Node, setting: Setting) -> float:
        costs = [one for one in entry.each("costs") if in_points(one)]
        for one in costs:
            if number(one["value"] or "0") is None:
                raise Unreadable(tr('its cost "{value}" is not a number', value=one["value"][:20]))
        # A link's cost comes last and replaces its target's, but editors give every link a 0.
        value = next((one["value"] for one in reversed(costs) if number(one["value"])), "0")
        return number(self.modified(entry, costs[0]["typeId"] if costs else self._points, value, setting)) or 0

    def least(self, entry: Node, setting: Setting) -> int:
        """How many of it a fighter must take."""
        limits = [
            one
            for one in entry.each("constraints")
            if one["type"] == "min" and counts(one) and (one["scope"] == "parent" or one["scope"] in setting.fighter)
        ]
        self.step(entry, len(entry.each("constraints")))
        values = [self.modified(entry, one["id"], one["value"], setting) for one in limits]
        return int(max([0, *(number(value) or 0 for value in values)]))
