"""What `champion` tries in a battle, and how it judges where the round's moves and shots have left the Units."""

from collections.abc import Callable, Iterator, Sequence
from math import fsum, sqrt
from random import Random
from typing import cast

from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.rules.orders import Orders, ordered
from aarklash.editions.ragnarok.state import Morale, Order, Phase, Unit
from aarklash.editions.ragnarok.tactics.plans import Plans, ranges, space
from aarklash.editions.ragnarok.units.measures import mov
from aarklash.editions.ragnarok.victory.scenarios import terms_of
from aarklash.editions.strategy import Strategist, Weights
from aarklash.geometry.shapes import distance
from aarklash.kernel.decisions import Answer, Decision, shuffled
from aarklash.kernel.edition import Chances
from aarklash.kernel.views import View

_STEADINESS = {Morale.VALOUR: 1.0, Morale.DISORGANISED: 0.93, Morale.CONTROL: 0.85, Morale.ROUT: 0.45}
_MOST_ORDERS, _MOST_OTHERS = 8, 4
# A battle of more miniatures than this gets fewer trials, since each is longer and there are more decisions.
_CROWD = 110
# The start that the usual answer has, in log odds. A few rounds of dice are a noisy witness.
_HABIT = 0.03
# With more, a round of a battle would take too long.
_MOST_WORK = 512


class BattleStrategist(Strategist):
    # Each is seat 0's lead: in troops, while there is time to use them and once there is not; in the blows that the
    # frays will bring; in the charges on offer; in victory points, by how near the end is; in ground.
    features = ("troops", "troops-late", "frays", "charges", "points", "ground")
    doubt = 0.2

    def __init__(self, weights: Weights, advise: Callable[[View], Answer], chances: Chances) -> None:
        super().__init__(weights, advise)
        self._chances = chances

    def trials(self, view: View, work: int) -> int:
        share = min(_CROWD / len(view.state.fighters), 1)
        return int(min(work, _MOST_WORK) * share * share * (3 if view.state.phase is Phase.ORDERS else 1) / 64)

    def shortlist(self, view: View, decision: Decision, rng: Random, work: int) -> dict[Answer, float]:
        usual, plans = self.advise(view), Plans(cast(Field, view.board()), decision.seat, self._chances)
        if isinstance(decision, Orders):
            others = list(_other_orders(plans, decision, usual))
            others, most = [others[place] for place in shuffled(range(len(others)), rng)], _MOST_ORDERS
        elif decision.kind in ("charge", "react") and not decision.routine:
            others = [one for one in decision.options if decision.kind == "react" or one.verb == "charge"]
            others, most = [one for one in others if _plausible(plans, one)], _MOST_OTHERS
        elif decision.kind == "move":
            others = [one for one in decision.options if one.verb == "engage" and _plausible(plans, one)]
            others, most = others + [one for one in decision.options if one.verb == "hold" and others], _MOST_OTHERS
        else:
            return {usual: 0.0}
        lawful = [one for one in dict.fromkeys(others) if one != usual and decision.refusal(one) is None]
        return {usual: _HABIT} | dict.fromkeys(lawful[: max(min(most, self.trials(view, work) // 2) - 1, 0)], 0.0)

    def quiet(self, board: Field, decision: Decision, since: int, /) -> bool:
        state = board.state
        if state.phase is Phase.COMBAT:
            return state.combat is None
        return state.phase is Phase.MANA or (state.phase is Phase.ORDERS and state.round > since)

    def survey(self, board: Field, decision: Decision, since: int, rng: Random, /) -> Sequence[float]:
        state, rounds = board.state, board.setup.scenario.rounds
        done = state.round - (state.phase not in (Phase.COMBAT, Phase.MANA))
        army = fsum([one.profile.cost + one.extras for one in state.fighters]) / 2 or 1.0
        late, terms = (done / rounds) * (done / rounds), terms_of(board)
        sides = []
        for seat in (0, 1):
            plans = Plans(board, seat, self._chances)
            own = [one for one in state.units if one.seat == seat and one.members]
            troops = fsum([board.worth(one.id) * _STEADINESS[one.morale] for one in own]) / army
            able = [one for one in board.standing(seat) if one.morale is not Morale.ROUT]
            frays = fsum([_blows(plans, one) for one in able if one.engaged]) / army
            charges = fsum([_charge(plans, one) for one in able if not one.engaged and done < rounds]) / army
            ground = _ground(plans, able, rounds - done)
            sides.append((troops * (1 - late), troops * late, frays, charges, terms.score(board, seat), ground))
        leads = [mine - theirs for mine, theirs in zip(*sides, strict=True)]
        doubt = 0.2 * (abs(sides[0][4]) + abs(sides[1][4])) + 1
        leads[4] *= late / sqrt(leads[4] * leads[4] + doubt * doubt)
        return leads


def _plausible(plans: Plans, answer: Answer) -> bool:
    """Whether an option is anything but an assault on an enemy who is far out of reach."""
    if answer.verb not in ("charge", "engage") or answer.subject is None or answer.target is None:
        return True
    field = plans.field
    return space(field.unit(answer.subject), field.unit(answer.target)) <= 2 * mov(field, answer.subject)


def _other_orders(plans: Plans, decision: Orders, usual: Answer) -> Iterator[Answer]:
    """The usual Orders, with another for one Unit that is near the enemy, or with the whole line held back."""
    field, given = plans.field, decision.accept(usual)
    movers = [unit for unit, orders in given.items() if orders[0] in (Order.RUN, Order.MARCH)]
    yield ordered(given | {unit: (Order.MARCH, *given[unit][1:]) for unit in movers})
    for unit, allowed in decision.allowed.items():
        me, near = field.unit(unit), plans.nearest(unit)
        if me.engaged or not near or not (pace := mov(field, unit)):
            continue
        far, wishes = space(me, near[0]), []
        if far <= 2 * pace + mov(field, near[0].id):
            wishes.append(Order.CHARGE)
        if far <= 2 * pace + 2 * mov(field, near[0].id):
            stands = (Order.FIRE, Order.MOVE_AND_FIRE) if ranges(field, unit) else (Order.COUNTER_CHARGE, Order.RUN)
            wishes += stands
        had = given.get(unit, ())
        for wish in wishes:
            if wish in allowed and wish not in had[:1]:
                yield ordered(given | {unit: (wish, *(one for one in had[1:] if one is not wish))})


def _blows(plans: Plans, me: Unit) -> float:
    field = plans.field
    met = dict.fromkeys(field[foe].unit for one in me.members for foe in field[one].foes)
    blows = fsum([plans.havoc(me.id, one) for one in met]) / max(len(met), 1)
    return blows * (1.2 if me.charged else 1) * _STEADINESS[me.morale]


def _charge(plans: Plans, me: Unit) -> float:
    near = [one for one in plans.nearest(me.id)[:2] if space(me, one) <= 2 * mov(plans.field, me.id)]
    return max([0.0, *(plans.clash(me.id, one.id) for one in near)])


def _ground(plans: Plans, units: Sequence[Unit], rounds_left: int) -> float:
    """The share of a camp's goals, by their worth, that it has somebody near enough to reach."""
    field, held, whole = plans.field, 0.0, 0.0
    for goal in terms_of(field).goals(field, plans.seat):
        shares = [0.0]
        for one in units:
            if one.pose is not None and goal.unit in (None, one.id):
                far = max(distance(one.pose.x, one.pose.y, goal.x, goal.y) - goal.radius, 0)
                shares.append(1 - far / (2 * mov(field, one.id) * rounds_left + 5))
        held, whole = held + goal.worth * max(shares), whole + goal.worth
    return held / whole if whole else 0.0
