"""BattleScribe and New Recruit: catalogues as cards of the library, and rosters as armies."""

from collections.abc import Sequence

from aarklash.cards.importers.battlescribe.catalogues import Catalogues
from aarklash.cards.importers.battlescribe.conditions import number
from aarklash.cards.importers.battlescribe.fighters import has_our_figures
from aarklash.cards.importers.battlescribe.links import Links
from aarklash.cards.importers.battlescribe.reading import Reading
from aarklash.cards.importers.battlescribe.rosters import Roster
from aarklash.cards.importers.battlescribe.trees import Tree, trees_in
from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.haul import Haul, Knowledge, Skipped, source_for
from aarklash.cards.profiles import slug
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

# A catalogue gives only the id of its game system.
_SYSTEMS = {"5fd679b4-a5a1-6c30-3721-e2bf973a23b8": "Confrontation [C5]"}


def read(files: Sequence[File], knowledge: Knowledge) -> Haul | None:
    """None if these files are not of this kind."""
    if not (trees := trees_in(files)):
        return None
    systems: dict[str, list[Tree]] = {}
    for tree in trees:
        systems.setdefault(tree.root["id" if tree.root.tag == "gameSystem" else "gameSystemId"], []).append(tree)
    games = {key: _game(key, found) for key, found in systems.items()}
    ours = [key for key, found in systems.items() if _is_confrontation(games[key], found)]
    refused = [
        Skipped(tree.root.name or tree.file.name, _refusal(tree, games[key], ours=key in ours))
        for key, found in systems.items()
        for tree in found
        if key not in ours[:1]
    ]
    if not ours:
        raise BadInput(refused[0].reason)
    title = games[ours[0]] or "Confrontation"
    haul = Haul(source_for(slug(title) or "battlescribe", 60), title, skipped=refused)
    trees = _latest(systems[ours[0]], haul)
    reading = Reading(haul, knowledge, Links(trees))
    if catalogues := [tree for tree in trees if tree.root.tag != "roster"]:
        Catalogues(catalogues, reading).read()
    haul.armies = [Roster(tree, reading).army() for tree in trees if tree.root.tag == "roster"]
    if not (haul.fighters or haul.extras or haul.armies):
        causes = "".join(f"; {one.reason}" for one in haul.skipped[:3])
        raise BadInput(
            tr(
                "{place}: holds no fighter or other card that can be read{causes}",
                place=trees[0].file.place,
                causes=causes,
            )
        )
    return reading.finished()


def _game(key: str, trees: Sequence[Tree]) -> str:
    names = (tree.root.name if tree.root.tag == "gameSystem" else tree.root["gameSystemName"][:150] for tree in trees)
    return _SYSTEMS.get(key) or next(filter(None, names), "")


def _is_confrontation(game: str, trees: Sequence[Tree]) -> bool:
    if "confrontation" in slug(game) or (not game and any("confrontation" in slug(one.root.name) for one in trees)):
        return True
    return any(has_our_figures(node) for tree in trees for node in tree.root.descendants())


def _refusal(tree: Tree, game: str, *, ours: bool) -> str:
    if ours:
        return tr(
            "{place}: it is for {game}; import each game system by itself",
            place=tree.file.place,
            game=game or tr("another game system"),
        )
    kind = {"gameSystem": tr("game system"), "catalogue": tr("catalogue"), "roster": tr("roster")}[tree.root.tag]
    whose = (
        tr("for {game}", game=game)
        if game
        else tr(
            '"{name}", for the game system {gameSystemId}',
            name=tree.root.name,
            gameSystemId=tree.root["gameSystemId"][:40] or "?",
        )
    )
    return tr("{place}: not Confrontation: this {kind} is {whose}", place=tree.file.place, kind=kind, whose=whose)


def _latest(trees: Sequence[Tree], haul: Haul) -> list[Tree]:
    """BattleScribe's data folder keeps backups, and a download may hold a catalogue both zipped and not."""
    latest: dict[object, Tree] = {}
    for tree in sorted(trees, key=lambda tree: -(number(tree.root["revision"]) or 0)):
        root = tree.root
        first = latest.setdefault(tree if root.tag == "roster" else (root["id"], root.name), tree)
        if first is not tree:
            haul.skipped.append(
                Skipped(
                    root.name, tr("{place}: {file} is the same or newer", place=tree.file.place, file=first.file.place)
                )
            )
    kept = set(latest.values())
    return [tree for tree in trees if tree in kept]
