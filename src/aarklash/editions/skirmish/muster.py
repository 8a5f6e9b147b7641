"""From two armies to the fighters of a game."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from aarklash.cards.affiliations import gifted
from aarklash.cards.armies import Card
from aarklash.cards.profiles import Profile
from aarklash.editions.skirmish.state import Fighter, Setup
from aarklash.kernel.effects import Borne


def muster(
    setup: Setup,
    outfit: Callable[[Profile, Card | None], tuple[tuple[Borne, ...], int]],
    reprinted: Callable[[Profile, tuple[Borne, ...]], Profile] | None = None,
) -> tuple[Fighter, ...]:
    """Fighters and cards are numbered through both armies, and so are namesakes: each has a name of his own.

    `outfit` gives a fighter's effects and the cost of his extras. Those of a card are not for its staff or its crew.
    """
    cards = [(seat, card) for seat, army in enumerate(setup.armies) for card in army.cards]
    namesakes = Counter(profile.name for _, card in cards for profile in card.profiles)
    seen: Counter[str] = Counter()
    fighters: list[Fighter] = []
    for number, (seat, card) in enumerate(cards):
        for place, profile in enumerate(card.profiles):
            seen[profile.name] += 1
            name = f"{profile.name} {seen[profile.name]}" if namesakes[profile.name] > 1 else profile.name
            own, bond = card if place < card.count else None, setup.armies[seat].affiliation
            played = gifted(profile, (bond.gifts(profile) if bond else ()) + (own.gifts if own else ()))
            effects, extras = outfit(played, own)
            if reprinted and (anew := reprinted(played, effects)) is not played:
                played, effects = anew, outfit(anew, own)[0]
            extras += bond.dues(profile) if bond else 0
            fighters.append(Fighter(len(fighters), seat, number, name, played, effects, extras=extras))
    return tuple(fighters)


def under(options: Sequence[str], fighter: Fighter) -> Fighter:
    """Every fighter knows the game's optional rules, so that their `ready` pieces work on him."""
    return replace(fighter, effects=(*fighter.effects, *(Borne(one, known=True) for one in options)))
