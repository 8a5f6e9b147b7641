"""Which spells, rituals, miracles, communions and objects a fighter may have (5.4, 7.3.1, appendices 2 and 3)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from aarklash.cards.armies import Card
from aarklash.cards.extras import Extra
from aarklash.cards.profiles import RANK_CATEGORY, Profile
from aarklash.editions.common.building.alliances import FORBIDDEN_ELEMENTS
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.building.eligibility import card_problems, too_low
from aarklash.editions.common.names import key_of
from aarklash.editions.ragnarok.building.forbidden import is_forbidden
from aarklash.editions.ragnarok.building.parade import Parade
from aarklash.editions.ragnarok.state import Fighter
from aarklash.kernel.messages import Message

# The book forbids no Element to the orcs.
_FORBIDDEN_ELEMENTS = FORBIDDEN_ELEMENTS | {"bran-o-kor": ()}
# A fact on the card of an artefact.
ALSO_FOR_LEADERS = ("also for", "a Leader who is a Warrior-mage or a Warrior-monk")
Book = Mapping[str, Extra]


class Held(NamedTuple):
    """The figures of a card that he has, and what sort of card it is, such as "ritual"."""

    card: Extra
    sort: str


def held_by(parade: Parade, book: Book, card: Card) -> list[Held]:
    """One that the table plays has the book's figures. A card of a special sort says so among its facts."""
    cards = [book.get(effect.id, copy) if effect else copy for copy, effect in parade.edition.cards.listed(card)]
    sorts = [{key_of(text) for _, text in one.facts} & {"ritual", "communion", "experience"} for one in cards]
    return [Held(one, min(sort, default=one.kind.value)) for one, sort in zip(cards, sorts, strict=True)]


def belonging_problems(parade: Parade, me: Fighter, held: Sequence[Held], *, namesake: bool) -> Iterator[Message]:
    card = me.profile
    for element in _FORBIDDEN_ELEMENTS.get(card.people, ()):
        if element in map(key_of, card.elements):
            yield Message("army.forbidden-element", {"name": card.name, "element": element})
    yield from parade.modify(Limit.OBJECTIONS, me.id, ())
    for one, sort in held:
        facts = {"name": card.name, "what": one.name}
        yield from card_problems(parade, me.id, one)
        if is_forbidden(one.name):
            yield Message("army.forbidden", facts)
        if namesake and one.bearers:
            yield Message("army.bearer", facts)
        if sort in ("artefact", "experience") and not (one.bearers or card.character or _as_a_leader(me, one)):
            yield Message("army.for-characters", facts)
        # A communion's Aspects are those of its whole conclave.
        if sort != "communion" and card.aspects and too_low(card.aspects, one.aspects):
            yield Message("army.aspects", facts)
        if sort == "miracle" and card.prints("warrior-monk") and not _of_his_cult(card, one):
            yield Message("army.cult", facts)
    yield from _too_many(card, held)


def _as_a_leader(me: Fighter, artefact: Extra) -> bool:
    return ALSO_FOR_LEADERS in artefact.facts and me.leader and me.profile.prints("warrior-mage", "warrior-monk")


def _of_his_cult(card: Profile, miracle: Extra) -> bool:
    return not miracle.paths or not {"universal", key_of(card.cult or "")}.isdisjoint(map(key_of, miracle.paths))


def _too_many(card: Profile, held: Sequence[Held]) -> Iterator[Message]:
    sorts, rank = [one.sort for one in held], RANK_CATEGORY[card.rank]
    intensity = sum(one.card.intensity for one in held if one.sort == "spell")
    limits = {
        "artefacts": (sorts.count("artefact"), rank),
        "rituals": (sorts.count("ritual"), rank + 1),
        "communions": (sorts.count("communion"), rank + 1),
        "intensity": (intensity * (card.pow is not None), (card.pow or 0) * (1 if card.prints("warrior-mage") else 2)),
        "one-miracle": (sorts.count("miracle") * card.prints("warrior-monk"), 1),
    }
    for rule, (count, limit) in limits.items():
        if count > limit:
            yield Message(f"army.{rule}", {"name": card.name, "count": count, "limit": limit})
