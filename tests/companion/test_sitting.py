from pathlib import Path

import msgspec
import pytest

from aarklash.cards.armies import Army, Card
from aarklash.cards.library import load_army
from aarklash.cards.profiles import Profile
from aarklash.companion.chances import Chances
from aarklash.companion.document import MOST_ACTIONS, new_document, read_document
from aarklash.companion.showing import show
from aarklash.companion.sitting import Sitting
from aarklash.editions.lookup import questions_for
from aarklash.editions.questions import Terms
from aarklash.editions.skirmish.companion.staging import Action
from aarklash.kernel.decisions import Answer
from aarklash.kernel.errors import Refused
from aarklash.odds.answers import chances_of, outcome_of
from tests.companion.players import play_at_random, reopened

SAMPLE = Path(__file__).parents[1] / "samples" / "companion-v1.json"


def fighter(name, **more):
    card = {"people": "alahan", "cost": 10, "mov": 10, "ini": 3, "att": 3, "str": 3, "def": 3, "res": 4, "dis": 3}
    return msgspec.convert({"name": name, **card, **({} if "fear" in more else {"cou": 2}), **more}, Profile)


PLAIN, FOE, OGRE = fighter("Plain"), fighter("Foe", res=5), fighter("Ogre", fear=7)
BOWMAN = fighter("Bowman", aim=3, weapon={"name": "Bow", "str": 3, "ranges": [20, 40, 60]})
CAPTAIN = fighter("Captain", cou=6, abilities=["Leadership/10"])
MAGE = fighter("Mage", rank="initiate", pow=4, elements=["light"], paths=["hermetism"])
PRIEST = fighter("Priest", rank="devout", aspects=[1, 1, 1], cult="arin", aura=10)


class Players:
    """Fighters are numbered through both sides. The first round has begun, and the first side won its Tactical roll."""

    def __init__(self, *sides, edition="c3"):
        armies = [
            Army(
                name=name,
                edition=edition,
                people="alahan",
                cards=tuple(c if isinstance(c, Card) else Card(c) for c in cards),
            )
            for name, cards in zip("AB", sides, strict=True)
        ]
        self.sitting = Sitting(new_document(tuple(armies)))
        while self.asked:
            if self.asked["kind"] == "near":
                self.near()
            else:
                self.roll(*[2 if self.asked["seat"] else 5] * self.asked["dice"])

    def __getitem__(self, one):
        return self.sitting.table[one]

    @property
    def asked(self):
        return show(self.sitting)["question"]

    @property
    def told(self):
        return " ".join(event["text"] for event in show(self.sitting)["log"][-1])

    def do(self, *args, **more):
        self.sitting.act(Action(*args, **more))
        return self

    def roll(self, *faces):
        self.sitting.answer(Answer("faces", values=faces))
        return self

    def near(self, *inside):
        self.sitting.answer(Answer("near", values=inside))
        return self

    def pick(self, words):
        self.sitting.answer(next(one["answer"] for one in self.asked["options"] if words in one["label"]))
        return self

    def odds(self, *args, **more):
        chances = Chances(self.sitting, patience=600)
        return chances.of_action(Action(*args, **more)) if args else chances.of_options()


def test_a_shot_counts_all_that_the_miniatures_show():
    table = Players([BOWMAN], [FOE]).do("shot", 0, 1, name="fire-walk", figure=1, cover=True, screened=True)
    assert "against 11 (medium range 7, Under cover +2, moving +1, partly visible +1)" in table.asked["context"]
    table.roll(6).pick("Roll again").roll(2).roll(4, 5)
    assert (table[1].wound, table.asked) == (2, None)
    assert "Bowman fires at Foe (Bow)." in table.told


def test_a_shot_into_a_fray_may_strike_the_friend_whom_the_players_find_nearest():
    table = Players([BOWMAN, PLAIN, PLAIN], [FOE]).do("shot", 0, 3, (1, 2), name="fire").roll(5).roll(5)
    table.pick("Plain 2").roll(4, 5)
    assert [table[one].wound > 0 for one in (1, 2, 3)] == [False, True, False]


@pytest.mark.parametrize(("inside", "routed"), [((1,), False), ((), True)])
def test_a_charge_asks_who_is_in_the_aura_of_leadership(inside, routed):
    table = Players([CAPTAIN, PLAIN], [OGRE]).do("assault", target=1, chargers=(2,), figure=12)
    assert table.asked["prompt"] == "Is Plain within 10 cm of Captain?"
    table.near(*inside).roll(2)
    assert table.sitting.table.has(1, "rout") == routed
    assert table.sitting.table.foes(2) == ([] if routed else [1])
    assert table.sitting.table.has(1, "charge-penalty") != routed
    assert ("Plain flees: move him 20 cm" in table.told) == routed


def test_an_assault_from_too_far_falls_short():
    table = Players([PLAIN], [FOE]).do("assault", target=1, chargers=(0,), figure=21)
    assert ("does not reach" in table.told, table.sitting.table.foes(0)) == (True, [])


def test_a_pursuer_joins_a_combat_that_is_still_to_come():
    table = Players([PLAIN, CAPTAIN], [FOE, OGRE]).do("contact", 1, others=(3,)).do("fray", 0, others=(2,))
    table.roll(5).roll(2).pick("2 in attack").pick("2 in attack").roll(5).roll(6, 6)
    assert table[2].out
    table.pick("Plain engages Ogre").near(0).roll(5)
    assert "Combat: Plain, Captain against Ogre." in table.told


def test_one_against_two_has_three_dice():
    table = Players([PLAIN], [FOE, FOE]).do("fray", 0, others=(1, 2)).roll(2).roll(4)
    assert "comrades +1" in table.told
    assert {sum(one["answer"].values) for one in table.asked["options"]} == {3}


def test_a_spell_with_mastery_against_a_counter():
    table = Players([Card(MAGE, spells=("Arrow of Mana",))], [MAGE])
    before = table.odds("power", 0, 1, name="arrow-of-mana")["options"]
    assert [one["success"] for one in before] == pytest.approx([1 / 2, 3 / 4, 7 / 8], abs=0.02)
    table.do("power", 0, 1, name="arrow-of-mana").pick("2d6").near(0)
    left_be, countered, *_ = (one["success"] for one in table.odds()["options"])
    assert countered < left_be == before[1]["success"]
    table.pick("counter it").roll(2, 5).roll(2).roll(4, 5)
    assert (sum(table[0].gems), sum(table[1].gems), table[1].wound) == (1, 3, 2)


def test_a_round_ends_with_faith_mana_expiry_and_rallying():
    table = Players([Card(PRIEST, miracles=("Celestial Inspiration",)), *[PLAIN] * 4], [MAGE])
    table.do("power", 0, 1, name="celestial-inspiration").pick("1d6").near().roll(4).near(1)
    assert table.sitting.table.has(1, "celestial-inspiration")
    table.do("correct", 2, correction=Answer("set-state", 2, values=(1,), name="rout")).do("end-round")
    assert (table.asked["prompt"], table.asked["others"]) == ("Who is within 10 cm of Priest?", [1, 2, 3, 4])
    table.near(1, 2, 3, 4).roll(3).pick("Discipline").roll(4).roll(5).roll(2)
    assert "(rank 2, believers +2)" in table.told
    now = table.sitting.table
    assert (now.state.round, now[0].faith, sum(now[5].gems)) == (2, 4, 8)
    assert not now.has(1, "celestial-inspiration")
    assert not now.has(2, "rout")
    assert table.do("end-round").asked["before"] == [1, 2, 3, 4]


def test_corrections_and_undo():
    table = Players([Card(PRIEST, miracles=("Celestial Inspiration",))], [FOE]).do("contact", 0, others=(1,))
    before = table.sitting.table.state
    table.do("lay", 0, name="celestial-inspiration")
    assert table.sitting.table.has(0, "celestial-inspiration")
    table.do("lift", 0, name="celestial-inspiration").do("correct", 1, correction=Answer("set-wound", 1, values=(4,)))
    assert (table[1].out, table.sitting.table.foes(0), table[0].effects) == (True, [], before.fighters[0].effects)
    table.do("correct", 1, correction=Answer("set-position", 1)).do("fray", 0, others=(1,)).roll(3)
    with pytest.raises(Refused):
        table.do("end-round")
    table.sitting.undo()
    assert table.asked["seat"] == 0
    for _ in range(5):
        table.sitting.undo(whole=True)
    assert table.sitting.table.state == before


@pytest.mark.parametrize("alone", [0, 1])
def test_the_odds_of_a_fray_are_those_of_the_duel(alone):
    table = Players([PLAIN], [FOE])
    questions = questions_for("c3")
    duel = outcome_of(questions, questions.fight(PLAIN, [FOE], Terms(plain=True)), 1)
    found = table.odds("fray", alone, others=(1 - alone,))["fighters"]
    for shown in found:
        expected = [float(share) for share in duel.healths[shown["fighter"]].values()]
        assert [share for _, share, _ in shown["healths"]] == pytest.approx(expected)


def test_the_odds_go_from_the_present_state():
    table, shot = Players([BOWMAN], [FOE]), {"name": "fire", "figure": 1, "screened": True}
    asked = chances_of(questions_for("c3").shot(BOWMAN, FOE, 30, moving=False, cover=False, screened=True))
    fresh = table.odds("shot", 0, 1, **shot)["fighters"][0]["healths"]
    assert fresh[-1][:2] == ("Killed Outright", pytest.approx(float(asked["killed"])))
    table.do("correct", 1, correction=Answer("set-wound", 1, values=(3,)))
    hurt = table.odds("shot", 0, 1, **shot)["fighters"][0]["healths"]
    assert [one[0] for one in hurt] == ["Critical Wound", "Killed Outright"]
    assert hurt[1][1] == pytest.approx(1 - fresh[0][1])


def test_placements_are_weighed_for_whoever_places():
    table = (
        Players([fighter("Weak", str=0, res=0)], [fighter("Wall", res=30)]).do("fray", 0, others=(1,)).roll(5).roll(2)
    )
    best = [
        one["label"] for one, odds in zip(table.asked["options"], table.odds()["options"], strict=True) if odds["best"]
    ]
    assert best == ["2 in attack, 0 in defence"]


def test_a_fight_that_takes_too_long_is_estimated():
    found = Chances(Players([PLAIN, PLAIN], [FOE]).sitting, patience=0).of_action(Action("fray", 2, others=(0, 1)))
    assert 0 < found["margin"] < 0.1
    assert [one["fighter"] for one in found["fighters"]] == [2, 0, 1]


def test_any_play_is_shown_and_opens_again():
    armies = load_army("no-dan-kar-mystic-300"), load_army("acheron-mystic-300")
    sitting = play_at_random(armies, 1, MOST_ACTIONS + 12)
    again = reopened(sitting)
    assert sitting.document.checkpoint is not None
    assert sitting.document.told
    assert (again.cut, again.table.state) == (False, sitting.table.state)
    assert show(again)["log"] == show(sitting)["log"]


def test_the_first_format_still_opens():
    sitting = Sitting(read_document(SAMPLE.read_bytes()))
    assert not sitting.cut
    assert (sitting.table.state.round, sitting.table[2].wound, sitting.table.foes(2)) == (1, 2, [1])
    assert show(sitting)["question"]["prompt"].startswith("Place the combat dice")


def test_a_reply_that_no_longer_fits_is_asked_again():
    sitting = Sitting(read_document(SAMPLE.read_bytes().replace(b'"values":[2]}}]}]', b'"values":[2,2]}}]}]')))
    assert sitting.cut
    assert show(sitting)["question"]["dice"] == 1
    assert not reopened(sitting).cut
