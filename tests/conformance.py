"""What every edition must do under seeded random play. It knows an edition only through `Game` and `Playable`.

`python -m tests.conformance 5000` plays that many games of each edition on every core.
"""

import sys
import tempfile
import traceback
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random
from time import perf_counter

import pytest
from shapely import affinity, box

from aarklash import Game, Refused, make_bot
from aarklash.cards.library import armies
from aarklash.cards.profiles import BASE_SIZE
from aarklash.editions.lookup import edition_of, editions, ruleset_for
from aarklash.editions.ragnarok.rules.orders import Orders, ordered
from aarklash.editions.ragnarok.state import Order
from aarklash.kernel.decisions import Ordering, Placement
from aarklash.packs import ruleset_with
from tests.random_armies import FAVOURED, has_units, random_army
from tests.random_quests import random_incarnation
from tests.secrecy import NONSENSE, Spy, appearance, check_secrets
from tests.tally import in_play, tally

EDITIONS = tuple(editions())
MOST_DECISIONS = 10_000
# What lets a base stand in deep water or on scenery.
OFF_THE_GROUND = ("immersion", "swimming", "on-top")
MOST_POINTS = 1000
WARLIKE = (Order.CHARGE, Order.RUN, Order.FIRE, Order.MOVE_AND_FIRE, Order.COUNTER_CHARGE, Order.PURSUIT)


@cache
def starter_armies():
    return [army for army in armies(own=False)[0].values() if army.cost <= MOST_POINTS]


def new_game(edition, seed, rng):
    starters = [army for army in starter_armies() if army.edition == edition.id]
    sides = [random_army(edition, rng) if seed % 4 or not starters else rng.choice(starters) for _ in range(2)]
    scenario = rng.choice([effect.id for effect in edition.effects if effect.kind == "scenario"])
    table, offered = rng.choice(list(edition.tables())), edition.options()
    options = [one.id for one in offered if one.kind == "option" and rng.random() < 0.3]
    for kind, chance in (("deployment", 0.5), ("battlefield", 1), ("scoring", 0.5), ("length", 0.2)):
        if (rivals := [one.id for one in offered if one.kind == kind]) and rng.random() < chance:
            options.append(rng.choice(rivals))
    if seed % 4 == 3 and not has_units(edition):
        brought, west = random_incarnation(edition, sides, rng), seed // 4 % 2
        terms = {"table": table, "west": west, "seed": seed, "options": options, "packs": edition.packs}
        return Game.start(*sides, incarnation=brought, **terms)
    return Game.start(
        *sides, scenario=scenario, table=table, west=seed // 4 % 2, seed=seed, options=options, packs=edition.packs
    )


def rectangle(x, y, angle, length, width, shrink=0.0):
    shape = box(x - length / 2 + shrink, y - width / 2 + shrink, x + length / 2 - shrink, y + width / 2 - shrink)
    return affinity.rotate(shape, angle, origin=(x, y))


class Floor:
    """Checks with shapely that no base overlaps another at its altitude or solid scenery, or leaves the table."""

    def __init__(self, edition, game):
        field = edition.picture(game.view(None).board())["battlefield"]
        self.table = box(0, 0, field["length"], field["width"])
        self.solid = [
            rectangle(one["x"], one["y"], one["angle"], one["length"], one["width"])
            for one in field["scenery"]
            if one["ground"] == "uncrossable"
        ]
        self.places, self.bases, self.fighters, self.counters = {}, {}, (), has_units(edition)

    def check(self, state):
        if state.fighters is self.fighters:
            return
        self.fighters = state.fighters
        moved = [one for one in state.fighters if self.places.get(one.id) != (one.pose, one.level)]
        for one in moved:
            self.places[one.id], (width, depth) = (one.pose, one.level), BASE_SIZE[one.profile.base]
            self.bases.pop(one.id, None)
            if one.pose:
                self.bases[one.id] = rectangle(one.pose.x, one.pose.y, one.pose.facing, depth, width, 0.011)
        for one in moved:
            if base := self.bases.get(one.id):
                assert self.table.contains(base), f"{one.name} is off the table"
                level = [other for other in self.bases if other != one.id and self.places[other][1] == one.level]
                # In Rag'Narok, friends in the air may stand on one counter.
                level = [
                    other for other in level if not (self.counters and one.level and self.places[other][0] == one.pose)
                ]
                walks = not one.level and {borne.effect for borne in one.effects}.isdisjoint(OFF_THE_GROUND)
                others = [self.bases[other] for other in level] + self.solid * walks
                assert not base.intersects(others or [box(-2, -2, -1, -1)]).any(), f"{one.name} overlaps"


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


def check_showing(edition, game, decision):
    """What the page asks about a decision, with measuring and hints on."""
    view = game.view(decision.seat)
    board = view.board()
    told = [decision.prompt, *edition.idle(board, decision).values()]
    for answer in (*decision.options[:8], make_bot("veteran").answer(view)):
        refusal = decision.refusal(answer)
        told += [answer.label, edition.explain(board, refusal) if refusal else edition.remark(board, answer)]
    assert refusal is None, "the veteran's answer is refused"
    assert all(game.say(one) for one in told if one)


def check_imagination(game, rng):
    for seat in (0, 1):
        assert appearance(Game.imagine(game.view(seat), rng), seat) == appearance(game, seat)


def warlike_orders(decision, rng):
    given = {}
    for unit, orders in decision.accept(decision.sample(rng)).items():
        keen = [one for one in decision.allowed[unit] if one in WARLIKE and one not in orders[1:]]
        given[unit] = (rng.choice(keen), *orders[1:]) if keen and rng.random() < 0.6 else orders
    return ordered(given)


def pick(decision, rng, *, units=False):
    """Any answer, but with a taste for a fight and for magic: under even chances, armies seldom meet."""
    if isinstance(decision, Orders):
        return warlike_orders(decision, rng)
    if decision.kind in ("move", "charge", "target", "dice", "attack", "thrust") and units and rng.random() < 0.6:
        assaults = [one for one in decision.options if one.verb == "engage" and not decision.refusal(one)]
        return assaults[0] if assaults else decision.default
    if isinstance(decision, Placement) and rng.random() < 0.6:
        towards_the_enemy = [answer for answer in decision.proposals()[:4] if answer.at]
        return next((answer for answer in towards_the_enemy if not decision.refusal(answer)), None) or decision.sample(
            rng
        )
    if (powers := [one for one in decision.options if one.verb in ("cast", "call")]) and rng.random() < 0.6:
        return rng.choice(powers)
    if decision.kind == "aim" and rng.random() < 0.6:
        return decision.default
    answer = decision.sample(rng)
    return decision.sample(rng) if answer.verb in ("end-turn", "done", "cancel", "cover") else answer


def check_game(edition_id, seed, *, thorough=True, packs=()):
    """Play one game, and return the number of its decisions."""
    edition, rng = edition_of(ruleset_with(edition_id, packs)), Random(seed)
    game = new_game(edition, seed, rng)
    floor, spy, moves, secrets = Floor(edition, game), Spy(game) if has_units(edition) else None, [], {}
    while game.result is None:
        assert len(moves) < MOST_DECISIONS, "the game does not end"
        decision = rng.choice([one for seat in (0, 1) if (one := game.pending(seat))])
        if decision.secret and (spy or isinstance(decision, Ordering) or decision.kind == "lay-card"):
            secrets.setdefault(type(decision), []).append(len(moves))
        moves.append((decision.id, pick(decision, rng, units=bool(spy))))
        game.answer(*moves[-1])
        floor.check(game.view(None).state)
        if spy:
            spy.check()
    assert game.pending() is None
    assert len({asked for asked, _ in moves}) == len(moves), "a decision's id was used twice"
    speaker = edition.speaker(game.view(0).setup, game.view(0).state)
    assert all(speaker.say(event) for event in game.events(0))
    if getattr(game.view(0).setup, "incarnation", None):
        assert game.report().winner == game.result.winner
    if not thorough:
        return len(moves)

    again = new_game(edition, seed, Random(seed))
    forks, probes = (rng.sample(range(len(moves)), min(count, len(moves))) for count in (3, 5))
    twinned, shown = [rng.choice(numbers) for numbers in secrets.values()], set()
    for number, (asked, answer) in enumerate(moves):
        if number in probes:
            check_answers(again, again.pending(asked % 2))
            check_imagination(again, rng)
        if (decision := again.pending(asked % 2)).kind not in shown:
            shown.add(decision.kind)
            check_showing(edition, again, decision)
        if number in twinned:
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


def _counted(edition_id, thorough_every, seed):
    """A game's decisions, or None if it failed, and the effects that fired in it."""
    with tally() as fired:
        try:
            return check_game(edition_id, seed, thorough=seed // 4 % thorough_every == 0), fired
        except (Exception, pytest.fail.Exception) as error:
            where = traceback.extract_tb((error.__cause__ or error).__traceback__)[-4:]
            places = " < ".join(f"{Path(one.filename).name}:{one.lineno}" for one in reversed(where))
            print(f"{edition_id}, seed {seed}: {places}: {error!r}"[:400], flush=True)
            return None, fired


def main():
    parser = ArgumentParser(description="Play random games, and count the effects that fired.")
    parser.add_argument("games", type=int)
    parser.add_argument("--edition", choices=EDITIONS, help="by default, each in turn")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--thorough-every", type=int, default=1, help="probe, fork and replay one game in so many")
    parser.add_argument("--minutes", type=float, default=30, help="stop after so long")
    parser.add_argument("--favour", action="append", default=[], help="a heading of the appendices to draw on")
    options = parser.parse_args()
    FAVOURED.extend(options.favour)
    for edition in [options.edition] if options.edition else EDITIONS:
        counts, fired, started = [], Counter(), perf_counter()
        with ProcessPoolExecutor(options.jobs) as pool:
            seeds = range(options.first, options.first + options.games)
            for count, effects in pool.map(partial(_counted, edition, options.thorough_every), seeds, chunksize=4):
                counts.append(count)
                fired.update(effects)
                if perf_counter() - started > 60 * options.minutes:
                    pool.shutdown(cancel_futures=True)
                    break
        failed, decisions = counts.count(None), sum(filter(None, counts))
        print(f"{len(counts)} games, {failed} failed, {decisions} decisions, {perf_counter() - started:.0f} s")
        listed = sorted(in_play(ruleset_for(edition)), key=fired.__getitem__)
        print(f"{sum(map(bool, map(fired.get, listed)))} of {len(listed)} effects fired. In the fewest games:")
        print(", ".join(f"{key} {fired[key]}" for key in listed[:30]))
        if failed:
            sys.exit(1)


if __name__ == "__main__":
    main()
