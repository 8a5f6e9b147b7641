"""Asking for the chances of one's options."""

from threading import Thread

import msgspec

from aarklash.odds.foresight import Foresight
from aarklash.rooms.charter import Terms
from tests.rooms.players import kind, online, play, start


def foreseen(game):
    return [place for place, one in enumerate(game["decision"]["options"]) if one["foreseen"]]


def ask(player, game, *options):
    return player.send("GET", f"/chances/{game['decision']['id']}", params={"option": options or foreseen(game)})


def test_only_its_player_has_the_chances_of_a_decision_and_only_while_it_is_open(client):
    players = online(client)
    player, game = play(*players, until=foreseen)
    first = foreseen(game)[0]
    line = ask(player, game).json()[str(first)]["lines"][0]
    assert line["chances"]
    assert all(0 <= chance <= 1 + 1e-9 for chance in line["chances"].values())
    assert [ask(player, game, place).json() for place in (-1, 999)] == [{"-1": None}, {"999": None}]
    assert ask(player, game, *range(101)).status_code == 422
    for other in (players[player is players[0]], player.watcher()):
        assert ask(other, game).status_code == 403
    player.answer(decision=game["decision"])
    assert ask(player, game).json() == {}


def test_play_goes_on_while_chances_are_worked_out(client, monkeypatch):
    player, game = play(start(client, mode="hot-seat"), until=foreseen)
    work_out, answered = Foresight.of, []

    def meanwhile(foresight, answer):
        other = Thread(target=lambda: answered.append(player.answer(decision=game["decision"])))
        other.start()
        other.join(20)
        return work_out(foresight, answer)

    monkeypatch.setattr(Foresight, "of", meanwhile)
    first = foreseen(game)[0]
    assert list(ask(player, game, first, 0).json()) == [str(first)]
    assert answered == [game["decision"]]


def test_the_players_may_turn_the_chances_off(client):
    player, game = play(start(client, mode="hot-seat", chances=False), until=kind("shoot", "dice"))
    assert not foreseen(game)
    assert ask(player, game, 0).json()["reason"] == "no-chances"


def test_terms_that_were_stored_without_the_key_show_them():
    assert msgspec.json.decode('{"edition": "c3", "hints": false}', type=Terms).chances
