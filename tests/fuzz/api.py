"""Fuzzes a server of its own: `python -m tests.fuzz.api [--mutants N] [--generated N] [--steps N] [--only TEXT]`.

Each row of the table of roles is sent as someone who may send it, so that it gets past the door. `--generated` has
schemathesis make requests from `/openapi.json`, and needs the `fuzz` extra. Mutants reach inside drafts and files,
which the schema does not describe. `--steps` plays so far into a game of each edition, with wrong answers and
corrections at each decision. A fault is a 5xx, a traceback, a refusal with no `detail`, or a slow request.
"""

import argparse
import faulthandler
import json
import logging
import sys
import traceback
from collections import Counter
from contextlib import contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from urllib.parse import quote

import pytest

from aarklash.editions.lookup import editions, ruleset_for
from aarklash.web.odds import workers
from aarklash.web.shared.pace import Rate
from tests.rooms.players import start
from tests.web.roles import table
from tests.web.servers import cap_memory, on_loopback
from tests.web.world import world_in

MOST_SECONDS = 5
TEXTS = [
    "",
    " ",
    "\0",
    "a\0b",
    "\r\n",
    "\ud800",
    "\U0001f600",
    "é" * 200,
    "{0}{x}",
    "%s",
    "<b>",
    "..",
    "../x",
    "C:\\nul",
]
TEXTS += ["x" * 5000, "٣", "²", "-1", "1e999", "nan", "9" * 5000, "+", "a+b", "c2", "evo", "ragnarok", "Brutal/X"]
NUMBERS = [0, -1, 1, 2, 7, 99, 999, 10**6, 2**31, 2**63, -(2**63) - 1, 10**40, 0.5, 1e-320, 1e308, -1e308]
NUMBERS += [float("nan"), float("inf")]
OTHERS = [
    None,
    True,
    [],
    {},
    [[]],
    [None],
    {"": {}},
    json.loads("[" * 25 + "]" * 25),
    json.loads("[" * 200 + "]" * 200),
]
HEADERS = {
    "X-Packs": ["mine", "mists-of-the-fen,mine,,%ff%00", "%", "," * 19_000, "x" * 20_001],
    "Accept-Language": ["fr", "fr", "fr;q=nan,en;q=1e999", ";;q=,", "\xff", "fr," * 5000],
    "Cookie": ['aarklash-language="\\377', "aarklash-language=fr", "=;;="],
    "Content-Type": ["text/plain", "application/json; charset=utf-16", "multipart/form-data", "\xff/", ""],
    "Range": ["bytes=9-1", "bytes=0-0,-1"],
}


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


def mutated(value, rng):
    """Most changes keep the value's type, since another is refused at the door."""
    holder = [deepcopy(value)]
    for _ in range(rng.choice((1, 1, 2, 3))):
        every = list(places(holder))
        parent, key = rng.choice(every)
        old, luck = parent[key], rng.random()
        if luck < 0.1 and parent is not holder:
            del parent[key]
        elif luck < 0.2:
            other, at = rng.choice(every)
            parent[key] = deepcopy(other[at])
        elif luck < 0.35 or old is None or isinstance(old, bool):
            parent[key] = deepcopy(rng.choice(rng.choice((TEXTS, NUMBERS, OTHERS))))
        elif isinstance(old, list):
            parent[key] = old * rng.choice((0, 2, 30))
        elif isinstance(old, dict):
            old[rng.choice(TEXTS)] = old.pop(rng.choice([*old, ""]), 1)
        else:
            parent[key] = rng.choice([*TEXTS, old + rng.choice(TEXTS)] if isinstance(old, str) else NUMBERS)
    return holder[0]


def mutated_file(data, rng):
    if data.startswith(b"{") and rng.random() < 0.8:
        return json.dumps(mutated(json.loads(data), rng)).encode()
    at, more = rng.randrange(len(data)), str(rng.choice(TEXTS + NUMBERS)).encode(errors="surrogatepass")
    return data[:at] + rng.choice((more, b"[" * 5000, b"")) + data[at + rng.choice((0, 1, 9, len(data))) :]


def spelt(value):
    return quote(str(value).encode(errors="surrogatepass"), safe="")


def request_of(row, parts, query, body, headers):
    path = row.route.split()[1].format(**{key: spelt(one) for key, one in parts.items()})
    pairs = [(key, one) for key, given in query.items() for one in (given if isinstance(given, list) else [given])]
    return {
        "method": row.method,
        "url": f"{path}?{'&'.join(f'{spelt(key)}={spelt(one)}' for key, one in pairs)}",
        "content": body if body is None or isinstance(body, bytes) else json.dumps(body).encode(),
        "headers": {"Content-Type": "application/json"} | headers,
    }


def mutants(row, described, count, rng):
    ids = ("game", "key", "kind") if row.scene and rng.random() < 0.9 else ()
    parameters = [one for one in described.get("parameters", ()) if one["in"] != "header" and one["name"] not in ids]
    for _ in range(count if parameters or row.body is not None else min(count, 3)):
        given, body = {"path": dict(row.parts), "query": dict(row.query)}, row.body
        if body is not None and rng.random() < 0.85:
            body = mutated_file(body, rng) if isinstance(body, bytes) else mutated(body, rng)
        elif parameters:
            one = rng.choice(parameters)
            given[one["in"]][one["name"]] = rng.choice(TEXTS if one["schema"].get("type") == "string" else NUMBERS)
        headers = {name: rng.choice(values) for name, values in HEADERS.items() if rng.random() < 0.08}
        yield request_of(row, given["path"], given["query"], body, headers)


def generated(row, schema, count, seed):
    import hypothesis
    from schemathesis import GenerationMode
    from schemathesis.core.control import SkipTest

    found, operation = [], schema[row.route.split()[1]][row.method]

    def keep(case):
        body = getattr(case.body, "data", case.body)
        body = body if isinstance(body, dict | list | str | bytes | int | float) else row.body
        parts, query = row.parts, case.query if isinstance(case.query, dict) else {}
        # Half take from the row what must exist, such as an edition or an army.
        if len(found) % 2:
            query = query | row.query
            if isinstance(body, dict) and isinstance(row.body, dict):
                body = body | {key: one for key, one in row.body.items() if isinstance(one, str | list | dict)}
        elif len(found) % 8 == 6 and isinstance(case.path_parameters, dict):
            parts = parts | case.path_parameters
        found.append(request_of(row, parts, query, body, {}))

    for mode, share in ((GenerationMode.POSITIVE, 0.7), (GenerationMode.NEGATIVE, 0.3)):
        settings = hypothesis.settings(
            max_examples=max(round(count * share), 1),
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
            database=None,
            deadline=None,
        )
        # Some routes take nothing that could be wrong.
        with suppress(hypothesis.errors.Unsatisfiable, SkipTest):
            hypothesis.seed(seed)(settings(hypothesis.given(operation.as_strategy(generation_mode=mode))(keep)))()
    return list({repr(one): one for one in found}.values())


def made_up(verbs, rng):
    return {
        "verb": rng.choice(verbs),
        "subject": rng.choice((0, 1, 2, 5, 30, -1, 10_000, 10_001)),
        "values": [rng.choice((0, 1, 1, 2, 4, -1, 99)) for _ in range(rng.choice((0, 1, 1, 2, 7)))],
        "name": rng.choice(("", "", "", "att", "mov", "stunned", "rout", "light")),
        "at": rng.choice((None, [rng.uniform(-5, 125), rng.uniform(-5, 65), rng.randrange(-400, 400)])),
    }


def in_play(client, edition, steps, rng):
    verbs = [key[6:] for key in ruleset_for(edition).edition.wording if key.startswith("event.set-")] + ["free-die"]
    armies = [one["id"] for one in client.get("/api/choices", params={"edition": edition}).json()["armies"]]
    player = start(client, mode="hot-seat", edition=edition, armies=rng.sample(armies, 2), seed=rng.randrange(1000))

    def request(method, path, body=None):
        content, headers = json.dumps(body).encode(), player.headers | {"Content-Type": "application/json"}
        return {"method": method, "url": f"/api/games/{player.id}{path}", "content": content, "headers": headers}

    for _ in range(steps):
        if not (decision := player.game()["decision"]):
            return
        right = rng.choice([decision["advice"], *decision["options"]])["answer"]
        yield request("GET", f"/measures/{rng.choice((0, 3, -1, 10_000, 2**63))}")
        yield from (request("POST", "/previews", mutated(right, rng)) for _ in range(2))
        yield from (request("POST", "/previews", made_up([verb], rng)) for verb in ("place", "place", right["verb"]))
        for answer in (mutated(right, rng), right, decision["advice"]["answer"])[rng.choice((0, 0, 2)) :]:
            yield request("POST", "/answers", {"decision": decision["id"], "answer": answer})
        yield from (request("POST", "/corrections", made_up(verbs, rng)) for _ in range(3))
        if rng.random() < 0.03:
            yield request("POST", "/undo")


class Trial(logging.Handler):
    def __init__(self, world):
        super().__init__(logging.ERROR)
        self.world, self.statuses, self.faults, self._last = world, Counter(), {}, None

    def emit(self, record):
        self._blame(record.exc_info[1] if record.exc_info else record.getMessage())

    def _blame(self, cause):
        if isinstance(cause, BaseException):
            frames = [one for one in traceback.extract_tb(cause.__traceback__) if "aarklash" in one.filename][-2:]
            cause = f"{type(cause).__name__} at {' > '.join(f'{one.filename}:{one.lineno}' for one in frames)}"
        if cause not in self.faults:
            last = self.faults[cause] = self._last
            print(cause, "\n   ", last["method"], last["url"][:200], (last.get("content") or b"")[:600], flush=True)

    def send(self, request, *, timed):
        self._last, begun = request, process_time()
        if timed:
            faulthandler.dump_traceback_later(12 * MOST_SECONDS, exit=True)
        try:
            reply = self.world.client.request(**request)
        except Exception as error:
            return self._blame(error)
        if reply.is_server_error or (reply.is_error and reply.status_code != 416 and "detail" not in reply.text):
            self._blame(f"{reply.status_code} from {request['url'][:60]}")
        if timed and process_time() - begun > MOST_SECONDS:
            self._blame(f"slow: {request['url'][:60]}")
        self.statuses[reply.status_code] += 1
        return None

    def attempt(self, row, request, rng, *, timed=False):
        mine = self.world.headers(rng.choice(sorted(row.allowed or {"host"})), row.scene)
        headers = {key: one.encode("latin-1") for key, one in (request["headers"] | mine).items()}
        self.send(request | {"headers": headers}, timed=timed)
        if self.world.changed():
            # What was accepted must also be fit to show.
            url = row.scene.address if row.scene else "/".join(row.route.split()[1].split("/")[:4]).partition("/{")[0]
            self.send({"method": "GET", "url": url, "headers": mine | {"Accept-Language": "fr"}}, timed=timed)
            self.world.reset()


@contextmanager
def trial_of(world):
    trial = Trial(world)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rate, "spend", lambda *key: None)
        for log in map(logging.getLogger, ("aarklash", "uvicorn.error")):
            patch.setattr(log, "handlers", [trial])
            patch.setattr(log, "propagate", False)
        yield trial


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mutants", type=int, default=40)
    parser.add_argument("--generated", type=int, default=0)
    parser.add_argument("--steps", type=int, default=0)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="")
    asked, workers.MOST_SECONDS = parser.parse_args(), MOST_SECONDS
    cap_memory()
    with TemporaryDirectory() as folder, world_in(Path(folder), on_loopback) as world, trial_of(world) as trial:
        rng, described, sent = Random(asked.seed), world.client.app.openapi(), Counter()
        if asked.generated:
            import schemathesis

            schema = schemathesis.openapi.from_dict(described)
        for row in (row for row in table(world) if any(text in row.route for text in asked.only.split(","))):
            route = described["paths"][row.route.split()[1]][row.method.lower()]
            requests = list(mutants(row, route, asked.mutants, rng))
            made = generated(row, schema, asked.generated, asked.seed) if asked.generated else []
            sent[row.route] += len(made)
            for request in requests + made:
                trial.attempt(row, request, rng, timed=True)
        for edition in editions() if asked.steps else ():
            for request in in_play(world.client, edition, asked.steps, rng):
                trial.send(request, timed=True)
    print(f"{len(sent)} operations, {trial.statuses.total()} requests, of which {sent.total()} from schemathesis")
    print(f"{len(trial.faults)} faults. By status: {dict(trial.statuses)}")
    return bool(trial.faults)


if __name__ == "__main__":
    sys.exit(main())
