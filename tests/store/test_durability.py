"""Kills, full disks, and what a later release has written."""

import json
import multiprocessing
import sqlite3
from contextlib import closing, contextmanager
from random import Random
from threading import Event

import pytest

from aarklash.club import office
from aarklash.rooms.room import Room
from aarklash.store.database import Store, StoreFailed
from tests.club.tournaments.people import SMALL, field
from tests.rooms.players import Player, as_host, kind, lobby, online, open_server, play, reply, start
from tests.store.trials import Trial


def refuse(*arguments, **options):
    raise StoreFailed("disk I/O error")


@contextmanager
def no_file_grows(process):
    import resource

    before = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, before)


@pytest.mark.linux
def test_no_acknowledged_write_is_lost_to_a_kill_and_none_is_acknowledged_with_no_room(home, tmp_path):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["aarklash.web.server", "uvicorn"])
    with closing(Trial(context, home, tmp_path, Random(3))) as trial:
        trial.kill_under_load(20)
        refusals = trial.fill(no_file_grows)
        assert trial.inspect(home, replaying=True)["replayed"] >= 3
    waiting = refusals.pop("answers to a bot")
    assert waiting[0] in (None, 507) and len(refusals) == 14
    for status, detail in refusals.values():
        assert status in (400, 507) and ("the disk has failed" in detail or "too large for the disk" in detail)


def test_a_disk_that_is_gone_acknowledges_nothing_and_changes_nothing(client, monkeypatch):
    player, game = play(*online(client), until=kind("act"))
    player.do("POST", "/messages", {"text": "Kept"})
    before = player.look()
    with monkeypatch.context() as patch:
        for name in ("save", "load"):
            patch.setattr(Store, name, refuse)
        writes = {"/answers": reply(game["decision"]), "/messages": {}, "/concession": None, "/undo": None}
        for path, body in writes.items():
            assert player.send("POST", path, body).status_code == 507
            assert player.look() == before
    player.answer(decision=game["decision"])
    with open_server() as again:
        assert Player(again, player.id, player.token).game() == player.game() != game


def test_a_bots_answer_that_the_disk_refuses_is_not_shown_and_it_plays_on_later(client, monkeypatch):
    save, saves, refused = Store.save, iter([True]), Event()

    def save_once(store, *changes):
        if not next(saves, False):
            refused.set()
            refuse()
        save(store, *changes)

    with monkeypatch.context() as patch:
        patch.setattr(Store, "save", save_once)
        player = start(client)
        assert refused.wait(60)
        store, shown = client.app.state.hall.store, player.look()["game"]
        assert 1 in shown["waiting"] and len(shown["events"]) == len(Room(store, store.load(player.id)).game.events)
    assert any(1 not in player.look()["game"]["waiting"] for _ in range(500))


def test_a_rematch_is_written_with_the_game_that_names_it(client, monkeypatch):
    player, save, writes = start(client, mode="hot-seat"), Store.save, []
    player.do("POST", "/concession")
    monkeypatch.setattr(Store, "save", lambda store, *changes: (writes.append(changes), save(store, *changes)))
    player.do("POST", "/rematch")
    assert [[one.game for one in write] for write in writes] == [[player.id, player.look()["rematch"]]]


@pytest.mark.parametrize("full", ["disk", "document"])
def test_a_tournament_with_no_room_for_a_result_is_still_read_and_exported(client, monkeypatch, full):
    organiser, (ada, _) = field(client, 2, SMALL, "alahan-150")
    (pairing,) = organiser.pair()["pairings"]
    Player(client, **ada.do("POST", f"/pairings/{pairing['id']}/game")).do("POST", "/concession")
    with monkeypatch.context() as patch:
        patch.setattr(*((Store, "save_document", refuse) if full == "disk" else (office, "MOST_DOCUMENT_BYTES", 1)))
        assert organiser.points() == {"Bea": 3, "Ada": 0} and b'"source":"game"' in organiser.file()
        assert organiser.send("PATCH", "", {"name": "Other"}).status_code == {"disk": 507, "document": 413}[full]
    assert organiser.points() == {"Bea": 3, "Ada": 0}


def test_a_newer_releases_games_and_events_are_refused_untouched_and_the_others_go_on(client, home):
    (ours, _), (theirs, _), (organiser, _) = lobby(client), lobby(client), field(client, 2)
    made = client.post("/api/campaigns", json={"name": "Fridays", "edition": "c2"}, headers=as_host(client)).json()
    later = json.dumps({"version": 99, "id": 7, "players": "another shape"}).encode()
    with closing(sqlite3.connect(home / "games.sqlite", isolation_level=None)) as database:
        database.execute("UPDATE games SET charter = ? WHERE id = ?", (later, theirs.id))
        database.execute("UPDATE documents SET data = ?", (later,))
        before = list(database.iterdump())
        with open_server() as again:
            again.headers.update(as_host(again))
            theirs.client = organiser.client = again
            refused = [theirs.send("GET"), theirs.send("POST", "/messages", {}), theirs.send("DELETE")]
            refused += [organiser.send("GET"), organiser.send("PATCH", "", {"name": "Other"})]
            refused += [again.get(f"/api/campaigns/{made['id']}"), again.delete(f"/api/club/campaign/{made['id']}")]
            for one in refused:
                assert one.status_code == 400 and "a newer Aarklash wrote it (format 99;" in one.json()["detail"]
            assert [one["id"] for one in again.post("/api/summaries", json={}).json()] == [ours.id]
            assert again.post("/api/club/summaries", json={}).json() == []
        assert list(database.iterdump()) == before
