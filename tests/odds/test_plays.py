"""The solver shares work between positions. That must never change an answer, whatever a rule reads."""

import gc
import weakref
from copy import copy
from fractions import Fraction
from random import Random

import pytest

from aarklash.editions.lookup import questions_for, ruleset_for
from aarklash.editions.questions import Terms
from aarklash.odds import answers
from aarklash.odds.answers import outcome_of, sampled
from aarklash.odds.plays import Plays
from aarklash.odds.subrules import Odds
from aarklash.odds.trees import Grower, leaves
from tests.odds.intervals import assert_agree
from tests.stage import profile

QUESTIONS, ODDS, RULESET = questions_for(), Odds(), ruleset_for("c3")
NAMES = [one.name.replace("/X", "/2") for one in RULESET.effects.values() if one.kind in ("ability", "equipment")]
SEEDS = range(8)
ABILITIES = sorted(filter(RULESET.edition.enforces, NAMES))


def random_fight(seed):
    """Every choice takes its default, the dice too, so that any ability will do."""
    rng = Random(seed)
    a, b = (profile(", ".join([f"STR {rng.randint(2, 9)}", *rng.sample(ABILITIES, 4)])) for _ in "ab")
    fight = QUESTIONS.fight(a, [b], Terms(first=seed % 2, plain=True))

    def fixing(table, request):
        placing = getattr(request, "kind", None) == QUESTIONS.placing
        return request.accept(request.default) if placing else fight.fixing(table, request)

    return fight._replace(fixing=fixing)


def step_by_step(fight):
    """Each step played at each position, with nothing shared but equal positions."""
    edition, grower, known = fight.ruleset.edition, Grower(ODDS, fight.fixing, 10**6, pushing=False), {}

    def endings(state):
        if not state.agenda:
            return {fight.health(state): Fraction(1)}
        if (key := repr(state)) not in known:
            reached = []

            def begin():
                board = edition.board(fight.ruleset, fight.setup, copy(state))
                return board, board.begin_step()

            tree = grower.grow(begin, lambda board, _: reached.append(board.state) or len(reached))
            known[key] = found = {}
            for end, share in leaves(tree, lambda _: 0.0, {}).items():
                for healths, chance in endings(reached[end - 1]).items():
                    found[healths] = found.get(healths, 0) + share * chance
        return known[key]

    return endings(fight.start)


@pytest.mark.parametrize("seed", range(4))
def test_sharing_work_changes_no_answer(seed):
    fight = random_fight(seed)
    outcome, endings = outcome_of(QUESTIONS, fight, 1, ODDS), step_by_step(fight)
    assert (outcome.samples, sum(endings.values())) == (0, 1)
    for side, healths in enumerate(outcome.healths):
        assert list(healths.values()) == [sum(n for end, n in endings.items() if end[side] == h) for h in range(5)]


@pytest.mark.parametrize("seed", SEEDS)
def test_sampled_fights_of_any_abilities_agree_with_the_exact_figures(seed):
    fight = random_fight(seed)
    exact, estimate = outcome_of(QUESTIONS, fight, 2, ODDS), sampled(QUESTIONS, fight, 2, ODDS, 300)
    assert_agree(exact, estimate, len(SEEDS))


def test_a_rule_that_looks_past_the_stand_ins_is_sampled_and_long_sampling_is_cut_short(monkeypatch):
    fight = random_fight(0)

    def fixing(table, request):
        table.kit(0).ids.union()
        return fight.fixing(table, request)

    monkeypatch.setattr(answers, "_MOST_STEPS", 0)
    assert outcome_of(QUESTIONS, fight._replace(fixing=fixing), 1, ODDS).samples == 100


@pytest.mark.parametrize("seed", range(2))
def test_trials_along_known_stretches_agree_with_the_exact_figures(seed):
    fight = random_fight(seed)
    plays, exact, trials = Plays(fight, ODDS, 10**6), outcome_of(QUESTIONS, fight, 1, ODDS), 1000
    start = plays.pack(fight.start)
    ends = [plays.sample(fight.start.agenda, start, one) for one in range(trials)]
    seen = [
        {name: Fraction(side.count(health), trials) for health, name in enumerate(QUESTIONS.healths)}
        for side in zip(*[plays.reading(fight.health, end) for end in ends], strict=True)
    ]
    assert_agree(exact, exact._replace(healths=seen, samples=trials), 2)


@pytest.mark.parametrize("seed", range(2))
def test_a_solver_that_is_dropped_is_freed_with_its_stand_ins(seed):
    fight = random_fight(seed)
    plays = Plays(fight, ODDS, 10**6)
    for trial in range(20):
        plays.sample(fight.start.agenda, plays.pack(fight.start), trial)
    packing = weakref.ref(plays._packing)
    del plays
    gc.collect()
    assert packing() is None
