"""The CPU time of the store, a room and the club, at a usual size and at ten times that, within 2 GB of memory.

With `--limits`, each is instead filled until it refuses. Run it as `python -m benchmarks.growth`. Not on Windows.
"""

import argparse
import gc
import os
import resource
from contextlib import closing, contextmanager
from functools import partial
from itertools import count as numbers
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

import msgspec
from msgspec.structs import replace

from aarklash.club import envelope
from aarklash.club.campaigns import companies
from aarklash.club.campaigns.keeping import CAMPAIGNS
from aarklash.club.campaigns.model import Campaign
from aarklash.club.office import Club
from aarklash.club.tournaments import entries, heats, printouts, ratings
from aarklash.club.tournaments.kind import TOURNAMENTS
from aarklash.club.tournaments.lists import Scrutineer
from aarklash.club.tournaments.model import Outcome, Regulations, Tournament
from aarklash.editions.lookup import ruleset_for
from aarklash.kernel.decisions import Answer
from aarklash.packs import army_with
from aarklash.rooms import consent, playing
from aarklash.rooms.charter import Charter, Denied, Terms
from aarklash.rooms.hall import Hall
from aarklash.rooms.room import Room, say
from aarklash.store.backups import back_up, restore
from aarklash.store.database import DATABASE, Store
from aarklash.web.campaign import views as campaign_views
from aarklash.web.tournament import views as tournament_views
from benchmarks.measuring import least_costs, peak_memory
from tests.club.campaigns import making


def seconds(job, *arguments):
    started = process_time()
    job(*arguments)
    return process_time() - started


def a_game(hall, army="alahan-300"):
    armies = (army_with(army),) * 2
    setup = ruleset_for(armies[0].edition).edition.set_up(armies, None, None, 0)
    return hall.open(Charter(mode="hot-seat", hosted=False, terms=Terms(armies[0].edition)), setup, 1)


def games_kept(club, home, count):
    store = club.store
    stored = store.load((first := a_game(club.hall)).charter.id)
    change = first.unsaved()._replace(record=stored.record, by_guest=False)
    store.save(*(change._replace(game=str(number)) for number in range(count)))
    (home / "pictures").mkdir()
    for number in range(count):
        (home / "pictures" / str(number)).write_bytes(Random(number).randbytes(4000))
    yield "list them", seconds(club.hall.charters)
    yield "start one", seconds(a_game, club.hall)
    yield "back up", seconds(back_up, home, saved := home.with_name("all.zip"))
    yield "restore", seconds(restore, home.with_name("other"), saved)


def long_game(club, home, count):
    """Random answers, with a message after every second one and an undo after every tenth."""
    room, rng, spent = a_game(club.hall, "ragnarok-alahan-2000"), Random(0), {"answers": 0, "undos": 0, "chat": 0}
    for number in range(1, count + 1):
        decision = room.game.pending()
        assert decision, f"the game has ended, at answer {number}"
        candidates = decision.candidates()
        reply = candidates[int(rng.random() * len(candidates))]
        spent["answers"] += seconds(playing.answer, room, (0, 1), decision.id, reply)
        spent["chat"] += seconds(say, room, {"seat": 0, "text": "word " * 100}) if number % 2 else 0
        spent["undos"] += seconds(consent.undo, room, (0, 1)) if number % 10 == 0 else 0
    yield from spent.items()
    yield "reopen", seconds(Room, club.store, stored := club.store.load(room.charter.id))
    yield "an undo after that", seconds(consent.undo, Room(club.store, stored), (0, 1))


def tournament(club, home, count):
    cup = Tournament(name="Cup", regulations=Regulations(heats=6))
    for number in range(count):
        Scrutineer(cup).take(entries.enter(cup, f"Player {number}"), army_with("alahan-300"), admit=True)
    started = process_time()
    for number in range(1, 7):
        for one in heats.pair_next(cup, number, number).pairings:
            one.outcome = Outcome(("first", "second")[one.id % 2])
    yield "pair six heats", process_time() - started
    club.create(TOURNAMENTS, cup)
    role = entries.Role("organiser")
    yield (
        "show",
        seconds(lambda: msgspec.json.encode(tournament_views.present(club.read(TOURNAMENTS, cup.id), role, 0))),
    )
    yield "rate", seconds(ratings.rate, [cup])
    yield "print", seconds(printouts.printed, cup, "pairings", 6, "a4")
    yield from kept(club, TOURNAMENTS, cup.id)


def campaign(club, home, count):
    played: Campaign = making.club(merciful=True)
    battle = making.fought(played)
    played.battles, played.numbered = [replace(battle, number=number + 1) for number in range(count)], count
    club.create(CAMPAIGNS, played)
    reader = campaign_views.Reader(True, 0)
    yield "show", seconds(lambda: msgspec.json.encode(campaign_views.sight(club.read(CAMPAIGNS, played.id), reader)))
    yield "one more battle", seconds(making.fought, played)
    yield from kept(club, CAMPAIGNS, played.id)


def kept(club, kind, key):
    def rename():
        with club.changing(kind, key) as document:
            document.name = "Renamed"

    yield "change", seconds(rename)
    yield "export and import", seconds(lambda: envelope.take_in(club, envelope.export(club, kind, key), "", host=True))


def limits(club):
    """What is counted, with a step that adds one."""
    room, cup = a_game(club.hall, "alahan-150"), Tournament(name="Cup", regulations=Regulations(heats=64))
    played, army = making.club(merciful=True), army_with("alahan-300")
    battle = making.fought(played)

    def pair(number):
        for one in heats.pair_next(cup, number, number).pairings:
            one.outcome = Outcome(("first", "second")[one.id % 2])

    def fight(number):
        """Only the last few are played."""
        played.battles = [replace(battle, number=one) for one in range(1, number)]
        played.numbered = number - 1
        if number > 995:
            making.fought(played)

    yield "messages", lambda _: say(room, {"seat": 0, "text": "word " * 100})
    yield "corrections", lambda _: consent.correct(room, 0, Answer("free-die"))
    yield "guests' games", lambda number: number == 1 or club.hall.open(Charter(mode="online", hosted=False))
    yield "guests' events", lambda _: club.create(TOURNAMENTS, Tournament(name="Cup"))
    yield "entrants", lambda number: Scrutineer(cup).take(entries.enter(cup, f"P{number}"), army, admit=True)
    yield "their heats", pair
    yield "a campaign's players", lambda number: number <= 2 or companies.enter(played, f"P{number}")
    yield "its battles", fight
    for kind, document in ((TOURNAMENTS, cup), (CAMPAIGNS, played)):
        document.hosted = True
        club.create(kind, document)
        size, costs = len(msgspec.json.encode(document)) / 2**20, dict(kept(club, kind, document.id))
        print(f"that {kind.name}: {size:.1f} MB;", ", ".join(f"{one} {costs[one]:.2f} s" for one in costs))


def fill(name, step):
    slowest = 0
    for number in numbers(1):
        started = process_time()
        try:
            step(number)
        except Denied as denied:
            costs = f"in {1000 * (process_time() - started):.0f} ms; the slowest before it {1000 * slowest:.0f} ms"
            return print(f"{name:22} {number:5} is refused, {denied.reason}, {costs}")
        slowest = max(slowest, process_time() - started)
    return None


@contextmanager
def a_club():
    with TemporaryDirectory() as folder:
        os.environ["AARKLASH_HOME"] = str(home := Path(folder, "home"))
        with closing(Hall(Store(home / DATABASE))) as hall:
            (club := Club(hall)).keeps(TOURNAMENTS)
            club.keeps(CAMPAIGNS)
            yield club, home


def measure(job, count):
    with a_club() as (club, home):
        return dict(job(club, home, count))


JOBS = {
    "games-kept": (games_kept, 200),
    "answers": (long_game, 50),
    "entrants": (tournament, 25),
    "battles": (campaign, 99),
}

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30, 2 * 2**30))
    gc.set_threshold(20_000, 20, 1000)  # as the server does
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--limits", action="store_true")
    if (arguments := parser.parse_args()).limits:
        with a_club() as (club, _):
            for limit in limits(club):
                fill(*limit)
    for name in () if arguments.limits else arguments.only:
        job, usual = JOBS[name]
        costs = least_costs(partial(measure, job, usual), partial(measure, job, 10 * usual))
        print(f"{name:26} {usual:>8} {10 * usual:>8}")
        for part, (small, large) in costs.items():
            print(f"  {part:24} {1000 * small:7.1f} ms {1000 * large:7.1f} ms   x{large / small:.1f}")
    print(f"{peak_memory():.0f} MB at the peak")
