"""From two armies to the Units and fighters of a battle."""

from collections import Counter
from collections.abc import Callable

from aarklash.cards.armies import Army, Card
from aarklash.cards.profiles import Profile
from aarklash.editions.ragnarok.command import successor
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.measures import CHARACTER_LEADERS_PRICE, LEADERS_PRICE, is_mystic
from aarklash.editions.ragnarok.ranks import usual_front
from aarklash.editions.ragnarok.state import Fighter, Shape, Unit
from aarklash.editions.ragnarok.states import LEADER, set_shape
from aarklash.kernel.effects import Borne

Outfit = Callable[[Profile, Card | None], tuple[tuple[Borne, ...], int]]
ARMY_STANDARDS_PRICE = 10


def is_independent(card: Profile) -> bool:
    return card.character or card.role is not None or is_mystic(card) or card.prints("leadership")


def cards_by_unit(army: Army) -> list[list[Card]]:
    """A card that names no Unit, as in an army made for a skirmish, is a Unit by itself."""
    units: list[list[Card]] = [[] for _ in army.units]
    for card in army.cards:
        if card.unit is None:
            units.append([card])
        else:
            units[card.unit].append(card)
    return units


def muster(field: Field, outfit: Outfit) -> None:
    """Fill an empty field. Every fighter knows the game's optional rules, so that their `ready` pieces work on him."""
    options = tuple(Borne(one, known=True) for one in field.setup.options)
    fighters: list[Fighter] = []
    named: Counter[str] = Counter()
    for seat, army in enumerate(field.setup.armies):
        for number, cards in enumerate(cards_by_unit(army)):
            if not cards:
                continue
            plan = army.units[number] if number < len(army.units) else None
            name = (plan and plan.name) or cards[0].fighter.name
            named[name] += 1
            unit = field.enlist(Unit(0, seat, f"{name} {named[name]}" if named[name] > 1 else name, ()))
            first = len(fighters)
            for card in cards:
                if card.chief:
                    field.update_camp(seat, chief=len(fighters))
                for place, profile in enumerate(card.profiles):
                    fighters.append(_fighter(len(fighters), seat, unit, card, place, profile, outfit, options))
            own = sorted(fighters[first:], key=lambda one: (one.independent, one.id))
            field.update_unit(unit, members=tuple(one.id for one in own))
            front = (plan and plan.front) or usual_front(len(own), marksmen=own[0].profile.marksman)
            set_shape(field, unit, Shape(front, plan is not None and plan.scattered))
    field.state.fighters = tuple(fighters)
    field.state.radiant = tuple(one.id for one in fighters if field.kit(one.id).auras)
    for seat, camp in enumerate(field.state.camps):
        if camp.chief is None:
            field.update_camp(seat, chief=successor(field, seat, characters=True)[0])


def _fighter(
    number: int, seat: int, unit: int, card: Card, place: int, profile: Profile, outfit: Outfit, more: tuple[Borne, ...]
) -> Fighter:
    own = place < card.count
    effects, extras = outfit(profile, card if own else None)
    leader, banner = own and place < card.leaders, place == 0 and card.army_standard
    extras += leader * (CHARACTER_LEADERS_PRICE if profile.character else LEADERS_PRICE) + banner * ARMY_STANDARDS_PRICE
    effects += (Borne(LEADER),) * leader + more
    independent = leader or is_independent(profile)
    return Fighter(
        number,
        seat,
        unit,
        profile,
        effects,
        independent=independent,
        leader=leader,
        army_standard=banner,
        extras=extras,
    )
