import pytest

from tests.stage import FRONT, LEFT, RIGHT, Say

PRAETORIAN, CLONE_1, CLONE_2, DAWN_WARRIOR = range(4)
FIRST_WINS, SECOND_WINS = [5, 2], [2, 5]


def place(fighter, attack, defence):
    return Say("dice", fighter, values=(attack, defence, 0))


def against(stage, line, *opponents):
    """Fighter 0, with an opponent on each of his first few edges."""
    stage.add(0, line, 60)
    for opponent, edge in zip(opponents, (FRONT, LEFT, RIGHT), strict=False):
        stage.add(1, opponent, touching=0, edge=edge)


def praetorian_combat(stage):
    clone = "INI 2, ATT 3, STR 4, RES 5"
    against(stage, "INI 3, ATT 5, STR 8, DEF 5, RES 11", clone, clone, "INI 3, ATT 3, STR 7, RES 7")


def placed(stage):
    return [(event["subject"], *event["values"][:2]) for event in stage.events("dice")]


def attacks(stage):
    return [(event["subject"], event["target"]) for event in stage.events("attack")]


def totals(stage, stat):
    return [test["total"] for test in stage.tests(stat)]


def offered(decision):
    return [(option.verb, *option.values) for option in decision.options]


PRAETORIAN_DICE = [place(PRAETORIAN, 3, 1), place(CLONE_1, 2, 0), place(CLONE_2, 1, 1), place(DAWN_WARRIOR, 2, 0)]


def test_example_each_duellist_has_two_combat_dice(stage):
    stage.duel()
    loser = stage.combat(dice={"ini": FIRST_WINS}, until="dice")
    winner = stage.go_on(say=[place(1, 1, 1)], until="dice")
    for decision in (loser, winner):
        assert sorted(option.values[:2] for option in decision.options) == [(0, 2), (1, 1), (2, 0)]


def test_example_one_against_three_has_four_dice_and_they_have_two_each(stage):
    praetorian_combat(stage)
    stage.combat(dice={"ini": [3, 2]}, until="attack")
    assert [attack + defence for _, attack, defence in placed(stage)] == [4, 2, 2, 2]


def test_example_initiative_in_a_duel(stage):
    stage.duel("INI 4", "INI 3")
    stage.combat(dice={"ini": [3, 5]}, until="dice")
    assert (totals(stage, "ini"), stage.table.combat.first) == ([7, 8], 1)


def test_example_initiative_gains_one_for_each_comrade(stage):
    praetorian_combat(stage)
    stage.combat(say=[Say("initiative", DAWN_WARRIOR)], dice={"ini": [3, 2]}, until="dice")
    assert (totals(stage, "ini"), stage.table.combat.first) == ([6, 7], 1)


def test_only_the_wounds_of_the_one_who_rolls_hinder_initiative(stage):
    praetorian_combat(stage)
    stage.table.update(DAWN_WARRIOR, wound=2)
    options = stage.combat(until="initiative").options
    assert [(one.subject, *one.values) for one in options] == [(CLONE_1, 4), (CLONE_2, 4), (DAWN_WARRIOR, 3)]


def test_a_tied_initiative_is_rolled_again(stage):
    stage.duel()
    stage.combat(dice={"ini": [4, 4, *SECOND_WINS]}, until="dice")
    assert stage.table.combat.first == 1


def test_example_the_loser_of_a_duels_initiative_places_first(stage):
    stage.duel("INI 4", "INI 3")
    stage.combat(say=[place(0, 1, 1), place(1, 2, 0)], dice={"ini": [3, 5]}, until="parry")
    assert placed(stage) == [(0, 1, 1), (1, 2, 0)]
    assert attacks(stage) == [(1, 0)]


def test_example_the_praetorian_places_before_his_three_opponents(stage):
    praetorian_combat(stage)
    stage.combat(say=PRAETORIAN_DICE, dice={"ini": [3, 2]}, until="attack")
    assert placed(stage) == [(PRAETORIAN, 3, 1), (CLONE_1, 2, 0), (CLONE_2, 1, 1), (DAWN_WARRIOR, 2, 0)]


def test_example_the_orc_and_the_clone_attack_once_an_exchange(stage):
    orc, clone = stage.duel()
    stage.combat(say=[place(clone, 1, 1), place(orc, 2, 0)], dice={"ini": FIRST_WINS, "att": [1, 1, 1]})
    assert attacks(stage) == [(orc, clone), (clone, orc), (orc, clone)]


@pytest.mark.parametrize("last", [1, 2])
def test_example_the_khor_attacks_both_goblins_and_then_either(stage, last):
    khor, bushi, ashigaru = range(3)
    against(stage, "", "", "")
    dice = [place(khor, 3, 0), place(bushi, 2, 0), place(ashigaru, 1, 1)]
    blows = [Say("attack", bushi), Say("attack", khor, ashigaru), Say("attack", khor, last)]
    stage.combat(say=dice + blows, dice={"ini": SECOND_WINS, "att": [1] * 6})
    first_exchange = [(bushi, khor), (ashigaru, khor), (khor, ashigaru), (khor, bushi)]
    assert attacks(stage) == [*first_exchange, (bushi, khor), (khor, last)]


def test_example_the_thermo_priests_sustained_defence(stage):
    against(stage, "DEF 4", "ATT 2", "ATT 2")
    one_die = Say("parry", values=(1,))
    say = [place(0, 1, 2), place(1, 2, 0), place(2, 2, 0), Say("attack", 1), one_die, one_die]
    say += [Say("attack", 0, 1), Say("attack", 2), Say("sustain")]
    dice = {"ini": SECOND_WINS, "att": [1, 3, 4, 4, 5], "def": [3, 4, 3], "damage": [(5, 5)]}
    stage.combat(say=say, dice=dice)
    assert attacks(stage) == [(1, 0), (2, 0), (0, 1), (2, 0), (1, 0)]
    assert [test["total"] for test in stage.tests("att") if test["subject"]] == [0, 5, 6, 4]
    # The book misprints the first of these as 8.
    assert [(test["total"], test["difficulty"]) for test in stage.tests("def")] == [(7, 5), (8, 8), (7, 6)]
    assert (len(stage.events("sustain")), stage[0].wound, stage[1].wound) == (2, 0, 3)


def test_example_the_praetorians_whole_combat(stage):
    praetorian_combat(stage)
    say = [*PRAETORIAN_DICE, Say("attack", CLONE_1), Say("no-parry"), Say("attack", CLONE_2), Say("no-parry")]
    say += [Say("parry", PRAETORIAN), Say("attack", PRAETORIAN, CLONE_2), Say("parry", CLONE_2)]
    say += [Say("attack", PRAETORIAN, DAWN_WARRIOR)]
    dice = {"ini": [3, 2], "att": [3, 1, 5, 1, 4, 2, 4], "def": [5], "damage": [(2, 4), (3, 6), (5, 5), (4, 5)]}
    stage.combat(say=say, dice=dice)
    assert attacks(stage) == [(1, 0), (2, 0), (3, 0), (0, 2), (0, 3), (0, 1), (3, 0)]
    assert totals(stage, "att")[:6] == [6, 0, 8, 0, 8, 6]
    assert totals(stage, "def") == [9]
    assert [(roll["target"], roll["location"], roll["total"], roll["harm"]) for roll in stage.damage()] == [
        (PRAETORIAN, "arms", -3, "stunned"),
        (DAWN_WARRIOR, "belly", 6, "serious"),
        (CLONE_1, "head", 7, "killed"),
        (PRAETORIAN, "chest", -1, "light"),
    ]
    assert (stage[PRAETORIAN].wound, stage[DAWN_WARRIOR].wound, stage[CLONE_1].out) == (1, 2, True)
    assert stage.table.has(PRAETORIAN, "stunned")


def test_the_many_may_attack_in_another_order_in_each_exchange(stage):
    against(stage, "", "", "")
    say = [place(0, 0, 3), place(1, 2, 0), place(2, 2, 0), Say("attack", 1), Say("attack", 2)]
    stage.combat(say=say, dice={"ini": SECOND_WINS, "att": [1] * 4})
    assert [attacker for attacker, _ in attacks(stage)] == [1, 2, 2, 1]


def test_a_fighter_with_an_attack_die_must_use_it(stage):
    against(stage, "", "", "")
    decision = stage.combat(say=[place(0, 1, 2)], dice={"ini": [5, 1]}, until="attack")
    assert [(option.verb, option.target) for option in decision.options] == [("attack", 1), ("attack", 2)]


def test_with_every_die_in_defence_nothing_happens(stage):
    stage.duel()
    assert stage.combat(say=[place(1, 0, 2), place(0, 0, 2)], dice={"ini": FIRST_WINS}) is None
    assert (attacks(stage), stage[0].fought, stage[1].fought) == ([], True, True)


def test_the_parry_is_announced_before_the_attack_is_rolled(stage):
    stage.duel()
    decision = stage.combat(say=[place(1, 0, 2)], dice={"ini": FIRST_WINS}, until="parry")
    assert offered(decision) == [("parry", 1), ("parry", 2), ("no-parry", 0)]
    assert stage.tests("att") == []


@pytest.mark.parametrize(("faces", "hits"), [((2, 4), 0), ((1, 4), 0), ((3, 3), 1)])
def test_several_dice_parry_together_and_are_all_spent(stage, faces, hits):
    stage.duel()
    say = [place(1, 0, 2), place(0, 2, 0), Say("parry", values=(2,))]
    stage.combat(say=say, dice={"ini": FIRST_WINS, "att": [4, 2], "def": [faces], "damage": [(1, 1)] * (hits + 1)})
    assert (len(stage.events("parried")), len(stage.damage())) == (1 - hits, hits + 1)


@pytest.mark.parametrize(("line", "wound", "face"), [("ATT 9", 0, 1), ("ATT 1", 3, 2)])
def test_an_attack_that_fails_by_itself_costs_no_defence_die(stage, line, wound, face):
    stage.duel(line)
    stage.table.update(0, wound=wound)
    say = [place(1, 0, 2), place(0, 2, 0), Say("parry", values=(2,))]
    stage.combat(say=say, dice={"ini": [5, 1], "att": [face]}, until="parry")
    assert (stage.table.hand(1).defence, stage.damage()) == (2, [])


@pytest.mark.parametrize(("attack", "defence", "allowed"), [(2, 1, False), (1, 1, True), (0, 2, False)])
def test_sustained_defence_takes_the_last_die_of_a_defensive_hand(stage, attack, defence, allowed):
    stage.duel("", "Born killer" if attack + defence == 3 else "")
    decision = stage.combat(say=[place(1, attack, defence)], dice={"ini": FIRST_WINS}, until="parry")
    assert (("sustain", 1) in offered(decision)) is allowed


def test_a_failed_sustained_defence_loses_the_die(stage):
    stage.duel()
    say = [place(1, 1, 1), place(0, 2, 0), Say("sustain")]
    stage.combat(say=say, dice={"ini": FIRST_WINS, "att": [3, 1, 3], "def": [4], "damage": [(1, 1)] * 2})
    assert [(test["total"], test["difficulty"]) for test in stage.tests("def")] == [(7, 8)]
    assert len(stage.damage(target=1)) == 2


@pytest.mark.parametrize("ability", ["Ambidextrous", "Counter-attack"])
def test_sustained_defence_once_announced_is_kept_up_and_never_strikes_back(stage, ability):
    stage.duel("", f"DEF 9, {ability}")
    say = [place(1, 1, 1), place(0, 2, 0), Say("sustain")]
    stage.combat(say=say, dice={"ini": FIRST_WINS, "att": [1, 1, 2], "def": [4]})
    assert [(test["total"], test["difficulty"]) for test in stage.tests("def")] == [(13, 7)]
    assert (attacks(stage), stage.events("attack-with")) == ([(0, 1), (1, 0), (0, 1)], [])


def test_the_dice_of_the_slain_are_lost_and_so_are_the_victors(stage):
    stage.duel()
    stage.combat(say=[place(1, 2, 0), place(0, 2, 0)], dice={"ini": FIRST_WINS, "att": [2], "damage": [(6, 6)]})
    assert (attacks(stage), stage[1].out) == ([(0, 1)], True)
