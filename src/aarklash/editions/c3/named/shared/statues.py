"""One whom a spell petrifies is out of the game, and a statue that bears the spell stands in his place."""

from aarklash.cards.profiles import Profile
from aarklash.editions.c3.named.shared.dark_arts import INDESTRUCTIBLE
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Cast
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.passengers import lose_passengers
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.fleeing import DESERTS
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.state import NO_CARD, Fighter
from aarklash.editions.skirmish.table import SCENERY, Table
from aarklash.editions.skirmish.talents.reinforcement import GONE, refit
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_STATUE = "statue"


def petrify(table: Table, cast: Cast, fighter: int, *, while_he_stands: bool = False) -> None:
    """With `while_he_stands`, it lasts only until the caster is eliminated."""
    victim, here = table[fighter], table.pose(fighter)
    eliminate(table, fighter, "event.petrified")
    lose_passengers(table, fighter)
    table.gain(fighter, GONE.id)
    own = victim.profile
    card = Profile(name=own.name, people=own.people, cost=0, size=own.size, base=own.base)
    stone = Borne(_STATUE, int(while_he_stands), by=fighter)
    effects = (Borne("obstacle"), stone, Borne(cast.power, by=cast.caster))
    # It is of the caster's camp, so that those who were fighting him are free.
    statue = table.enlist(Fighter(0, table[cast.caster].seat, NO_CARD, victim.name, card, effects, level=victim.level))
    table.place(statue, here)
    table.emit("event.turns-to-stone", subject=statue)


def _release(table: Table, statue: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    effects = table.ruleset.edition_effects
    casters = [one.by for one in table[statue].effects if effects[one.effect].kind == "spell" and one.by is not None]
    if (fighter := borne.by) is None or (casters and not (borne.x and table[casters[0]].out)):
        return
    if not table.may_field(table[fighter].seat):
        return
    here = table.pose(statue)
    table.place(statue, None)
    table.update(statue, out=True)
    table.update(fighter, out=False)
    refit(table, fighter)
    table.place(fighter, here)
    table.emit("event.unpetrified", subject=fighter)


_WATCHES = (Hook.FALLS, DESERTS, Hook.ENEMY_ACTED, Hook.PHASE_BEGINS, Hook.ADVERSE_UPKEEP)
EFFECTS = (
    mark(
        N_("Petrified"),
        N_("Nothing harms or moves it. He returns if the spell ends, and otherwise is lost."),
        *INDESTRUCTIBLE,
        Makes(SCENERY),
        Makes(Hook.UNTARGETABLE, when=Styled("")),
        *(Script(moment, _release) for moment in _WATCHES),
        id=_STATUE,
    ),
)
