from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aarklash.club.tournaments import entries, groups, heats, swiss
from aarklash.club.tournaments.matching import LOTS, cheapest
from aarklash.club.tournaments.model import Outcome, Regulations, Scoring, Tournament
from aarklash.club.tournaments.results import decide
from aarklash.club.tournaments.standings import standings
from aarklash.rooms.charter import Denied

seeded = settings(max_examples=30)


def tournament(count, seed=0, **regulations):
    made = Tournament(name="Cup", origin=str(seed), regulations=Regulations(lists_required=False, **regulations))
    for number in range(count):
        entries.enter(made, f"Player {number}")
    return made


def play(made, rng):
    heat = heats.pair_next(made, len(made.heats) + 1, 0)
    seated = [*heat.idle, *(key for one in heat.pairings for key in one.players)]
    assert sorted(seated) == [one.id for one in made.playing()]
    for one in heat.pairings:
        decide(made, one, Outcome(rng.choice(["first", "second", "first", "second", "draw"])), 0)
    return heat


def meetings(made):
    return Counter(frozenset(one.players) for one in made.pairings())


@pytest.mark.parametrize("counts", [range(start, 129, 4) for start in (2, 3, 4, 5)], ids=str)
def test_every_field_from_2_to_128_plays_its_heats_with_no_rematch_and_no_second_bye(counts):
    for count in counts:
        most = count - 1 + count % 2
        made, rng = tournament(count, heats=min(6 if count <= 24 or count == 128 else 3, most)), Random(count)
        while heats.stage(made) != "finished":
            assert len(play(made, rng).idle) == count % 2
        assert max(meetings(made).values()) == 1, count
        assert all(line.byes <= 1 for line in standings(made)), count


@pytest.mark.parametrize(("count", "rounds"), [(5, 4), (5, 5), (6, 4), (6, 5), (7, 6), (8, 6), (8, 7), (10, 9)])
def test_a_small_field_is_never_paired_into_a_dead_end(count, rounds):
    for seed in range(12):
        made, rng = tournament(count, seed, heats=rounds), Random(seed)
        for _ in range(rounds):
            play(made, rng)
        assert max(meetings(made).values()) == 1 and all(line.byes <= 1 for line in standings(made)), seed


def all_pairings(people):
    if not people:
        yield []
    for other in people[1:]:
        for rest in all_pairings([one for one in people[1:] if one != other]):
            yield [(people[0], other), *rest]


@seeded
@given(st.integers(2, 9), st.integers().map(Random))
def test_no_pairing_is_better_than_the_one_chosen(count, rng):
    met = [pair for pair in combinations(range(count), 2) if rng.random() < 0.5]
    scores = [0, 10, *(rng.randint(0, 10) for _ in range(count - 2))]
    field = [
        swiss.Contender(score, tuple(sum(pair) - one for pair in met if one in pair), rng.randint(0, 1))
        for one, score in enumerate(scores)
    ]

    def faults(pairs, bye):
        idle = (0, 0) if bye is None else (field[bye].byes, scores[bye])
        return sum(pair in met for pair in pairs), *idle, sum((scores[a] - scores[b]) ** 2 for a, b in pairs)

    byes = range(count) if count % 2 else [None]
    others = [(pairs, bye) for bye in byes for pairs in all_pairings([one for one in range(count) if one != bye])]
    assert faults(*swiss.pair(field, rng)) == min(faults(*one) for one in others)


def test_pairing_by_score_groups_is_as_good_as_a_matching_of_the_whole_field():
    for seed in range(150):
        rng = Random(seed)
        count, top, acquainted = rng.randint(2, 40), rng.choice([1, 4, 10, 50]), rng.choice([0.1, 0.4, 0.7])
        scores = [0, top, *(rng.randint(0, top) for _ in range(count - 2))]
        near = [(a, b) for a, b in combinations(range(count), 2) if abs(scores[a] - scores[b]) <= 1 + top // 4]
        met = {pair for pair in near if rng.random() < acquainted}
        field = [
            swiss.Contender(score, tuple(sum(pair) - one for pair in met if one in pair), rng.randint(0, 1))
            for one, score in enumerate(scores)
        ]
        costs, _ = swiss.weigh(field, rng)
        pairs, bye = swiss.pair(field, rng)
        pairs += [(bye, count)] * (count % 2)
        assert sorted(one for pair in pairs for one in pair) == list(range(count + count % 2)), seed
        ours, best = (sum(map(costs.get, some)) // (LOTS * count) for some in (pairs, cheapest(2 * len(pairs), costs)))
        assert ours == best, seed


def test_a_large_field_is_never_matched_whole(monkeypatch):
    sizes = []
    for module in (swiss, groups):
        monkeypatch.setattr(module, "cheapest", lambda size, costs: sizes.append(size) or cheapest(size, costs))
    made, rng = tournament(255, heats=8), Random(1)
    for _ in range(8):
        play(made, rng)
    assert max(sizes, default=0) < 25 and max(meetings(made).values()) == 1


@settings(seeded, max_examples=15)
@given(st.integers(2, 128), st.integers(0, 10**6))
def test_drops_and_late_entries_leave_a_sound_tournament(count, seed):
    made, rng = tournament(count, seed, heats=4), Random(seed)
    for number in range(4):
        play(made, rng)
        for one in rng.sample(made.playing(), min(rng.randint(0, 2), len(made.playing()) - 2)):
            entries.drop(made, one, forfeit=False)
        for late in range(rng.randint(0, 2)):
            entries.enter(made, f"Late {number} {late}")
    lines = standings(made)
    assert sum(one.wins for one in lines) == sum(one.losses for one in lines)
    assert [one.points for one in lines] == sorted(
        (3 * (one.wins + one.byes) + one.draws for one in lines), reverse=True
    )
    if count >= 16:
        assert max(meetings(made).values()) == 1 and all(one.byes <= 1 for one in lines)


def test_rematches_that_cannot_be_avoided_are_spread():
    made, rng = tournament(4, heats=6), Random(1)
    for _ in range(6):
        play(made, rng)
    assert list(meetings(made).values()) == [2] * 6


def test_a_latecomer_is_not_handed_the_bye():
    for seed in range(10):
        made = tournament(6, seed)
        play(made, Random(seed))
        late = entries.enter(made, "Late")
        assert play(made, Random(seed)).idle != [late.id]


def test_the_leaders_take_the_first_table():
    made, rng = tournament(16), Random(2)
    play(made, rng)
    play(made, rng)
    points = {one.entrant: one.points for one in standings(made)}
    best = [max(map(points.get, one.players)) for one in play(made, rng).pairings]
    assert best == sorted(best, reverse=True) and best[0] > best[-1]


@pytest.mark.parametrize("legs", [1, 2])
def test_in_a_league_everyone_meets_everyone_in_the_fewest_heats(legs):
    for count in (*range(2, 14), 21):
        made, rng, due = tournament(count, system="round-robin", legs=legs), Random(0), legs * (count - 1 + count % 2)
        while heats.stage(made) != "finished":
            assert heats.planned(made) == due
            play(made, rng)
        assert len(made.heats) == due and list(meetings(made).values()) == [legs] * (count * (count - 1) // 2)
        assert len({one.players for one in made.pairings()}) == legs * count * (count - 1) // 2
        assert all(line.byes == 0 for line in standings(made))


@seeded
@given(st.integers(3, 12), st.integers(0, 10**6))
def test_a_league_with_a_drop_and_a_late_entry_still_has_every_game_once(count, seed):
    made, rng = tournament(count, system="round-robin"), Random(seed)
    play(made, rng)
    entries.drop(made, rng.choice(made.entrants), forfeit=False)
    entries.enter(made, "Late")
    while heats.stage(made) != "finished":
        play(made, rng)
    assert max(meetings(made).values()) == 1 and len(made.heats) <= count + 2
    assert all(meetings(made)[frozenset((one.id, other.id))] for one, other in combinations(made.playing(), 2))


def test_a_league_that_would_not_fit_is_refused_before_it_begins():
    with pytest.raises(Denied, match="league-too-long"):
        heats.pair_next(tournament(70, system="round-robin"), 1, 0)


def four_way(**scoring):
    """Players 1 to 4. 1 beats 2 and 3, and loses to 4. 2 beats 3 and 4. 3 draws with 4."""
    made = tournament(4, system="round-robin", scoring=Scoring(**scoring))
    won = {(1, 2): (1, 0), (1, 3): (2, 1), (4, 1): (3, 0), (2, 3): (5, 0), (2, 4): (1, 0), (3, 4): (1, 1)}
    for number in (1, 2, 3):
        for one in heats.pair_next(made, number, 0).pairings:
            points = won.get(one.players) or won[one.players[::-1]][::-1]
            one.outcome = Outcome(
                "draw" if points[0] == points[1] else "first" if points[0] > points[1] else "second", points
            )
    return [(one.place, one.entrant, one.points, *one.tie_breaks) for one in standings(made)]


@pytest.mark.parametrize(
    ("tie_breaks", "expected"),
    [
        (("opponents",), [(1, 1, 6, 11), (1, 2, 6, 11), (3, 4, 4, 13), (4, 3, 1, 16)]),
        (("their-opponents",), [(1, 1, 6, 40), (1, 2, 6, 40), (3, 4, 4, 38), (4, 3, 1, 35)]),
        (("head-to-head", "difference"), [(1, 1, 6, 3, -1), (2, 2, 6, 0, 5), (3, 4, 4, 0, 2), (4, 3, 1, 0, -6)]),
        (("wins", "scored"), [(1, 2, 6, 2, 6), (2, 1, 6, 2, 3), (3, 4, 4, 1, 4), (4, 3, 1, 0, 2)]),
    ],
)
def test_tie_breaks_worked_by_hand(tie_breaks, expected):
    assert four_way(tie_breaks=tie_breaks) == expected


def test_the_points_are_the_organisers():
    assert four_way(win=1, draw=0.5, loss=-0.1, tie_breaks=()) == [(1, 1, 1.9), (1, 2, 1.9), (3, 4, 1.4), (4, 3, 0.3)]
