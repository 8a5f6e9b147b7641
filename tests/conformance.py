"""What every edition must do under seeded random play. It knows an edition only through `Game` and `Playable`.

`python -m tests.conformance 5000` plays that many games on every core.
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter

import msgspec
import pytest
from shapely import affinity, box

from aarklash import Answer, Game, Pose, Refused
from aarklash.cards.armies import Army, Card
from aarklash.cards.library import armies
from aarklash.cards.profiles import Profile
from aarklash.editions.lookup import edition_of, ruleset_for
from aarklash.kernel.decisions import Ordering

EDITIONS = ("c3",)
MOST_DECISIONS = 5000
NONSENSE = (
    Answer("nonsense"),
    Answer("order", values=(0, 0)),
    Answer("charge", 0, 0),
    Answer("play", values=(999,)),
    *(Answer("place", subject, at=at) for subject in (0, 1) for at in (Pose(-5, 9), Pose(float("nan"), 9))),
)


def random_army(edition, rng):
    """Fighters of every base and size, with abilities thrown together."""
    effects = [effect for effect in edition.effects if effect.kind in ("ability", "equipment")]
    people = rng.choice(["alahan", "acheron", "wolfen"])

    def fighter():
        card = {"name": f"Type {rng.randrange(99)}", "people": people, "cost": rng.randint(5, 60)}
        card |= {stat: rng.randint(0, 7) for stat in ("ini", "att", "str", "def", "res", "dis")}
        card[rng.choice(["cou", "fear"])] = rng.randint(0, 9)
        card |= {
            "mov": rng.choice([0, 7.5, 10, 10, 15, 20]),
            "character": rng.random() < 0.25,
            "role": rng.choice([None, None, None, "musician", "standard-bearer"]),
            "size": rng.choice(["small", "medium", "large", "very-large"]),
            "base": rng.choice(["infantry", "infantry", "cavalry", "creature", "large-creature"]),
            "abilities": [
                f"{effect.name}/{rng.randint(1, 6)}" if effect.takes_x else effect.name
                for effect in rng.sample(effects, rng.randint(0, 10))
            ],
        }
        if rng.random() < 0.4:
            card |= {"aim": rng.randint(0, 5), "weapon": {"name": "Bow", "str": 5, "ranges": [15, 30, 45]}}
        return msgspec.convert(card, Profile)

    cards = [Card(fighter(), rng.randint(1, 3), (fighter(),) * (rng.random() < 0.2)) for _ in range(rng.randint(1, 6))]
    return Army(name="Rabble", edition=edition.id, people=people, cards=tuple(cards))


def new_game(edition, seed, rng):
    starters = [army for army in armies()[0].values() if army.edition == edition.id]
    sides = [random_army(edition, rng) if seed % 2 else rng.choice(starters) for _ in range(2)]
    scenario = rng.choice([effect.id for effect in edition.effects if effect.kind == "scenario"])
    return Game.start(
        *sides, scenario=scenario, table=rng.choice(list(edition.tables())), west=seed // 2 % 2, seed=seed
    )


def rectangle(x, y, angle, length, width, shrink=0.0):
    shape = box(x - length / 2 + shrink, y - width / 2 + shrink, x + length / 2 - shrink, y + width / 2 - shrink)
    return affinity.rotate(shape, angle, origin=(x, y))


class Floor:
    """Checks with shapely that no base overlaps another or solid scenery, or leaves the table."""

    def __init__(self, edition, game):
        picture = edition.picture(game.view(None).board())
        field = picture["battlefield"]
        self.table = box(0, 0, field["length"], field["width"])
        self.solid = [
            rectangle(one["x"], one["y"], one["angle"], one["length"], one["width"])
            for one in field["scenery"]
            if one["ground"] == "uncrossable"
        ]
        self.sizes = [fighter["base"] for fighter in picture["fighters"]]
        self.poses, self.bases = {}, {}

    def check(self, state):
        moved = [one for one in state.fighters if self.poses.get(one.id) != one.pose]
        for one in moved:
            self.poses[one.id], (width, depth) = one.pose, self.sizes[one.id]
            self.bases.pop(one.id, None)
            if one.pose:
                self.bases[one.id] = rectangle(one.pose.x, one.pose.y, one.pose.facing, depth, width, 0.011)
        for one in moved:
            if base := self.bases.get(one.id):
                assert self.table.contains(base), f"{one.name} is off the table"
                others = [shape for other, shape in self.bases.items() if other != one.id]
                assert not base.intersects(others + self.solid or [box(-2, -2, -1, -1)]).any(), f"{one.name} overlaps"


def appearance(game, seat):
    """All that a seat can learn by looking and by trying answers."""
    view, decision = game.view(seat), game.pending(seat)
    if decision is None:
        return view
    tried = [*decision.proposals(), *NONSENSE]
    return view, decision.id, decision.prompt, decision.candidates(), [decision.refusal(answer) for answer in tried]


def check_answers(game, decision):
    for answer in decision.candidates():
        game.clone().answer(decision.id, answer)
        game.say(answer.label)
    game.say(decision.prompt)
    before, seen = game.record(), appearance(game, decision.seat)
    wrong = [(decision.id, answer) for answer in (*NONSENSE, *decision.proposals()) if decision.refusal(answer)]
    for asked, answer in [*wrong, (decision.id + 2, decision.default), (decision.id - 2, decision.default)]:
        with pytest.raises(Refused):
            game.answer(asked, answer)
    assert (game.record(), appearance(game, decision.seat)) == (before, seen)


def check_imagination(game, rng):
    for seat in (0, 1):
        assert appearance(Game.imagine(game.view(seat), rng), seat) == appearance(game, seat)


def check_secrets(game, decision, rng):
    """Make a secret order in two ways. The other seat must see no difference until an event shows him one."""
    twins, watcher = (game.clone(), game.clone()), 1 - decision.seat
    answers = [decision.sample(rng), decision.sample(rng)]
    for twin, answer in zip(twins, answers, strict=True):
        twin.answer(decision.id, answer)
    assert twins[0].events(watcher) == twins[1].events(watcher)
    for _ in range(40):
        if twins[0].events(watcher) != twins[1].events(watcher) or twins[0].result:
            return
        assert appearance(twins[0], watcher) == appearance(twins[1], watcher)
        assert twins[0].view(None) == twins[1].view(None)
        # The same pick among the candidates, which may name other face-down cards.
        pick = rng.random()
        for twin in twins:
            candidates = twin.pending().candidates()
            twin.answer(twin.pending(), candidates[int(pick * len(candidates))])


def check_game(edition_id, seed):
    """Play one game, and return the number of its decisions."""
    edition, rng = edition_of(ruleset_for(edition_id)), Random(seed)
    game = new_game(edition, seed, rng)
    floor, moves, secrets = Floor(edition, game), [], []
    while game.result is None:
        assert len(moves) < MOST_DECISIONS, "the game does not end"
        decision = rng.choice([one for seat in (0, 1) if (one := game.pending(seat))])
        if isinstance(decision, Ordering):
            secrets.append(len(moves))
        moves.append((decision.id, decision.sample(rng)))
        game.answer(*moves[-1])
        floor.check(game.view(None).state)
    assert game.pending() is None
    assert len({asked for asked, _ in moves}) == len(moves), "a decision's id was used twice"
    speaker = edition.speaker(game.view(0).setup, game.view(0).state)
    assert all(speaker.say(event) for event in game.events(0))

    again = new_game(edition, seed, Random(seed))
    forks, probes, secret = (
        rng.sample(range(len(moves)), 3),
        rng.sample(range(len(moves)), 5),
        rng.choice(secrets or [-1]),
    )
    for number, (asked, answer) in enumerate(moves):
        if number in probes:
            check_answers(again, again.pending(asked % 2))
            check_imagination(again, rng)
        if number == secret:
            check_secrets(again, again.pending(asked % 2), rng)
        if number in forks:
            with tempfile.TemporaryDirectory() as folder:
                again.save(Path(folder, "game.json"))
                copies = (again.clone(), Game.load(Path(folder, "game.json")))
            for copy in copies:
                for move in moves[number:]:
                    copy.answer(*move)
                assert copy.record() == game.record()
        again.answer(asked, answer)
    assert again.record() == game.record()
    return len(moves)


def _named(edition_id, seed):
    try:
        return check_game(edition_id, seed)
    except BaseException as error:
        print(f"{edition_id}, seed {seed}: {error!r}"[:400], flush=True)
        return None


if __name__ == "__main__":
    games, started = int(sys.argv[1]), perf_counter()
    with ProcessPoolExecutor() as pool:
        counts = [count for one in EDITIONS for count in pool.map(partial(_named, one), range(games), chunksize=10)]
    failed, decisions = counts.count(None), sum(filter(None, counts))
    print(f"{len(counts)} games, {failed} failed, {decisions} decisions, {perf_counter() - started:.0f} s")
    sys.exit(bool(failed))
