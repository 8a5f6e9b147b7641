"""From two armies to the Units and fighters of a battle."""

from collections import Counter
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from aarklash.cards.armies import Card
from aarklash.cards.profiles import Profile
from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import usual_front
from aarklash.editions.ragnarok.mystic.familiars import is_familiar
from aarklash.editions.ragnarok.state import Fighter, Shape, Unit
from aarklash.editions.ragnarok.units.command import successor
from aarklash.editions.ragnarok.units.measures import promotion
from aarklash.editions.ragnarok.units.states import LEADER, set_shape
from aarklash.kernel.effects import Borne

Outfit = Callable[[Profile, Card | None], tuple[tuple[Borne, ...], int]]
ARMY_STANDARDS_PRICE = 10
# A hook: to have it is to be made a Character, at twice the cost.
ENNOBLED = "ennobled"


def is_independent(card: Profile) -> bool:
    return card.character or card.role is not None or is_mystic(card) or card.prints("leadership") or is_familiar(card)


def muster(field: Field, outfit: Outfit) -> list[int]:
    """Fill an empty field, and give the index of each fighter's card in his army."""
    fighters: list[Fighter] = []
    cards: list[int] = []
    named: Counter[str] = Counter()
    for seat, army in enumerate(field.setup.armies):
        for plan, numbers in army.by_unit():
            name = plan.name or army.cards[numbers[0]].fighter.name
            named[name] += 1
            unit = field.enlist(Unit(0, seat, f"{name} {named[name]}" if named[name] > 1 else name, ()))
            first = len(fighters)
            for number in numbers:
                if army.cards[number].chief:
                    field.update_camp(seat, chief=len(fighters))
                for one in _fighters(field, army.cards[number], outfit):
                    fighters.append(replace(one, id=len(fighters), seat=seat, unit=unit))
                    cards.append(number)
            own = sorted(fighters[first:], key=lambda one: (one.independent, one.id))
            field.update_unit(unit, members=tuple(one.id for one in own))
            front = min(plan.front or usual_front(len(own), marksmen=own[0].profile.marksman), len(own))
            set_shape(field, unit, Shape(front, plan.scattered))
    field.state.fighters = tuple(fighters)
    field.state.radiant = tuple(one.id for one in fighters if field.kit(one.id).auras)
    for seat, camp in enumerate(field.state.camps):
        if camp.chief is None:
            field.update_camp(seat, chief=successor(field, seat, characters=True)[0])
    return cards


def _fighters(field: Field, card: Card, outfit: Outfit) -> Iterator[Fighter]:
    """A card's fighters, in no Unit yet. Its Leaders come first, and the first of all may bear the army standard."""
    trooper = _outfitted(field, card.fighter, card, outfit)
    leader = replace(trooper, effects=(*trooper.effects, Borne(LEADER)), independent=True, leader=True)
    leader = replace(leader, extras=leader.extras + promotion(leader))
    for place in range(card.count):
        me = leader if place < card.leaders else trooper
        banner = place == 0 and card.army_standard
        yield replace(me, army_standard=True, extras=me.extras + ARMY_STANDARDS_PRICE) if banner else me
    yield from (_outfitted(field, one, None, outfit) for one in card.staff + card.crew)


def _outfitted(field: Field, profile: Profile, card: Card | None, outfit: Outfit) -> Fighter:
    """Every fighter knows the game's optional rules, so that their `ready` pieces work on him."""
    effects, extras = outfit(profile, card)
    if not profile.character and ENNOBLED in field.ruleset.kit(effects).hooks:
        profile = replace(profile, character=True, cost=min(2 * profile.cost, 9999))
        effects, extras = outfit(profile, card)
    effects += tuple(Borne(one, known=True) for one in field.setup.options)
    return Fighter(0, 0, 0, profile, effects, independent=is_independent(profile), extras=extras)
