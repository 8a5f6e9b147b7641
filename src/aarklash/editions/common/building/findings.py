"""What is found wrong with an army, and which of its rules are switched off."""

from collections.abc import Iterable
from typing import NamedTuple

from aarklash.cards.armies import Army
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
