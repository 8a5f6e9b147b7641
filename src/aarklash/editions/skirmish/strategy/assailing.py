"""How the champion's fighters come into frays and leave them: assaults, berths, disengagements and pursuits."""

from collections.abc import Iterable
from functools import cache

from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.editions.skirmish.rules.assaults import assault_of, assault_potential
from aarklash.editions.skirmish.strategy.compiled import assaults, field, orders
from aarklash.editions.skirmish.strategy.planning import HABIT, Planner
from aarklash.geometry.shapes import distance, near
from aarklash.kernel.decisions import Answer, Decision

ASSAULTS = ("charge", "engage")
_MOST_TARGETS, _MOST_BERTHS = 6, 6
_DETOUR = 2.5
# The start that staying in a fray has, in A.P.
_STAYING = 1.0
# Beyond this, from centre to centre, a victor is unlikely to reach another combat.
_PURSUIT = 10.0


def assault(planner: Planner, decision: Decision, fighter: int, usual: Answer) -> Answer | None:
    """A free fighter's best assault, unless he does better to stay free."""
    man = planner.future.men[fighter]
    if not (rivals := _assaults(planner, decision, man, usual)):
        return None
    free, thought = orders.Order(man), planner.future.forecast.first_thought(man)
    habit = next((order for order in rivals if isinstance(order, orders.Assault) and order.enemy is thought), free)
    points = planner.points(man, 1.8 * man.kind.mov, ((1.0, (180, 110, -110)), (0.0, (0,))))
    starts = dict.fromkeys([habit, *rivals, free, *(orders.Go(man, *at, True) for at in points)], 0.0)
    return rivals.get(planner.best(starts | {habit: HABIT}))


def _assaults(planner: Planner, decision: Decision, man: field.Man, usual: Answer | None) -> dict[orders.Order, Answer]:
    """The likeliest of those that would reach, one for each target."""
    table, men, on, fighter = planner.table, planner.future.men, planner.future.field, man.fighter
    offered = [one for one in decision.options if one.subject == fighter and one.verb in ASSAULTS]
    reachable: dict[int, Answer] = {}
    on.begin(0)

    def appeal(answer: Answer) -> float:
        return assaults.gain_of(on.clash, man, men[answer.target or 0], False)

    enemies = [one for one in offered if one.target in men and men[one.target].seat != man.seat]
    for answer in sorted(enemies, key=lambda one: (one != usual, -appeal(one))):
        target = answer.target or 0
        if target in reachable or len(reachable) == _MOST_TARGETS or men[target] in man.first_foes:
            continue
        potential = assault_potential(table, fighter, charge=answer.verb == "charge", target=target)
        # Those who have announced before him take the nearest places.
        potential -= _DETOUR * sum([one.target == target for one in table.turn.assaults])
        close = near(table.box(fighter), table.box(target), potential)
        if close and decision.refusal(answer) is None and can_reach(table, fighter, target, potential):
            reachable[target] = answer
    return {orders.Assault(man, men[one], way.verb == "charge"): way for one, way in reachable.items()}


def assault_from_fray(planner: Planner, decision: Decision, fighter: int, chance: float) -> Answer | None:
    """Another enemy to engage, if that is worth a disengagement, which has this chance."""
    man = planner.future.men[fighter]
    rivals = _assaults(planner, decision, man, None)
    return rivals.get(_way_out(planner, man, rivals, chance)) if rivals else None


def had_better_disengage(planner: Planner, fighter: int, chance: float) -> bool:
    return isinstance(_way_out(planner, planner.future.men[fighter], (), chance), orders.Go)


def _way_out(planner: Planner, man: field.Man, others: Iterable[orders.Order], chance: float) -> orders.Order:
    staying, held = orders.Stay(man, False), orders.Stay(man, True)
    failed = cache(lambda sample: planner.after(held, sample))

    def trial(order: orders.Order, sample: int) -> float:
        worth = planner.after(order, sample)
        return worth if order is staying else chance * worth + (1 - chance) * failed(sample)

    points = planner.points(man, 0.9 * man.kind.mov, ((1.0, (180, 110, -110)), (0.4, (180,))))
    walks = [orders.Go(man, *at, True) for at in points if distance(*at, man.first_x, man.first_y) > 2]
    return planner.race({staying: _STAYING} | dict.fromkeys([*others, *walks], 0.0), trial, 0.5)


def berth(planner: Planner, decision: Decision) -> Answer:
    """A base may bar the way of the enemy's friends, leave room for his own, or hold two enemies."""
    men, fighter = planner.future.men, decision.prompt.params["subject"]
    announced, rivals = assault_of(planner.table, fighter), dict[orders.Order, Answer]()
    for answer in decision.options[:_MOST_BERTHS]:
        order = orders.Assault(men[fighter], men[announced.target], announced.charge)
        order.berth = (answer.at.x, answer.at.y) if answer.at else None
        order.others = [men[one] for one in answer.values if one != announced.target and one in men]
        rivals[order] = answer
    return rivals[planner.best(dict.fromkeys(rivals, 0.0) | {next(iter(rivals)): HABIT}, 0.5)]


def pursuit(planner: Planner, decision: Decision, usual: Answer) -> Answer:
    """That of the victor whom the usual answer is for."""
    men, fighter = planner.future.men, usual.subject
    own = [one for one in decision.options if one.subject == fighter]
    if fighter is None or len(own) < 2:
        return usual
    man, rivals = men[fighter], dict[orders.Order, Answer]()
    for answer in sorted(own, key=lambda one: one != usual):
        if answer.verb == "pursue":
            for at in planner.points(
                man, man.kind.mov / 2, ((0.0 if not man.first_foes else 0.5, (0,)), (0.9, (180,)))
            ):
                rivals[orders.Pursuit(orders.Go(man, *at, True), False)] = answer
        elif answer.target is None:
            rivals[orders.Pursuit(orders.Stay(man, False), True)] = answer
        else:
            rivals[orders.Pursuit(orders.Assault(man, men[answer.target], False), True)] = answer
    return rivals[planner.best(dict.fromkeys(rivals, 0.0) | {next(iter(rivals)): HABIT}, 0.5)]


def first_combat(planner: Planner, decision: Decision) -> Answer:
    """The order matters only where a victor could pursue into a combat that is still to come."""
    men = planner.future.men
    combats = {answer: [men[one] for one in answer.values if one in men] for answer in decision.options}

    def adjoins(answer: Answer) -> bool:
        others = [man for other, combat in combats.items() if other != answer for man in combat]
        pairs = ((man, other) for man in combats[answer] for other in others if man.seat != other.seat)
        return any(distance(a.first_x, a.first_y, b.first_x, b.first_y) < _PURSUIT for a, b in pairs)

    rivals: dict[orders.Order, Answer] = {orders.FightFirst(combats[one][0]): one for one in combats if adjoins(one)}
    return rivals[planner.best(dict.fromkeys(rivals, 0.0), 0.5)] if rivals else decision.default
