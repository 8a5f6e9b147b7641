"""A study's games. Each follows from the study's seed and its own number, and carries all that a worker needs."""

from collections.abc import Iterator
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec

from aarklash.bots.own import any_bot
from aarklash.cards.armies import Army
from aarklash.editions.lookup import edition_of
from aarklash.game import Game
from aarklash.kernel.match import Match
from aarklash.kernel.packs import Pack
from aarklash.lab.study import Ground, Study
from aarklash.lab.wording import say
from aarklash.packs import ruleset_with


class Lot(NamedTuple):
    """What chance settles before a game. Every arm of a stage gets the same lots, which pairs their games."""

    seed: int
    ground: int
    opponent: int
    army: int


class Bout(NamedTuple):
    edition: str
    packs: tuple[Pack, ...]
    # With the armies, the table and the scenario written out.
    setup: Any
    bot: str
    seed: int
    # Whose score is wanted.
    seat: int
    # Where it is played, to name it if it fails.
    ground: Ground

    def play(self) -> "Outcome":
        """A game that crashes is a draw, so that one fault in thousands of games does not bar the study for good."""
        try:
            return _played(self)
        except Exception as error:
            return _failed(self, f"{type(error).__name__}: {error}")


class Outcome(NamedTuple):
    half_points: int
    # Card by card of that seat's army, in A.P.
    slain: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()
    failure: str = ""


def hashed(*numbers: int) -> int:
    return int.from_bytes(blake2b(repr(numbers).encode(), digest_size=24).digest(), "big")


def lot(study: Study, stage: int, game: int, slot: int = 0) -> Lot:
    """Drawn afresh for each game, since the intervals need games that do not depend on each other."""
    rest, seed = divmod(hashed(study.seed, stage, game, 0 if study.opponents else slot), 2**40)
    rest, ground = divmod(rest, len(study.grounds))
    rest, opponent = divmod(rest, len(study.opponents) or 1)
    # Even, so that `simulate` plays the same game from it.
    return Lot(2 * seed, ground, opponent, rest)


def set_up(study: Study, armies: tuple[Army, Army], ground: Ground, more: tuple[Pack, ...] = ()) -> Any:
    edition = edition_of(ruleset_with(study.edition, study.packs + more))
    return edition.set_up(armies, ground.scenario, ground.table, 0, study.options)


def digest(study: Study, ground: Ground) -> str:
    army = (study.opponents or study.stages[0].arms)[0].armies[0]
    return blake2b(msgspec.json.encode(set_up(study, (army, army), ground)), digest_size=8).hexdigest()


def bouts(study: Study) -> Iterator[Bout]:
    """Those that the last stage has still to play. Seats, and with them the sides of the table, alternate."""
    stage = study.stages[-1]
    slots = study.slots(stage)
    for number in range(len(stage.scores), study.size(stage)):
        game, slot = divmod(number, len(slots))
        drawn, arm, seat = lot(study, len(study.stages) - 1, game, slot), stage.arms[slots[slot][0]], game % 2
        rival = study.opponents[drawn.opponent] if study.opponents else stage.arms[slots[slot][1]]
        own, other, ground = arm.armies[drawn.army % len(arm.armies)], rival.armies[0], study.grounds[drawn.ground]
        setup = set_up(study, (other, own) if seat else (own, other), ground, arm.packs)
        yield Bout(study.edition, study.packs + arm.packs, setup, study.bot, drawn.seed, seat, ground)


def _failed(bout: Bout, cause: str) -> Outcome:
    first, second = (army.name for army in bout.setup.armies)
    where = {"scenario": bout.ground.scenario_name, "table": bout.ground.table_name}
    return Outcome(1, failure=say("lab.failure", first=first, second=second, seed=bout.seed, cause=cause, **where))


def _played(bout: Bout) -> Outcome:
    ruleset = ruleset_with(bout.edition, bout.packs)
    match = Match.start(ruleset, bout.setup, bout.seed, log=False)
    result = Game(match).play(any_bot(bout.bot, 2 * bout.seed), any_bot(bout.bot, 2 * bout.seed + 1))
    slain, lost = ([0] * len(bout.setup.armies[bout.seat].cards) for _ in range(2))
    for fate in edition_of(ruleset).fates(match.board):
        if fate.seat == bout.seat:
            lost[fate.card] += fate.cost * fate.out
        elif fate.slayer is not None:
            slain[fate.slayer] += fate.cost
    winner = result.winner if result else None
    return Outcome(1 if winner is None else 2 * (winner == bout.seat), tuple(slain), tuple(lost))
