from aarklash.editions.skirmish.mystic.summoning import control_left
from aarklash.editions.skirmish.rules.scenarios import strength_of
from aarklash.kernel.edition import step
from tests.editions.c3.mystic.plays import cast, magician
from tests.scenes import scene
from tests.stage import Say, Stage, gems


def necromancer(stage, line="POW 4", **fields):
    magician(stage, "Call of the Barrow", line, {"darkness": 3}, **fields)
    stage.add(1, "", 40)


def summon_while_he_can(stage):
    while True:
        stage.table.update(0, gems=gems(darkness=3), did=())
        if not any(one.verb == "cast" for one in stage.turn(0, until="act").options):
            return len(stage.table.standing(0)) - 1
        stage.go_on(say=[Say("cast")], dice={"pow": [5]})


@scene("call-of-the-barrow", expect=[("Risen bones 1", 0, 0)])
def test_a_summoned_fighter_shares_its_summoners_card(stage):
    necromancer(stage)
    cast(stage, None)
    return [(one.name, one.card, one.summoner) for one in stage.table.state.fighters[2:]]


@scene("waking-of-the-clay", expect=(3, 24))
def test_a_summoned_fighter_counts_for_its_camp(stage):
    magician(stage, "Waking of the Clay", "POW 5", {"earth": 5})
    cast(stage, None)
    numbers, value = strength_of(stage.table, stage.table.standing(0))
    return numbers, value - stage[0].extras


def test_one_summoned_in_the_last_round_does_not_count():
    necromancer(stage := Stage())
    stage.table.state.round = 6
    cast(stage, None)
    assert strength_of(stage.table, [2]) == (0, 0)


def test_it_appears_near_and_out_of_contact():
    necromancer(stage := Stage())
    decision = cast(stage, None, until="summon")
    refusals = [decision.refusal(Say("place", at=at).answer_to(decision)) for at in ((37.5, 30), (30, 45), (35, 30))]
    assert [one and one.id for one in refusals] == ["refusal.contact", "refusal.not-near", None]


def test_it_acts_from_the_next_round_even_if_its_summoner_is_dead():
    necromancer(stage := Stage())
    cast(stage, None)
    stage.table.place(0, None)
    stage.table.update(0, out=True)
    stage.play(step("turn.begin", 0, 0))
    assert stage.table.state.turn is None
    stage.maintenance()
    assert {one.subject for one in stage.play(step("turn.begin", 0, 0), until="act").options} == {None, 2}


def test_example_an_adept_character_controls_a_force_of_five():
    necromancer(stage := Stage(), rank="adept", character=True)
    assert control_left(stage.table, 0) == 5
    assert summon_while_he_can(stage) == 5


@scene("summoner", expect=6)
def test_example_summoner_raises_the_limit(stage):
    necromancer(stage, "POW 4, Summoner/+1", rank="adept", character=True)
    return summon_while_he_can(stage)


def test_example_with_an_elemental_of_force_2_he_controls_three_more():
    stage = Stage()
    spells = ["Call of the Barrow", "Waking of the Clay"]
    stage.add(0, "POW 5", 30, spells=spells, gems={"earth": 5}, rank="adept", character=True)
    stage.turn(0, say=[Say("cast", name="waking-of-the-clay")], dice={"pow": [5]})
    assert control_left(stage.table, 0) == 3
