"""Real dice, rewinding, and the records that are handed to players."""

from copy import copy

import pytest

from aarklash import Answer, BadInput, Game, Refused, RuleFailed, make_bot
from aarklash.editions.lookup import ruleset_for
from aarklash.game import replay
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.records import encode
from tests.kernel.test_match import new_game, play_until
from tests.stage import Stage


def test_typed_dice_are_checked_and_used(stage):
    stage.duel()
    stage.combat(dice={"ini": [5, 2]}, until="parry")
    stage.match.own_dice = (0, 1)
    decision, game = stage.go_on(until="faces"), Game(stage.match)
    assert game.say(decision.prompt) == "Roll 1d6 for Attack, and enter what you get."
    for faces in [(), (0,), (7,), (4, 4)]:
        with pytest.raises(Refused, match="Give 1 face, from 1 to 6"):
            game.answer(decision, Answer("faces", values=faces))
    game.answer(decision, Answer("faces", values=(5,)))
    assert [one.params["total"] for one in game.events() if one.params.get("stat") == "att"] == [8]
    assert game.pending().roll.kind == "def"


def test_dice_left_to_the_computer_are_those_of_the_seed():
    games = [new_game(), new_game()]
    games[0]._match.own_dice = (0, 1)
    assert play_until(games[0].clone(), "faces")
    assert play_until(games[0], "dice").events() == play_until(games[1], "dice").events()


def test_a_rewound_game_has_the_old_position_new_ids_and_new_dice():
    game = play_until(new_game(), "dice")
    before, answers, asked = game.view(0).state, len(game._match.answers), game.pending().id
    game.play(make_bot("veteran", 1), make_bot("veteran", 1))
    again = Game(game._match.rewound(answers))
    assert again.view(0).state == before and again.pending().id > asked
    again.play(make_bot("veteran", 1), make_bot("veteran", 1))
    assert again.events() != game.events()


def test_a_correction_that_breaks_a_rule_changes_nothing():
    edition = copy(ruleset_for("c3").edition)
    edition.correct = lambda table, *_: setattr(table.state, "turn", None)
    stage = Stage(ruleset=Ruleset(edition))
    stage.add(0, "", 20)
    asked, before = stage.turn(0, until="announce"), encode(stage.match.record())
    with pytest.raises(RuleFailed):
        stage.match.correct(0, Answer("anything"))
    assert (encode(stage.match.record()), stage.match.pending().id) == (before, asked.id)


def test_an_unfinished_export_shows_only_its_readers_secrets(tmp_path):
    games = [new_game(), new_game()]
    for game, order in zip(games, [(0, 1, 2, 3), (3, 2, 1, 0)], strict=True):
        game.answer(game.pending(0), Answer("order", values=order))
        game.answer(play_until(game, "draw").pending(), Answer("reserve", values=order[:1]))
    distinct = [len({encode(game._match.record_for(seat)) for game in games}) for seat in (0, 1, None)]
    assert distinct == [2, 1, 1] and games[0]._match.record_for(0).seed == "0"
    (path := tmp_path / "game.json").write_bytes(encode(games[0]._match.record_for(0)))
    with pytest.raises(BadInput, match="watch_only"):
        Game.load(path)


def test_a_finished_export_replays_without_its_seed(tmp_path):
    game = play_until(new_game(), "parry")
    game._match.correct(1, Answer("concede"))
    record = game._match.record_for(None)
    (path := tmp_path / "game.json").write_bytes(encode(record))
    assert (record.seed, replay(path).diverged_at, replay(path).result.winner) == ("0", None, 0)
