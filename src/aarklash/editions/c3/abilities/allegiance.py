"""Abilities that decide which army a fighter may join, and at what price."""

from math import ceil
from statistics import mode, multimode

from msgspec.structs import replace

from aarklash.cards.profiles import slug
from aarklash.editions.c3.abilities import toughness
from aarklash.editions.skirmish.building.alliances import PATH_OF, people_or_path
from aarklash.editions.skirmish.building.army_hooks import Limit
from aarklash.editions.skirmish.conditions import All, Holds, Not, OtherHas, within
from aarklash.editions.skirmish.define import passive
from aarklash.editions.skirmish.hooks import About, Hook
from aarklash.editions.skirmish.pieces import Adds, Aura, Changes, Denies, Makes, Radiates, Script, Sets, X, lends
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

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


def _joins(table: Table, bearer: int, borne: Borne, welcome: bool) -> bool:
    people = table.setup.armies[table[bearer].seat].people
    return welcome or people_or_path(borne.label) in (people, PATH_OF.get(people))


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


def _teaches(table: Table, companion: int) -> list[Borne]:
    """What a Stateless fighter could acquire from this one: as printed, without what a Character adds to it."""
    cards, effects = table.edition.cards, table.ruleset.effects
    printed = [one for one in map(cards.parse, table[companion].profile.abilities) if one and one.effect in effects]
    return [one for one in printed if effects[one.effect].kind == "ability" and one.effect not in _NOT_ACQUIRED]


def _blend_in(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    me = table[bearer]
    taught = [_teaches(table, one.id) for one in table.state.fighters if one.seat == me.seat and one.id != bearer]
    gifts = {}
    for name in multimode(name for card in taught for name in dict.fromkeys(one.effect for one in card)):
        gift = mode(one for card in taught for one in card if one.effect == name)
        several = table.ruleset.effects[name].several
        own = [one for one in me.effects if one.effect == name and (one.label == gift.label or not several)]
        # What a Character has by right gives way to a higher X.
        if not any(one.printed or one.x >= gift.x for one in own):
            kept = [one for one in me.effects if one not in own]
            gifts[Answer("acquire", bearer, name=name)] = (*kept, replace(gift, printed=False))
    if gifts:
        answer = yield from choose(me.seat, "blend-in", list(gifts), subject=bearer)
        table.bear(bearer, gifts[answer])
        table.emit("event.gains", subject=bearer, name=answer.name)


EFFECTS = (
    passive(
        N_("Alliance/X"),
        N_("May be an Ally in an army of the people, or of the path of Alliance, that X names."),
        Changes(Limit.WELCOME, _joins),
        takes_word=True,
        several=True,
        card=lambda words: (0, people_or_path(words)) if slug(words) else None,
    ),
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
        Script(Hook.MUSTERED, _blend_in),
    ),
)
