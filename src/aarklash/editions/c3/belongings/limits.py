"""Who may have which belongings. Each condition is asked with the belonging's id as the style."""

from aarklash.editions.common.building.army_hooks import Limit, Requires
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.mystic.believers import is_faithful
from aarklash.editions.skirmish.table import Table


def copies(table: Table, fighter: int, *, kind: str = "", group: str = "") -> int:
    """How many belongings of a kind, or of a group, a fighter has."""
    effects = table.ruleset.edition_effects
    held = [(effects[one.effect], int(one.x)) for one in table[fighter].effects]
    return sum(count for effect, count in held if effect.kind == kind or (group and effect.group == group))


def may_carry(table: Table, bearer: int, about: About) -> bool:
    return table.modify(Limit.MAY_CARRY, bearer, table[bearer].profile.character)


FAITHFUL = Holds(lambda table, bearer, about: is_faithful(table, bearer))
COUNTS = Adds(Limit.CARRIED, X())
AS_AN_ARTEFACT = (COUNTS, Requires(Holds(may_carry), "army.for-characters"))
FOR_CHARACTERS = Requires(Holds(lambda table, bearer, about: table[bearer].profile.character), "army.for-characters")
FOR_THE_FAITHFUL = Requires(FAITHFUL, "army.no-faithful")
ONE_COPY = Requires(Holds(lambda table, bearer, about: table.count(bearer, about.style) == 1), "army.one-of-a-kind")


def _is_the_first(table: Table, bearer: int, about: About) -> bool:
    return not any(table[one].seat == table[bearer].seat and table.has(one, about.style) for one in range(bearer))


ONE_AN_ARMY = Requires(Holds(_is_the_first), "army.only-one-in-an-army")
