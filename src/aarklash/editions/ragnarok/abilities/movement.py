"""The abilities and cards that bear on deployment, Orders and movement."""

from aarklash.cards.extras import Extra, Kind
from aarklash.editions.common.define import effect, mark, passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Adds, Makes, Sets
from aarklash.editions.ragnarok.activation.altitudes import FLIES
from aarklash.editions.ragnarok.deployment.reserves import ENTERS_FREELY
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.room import LEAPS
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import Amends, Script, Styled, When
from aarklash.editions.ragnarok.rules.dice import Test
from aarklash.editions.ragnarok.rules.lead import REFUSALS
from aarklash.editions.ragnarok.rules.orders import INSCRUTABLE
from aarklash.editions.ragnarok.state import Order, Phase
from aarklash.editions.ragnarok.units.measures import between, is_loose, mov, mov_of, pace, stature
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

HIDDEN = "hidden"
# In cm, by stature, as for scenery.
_HEIGHTS = (0, 2, 3, 5, 10)
# No Unit marches further.
_LONGEST_MARCH = 40
_MOST_ELUSIVE = 12


def _clears(field: Field, bearer: int, about: About) -> bool:
    box, unit = about.detail
    height = (
        max(_HEIGHTS[stature(field, one)] for one in {unit.members[0], unit.members[-1]})
        if unit
        else field.terrain.heights[box]
    )
    own = mov_of(field, bearer)
    return is_loose(field, field[bearer].unit) and height <= own / 2 and 2 * min(box.half_width, box.half_depth) <= own


def _enemies_within(field: Field, unit: int, reach: float) -> list[int]:
    me = field.unit(unit)
    near = field.around(me.bounds, reach) if me.bounds else []
    return [one.id for one in near if one.seat != me.seat and not field.inert(one)]


def _hides(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    unit = field[bearer].unit
    reach = mov(field, unit) * pace(field, unit, Order.CHARGE, 2)
    clear = all(between(field, unit, one) > reach for one in _enemies_within(field, unit, reach))
    if clear and field.all(Hook.SCOUTS, unit) and not field.has(bearer, HIDDEN):
        field.confer(unit, HIDDEN)
    yield from ()


def _is_found(field: Field, bearer: int, about: About) -> bool:
    unit = field[bearer].unit
    if not field.all(Hook.SCOUTS, unit):
        return True
    return any(between(field, unit, one) <= mov(field, one) for one in _enemies_within(field, unit, _LONGEST_MARCH))


def _escapes_notice(field: Field, bearer: int, about: About) -> bool:
    if about.other is not None and (
        field[about.other].seat == field[bearer].seat or field.has(about.other, "consciousness")
    ):
        return False
    return not _is_found(field, bearer, about)


def _shows(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    field.lose(field[bearer].unit, HIDDEN)
    field.emit("event.comes-into-view", subject=field[bearer].unit)
    yield from ()


def _gives_itself_away(field: Field, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    if test.stat not in (Stat.COU, Stat.FEAR) and about.style != "tactical" and field.state.phase is not Phase.MANA:
        yield from _shows(field, bearer, borne, about)
    return test


EFFECTS = (
    passive(
        N_("Flight"),
        N_("A Unit of such fighters may change altitude once a round, for 5 of its flying MOV, and charge in a dive."),
        Makes(FLIES),
    ),
    passive(
        N_("Leap"),
        N_(
            "A detachment or a scattered Unit may make two leaps in a move, each at most half as long as the move, "
            "over anything no higher than half its MOV."
        ),
        Makes(LEAPS, when=When(_clears)),
    ),
    passive(
        N_("Rapidity"),
        N_("He runs and charges up to three times his MOV, and may flee as far."),
        Sets(Hook.PACE, 3, when=Styled((Order.RUN, Order.CHARGE, Order.FLEE))),
    ),
    passive(
        N_("Scout"),
        N_(
            "A Unit of Scouts deploys last, anywhere out of the enemy's marching range. With no enemy in its charging "
            "range, it starts hidden."
        ),
        Makes(Hook.SCOUTS),
        Script(Hook.DEPLOYED, _hides),
    ),
    mark(
        N_("Hidden"),
        N_("No enemy can target it until it makes a test other than Courage or an enemy is within a march of it."),
        Makes(Hook.UNTARGETABLE, when=When(_escapes_notice)),
        Script(Hook.PHASE_BEGINS, _shows, when=When(_is_found)),
        Amends(Hook.BEFORE_TEST, _gives_itself_away),
    ),
    passive(
        N_("Consciousness"),
        N_("He needs no line of sight to a target, though obstacles stop his shots. No Scout can hide from him."),
        Makes(Hook.SENSES),
    ),
    effect(
        "card",
        "capacity",
        N_("The Elusive"),
        N_("No power reveals or forces the Orders of his Unit. With 12 or fewer, it leaves the reserve with no test."),
        Makes(INSCRUTABLE),
        Makes(
            ENTERS_FREELY, when=When(lambda field, bearer, about: len(field.unit_of(bearer).members) <= _MOST_ELUSIVE)
        ),
        card=Extra(kind=Kind.CAPACITY, name="The Elusive", bearers=("Avangorok the Elusive", "Avangorok")),
        chapter=10,
    ),
    effect(
        "card",
        "experience",
        N_("The Art of War"),
        N_("While he is on the table, his camp has one more refusal in each round, even if it has more Units."),
        Adds(REFUSALS, 1),
        chapter=10,
    ),
)
