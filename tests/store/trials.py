"""A real server under load, to kill, back up or starve of disk. `benchmarks/crashes.py` does so at length."""

import json
import os
import shutil
import sqlite3
import sys
import tomllib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic, sleep

import httpx
from PIL import Image

from aarklash.club.office import decode
from aarklash.club.tournaments.kind import TOURNAMENTS
from aarklash.kernel.match import Match
from aarklash.rooms.room import Room
from aarklash.store.database import DATABASE, Store
from aarklash.web.server import run
from tests.store import chores

_LONGEST_LOAD = 120


def _serve(home, log, announce):
    os.environ["AARKLASH_HOME"], sys.dont_write_bytecode = str(home), True
    with open(log, "a", encoding="utf-8", buffering=1) as sys.stderr:  # noqa: PTH123
        announce.send(None)
        run("127.0.0.1", 0, None, announce.send, open_browser=False)


class Trial:
    """`context` is multiprocessing's, and `folder` takes the log and the copies that are inspected."""

    def __init__(self, context, home, folder, rng):
        self.context, self.home, self.folder, self.rng = context, home, folder, rng
        self.log, self.http = folder / "server.log", httpx.Client(trust_env=False, timeout=60)
        self.games, self.others, self.slowest = [], [], 0.0

    @contextmanager
    def starting(self, home):
        """The process and its pipe, from the moment that the server's own code begins. It is killed at the end."""
        heard, announce = self.context.Pipe(duplex=False)
        process = self.context.Process(target=_serve, args=(home, self.log, announce))
        with heard:
            with announce:
                process.start()
            try:
                heard.recv()
                yield process, heard
            finally:
                process.kill()
                process.join()

    @contextmanager
    def serving(self):
        """A server that has been found to hold all that was acknowledged."""
        with self.starting(self.home) as (process, heard):
            addresses = heard.recv()
            self.http.base_url = addresses.url
            self.http.headers["X-Host-Token"] = addresses.host_url.rpartition("/")[2]
            if not self.games:
                self.games = chores.games(self.http, self.rng)
                self.others = chores.at_the_table(self.http) + chores.in_the_club(self.http)
                self.others += chores.in_the_library(self.http, self.home)
            self.check()
            yield process

    def check(self):
        for chore in self.games + self.others:
            chore.check()

    @contextmanager
    def load(self, *, until_killed=False):
        """A thread for each game, and three for the other writes."""
        stop, deadline = Event(), monotonic() + _LONGEST_LOAD
        self.rng.shuffle(self.others)

        def work(share):
            with suppress(*[httpx.TransportError] * until_killed):
                for chore in cycle(share):
                    if stop.is_set() or monotonic() > deadline:
                        return
                    started, response = monotonic(), chore.step()
                    self.slowest = max(self.slowest, monotonic() - started)
                    assert response is None or response.is_success or response.status_code == 429, response.text

        shares = [[one] for one in self.games] + [self.others[start::3] for start in range(3)]
        with ThreadPoolExecutor(len(shares)) as pool:
            workers = [pool.submit(work, share) for share in shares]
            try:
                yield workers
            finally:
                stop.set()
        for worker in workers:
            worker.result()

    def kill_under_load(self, writes):
        """Once so many more have been acknowledged, and while the next are under way."""
        with self.serving() as process, self.load(until_killed=True) as workers:
            wanted = sum(self.acknowledged().values()) + writes
            while sum(self.acknowledged().values()) < wanted and not any(one.done() for one in workers):
                sleep(0.02)
            process.kill()
        return self.inspect(self.home)

    def kill_at_the_start(self, home, seconds):
        with self.starting(home):
            sleep(seconds)

    def fill(self, filled):
        """`filled(process)` lasts while the disk has no room. Gives the refusal of each kind of write."""
        with self.serving() as process:
            with filled(process):
                refusals = {chore.name: _until_refused(chore) for chore in self.games + self.others}
                self.check()
                shown = [player.look()["game"] for one in self.games for player in one.players]
                # Whatever memory holds beyond the disk would be missing from a copy of it.
                with self.copied(self.home) as store:
                    rooms = [Room(store, store.load(one.id)) for chore in self.games for one in chore.players]
                    kept = [(len(room.game.events), room.waiting()) for room in rooms]
                assert [(len(game["events"]), game["waiting"]) for game in shown] == kept
            for chore in self.games + self.others:
                chore.check()
                for player in getattr(chore, "players", ()):
                    player.game()
                assert (chore.step() or chore.step()).is_success, chore.name
        return refusals

    @contextmanager
    def copied(self, home):
        """The database is opened elsewhere, so that its recovery is still the next server's job."""
        with TemporaryDirectory(dir=self.folder) as folder:
            for file in home.glob(f"{DATABASE}*"):
                shutil.copy(file, folder)
            with closing(sqlite3.connect(Path(folder, DATABASE))) as database:
                assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                assert database.execute("PRAGMA foreign_key_check").fetchall() == []
            with closing(Store(Path(folder, DATABASE))) as store:
                yield store

    def inspect(self, home, *, replaying=False, restored=False):
        """Nothing is half written. Counts the games, the files and the drafts left over."""
        found = Counter(drafts=len(list(home.rglob(".aarklash-*"))))
        for file in home.rglob("*"):
            if file.is_file() and "/." not in f"/{file.relative_to(home).as_posix()}" and DATABASE not in file.name:
                found["files"] += bool(_parsed(file))
        with self.copied(home) as store:
            charters = [json.loads(data) for _, data in store.charters()]
            keys = [one.id for one in store.documents() if one.kind == TOURNAMENTS.name]
            tournaments = [decode(TOURNAMENTS, store.document(key, TOURNAMENTS.name), key) for key in keys]
            named = {fixture.game for one in tournaments for fixture in TOURNAMENTS.fixtures(one)}
            arranged = {one["id"] for one in charters if one.get("occasion")}
            # A restore also brings back the games of a heat that has since been undone.
            assert named <= arranged if restored else named == arranged
            for one in charters if replaying else ():
                found["games"] += 1
                found["replayed"] += _replays(Room(store, store.load(one["id"])).match)
        return found

    def close(self):
        self.http.close()

    def acknowledged(self):
        return {chore.name: chore.acknowledged for chore in self.games + self.others}


def _until_refused(chore):
    """A write may still fit in a page that the disk has given already."""
    for _ in range(15):
        if (response := chore.step()) is not None and not response.is_success:
            return response.status_code, response.json()["detail"]
    assert chore.name == "answers to a bot", f"{chore.name} is never refused"
    return None, "it is the bot's turn, which waits"


def _parsed(file):
    if file.parent.name == "pictures":
        with Image.open(file) as picture:
            return picture.load()
    return (json.loads if file.suffix == ".json" else tomllib.loads)(file.read_text("utf-8"))


def _replays(match):
    if match is None:
        return False
    seed = int(match.record().seed)
    again = Match.start(match.ruleset, match.setup, seed, answers=match.answers)
    assert (again.state, len(again.events)) == (match.state, len(match.events))
    return True
