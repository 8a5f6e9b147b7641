import json
import shutil
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZIP_BZIP2, ZipFile

import pytest

from aarklash.kernel.errors import BadInput
from aarklash.store import backups
from aarklash.store.backups import back_up, restore
from aarklash.store.database import Change, Store
from tests.club.tournaments.people import field
from tests.commands import run_json
from tests.rooms.players import Player, as_host, kind, online, open_server, play

SAMPLES = Path(__file__).parents[1] / "samples"
OLD = (SAMPLES / "games-v1.sqlite").read_bytes()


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
        ({"./games.sqlite-wal": ""}, 1, "has no place in the data folder"),
        ({"GAMES.SQLITE": ""}, 1, "has no place in the data folder"),
        ({"games.sqlite": OLD.replace(b"FOREIGN KEY", b"FOREIGN\xffKEY")}, 1, "damaged"),
        ({"games.sqlite": "no database" * 99}, 1, "cannot be opened"),
        (dict.fromkeys("abcde", ""), 1, "over the limit of 5 files"),
    ],
)
def test_a_bad_backup_changes_nothing(home, tmp_path, monkeypatch, members, version, told):
    monkeypatch.setattr(backups, "MOST_FILES", 5)
    with pytest.raises(BadInput, match=f"bad.zip: .*{told}"):
        restore(home, archive(tmp_path / "bad.zip", {"armies/a.toml": "", **members}, version))
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "bad.zip", home]


def test_a_damaged_database_or_another_compression_changes_nothing(home, tmp_path):
    data = bytearray((SAMPLES / "games-v1-played.sqlite").read_bytes())
    data[-8192:] = b"\xff" * 8192
    with pytest.raises(BadInput, match=r"bad\.zip: cannot be opened"):
        restore(home, archive(tmp_path / "bad.zip", {"games.sqlite": bytes(data)}))
    with ZipFile(archive(tmp_path / "bz2.zip", {}), "a", ZIP_BZIP2) as packed:
        packed.writestr("armies/a.toml", "")
    with pytest.raises(BadInput, match=r"a\.toml is not compressed with Deflate"):
        restore(home, tmp_path / "bz2.zip")
    assert list(home.iterdir()) == []


def test_nothing_is_unpacked_that_would_fill_the_disk(home, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3))
    with pytest.raises(BadInput, match="too full to unpack"):
        restore(home, archive(tmp_path / "all.zip", {"armies/a.toml": "four"}))
    assert restore(home, archive(tmp_path / "mac.zip", {"a.toml": "two", "__MACOSX/._a.toml": "more"})).files == [
        "a.toml"
    ]


@pytest.mark.parametrize(("limit", "most"), [("MOST_FILES", 2), ("MOST_BYTES", 8)])
def test_no_backup_is_made_that_could_not_be_restored(home, tmp_path, monkeypatch, limit, most):
    monkeypatch.setattr(backups, limit, most)
    home.mkdir()
    for name in "ab":
        (home / name).write_bytes(b"four")
    back_up(home, tmp_path / "at.zip")
    assert restore(tmp_path / "other", tmp_path / "at.zip").files == ["a", "b"]
    (home / "c").write_bytes(b"1")
    with pytest.raises(BadInput, match="over the limit"):
        back_up(home, tmp_path / "over.zip")
    assert sorted(one.name for one in tmp_path.iterdir()) == ["at.zip", "home", "other"]


@pytest.mark.posix
def test_a_linked_folder_is_backed_up_once_and_drafts_are_not(home, tmp_path):
    for folder in (tmp_path / "synced", home / ".aarklash-draft"):
        folder.mkdir(parents=True)
        (folder / "mine.toml").touch()
    (home / "armies").symlink_to(tmp_path / "synced")
    (tmp_path / "synced" / "back").symlink_to(home)
    assert back_up(home, tmp_path / "all.zip") == ["armies/mine.toml"]


@pytest.mark.posix
def test_links_that_go_round_in_a_circle(home, tmp_path):
    home.mkdir()
    for link in (home / "loop", tmp_path / "loop"):
        link.symlink_to(link)
    assert back_up(home, tmp_path / "all.zip") == []
    for path, cause in ((tmp_path / "loop", "already exists"), (tmp_path / "loop" / "all.zip", "in a circle")):
        with pytest.raises(BadInput, match=cause):
            back_up(home, path)


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"], ids=["Finder", "Explorer"])
def test_a_backup_that_was_unpacked_and_packed_again(home, tmp_path, encoding):
    members = {"club/aarklash-backup.json": '{"version": 1}', "club/games.sqlite": OLD, "__MACOSX/._club": ""}
    name = "armée".encode(encoding)
    with ZipFile(path := tmp_path / "club.zip", "w") as packed:
        for one, data in (members | {f"club/armies/{'x' * len(name)}.toml": ""}).items():
            packed.writestr(one, data)
    # Neither says how its names are encoded.
    path.write_bytes(path.read_bytes().replace(b"armies/" + b"x" * len(name), b"armies/" + name))
    assert restore(home, path) == (2, 0, ["armies/armée.toml"], [])


@pytest.mark.posix
def test_a_killed_servers_database_is_backed_up_where_no_index_can_be_made(home, tmp_path):
    with closing(Store(tmp_path / "running" / "games.sqlite")) as store:
        store.save(Change("a", b"charter", False))
        shutil.copytree(tmp_path / "running", home, ignore=shutil.ignore_patterns("*-shm"))
    (home / "games.sqlite-shm").symlink_to(tmp_path / "nowhere" / "index")
    back_up(home, tmp_path / "all.zip")
    assert restore(tmp_path / "other", tmp_path / "all.zip").games == 1


def test_a_backup_is_written_over_nothing(home, tmp_path):
    home.mkdir()
    (tmp_path / "mine.zip").write_text("mine")
    with pytest.raises(BadInput, match="already exists"):
        back_up(home, tmp_path / "mine.zip")
    assert (tmp_path / "mine.zip").read_bytes() == b"mine"
    with pytest.raises(BadInput, match="outside the data folder"):
        back_up(home, home / "all.zip")
    with pytest.raises(BadInput, match="not a backup"):
        restore(home, tmp_path / "mine.zip")
