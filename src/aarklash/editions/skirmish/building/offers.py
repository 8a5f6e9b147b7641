"""What a fighter may take. Each card is tried on him, so the offers can never disagree with the check."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from aarklash.cards.armies import Army
from aarklash.cards.extras import Extra, Kind
from aarklash.editions.building import Offer, give
from aarklash.editions.common.building.eligibility import card_problems
from aarklash.editions.common.building.findings import rule_of, waived
from aarklash.editions.common.names import goes_by, key_of
from aarklash.editions.common.reader import IN_COPIES
from aarklash.editions.skirmish.building.army_rules import fighter_problems, parade
from aarklash.editions.skirmish.edition import Skirmish
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.effects import Borne


def offers(
    edition: Skirmish, ruleset: Ruleset, army: Army, index: int, cards: Iterable[tuple[Extra, bool]]
) -> Iterator[Offer]:
    """Each of `cards` comes with whether it is the book's."""
    army = edition.converter.army(army)
    card, reader, off = army.cards[index], edition.cards, waived(army) | edition.army_rules_lacked
    # The army's quotas go to those who come first, so he is tried last.
    table = parade(ruleset, replace(army, cards=(*army.cards[:index], *army.cards[index + 1 :], card)), reader.outfit)
    first = len(table.state.fighters) - len(card.profiles)
    him = first + card.count - 1
    before, price = list(fighter_problems(table, him, card)), table.cost(him)
    held = reader.listed(card)
    # Only artefacts that play, such as potions, are ever worth having twice.
    once = [(one, effect) for one, effect in held if effect is None or one.kind is not Kind.ARTEFACT]
    once = [(one, effect) for one, effect in once if effect is None or IN_COPIES not in effect.tags]
    taken = {(one.kind, key_of(one.name)) for one, _ in once}
    learnt = {effect.id for _, effect in once if effect}
    bare, paid = reader.outfit(table[him].profile, card)
    dues = table[him].extras - paid

    def wear(effects: tuple[Borne, ...]) -> None:
        for one in range(first, him + 1):
            if table[one].effects != effects:
                table.bear(one, effects)

    for extra, in_book in cards:
        name, effect = (extra.kind, key_of(extra.name)), reader.plays(extra)
        if name in taken or (effect and effect.id in learnt):
            continue
        if effect and effect.kind == "innate":
            continue
        if effect and effect.bearers and "bearer" not in off and not goes_by(card.fighter, effect.bearers):
            continue
        # Most cards fail on their own figures, which are quick to try.
        if in_book or effect is None:
            wear(bare)
            if any(rule_of(one) not in off for one in card_problems(table, him, extra)):
                continue
        trial = give(card, extra, copied=effect is None or not in_book)
        effects, cost = reader.outfit(table[him].profile, trial)
        wear(effects)
        if all(one in before or rule_of(one) in off for one in fighter_problems(table, him, trial)):
            table.update(him, extras=cost + dues)
            taken.add(name)
            facts = (table.cost(him) - price, bool(effect or extra.gives), in_book, extra)
            yield Offer(extra.kind, extra.name, *facts, effect.name if effect else "")
