"""The cost at which a card breaks even: the A.P. of other troops that would serve its army just as well.

The army plays with the card, and on the same seeds with other troops in its place: none, as many A.P., and double.
"""

from collections import Counter
from itertools import pairwise
from random import Random
from statistics import fmean

from msgspec.structs import replace

from aarklash.editions.lookup import builder_for, fighters_for
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.lab.bouts import hashed
from aarklash.lab.designing import Terms, card_name, cards_called, draw_up, studied, without
from aarklash.lab.findings import Figure, Reading, Row, Verdict, amount, chart, figure, scored, told
from aarklash.lab.intervals import Tally
from aarklash.lab.study import Arm, Stage, Study, check_size
from aarklash.lab.wording import in_english, say
from aarklash.packs import ruleset_with

# Each budget is spent in so many ways, so that no one choice of troops is the yardstick.
_DRAFTS = 6
# Budgets, in multiples of the card's cost. The later ones are for a card too cheap to buy anything with.
_BUDGETS, _RUNGS = (1, 2, 3, 4, 6, 9, 14), 2
_STEPS = 60
_WITHIN = 25.0


@in_english
def design(source: str, card: str, terms: Terms) -> Study:
    whole, opponents, terms = studied(source, terms)
    army = whole.armies[0]
    numbers = cards_called(army, card)
    rest, rules, first = without(army, numbers), terms.rules, army.cards[numbers[0]]
    if not rest.cards:
        raise BadInput(
            tr(
                "{source}: without {name} there is no army left to compare it with",
                source=source,
                name=first.fighter.name,
            )
        )
    if (worth := rules.cost(army) - rules.cost(rest)) <= 0:
        raise BadInput(tr("{name} costs nothing, so there is no cost to test", name=first.fighter.name))
    bare = Arm("0", say("cost.nothing"), (rest,), lacks=numbers, worth=worth)
    subject = card_name(replace(first, count=1, leaders=0)) if len(numbers) == 1 else first.fighter.name
    return draw_up("cost", terms._replace(within=terms.within or _WITHIN), [whole, bare], opponents, subject=subject)


@in_english
def advance(study: Study) -> Study | None:
    """Have the army builder buy the replacements, before the first game."""
    if len(study.stages[0].arms) > 2:
        return None
    whole, bare = study.stages[0].arms
    ruleset, rest, rng = ruleset_with(study.edition, study.packs), bare.armies[0], Random(hashed(study.seed))
    builder, name = builder_for(ruleset), whole.armies[0].cards[bare.lacks[0]].fighter.name
    others = {key: one for key, one in fighters_for(ruleset).items() if one.name != name}
    kept, rungs = builder.check(rest).cost, list[Arm]()
    for times in _BUDGETS:
        start = replace(rest, points=kept + round(times * bare.worth), format=None)
        armies = tuple(builder.complete(start, others, rng) for _ in range(_DRAFTS))
        spent = round(fmean(builder.check(one).cost - kept for one in armies), 1)
        if spent >= (rungs[-1].worth if rungs else 0) + bare.worth / 4:
            rungs.append(Arm(f"{spent:g}", say("cost.instead", points=f"{spent:.0f}"), armies, worth=spent))
        if len(rungs) >= _RUNGS and rungs[-1].worth >= 1.5 * bare.worth:
            break
    if not rungs:
        raise BadInput(tr("the library has no other troops that the army could take in place of {name}", name=name))
    check_size(study.size(stage := Stage((whole, bare, *rungs))))
    return replace(study, stages=(stage,))


def most_games(study: Study) -> int:
    stage = study.stages[0]
    return study.size(stage) // len(stage.arms) * max(len(stage.arms), 2 + _RUNGS)


def _fighters(study: Study) -> int:
    whole, bare = study.stages[0].arms[:2]
    return sum(whole.armies[0].cards[number].count for number in bare.lacks)


def _ladder(study: Study) -> list[tuple[float, Tally]]:
    """For A.P. from none to the top rung: game by game, the card's score less that of so many A.P. in its place.

    Between two rungs, the latter is taken to lie on the straight line from one to the other.
    """
    stage = study.stages[0]
    whole, *columns = study.columns(stage)
    rungs = zip((0.0, *(arm.worth for arm in stage.arms[2:])), columns, strict=True)
    ladder: list[tuple[float, Tally]] = []
    for (least, lower), (most, upper) in pairwise(rungs):
        games = Counter(zip(whole, lower, upper, strict=True))
        for step in range(bool(ladder), _STEPS + 1):
            share, tally = step / _STEPS, dict[float, int]()
            for (own, low, high), times in games.items():
                lead = (int(own) - int(low) - share * (int(high) - int(low))) / 2
                tally[lead] = tally.get(lead, 0) + times
            ladder.append((least + share * (most - least), tally))
    return ladder


def break_even(study: Study) -> tuple[Figure, bool]:
    """The A.P. for each fighter, and whether that is clear. The interval holds every cost that is not ruled out."""
    ladder, cost, each = _ladder(study), study.stages[0].arms[1].worth, _fighters(study)
    points, top = [one for one, _ in ladder], len(ladder) - 1
    sides = [study.gauge.side(tally, 0.0, -1.0) for _, tally in ladder]
    # From below, the costs at which the card is clearly the better buy; from above, those at which it is clearly worse.
    first = next((step for step, side in enumerate(sides) if side <= 0), top + 1)
    last = next((step for step in range(top, -1, -1) if sides[step] >= 0), -1)
    low, high = points[max(first - 1, 0)], None if last == top else points[last + 1]
    # The share of the ladder on which the card is ahead, which is where the two cross if they cross once.
    leads = [round(sum(lead * times for lead, times in tally.items()), 6) for _, tally in ladder]
    ahead = sum((lead > 0) + (lead == 0) / 2 for lead in leads)
    value = min(max(points[min(int(ahead), top)], low), points[top] if high is None else high)
    narrow = first > top or (high is not None and high - low <= 2 * cost * study.within / 100)
    verdict: Verdict = "even" if narrow else "unclear"
    if low > cost or (high is not None and high < cost):
        verdict = "above" if low > cost else "below"
    bounds = round(low / each, 1), None if high is None else round(high / each, 1)
    return Figure(sum(ladder[0][1].values()), round(value / each, 1), *bounds, verdict), narrow


def is_clear(study: Study) -> bool:
    return break_even(study)[1]


def read(study: Study) -> Reading:
    stage = study.stages[0]
    (even, narrow), cost = break_even(study), round(stage.arms[1].worth / _fighters(study), 1)
    facts = {"name": study.subject, "cost": amount(cost, "points"), "near": study.within}
    beyond = even.high is None and even.value >= round(stage.arms[-1].worth / _fighters(study), 1)
    answer = [
        told("cost.beyond" if beyond else "cost.open" if even.high is None else "cost.found", even, "points", **facts)
    ]
    answer.append(say(f"cost.{even.verdict}", **facts))
    answer += [say("cost.wide", **facts)] * (not narrow and even.verdict != "unclear")
    names = [
        say("cost.with", name=study.subject, points=f"{stage.arms[1].worth:g}"),
        *(one.name for one in stage.arms[1:]),
    ]
    rows = [
        Row(arm.id, name, figure(study, scored(scores)))
        for arm, name, scores in zip(stage.arms, names, study.columns(stage), strict=True)
    ]
    found = Row("break-even", study.subject, even, {"cost": cost})
    return Reading(answer, [chart("break-even", "points", [found], cost), chart("ladder", "score", rows)])
