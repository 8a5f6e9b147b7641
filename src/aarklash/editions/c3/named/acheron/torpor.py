"""The Gorgon's gaze."""

from msgspec.structs import replace

from aarklash.editions.c3.named.acheron import ACHERON
from aarklash.editions.c3.named.shared.dark_arts import is_lifeless
from aarklash.editions.c3.named.shared.statues import petrify
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN
from aarklash.editions.skirmish.rules.trials import take
from aarklash.editions.skirmish.rules.wounds import inflict, is_proof
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_MIRAGE, _CONTEMPLATION, _PETRIFIED = 1, 6, 11


def _meets_her_eyes(table: Table, gorgon: int, about: About) -> bool:
    one = about.other
    if one is None or is_lifeless(table, one) or is_obstacle(table, one) or table.has(one, "immortal"):
        return False
    return bool(line_of_sight(table, one, gorgon))


def _gaze(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    reflex = yield from take(table, replace(roll_of(table, fighter, Stat.INI), margin=ANY_MARGIN))
    lead = cast.result - (reflex or 0)
    table.emit("event.gazes", subject=cast.caster, target=fighter, lead=lead)
    if lead < _MIRAGE or table[fighter].pose is None:
        return
    if lead < _PETRIFIED:
        yield from inflict(table, cast.power, fighter, lead if lead >= _CONTEMPLATION else 0, cast.caster)
    elif not is_proof(table, cast.power, fighter, cast.caster):
        petrify(table, cast, fighter, while_he_stands=True)


def _gaze_worth(table: Table, cast: Cast) -> float:
    lead = table.value(cast.caster, Stat.POW) - table.value(cast.target, Stat.INI)
    return max(0.2 + 0.04 * lead, 0.0) * table.cost(cast.target)


EFFECTS = (
    ACHERON.spell(
        N_("Eternal Torpor"),
        N_(
            "An enemy who sees her subtracts an Initiative test from her result. On 1 to 5 he suffers a Damage roll of "
            "STR 0, on 6 to 10 one of that STR, and on more he is petrified for as long as she stands. Only he may "
            "oppose it. It spares Immortals, Constructs and the Living-dead."
        ),
        price={"darkness": 4},
        reach=20,
        aim=Aim.ENEMY,
        needs=Holds(_meets_her_eyes),
        opposers=Holds(lambda table, bearer, about: about.other == about.detail.target),
        outcomes=(Then(_gaze),),
        worth=_gaze_worth,
        bearers=("Gorgon", "Gorgone"),
        cost=13,
        aliases=("Éternelle torpeur",),
    ),
)
