"""Abilities that decide which army a fighter may join, and at what price."""

from aarklash.editions.c3.abilities import toughness
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.conditions import Not
from aarklash.editions.common.define import passive
from aarklash.editions.common.labels import alliance
from aarklash.editions.common.pieces import Denies, Makes, Sets, X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.talents.allegiance import blends_in
from aarklash.editions.skirmish.talents.brothers import side_by_side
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


EFFECTS = (
    alliance(),
    passive(
        N_("Artefact/X"),
        N_("May have X artefacts, whatever his rank, and even if he is not a Character."),
        Makes(Limit.MAY_CARRY),
        Sets(Limit.MOST_CARRIED, X()),
    ),
    side_by_side(_SURVIVAL),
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
