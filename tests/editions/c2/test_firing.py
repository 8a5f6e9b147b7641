from aarklash.kernel.edition import step
from tests.stage import Say, Stage, bow


def phase(stage, **script):
    return stage.play(step("round.shooting"), **script)


def order(stage):
    return [shot["subject"] for shot in stage.events("shoots")]


def difficulties(stage):
    return [test["difficulty"] for test in stage.tests("aim")]


def archers(first="", second=""):
    stage = Stage(edition="c2")
    stage.add(0, f"AIM 3, {first}", 40, weapon=bow())
    stage.add(1, f"AIM 3, {second}", 55, weapon=bow())
    return stage


def test_shots_go_by_initiative_and_ties_to_the_tactician():
    for second, tactician, expected in (("INI 4", 0, [1, 0]), ("", 0, [0, 1]), ("", 1, [1, 0])):
        stage = archers(second=second)
        stage.table.state.tactician = tactician
        phase(stage, dice={"aim": [1, 1]})
        assert order(stage) == expected


def test_a_quick_shot_is_sooner_and_harder_and_an_accurate_one_later_and_easier():
    stage = archers("INI 5", "INI 2")
    say = [Say("pace", 1, name="quick-shot"), Say("pace", 0, name="accurate-shot")]
    phase(stage, say=say, dice={"aim": [2, 2], "damage": [(1, 2), (1, 2)]})
    assert (order(stage), difficulties(stage)) == ([1, 0], [5, 3])
