import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from aarklash.kernel.errors import BadInput
from aarklash.store import backups
from aarklash.store.backups import back_up, restore
from tests.club.tournaments.people import field
from tests.commands import run, run_json
from tests.rooms.players import Player, as_host, kind, online, open_server, play

SAMPLES = Path(__file__).parents[1] / "samples"


def archive(path, members, version=1):
    with ZipFile(path, "w") as made:
        for name, data in {"aarklash-backup.json": json.dumps({"version": version}), **members}.items():
            made.writestr(name, data)
    return path


def test_what_was_deleted_comes_back_while_the_server_runs(client, home, tmp_path):
    owner, guest = online(client, as_host(client))
    play(owner, guest, until=kind("act"))
    owner.do("POST", "/messages", {"text": "Kept"})
    organiser, _ = field(client, 3)
    (home / "armies").mkdir()
    army = Path(shutil.copy(SAMPLES / "army-v1.toml", home / "armies" / "armée.toml"))
    game, entrants = guest.game(), organiser.look()["entrants"]
    assert run_json("backup", tmp_path / "all.zip")["files"] == ["games.sqlite", "armies/armée.toml"]

    owner.do("DELETE")
    assert client.delete(f"/api/club/tournament/{organiser.key}", headers=organiser.headers).is_success
    army.unlink()
    assert guest.denied("GET") == "no-such-game"
    done = run_json("restore", tmp_path / "all.zip")

    assert done == {"games": 1, "events": 1, "files": ["armies/armée.toml"], "kept": []}
    assert (guest.game(), organiser.look()["entrants"]) == (game, entrants)
    assert [one["text"] for one in guest.look()["messages"]] == ["Kept"]
    assert army.read_bytes() == (SAMPLES / "army-v1.toml").read_bytes()
    assert play(owner, guest, until=kind("announce"))[1] != game


def test_what_has_changed_since_is_left_and_named(client, home, tmp_path):
    players = online(client)
    (home / "collection.json").write_text("old")
    back_up(home, tmp_path / "all.zip")
    player, game = play(*players, until=kind("act"))
    (home / "collection.json").write_text("new")
    assert restore(home, tmp_path / "all.zip") == (0, 0, [], [player.id, "collection.json"])
    assert (player.game(), (home / "collection.json").read_text()) == (game, "new")


def test_on_another_machine_the_same_links_work(client, home, tmp_path, monkeypatch):
    player = online(client)[1]
    back_up(home, tmp_path / "all.zip")
    restore(tmp_path / "other", tmp_path / "all.zip")
    monkeypatch.setenv("AARKLASH_HOME", str(tmp_path / "other"))
    with open_server() as other:
        assert as_host(other) == as_host(client)
        assert Player(other, player.id, player.token).game() == player.game()


def test_the_first_format_with_the_first_database(home):
    assert restore(home, SAMPLES / "backup-v1.zip")[:3] == (2, 0, ["armies/mine.toml"])


@pytest.mark.parametrize(
    ("members", "version", "told"),
    [
        ({}, 2, "a newer Aarklash wrote it"),
        ({}, "one", "not a backup"),
        ({"../outside": ""}, 1, "has no place in the data folder"),
        ({"..\\outside": ""}, 1, "has no place in the data folder"),
        ({"C:outside": ""}, 1, "has no place in the data folder"),
        ({"games.sqlite-wal": ""}, 1, "has no place in the data folder"),
        ({"games.sqlite": "no database" * 99}, 1, "cannot be opened"),
        (dict.fromkeys("abcde", ""), 1, "over the limit of 5 files"),
    ],
)
def test_a_bad_backup_changes_nothing(home, tmp_path, monkeypatch, members, version, told):
    monkeypatch.setattr(backups, "MOST_FILES", 5)
    with pytest.raises(BadInput, match=f"bad.zip: .*{told}"):
        restore(home, archive(tmp_path / "bad.zip", {"armies/a.toml": "", **members}, version))
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "bad.zip", home]


def test_a_newer_database_in_a_backup_is_refused(home, tmp_path):
    newer = Path(shutil.copy(SAMPLES / "games-v1.sqlite", tmp_path))
    with closing(sqlite3.connect(newer)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(BadInput, match=r"new\.zip: a newer Aarklash"):
        restore(home, archive(tmp_path / "new.zip", {"games.sqlite": newer.read_bytes()}))
    assert list(home.iterdir()) == []


def test_a_backup_is_written_over_nothing(home, tmp_path):
    home.mkdir()
    (tmp_path / "mine.zip").write_text("mine")
    done = run("backup", tmp_path / "mine.zip")
    assert (done.returncode, (tmp_path / "mine.zip").read_text()) == (2, "mine")
    with pytest.raises(BadInput, match="outside the data folder"):
        back_up(home, home / "all.zip")
    with pytest.raises(BadInput, match="not a backup"):
        restore(home, tmp_path / "mine.zip")
