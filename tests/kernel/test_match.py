import json
from copy import copy
from pathlib import Path
from random import Random

import pytest

from aarklash import Answer, BadInput, Game, Refused, RuleFailed, make_bot, vetting
from aarklash.editions.lookup import ruleset_for
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.game import replay
from aarklash.kernel.decisions import Decision
from aarklash.kernel.dice import seeded
from aarklash.kernel.edition import Ruleset, step
from aarklash.kernel.effects import Effect
from aarklash.kernel.messages import Message
from aarklash.kernel.requests import Roll
from tests.stage import Stage

SAMPLES = Path(__file__).parents[1] / "samples"


def new_game(seed=1):
    return Game.start("alahan-150", "acheron-150", seed=seed)


def play_until(game, kind, seat=0):
    bot = make_bot("veteran")
    while (decision := game.pending()).kind != kind or decision.seat != seat:
        game.answer(decision, bot.answer(game.view(decision.seat)))
    return game


def test_both_seats_order_their_piles_at_once():
    game = new_game()
    mine, theirs = game.pending(0), game.pending(1)
    game.answer(theirs, theirs.default)
    assert (game.pending(0).id, game.pending(1)) == (mine.id, None)
    game.answer(mine, Answer("order", values=(3, 1, 0, 2)))
    assert game.view(0).state.camps[0].pile == (3, 1, 0, 2)
    assert game.view(1).state.camps[0].pile == game.view(None).state.camps[0].pile == (-1,) * 4


def test_a_pile_can_be_made_one_pick_at_a_time_unseen():
    game = new_game()
    before = game.view(1)
    for card in (2, 0):
        game.answer(game.pending(0), Answer("order", values=(card,)))
        assert game.view(1) == before
    game.answer(game.pending(0), Answer("order", values=(3,)))
    assert game.view(0).state.camps[0].pile == (2, 0, 3, 1)


def test_a_card_in_reserve_stays_face_down():
    games = [new_game(), new_game()]
    for game, order in zip(games, [(0, 1, 2, 3), (3, 2, 1, 0)], strict=True):
        game.answer(game.pending(0), Answer("order", values=order))
        game.answer(play_until(game, "draw").pending(), Answer("reserve", values=order[:1]))
    assert games[0].view(0) != games[1].view(0)
    assert (games[0].view(1), games[0].events(1)) == (games[1].view(1), games[1].events(1))


def test_an_imagined_game_has_other_secrets_and_other_dice():
    game = play_until(new_game(), "draw")
    dreams = [Game.imagine(game.view(0), Random(seed)) for seed in range(6)]
    assert len({dream.view(1).state.camps[1].pile for dream in dreams}) > 1
    assert len({json.loads(dream.record())["seed"] for dream in [game, *dreams]}) == 7


def test_a_repeated_answer_is_refused_in_words():
    game = new_game()
    decision = game.pending(0)
    game.answer(decision, decision.default)
    with pytest.raises(Refused, match="already been answered"):
        game.answer(decision, decision.default)


def test_a_clone_leaves_its_original_alone():
    game = play_until(new_game(), "parry")
    before = game.record()
    assert game.clone().play(make_bot("random"), make_bot("random"))
    assert game.record() == before


def test_the_dice_are_fair():
    roll = seeded(7)
    faces = [face for number in range(20_000) for face in roll(Roll("test", 0, 3), number)]
    assert sum((faces.count(face) - 10_000) ** 2 / 10_000 for face in range(1, 7)) < 15  # chi-squared at 1%


def crash(table):
    table.place(0, None)
    table.emit("event.killed", subject=0)
    raise KeyError("a bug")


def spin(table):
    table.then(step("fault"))


def echo(table, *_):
    yield from table.trigger(Hook.ROUTED, 0)


@pytest.mark.parametrize(
    ("fault", "cause"), [(crash, "a bug"), (spin, "no decision after"), (echo, "nested more than")]
)
def test_a_failing_rule_goes_back_to_the_last_decision(fault, cause):
    def ask(table):
        if (yield Decision(0, "adopt", [Answer("decline"), Answer("wait")])).verb == "wait":
            table.then(step("fault"))

    edition = copy(ruleset_for("c3").edition)
    edition.steps = {"ask": ask, "fault": fault}
    edition.effects = [
        Effect(id="echo", kind="mark", name="", summary="", chapter=0, pieces=(Script(Hook.ROUTED, echo),))
    ]
    stage = Stage(ruleset=Ruleset(edition))
    stage.duel()
    stage.table.gain(0, "echo")
    decision = stage.play(step("ask"), until="adopt")
    before = stage.match.view(0)
    with pytest.raises(RuleFailed, match=cause):
        stage.match.answer(decision.id, Answer("wait"))
    assert (stage.match.view(0), stage.match.events, stage.match.answers) == (before, [], [])
    stage.match.answer(decision.id, Answer("decline"))
    assert stage.match.pending() is None


def saved(game, path, change):
    record = json.loads(game.record())
    change(record)
    path.write_text(json.dumps(record))
    return path


def test_an_answer_that_no_longer_fits_is_asked_again(tmp_path):
    def outdate(record):
        record["answers"].append(["retired-question", 0, {"verb": "yes"}])

    game = play_until(new_game(), "dice")
    loaded = Game.load(saved(game, tmp_path / "game.json", outdate))
    assert loaded.view(0).state == game.view(0).state
    assert loaded.pending().kind == "dice" and loaded.pending().id != game.pending().id
    assert "rules have been corrected" in loaded.say(loaded.events()[-1])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: record.update(version=2, edition={}, packs=3), "a newer Aarklash"),
        (lambda record: record.update(format="other"), "not a saved game"),
        (lambda record: record.update(edition="c9"), '"c9" cannot be played'),
        (lambda record: record.pop("setup"), 'the key "setup" is missing'),
        (lambda record: record["answers"].__setitem__(4, ["dis", 0, [7]]), r"at most 6, at answers\[4\]"),
        (lambda record: record.update(answers=[]), 'at "answers"'),
        (lambda record: record["checkpoint"]["state"].update(round=10**9), 'at "checkpoint".*too long'),
        (lambda record: record.update(events=[["event.secret", {}]]), 'at "events"'),
        (lambda record: record.update(result={"winner": 2, "rounds": 1, "points": [0, 0]}), "at result.winner"),
        (lambda record: record["checkpoint"]["state"].update(fighters=[]), 'at "checkpoint"'),
        (lambda record: record["checkpoint"]["state"]["camps"][0].update(quarry=99), r"camps\[0\].quarry is out of"),
        (lambda record: record["checkpoint"]["state"]["agenda"].append(["dance"]), 'at "checkpoint".*dance'),
        (lambda record: record["checkpoint"]["state"]["agenda"].pop(), "it stops with no result"),
    ],
)
def test_a_broken_record_names_the_file_the_place_and_the_cause(tmp_path, change, message):
    with pytest.raises(BadInput, match=rf"game\.json: .*{message}"):
        Game.load(saved(play_until(new_game(), "dice"), tmp_path / "game.json", change))


def test_only_a_changed_position_is_rehearsed_and_a_rules_own_fault_does_not_keep_it_shut(tmp_path, monkeypatch):
    rehearsed = []
    monkeypatch.setattr(vetting, "_rehearse", lambda match: rehearsed.append(match) or 1 / 0)
    game = play_until(new_game(), "dice")
    game.save(path := tmp_path / "game.json")
    assert Game.load(path).record() == game.record() and not rehearsed
    assert Game.load(saved(game, path, lambda record: record.pop("checksum"))).record() == game.record() and rehearsed


def test_an_effect_that_the_rules_lack_is_told_by_its_id():
    assert new_game().say(Message("effect.mud-mine")) == "Mud mine"


def test_a_record_of_format_1_resumes_and_is_played_to_its_end():
    game = Game.load(SAMPLES / "game-v1.json")
    assert (game.pending().kind, game.view(0).state.round) == ("parry", 1)
    assert all(game.say(event) for event in game.events(0))
    assert game.play(make_bot("random"), make_bot("random")).rounds > 1
    assert replay(SAMPLES / "game-v1.json")[:3] == (None, 1, None)


def test_a_record_with_magic_and_machines_resumes_in_the_middle_of_a_spell():
    game = Game.load(SAMPLES / "game-v1-mystic.json")
    assert (game.pending().kind, len(game.view(0).state.markers)) == ("mastery", 2)
    assert all(game.say(event) for event in game.events(0))
    assert game.play(make_bot("random"), make_bot("random")).rounds > 1


@pytest.mark.parametrize(("edition", "asked"), [("evo", "dice"), ("c2", "reroll-opposed"), ("ragnarok", "dice")])
def test_a_record_of_each_other_edition_resumes_in_the_middle_of_a_combat(edition, asked):
    game = Game.load(SAMPLES / f"game-v1-{edition}.json")
    assert game.pending().kind == asked
    assert all(game.say(event) for event in game.events(0))
    assert game.play(make_bot("random"), make_bot("random")).rounds > 1


def test_a_seed_that_no_record_could_hold_is_refused():
    with pytest.raises(BadInput, match="100 digits"):
        Game.start("alahan-150", "wolfen-150", seed=10**100)
