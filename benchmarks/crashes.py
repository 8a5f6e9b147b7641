"""Kill a server under load, back it up under load, or fill its disk, and check that nothing is lost or half written.

Run it as `python -m benchmarks.crashes`. It needs `fork`. For `--full-disk`, give a folder on a small file system of
its own, which is filled to the last byte: `sudo mount -t tmpfs -o size=8m tmpfs FOLDER`.
"""

import argparse
import errno
import multiprocessing
import os
import shutil
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from aarklash.kernel.errors import BadInput
from aarklash.store.backups import back_up, restore
from aarklash.store.database import DATABASE, Store
from aarklash.store.folder import DRAFT_SECONDS
from tests.rooms.players import as_host, open_server
from tests.store import chores
from tests.store.trials import Trial

OLD = chores.SAMPLES / "games-v1-played.sqlite"
LARGEST_DISK = 64 * 2**20


def warm_up(home):
    """Servers are forked from this process, and so begin with its imports and its caches."""
    os.environ["AARKLASH_HOME"] = str(home)
    with open_server() as http:
        http.headers.update(as_host(http))
        every = chores.games(http, Random(0)) + chores.at_the_table(http) + chores.in_the_club(http)
        for chore in (every + chores.in_the_library(http, home)) * 8:
            chore.step()


def rows(path):
    with closing(sqlite3.connect(path)) as database:
        return [database.execute(f"SELECT * FROM {one}").fetchall() for one in ("games", "records", "answers")]


def kill_a_migration(trial, home, seconds, *, old):
    """Gives the files that the kill left, which tell how far it had got."""
    home.mkdir()
    before = rows(shutil.copy(OLD, home / DATABASE)) if old else [[], [], []]
    trial.kill_at_the_start(home, seconds)
    left = " ".join(sorted(one.name for one in home.glob(f"{DATABASE}*")))
    trial.inspect(home)
    Store(home / DATABASE).close()
    assert rows(home / DATABASE) == before
    return left or "nothing"


def kills(trial, count):
    """After every tenth, one more as the server starts again, and two as it makes or migrates a database."""
    rng, left, drafts = trial.rng, Counter(), [0]
    started = perf_counter()
    Store(trial.folder / "timed.sqlite").close()
    migrating = perf_counter() - started
    for number in range(1, count + 1):
        drafts.append(trial.kill_under_load(rng.randint(1, 80))["drafts"])
        if number % 10 == 0:
            trial.kill_at_the_start(trial.home, rng.uniform(0, migrating))
            for old in (False, True):
                home = trial.folder / f"migrated-{number}-{old}"
                left[kill_a_migration(trial, home, rng.uniform(0, 4 * migrating), old=old)] += 1
    sleep(DRAFT_SECONDS)
    with trial.serving():
        pass
    print(f"{count} kills under load, {count // 10} at the start, and {left.total()} in a migration, which left:")
    print(dict(left))
    print(f"drafts: {max(drafts)} at most after a kill\nat the end: {dict(trial.inspect(trial.home, replaying=True))}")


def backups(trial, count):
    """Each backup is restored into an empty folder, and the next life's server is given another folder's games."""
    other, added = trial.folder / "other", 0
    with trial.serving():
        for number in range(count):
            with closing(Store(other / DATABASE)), closing(sqlite3.connect(other / DATABASE)) as database, database:
                new = [(f"{number}-{one}", os.urandom(100_000)) for one in range(100)]
                database.executemany("INSERT INTO documents VALUES (?, 'ballast', 0, 0, ?)", new)
            back_up(other, theirs := trial.folder / f"other-{number}.zip")
            shutil.rmtree(other)
            with trial.load():
                back_up(trial.home, ours := trial.folder / f"{number}.zip")
                added += restore(trial.home, theirs).events
                assert not restore(trial.home, ours).files
            trial.check()
            restore(elsewhere := trial.folder / f"restored-{number}", ours)
            found = trial.inspect(elsewhere, replaying=True, restored=True)
    print(f"{count} backups and {2 * count} restores under load, which added {added} documents of 100 KB")
    print(f"the last backup: {dict(found)}\nthe slowest step of a player meanwhile: {trial.slowest:.2f} s")


@contextmanager
def ballast(folder):
    with (folder / "ballast").open("wb", buffering=0) as file:
        try:
            for _ in range(LARGEST_DISK // 512):
                file.write(bytes(512))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
    try:
        yield
    finally:
        (folder / "ballast").unlink()


def refusal(job, *arguments):
    try:
        job(*arguments)
    except BadInput as error:
        return str(error)
    return "done"


def full_disk(trial):
    disk, saved = trial.home.parent, trial.folder / "before.zip"
    with trial.serving(), trial.load():
        sleep(1)
    for name, (status, detail) in trial.fill(lambda _: ballast(disk)).items():
        print(f"{name:22} {status} {detail}")
    back_up(trial.home, saved)
    with closing(Store(trial.home / DATABASE)) as store:  # as a server that is stopped leaves it
        store.host_token()
    with ballast(disk):
        print(f"{'a backup onto it':22} {refusal(back_up, trial.home, disk / 'all.zip')}")
        print(f"{'a backup from it':22} {refusal(back_up, trial.home, trial.folder / 'after.zip')}")
        print(f"{'a restore':22} {refusal(restore, disk / 'other', saved)}")
    print(f"at the end: {dict(trial.inspect(trial.home, replaying=True))}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--backups", type=int, help="instead, so many backups and restores under load")
    parser.add_argument("--full-disk", type=Path, metavar="FOLDER", help="instead, fill this folder's file system")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.full_disk and shutil.disk_usage(arguments.full_disk).total > LARGEST_DISK:
        parser.error(f"that file system is over {LARGEST_DISK // 2**20} MB, and so may not be one to fill")
    with TemporaryDirectory() as folder, TemporaryDirectory(dir=arguments.full_disk) as disk:
        warm_up(Path(folder, "warm"))
        trial = Trial(multiprocessing.get_context("fork"), Path(disk, "home"), Path(folder), Random(arguments.seed))
        if arguments.full_disk:
            full_disk(trial)
        elif arguments.backups:
            backups(trial, arguments.backups)
        else:
            kills(trial, arguments.kills)
        print(f"acknowledged, and none lost: {trial.acknowledged()}")
        log = trial.log.read_text("utf-8")
        assert "Traceback" not in log, log[:5000]
