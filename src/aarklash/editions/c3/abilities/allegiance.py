"""Abilities that decide which army a fighter may join, and at what price."""

from math import ceil

from aarklash.cards.profiles import slug
from aarklash.editions.c3.abilities import toughness
from aarklash.editions.skirmish.building.army_hooks import Limit
from aarklash.editions.skirmish.conditions import All, Holds, Not, OtherHas, within
from aarklash.editions.skirmish.define import passive
from aarklash.editions.skirmish.hooks import About, Hook
from aarklash.editions.skirmish.pieces import Adds, Aura, Changes, Denies, Makes, Radiates, Sets, X, lends
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.allegiance import alliance, blends_in
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_

# The style in which `BELIEVES` asks whether a fighter could be won over.
PREACHED_TO = "preached-to"
# The abilities that the book stars, which the Stateless cannot acquire.
STARRED = frozenset(
    """
    alliance artefact assault-fire being-of-darkness being-of-destiny being-of-light blood-brother bull-s-eye
    charging-strength colossal construct cure cursed dreadful enormous ephemeral ethereal exalted flight gigantic
    hyperian iconoclast immortal immunity insensitive leadership living-dead loyal mastery-of-the-arcana mechanic
    mercenary negation pariah personal-enemy piety predictable recovery reinforcement ruthless sapper selenite
    spirit-of steadfast summoner target thaumaturgist vulnerable war-horse warrior-mage warrior-monk wild
    """.split()  # noqa: SIM905
)
_NOT_ACQUIRED = STARRED | {"stateless"}
_SURVIVAL = next(one for one in toughness.EFFECTS if one.id == "survival-instinct")
_BROTHERLY_REACH = 10


def _brothers(table: Table, bearer: int) -> list[int]:
    """Those of his army whom he names. A name may leave out the title that follows it on the card."""
    names = tuple(f"{one.label}-" for one in table.kit(bearer).held if one.effect == "blood-brother")
    army = [one for one in table.state.fighters if one.seat == table[bearer].seat and one.summoner is None]
    return [one.id for one in army if one.id != bearer and f"{slug(one.profile.name)}-".startswith(names)]


def _side_by_side(table: Table, bearer: int, about: About) -> bool:
    near = [one for one in _brothers(table, bearer) if within(table, bearer, one, _BROTHERLY_REACH)]
    return bool(near) and about.other in (bearer, *near)


class _Bound(Aura, frozen=True):
    """Lends a piece to both brothers, wherever they are."""

    def felt(self, table: Table, source: int, borne: Borne, fighter: int) -> Borne | None:
        brothers = _brothers(table, source)
        return borne if brothers and fighter in (source, *brothers) else None


def _discount(table: Table, bearer: int, borne: Borne, cost: int) -> int:
    return cost - ceil(table[bearer].profile.cost / 10)


EFFECTS = (
    alliance(),
    passive(
        N_("Artefact/X"),
        N_("May have X artefacts, whatever his rank, and even if he is not a Character."),
        Makes(Limit.MAY_CARRY),
        Sets(Limit.MOST_CARRIED, X()),
    ),
    passive(
        N_("Blood brother/X"),
        N_(
            "In one army with the fighter that X names, both cost 10% less. Within 10 cm of each other, both have "
            "Survival instinct, or +1 to its roll if they have it already."
        ),
        _Bound(Changes(Hook.COST, _discount)),
        *lends(_SURVIVAL, Holds(_side_by_side)),
        Radiates(Adds(toughness.SURVIVAL_BONUS, 1), All((OtherHas(_SURVIVAL.id), Holds(_side_by_side)))),
        takes_word=True,
        several=True,
        card=lambda words: (0, slug(words)) if slug(words) else None,
    ),
    passive(N_("Mercenary"), N_("May join any army: as an Ally, unless it is of his people."), Makes(Limit.WELCOME)),
    passive(
        N_("Stateless"),
        N_("May join any army as an Ally, and acquires its most common ability, bar some. He is never a believer."),
        Makes(Limit.WELCOME),
        Makes(Limit.ALLY),
        Makes(Limit.GUEST),
        Denies(Hook.BELIEVES, when=Not(Styled(PREACHED_TO))),
        blends_in(lambda ability: ability not in _NOT_ACQUIRED),
    ),
)
