from pathlib import Path

import pytest

from aarklash.rooms import room
from tests.rooms.players import ARMIES, Player, as_host, lobby, online, play, start

ARMY_FILE = (Path(__file__).parents[1] / "samples" / "army-v1.toml").read_bytes()


def test_an_invitation_works_once_and_is_no_seat(client):
    owner = start(client, mode="online")
    invited = Player(client, owner.id, owner.look()["invitation"])
    assert invited.denied("GET") == owner.watcher().denied("POST", "/guest") == "no-such-game"
    assert owner.watcher().look()["invitation"] is None
    guest = Player(client, owner.id, **invited.do("POST", "/guest"))
    assert guest.look()["seats"] == [1] and owner.look()["invitation"] is None
    assert invited.denied("POST", "/guest") == "seat-taken"


def test_lists_are_hidden_until_both_are_ready(client):
    owner, guest = lobby(client)
    watcher = owner.watcher()
    guest.do("PUT", "/army", params={"name": "mine.toml"}, content=ARMY_FILE)
    guest.do("PUT", "/ready", {"terms": guest.look()["terms"]})
    assert guest.look()["lobby"][1]["army"]["name"] == "Patrouille du gué"
    for other in (owner, watcher):
        assert other.look()["lobby"][1] == {"present": True, "ready": True, "chosen": True, "army": None}
        assert other.denied("GET", "/record") == "not-begun"
        assert "Patrouille" not in client.post("/api/summaries", json={"games": [[other.id, other.token]]}).text
    owner.ready(ARMIES[0])
    assert "Warden of the ford" in str(watcher.game()["table"])
    assert guest.denied("PUT", "/army", params={"name": ARMIES[1]}) == guest.denied("PUT", "/terms", {}) == "begun"


def test_readiness_is_for_the_terms_that_were_seen(client):
    owner, guest = lobby(client)
    seen = guest.look()["terms"]
    assert guest.denied("PUT", "/ready", {"terms": seen}) == "no-army"
    guest.ready("wolfen-300")
    owner.do("PUT", "/terms", {"points": 150, "table": "open-ground"})
    assert not guest.look()["lobby"][1]["ready"]
    assert guest.denied("PUT", "/ready", {"terms": seen}) == "terms-changed"
    assert guest.denied("PUT", "/ready", {"terms": guest.look()["terms"]}) == "over-points"
    assert guest.denied("PUT", "/terms", {"table": "tests/samples/table-v1.toml"}) == "no-such-choice"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.toml", b"cards = ", "not valid TOML"),
        ("a.toml", ARMY_FILE.replace(b'"c3"', b'"c5"'), "other-edition"),
    ],
    ids=["broken", "other edition"],
)
def test_a_bad_army_is_not_kept(client, name, data, cause):
    owner, guest = lobby(client)
    assert cause in guest.denied("PUT", "/army", params={"name": name}, content=data)
    assert not owner.look()["lobby"][1]["chosen"]
    assert len(client.post("/api/summaries", json={}, headers=as_host(client)).json()) == 1


def test_chat_and_pings_reach_everyone(client):
    owner, guest = lobby(client)
    owner.do("POST", "/messages", {"text": "Bonne chance"})
    guest.do("POST", "/messages", {"ping": [3, 4.5]})
    said = [{"seat": 0, "text": "Bonne chance", "ping": None}, {"seat": 1, "text": "", "ping": [3, 4.5]}]
    assert owner.watcher().look()["messages"] == said and guest.look(messages=1)["messages"] == said[1:]


def test_a_rematch_takes_consent_and_is_made_once(client):
    owner, guest = online(client)
    assert guest.denied("POST", "/rematch") == "no-rematch"
    guest.do("POST", "/concession")
    assert owner.game()["result"]["winner"] == 0
    guest.do("POST", "/rematch")
    assert guest.look()["rematch"] is None
    owner.consent()
    again = Player(client, guest.look()["rematch"], guest.token)
    assert again.game()["decision"]["seat"] == 1
    old, new = (one.do("GET", "/record")["setup"] for one in (guest, again))
    assert old["armies"] == new["armies"] and old["scenario"] != new["scenario"]


def test_asking_a_bot_twice_makes_one_rematch_until_it_is_deleted(client):
    player, made = start(client), []
    player.do("POST", "/concession")
    for _ in range(3):
        player.do("POST", "/rematch")
        made.append(player.look()["rematch"])
        if len(made) == 2:
            Player(client, made[0], player.token).do("DELETE")
    assert made[0] == made[1] != made[2]


def test_a_clock_runs_only_for_whom_the_game_waits(client, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(room, "monotonic", lambda: now[0])
    owner, guest = online(client, minutes=1)
    now[0] = 10
    late, game = play(owner, guest, until=lambda game: len(game["waiting"]) == 1)
    seat = game["decision"]["seat"]
    now[0] = 30
    assert (late.game()["clocks"][seat], late.game()["clocks"][1 - seat]) == (30, 50)
    now[0] = 61
    late.denied("POST", "/answers", {"decision": game["decision"]["id"], "answer": {"verb": "lead"}})
    assert owner.game()["result"]["winner"] == 1 - seat and owner.game()["events"][-1]["id"] == "event.out-of-time"


def test_summaries_list_what_is_held_and_forget_what_is_deleted(client):
    def listed(*games, headers=None):
        rows = client.post("/api/summaries", json={"games": games}, headers=headers).json()
        return [(row["id"], row["seats"], row["result"] is not None) for row in rows]

    hosts, guests = start(client, as_host(client), mode="hot-seat"), start(client, mode="hot-seat")
    guests.do("POST", "/concession")
    assert listed() == listed([hosts.id, guests.token]) == []
    assert listed([guests.id, guests.token]) == [(guests.id, [0, 1], True)]
    assert listed([guests.id, "lost"], headers=as_host(client)) == [(guests.id, [], True), (hosts.id, [0, 1], False)]
    guests.do("DELETE")
    assert guests.denied("GET") == "no-such-game" and listed([guests.id, guests.token]) == []
