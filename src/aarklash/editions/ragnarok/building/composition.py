"""Who may stand in a Unit, and who may lead it or the army (1.4.5, 1.4.8, 1.5)."""

from collections.abc import Iterator

from aarklash.cards.armies import Card
from aarklash.cards.profiles import RANK_CATEGORY, Profile, Rank, Role, slug
from aarklash.editions.common.building.findings import Finding, crew_problems, servants_needed
from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.common.names import bare_name
from aarklash.editions.ragnarok.building.parade import Parade
from aarklash.editions.ragnarok.muster import is_independent
from aarklash.editions.ragnarok.mystic.familiars import is_familiar
from aarklash.editions.ragnarok.state import Fighter, Unit
from aarklash.editions.ragnarok.units.command import commands
from aarklash.kernel.messages import Message

LEAST_TROOPS = 50
_LIFELESS = ("living-dead", "construct")
# A magician commands these peoples only if he masters one of these paths.
_PATHS_TO_COMMAND = {"acheron": ("necromancy", "circaeus"), "cynwall": ("chronomancy", "solaris")}


def _about(parade: Parade, fighter: Fighter, rule: str, **facts: object) -> Finding:
    return Finding(Message(f"army.{rule}", {"name": fighter.name, **facts}), parade.card_of[fighter.id])


def unit_problems(parade: Parade, unit: Unit) -> Iterator[Finding]:
    members = parade.members(unit)
    # A Leader who is nothing more counts among the troops, and a machine's servants go with their machine.
    rankers = [one for one in members if not is_independent(one.profile)]
    troops = [one for one in rankers if one.profile not in parade.army.cards[parade.card_of[one.id]].crew]
    first, facts = (troops or members)[0], {"unit": unit.name}
    for one in members:
        if one.profile.people != first.profile.people and not is_familiar(one.profile):
            yield _about(parade, one, "unit-people", **facts)
    familiars = [one for one in members if is_familiar(one.profile)]
    if len(familiars) > (
        most := sum(RANK_CATEGORY[one.profile.rank] for one in members if one.profile.pow is not None)
    ):
        yield _about(parade, familiars[-1], "familiars", count=len(familiars), limit=most, **facts)
    if not troops:
        return
    kinds = {(one.profile, frozenset(parade.army.cards[parade.card_of[one.id]].extras)): one for one in troops[::-1]}
    for one in kinds.values():
        if one.id != first.id:
            yield _about(parade, one, "unit-troops", **facts)
    paid = parade.total(rankers) + parade.total([one for one in members if one.leader and one not in rankers])
    if paid < LEAST_TROOPS:
        yield _about(parade, first, "unit-value", cost=paid, limit=LEAST_TROOPS, **facts)
    for one in members:
        if one.independent and not may_accompany(one.profile, first.profile):
            yield _about(parade, one, "unit-rank", **facts)
        if one.leader and any(one.profile.prints(kind) > first.profile.prints(kind) for kind in _LIFELESS):
            yield _about(parade, one, "leader")


def may_accompany(card: Profile, troops: Profile) -> bool:
    return (
        is_mystic(card)
        or is_familiar(card)
        or card.prints("assassin")
        or RANK_CATEGORY[card.rank] >= RANK_CATEGORY[troops.rank]
    )


def may_lead(card: Profile) -> bool:
    if card.role is not None or is_familiar(card) or card.prints("desperate"):
        return False
    if card.prints(*_LIFELESS):
        return is_mystic(card)
    return not is_mystic(card) or card.prints("warrior-mage", "warrior-monk")


def may_bear_the_standard(card: Profile) -> bool:
    return card.role is Role.STANDARD_BEARER and card.rank is Rank.LIVING_LEGEND


def card_problems(card: Card) -> Iterator[Message]:
    facts, needed = {"name": card.fighter.name}, servants_needed(card.fighter)
    if card.leaders and not may_lead(card.fighter):
        yield Message("army.leader", facts)
    if needed and card.count > 1:
        yield Message("army.machine-card", {**facts, "count": card.count})
    yield from crew_problems(card)


def namesakes(parade: Parade) -> list[Fighter]:
    """The Characters who are in the army already. One who was made a Character has no name of his own to repeat."""
    born = {one for one in parade.army.profiles if one.character}
    characters = [one for one in parade.state.fighters if one.profile in born]
    first = {bare_name(one.name): one.id for one in reversed(characters)}
    return [one for one in characters if first[bare_name(one.name)] != one.id]


def unfit_to_command(parade: Parade, fighter: Fighter) -> str | None:
    """The rule that keeps him from being Commander-in-Chief, if any."""
    card, paths = fighter.profile, _PATHS_TO_COMMAND.get(parade.army.people, ())
    if not card.character or not commands(parade, fighter.id):
        return "chief-unfit"
    if parade.is_ally(fighter):
        return "chief-allied"
    mastered = {slug(one).replace("æ", "ae") for one in card.paths}
    return "chief-path" if paths and card.pow is not None and mastered.isdisjoint(paths) else None


def command_problems(parade: Parade) -> Iterator[Finding]:
    named = [parade.of_card[number][0] for number, card in enumerate(parade.army.cards) if card.chief]
    chief = parade.state.camps[0].chief
    if not named and (chief is None or unfit_to_command(parade, parade[chief])):
        yield Finding(Message("army.chief"))
    for one in named:
        if rule := unfit_to_command(parade, one):
            yield _about(parade, one, rule, paths=" or ".join(_PATHS_TO_COMMAND.get(parade.army.people, ())))
    yield from (_about(parade, one, "one-chief") for one in named[1:])
    banners = [one for one in parade.state.fighters if one.army_standard]
    for one in banners:
        if not may_bear_the_standard(one.profile) or one.profile.people != parade.army.people:
            yield _about(parade, one, "army-standard")
    yield from (_about(parade, one, "one-standard") for one in banners[1:])
    yield from (_about(parade, one, "unique") for one in namesakes(parade))
