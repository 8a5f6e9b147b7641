"""The Gorgon's gaze. One whom it petrifies is out of the game, and a statue stands in his place."""

from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.editions.c3.named.acheron import ACHERON
from aarklash.editions.c3.named.shared.dark_arts import INDESTRUCTIBLE, giver, is_lifeless
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.define import mark
from aarklash.editions.skirmish.hooks import About, Hook, Stat
from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.mystic.powers import Aim, Cast
from aarklash.editions.skirmish.pieces import Makes, Script
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN
from aarklash.editions.skirmish.rules.fleeing import DESERTS
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.rules.trials import take
from aarklash.editions.skirmish.rules.wounds import eliminate, inflict, is_proof
from aarklash.editions.skirmish.state import NO_CARD, Fighter
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.reinforcement import GONE, refit
from aarklash.editions.skirmish.vision import line_of_sight
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_TORPOR = "eternal-torpor"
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
        _petrify(table, cast.caster, fighter)


def _gaze_worth(table: Table, cast: Cast) -> float:
    lead = table.value(cast.caster, Stat.POW) - table.value(cast.target, Stat.INI)
    return max(0.2 + 0.04 * lead, 0.0) * table.cost(cast.target)


def _petrify(table: Table, gorgon: int, fighter: int) -> None:
    victim, here = table[fighter], table.pose(fighter)
    eliminate(table, fighter, "event.petrified")
    table.gain(fighter, GONE.id)
    own = victim.profile
    card = Profile(name=own.name, people=own.people, cost=0, size=own.size, base=own.base)
    effects = (Borne("obstacle"), Borne(_STATUE.id, by=fighter), Borne(_TORPOR, by=gorgon))
    # It is of her camp, so that those who were fighting him are free.
    statue = table.enlist(Fighter(0, table[gorgon].seat, NO_CARD, victim.name, card, effects, level=victim.level))
    table.place(statue, here)
    table.emit("event.turns-to-stone", subject=statue)


def _is_released(table: Table, statue: int, about: About) -> bool:
    gorgon = giver(table, statue, _TORPOR)
    return gorgon is None or table[gorgon].out


def _release(table: Table, statue: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if (fighter := borne.by) is None:
        return
    here = table.pose(statue)
    table.place(statue, None)
    table.update(statue, out=True)
    table.update(fighter, out=False)
    refit(table, fighter)
    table.place(fighter, here)
    table.emit("event.unpetrified", subject=fighter)


_WATCHES = (Hook.FALLS, DESERTS, Hook.ENEMY_ACTED, Hook.PHASE_BEGINS, Hook.ADVERSE_UPKEEP)
_STATUE = mark(
    N_("Petrified"),
    N_("Nothing harms or moves it. He returns if the Gorgon is eliminated or her spell dissipated, or else is lost."),
    *INDESTRUCTIBLE,
    Makes(Hook.UNTARGETABLE, when=Styled("")),
    *(Script(moment, _release, when=Holds(_is_released)) for moment in _WATCHES),
    id="gorgon-statue",
)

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
    _STATUE,
)
