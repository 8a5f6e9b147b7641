import threading
import time

import pytest

from aarklash import Game, make_bot
from aarklash.bots.review import review
from aarklash.kernel.errors import Diverged
from aarklash.rooms import reviews
from tests.rooms.players import kind, online, play, start


def finished(player):
    for _ in range(1200):
        if (found := player.do("GET", "/review"))["done"] == 1:
            return found
        assert found["curve"] is None and 0 <= found["done"] < 1
        time.sleep(0.1)
    raise AssertionError("the review does not end")


def test_it_finds_what_a_careless_player_threw_away():
    game = Game.start("alahan-150", "alahan-150", scenario="execution", seed=3)
    result = game.play(make_bot("random", 1), make_bot("veteran"))
    match, told = game._match, []
    found = review(match.ruleset, match.record(), [0], told.append)
    assert told == sorted(told) and 0.9 < told[-1] <= 1
    assert result.winner == 1 and found.curve[-1].chance == 0
    assert 0.25 < found.curve[0].chance < 0.75 and found.curve[-2].chance < 0.2
    assert [one.events for one in found.curve] == sorted({one.events for one in found.curve})
    losses = [one.loss for one in found.mistakes]
    assert len(losses) == 3 and losses == sorted(losses, reverse=True) and losses[-1] > 0
    answers = [entry.reply for entry in match.answers if entry.seat == 0]
    assert all(one.seat == 0 and one.played in answers and one.better != one.played for one in found.mistakes)


def test_a_record_that_the_rules_play_otherwise_is_not_reviewed():
    game = Game.start("alahan-150", "alahan-150", seed=3)
    game.play(make_bot("random", 1), make_bot("random", 2))
    record = game._match.record()
    del record.answers[20:23]
    with pytest.raises(Diverged):
        review(game._match.ruleset, record, [0])


def test_nobody_has_it_before_the_end_and_everybody_after(client, monkeypatch):
    threads, real = [], reviews.review
    monkeypatch.setattr(reviews, "review", lambda *args: threads.append(threading.current_thread().name) or real(*args))
    first, second = online(client)
    play(first, second, until=kind("announce"))
    assert [one.denied("GET", "/review") for one in (first, second, first.watcher())] == ["not-over"] * 3
    assert threads == []
    second.do("POST", "/concession")
    found = finished(first)
    assert found["seats"] == [0, 1] and found["curve"][-1]["chance"] == 1
    assert finished(second) == finished(first.watcher()) == found
    assert len(threads) == 1 and threads[0].startswith("review")


def test_a_corrected_game_is_reviewed_and_only_for_the_person(client):
    player = start(client)
    play(player, until=kind("announce"))
    player.do("POST", "/corrections", {"verb": "set-wound", "subject": 0, "values": [3]})
    play(player, until=kind("strategic-pile"))
    player.do("POST", "/concession")
    found = finished(player)
    assert found["seats"] == [0] and len(found["curve"]) > 3
    assert all(one["seat"] == 0 for one in found["mistakes"])


def test_a_game_given_up_at_once_has_an_empty_review(client):
    player = start(client)
    player.do("POST", "/concession")
    found = finished(player)
    assert [one["chance"] for one in found["curve"]] == [0] and found["mistakes"] == []


def test_only_so_many_wait(client, monkeypatch):
    gate = threading.Event()
    monkeypatch.setattr(reviews, "MOST_WAITING", 1)
    monkeypatch.setattr(reviews, "review", lambda *args: gate.wait(30) and 1 / 0)
    players = [start(client), start(client)]
    for player in players:
        player.do("POST", "/concession")
    assert players[0].do("GET", "/review")["done"] == 0
    assert players[1].denied("GET", "/review") == "too-many-reviews"
    gate.set()
    while (reply := players[0].send("GET", "/review")).is_success:
        time.sleep(0.05)
    assert reply.json()["reason"] == "review-failed"
