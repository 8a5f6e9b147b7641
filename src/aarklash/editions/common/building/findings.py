"""What is found wrong with an army, and which of its rules are switched off."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aarklash.cards.armies import Army, Card
from aarklash.cards.profiles import Profile, slug
from aarklash.kernel.messages import Message

# The rules that go with the third edition's own artefacts, virtues and tournaments.
APPENDIX_RULES = frozenset(
    """
    has-ability one-of-a-kind runes relic-twice for-iconoclasts theogonal penitence consecrated consecrations inquisitor
    forbidden tournament-miniatures tournament-fighter tournament-characters tournament-allies faction-people
    """.split()  # noqa: SIM905
)


class Share(NamedTuple):
    used: int
    limit: int
    least: int


class Finding(NamedTuple):
    message: Message
    card: int | None = None


def rule_of(message: Message) -> str:
    return message.id.removeprefix("army.")


def waived(army: Army) -> set[str]:
    return set(map(slug, army.waived))


def unwaived(found: Iterable[Finding], *armies: Army) -> list[Message]:
    off = {rule for army in armies for rule in waived(army)}
    return list({repr(one.message): one.message for one in found if rule_of(one.message) not in off}.values())


def servants_needed(profile: Profile) -> int:
    return profile.machine.crew if profile.machine else 0


def crew_problems(card: Card) -> Iterator[Message]:
    facts, needed = {"name": card.fighter.name}, servants_needed(card.fighter)
    if card.crew and not needed:
        yield Message("army.crew", facts)
    if (count := sum(one.machine is None for one in card.crew)) < needed:
        yield Message("army.servants", {**facts, "count": count, "limit": needed})
    yield from (Message("army.machine-as-crew", {**facts, "what": one.name}) for one in card.crew if one.machine)
