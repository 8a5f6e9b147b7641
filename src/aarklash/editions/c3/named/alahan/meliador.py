"""The spells that come with Meliador the Celestial."""

from aarklash.editions.c3.named.alahan import LIONS
from aarklash.editions.c3.named.shared.modes import Mode, Targets, pick_target
from aarklash.editions.common.conditions import All, AnyOf, Friend, Has, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Cast, School
from aarklash.editions.common.mystic.reserves import LIGHT, Bill, gems_of, only, pay
from aarklash.editions.common.pieces import AtMost, Ends, Makes
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.editions.skirmish.ground.gaits import IGNORES_SLOW, PASSES_THROUGH
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.invoking import Invokes, has_time, offer
from aarklash.editions.skirmish.mystic.outcomes import Then, affects
from aarklash.editions.skirmish.mystic.targeting import walls_in_view
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.activation import WALKING_ON
from aarklash.editions.skirmish.rules.assaults import ANNOUNCED, REACHED, assailable, declare
from aarklash.editions.skirmish.rules.deeds import FIRED, Does
from aarklash.editions.skirmish.rules.disengagement import may_disengage
from aarklash.editions.skirmish.rules.firing import can_fire
from aarklash.editions.skirmish.rules.moving import offer_move, stuck
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.rules.spotting import eludes
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.state import Assault
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
_STORM, _WIND, _GUST = "storm-of-light", "carrier-wind", 25.0
_BEST_BOLT = 5
_CALLED = mark(N_("Storm called"), N_("Has cast his one Storm of Light."), tags=("spent",))
_LULL = mark(N_("End of the storm"), N_("The magician ends his Storm of Light, for good."))
_CARRIED = mark(
    N_("On the wind"),
    N_("He moves over any obstacle and any ground."),
    Makes(PASSES_THROUGH),
    Makes(IGNORES_SLOW),
    Lapses((Hook.ACTED,)),
)


def _where(table: Table, magician: int) -> Borne:
    """A note of his place, since not all that can move him is a move."""
    box = table.box(magician)
    return Borne(_CALLED.id, label=f"{box.x} {box.y} {table[magician].level}", known=True)


def _was_moved(table: Table, magician: int, about: About) -> bool:
    return table[magician].pose is None or _where(table, magician) not in table[magician].effects


def _sees(table: Table, magician: int, about: About) -> bool:
    other = about.other
    if other is None or abs(table[other].level - table[magician].level) > 1:
        return False
    return bool(line_of_sight(table, magician, other, purpose=School.SPELL))


def _has_light(table: Table, magician: int, about: About) -> bool:
    return gems_of(table, magician)[LIGHT] > 0 and table.modify(
        Hook.MAY_INVOKE, magician, True, About(style=School.SPELL)
    )


_ENEMIES = Targets(50, All((Not(Friend()), Holds(_sees))))


def _struck(table: Table, magician: int) -> list[int]:
    return _ENEMIES.of(table, magician) + walls_in_view(table, magician, _ENEMIES.reach)


_CAN_STRIKE = All(
    (Holds(_has_light), Not(Holds(_was_moved)), Holds(lambda table, magician, about: bool(_struck(table, magician))))
)


def _bolt(table: Table, magician: int, borne: Borne) -> Rule[None]:
    if (target := (yield from pick_target(table, magician, _STORM, _struck(table, magician)))) is None:
        return
    counts = sorted(range(1, gems_of(table, magician)[LIGHT] + 1), key=lambda gems: abs(gems - _BEST_BOLT))
    options = [Answer("scourge-gems", magician, target, (gems, 2 * gems)) for gems in counts]
    answer = yield from choose(table[magician].seat, "bolt-gems", options, subject=magician, target=target)
    gems = yield from pay(table, magician, Bill(only(LIGHT, answer.values[0])))
    if (yield from affects(table, Cast(magician, _STORM, (target,), gems=gems), target)):
        yield from inflict(table, _STORM, target, answer.values[1], magician)


def _gather_the_storm(table: Table, cast: Cast, magician: int) -> Rule[None]:
    if table[magician].pose is None:
        return
    table.gain(magician, _CALLED.id)
    table.bear(magician, (*table[magician].effects, _where(table, magician)))
    if _CAN_STRIKE.holds(table, magician, About()):
        yield from _bolt(table, magician, Borne(_STORM))


def _let_it_die(table: Table, magician: int) -> Rule[None]:
    yield from ()
    table.withdraw(magician, _STORM)


def _has_still_to_move(table: Table, magician: int, about: About) -> bool:
    turn = table.state.turn
    if turn is None or magician not in turn.waiting or table[magician].bound is not None or stuck(table, magician):
        return False
    return not table.foes(magician) or may_disengage(table, magician)


def _raise_the_wind(table: Table, cast: Cast, magician: int) -> Rule[None]:
    yield from ()
    if table.state.turn is not None:
        table.stop_waiting(magician)
        table.gain(magician, _CARRIED.id, Until.PHASE)
        table.then(step("carrier-wind.blow", magician))


def _after_a_shot(table: Table, magician: int, borne: Borne, about: About) -> Rule[bool]:
    if table.state.turn is None or not has_time(table, magician, School.SPELL):
        return False
    waiting = table.turn.waiting
    table.update_turn(waiting=(*waiting, magician))
    yield from offer(table, magician, _WIND)
    table.update_turn(waiting=waiting)
    return table.has(magician, _CARRIED.id)


@steps("carrier-wind.blow")
def blow(table: Table, magician: int) -> Rule[None]:
    if table[magician].pose is None:
        return
    if FIRED in table[magician].did:
        yield from offer_move(table, magician, "walk", _GUST)
        return
    enemies = assailable(table, magician, changing_level=False)
    near = [one for one in enemies if one not in table.foes(magician) and can_reach(table, magician, one, _GUST)]
    options = [Answer("ride-the-wind", magician), *(Answer("engage", magician, one) for one in near)]
    target = (yield from choose(table[magician].seat, _WIND, options, subject=magician)).target
    if target is None:
        if can_fire(table, magician):
            table.then(step("turn.carry-out", magician, table.modify(Hook.SHOTS, magician, 1), 0.0, "fire"))
        yield from offer_move(table, magician, "walk", _GUST)
    elif (yield from eludes(table, target, magician)):
        table.then(step("carrier-wind.blow", magician))
    else:
        declare(table, Assault(magician, target))
        # As any engagement does, it ends his activation.
        table.update_turn(acting=None)
        closing = step("assault.close", magician, _GUST, ANNOUNCED)
        table.then(closing, step("assault.meet"), step("turn.acted", magician))


EFFECTS = (
    LIONS.spell(
        N_("Storm of Light"),
        N_(
            "Once a game, and no counter-magic stops it. Until he moves, is assaulted, is wounded or ends it, the "
            "magician may hurl any number of bolts in his activation at enemies within 50 cm: each is a Damage roll "
            "with 2 STR for each gem of Light spent."
        ),
        Does(_bolt, when=_CAN_STRIKE),
        Mode(_LULL.id, _let_it_die),
        Ends(Hook.MOVED),
        Ends(REACHED),
        Ends(Hook.HURT),
        Ends(Hook.ACTIVATED, when=Holds(_was_moved)),
        price={"light": 4, "air": 3},
        difficulty=11,
        needs=Not(Has(_CALLED.id)),
        until=Until.GAME,
        outcomes=(Then(_gather_the_storm),),
        texts={"frequency": N_("Once a game")},
        opposers=AnyOf(()),
        bearers=("Meliador",),
        aliases=("Tempête de Lumière",),
        cost=25,
    ),
    _CALLED,
    _LULL,
    LIONS.spell(
        N_("Carrier Wind"),
        N_(
            "In place of his move, the magician walks or engages up to 25 cm over any obstacle and any ground. If he "
            "may try to disengage, he succeeds. Nothing raises its Frequency."
        ),
        ready=(Invokes(), Script(WALKING_ON, _after_a_shot), AtMost(Hook.FREQUENCY, 1, when=Styled(_WIND))),
        paths=("elemental",),
        price={"air": 2},
        difficulty=10,
        needs=Holds(_has_still_to_move),
        outcomes=(Then(_raise_the_wind),),
        intensity=5,
        aliases=("Vent porteur",),
        cost=8,
    ),
    _CARRIED,
)
