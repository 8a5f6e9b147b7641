"""Abilities that decide which army a fighter may join, at what price, and what he becomes in it."""

from collections import Counter
from typing import Any, ClassVar

from aarklash.cards.profiles import Profile, slug
from aarklash.editions.common.building.alliances import DARKNESS, DESTINY, LIGHT, PATH_OF
from aarklash.editions.common.building.army_hooks import Limit, Requires
from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import MASTERED, VALUE, About, Stat
from aarklash.editions.common.labels import alliance, blood_brother
from aarklash.editions.common.pieces import Adds, Denies, Makes
from aarklash.editions.ragnarok.building.catalogue import BOUGHT
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.muster import ENNOBLED
from aarklash.editions.ragnarok.mystic.divination import BELIEVES
from aarklash.editions.ragnarok.pieces import Changes, Rolls, Script, When
from aarklash.editions.ragnarok.rules.dice import roll
from aarklash.kernel.effects import Borne, Grant, Piece
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_BEINGS = {"being-of-light": LIGHT, "being-of-destiny": DESTINY, "being-of-darkness": DARKNESS}
# The book's list, then what tells who a fighter is and would mean nothing on another.
_NOT_ACQUIRED = {
    *("additional-limb", "colossal", "construct", "dreadful", "enormous", "flight", "gigantic", "hyperian"),
    *("immortal", "immunity", "living-dead", "selenite", "war-horse", *_BEINGS),
    *("stateless", "alliance", "mercenary", "blood-brother", "incarnation"),
}
# By the first die, and after a 6 by the second.
_MOONS = ("day", "day", "day", "crescent-moon", "gibbous-moon", "")
_RARE_MOONS = ("new-moon", "half-moon", "half-moon", "half-moon", "half-moon", "full-moon")


def _follows_the_army(field: Field, bearer: int, about: About) -> bool:
    me = field[bearer]
    own = next((path for being, path in _BEINGS.items() if me.profile.prints(being)), PATH_OF.get(me.profile.people))
    return own is None or PATH_OF.get(field.setup.armies[me.seat].people, own) == own


def _is_a_being(card: Profile) -> int | None:
    return 0 if card.prints(*_BEINGS) else None


def _blend_in(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """Of equally common abilities, he takes the first in his army's list."""
    yield from ()
    cards = Counter(one.profile for one in field.state.fighters if one.seat == field[bearer].seat)
    common: Counter[Borne] = Counter()
    for card, count in cards.items():
        printed = filter(None, map(field.edition.cards.parse, card.abilities))
        common.update({one: count for one in printed if one.effect not in _NOT_ACQUIRED})
    by_name = Counter[str]()
    for one, count in common.items():
        by_name[one.effect] += count
    for name, _ in by_name.most_common(1):
        gift = next(one for one, _ in common.most_common() if one.effect == name)
        if not field.has(bearer, name):
            for fellow in field.fellows(bearer):
                field.bear(fellow, (*field[fellow].effects, Borne(name, gift.x, label=gift.label)))
            field.emit("event.gains", subject=bearer, name=name)


def _names(field: Field, bearer: int, other: int) -> bool:
    """A name may leave out the title that follows it on the card."""
    if not field[other].profile.character or field[other].seat != field[bearer].seat or other == bearer:
        return False
    names = tuple(f"{one.label}-" for one in field.kit(bearer).held if one.effect == "blood-brother")
    return f"{slug(field[other].name)}-".startswith(names)


class _Shared(Piece, frozen=True):
    """Lends a piece to both brothers, wherever they are; with `in_mourning`, only once the other is dead."""

    gives: Piece
    in_mourning: bool = False
    radiates: ClassVar[bool] = True

    def hooks(self) -> tuple[str, ...]:
        return self.gives.hooks()

    def felt(self, field: Any, source: int, borne: Borne, fighter: int) -> Borne | None:
        if fighter == source:
            others = [one for one in field.state.fighters if one.independent and _names(field, source, one.id)]
        else:
            others = [field[source]] * _names(field, source, fighter)
        bound = field[source].profile.character and any(one.out or not self.in_mourning for one in others)
        return borne if bound else None


def _a_quarter_less(field: Field, bearer: int, borne: Borne, cost: int) -> int:
    return cost - cost // 4


def _look_at_the_moon(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seat = field[bearer].seat
    (face,) = yield from roll("selenite", seat, 1)
    if not (moon := _MOONS[face - 1]):
        (face,) = yield from roll("selenite", seat, 1)
        moon = _RARE_MOONS[face - 1]
    field.emit("event.moon", subject=bearer, phase=moon)
    for fellow in field.fellows(bearer) if moon in field.ruleset.effects else ():
        field.gain(fellow, moon)


def _faster(field: Field, bearer: int, borne: Borne, mov: float) -> float:
    return mov + 2.5


def _rises(*stats: Stat) -> tuple[Adds, ...]:
    return tuple(Adds(VALUE[stat], 1) for stat in stats)


EFFECTS = (
    alliance(),
    passive(N_("Mercenary"), N_("May join any army: as an Ally, unless it is of his people."), Makes(Limit.WELCOME)),
    passive(
        N_("Stateless"),
        N_("May join any army as an Ally. As the battle begins he acquires its most common ability, bar some."),
        Makes(Limit.WELCOME),
        Makes(Limit.ALLY),
        Denies(BELIEVES),
        Script(Hook.MUSTERED, _blend_in),
    ),
    passive(
        N_("Immortal"),
        N_("May join any army of his own path of Alliance, and no other. Every Being of a path is one."),
        Makes(Limit.WELCOME),
        Requires(When(_follows_the_army), "army.other-path"),
        by_right=_is_a_being,
    ),
    blood_brother(
        N_(
            "In one army with the Character that X names, both cost 25% less, with all that they have. Once one is "
            "dead, the other has -1 on the die in every test."
        ),
        _Shared(Changes(Hook.COST, _a_quarter_less)),
        _Shared(Rolls(bonus=-1), in_mourning=True),
    ),
    passive(
        N_("Incarnation"),
        N_("A fighter who is no Character becomes one, at twice his cost. Agree on it with your opponent."),
        Makes(ENNOBLED),
        tags=(BOUGHT,),
    ),
    passive(
        N_("Selenite"),
        N_("Masters Water, and may be an Ally of the Wolfen. As the battle begins, a die may give him a moon's gift."),
        Changes(MASTERED, lambda field, bearer, borne, elements: {*elements, "water"}),
        Script(Hook.MUSTERED, _look_at_the_moon),
        grants=(Grant("alliance", label="wolfen"),),
    ),
    mark(N_("Crescent moon"), N_("+1 in INI and DIS."), *_rises(Stat.INI, Stat.DIS)),
    mark(
        N_("Gibbous moon"),
        N_("+2.5 in MOV, and +1 in COU or FEAR."),
        Changes(VALUE[Stat.MOV], _faster),
        *_rises(Stat.COU, Stat.FEAR),
    ),
    mark(N_("New moon"), N_("He is Possessed."), grants=("possessed",)),
    mark(N_("Half moon"), N_("+1 in POW."), *_rises(Stat.POW)),
    mark(N_("Full moon"), N_("He is a Born killer."), grants=("born-killer",)),
)
