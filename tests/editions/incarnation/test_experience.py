"""Laying experience cards, winning them and keeping them (section 23)."""

import pytest

from aarklash import Answer, BadInput, Game
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.incarnation import limits, reports
from aarklash.editions.skirmish.incarnation.terms import Bonus, Side, Warrior
from aarklash.editions.skirmish.rules.fleeing import flee
from aarklash.editions.skirmish.rules.wounds import hit
from aarklash.kernel.edition import step
from tests.editions.incarnation.stages import Battle, army, chief, everywhere, man, mission
from tests.stage import Say, bow


def until_laying(game):
    while (decision := game.pending()).kind != "lay-card" and not game.view(None).state.round:
        game.answer(decision, decision.default)
    return game


@everywhere
def test_the_option_has_each_player_lay_a_card_for_each_personality(edition):
    def laid(options):
        armies = army(edition, chief(), chief(name="Second"), man()), army(edition, chief(name="Third"), man())
        game = until_laying(Game.start(*armies, options=options, seed=1))
        while (decision := game.pending()).kind == "lay-card":
            game.answer(decision, decision.default)
        return [event.params["seat"] for event in game.events() if event.id == "event.lays-card"]

    assert laid(["experience-cards"]) == [0, 0, 1]
    assert laid([]) == []


test_the_option_has_each_player_lay_a_card_for_each_personality.effect = "experience-cards"


def laying(*cards, first=None, second=None, edition="c2", **side):
    first, second = first or [chief("STR 5"), man("STR 5")], second or [man(cost=50), man(), man()]
    battle = Battle(first, second, Side(**{"bonus": Bonus(cards=len(cards) - 1), **side}), edition=edition).line_up()
    battle.play(step("experience.lay"), say=[Say("lay-card", name=card) for card in cards])
    return battle


def test_only_cards_that_somebody_could_win_are_offered():
    side = Side(warriors=(Warrior(at=0, experience=("iron-wrist", "Fresh Heart")),))
    deck = Battle([chief()], [man()], side).ledger().deck
    assert {"measured-blow", "worthy-opponent", "fresh-heart"} <= set(deck)
    assert set(deck).isdisjoint({"held-breath", "bone-breaker", "red-mist", "sure-word", "iron-wrist"})
    assert Battle([chief()], [man()], Side(deck=("Old Scars", "held-breath"))).ledger().deck == ("old-scars",)
    assert (
        Battle([man()], [man()]).ledger().to_lay
        == Battle([chief()], [man()], Side(exploits=False)).ledger().to_lay
        == 0
    )


@everywhere
def test_any_warrior_wins_a_card_by_its_exploit_if_he_lives(edition):
    battle = laying("bone-breaker", "stroke-of-a-lifetime", edition=edition, scenario=mission("slaughter", 80))
    battle.kill(3, by=1)
    battle.review()
    assert battle.ledger().revealed == ()
    battle.kill(2, by=0)
    battle.kill(4, by=1)
    battle.review()
    assert set(battle.ledger().revealed) == {(0, "stroke-of-a-lifetime"), (1, "bone-breaker")}
    battle.kill(0)
    battle.end_round()
    leader, trooper = battle.report().sides[0].fates
    assert (leader.exploits, leader.won, leader.experience) == (("stroke-of-a-lifetime",), (), ())
    assert trooper.won == trooper.experience == ("bone-breaker",)


def test_a_card_may_be_left_face_down_for_another_but_not_turned_up_later():
    battle = laying("stroke-of-a-lifetime", second=[man(cost=50), man(cost=50), man()])
    battle.kill(2, by=1)
    battle.review(say=[Say("keep-face-down")])
    battle.review()
    assert battle.ledger().revealed == ()
    battle.kill(3, by=0)
    assert battle.review(until="reveal-card").options[:-1] == [Answer("reveal-card", 0, name="stroke-of-a-lifetime")]


def test_one_who_lacks_the_conditions_wins_nothing():
    battle = laying("bone-breaker", first=[chief("STR 5"), man("STR 4")])
    battle.kill(3, 4, by=1)
    battle.review()
    assert battle.ledger().revealed == ()


def test_a_player_is_asked_whether_or_not_he_laid_the_card():
    battle = laying("iron-wrist")
    battle.kill(2, by=0)
    asked = battle.review(until="no-exploit")
    assert (asked.routine, list(asked.options)) == (True, [Answer("keep-face-down")])


def _fights(battle):
    battle.put(0, 60)
    battle.put(2, 62.5)
    battle.combat()


def _shoots(battle, far):
    battle.put(0, 40)
    battle.put(2, 40 + far)
    if "round.shooting" in battle.rules.steps:
        battle.play(step("round.shooting"), say=[Say("shoot", 0, 2)])
    else:
        battle.turn(0, say=[Say("fire", 0), Say("shoot", 0, 2)])


def _charges(battle, fighter=0, target=2):
    battle.put(0, 50)
    battle.put(2, 60)
    battle.turn(fighter, say=[Say("charge", fighter, target)])


def _surrounded(battle):
    battle.put(0, 60)
    battle.put(2, 62.5)
    battle.put(3, 57.5)


def _with_friend(battle):
    battle.put(1, 60, 34)
    _fights(battle)


@everywhere
@pytest.mark.parametrize(
    ("mine", "theirs", "play", "done", "not_done"),
    [
        ("INI 9, ATT 9, STR 9", "", _fights, {"wound", "unscathed"}, {"shoot", "suffer", "charge"}),
        ("INI 0, DEF 5", "ATT 4", _fights, {"parry"}, {"suffer"}),
        ("INI 0, DEF 0", "INI 9, ATT 9, STR 6", _fights, {"suffer"}, {"parry", "unscathed"}),
        ("AIM 9", "", lambda battle: _shoots(battle, 15), {"shoot"}, {"long-shot", "wound"}),
        ("AIM 9", "", lambda battle: _shoots(battle, 30), {"shoot", "long-shot"}, {"wound"}),
        ("", "", _charges, {"charge"}, {"brave"}),
        ("COU 9", "FEAR 5", lambda battle: _charges(battle, 2, 0), {"brave"}, {"charge"}),
        ("", "", _surrounded, {"outnumbered"}, {"behind-the-lines"}),
        ("", "", lambda battle: battle.put(0, 95), {"behind-the-lines"}, {"outnumbered"}),
        ("INI 4, RES 20", "RES 20", _with_friend, {"guard"}, {"hold-the-line"}),
    ],
)
def test_deeds_are_counted_from_real_play(edition, mine, theirs, play, done, not_done):
    first = [man(mine, weapon=bow(9)), chief()]
    battle = laying("old-scars", first=first, second=[man(theirs), man()], edition=edition)
    play(battle)
    battle.review(round_over=True)
    counted = {deed for fighter, deed, _ in battle.ledger().tally if fighter == 0}
    assert done <= counted
    assert counted.isdisjoint(not_done)


def holding(*cards, edition="c2", **side):
    side = Side(warriors=(Warrior(at=0, experience=cards),), **{"scenario": mission("survive"), **side})
    battle = Battle([chief("INI 8, RES 20"), man()], [man("RES 20")], side, edition=edition)
    battle.put(0, 60)
    battle.put(1, 10)
    battle.put(2, 62.5)
    return battle


@everywhere
@pytest.mark.parametrize(("die", "kept"), [(2, ()), (3, ("measured-blow",))])
def test_each_use_takes_a_recuperation_roll(edition, die, kept):
    battle = holding("measured-blow", edition=edition)
    battle.combat(dice={"recuperation": [die]})
    assert battle.figure("att") >= 5, "a card that is lost still has its effect"
    battle.maintenance()
    battle.combat()
    assert len(battle.events("plays-card")) == len(kept)
    battle.end_round(6)
    fate = battle.report().sides[0].fates[0]
    assert (fate.experience, fate.lost) == (kept, () if kept else ("measured-blow",))


@pytest.mark.parametrize(("card", "offers"), [("measured-blow", [1, 0, 1]), ("red-mist", [1, 0, 0])])
def test_a_card_serves_once_a_round_or_once_a_game(card, offers):
    battle, found = holding(card), []
    for new_round in (False, True, False):
        battle.combat()
        found.append(len(battle.events("plays-card")))
        battle.maintenance() if new_round else battle.table.update(0, fought=False)
        battle.table.update(2, fought=False)
    assert found == offers


def test_a_card_that_always_works_is_recuperated_once_at_the_end():
    battle = holding("old-scars")
    for _ in range(2):
        battle.moment(Hook.ROUND_BEGINS)
        assert not battle.events("recuperates", "loses-card")
        battle.maintenance()
    battle.end_round(6, dice={"recuperation": [1]})
    assert battle.report().sides[0].fates[0].lost == ("old-scars",)


def test_losing_one_copy_leaves_the_other():
    battle = holding("fresh-heart", "fresh-heart")
    battle.table.update(0, wound=2)
    battle.moment(Hook.ROUND_BEGINS, dice={"recuperation": [1, 6]})
    battle.end_round(6)
    fate = battle.report().sides[0].fates[0]
    assert (battle[0].wound, fate.lost, fate.experience) == (0, ("fresh-heart",), ("fresh-heart",))


def test_a_card_is_paid_for_and_its_conditions_are_checked():
    battle = holding("measured-blow", "measured-blow", "held-breath")
    own = battle.rules, battle.armies[0], battle.incarnation.sides[0]
    assert limits.cost(*own) == 50 + 5 + 5 + 4 == battle.table.cost(0) + 10
    assert [battle.rules.words().say(one) for one in limits.problems(*own)] == [
        "Chief may hold Measured Blow only once.",
        "Chief does not meet the Conditions of Held Breath.",
    ]


@everywhere
def test_one_who_flees_the_field_is_not_killed(edition):
    battle = holding("iron-wrist", edition=edition)
    battle.put(0, 3, 50)
    battle.rule(lambda table: flee(table, 0, 180))
    battle.rule(lambda table: hit(table, 2, 1, [("stat.str", 50)], melee=True), dice={"damage": [(6, 6)]})
    battle.end_round()
    assert [(battle[one.at].out, one.killed) for one in battle.report().sides[0].fates] == [(True, False), (True, True)]


@pytest.mark.parametrize(
    ("warrior", "said"),
    [
        (Warrior(at=0, experience=("Iron Wrest",)), r'no experience card "Iron Wrest".*Iron Wrist'),
        (Warrior(at=7), "West has 1 fighter, and none at place 7"),
    ],
)
def test_nonsense_is_refused_by_name(warrior, said):
    with pytest.raises(BadInput, match=said):
        Battle([chief()], [man()], Side(warriors=(warrior,)))


@everywhere
def test_one_who_has_cheated_death_and_leaves_the_field_is_alive(edition):
    battle = holding("not-today", edition=edition)
    battle.rule(lambda table: hit(table, 2, 0, [("stat.str", 90)], melee=True), dice={"damage": [(6, 6)]})
    assert (len(battle.events("plays-card")), battle[0].out) == (1, False)
    battle.put(0, 3, 50)
    battle.rule(lambda table: flee(table, 0, 180))
    battle.end_round(6)
    assert (battle[0].out, battle.report().sides[0].fates[0].killed) == (True, False)


def test_conceding_does_not_spare_a_card_its_recuperation():
    battle = holding("old-scars", "iron-wrist")
    battle.moment(Hook.ROUND_BEGINS)
    battle.rules.correct(battle.table, 0, Answer("concede"))
    fate = reports.report(battle.rules, battle.table.setup, battle.table.state, lambda: 1).sides[0].fates[0]
    assert (fate.lost, fate.experience) == (("old-scars",), ("iron-wrist",))
