"""Which databases open, how they are migrated, and who may share a folder."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Timer

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.operations import Operations

from aarklash.kernel.errors import BadInput
from aarklash.store import connections, schema
from aarklash.store.backups import back_up, restore
from aarklash.store.database import Change, Store
from aarklash.store.folder import scratch_in, sole_server
from tests.rooms.players import ARMIES, Player, as_host, kind, open_server, play

SAMPLES = Path(__file__).parents[1] / "samples"


def rows(path):
    with closing(sqlite3.connect(path)) as database:
        tables = ("settings", "games", "records", "answers", "messages")
        return [database.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


@pytest.fixture
def old(home):
    home.mkdir()
    return Path(shutil.copy(SAMPLES / "games-v1-played.sqlite", home / "games.sqlite"))


def contents(folder):
    # The index is SQLite's scratch space, and holds nothing.
    return {one.name: one.read_bytes() for one in folder.iterdir() if not one.name.endswith("-shm")}


@pytest.mark.parametrize("state", ["stopped", "killed", "from a backup"])
def test_a_newer_releases_database_is_refused_untouched(old, tmp_path, state):
    (folder := tmp_path / "newer").mkdir()
    with closing(sqlite3.connect(old, isolation_level=None)) as database:
        database.execute(f"PRAGMA journal_mode = {'DELETE' if state == 'from a backup' else 'WAL'}")
        database.execute("UPDATE alembic_version SET version_num = '999'")
        if state != "killed":
            database.close()
        shutil.copytree(old.parent, folder, dirs_exist_ok=True)
    before = contents(folder)
    assert ("games.sqlite-wal" in before) == (state == "killed")
    with pytest.raises(BadInput, match=r"a newer Aarklash wrote it \(format 999;"):
        Store(folder / "games.sqlite")
    back_up(folder, tmp_path / "all.zip")
    with pytest.raises(BadInput, match=r"all\.zip: a newer Aarklash"):
        restore(tmp_path / "other", tmp_path / "all.zip")
    assert contents(folder) == before and list((tmp_path / "other").iterdir()) == []


def test_what_is_not_ours_is_refused_untouched(tmp_path):
    (tmp_path / "notes").write_bytes(b"notes " * 100)
    with closing(sqlite3.connect(tmp_path / "recipes")) as database:
        database.execute("CREATE TABLE recipes (name)")
    before = contents(tmp_path)
    for name, cause in (("notes", "not a database"), ("recipes", "another program's")):
        with pytest.raises(BadInput, match=f"{name}: cannot be opened: .*{cause}"):
            Store(tmp_path / name)
    assert contents(tmp_path) == before


def test_any_folder_will_do(tmp_path):
    home = tmp_path / ("50% d'été #1 &mode=ro" + "?x=y" * (os.name != "nt"))
    with closing(Store(home / "games.sqlite")) as store:
        store.save(Change("a", b"charter", False))
    back_up(home, home.with_name(f"{home.name}.zip"))
    assert restore(home.with_name(f"{home.name} 2"), home.with_name(f"{home.name}.zip")).games == 1
    assert len(list(tmp_path.iterdir())) == 3


def test_more_games_are_asked_for_than_one_statement_takes(home):
    with closing(Store(home / "games.sqlite")) as store:
        store.save(Change("0", b"first", False), Change("1999", b"last", False), Change("other", b"", False))
        with store._reading() as connection:
            connection.connection.driver_connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
        assert {data for _, data in store.charters([*map(str, range(2000))])} == {b"first", b"last"}


def test_the_migrations_make_the_schema_and_a_commit_reaches_the_disk(tmp_path):
    Store(tmp_path / "games.sqlite").close()
    engine = connections.engine_for(tmp_path / "games.sqlite")
    with engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert (compare_metadata(context, schema.metadata), context.get_current_revision()) == ([], str(schema.VERSION))
        pragmas = {"journal_mode": "wal", "synchronous": 2, "fullfsync": 1, "foreign_keys": 1}
        assert {one: connection.exec_driver_sql(f"PRAGMA {one}").scalar() for one in pragmas} == pragmas
    engine.dispose()


def test_a_migration_that_fails_changes_nothing_and_one_that_rebuilds_a_table_loses_no_row(old, monkeypatch):
    before, upgrade, faults = rows(old), command.upgrade, [OSError("no room")]

    def rebuild(config, revision):
        upgrade(config, revision)
        operations = Operations(MigrationContext.configure(config.attributes["connection"]))
        with operations.batch_alter_table("games", recreate="always"):
            pass
        if faults:
            raise faults.pop()

    monkeypatch.setattr(command, "upgrade", rebuild)
    with pytest.raises(BadInput, match="no room"):
        Store(old)
    with closing(sqlite3.connect(old)) as database:
        assert database.execute("SELECT * FROM sqlite_master WHERE name = 'documents'").fetchall() == []
    Store(old).close()
    assert rows(old) == before


def test_a_migration_waits_for_another_programs_write(old):
    with closing(sqlite3.connect(old, isolation_level=None, check_same_thread=False)) as other:
        other.execute("PRAGMA journal_mode = WAL")
        other.execute("INSERT INTO settings VALUES ('first', '')")
        other.executescript("BEGIN IMMEDIATE; INSERT INTO settings VALUES ('second', '')")
        (ending := Timer(0.2, other.commit)).start()
        with closing(Store(old)) as store:
            assert store.documents() == []
        ending.join()


def test_a_folder_has_one_server_which_clears_what_a_kill_left(home):
    drafts = [home / ".aarklash-a" / "draft", home / "armies" / ".aarklash-b", home / "armies" / ".aarklash-young"]
    for draft in drafts:
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
    with scratch_in(home) as restoring:
        for draft in (drafts[0].parent, drafts[1], restoring):
            os.utime(draft, (1e9, 1e9))
        with sole_server(home), pytest.raises(BadInput, match="another server is using"), sole_server(home):
            pass
        assert set(home.rglob(".aarklash-*")) == {restoring, drafts[2]}
    with sole_server(home):
        assert not restoring.exists()


def test_a_database_of_format_1_opens_and_plays_on(home):
    home.mkdir()
    shutil.copy(SAMPLES / "games-v1.sqlite", home / "games.sqlite")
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


def test_a_database_from_before_the_club_opens_whole(old):
    before = rows(old)
    Store(old).close()
    assert all(before) and rows(old) == before
    with open_server() as client:
        lines = client.post("/api/summaries", json={}, headers=as_host(client)).json()
        waiting, begun, over = (Player(client, **line) for line in lines)
        assert waiting.look()["terms"]["edition"] == "evo"
        assert over.game()["result"]["winner"] == 0 and over.look()["messages"][0]["text"] == "Good game"
        play(begun, until=kind("draw"))
