"""Calling, censure and temporary faith ("Expansion: Divination")."""

from aarklash.editions.common.define import effect
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Cast, School, has_aspects
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic import believers, divination
from aarklash.editions.skirmish.mystic.believers import around, in_aura_of_faith, rank_of
from aarklash.editions.skirmish.mystic.define import Fills
from aarklash.editions.skirmish.mystic.opposing import THWARTED, opponents_of
from aarklash.editions.skirmish.mystic.targeting import reaches
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import N_, Term
from aarklash.kernel.readings import Readings
from aarklash.kernel.requests import Rule

readings = Readings()


@readings(divination.call)
def call(table: Table, cast: Cast) -> Rule[Cast | None]:
    cast = yield from divination.show_fervour(table, cast)
    dice = yield from divination.strengthen_bond(table, cast, rank_of(table, cast.caster) + 1)
    if not reaches(table, cast):
        return None
    most = {rival: min(table[rival].faith, rank_of(table, rival)) for rival in opponents_of(table, cast)}
    penalty = yield from divination.censure(table, cast, dice, most)
    heard = yield from divination.divine(table, cast, divination.censured(table, cast, dice, penalty))
    if penalty and heard is None:
        yield from table.trigger(THWARTED, cast.caster, About(style=School.MIRACLE))
    return heard


@readings(believers.of_his_flock)
def of_his_flock(table: Table, faithful: int, fighter: int) -> bool:
    return table[faithful].seat == table[fighter].seat and table.modify(Hook.BELIEVES, fighter, True)


def _turns_faith(table: Table, fighter: int) -> bool:
    return believers.is_faithful(table, fighter) and table.modify(Hook.TURNS_FAITH, fighter, False)


def _loyalty(table: Table, fighter: int) -> int:
    """In the aura of an enemy who draws on his faith, he is one believer like any other."""
    points = table.modify(Hook.LOYALTY, fighter, 0)
    enemies = table.standing(1 - table[fighter].seat) if points else []
    return 0 if any(_turns_faith(table, one) and in_aura_of_faith(table, one, fighter) for one in enemies) else points


@readings(believers.new_faith)
def new_faith(table: Table, faithful: int) -> list[Term]:
    seat = table[faithful].seat
    friends = {one: _loyalty(table, one) for one in around(table, faithful, seat)}
    flock = [one for one, points in friends.items() if not points]
    if _turns_faith(table, faithful):
        flock = around(table, faithful, 1 - seat)
    terms = [
        believers.from_believers(table, faithful, sum([table.modify(Hook.BELIEVES, one, True) for one in flock])),
        ("source.loyal", sum(friends.values()) + table.modify(Hook.LOYALTY, faithful, 0)),
        *table.explain(Hook.FAITH_GAINED, faithful, 0),
    ]
    own = rank_of(table, faithful) + 2 - believers.fights(table, faithful, School.MIRACLE)
    return [("source.rank", own), *(term for term in terms if term[1])]


EFFECTS = (
    effect(
        "rule",
        "mystics",
        N_("Faithful"),
        N_(
            "Has Aspects, whose sum is his FAI. Starts with that much T.F., which his rank and his believers renew in "
            "each mystic phase."
        ),
        Fills(Hook.MUSTERED, believers.begin_with_faith),
        Script(Hook.FAITH, believers.renew_faith),
        by_right=has_aspects,
    ),
)
