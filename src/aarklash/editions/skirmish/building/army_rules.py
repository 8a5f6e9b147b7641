"""The limits on an army (chapters 8 and 12, and the tournament rules)."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import ceil
from typing import cast

from aarklash.cards.armies import Army, Card
from aarklash.cards.extras import Extra, Kind
from aarklash.cards.profiles import RANK_CATEGORY, Profile
from aarklash.editions.base import Playable
from aarklash.editions.common.assembly import Assembled
from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.common.building.alliances import PATH_OF, allied
from aarklash.editions.common.building.army_hooks import TOURNAMENT, Limit, format_of
from aarklash.editions.common.building.eligibility import card_problems
from aarklash.editions.common.building.findings import Finding, Share, crew_problems, rule_of, servants_needed, unwaived
from aarklash.editions.common.names import bare_name
from aarklash.editions.skirmish.building.forbidden import is_forbidden
from aarklash.editions.skirmish.building.learning import miracle_problems, spell_problems
from aarklash.editions.skirmish.building.membership import army_value, is_ally
from aarklash.editions.skirmish.muster import muster, under
from aarklash.editions.skirmish.rules.scenarios import book_scenarios
from aarklash.editions.skirmish.state import Setup, State
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import Message
from aarklash.kernel.readings import varies

MOST_ON_A_CARD = 3
_DEAREST_IN_A_TOURNAMENT = 200
_LEAST_IN_A_TOURNAMENT = {"contingent": 4, "characters": 80}
# Unique, though they are no Characters (chapter 2).
_UNIQUE_BEASTS = ("baronsamedi", "korgan", "lekorgan", "sinshera")
_GROUND = Battlefield(name="Parade ground")
_SCENARIO = book_scenarios(_GROUND)[0]


def parade(
    ruleset: Ruleset,
    army: Army,
    outfit: Callable[[Profile, Card | None], tuple[tuple[Borne, ...], int]],
    options: Sequence[str] = (),
) -> Table:
    """An army alone in seat 0, undeployed, so that its effects can have their say on its limits and its cost."""
    army = cast(Playable, ruleset.edition).converter.army(army)
    setup = Setup((army, army), _GROUND, _SCENARIO, options=tuple(options))
    reprinted = cast(Assembled, ruleset.edition).cards.reprinted
    fighters = [one for one in muster(setup, outfit, reprinted) if one.seat == 0]
    return Table(ruleset, setup, State(fighters=tuple(under(options, one) if options else one for one in fighters)))


def on_parade(table: Table) -> bool:
    return table.setup.battlefield is _GROUND


def problems(table: Table) -> Iterator[Message]:
    """What is illegal about an army on parade, but for the rules that its players have switched off."""
    army, formats = table.setup.armies[0], table.edition.army_formats
    if format_of(army) not in formats:
        yield Message("army.unknown-format", {"what": army.format, "known": ", ".join(formats)})
    yield from unwaived(findings(table), army)


def findings(table: Table) -> list[Finding]:
    """Every rule that is broken, waived or not. The fighters of one card have their problems told once."""
    army, fighters = table.setup.armies[0], table.state.fighters
    found = [*composition(table), *_namesakes(army)]
    found += [Finding(message, number) for number, card in enumerate(army.cards) for message in _card(table, card)]
    found += _allies(table)
    if (bond := army.affiliation) and bond.edition and bond.people != army.people:
        found.append(Finding(Message("army.faction-people", {"what": bond.name, "people": bond.people})))
    if format_of(army) == TOURNAMENT:
        found += _tournament(table)
    owners = [card if place < card.count else None for card in army.cards for place in range(len(card.profiles))]
    for one, card in zip(fighters, owners, strict=True):
        found += [Finding(message, one.card) for message in fighter_problems(table, one.id, card)]
    return list({repr(one): one for one in found if applies(table, one.message)}.values())


def applies(table: Table, problem: Message) -> bool:
    return rule_of(problem) not in table.edition.army_rules_lacked


@varies
def composition(table: Table) -> Iterator[Finding]:
    """What is wrong with the army as a whole."""
    return map(Finding, _over_shares(table))


@varies
def against(table: Table, rival: Table) -> Iterator[Finding]:
    """What is wrong with a game between two armies on parade."""
    return iter(())


@varies
def most_on_a_card(table: Table, profile: Profile) -> int:
    return MOST_ON_A_CARD


def as_the_card_says(table: Table, profile: Profile) -> int:
    return profile.per_card or MOST_ON_A_CARD


@varies
def may_ally(table: Table, fighter: int) -> bool:
    return allied(table.setup.armies[0].people, table[fighter].profile.people)


@varies
def shares(table: Table) -> dict[str, Share]:
    """Each quota, under the id of its rule."""
    army, fighters, limit = table.setup.armies[0], table.state.fighters, army_value(table)
    costs = [table.cost(one.id) for one in fighters]
    found = {"points": (sum(costs), limit), "contingent": (len(fighters), 5 * ceil(limit / 100))}
    machines = [
        one
        for one in fighters
        if table.modify(Limit.MACHINE, one.id, bool(one.profile.machine or army.cards[one.card].fighter.machine))
    ]
    for rule, percent, members in (
        ("characters", 50, [one for one in fighters if one.profile.character]),
        ("machines", 30, machines),
        ("allies", 30, [one for one in fighters if is_ally(table, one.id)]),
    ):
        found[rule] = (sum(costs[one.id] for one in members), limit * percent // 100)
    least = _LEAST_IN_A_TOURNAMENT if format_of(army) == TOURNAMENT else {}
    return {rule: Share(*share, least.get(rule, 0)) for rule, share in found.items()}


def _over_shares(table: Table) -> Iterator[Message]:
    for rule, (used, limit, least) in shares(table).items():
        facts = {"count" if rule == "contingent" else "cost": used}
        if used > limit:
            yield Message(f"army.{rule}", {**facts, "limit": limit})
        if used < least:
            short = "army.tournament-miniatures" if rule == "contingent" else "army.tournament-characters"
            yield Message(short, {**facts, "limit": least})


def _namesakes(army: Army) -> Iterator[Finding]:
    seen = set()
    for number, card in enumerate(army.cards):
        for one in card.profiles:
            if one.character or bare_name(one.name.partition(",")[0]) in _UNIQUE_BEASTS:
                if bare_name(one.name) in seen:
                    yield Finding(Message("army.unique", {"name": one.name}), number)
                seen.add(bare_name(one.name))


def _card(table: Table, card: Card) -> Iterator[Message]:
    facts, needed = {"name": card.fighter.name}, servants_needed(card.fighter)
    if card.count > (most := 1 if needed else most_on_a_card(table, card.fighter)):
        yield Message("army.machine-card" if needed else "army.card", {**facts, "count": card.count, "limit": most})
    if card.staff and not _is_war_staff(card):
        yield Message("army.war-staff", facts)
    yield from crew_problems(card)


def _allies(table: Table) -> Iterator[Finding]:
    """Of a people that is not in the book, nothing is known."""
    host = table.setup.armies[0].people
    guests = [one for one in table.state.fighters if not table.modify(Limit.WELCOME, one.id, False)]
    guests = [one for one in guests if one.profile.people in PATH_OF and host in PATH_OF]
    for one in guests:
        if not may_ally(table, one.id):
            yield Finding(
                Message("army.not-allied", {"name": one.profile.name, "people": one.profile.people}), one.card
            )
    friends = {one.profile.people for one in guests if allied(host, one.profile.people)}
    for people, other in combinations(sorted(friends), 2):
        if not allied(people, other):
            yield Finding(Message("army.allies-at-odds", {"people": people, "other": other}))


def _tournament(table: Table) -> Iterator[Finding]:
    for one in table.state.fighters:
        card = one.profile
        if card.cost > _DEAREST_IN_A_TOURNAMENT:
            facts = {"name": card.name, "cost": card.cost, "limit": _DEAREST_IN_A_TOURNAMENT}
            yield Finding(Message("army.tournament-fighter", facts), one.card)
        if is_ally(table, one.id) and not table.modify(Limit.GUEST, one.id, False):
            yield Finding(Message("army.tournament-allies", {"name": card.name, "people": card.people}), one.card)


def fighter_problems(table: Table, fighter: int, card: Card | None) -> Iterator[Message]:
    """What is illegal about one fighter, who has the extras of this card."""
    reader = table.edition.cards
    listed = reader.listed(card) if card else []
    unenforced: list[Extra] = [one for one, effect in listed if effect is None]
    profile = table[fighter].profile
    yield from spell_problems(table, fighter, unenforced)
    yield from miracle_problems(table, fighter, unenforced)
    most = table.modify(Limit.MOST_CARRIED, fighter, RANK_CATEGORY[profile.rank])
    count = table.modify(Limit.CARRIED, fighter, sum(one.kind is Kind.ARTEFACT for one in unenforced))
    if count > most:
        yield Message("army.artefacts", {"name": profile.name, "count": count, "limit": most})
    yield from table.modify(Limit.OBJECTIONS, fighter, ())
    for one in unenforced:
        yield from _unenforced(table, fighter, one)
    virtues = [one for one, _ in listed if one.kind is Kind.VIRTUE]
    if len(virtues) > RANK_CATEGORY[profile.rank]:
        yield from (
            Message("army.virtues", {"name": profile.name, "what": one.name}) for one in virtues if one in unenforced
        )
    for one in reader.refused(profile, card) if card else ():
        yield Message("army.inalterable", {"name": profile.name, "what": one.name})


def _unenforced(table: Table, fighter: int, extra: Extra) -> Iterator[Message]:
    profile = table[fighter].profile
    facts = {"name": profile.name, "what": extra.name}
    if is_forbidden(extra):
        yield Message("army.forbidden", facts)
    if extra.kind not in (Kind.SPELL, Kind.MIRACLE):
        yield from card_problems(table, fighter, extra)
    # Troops may have an artefact whose card names them.
    if (
        extra.kind is Kind.ARTEFACT
        and not extra.bearers
        and not table.modify(Limit.MAY_CARRY, fighter, profile.character)
    ):
        yield Message("army.for-characters", facts)


def _is_war_staff(card: Card) -> bool:
    roles = [one.role for one in card.profiles]
    return roles[0] is None and len(set(roles)) == len(roles) and all(one.prints("leadership") for one in card.profiles)
