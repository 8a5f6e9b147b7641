from tests.scenes import scene
from tests.stage import Say

ONE_BLOW = [Say("dice", 1, values=(0, 2, 0)), Say("dice", 0, values=(1, 1, 0)), Say("no-parry")]


@scene("hard-boiled", expect="serious")
def test_hard_boiled_reads_damage_one_row_higher(stage):
    stage.duel("STR 5", "RES 4, Hard-boiled")
    stage.combat(say=ONE_BLOW, dice={"ini": [5, 2], "att": [4], "damage": [(4, 5)]})
    return stage.damage()[0]["harm"]
