"""Where EVO's book departs from a rule that the editions share, and where two of its chapters meet."""

import pytest

from aarklash.bots import ODDS
from aarklash.editions.lookup import outlooks_for, questions_for
from aarklash.editions.skirmish.mystic.targeting import casts
from aarklash.editions.skirmish.rules.disengagement import may_disengage
from aarklash.editions.skirmish.state import NO_CARD
from aarklash.kernel.errors import BadInput
from aarklash.odds.answers import chances_of
from aarklash.odds.foresight import Budget, Foresight
from tests.editions.evo.mystic.plays import cast
from tests.editions.frights import CHARGE, face_off
from tests.mystics import magician
from tests.stage import LEFT, REAR, RIGHT, Say, Stage, profile


@pytest.fixture
def stage():
    return Stage(edition="evo")


@pytest.mark.parametrize(("edition", "offset", "foes"), [("evo", 1.25, [1]), ("evo", 1.3, []), ("c3", 1.25, [])])
def test_exactly_half_an_edge_is_contact(edition, offset, foes):
    (stage := Stage(edition=edition)).add(0, "", 30)
    stage.add(1, touching=0, offset=offset)
    assert stage.table.foes(0) == foes


def test_a_wide_base_still_reaches_the_middle_of_a_closed_rank(stage):
    stage.add(0, "", 48, base="large-creature")
    for y in (30, 27.5, 32.5):
        stage.add(1, "", 60, y)
    stage.turn(0, say=[CHARGE])
    assert 1 in stage.table.foes(0)


@pytest.mark.parametrize("line", ["", "Ethereal"])
@pytest.mark.parametrize(("friends", "free"), [((LEFT, RIGHT), True), ((LEFT, RIGHT, REAR), False)])
def test_disengaging_takes_a_side_that_is_free_of_friends_too(stage, line, friends, free):
    stage.duel(line)
    for edge in friends:
        stage.add(0, touching=0, edge=edge)
    assert may_disengage(stage.table, 0) == free


def test_an_assault_is_redirected_from_where_the_assailant_stands(stage):
    face_off(stage, "FEAR 7", "COU 3")
    decision = stage.turn(0, say=[CHARGE], dice={"cou": [2]}, until="redirect")
    assert (stage[0].pose.x, decision.prompt.params["reach"]) == (57.5, 12.5)


def test_a_magician_in_rout_may_counter_without_his_focus(stage):
    magician(stage, "Ember Dart")
    magician(stage, seat=1, x=35, gems={"water": 2})
    stage.table.gain(1, "rout")
    cast(stage, 1, Say("counter"), pow=[5, 5])
    assert stage.events("countered")
    assert ("effect.loss-of-focus", -1) in stage.tests("pow", subject=1)[0]["terms"]


def test_consciousness_serves_a_magician_in_combat(stage):
    magician(stage, "Ember Dart", line="POW 4, Consciousness/12")
    stage.add(1, touching=0, edge=REAR)
    stage.add(1, "", 30)
    stage.add(1, "", 60)
    assert {one.target for one in casts(stage.table, 0, "ember-dart")} == {1, 2}


def test_scenery_cannot_be_poisoned(stage):
    stage.add(0, "Toxic/5", 30)
    altar = stage.add(1, "RES 5", card=NO_CARD, machine={"structure": 4}, touching=0)
    stage.table.gain(altar, "obstacle")
    stage.table.gain(0, "toxic-die")
    stage.combat(say=[Say("dice", 0, values=(1, 1, 0))], dice={"att": [3], "damage": [(3, 4)]})
    assert (stage[altar].breaches, stage.events("envenoms", "poisons")) == (1, [])


@pytest.mark.parametrize(
    ("ability", "on_attacker"),
    [
        ("Sword-axe", True),
        ("Sacred weapon", True),
        ("Personal enemy", True),
        ("Hard-boiled", False),
        ("Sacred armour", False),
        ("Survival instinct", False),
    ],
)
def test_immunity_undoes_what_an_ability_does_to_a_blow(ability, on_attacker):
    def blow(*sides):
        return chances_of(questions_for("evo").damage(6, 4, *(sides if on_attacker else sides[::-1])))

    assert blow([ability], [f"Immunity/{ability}"]) == blow([], []) != blow([ability], [])


@pytest.mark.parametrize("immune", [False, True])
class TestImmunity:
    def meet(self, stage, immune, assailant, defender=""):
        ability = assailant.split(", ")[-1].split("/")[0]
        face_off(stage, assailant, ", ".join(filter(None, (defender, f"Immunity/{ability}" * immune))))

    def test_ruthless(self, stage, immune):
        self.meet(stage, immune, "Ruthless")
        stage.turn(0, say=[Say("engage", 0, 1)])
        assert stage.table.has(1, "charge-penalty") != immune

    @pytest.mark.parametrize(("line", "own"), [("War cry/6", ""), ("FEAR 6, Living-dead", "FEAR 7")])
    def test_fear(self, stage, immune, line, own):
        self.meet(stage, immune, line, own)
        stage.turn(0, say=[CHARGE], dice={"cou": [] if immune else [4]})
        assert bool(stage.tests("cou")) != immune

    def test_dreadful(self, stage, immune):
        self.meet(stage, immune, "FEAR 6, Dreadful")
        stage.turn(0, say=[CHARGE], dice={"cou": [4 if immune else (2, 4)]})
        assert stage.table.has(1, "rout") != immune

    def test_charging_strength(self, stage, immune):
        self.meet(stage, immune, "Charging strength/7")
        stage.turn(0, say=[CHARGE])
        say = [Say("dice", 1, values=(0, 2, 0)), Say("dice", 0, values=(1, 1, 0)), Say("no-parry")]
        stage.combat(say=say, dice={"ini": [5, 2], "att": [3], "damage": [(1, 2)]})
        assert stage.damage()[0]["total"] == (2 if immune else 6)

    def test_ambidextrous(self, stage, immune):
        stage.duel("Immunity/Ambidextrous" * immune, "Ambidextrous")
        say = [Say("dice", 1, values=(0, 2, 0)), Say("dice", 0, values=(1, 1, 0)), Say("parry")]
        stage.combat(say=say, dice={"ini": [5, 2], "att": [3], "def": [4]}, until=None if immune else "parry")
        assert bool(stage.events("earns-attack-die")) != immune


def test_a_charge_into_a_fray_that_is_not_split_has_its_combat_foreseen(stage):
    stage.add(0, "", 50)
    stage.add(1, "", 60)
    friend = stage.add(0, touching=1, edge=REAR)
    stage.add(1, touching=friend, edge=REAR)
    charge = CHARGE.answer_to(stage.turn(0, until="announce"))
    seen = Foresight(stage.match.view(0), outlooks_for("evo"), ODDS, measuring=True, budget=Budget(combat_plays=1))
    assert 0 < {line.case: line.chances for line in seen.of(charge).lines}["combat"]["wounds"] < 1


@pytest.mark.parametrize(("rank", "most"), [("initiate", 3), ("adept", 4)])
def test_the_odds_of_a_power_keep_to_the_dice_of_his_rank(rank, most):
    mystic, questions = profile("POW 4", rank=rank), questions_for("evo")
    assert chances_of(questions.power(mystic, mystic, "Ember Dart", most, None, None))["success"] > 0
    with pytest.raises(BadInput, match=f"at most {most} dice"):
        questions.power(mystic, mystic, "Ember Dart", most + 1, None, None)
