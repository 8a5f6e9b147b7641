"""The revised powers that change when Units act, and how far they go (10-3.2.3, 10-3.2.4)."""

from typing import Any

from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import NO_RANGE, Aim, Cast, School
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.ragnarok.activation.phase import PLACE, due
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.machines.common import ChangesFirst
from aarklash.editions.ragnarok.mystic.define import (
    BY_HIS_CAMP,
    BY_THE_ENEMY,
    at_start_of,
    target_is,
)
from aarklash.editions.ragnarok.mystic.invoking import DONE, Occasion, casts_at, is_fresh, use
from aarklash.editions.ragnarok.mystic.mystics import may_invoke
from aarklash.editions.ragnarok.mystic.outcomes import Then
from aarklash.editions.ragnarok.mystic.powers import Worked, members_of, seat_of
from aarklash.editions.ragnarok.mystic.revised.common import UNLIMITED, miracle, spell, threat
from aarklash.editions.ragnarok.pieces import When
from aarklash.editions.ragnarok.rules.orders import is_inscrutable
from aarklash.editions.ragnarok.state import Phase
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
_FOREBODING, _KISSED = "foreboding", "kissed-by-the-earth"


def _can_be_forced(field: Field, unit: int) -> bool:
    return unit in due(field)[field.unit(unit).seat] and not is_inscrutable(field, unit)


@steps("movement.forced")
def forced(field: Field, seat: int, barred: int | None = None) -> Rule[None]:
    """He must name a Unit, and can neither refuse nor pass the turn."""
    if units := {Answer("activate", one): one for one in due(field)[seat] if one != barred}:
        answer = yield from choose(seat, "activate", list(units))
        field.then(step("movement.named", seat, units[answer]))


def _force(field: Field, cast: Cast, target: int) -> Rule[None]:
    yield from ()
    seat = 1 - field[cast.caster].seat
    field.emit("event.forced", seat=seat)
    field.then(step("movement.forced", seat))


def _provoke(field: Field, cast: Cast, unit: int) -> Rule[None]:
    yield from ()
    field.update_unit(unit, activated=True)
    field.then(step("unit.reveal", unit), step("moment.announce", Hook.UNIT_ACTED.value, field.unit(unit).seat, unit))


def _evict(field: Field, cast: Cast, unit: int) -> Rule[None]:
    yield from ()
    field.emit("event.evicted", subject=unit)
    field.then(step("movement.forced", field.unit(unit).seat, unit))


class _AtTheNamed(Occasion, frozen=True):
    """Its only target is the Unit that has just been named, and only if another could act instead."""

    def fire(self, field: Any, bearer: int, borne: Borne, about: About) -> Rule[bool]:
        name, unit = borne.effect, about.detail
        if not (is_fresh(field, bearer, name) and may_invoke(field, bearer, School.MIRACLE)):
            return False
        others = [one for one in due(field)[about.figure] if one != unit and not is_inscrutable(field, one)]
        if not (others and casts_at(field, bearer, name, unit)):
            return False
        options = [DONE, Answer("call", bearer, unit, name=name)]
        answer = yield from choose(field[bearer].seat, "occasion", options, subject=bearer, name=name)
        return answer != DONE and (yield from use(field, bearer, name, unit))


def _dim(field: Field, cast: Cast, target: int) -> Rule[None]:
    yield from ()
    seat = 1 - field[cast.caster].seat
    camp = field.update_camp(seat, refusals=max(field.state.camps[seat].refusals - 1, 0))
    field.emit("event.loses-refusal", seat=seat, left=camp.refusals)


def _either(for_a_friend: str, for_an_enemy: str, sign: int) -> Then:
    """The caster picks one of two ways, the likelier first. X is `sign` for the first, and its opposite otherwise."""

    def pick(field: Field, cast: Cast, target: int) -> Rule[None]:
        seat, ways = field[cast.caster].seat, [Answer(one, target=target) for one in (for_a_friend, for_an_enemy)]
        options = ways if seat_of(field, target) == seat else ways[::-1]
        answer = yield from choose(seat, "which-way", options, target=target, name=cast.power)
        field.gain(target, cast.power, Until.ROUND, sign if answer == ways[0] else -sign, by=cast.caster)
        field.emit(f"event.{answer.verb}", subject=target)

    return Then(pick, Worked(_threat))


def _threat(field: Field, cast: Cast) -> int:
    return threat(field, field[cast.caster].seat, field[members_of(field, cast.target)[0]].unit)


def _foreseeable(field: Field, fighter: int) -> bool:
    cast_already = any(one.effect == _FOREBODING for unit in field.state.units for one in unit.effects)
    return not cast_already and not is_inscrutable(field, field[fighter].unit)


def _kiss(field: Field, cast: Cast, target: int) -> Rule[None]:
    yield from ()
    field.gain(target, _KISSED)


def _waste(field: Field, cast: Cast) -> int:
    """A Unit that acts with nobody in reach has shown its hand for nothing."""
    return 0 if _threat(field, cast) or field.unit(cast.target).engaged else 3


EFFECTS = (
    spell(
        N_("Foreboding"),
        N_(
            "Cast just before the Tactical Roll, on any Unit in sight. It must be the first or the last to act in the "
            "movement phase, as the magician says. Once a round on the battlefield. The figures are this project's own."
        ),
        Adds(PLACE, X()),
        does=(_either("acts-first", "acts-last", -1),),
        needs=target_is(_foreseeable),
        ready=(Occasion(Hook.STRATEGY),),
        until=Until.ROUND,
        units=True,
        aim=Aim.ANYONE,
        price={"any": 3},
        difficulty=8,
        reach=NO_RANGE,
        paths=("shamanism",),
        intensity=2,
        cost=12,
        share=0,
    ),
    spell(
        N_("Internal Chaos"),
        N_(
            "Cast when the enemy refuses to act. He must have a Unit carry out its Order all the same, and the "
            "refusal is spent. The figures are those of Confrontation 3."
        ),
        does=(Then(_force, 3),),
        needs=When(
            lambda field, bearer, about: any(_can_be_forced(field, one) for one in due(field)[1 - field[bearer].seat])
        ),
        ready=(Occasion(Hook.REFUSED, BY_THE_ENEMY, settles=True),),
        price={"darkness": 3},
        difficulty=8,
        frequency=UNLIMITED,
        paths=("chthonian",),
        intensity=4,
        cost=14,
    ),
    spell(
        N_("Kiss of the Earth"),
        N_(
            "Cast as the movement phase begins. For the round a fighter's printed MOV is doubled or halved. Nobody can "
            "be under it twice in a battle. The figures are those of Confrontation 3."
        ),
        ChangesFirst(VALUE[Stat.MOV], lambda field, bearer, borne, printed: printed * 2**borne.x),
        does=(_either("mov-doubled", "mov-halved", 1), Then(_kiss)),
        needs=target_is(lambda field, target: not field.has(target, _KISSED)),
        ready=(at_start_of(Phase.MOVEMENT),),
        until=Until.ROUND,
        aim=Aim.ANYONE,
        price={"any": 2},
        difficulty=6,
        reach=10,
        frequency=UNLIMITED,
        paths=("instinctive",),
        intensity=1,
        cost=11,
        share=0,
    ),
    mark(N_("Kissed by the Earth"), N_("Kiss of the Earth cannot be cast on him again.")),
    spell(
        N_("Knowledge of the Shadow"),
        N_(
            "Cast as the movement phase begins. The enemy has one refusal fewer in this round. The figures are this "
            "project's own."
        ),
        does=(Then(_dim, 3),),
        needs=When(lambda field, bearer, about: field.state.camps[1 - field[bearer].seat].refusals > 0),
        ready=(at_start_of(Phase.MOVEMENT),),
        price={"light": 2},
        difficulty=7,
        paths=("hermetism",),
        intensity=1,
        cost=8,
    ),
    spell(
        N_("Provocation"),
        N_(
            "Cast just after a friendly Unit has carried out its Order. An enemy Unit in sight must carry out its own "
            "at once, and no refusal can prevent it. The figures are this project's own."
        ),
        does=(Then(_provoke, Worked(_waste)),),
        needs=target_is(lambda field, target: _can_be_forced(field, field[target].unit)),
        ready=(Occasion(Hook.UNIT_ACTED, BY_HIS_CAMP, settles=True),),
        units=True,
        aim=Aim.ENEMY,
        price={"any": 2},
        difficulty=7,
        reach=NO_RANGE,
        paths=("shamanism",),
        intensity=2,
        cost=10,
    ),
    miracle(
        N_("Eviction of the Impostors"),
        N_(
            "Called when the enemy names a Unit to act, with the T.F. left from the last round. He must name another "
            "instead, and cannot refuse. The figures are this project's own."
        ),
        does=(Then(_evict, Worked(_threat)),),
        needs=target_is(lambda field, target: _can_be_forced(field, field[target].unit)),
        ready=(_AtTheNamed(Hook.UNIT_NAMED, BY_THE_ENEMY),),
        units=True,
        aim=Aim.ENEMY,
        aspects=(0, 1, 0),
        fervour=2,
        difficulty=7,
        reach=NO_RANGE,
        sight=False,
        cost=10,
    ),
)
