import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import httpx
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from aarklash.kernel.errors import BadInput
from aarklash.store.database import Store, StoreFailed
from aarklash.store.schema import metadata
from tests.commands import serving
from tests.rooms.players import ARMIES, Player, as_host, kind, online, open_server, play, reply, start


def refuse(*arguments, **options):
    raise StoreFailed("disk I/O error")


@pytest.mark.parametrize("failing", [["save"], ["save", "load"]], ids=["full", "gone"])
def test_a_failing_disk_acknowledges_nothing_and_changes_nothing(client, monkeypatch, failing):
    player, game = play(*online(client), until=kind("act"))
    player.do("POST", "/messages", {"text": "Kept"})
    before = player.look()
    with monkeypatch.context() as patch:
        for name in failing:
            patch.setattr(Store, name, refuse)
        for path, body in (("/answers", reply(game["decision"])), ("/messages", {}), ("/concession", None)):
            assert player.send("POST", path, body).status_code == 507
            assert player.look() == before
        assert client.post("/api/games", json={"mode": "online"}).status_code == 507
    player.answer(decision=game["decision"])
    with open_server() as again:
        assert Player(again, player.id, player.token).game() == player.game() != game


def test_a_bot_plays_on_once_the_disk_is_back(client, monkeypatch):
    save, saves = Store.save, iter([True, False])
    monkeypatch.setattr(Store, "save", lambda *given, **more: (save if next(saves, True) else refuse)(*given, **more))
    player = start(client)
    assert any(1 not in player.look()["game"]["waiting"] for _ in range(500))


def test_killing_the_server_loses_no_acknowledged_answer():
    rng, games, seen, given = Random(3), [], [], []
    for life in range(4):
        with serving() as server, httpx.Client(base_url=server.url, trust_env=False, timeout=30) as http:
            games = games or [online(http), [start(http)], [start(http, mode="hot-seat")]]
            everyone = [player for players in games for player in players]
            for player in everyone:
                player.client = http
            *idle, busy = everyone
            if life:
                assert [player.game() for player in idle] == seen
                for player, decision in given:
                    player.denied("POST", "/answers", reply(decision))
            for players in games[:2]:
                for _ in range(rng.randint(3, 9)):
                    player = next(one for one in players if one.game()["decision"])
                    given.append((player, player.answer()))
            seen = [player.game() for player in idle]
            # The third game is being answered as the server dies.
            killer = threading.Timer(rng.uniform(0.02, 0.1), server.process.kill)
            killer.start()
            with suppress(httpx.TransportError):
                while decision := busy.game()["decision"]:
                    given.append((busy, busy.answer(decision=decision)))
            killer.join()
            server.process.wait()
    assert any(player is busy for player, _ in given)


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    path = tmp_path / "games.sqlite"
    Store(path).close()
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '999'")
    before = path.read_bytes()
    with pytest.raises(BadInput, match="a newer Aarklash"):
        Store(path)
    assert path.read_bytes() == before and list(tmp_path.glob("games*")) == [path]


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    path = tmp_path / "games.sqlite"
    path.write_text("notes " * 100)
    with pytest.raises(BadInput, match="cannot be opened"):
        Store(path)
    assert path.read_text() == "notes " * 100


def test_the_migrations_make_the_tables_of_the_schema(tmp_path):
    Store(tmp_path / "games.sqlite").close()
    engine = create_engine(f"sqlite:///{tmp_path / 'games.sqlite'}")
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


def test_a_database_of_format_1_opens_and_plays_on(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "samples" / "games-v1.sqlite", home / "games.sqlite")
    with open_server() as client:
        rows = client.post("/api/summaries", json={}, headers=as_host(client)).json()
        games = {row["mode"]: Player(client, **row) for row in rows}
        owner, player = games["online"], games["bot"]
        assert owner.look()["messages"][0]["text"] == "Ready when you are"
        invited = Player(client, owner.id, owner.look()["invitation"])
        Player(client, owner.id, **invited.do("POST", "/guest")).ready(ARMIES[1])
        assert owner.game()["decision"]
        assert len(player.game()["events"]) > 10
        play(player, until=kind("draw"))
        player.do("POST", "/concession")
        assert player.game()["result"]["winner"] == 1


def test_a_database_from_before_the_club_opens_whole(home):
    def rows(path):
        with closing(sqlite3.connect(path)) as database:
            tables = ("settings", "games", "records", "answers", "messages")
            return [database.execute(f"SELECT * FROM {table}").fetchall() for table in tables]

    home.mkdir()
    path = shutil.copy(Path(__file__).parents[1] / "samples" / "games-v1-played.sqlite", home / "games.sqlite")
    before = rows(path)
    with closing(Store(path)) as store:
        store.save_document("a1", "tournament", b"first", by_guest=False, opened=(), closed=())
        store.save_document("a1", "tournament", b"second", by_guest=False, opened=(), closed=())
    assert all(before) and rows(path) == before
    with open_server() as client:
        assert client.app.state.hall.store.document("a1", "tournament") == b"second"
        lines = client.post("/api/summaries", json={}, headers=as_host(client)).json()
        waiting, begun, over = (Player(client, **line) for line in lines)
        assert waiting.look()["terms"]["edition"] == "evo"
        assert over.game()["result"]["winner"] == 0 and over.look()["messages"][0]["text"] == "Good game"
        play(begun, until=kind("draw"))
