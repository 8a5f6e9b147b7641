"""Random play with random corrections, typed dice and rewinds.

`python -m tests.editions.c3.test_corrections_at_random 0 500` plays those seeds.
"""

import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from random import Random

from aarklash import Answer, Game, Pose, Refused, make_bot
from aarklash.editions.common.hooks import Stat
from aarklash.editions.lookup import ruleset_for
from aarklash.game import parse_record, replay
from aarklash.geometry.shapes import against
from aarklash.kernel.decisions import Faces
from aarklash.kernel.match import Match
from aarklash.kernel.records import encode
from tests.conformance import MOST_DECISIONS, Floor, new_game

EDITION = ruleset_for("c3").edition
STATES = ("stunned", "charge-penalty", "under-cover", "rout")
ABSURD = {
    "verb": ("", "place", "free-die", "set-wound", "set-position", "set-modifier", "set-counter", "set-state"),
    "subject": (None, -1, 0, 999),
    "target": (0, 10**30),
    "values": ((), (-1,), (0,), (7,), (99,), (-99, 1), (99, 1), (1, 2), (10**30,), (1, 1, 1)),
    "name": ("", " ", "x" * 41, "\ud800", "{seat}", "dying", "att", "rout"),
    "at": (None, Pose(-5, 9), Pose(0, 0), Pose(float("nan"), 9), Pose(1e308, -1e308), Pose(9, 9, 10**30)),
}


def somewhere(table, rng):
    """Anywhere, or more often about against another base."""
    others = table.standing(0) + table.standing(1)
    if not others or rng.random() < 0.25:
        return Pose(*(rng.uniform(0, side) for side in table.terrain.size), rng.randrange(-360, 720))
    near = against(table.box(rng.choice(others)), rng.randrange(4), 0, rng.choice([2.5, 2.5, 3.75, 5]))
    return Pose(near.x + rng.uniform(-0.6, 0.6), near.y + rng.uniform(-0.6, 0.6), rng.choice([near.facing, 17]))


def random_correction(table, rng):
    busy = [*(table.state.turn.fighters if table.state.turn else ()), *sum(table.state.combats, ())]
    fighter = rng.choice(busy if busy and rng.random() < 0.5 else range(len(table.state.fighters)))
    fields = rng.choice(
        [
            {"verb": "set-wound", "values": (rng.choice([0, 1, 2, 3, 4, 4]),)},
            *[{"verb": "set-position", "at": somewhere(table, rng)}] * 3,
            {"verb": "set-modifier", "name": rng.choice(list(Stat)).value, "values": (rng.randint(-12, 12), 1)},
            {"verb": "set-modifier", "name": rng.choice(list(Stat)).value, "values": (rng.choice([-99, 0, 99]), 0)},
            {"verb": "set-state", "name": rng.choice([*STATES, "rout"]), "values": (rng.randrange(2),)},
            {"verb": "set-counter", "name": rng.choice(["Mana", "Foi"]), "values": (rng.randint(-1, 3),)},
            {"verb": "free-die", "subject": None, "values": (rng.randint(1, 6),)},
        ]
    )
    if rng.random() < 0.002:
        fields = {"verb": rng.choice(["concede", "out-of-time"]), "subject": None}
    if rng.random() < 0.2:
        fields |= {key: rng.choice(ABSURD[key]) for key in rng.sample(list(ABSURD), rng.randint(1, 2))}
    return Answer(**{"subject": fighter, **fields})


def folded(frames):
    seen, fighters = {}, {}
    for frame in frames:
        seen |= frame
        fighters |= {one["id"]: one for one in frame.get("fighters", ())}
    # A first frame leaves these out while there are none.
    seen = {key: value for key, value in seen.items() if value or key not in ("markers", "patches")}
    return seen | {"fighters": list(fighters.values())}


def check_frames(match):
    assert folded([*(frame for _, frame in match.frames), match.last_frame()]) == EDITION.frame(None, match.state)
    places = [place for place, _ in match.frames]
    assert places == sorted(places) and places[-1] <= len(match.events)


def standing(match):
    """All that two games must share to be the same game."""
    return encode(match.record()), match.state, [(one.id, one.prompt) for one in map(match.pending, (0, 1)) if one]


def loaded(record):
    return Match.load(*parse_record(encode(record).decode(), "game.json"))


def check_record(match):
    with tempfile.TemporaryDirectory() as folder:
        Game(match).save(path := Path(folder, "game.json"))
        again = replay(path)
    assert again.diverged_at is None
    assert (again.game._match.events, again.game._match.frames) == (match.events, match.frames)
    watched = loaded(match.record_for(None))
    assert folded(frame for _, frame in watched.frames) == EDITION.frame(None, match.state)


def check_measures(match, decision, rng):
    """What a page asks for must survive any position that corrections lead to."""
    table, say = match.view(decision.seat).board(), Game(match).say
    EDITION.standing_facts(table)
    assert say(decision.prompt) and all(map(say, EDITION.idle(table, decision).values()))
    for answer in rng.sample(decision.options, min(len(decision.options), 3)):
        refusal = decision.refusal(answer)
        if message := EDITION.explain(table, refusal) if refusal else EDITION.remark(table, answer):
            assert say(message)


def check_game(seed):
    """Play one game, and count what was done in it."""
    rng, done, copies, asked = Random(seed), Counter(), [], set()
    game = new_game(EDITION, seed, rng)
    floor, bot, match = Floor(EDITION, game), make_bot("veteran", seed), game._match
    match.own_dice = rng.choice([(), (0,), (1,)])
    # `veteran` takes seconds over the great frays of random armies, which odd seeds have.
    meddling, skill = rng.choice([0.05, 0.2, 0.5]), rng.choice([0, 0, 0 if seed % 2 else 0.1])
    for _ in range(MOST_DECISIONS):
        floor.check(match.state)
        check_frames(match)
        if match.result:
            break
        decision, luck = rng.choice([one for seat in (0, 1) if (one := match.pending(seat))]), rng.random()
        if luck < 0.001:
            check_record(match)
        elif luck < 0.006:
            copies = [match.clone(), loaded(match.record())]
        elif luck < 0.01 and done["rewinds"] < 2:
            done["rewinds"] += 1
            kept = max(len(match.answers) - rng.randint(1, 15), 0)
            before, match, copies = match, match.rewound(kept), []
            assert match.answers[:kept] == before.answers[:kept]
        elif luck < meddling:
            seat, correction, before = rng.randrange(2), random_correction(match.board, rng), standing(match)
            try:
                match.correct(seat, correction)
            except Refused as refused:
                assert standing(match) == before and Game(match).say(refused.message)
                done["refused"] += 1
                continue
            assert f"event.{correction.verb}" in [event.id for event in match.events]
            done[correction.verb] += 1
            for copy in copies:
                copy.correct(seat, correction)
                assert (copy.state, copy.answered) == (match.state, match.answered)
        else:
            if rng.random() < 0.1:
                check_measures(match, decision, rng)
            answer = bot.answer(match.view(decision.seat)) if rng.random() < skill else decision.sample(rng)
            if isinstance(decision, Faces) and rng.random() < 0.8:
                answer = Answer("faces", values=tuple(rng.randint(1, 6) for _ in range(decision.roll.dice)))
                done["typed"] += 1
            assert decision.id not in asked
            asked.add(decision.id)
            for one in (match, *copies):
                one.answer(decision.id, answer)
    assert match.result and match.pending() is None, "the game does not end"
    assert all(standing(copy) == standing(match) for copy in copies)
    speaker = EDITION.speaker(match.setup, match.state)
    assert all(map(speaker.say, match.story(0)))
    check_record(match)
    return done


def test_corrected_games_end_and_replay():
    done = sum(map(check_game, range(10)), Counter())
    assert done.keys() >= {"refused", "rewinds", "typed", *ABSURD["verb"][2:]}


if __name__ == "__main__":
    total = Counter()
    for number in range(int(sys.argv[1]), int(sys.argv[2])):
        try:
            total += check_game(number) + Counter(games=1)
        except Exception:
            total["failed"] += 1
            print(f"seed {number}: {traceback.format_exc(-4)[-1200:]}", flush=True)
    print(dict(total))
    sys.exit(bool(total["failed"]))
