import shutil
from random import Random

import pytest
from msgspec.json import encode

from aarklash.editions.lookup import ruleset_for
from aarklash.kernel import records
from aarklash.kernel.decisions import Answer
from aarklash.kernel.match import Match
from aarklash.packs import army_with
from aarklash.rooms import consent, playing
from aarklash.rooms import room as rooms
from aarklash.rooms.charter import Charter, Terms
from aarklash.rooms.room import Room
from tests.rooms.players import open_server
from tests.test_formats import SAMPLES

BOTH = (0, 1)


def hot_seat(client, name):
    army = army_with(name)
    setup = ruleset_for(army.edition).edition.set_up((army, army), None, None, 0)
    return client.app.state.hall.open(Charter(mode="hot-seat", hosted=True, terms=Terms(army.edition)), setup, 1)


def answer_at_random(room, rng, count):
    for _ in range(count):
        decision = room.game.pending()
        playing.answer(room, BOTH, decision.id, rng.choice(decision.candidates()))


def whole(match):
    return records.encode(match.record()), match.state, match.pending().id


@pytest.mark.parametrize("name", ["alahan-mystic-300", "ragnarok-alahan-1000"])
def test_undo_does_not_play_the_game_again_and_gives_what_that_would(client, monkeypatch, name):
    room, rng = hot_seat(client, name), Random(1)
    for turn in range(3):
        consent.correct(room, 0, Answer("free-die"))
        answer_at_random(room, rng, 2 if turn == 1 else 20)
        for _ in range(2):
            played_again = room.game.rewound(room.charter.marks[-1].answers)
            with monkeypatch.context() as patch:
                patch.delattr(Match, "start")
                consent.undo(room, BOTH)
            assert whole(room.game) == whole(played_again)


@pytest.mark.parametrize("held_back", [5, 30])
def test_the_disk_follows_answers_and_undos_across_restarts(client, monkeypatch, held_back):
    monkeypatch.setattr(rooms, "_MOST_UNRECORDED", 40)
    monkeypatch.setattr(rooms, "_MOST_HELD_BACK", held_back)
    room, rng, store = hot_seat(client, "alahan-150"), Random(2), client.app.state.hall.store
    for _ in range(20):
        answer_at_random(room, rng, rng.randint(4, 10))
        for _ in range(rng.randint(0, 4)):
            consent.undo(room, BOTH)
        reopened = Room(store, store.load(room.charter.id))
        assert whole(reopened.game) == whole(room.game) and room._stored == store.load(room.charter.id)
        room = rng.choice([room, reopened])


def test_undo_after_a_restart_neither_plays_nor_writes_the_whole_game(client, monkeypatch):
    room, store = hot_seat(client, "alahan-300"), client.app.state.hall.store
    answer_at_random(room, Random(1), 40)
    with room.changing():
        room.rewrite()
    stored = store.load(room.charter.id)
    room = Room(store, stored)
    played_again = room.game.rewound(room.charter.marks[-10].answers)
    monkeypatch.delattr(Match, "start")
    for _ in range(10):
        consent.undo(room, BOTH)
    assert (room.game.state, encode(room.game.events)) == (played_again.state, encode(played_again.events))
    assert store.load(room.charter.id).record == stored.record


def test_a_stored_game_keeps_the_new_dice_of_its_undo(home):
    home.mkdir()
    shutil.copy(SAMPLES / "games-v2-undone.sqlite", home / "games.sqlite")
    with open_server() as client:
        hall = client.app.state.hall
        room = hall.find(hall.charters()[0][1].id)
        assert room.game.record().seed == room.charter.seed != "1" and len(room.charter.marks) == 11
        consent.undo(room, BOTH)
