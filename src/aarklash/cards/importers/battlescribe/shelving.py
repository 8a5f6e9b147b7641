"""Giving ids to the cards of some catalogues, beside those of the catalogues that were imported before."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from aarklash.cards.extras import Extra
from aarklash.cards.importers.battlescribe.reading import Reading
from aarklash.cards.importers.battlescribe.trees import Tree
from aarklash.cards.importers.battlescribe.words import untagged
from aarklash.cards.profiles import Profile, slug
from aarklash.kernel.language import tr

MOST_BEARERS = 2000


@dataclass
class Takers:
    """Who may take an extra, gathered from every way that leads to it."""

    bearers: dict[str, None] = field(default_factory=dict)
    peoples: dict[str, None] = field(default_factory=dict)
    paths: dict[str, None] = field(default_factory=dict)
    anyone: bool = False


def prefix_of(tree: Tree) -> str:
    """What the ids of a catalogue's cards begin with, after the source."""
    return "common" if tree.root.tag == "gameSystem" else slug(untagged(tree.root.name))[:40] or "catalogue"


def shelve(
    trees: Sequence[Tree],
    fighters: Iterable[tuple[Tree, Profile]],
    extras: dict[tuple[Tree, Extra], Takers],
    reading: Reading,
) -> None:
    """An id is "source/catalogue.card", so that a catalogue replaces only its own cards."""
    haul, knowledge = reading.haul, reading.knowledge
    starts, counts = {tree: f"{haul.source}/{prefix_of(tree)}" for tree in trees}, Counter[tuple[type, str]]()
    fresh = {start: tree for tree, start in starts.items()}

    def kept(cards: Mapping[str, Any]) -> dict[str, Any]:
        ours = (key for key in cards if key.startswith(f"{haul.source}/"))
        return {key: cards[key] for key in ours if key.partition(".")[0] not in fresh}

    def key_of(tree: Tree, card: Profile | Extra) -> str:
        key = f"{starts[tree]}.{slug(card.name)[:80] or 'card'}"
        counts[type(card), key] += 1
        return key if counts[type(card), key] == 1 else f"{key}.{counts[type(card), key]}"

    haul.fighters, haul.extras = kept(knowledge.fighters), kept(knowledge.extras)
    if haul.fighters:
        haul.warnings.append(
            tr(
                "{title}: the count includes {count} {count:fighter|fighters} of earlier catalogues",
                title=haul.title,
                count=len(haul.fighters),
            )
        )
    # What the game system offers to the earlier catalogues' fighters stays theirs.
    staying = {one.name for one in haul.fighters.values()}
    for key, one in knowledge.extras.items():
        if (home := fresh.get(key.partition(".")[0])) and (names := [name for name in one.bearers if name in staying]):
            extras.setdefault((home, replace(one, bearers=())), Takers()).bearers.update(dict.fromkeys(names))
    haul.fighters |= {key_of(tree, card): card for tree, card in fighters}
    owned = {(extra.kind, extra.name) for (_, extra), takers in extras.items() if takers.bearers}
    for (tree, extra), takers in sorted(extras.items(), key=lambda item: (item[0][1].name, item[0][1].cost or 0)):
        if takers == Takers() and (extra.kind, extra.name) in owned:
            continue
        # A spell of a path is open to all who know the path, even if it is some fighter's own too.
        common = takers.anyone or takers.paths or takers.peoples or len(takers.bearers) > MOST_BEARERS
        haul.extras[key_of(tree, extra)] = replace(
            extra,
            bearers=() if common else tuple(sorted(takers.bearers)),
            peoples=tuple(takers.peoples),
            paths=() if takers.anyone else tuple(takers.paths),
        )
