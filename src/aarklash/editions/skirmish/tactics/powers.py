"""When to cast or call what, how hard, and when to oppose it. Each power is weighed by trying it."""

from collections.abc import Iterable, Sequence
from math import fsum
from operator import itemgetter

from msgspec.structs import replace

from aarklash.editions.common.arena import box_at
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import Cast, School, figure_of, power_of, powers_known
from aarklash.editions.common.mystic.reserves import Bill, bill_for, can_pay, plus
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.mystic.incantation import counter_test, oppositions
from aarklash.editions.skirmish.mystic.invoking import apply_to
from aarklash.editions.skirmish.mystic.opposing import invocation_test
from aarklash.editions.skirmish.mystic.targeting import attempt, casts, in_range
from aarklash.editions.skirmish.rules.deeds import deeds
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.editions.skirmish.tactics.trying import chance_of_a_fight, gain_of
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.effects import Until
from aarklash.kernel.requests import Rule

# A lasting effect is taken to be worth this share of its card's A.P. in a fight, beyond what the odds can see.
_LASTING = 0.12
# The same for a power that changes no fighter, such as one on the sequence.
_SUBTLE = 0.04
_LEAST_GAIN = 0.15
# Targets weighed for each power, and the most dice that are thought about.
_MOST_TARGETS, _MOST_DICE = 4, 4
# A gem that the next recovery roll will not give back.
_GEM = 0.4
_RECOVERY = 4
# The tag of a deed that comes back every round, and so is not worth saving.
RENEWED = "renewed"
_BEFORE_COMBAT = (Phase.ACTIVATION, Phase.DIVINATION, Phase.SHOOTING)


def knows_a_power(table: Table, fighter: int) -> bool:
    return bool(powers_known(table, fighter))


def _price(table: Table, mystic: int, gems: int, faith: int = 0) -> float:
    """T.F. is renewed every round, and gems are free for as long as the next roll would overflow."""
    held = sum(table[mystic].gems)
    last_round = table.state.round >= table.setup.scenario.rounds
    free = held if last_round else max(held + _RECOVERY - 2 * table.value(mystic, Stat.POW), 0)
    return 0.03 * (gems + faith) + _GEM * max(gems - free, 0)


def _involvement(table: Table, fighter: int) -> float:
    """How likely a lasting effect on this fighter is to matter. One that radiates matters near any fight."""
    if table[fighter].pose is None or table.state.phase not in _BEFORE_COMBAT:
        return 0.3
    near = [one for one in table.standing(table[fighter].seat) if within(table, fighter, one, 10)]
    return max(chance_of_a_fight(table, one) for one in (near if table.kit(fighter).auras else [fighter]))


def worth_of(odds: Prospects, cast: Cast) -> float:
    """What a successful cast brings the seat that is looking. Its X is the one after any boost."""
    table, cost = odds.table, odds.table.ruleset.edition_effects[cast.power].cost or 8
    sign = 1 if table[cast.caster].seat == odds.seat else -1

    def rule(trial: Table) -> Rule[None]:
        for target in cast.targets:
            if in_range(trial, cast, target) and (cast.spot or not trial[target].out):
                yield from apply_to(trial, cast, target)

    def unseen(trial: Table) -> float:
        if (trial.state.agenda, trial.state.camps) != (table.state.agenda, table.state.camps):
            return sign * _SUBTLE * cost
        fresh = [
            one.id for one in table.state.fighters if trial.has(one.id, cast.power) > table.has(one.id, cast.power)
        ]
        return sign * _LASTING * cost * fsum([_involvement(trial, one) for one in fresh])

    if (told := power_of(table, cast.power).worth) is not None:
        return sign * told(table, cast) if in_range(table, cast, cast.target) else 0.0
    return gain_of(odds, rule, unseen)


def _as_resolved(table: Table, cast: Cast) -> Cast:
    x = power_of(table, cast.power).x
    return cast if x is None else replace(cast, x=figure_of(x, table, cast))


def _chance(odds: Prospects, cast: Cast, dice: int, penalty: int = 0) -> float:
    if power_of(odds.table, cast.power).school is School.WONDER:
        return 1.0
    return odds.success(invocation_test(odds.table, cast, min(dice, _MOST_DICE), [("", -penalty)]))


def _worth_at_best(odds: Prospects, cast: Cast) -> float:
    """With the dearest boost that he could still pay for, if that is better."""
    table, power = odds.table, power_of(odds.table, cast.power)
    worth, first = worth_of(odds, _as_resolved(table, cast)), bill_for(power.price, table, cast)
    for more in reversed(power.boosts):
        bill = bill_for(more.price, table, cast)
        if can_pay(
            table, cast.caster, Bill(plus(first.gems, bill.gems), first.any + bill.any, first.faith + bill.faith)
        ):
            price = _price(table, cast.caster, sum(bill.gems) + bill.any, bill.faith)
            return max(worth, worth_of(odds, replace(cast, x=more.x)) - price)
    return worth


def _net(odds: Prospects, cast: Cast) -> float:
    """What a cast brings for its price, with the best number of dice."""
    table = odds.table
    if (worth := _worth_at_best(odds, cast)) <= 0:
        return worth - 1
    bill, me = bill_for(power_of(table, cast.power).price, table, cast), table[cast.caster]
    gems = sum(bill.gems) + bill.any
    spare = max(sum(me.gems) - gems if gems else me.faith - bill.faith, 0)
    return max(
        worth * _chance(odds, cast, 1 + more) - _price(table, cast.caster, gems + more * bool(gems), bill.faith)
        for more in range(min(spare, _MOST_DICE - 1) + 1)
    )


def _promising(table: Table, ways: Iterable[Cast]) -> list[Cast]:
    """Those in range, on the few targets that are most in the thick of it, with a few values of X each."""
    by_target: dict[int, list[Cast]] = {}
    for way in ways:
        if in_range(table, way, way.target):
            by_target.setdefault(way.target, []).append(way)
    order = sorted(
        by_target, key=lambda one: -(chance_of_a_fight(table, one) + 0.2 + table[one].wound / 4) * table.cost(one)
    )
    return [way for one in order[:_MOST_TARGETS] for way in by_target[one][:: -1 - len(by_target[one]) // 4]]


def best_cast(
    odds: Prospects, caster: int, effect: str, among: Sequence[int] | None = None
) -> tuple[float, Cast | None]:
    ways = _promising(odds.table, casts(odds.table, caster, effect, among))
    return max(((_net(odds, way), way) for way in ways), key=itemgetter(0), default=(0.0, None))


def best_deed(odds: Prospects, options: Sequence[Answer]) -> Answer | None:
    """The spell, miracle, wonder or other deed among these that brings the most, if any is worth it."""
    best, most = None, _LEAST_GAIN
    for answer in options:
        if answer.subject is None or not answer.name:
            continue
        if answer.verb in ("cast", "call", "work"):
            among = None if answer.target is None else [answer.target]
            gain = best_cast(odds, answer.subject, answer.name, among)[0]
        else:
            gain = _worth_of_using(odds, answer.subject, answer) if answer.verb == "use" else 0.0
        if gain > most:
            best, most = answer, gain
    return best


def _worth_of_using(odds: Prospects, fighter: int, answer: Answer) -> float:
    table, me = odds.table, odds.table[fighter]

    def rule(trial: Table) -> Rule[object]:
        return next(deed for deed in deeds(trial, fighter) if deed.answer == answer).rule()

    def resources(trial: Table) -> float:
        points = sum(trial[fighter].gems) - sum(me.gems) + trial[fighter].faith - me.faith
        # What is used up now might have served better later.
        later = 0.5 * (table.state.round < table.setup.scenario.rounds)
        if RENEWED in table.ruleset.edition_effects[answer.name].tags:
            later = -2 * _LEAST_GAIN * (points >= 0)
        return _GEM * points * knows_a_power(table, fighter) - later

    told = next((deed.worth for deed in deeds(table, fighter) if deed.answer == answer), 0.0)
    return gain_of(odds, rule, resources) + told


def occasion(odds: Prospects, decision: Decision) -> Answer:
    offered = decision.options[-1]
    if offered.at is not None and offered.subject is not None and offered.target is not None:
        spot = box_at(offered.at, odds.table[offered.target].profile.base)
        ways = casts(odds.table, offered.subject, offered.name, [offered.target], spot)
        return offered if any(_net(odds, way) > _LEAST_GAIN for way in ways) else decision.default
    return best_deed(odds, decision.options) or decision.default


def aim_at(odds: Prospects, decision: Decision) -> Answer:
    facts = decision.prompt.params
    offered = {answer.target: answer for answer in decision.options if answer.target is not None}
    if len(offered) == 1:
        return decision.default
    cast = best_cast(odds, facts["subject"], facts["name"], list(offered))[1]
    return decision.default if cast is None else offered[cast.target]


def aim_more(odds: Prospects, decision: Decision) -> Answer:
    facts = decision.prompt.params

    def net(answer: Answer) -> float:
        targets = (*facts["targets"], *([] if answer.target is None else [answer.target]))
        return _net(odds, Cast(facts["subject"], facts["name"], targets, len(targets)))

    return max(decision.options[: _MOST_TARGETS + 1], key=net)


def pick_x(odds: Prospects, decision: Decision) -> Answer:
    def net(answer: Answer) -> float:
        caster, target = answer.subject or 0, answer.target or 0
        if odds.table[target].pose is None:
            return answer.values[0]
        return _net(odds, Cast(caster, answer.name, (target,), answer.values[0]))

    return max(decision.options, key=net)


def at_stake(odds: Prospects, decision: Decision) -> tuple[Cast, float]:
    """The cast that a decision is about, and its worth. One on the fallen is taken on trust."""
    facts, table = decision.prompt.params, odds.table
    cast = Cast(facts["subject"], facts["name"], tuple(facts["targets"]), facts["x"], relay=facts.get("relay"))
    if table[cast.target].out:
        return cast, 3.0 if table[cast.caster].seat == odds.seat else -3.0
    return cast, worth_of(odds, _as_resolved(table, cast))


def more_dice(odds: Prospects, decision: Decision) -> Answer:
    cast, worth = at_stake(odds, decision)
    # T.F. left over may still pay for another miracle.
    faith = 0.25 * sum(attempt(one) not in odds.table[cast.caster].did for one in powers_known(odds.table, cast.caster))

    def net(answer: Answer) -> float:
        more, dice = answer.values
        price = _price(odds.table, cast.caster, more) if answer.verb == "mastery" else (0.01 + faith) * more
        return worth * _chance(odds, cast, dice) - price

    return max(decision.options[:_MOST_DICE], key=net)


def boost(odds: Prospects, decision: Decision) -> Answer:
    facts = decision.prompt.params
    cast = Cast(facts["subject"], facts["name"], (facts["target"],), facts["x"])

    def net(answer: Answer) -> float:
        x, *price = answer.values or (cast.x,)
        gems = sum(price) * (answer.verb == "boost-gems")
        return worth_of(odds, replace(cast, x=x)) - _price(odds.table, cast.caster, gems, sum(price) - gems)

    return max(decision.options, key=net)


def oppose(odds: Prospects, decision: Decision) -> Answer:
    """Counter-magic and censure."""
    table, dice = odds.table, decision.prompt.params["dice"]
    cast, worth = at_stake(odds, decision)
    test = invocation_test(table, cast, min(dice, _MOST_DICE))

    def net(answer: Answer) -> float:
        rival = answer.subject
        if rival is None:
            return worth * odds.success(test)
        if answer.verb == "absorb":
            return -_price(table, rival, sum(answer.values))
        if answer.verb == "censure":
            # One who has still to act needs his T.F. himself.
            price = 0.5 if knows_a_power(table, rival) and not table[rival].activated else 0.02
            return worth * _chance(odds, cast, dice, answer.values[1]) - price * answer.values[0]
        results = [(result, share) for result, share in odds.chances(test) if result and test.passed(result)]
        gems = sum(answer.values) or 1
        odd = oppositions(table, cast, tuple(decision.prompt.params["gems"])).get(answer) if answer.name else None
        counters = [
            (odd.test(result) if odd else counter_test(table, rival, test, result, gems), share)
            for result, share in results
        ]
        stands = fsum([share * (1 - odds.success(counter)) for counter, share in counters])
        return worth * stands - _price(table, rival, gems)

    return max(decision.options[:12], key=net)


def share_out(odds: Prospects, decision: Decision) -> Answer:
    facts = decision.prompt.params

    def gain(answer: Answer) -> float:
        def rule(trial: Table) -> Rule[None]:
            yield from ()
            trial.gain(facts["subject"], facts["name"], Until.ROUND, answer.values[0], answer.name)

        return gain_of(odds, rule)

    return max(decision.options, key=gain)


def maintain(odds: Prospects, decision: Decision) -> Answer:
    table, facts = odds.table, decision.prompt.params
    last_round = table.state.round >= table.setup.scenario.rounds
    fighting = table[facts["target"]].pose is not None and table.foes(facts["target"])
    return decision.options[-1] if fighting and not last_round else decision.default
