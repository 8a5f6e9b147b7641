"""What the builder asks of each card: the figures and profiles that the book leaves to it."""

from collections.abc import Iterator

from aarklash.editions.building import Asked
from aarklash.editions.common.asks import Ask, AskProfile
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.messages import Message


def asked(table: Table, number: int) -> tuple[Asked, ...]:
    """Of one card of an army on parade."""
    card, effects = table.setup.armies[0].cards[number], table.ruleset.edition_effects
    him = next(one for one in table.state.fighters if one.card == number)
    figures, summons, found = dict(card.figures), dict(card.summons), dict[str, Asked]()
    for effect in (effects[one.effect] for one in (*him.effects, *table.ruleset.kit(him.effects).held)):
        for ask in effect.asks:
            head = (ask.key, ask.label, effect.name)
            if isinstance(ask, AskProfile):
                found[ask.key] = Asked(*head, ask.default.name, ask.key in summons, people=ask.default.people)
            elif isinstance(ask, Ask):
                found[ask.key] = Asked(*head, f"{ask.default:g}", ask.key in figures, (ask.least, ask.most))
    return tuple(found.values())


def doubts(table: Table, number: int) -> Iterator[Message]:
    """What a card has not given, what it gives out of range, and what it gives that nothing asks for."""
    card, asks = table.setup.armies[0].cards[number], asked(table, number)
    figures, name = dict(card.figures), card.fighter.name
    for one in asks:
        facts = {"name": name, "what": one.what, "label": one.label, "key": one.key, "default": one.default}
        if not one.given:
            yield Message("army.stand-in" if one.span else "army.stand-in-profile", facts)
        elif one.span and not one.span[0] <= figures[one.key] <= one.span[1]:
            yield Message("army.figure-span", facts | {"least": f"{one.span[0]:g}", "most": f"{one.span[1]:g}"})
    for given, wanted in ((card.figures, True), (card.summons, False)):
        keys = [one.key for one in asks if bool(one.span) is wanted]
        for key in (key for key, _ in given if key not in keys):
            yield Message("army.unasked", {"name": name, "key": key, "hint": did_you_mean(key, keys)})
