import icepool
import pytest

from aarklash.editions.c2 import dice
from aarklash.editions.c2.wound_table import DamageRoll2
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.exchanges import blow_strength
from aarklash.editions.skirmish.rules.wounds import hit
from aarklash.odds.subrules import Odds
from tests.scenes import scenes_of

scene = scenes_of("c2")


@pytest.mark.parametrize("later_one_fails", [True, False])
@pytest.mark.parametrize(("value", "penalty", "difficulty"), [(9, 0, 4), (9, 2, 4), (3, 1, 7), (3, 3, 7), (2, 1, 15)])
def test_the_odds_of_a_test_agree_with_icepool(value, penalty, difficulty, later_one_fails):
    def onward(total, first):
        def read(face):
            if face - penalty <= 1 if first else face == 1 and later_one_fails:
                return False
            return onward(total + 6, False) if face == 6 and total + 6 < difficulty else total + face >= difficulty

        return icepool.d6.map(read)

    figures = {"terms": (("", value), ("", -penalty)), "characteristic": value, "against": (("", difficulty),)}
    test = dice.Test2(stat=Stat.ATT, fighter=0, seat=0, later_one_fails=later_one_fails, **figures)
    passed = sum(chance for total, chance in Odds().exact(test).items() if test.passed(total))
    assert passed == onward(value - penalty, True).probability(True)


@pytest.mark.parametrize(
    ("margin", "faces", "rows", "harm"),
    [
        (-4, (2, 5), 0, Harm.LIGHT),
        (-7, (2, 5), 0, Harm.STUNNED),
        (1, (4, 5), 0, Harm.CRITICAL),
        (2, (4, 5), 0, Harm.KILLED),
        (2, (4, 5), -1, Harm.KILLED),
        (1, (4, 5), -1, Harm.SERIOUS),
        (30, (1, 2), 1, Harm.CRITICAL),
        *((20, (face, face), -1, harm) for face, harm in enumerate(Harm, 1)),
    ],
)
def test_the_wound_table(margin, faces, rows, harm):
    assert DamageRoll2(seat=0, target=0, terms=(("", margin),), shifts=(("x", rows),)).read(*faces)[0] is harm


@scene("stunned", [1, 2, 3])
def test_stunned_adds_to_a_wound_in_melee_and_neither_weakens_a_blow(stage):
    stage.duel("", "AIM 3")
    stage.table.update(1, wound=1)
    stage.rule(lambda table: hit(table, 0, 1, blow_strength(table, 0), melee=True), dice={"damage": [(2, 2)]})
    return [roll_of(stage.table, 1, stat).bonus for stat in (Stat.ATT, Stat.AIM, Stat.STR)]
