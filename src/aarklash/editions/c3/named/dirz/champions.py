"""Razheem, Cypher Lukhan and his Keratis, Salias Yesod and Sasia Samaris."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.editions.c3.named.dirz import DIRZ
from aarklash.editions.c3.named.shared.wielding import as_a_mode
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.conditions import All, Friend
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Cast
from aarklash.editions.common.mystic.reserves import ELEMENTS
from aarklash.editions.common.names import Called, goes_by
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.building.army_rules import MOST_ON_A_CARD
from aarklash.editions.skirmish.conditions import Holds, OtherWithin
from aarklash.editions.skirmish.ground.zones import AtPoint
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.outcomes import Around, Harms, Worked
from aarklash.editions.skirmish.pieces import Changes, Radiates, Script
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.fear import regain_nerve
from aarklash.editions.skirmish.rules.leadership import LED_VALUE, in_aura
from aarklash.editions.skirmish.rules.pieces import Styled, source_of
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.mutagen import GIVEN_A_DIE, HAS_ROLLED, HOLDS_DIE, keep_points, points_of
from aarklash.kernel.effects import Borne, Grant
from aarklash.kernel.messages import N_, Term
from aarklash.kernel.requests import Rule

_KERATIS = ("Keratis",)
_DOMINATOR = tuple(f"Cypher {second}" for second in ("II", "2", "2nd", "2nde", "Second", "Seconde"))
_HOMUNCULUS_POINTS = 5
_WIND_GEMS, _WIND_RADIUS, _WIND_REACH = 3, 5, 10


def _under_the_panache(table: Table, bearer: int, about: About) -> bool:
    other = about.other
    if other is None or table[other].seat != table[bearer].seat or table[other].profile.people != "dirz":
        return False
    return in_aura(table, bearer, other)


def _rally(table: Table, fighter: int, borne: Borne, about: About) -> Rule[None]:
    if routed(table, fighter):
        yield from regain_nerve(table, fighter)


def _rally_around(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    for one in table.standing(table[bearer].seat):
        if _under_the_panache(table, bearer, About(one)) and not table.modify(Hook.UNALTERABLE, one, False):
            yield from _rally(table, one, borne, about)


def _dominate(stat: Stat, table: Table, keratis: int, borne: Borne, value: Sequence[Term]) -> Sequence[Term]:
    figure = 0 if borne.by is None else table.printed(borne.by, stat)
    return [(source_of(borne), figure)] if figure > total_of(value) else value


def _brew(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    table.lose(bearer, HOLDS_DIE.effect)
    table.note(bearer, HAS_ROLLED.deed)
    keep_points(table, bearer, points_of(table, bearer) + _HOMUNCULUS_POINTS)
    table.emit("event.homunculus", subject=bearer, points=_HOMUNCULUS_POINTS)
    yield from ()


def _darkness_spent(table: Table, cast: Cast) -> int:
    return _WIND_GEMS + (cast.mastery[ELEMENTS.index("darkness")] if cast.mastery else 0)


def _of_three(card: Profile) -> Profile:
    return replace(card, per_card=MOST_ON_A_CARD)


_PANACHE = Holds(_under_the_panache)
_DOMINATED = All((Friend(), Called(_KERATIS, other=True), OtherWithin(12.5)))
_SCOURS = (Harms(Worked(_darkness_spent)),)
_WIND: dict[str, Any] = {
    "price": {"darkness": _WIND_GEMS, "earth": 2},
    "paths": ("technomancy",),
    "difficulty": 11,
    "reach": _WIND_REACH,
    "frequency": UNLIMITED,
    "intensity": 6,
    "texts": {"frequency": N_("Unlimited")},
}
_WIND_AT_A_POINT = DIRZ.spell(
    N_("Desert Wind at a point"),
    N_("Desert Wind, cast on a point of the battlefield and not on a fighter."),
    outcomes=(AtPoint(_WIND_REACH, _WIND_RADIUS, _SCOURS),),
    cost=0,
    **_WIND,
)

EFFECTS = (
    DIRZ.card(
        "rule",
        N_("Keratis warrior"),
        N_("One card stands for up to three Keratis warriors, whatever it prints."),
        by_right=lambda card: 0 if card.people == "dirz" and goes_by(card, _KERATIS) else None,
        reprints=_of_three,
    ),
    DIRZ.artefact(
        N_("The Insane's panache"),
        N_("Dirz friends in his aura of leadership have Immunity to fear, and any who is in rout rallies at once."),
        Radiates(Makes(Hook.FEARLESS), _PANACHE),
        *(Radiates(Script(moment, _rally), _PANACHE) for moment in (Hook.MOVED, Hook.ROUTED, Hook.ROUND_BEGINS)),
        *(Script(moment, _rally_around) for moment in (Hook.MOVED, Hook.PHASE_BEGINS)),
        bearers=("Razheem",),
        aliases=("Le Panache de l'Insensé", "Panache de l'Insensé (Le)"),
        cost=25,
    ),
    DIRZ.innate(
        N_("The Dominator"),
        N_("Friendly Keratis warriors within 12.5 cm may test Courage and Discipline with his printed FEAR and DIS."),
        *(
            Radiates(Changes(LED_VALUE, partial(_dominate, stat), when=Styled(stat)), _DOMINATED)
            for stat in (Stat.COU, Stat.DIS)
        ),
        bearers=_DOMINATOR,
        aliases=("Le Dominateur",),
    ),
    DIRZ.capacity(
        N_("Excrescences"),
        N_("Gives Toxic/3."),
        grants=(Grant("toxic", 3),),
        bearers=(*_DOMINATOR, "not Excroissances"),
        aliases=("Excroissances",),
        cost=13,
    ),
    DIRZ.artefact(
        N_("The Homunculus"),
        N_("A Mutagenic die that he is given is not rolled: it is worth 5 points."),
        Script(GIVEN_A_DIE, _brew, when=HOLDS_DIE),
        bearers=("Salias",),
        aliases=("L'Homoncule", "Homoncule (L')"),
        cost=12,
    ),
    DIRZ.spell(
        N_("Desert Wind"),
        N_(
            "Cast on a fighter or on a point. The target and all within 5 cm of it suffer a Damage roll whose STR is "
            "the number of gems of Darkness spent, those for mastery included."
        ),
        ready=(Invokes(), Invokes(_WIND_AT_A_POINT.id)),
        aim=Aim.ANYONE,
        outcomes=(Around(_WIND_RADIUS, _SCOURS, first=_SCOURS),),
        aliases=("Souffle du désert",),
        cost=20,
        **_WIND,
    ),
    as_a_mode(_WIND_AT_A_POINT),
)
