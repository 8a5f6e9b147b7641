"""Blood brother/X."""

from math import ceil

from aarklash.cards.profiles import slug
from aarklash.editions.common.conditions import All, OtherHas
from aarklash.editions.common.hooks import About
from aarklash.editions.common.labels import blood_brother
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Aura, Changes, Radiates, lends
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.healing import SURVIVAL_BONUS
from aarklash.kernel.effects import Borne, Effect
from aarklash.kernel.messages import N_

_BROTHERLY_REACH = 10


def brothers(table: Table, bearer: int) -> list[int]:
    """Those of his army whom he names. A name may leave out the title that follows it on the card."""
    names = tuple(f"{one.label}-" for one in table.kit(bearer).held if one.effect == "blood-brother")
    army = [one for one in table.state.fighters if one.seat == table[bearer].seat and one.summoner is None]
    return [one.id for one in army if one.id != bearer and f"{slug(one.profile.name)}-".startswith(names)]


def _are_near(table: Table, bearer: int, about: About) -> bool:
    near = [one for one in brothers(table, bearer) if within(table, bearer, one, _BROTHERLY_REACH)]
    return bool(near) and about.other in (bearer, *near)


class Bound(Aura, frozen=True):
    """Lends a piece to both brothers, wherever they are."""

    def felt(self, table: Table, source: int, borne: Borne, fighter: int) -> Borne | None:
        named = brothers(table, source)
        return borne if named and fighter in (source, *named) else None


def _discount(table: Table, bearer: int, borne: Borne, cost: int) -> int:
    return cost - ceil(table[bearer].profile.cost / 10)


def side_by_side(instinct: Effect) -> Effect:
    """The ability as it is where brothers share this Survival instinct."""
    return blood_brother(
        N_(
            "In one army with the fighter that X names, both cost 10% less. Within 10 cm of each other, both have "
            "Survival instinct, or +1 to its roll if they have it already."
        ),
        Bound(Changes(Hook.COST, _discount)),
        *lends(instinct, Holds(_are_near)),
        Radiates(Adds(SURVIVAL_BONUS, 1), All((OtherHas(instinct.id), Holds(_are_near)))),
    )
