"""Series of games between bots. A game depends on its seed alone, so it is the same wherever it is played."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from aarklash.bots import Bot
from aarklash.bots.own import any_bot
from aarklash.cards.armies import Army
from aarklash.editions.lookup import edition_of, ruleset_for
from aarklash.game import Game
from aarklash.kernel.decisions import Answer
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import make_folder, write_whole
from aarklash.kernel.language import tr
from aarklash.kernel.match import Match
from aarklash.kernel.packs import Pack
from aarklash.kernel.views import View
from aarklash.lab.jobs import GameFailed, Pool
from aarklash.packs import army_with, ruleset_with


class Series(NamedTuple):
    armies: tuple[Army, Army]
    packs: tuple[Pack, ...]
    # For an even seed and for an odd one. The first army is always seat 0, and deploys in the west for the former.
    setups: tuple[Any, ...]
    bots: tuple[str, str]
    warnings: list[str]


def series_of(
    sources: tuple[str, str],
    bots: tuple[str, str],
    edition: str | None = None,
    scenario: str | None = None,
    table: str | None = None,
    options: Sequence[str] = (),
    packs: tuple[Pack, ...] = (),
) -> Series:
    """Raises `BadInput` if it cannot be played. An illegal army is only warned of."""
    if edition:
        ruleset_for(edition)
    armies, warnings = {}, []
    for source in dict.fromkeys(sources):
        army = army_with(source, packs)
        armies[source] = army = replace(army, edition=edition or army.edition)
        try:
            rules = edition_of(ruleset_with(army.edition, packs))
        except BadInput as error:
            raise BadInput(tr("{source}, at edition: {error}", source=source, error=error)) from None
        said = map(rules.words().say, rules.warnings(army, options))
        warnings += [tr("{name}: {text}", name=source, text=text) for text in said]
    pair = (armies[sources[0]], armies[sources[1]])
    games = [
        Game.start(*pair, scenario=scenario, table=table, west=west, options=options, packs=packs) for west in (0, 1)
    ]
    setups = tuple(game.view(None).setup for game in games)
    for name in bots:
        any_bot(name)
    return Series(pair, packs, setups, bots, [*warnings, *map(rules.words().say, rules.faults(setups[0], options))])


class Outcome(NamedTuple):
    seed: int
    winner: int | None = None
    decisions: int = 0
    record: bytes = b""
    failure: str = ""


class _Counting:
    def __init__(self, bot: Bot) -> None:
        self.bot, self.decisions = bot, 0

    def answer(self, view: View) -> Answer:
        self.decisions += 1
        return self.bot.answer(view)


class _Job(NamedTuple):
    edition: str
    packs: tuple[Pack, ...]
    setup: Any
    bots: tuple[str, str]
    seed: int
    recorded: bool

    def play(self) -> Outcome:
        try:
            bots = [_Counting(any_bot(name, 2 * self.seed + seat)) for seat, name in enumerate(self.bots)]
            game = Game(Match.start(ruleset_with(self.edition, self.packs), self.setup, self.seed, log=self.recorded))
            result = game.play(*bots)
            record = game.record() if self.recorded else b""
        except Exception as error:
            return Outcome(self.seed, failure=str(error) or type(error).__name__)
        return Outcome(self.seed, result.winner if result else None, bots[0].decisions + bots[1].decisions, record)


def play_series(series: Series, seeds: Iterable[int], pool: Pool, save: Path | None = None) -> Iterator[Outcome]:
    """The outcomes in the order of their seeds. Games are saved on this machine, wherever they are played."""
    if save:
        make_folder(save)
    edition = series.armies[0].edition
    jobs = (_Job(edition, series.packs, series.setups[seed % 2], series.bots, seed, bool(save)) for seed in seeds)
    with closing(pool(jobs)) as outcomes:
        for outcome in filter(None, outcomes):
            if outcome.failure:
                raise GameFailed(
                    tr(
                        "the game with seed {seed} failed: {error}. `--seed {seed} --games 1` replays it.",
                        seed=outcome.seed,
                        error=outcome.failure,
                    )
                )
            if save:
                write_whole(save / f"game-{outcome.seed}.json", outcome.record)
            yield outcome
