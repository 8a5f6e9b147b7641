"""Every position that an agenda can end in, with its exact chance."""

from collections.abc import Callable, Iterator
from copy import copy
from fractions import Fraction
from typing import Any

from msgspec.structs import astuple

from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Board, Position, Ruleset
from aarklash.kernel.requests import Roll, SubRule
from aarklash.odds.subrules import Odds, falls

Policy = Callable[[Board[Any], Decision], Answer]


def endings(ruleset: Ruleset, setup: Any, start: Position, policy: Policy, odds: Odds) -> list[tuple[Any, Fraction]]:
    """Play the agenda out over every roll, a step at a time, merging the positions that come out equal."""
    live = {astuple(start): (start, Fraction(1))}
    ended: dict[tuple[Any, ...], tuple[Any, Fraction]] = {}
    while live:
        # Those furthest behind go first, so that the rest wait where paths join.
        longest = max((-state.round, len(state.agenda)) for state, _ in live.values())
        for key in [key for key, (state, _) in live.items() if (-state.round, len(state.agenda)) == longest]:
            state, chance = live.pop(key)
            if not state.agenda:
                ended[key] = (state, chance + ended.get(key, (state, 0))[1])
                continue
            for after, share in _one_step(ruleset, setup, state, policy, odds):
                known = astuple(after)
                live[known] = (after, chance * share + live.get(known, (after, 0))[1])
    return list(ended.values())


def _one_step(
    ruleset: Ruleset, setup: Any, state: Position, policy: Policy, odds: Odds
) -> Iterator[tuple[Position, Fraction]]:
    branches: list[tuple[tuple[Any, ...], Fraction]] = [((), Fraction(1))]
    while branches:
        replies, chance = branches.pop()
        board = ruleset.edition.board(ruleset, setup, copy(state))
        run = board.begin_step()
        if run is None:
            yield board.state, chance
            continue
        try:
            request = next(run)
            for reply in replies:
                request = run.send(reply)
            while isinstance(request, Decision):
                replies += (request.accept(policy(board, request)),)
                request = run.send(replies[-1])
        except StopIteration:
            yield board.state, chance
            continue
        if isinstance(request, Roll):
            outcomes = {fall: Fraction(ways, 6**request.dice) for fall, ways in falls(request.dice, request.ordered)}
        elif isinstance(request, SubRule):
            outcomes = odds.exact(request)
        else:
            raise TypeError(f"cannot enumerate {request}")
        branches += [((*replies, outcome), chance * share) for outcome, share in outcomes.items()]
