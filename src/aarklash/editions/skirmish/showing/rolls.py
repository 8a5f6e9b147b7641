"""The muster roll of a skirmish army."""

from collections.abc import Iterator

from aarklash.cards.armies import Army, Card
from aarklash.cards.profiles import Profile
from aarklash.editions.common.summaries import extras_of, printed_rules
from aarklash.editions.rolls import Entry, MusterRoll
from aarklash.editions.skirmish.building.army_rules import parade
from aarklash.editions.skirmish.edition import Skirmish
from aarklash.editions.skirmish.showing.panels import gauge
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.edition import Ruleset


def roll(edition: Skirmish, army: Army) -> MusterRoll:
    table = parade(Ruleset(edition), army, edition.cards.outfit)
    fielded = table.setup.armies[0]
    cards = tuple(tuple(_entries(table, edition, number, card)) for number, card in enumerate(fielded.cards))
    return MusterRoll(fielded, edition.cost(army), cards, tuple(map(edition.words().say, edition.warnings(army))))


def _entries(table: Table, edition: Skirmish, number: int, card: Card) -> Iterator[Entry]:
    reader = edition.cards
    parts = [""] * card.count + ["staff"] * len(card.staff) + ["crew"] * len(card.crew)
    alike: dict[tuple[str, Profile], list[int]] = {}
    for part, one in zip(parts, (one for one in table.state.fighters if one.card == number), strict=True):
        alike.setdefault((part, one.profile), []).append(one.id)
    for (part, profile), fighters in alike.items():
        rules, extras = printed_rules(table.ruleset, reader, profile), extras_of(table.ruleset, reader, card)
        cost = sum(map(table.cost, fighters))
        yield Entry(profile, len(fighters), part, cost, *rules, () if part else extras, gauge(table, fighters[0]))
