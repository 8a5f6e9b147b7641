"""The armies that a request names or brings, and how one is listed. A guest never reaches the host's cards."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from aarklash.cards import library
from aarklash.cards.armies import Army
from aarklash.cards.army_files import read_army
from aarklash.cards.drafts import Data, read_draft
from aarklash.cards.profiles import Profile
from aarklash.editions.base import Playable
from aarklash.editions.building import Named
from aarklash.editions.lookup import Rules, builder_for, edition_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.folders import home
from aarklash.kernel.naming import named, term
from aarklash.kernel.packs import Pack
from aarklash.packs import army_with
from aarklash.rooms.charter import Denied
from aarklash.web.shared.asking import Chosen
from aarklash.web.wording import page_words


def fighters_with(rules: Rules, *, host: bool) -> dict[str, Profile]:
    """At their printed costs, since an army keeps its copies when a pack is switched off."""
    return library.fighters(own=host) | edition_of(rules).house.fighters


def peoples(rules: Rules, *, host: bool) -> list[Named]:
    """The book's, then those that imports have brought."""
    known, summary = builder_for(rules).peoples(), page_words()["armies.other-people"]
    others = {one.people for one in fighters_with(rules, host=host).values()} - {one.id for one in known}
    return known + [Named(one, term(one, one.replace("-", " ").title()), summary) for one in sorted(others)]


def army_given(given: str | Data, packs: tuple[Pack, ...] = (), *, host: bool) -> Army:
    """The army with an id, or of a draft that has cards. A guest's cannot name the host's pictures."""
    if isinstance(given, str):
        if (path := library.army_files(own=host).get(given)) is None:
            raise Denied("no-such-choice", name=given)
        return army_with(path, packs)
    draft = read_draft(given)
    if not draft.cards and not draft.units:
        raise BadInput(page_words()["armies.no-cards"].format(name=draft.name))
    if not host:
        draft.fighters = {key: replace(one, picture=None) for key, one in draft.fighters.items()}
    return draft.army(host=host)


def army_sent(name: str, data: bytes, edition: Playable | None = None, *, host: bool) -> Army:
    """The army in a file, which may name the fighters of the edition's packs."""
    cards = library.fighters(own=host) | (edition.house.fighters if edition else {})
    return read_army(Path(name), cards, data, library.extras(own=host).values())


def is_starter(path: Path) -> bool:
    return path.parent != home() / "armies"


def roster(edition: Playable, army: Army) -> dict[str, Any]:
    return {
        "name": named(army.name),
        "people": army.people,
        "cost": edition.cost(army),
        "cards": [
            {
                "count": card.count,
                "names": [named(one.name) for one in (card.fighter, *card.staff, *card.crew)],
                "extras": [named(one) for one in card.extras],
            }
            for card in army.cards
        ],
        "warnings": [edition.words().say(warning) for warning in edition.warnings(army)],
    }


def army_line(key: str, army: Army, chosen: Chosen) -> Data:
    edition = edition_of(chosen.rules(army.edition))
    return {"id": key, "edition": army.edition, "points": army.points, "format": army.format, **roster(edition, army)}
