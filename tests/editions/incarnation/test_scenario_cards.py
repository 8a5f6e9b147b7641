"""Scenario cards: their lengths, deployments, Objectives and denouements (sections 24 and 25)."""

import pytest

from aarklash import BadInput, Game, Pose
from aarklash.bots import make_bot
from aarklash.cards.library import load_army
from aarklash.editions.lookup import edition_of
from aarklash.editions.skirmish.incarnation import goals, starting
from aarklash.editions.skirmish.incarnation.terms import Bonus, Denouement, Incarnation, Side
from aarklash.kernel.edition import step
from aarklash.kernel.language import reading_in
from tests.editions.incarnation.stages import Battle, army, chief, everywhere, man, mission

# Fighter 0 leads 1 and 2, and 3 leads 4 and 5. Each leader is half of his army's A.P.
WEST, EAST = [chief(cost=20), man(), man()], [chief(name="Rival", cost=20), man(), man()]


def battle(mine, theirs=None, edition="c2"):
    theirs = theirs or mission("hold", where="home")
    return Battle(WEST, EAST, Side(scenario=mine), Side(scenario=theirs), edition=edition).line_up()


def standing(game, seat=0):
    return goals.standing(game.table, seat)


@pytest.mark.parametrize(("first", "second", "rounds"), [(3, 4, 7), (2, 5, 7), (2, None, 6), (None, None, 20)])
def test_example_durations_add_up(first, second, rounds):
    assert (
        battle(mission("slay", duration=first), mission("slay", duration=second)).table.setup.scenario.rounds == rounds
    )


@everywhere
def test_each_side_deploys_by_its_own_card(edition):
    sides = Side(scenario=mission(deployment="entrenchment")), Side(scenario=mission("slay", deployment="siege"))
    game = Battle(WEST, EAST, *sides, edition=edition)

    def refusals(fighter, *places):
        decision = game.play(step("approach.place", fighter), until="deploy")
        return [(said := decision.refusal(decision.place(Pose(*at)))) and said.id for at in places]

    assert refusals(0, (20, 30), (50, 30), (20, 5)) == [None, "refusal.outside-zone", "refusal.outside-zone"]
    assert refusals(3, (20, 30), (50, 30), (20, 5)) == ["refusal.in-entrenchment", None, None]


def test_slay_takes_the_leader_and_may_take_the_heros_own_hand():
    for hero, by, found in ((False, 1, "done"), (True, 1, "lost"), (True, 0, "done")):
        game = battle(mission("slay", hero=hero))
        game.kill(4, by=0)
        assert standing(game) == "open"
        game.kill(3, by=by)
        assert standing(game) == found


def test_slaughter_and_survival_count_army_points():
    game = battle(mission("slaughter", 75), mission("survive", 50))
    found = []
    for victim in (4, 5):
        game.kill(victim)
        found.append((standing(game), standing(game, 1)))
    assert found == [("open", "held"), ("open", "held")]
    game = battle(mission("slaughter", 75), mission("survive", 50))
    game.kill(3, 4)
    assert game.end_round().points == (1, 0)


def test_ground_is_held_at_the_end_by_force_and_points():
    game = battle(mission("hold"), mission("hold"))
    game.put(1, 55)
    game.put(2, 55, 35)
    assert game.end_round() is None
    game.put(3, 65)
    assert (standing(game), standing(game, 1)) == ("open", "open")
    game.put(0, 55, 25)
    assert game.end_round(6).points == (1, 0)


@everywhere
def test_those_who_escape_are_alive_and_need_not_stay(edition):
    game = battle(mission("escape", 50, hero=True), edition=edition)
    game.put(1, 118.5, 50)
    game.put(2, 118.5, 55)
    game.put(0, 118.5, 40)
    game.put(3, 116, 40)
    game.end_round()
    assert (game.ledger().escaped, standing(game)) == ((1, 2), "open")
    game.put(3, 100)
    assert game.end_round().points == (1, 1)
    assert not any(one.killed for one in game.report().sides[0].fates)


def test_each_site_is_burnt_once():
    game = battle(mission("burn", 2, "enemy"))
    game.put(1, 100, 30)
    game.end_round()
    game.end_round()
    assert (game.ledger().burnt, standing(game)) == ((1,), "open")
    game.put(1, 100, 50)
    game.end_round()
    assert standing(game) == "done"


def test_a_vigil_is_broken_off_by_an_opponent():
    game = battle(mission("vigil", 2, hero=True))
    game.put(1, 60, 35)
    game.end_round()
    game.put(0, 60)
    game.put(4, 62.5)
    game.end_round()
    assert game.ledger().progress == 0
    game.kill(4)
    game.end_round()
    game.end_round()
    assert standing(game) == "done"


def test_the_relic_is_fetched_and_returns_if_its_bearer_falls():
    game = battle(mission("retrieve"))
    game.put(1, 60)
    game.end_round()
    assert goals.bearer_of(game.table, 0) == 1
    game.kill(1)
    game.put(2, 20)
    game.end_round()
    assert (goals.bearer_of(game.table, 0), standing(game)) == (None, "open")
    for x in (60, 20):
        game.put(2, x)
        game.end_round()
    assert standing(game) == "done"


def test_a_side_with_no_card_wins_by_thwarting_the_other():
    game = Battle(WEST, EAST, Side(scenario=mission("slay"))).line_up()
    assert game.end_round(5) is None
    assert game.end_round(6).winner == 1


def test_a_side_with_nobody_left_has_not_won():
    game = battle(mission("slay"), mission("survive", 10))
    game.kill(3, 0, 1, 2)
    assert game.end_round().points == (0, 1)


def test_both_may_win_and_the_game_then_stops():
    game = battle(mission("slay"), mission("slay"))
    game.kill(3)
    assert game.end_round() is None
    game.kill(0)
    assert (game.end_round().winner, [one.verdict for one in game.report().sides]) == (None, ["victory", "victory"])


@everywhere
@pytest.mark.parametrize(("die", "back"), [(3, False), (4, True)])
def test_a_victory_brings_a_resurrection_roll_and_a_defeat_none(edition, die, back):
    won, lost = Denouement(text="Well done.", bonus=Bonus(points=20)), Denouement(text="Alas.")
    cards = (
        mission(kind, 100 * (kind != "slay"), resurrection=4, victory=won, defeat=lost) for kind in ("slay", "survive")
    )
    game = battle(*cards, edition=edition)
    game.kill(0, 1, 3)
    game.end_round(dice={"resurrection": [die]})
    mine, theirs = game.report().sides
    assert [one.resurrected for one in mine.fates + theirs.fates] == [back, *[False] * 5]
    assert (mine.denouement, theirs.denouement) == (won, lost)
    assert [one["text"] for one in game.events("denouement")] == ["Well done.", "Alas."]


def test_a_denouement_changes_the_next_battle():
    bonus = Bonus(points=-5, cards=1, discipline=1, courage=-1, wounded=True)
    game = Battle(WEST, EAST, Side(scenario=mission(points=40), bonus=bonus))
    figures = [(game.table.value(one, "dis"), game.table.value(one, "cou"), game[one].wound) for one in (0, 1, 3)]
    assert (figures, game.ledger().to_lay) == ([(4, 2, 1), (4, 2, 0), (3, 3, 0)], 2)
    said = [game.rules.words().say(one) for one in game.rules.objections(game.table.setup)]
    assert said == ["West costs 40 A.P., and Thwart allows 35."]


@everywhere
def test_cards_are_named_like_any_scenario(edition):
    rules, armies = edition_of(edition), (army(edition, *WEST), army(edition, *EAST))

    def played(scenario):
        setup = rules.set_up(armies, scenario, None, 0)
        return [side.scenario.id for side in setup.incarnation.sides], setup.battlefield.name

    assert played("The Long Night") == (["the-long-night", "the-blood-price"], "The black fen")
    assert played("no-quarter+the-vigil") == (["no-quarter", "the-vigil"], "Open ground")
    with pytest.raises(BadInput, match=r'no scenario card "the-vigel".*the-vigil'):
        played("no-quarter+the-vigel")
    assert len({one.objective.kind for one in starting.scenario_cards(rules).values()}) >= 8


def test_a_rematch_moves_the_places_with_the_sides():
    rules, armies = edition_of("c2"), (army("c2", *WEST), army("c2", *EAST))
    west, east = (rules.set_up(armies, "fire-the-granaries+through-the-lines", None, seat).scenario for seat in (0, 1))
    assert west.swapped() == east


@pytest.mark.parametrize("card", starting.scenario_cards(edition_of("c2")))
def test_veteran_accomplishes_each_card_against_a_weak_enemy(card):
    strong = army("c2", chief("INI 6, ATT 9, STR 14, DEF 8, RES 12, COU 9"), *[man("ATT 8, STR 12, RES 12, COU 9")] * 4)
    weak = army("c2", chief("MOV 5", name="Rival"), man("MOV 5", name="Serf"))
    sides = Side(scenario=starting.scenario_cards(edition_of("c2"))[card]), Side()
    game = Game.start(strong, weak, incarnation=Incarnation(sides=sides), seed=1, log=False)
    assert game.play(make_bot("veteran"), make_bot("veteran")).winner == 0


def test_the_cards_are_stored_in_english_and_shown_in_french():
    rules = edition_of("c3")
    with reading_in("fr"):
        setup = rules.set_up((load_army("alahan-150"), load_army("wolfen-150")), "no-quarter", None, 0, ())
        shown = rules.picture(rules.opened(setup))["scenario"]
    assert "These raiders" in setup.scenario.summary
    assert "Pas de quartier" in shown["name"]
    assert "Ces pillards" in shown["summary"]
