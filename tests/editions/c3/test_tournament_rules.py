"""No effect gives a player more miniatures than a tournament allows, and time may be called."""

import pytest
from msgspec.structs import replace

from aarklash.bots import make_bot
from aarklash.editions.lookup import ruleset_for
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.summoning import summon
from aarklash.game import Game, replay
from aarklash.kernel.decisions import Answer
from aarklash.packs import army_with
from tests.editions.c3.abilities.plays import never_offered
from tests.editions.c3.mystic.plays import cast, magician
from tests.stage import LEFT, Say, Stage, profile

DARK = {"darkness": 8}


def cap(stage, most):
    stage.table.setup = replace(stage.table.setup, most_miniatures=most)


def necromancer(stage, spell, troops):
    magician(stage, spell, gems=DARK)
    for number in range(troops):
        stage.add(0, "", 70 + 4 * (number % 10), 5 + 4 * (number // 10))
    cap(stage, 20)


def test_the_twentieth_miniature_is_summoned_and_not_the_twenty_first(stage):
    necromancer(stage, "Morbid Puppet Invocation", 18)
    cast(stage, None)
    assert len(stage.table.standing(0)) == 20
    stage.maintenance()
    with never_offered("cast"):
        cast(stage, None)


def test_a_loss_makes_room_again(stage):
    necromancer(stage, "Morbid Puppet Invocation", 19)
    stage.table.place(1, None)
    stage.table.update(1, out=True)
    cast(stage, None)
    assert len(stage.table.standing(0)) == 20


def test_an_effect_that_asks_nothing_first_still_brings_nobody(stage):
    necromancer(stage, "Morbid Puppet Invocation", 19)

    def call_anyway(table):
        yield from summon(table, 0, profile(), 0, 10)

    stage.rule(call_anyway)
    assert len(stage.table.standing(0)) == 20 and stage.events("too-many-miniatures") == [{"seat": 0, "limit": 20}]


def test_at_the_limit_two_puppets_may_still_become_an_angel(stage):
    magician(stage, "Morbid Angel Invocation", gems=DARK)
    stage.add(0, "", 38, name="Morbid puppet")
    stage.add(0, "", touching=1, edge=LEFT, name="Morbid puppet")
    cap(stage, 3)
    cast(stage, None)
    assert [stage[one].profile.name for one in stage.table.standing(0)[1:]] == ["Morbid angel"]


def test_at_the_limit_an_angel_does_not_divide(stage):
    magician(stage, "Morbid Division", gems=DARK)
    stage.add(0, "", 38, name="Morbid angel")
    cap(stage, 2)
    with never_offered("cast"):
        cast(stage, 1)


@pytest.mark.parametrize(("most", "back"), [(1, False), (2, True)])
def test_a_reinforcement_waits_for_room(stage, most, back):
    stage.add(0, "", 30)
    stage.add(0, "Reinforcement")
    stage.add(1, "", 90)
    stage.table.update(1, out=True)
    cap(stage, most)
    stage.maintenance(dice={"reinforcement": [6]})
    assert (stage[1].pose is not None, stage[1].out) == (back, not back)


def test_a_strategist_calls_up_no_more_than_the_limit():
    stage = Stage(edition="c2")
    stage.add(0, "Strategist", character=True, cost=100)
    stage.add(0, "", cost=20)
    stage.add(0, "", cost=5)
    cap(stage, 3)
    asked = stage.moment(
        Hook.MUSTERED, say=[Say("stand-down", target=1), Say("call-up", target=2)], until="change-plans"
    )
    assert "call-up" not in {one.verb for one in asked.options}


def test_any_game_between_two_tournament_armies_has_the_limit():
    edition, plain = ruleset_for("c3").edition, army_with("alahan-300", ())
    listed = replace(plain, format="Tournament")
    assert [edition.set_up((listed, other), None, None, 0).most_miniatures for other in (listed, plain)] == [20, None]


@pytest.mark.parametrize("army", ["wolfen-150", "evo-wolfen-100", "c2-wolfen-150", "ragnarok-alahan-1000"])
def test_once_time_is_called_the_round_under_way_is_the_last(army, tmp_path):
    game = Game.start(army, army, seed=1)
    game._match.correct(0, Answer("call-time"))
    assert game.play(make_bot("random", 1), make_bot("random", 2)).rounds == 1
    assert any("Time is up" in game.say(one) for one in game.events())
    game.save(tmp_path / "game.json")
    assert replay(tmp_path / "game.json").diverged_at is None
