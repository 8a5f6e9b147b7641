from random import Random

import pytest

from aarklash.editions.lookup import ruleset_for
from aarklash.kernel.decisions import Answer
from aarklash.kernel.match import Match
from aarklash.packs import army_with
from aarklash.rooms import consent, playing
from aarklash.rooms.charter import Charter, Terms
from aarklash.rooms.room import Room

BOTH = (0, 1)


def whole(match):
    return match.record(), match.state, match.pending().id


@pytest.mark.parametrize("name", ["alahan-mystic-300", "ragnarok-alahan-1000"])
def test_undo_does_not_play_the_game_again_and_gives_what_that_would(client, monkeypatch, name):
    hall, army, rng = client.app.state.hall, army_with(name), Random(1)
    setup = ruleset_for(army.edition).edition.set_up((army, army), None, None, 0)
    room = hall.open(Charter(mode="hot-seat", hosted=True, terms=Terms(army.edition)), setup, 1)
    for turn in range(3):
        consent.correct(room, 0, Answer("free-die"))
        for _ in range(2 if turn == 1 else 20):
            decision = room.game.pending()
            playing.answer(room, BOTH, decision.id, rng.choice(decision.candidates()))
        for _ in range(2):
            played_again = room.game.rewound(room.charter.marks[-1].answers)
            with monkeypatch.context() as patch:
                patch.delattr(Match, "start")
                consent.undo(room, BOTH)
            assert whole(room.game) == whole(played_again)
    reopened = Room(hall.store, hall.store.load(room.charter.id))
    consent.undo(room, BOTH)
    consent.undo(reopened, BOTH)
    assert whole(reopened.game) == whole(room.game)
