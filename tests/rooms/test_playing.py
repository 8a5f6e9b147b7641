import json

import pytest

from aarklash.bots import Veteran
from aarklash.kernel.match import Match
from tests.rooms.players import ALL_ORDERS, Player, as_host, kind, online, play, replays, reply, start


def take_in(client, data):
    return client.post("/api/imports", content=data, headers=as_host(client))


@pytest.mark.parametrize("mode", ["bot", "bots", "tutorial"])
def test_a_game_is_played_to_its_end_exported_and_imported(client, tmp_path, caplog, mode):
    player = start(client, mode=mode)
    _, game = play(player)
    assert (game["farewell"] is not None) == (mode == "tutorial") and not caplog.records
    assert replays(player, tmp_path) and sum(map(sum, player.do("GET", "/dice"))) > 5
    copy = Player(client, **take_in(client, player.send("GET", "/record").content).json())
    assert copy.look()["mode"] == "imported" and copy.look()["seats"] == []
    assert (copy.game()["result"], copy.game()["frames"]) == (game["result"], game["frames"])


def test_the_tutorial_takes_only_its_lesson(client):
    pupil = start(client, mode="tutorial")
    decision = pupil.game()["decision"]
    assert decision["lesson"]
    assert pupil.denied("POST", "/answers", reply(decision, {"verb": "fly"})) == "follow-the-lesson"


def test_one_screen_plays_both_seats_and_shows_neither_pile(client):
    both, seats = start(client, mode="hot-seat"), set()
    _, game = play(both, until=lambda game: seats.add(game["decision"]["seat"]) or kind("act")(game))
    assert seats == {0, 1}
    assert {card for camp in game["latest"]["camps"] for card in camp["pile"]} == {None}


def test_an_unfinished_export_can_only_be_watched(client):
    player, game = play(start(client), until=kind("act"))
    record = player.do("GET", "/record")
    assert record["watch_only"] and record["seed"] == "0"
    copy = Player(client, **take_in(client, json.dumps(record)).json())
    assert copy.look()["mode"] == "imported" and copy.game()["waiting"] == []
    assert len(copy.game()["events"]) == len(game["events"]) and copy.do("GET", "/record")["watch_only"]


def test_a_broken_import_is_explained_and_not_kept(client):
    player, _ = play(start(client, mode="hot-seat"), until=kind("act"))
    record = player.do("GET", "/record")
    player.do("DELETE")
    first, *rest = record["events"]
    unsayable, unshowable = ["event.unheard-of", {}], [first[0], first[1] | {"terms": 3}]
    odd = [json.dumps(record | {"events": [event, *rest]}) for event in (unsayable, unshowable)]
    for data in (b"", b"\xff", "[]", json.dumps(record)[:999], json.dumps(record | {"version": 99}), *odd):
        refused = take_in(client, data)
        assert refused.status_code == 400 and refused.json()["detail"].startswith("game.json")
    assert client.post("/api/summaries", json={}, headers=as_host(client)).json() == []


def test_a_wrong_stale_or_repeated_answer_changes_nothing(client):
    owner, guest = online(client)
    given, theirs = owner.answer(), guest.game()["decision"]
    before = owner.look(), guest.look()
    owner.denied("POST", "/answers", reply(given))
    owner.denied("POST", "/answers", reply(theirs))
    guest.denied("POST", "/answers", reply(theirs, {"verb": "fly"}))
    guest.denied("POST", "/answers", reply(theirs | {"id": theirs["id"] + 2}))
    assert (owner.look(), guest.look()) == before


def test_a_client_is_sent_only_what_it_lacks(client):
    player, game = play(start(client), until=kind("act"))
    known = {"epoch": player.look()["epoch"], "events": len(game["events"]), "frames": len(game["frames"])}
    play(player, until=kind("draw"))
    whole, news = player.game(), player.look(**known)["game"]
    assert news["table"] is None and news["events"]
    assert all(game[part] + news[part] == whole[part] for part in ("events", "frames"))


def test_real_dice_are_typed_in(client, tmp_path, caplog):
    player = start(client)
    player.do("PUT", "/orders", {"orders": ["routine"], "own_dice": True})
    _, game = play(player, until=kind("faces"))
    dice = game["decision"]["dice"]
    for wrong in ([7] * dice, [4] * (dice + 1)):
        player.denied("POST", "/answers", reply(game["decision"], {"verb": "faces", "values": wrong}))
    player.answer({"verb": "faces", "values": [4] * dice})
    assert player.do("GET", "/dice")[0] == [0, 0, 0, dice, 0, 0]
    play(player, until=kind("faces"))
    player.do("PUT", "/orders", {"orders": ["routine"]})
    assert player.game()["decision"]["kind"] != "faces"
    player.do("POST", "/concession")
    assert replays(player, tmp_path) and not caplog.records


def test_standing_orders_remove_their_questions(client):
    def asked(orders):
        player, kinds = start(client), set()
        player.do("PUT", "/orders", {"orders": orders})
        play(player, until=lambda game: kinds.add(game["decision"]["kind"]) or kind("act")(game))
        return kinds

    assert asked([]) - asked(ALL_ORDERS) >= {"coordinate", "draw"}
    assert start(client).denied("PUT", "/orders", {"orders": ["win"]}) == "no-such-order"


def test_a_fray_is_played_out_and_no_more(client):
    player = start(client)
    assert player.denied("POST", "/play-out") == "no-fray"
    _, before = play(player, until=lambda game: game["in_fray"])
    player.do("POST", "/play-out")
    after = player.game()
    assert after["decision"]["id"] > before["decision"]["id"] and len(after["events"]) > len(before["events"])


def dragged(game):
    return game["decision"]["kind"] in ("announce", "act") and game["decision"]["advice"]["answer"]["verb"] == "place"


def test_a_drag_stands_for_its_announcement_and_is_undone_whole(client):
    player, game = play(start(client, mode="hot-seat"), until=dragged)
    place = game["decision"]["advice"]["answer"]
    shown = player.do("POST", "/previews", place)
    assert shown["refusal"] is None and shown["pace"] in ("walk", "run") and shown["path"][-1] == place["at"][:2]
    assert player.do("POST", "/previews", place | {"at": [-50, -50, 0]})["refusal"]
    assert player.do("GET", f"/measures/{place['subject']}")["cells"]
    player.answer(place)
    assert str(place["at"]).replace(" ", "") in json.dumps(player.do("GET", "/record"), separators=",:")
    player.do("POST", "/undo")
    back = player.game()
    assert back["events"] == game["events"] and back["decision"]["options"] == game["decision"]["options"]
    player.denied("POST", "/answers", reply(game["decision"]))


def test_measuring_can_be_forbidden(client):
    player, game = play(start(client, measuring=False), until=kind("act"))
    fighter = next(one["answer"]["subject"] for one in game["decision"]["options"] if one["answer"]["verb"] == "walk")
    place = {"verb": "place", "subject": fighter, "at": [20, 20, 0]}
    assert player.denied("POST", "/answers", reply(game["decision"], place)) == "announce-first"
    assert set(player.do("POST", "/previews", place)) == {"refusal"}
    measures = player.do("GET", f"/measures/{fighter}")
    assert (measures["cells"], measures["ranges"], measures["aura"]) == ([], [], 0)
    player.answer({"verb": "walk", "subject": fighter})
    assert player.do("GET", f"/measures/{fighter}")["cells"]


@pytest.mark.parametrize("takebacks", [False, True])
@pytest.mark.parametrize("before", ["coordinate", "draw"], ids=["a die", "a card"])
def test_against_a_bot_undo_stops_at_what_was_shown(client, before, takebacks):
    player = start(client, takebacks=takebacks)
    assert player.denied("POST", "/undo") == "nothing-to-undo"
    player.do("PUT", "/orders", {"orders": []})
    _, game = play(player, until=kind(before))
    player.answer(game["decision"]["options"][0]["answer"])
    assert player.game()["undo"] == ("free" if takebacks else None)
    if takebacks:
        player.do("POST", "/undo")
        assert player.game()["events"] == game["events"]
    else:
        assert player.denied("POST", "/undo") == "past-a-roll"


def test_online_a_takeback_needs_consent(client):
    players = online(client)
    asker, game = play(*players, until=kind("draw"))
    other = players[1 - game["decision"]["seat"]]
    asker.answer(game["decision"]["options"][0]["answer"])
    assert asker.game()["undo"] == "ask"
    for agree in (False, True):
        asker.do("POST", "/undo")
        assert asker.denied("POST", "/undo") == "already-proposed"
        own = {"proposal": asker.game()["proposal"]["id"], "agree": True}
        assert asker.denied("POST", "/consent", own) == "no-proposal"
        other.consent(agree)
        assert (asker.game()["events"] == game["events"]) == agree == asker.look()["messages"][-1]["agreed"]


def test_a_proposal_is_withdrawn_or_lapses_when_the_game_moves_on(client):
    players = online(client)
    player, _ = play(*players, until=kind("draw"))
    player.do("POST", "/corrections", {"verb": "free-die"})
    player.consent(agree=False)
    assert player.look()["messages"] == []
    player.do("POST", "/corrections", {"verb": "free-die"})
    late = {"proposal": player.game()["proposal"]["id"], "agree": True}
    player.do("PUT", "/orders", {"orders": ALL_ORDERS})
    assert [one.denied("POST", "/consent", late) for one in players] == ["no-proposal"] * 2


CORRECTIONS = [
    {"verb": "set-wound", "subject": 0, "values": [2]},
    {"verb": "set-position", "subject": 0, "at": [2, 2, 90]},
    {"verb": "set-modifier", "subject": 0, "name": "att", "values": [2, 1]},
    {"verb": "set-counter", "subject": 0, "name": "Mana {0}", "values": [3]},
    {"verb": "set-state", "subject": 0, "name": "stunned", "values": [1]},
    {"verb": "free-die", "subject": 999},
]


@pytest.mark.parametrize("mode", ["online", "bot"])
def test_corrections_are_logged_and_replay(client, tmp_path, mode):
    def made():
        return [event["id"] for event in asker.game()["events"] if event["id"] in expected]

    players = online(client) if mode == "online" else [start(client)]
    asker, expected = players[0], [f"event.{one['verb']}" for one in CORRECTIONS]
    play(*players, until=kind("act"))
    for wrong in ({"verb": "concede"}, {"verb": "set-wound", "subject": 999, "values": [1]}):
        asker.denied("POST", "/corrections", wrong)
    for number, correction in enumerate(CORRECTIONS):
        for agree in (False, True) if mode == "online" else ():
            asker.do("POST", "/corrections", correction)
            assert players[1].game()["proposal"]["text"] and len(made()) == number
            players[1].consent(agree)
        if mode == "bot":
            asker.do("POST", "/corrections", correction)
    assert made() == expected
    play(*players, until=kind("draw"))
    asker.do("POST", "/concession")
    assert replays(asker, tmp_path)


def test_a_failing_rule_goes_back_to_its_decision_and_offers_a_record(client, monkeypatch):
    player, before = play(start(client), until=kind("draw"))
    run, failures = Match._run, [ZeroDivisionError("card 3")]

    def fail_once(*arguments, **options):
        run(*arguments, **options)
        if failures:
            raise failures.pop()

    monkeypatch.setattr(Match, "_run", fail_once)
    player.answer(decision=before["decision"])
    assert player.game() == before | {"fault": "draw: ZeroDivisionError"}
    report = Player(client, **take_in(client, player.send("GET", "/record").content).json())
    assert report.game()["decision"]["options"] == before["decision"]["options"]
    player.answer(decision=before["decision"])
    assert player.game()["fault"] is None and player.do("GET", "/record")["watch_only"]


def test_a_failing_bot_plays_the_default(client, monkeypatch, caplog):
    monkeypatch.setattr(Veteran, "answer", lambda self, view: 1 / 0)
    assert play(start(client), until=kind("act"))[1]["fault"] is None
    assert "plays the default" in caplog.text
