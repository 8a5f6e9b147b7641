"""100 games at once on a real server, each answering once a second; then reopening a finished game.

Each game has two players who wait for news as the page does. The time runs from sending an answer until both have the
update. `/api/health`, asked through the same run, shows what the machine and the web framework cost by themselves.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from random import Random
from time import perf_counter
from urllib.parse import urlencode, urlsplit

import msgspec
from measuring import peak_memory

ARMIES = ("alahan-300", "acheron-300", "wolfen-300", "no-dan-kar-300")
# As the page opens an online game.
TERMS = {"table": "ruined-abbey", "hints": False, "measuring": False}
RNG = Random(0)


class Line:
    """One kept-alive connection. A full HTTP client would cost more than the server that it measures."""

    def __init__(self, port, token=""):
        self.port, self.token, self.streams = port, token, None

    async def call(self, method, path, body=None):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        data = b"" if body is None else msgspec.json.encode(body)
        head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {self.token}\r\n"
        writer.write(f"{head}Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data)
        try:
            headers = (await reader.readuntil(b"\r\n\r\n")).lower()
        except (asyncio.IncompleteReadError, ConnectionError):  # the server closes idle connections
            self.streams = None
            return await self.call(method, path, body)
        reply = await reader.readexactly(int(headers.split(b"content-length: ")[1].split(b"\r")[0]))
        assert headers[9:10] == b"2", reply
        return msgspec.json.decode(reply)


class Player:
    def __init__(self, port, game, token):
        self.path, self.line, self.news = f"/api/games/{game}", Line(port, token), Line(port, token)
        self.known, self.game = {"after": 0, "epoch": 0, "events": 0, "frames": 0}, None

    async def look(self):
        sight = await self.news.call("GET", f"{self.path}?{urlencode(self.known)}")
        self.game, same = sight["game"], sight["epoch"] == self.known["epoch"]
        counts = {part: same * self.known[part] + len(self.game[part]) for part in ("events", "frames")}
        self.known = {"after": sight["version"], "epoch": sight["epoch"], **counts}


def choose(decision):
    """The hint if there is one. Otherwise a random verb, then a random option with it."""
    options = [option["answer"] for option in decision["options"] if not option["refusal"]]
    if TERMS["hints"] or not options:
        return decision["advice"]["answer"]
    verb = RNG.choice(sorted({answer["verb"] for answer in options}))
    return RNG.choice([answer for answer in options if answer["verb"] == verb])


async def sit_down(port, number):
    seat = await Line(port).call("POST", "/api/games", {"mode": "online", **TERMS})
    first = Player(port, seat["id"], seat["token"])
    invitation = (await first.line.call("GET", first.path))["invitation"]
    second = Player(port, seat["id"], (await Line(port, invitation).call("POST", f"{first.path}/guest"))["token"])
    for player, army in ((first, ARMIES[number % 4]), (second, ARMIES[number // 4 % 4])):
        await player.line.call("PUT", f"{player.path}/army?name={army}")
        await player.line.call("PUT", f"{player.path}/ready", {"terms": TERMS})
    await asyncio.gather(first.look(), second.look())
    return first, second


async def answer(players, pause=0.0):
    """How long the next answer took to reach both, or None if the game is over."""
    due = next((player for player in players if player.game["decision"]), None)
    if due is None:
        return None
    updates = asyncio.gather(*(player.look() for player in players))
    await asyncio.sleep(pause)
    decision, started = due.game["decision"], perf_counter()
    await due.line.call("POST", f"{due.path}/answers", {"decision": decision["id"], "answer": choose(decision)})
    await updates
    return perf_counter() - started


async def keep_playing(players, first, seconds, times):
    for second in range(seconds):
        taken = await answer(players, max(first + second - perf_counter(), 0))
        if taken is None:
            return
        times.append(taken)


async def keep_asking(port, seconds, times):
    line = Line(port)
    for _ in range(seconds * 5):
        started = perf_counter()
        await line.call("GET", "/api/health")
        times.append(perf_counter() - started)
        await asyncio.sleep(0.2)


def report(name, times):
    times.sort()
    median, slow = (1000 * times[int(len(times) * share)] for share in (0.5, 0.99))
    print(f"{name:18} median {median:5.1f} ms, 99% within {slow:5.1f} ms, of {len(times)}")


async def load(port, games, seconds):
    tables = [await sit_down(port, number) for number in range(games)]
    # Spread the games over deployment and the first rounds, which are the busiest.
    for players in tables:
        for _ in range(RNG.randrange(200)):
            await answer(players)
    times, floor, now = [], [], perf_counter() + 1
    playing = (keep_playing(players, now + RNG.random(), seconds, times) for players in tables)
    await asyncio.gather(keep_asking(port, seconds, floor), *playing)
    report("answer to update", times)
    report("/api/health", floor)
    while await answer(tables[0]) is not None:
        pass
    return tables[0][0]


async def reopen(port, player):
    line = Line(port, player.line.token)
    await line.call("GET", "/api/choices")  # as the home page has, before a game is picked
    started = perf_counter()
    events = len((await line.call("GET", player.path))["game"]["events"])
    print(
        f"a finished game    reopens from the disk in {1000 * (perf_counter() - started):.0f} ms, with {events} events"
    )


@contextmanager
def server(home):
    command = [sys.executable, "-m", "aarklash", "serve", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"AARKLASH_HOME": home}) as process:
        try:
            yield urlsplit(json.loads(process.stdout.readline())["url"]).port
        finally:
            process.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--assisted", action="store_true", help="with hints and measuring on, which cost the most")
    arguments = parser.parse_args()
    TERMS.update(hints=arguments.assisted, measuring=arguments.assisted)
    with tempfile.TemporaryDirectory() as folder:
        with server(folder) as port:
            finished = asyncio.run(load(port, arguments.games, arguments.seconds))
        print(f"the server         {peak_memory(of_children=True):.0f} MB at its peak")
        with server(folder) as port:
            asyncio.run(reopen(port, finished))
