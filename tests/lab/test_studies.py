"""Each kind of study finds a truth that was planted in made-up games, and runs on real ones in every edition."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from aarklash import Game, make_bot
from aarklash.cards.library import fighters, load_army
from aarklash.editions.lookup import builder_for, edition_ids, edition_of
from aarklash.kernel.errors import BadInput
from aarklash.lab import changes, contributions, costing, matrix, running, searching
from aarklash.lab.bouts import Outcome, bouts
from aarklash.lab.designing import Terms, starters
from aarklash.lab.drafting import Drafter
from aarklash.lab.jobs import GameFailed
from aarklash.lab.kinds import METHODS, best_army, findings
from aarklash.lab.pools import here
from aarklash.lab.running import extended
from aarklash.lab.study_files import read_study
from aarklash.packs import find_packs
from tests.lab.making import PACK, TABLE, army_file, by_cost, made_up, played


@pytest.fixture
def armies(tmp_path):
    return [army_file(tmp_path, key, count=count) for key, count in (("few", 1), ("some", 3), ("many", 6))]


def rows(study, chart=0):
    return {row.id: row for row in findings(study).charts[chart].rows}


def holds(figure, truth):
    return figure.low <= truth <= figure.high


def test_a_matrix_ranks_armies_and_stops_when_each_is_clear(armies, tmp_path):
    terms = Terms(seed=1, games=5000, within=10, scenarios=["all"], tables=["open-ground", "black-fen"])
    study = played(matrix.design(armies, terms), tmp_path, made_up(by_cost))
    found, field = findings(study), rows(study)
    assert found.clear and found.games < found.most_games / 3
    assert list(field) == ["many", "some", "few"]
    assert (field["many"].figure.verdict, field["few"].figure.verdict) == ("above", "below")
    assert holds(field["many"].figure, 0.74) and holds(field["some"].figure, 0.47)
    pairs, scenarios, tables = found.grids
    assert holds(pairs.cells[0][2], 0.8) and pairs.cells[0][0] is None
    assert pairs.cells[2][0].value == pytest.approx(1 - pairs.cells[0][2].value)
    assert (len(scenarios.columns), len(tables.columns)) == (3, 2)
    assert sum(one.games for one in tables.cells[0]) == field["many"].figure.games


def test_a_matrix_tells_in_which_scenario_an_army_wins(armies, tmp_path):
    def pool(games):
        yield from (Outcome(2 * (bout.setup.scenario.id == "conquest")) for bout in games)

    study = played(matrix.design(armies[:2], Terms(seed=1, games=60, stops=False, scenarios=["all"])), tmp_path, pool)
    grid = findings(study).grids[1]
    line = grid.cells[[key for key, _ in grid.rows].index("few")]
    assert [(key, one.value) for (key, _), one in zip(grid.columns, line, strict=True) if one.value] == [
        ("conquest", 1)
    ]


def test_a_close_match_is_said_to_be_unclear_and_more_games_settle_it(armies, tmp_path):
    even = made_up(lambda own, other: 0.5)
    study = played(matrix.design(armies[:2], Terms(seed=1, games=40, within=10)), tmp_path, even)
    assert findings(study).status.startswith("The answer is not clear after 40 games played by veteran.")
    more = played(extended(study, 2000), tmp_path, even)
    assert more.stages[0].scores.startswith(study.stages[0].scores)
    assert findings(more).clear and "are even, to within 10%" in findings(more).answer[0]


def test_only_a_fixed_study_that_ran_its_course_gets_the_narrower_interval(armies, tmp_path):
    start, pool = matrix.design(armies[:2], Terms(seed=1, games=100, stops=False)), made_up(by_cost)
    assert not played(start, tmp_path, pool, lambda now: now.played < 98).gauge.planned
    assert (whole := played(start, tmp_path, pool)).gauge.planned
    assert not played(extended(whole, 120), tmp_path, pool).gauge.planned


def test_cards_are_credited_with_what_the_army_loses_without_them(armies, tmp_path):
    pool = made_up(lambda own, other: 0.3 + 0.4 * any(one.name == "Brute" for one in own.profiles))
    study = played(contributions.design(armies[1], Terms(seed=1, games=999, against=armies[:1])), tmp_path, pool)
    brute, guards = rows(study).values()
    assert (brute.name, brute.figure.verdict, brute.facts["cost"]) == ("Brute", "above", 30) and holds(
        brute.figure, 0.4
    )
    assert (guards.figure.value, guards.figure.verdict, guards.facts["cost"]) == (0, "even", 36)


def test_a_change_is_played_on_the_same_seeds_and_alters_one_army(armies, tmp_path):
    terms = Terms(seed=1, games=500, against=armies, scenarios=["all"])
    start = changes.design(armies[0], terms, "guard", ["att+=2", "abilities+=Fencer", "count=2"])
    games = bouts(start)
    for seat in (0, 1, 0):
        before, after = next(games), next(games)
        assert (before.seed, before.ground, before.seat, after.seat) == (after.seed, after.ground, seat, seat)
        assert before.setup.armies[1 - seat] == after.setup.armies[1 - seat]
    card = after.setup.armies[0].cards[0]
    assert (card.fighter.att, card.fighter.abilities, card.count) == (5, ("Fencer",), 2)
    study = played(start, tmp_path, made_up(lambda own, other: own.cards[0].fighter.att / 10))
    effect = rows(study)["effect"].figure
    assert effect.verdict == "above" and holds(effect, 0.2) and effect.games < 500


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("atk=4", "did you mean"),
        ("att 4", "write a change as"),
        ("att=100", "at most 99"),
        ("att=lots", "expected a whole number"),
        ("aim+=1", "no such figure"),
        ("weapon.str=4", "Guard has no weapon"),
        ("abilities+=Flossing", "does not play Flossing"),
        ("spells+=Flossing", "does not play Flossing"),
        ("abilities-=Fencer", "has no Fencer"),
        ("fear=3", "cou or fear"),
        ("count=100", "over the limit"),
        ("att=3", "leaves the army as it is"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused(armies, edit, cause):
    with pytest.raises(BadInput, match=cause):
        changes.design(armies[0], Terms(against=armies[:1]), "1", [edit])


def test_a_pack_changes_real_games(armies, tmp_path):
    (tmp_path / "soft.toml").write_text(PACK, encoding="utf-8")
    packs = find_packs([tmp_path / "soft.toml"])
    games = bouts(changes.design(armies[1], Terms(seed=1, games=4, against=armies[1:2]), packs=packs))
    losses = Counter()
    for bout in games:
        outcome = bout.play()
        losses[bout.packs] += sum(outcome.slain) + sum(outcome.lost)
    assert losses[packs] < losses[()]


@pytest.mark.parametrize(("worth", "verdict"), [(13, "even"), (21, "above"), (5, "below"), (60, "above")])
def test_a_card_breaks_even_at_what_it_is_really_worth(tmp_path, worth, verdict):
    def chance(own, other):
        return (sum(worth if one.name == "Ford spearman" else one.cost for one in own.profiles) - 90) / 120

    start = costing.design("alahan-150", "ford-spearman", Terms(seed=1, games=1000, against=["wolfen-150"]))
    study = played(start, tmp_path, made_up(chance))
    found = rows(study)["break-even"]
    assert findings(study).clear and (found.figure.verdict, found.facts["cost"]) == (verdict, 13)
    assert found.figure.low <= worth <= (found.figure.high or worth)
    assert (found.figure.high is None) == ("did better than the most" in findings(study).answer[0]) == (worth == 60)


OWNED = {"ford-spearman": 5, "march-bowman": 4, "ysolde-of-the-ford": 1, "court-duellist": 2, "heron-rider": 2}


def test_a_search_climbs_and_fields_only_what_is_owned(tmp_path):
    def bowmen(army):
        return sum(one.name == "March bowman" for one in army.profiles)

    terms = Terms(seed=1, against=["wolfen-150"])
    start = searching.design("Alahan", 150, OWNED, terms, candidates=6, generations=4, trial=30)
    study = played(start, tmp_path, made_up(lambda own, other: 0.1 + bowmen(own) / 5))
    most = {fighters()[key].name: count for key, count in OWNED.items()}
    for army in (arm.armies[0] for stage in study.stages for arm in stage.arms):
        assert builder_for("c3").check(army).legal
        assert Counter(one.name for one in army.profiles) <= Counter(most)
    assert bowmen(best_army(study)) == 4 and findings(study).clear
    generations = list(rows(study, -1).values())
    assert generations[-1].figure.value > generations[0].figure.value
    # The final's seeds had no part in the choice.
    seeds = [{bout.seed for bout in bouts(unplayed(study, stage))} for stage in range(5)]
    assert seeds[-1].isdisjoint(set().union(*seeds[:-1]))


def unplayed(study, stage):
    return replace(study, stages=(*study.stages[:stage], replace(study.stages[stage], scores="")))


def test_a_search_needs_miniatures():
    with pytest.raises(BadInput, match="no miniature of wolfen"):
        searching.design("wolfen", 150, OWNED, Terms())


@pytest.mark.parametrize("edition", edition_ids())
def test_every_edition_drafts_from_a_collection_and_buys_replacements(edition):
    key = starters(edition, 1)[0]
    army, builder = load_army(key), builder_for(edition)
    ids = {one: key for key, one in fighters().items()}
    terms = Terms(edition, seed=1, against=[key])
    hunt = searching.design(army.people, army.points, Counter(ids[one] for one in army.profiles), terms).hunt
    drafter = Drafter(builder, edition, hunt, Random(1))
    for draft in (first := drafter.fresh(), drafter.varied(first)):
        assert builder.check(draft).legal and builder.check(draft).cost > 0.6 * army.points
        assert Counter(one.name for one in draft.profiles) <= Counter(one.name for one in army.profiles)
    troops = max(army.cards, key=lambda card: card.count).fighter.name
    _, bare, *rungs = costing.advance(costing.design(key, troops, terms)).stages[0].arms
    assert rungs[-1].worth >= 1.5 * bare.worth
    assert all(one.name != troops for rung in rungs for version in rung.armies for one in version.profiles)


@pytest.mark.parametrize("edition", edition_ids())
def test_a_game_of_the_lab_is_the_game_of_its_seed_and_tells_who_slew(edition):
    first, second = starters(edition, 1)[:2]
    bout = next(bouts(contributions.design(first, Terms(seed=1, against=[second]))))
    outcome, game = bout.play(), Game.start(first, second, seed=bout.seed, log=False)
    result = game.play(make_bot("veteran"), make_bot("veteran"))
    assert (outcome.half_points, outcome.failure) == ({0: 2, None: 1, 1: 0}[result.winner], "")
    board, army = game.view(None).board(), load_army(first)
    mustered = board.state.fighters[: len(army.profiles) + len(load_army(second).profiles)]
    lost = [sum(board.cost(one.id) for one in mustered if one.out and one.seat == seat) for seat in (0, 1)]
    assert sum(outcome.lost) == lost[0] and 0 < sum(outcome.slain) <= lost[1]
    for fate, fighter in zip(edition_of(edition).fates(board), mustered, strict=False):
        assert fate.seat or fighter.profile.name in {one.name for one in army.cards[fate.card].profiles}


def test_a_study_resumes_from_its_file_alone_unless_its_table_has_changed(armies, tmp_path):
    (table := tmp_path / "yard.toml").write_text(TABLE, encoding="utf-8")
    start = contributions.design(armies[0], Terms(seed=1, games=4, against=armies[:1], tables=[str(table)]))
    whole = played(start, tmp_path, here)
    assert sum(whole.stages[0].lost) + sum(whole.stages[0].slain) > 0
    played(start, tmp_path, here, lambda now: now.played < 5)
    (tmp_path / "few.toml").unlink()
    half = read_study(tmp_path / "study.json")
    assert half.played == 5 and played(half, tmp_path, here) == whole
    table.write_text(TABLE.replace("60", "70"), encoding="utf-8")
    with pytest.raises(BadInput, match="on Yard is no longer as it was"):
        played(half, tmp_path, here)


def test_a_rare_crash_is_a_draw_that_is_named_and_many_stop_the_study(armies, tmp_path):
    def crashing(numbers):
        return lambda games: (
            bout._replace(bot="nobody").play() if number in numbers else Outcome(2) for number, bout in enumerate(games)
        )

    start = matrix.design(armies[:2], Terms(seed=1, games=10))
    study = played(start, tmp_path, crashing({3}))
    assert study.stages[0].scores == "2221222222"
    assert "Some against Few, Blood Bath on The crossroads, with seed" in findings(study).warnings[-2]
    with pytest.raises(GameFailed, match="no such bot"):
        played(start, tmp_path, crashing({3, 4, 5}))
    assert (kept := read_study(tmp_path / "study.json")).played == 5 and "no such bot" in kept.trouble


def test_ten_times_the_games_read_at_most_twelve_times_the_scores(armies, tmp_path, monkeypatch):
    read, method = [], METHODS["change"]
    monkeypatch.setitem(METHODS, "change", method._replace(is_clear=lambda study: read.append(study.played)))
    start = changes.design(armies[0], Terms(seed=1, games=100_000, against=armies[:1]), "1", ["att=4"])

    def scores_read(games):
        read.clear()
        for count in range(4, games, 4):
            running._stage_is_over(replace(start, stages=(replace(start.stages[0], scores="1" * count),)))
        return sum(read)

    assert 0 < scores_read(50_000) < 12 * scores_read(5000)


def test_a_table_by_opponent_waits_for_a_few_games_against_each(armies, tmp_path):
    for games, charts in ((6, 2), (30, 3)):
        start = changes.design(armies[0], Terms(seed=1, games=games, stops=False, against=armies), "1", ["att=4"])
        assert len(findings(played(start, tmp_path, made_up(by_cost))).charts) == charts


def test_each_limit_refuses_one_more(armies, tmp_path):
    cards = "".join(f"[[cards]]\nfighter = 'f{n}'\n[fighters.f{n}]\ncost = {n + 1}\n" for n in range(100))
    (many := tmp_path / "many.toml").write_text(f"people = 'alahan'\n{cards}", encoding="utf-8")
    with pytest.raises(BadInput, match="100 different cards are over the limit of 99"):
        contributions.design(str(many), Terms(against=armies[:1]))
    with pytest.raises(BadInput, match="65 armies are over the limit of 64"):
        matrix.design([f"army-{n}" for n in range(65)], Terms())
    with pytest.raises(BadInput, match="201 pairs of scenario and table"):
        matrix.design(armies, Terms(tables=[f"table-{n}" for n in range(201)]))
