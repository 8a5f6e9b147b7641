"""The muster roll of an army of Units, with what the book's conscription sheet notes."""

from collections.abc import Iterator

from aarklash.cards.armies import Army
from aarklash.cards.profiles import Profile
from aarklash.editions.common.summaries import extras_of, printed_rules
from aarklash.editions.ragnarok.building.builder import UnitBuilder
from aarklash.editions.ragnarok.building.parade import Parade
from aarklash.editions.ragnarok.state import Fighter
from aarklash.editions.ragnarok.units.measures import combat_dice, wound_levels
from aarklash.editions.rolls import Entry, MusterRoll


def muster_roll(builder: UnitBuilder, army: Army) -> MusterRoll:
    parade = builder.parade(army)
    cards = tuple(tuple(_entries(parade, builder, number)) for number in range(len(army.cards)))
    warnings = tuple(map(parade.edition.words().say, builder.warnings(army)))
    return MusterRoll(parade.army, sum(parade.costs), cards, warnings, parade.facts())


def _posts(parade: Parade, me: Fighter) -> tuple[str, ...]:
    held = {"chief": parade.state.camps[0].chief == me.id, "leader": me.leader, "army-standard": me.army_standard}
    return tuple(parade.edition.wording[f"army-post.{post}"] for post, his in held.items() if his)


def _entries(parade: Parade, builder: UnitBuilder, number: int) -> Iterator[Entry]:
    card, reader = parade.army.cards[number], parade.edition.cards
    parts = [""] * card.count + ["staff"] * len(card.staff) + ["crew"] * len(card.crew)
    alike: dict[tuple[str, Profile, tuple[str, ...]], list[Fighter]] = {}
    # The troops come before their Leaders.
    for part, one in sorted(zip(parts, parade.of_card[number], strict=True), key=lambda x: (bool(x[0]), x[1].leader)):
        alike.setdefault((part, one.profile, _posts(parade, one)), []).append(one)
    for (part, profile, posts), fighters in alike.items():
        by_right, unknown, rules = printed_rules(parade.ruleset, reader, profile)
        extras = () if part else extras_of(parade.ruleset, reader, card, builder.cards)
        levels, dice = wound_levels(parade, fighters[0].id), combat_dice(parade, fighters[0].id)
        yield Entry(
            profile, len(fighters), part, parade.total(fighters), by_right, unknown, rules, extras, levels, posts, dice
        )
