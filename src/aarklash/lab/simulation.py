"""Series of games between bots. A game depends on its seed alone, so it is the same wherever it is played."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from signal import SIG_IGN, SIGINT, signal
from typing import Any, NamedTuple

from aarklash.bots import Bot
from aarklash.bots.own import any_bot
from aarklash.cards.armies import Army
from aarklash.game import Game
from aarklash.kernel.decisions import Answer
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.packs import Pack
from aarklash.kernel.views import View

# Games handed out and not yet counted, so that memory does not grow with the series.
_AHEAD = 256


class GameFailed(RuntimeError):
    """A rule or a bot crashed. The text names the game's seed."""


class Series(NamedTuple):
    armies: tuple[Army, Army]
    bots: tuple[str, str]
    scenario: str | None = None
    table: str | None = None
    save: Path | None = None
    options: tuple[str, ...] = ()
    packs: tuple[Pack, ...] = ()

    def start(self, seed: int) -> Game:
        """The first army is always seat 0. It deploys in the west for an even seed."""
        log = self.save is not None
        return Game.start(
            *self.armies,
            scenario=self.scenario,
            table=self.table,
            west=seed % 2,
            seed=seed,
            log=log,
            options=self.options,
            packs=self.packs,
        )


class Outcome(NamedTuple):
    winner: int | None
    decisions: int


class _Counting:
    def __init__(self, bot: Bot) -> None:
        self.bot, self.decisions = bot, 0

    def answer(self, view: View) -> Answer:
        self.decisions += 1
        return self.bot.answer(view)


def play_one(series: Series, seed: int) -> Outcome:
    bots = [_Counting(any_bot(name, 2 * seed + seat)) for seat, name in enumerate(series.bots)]
    try:
        game = series.start(seed)
        result = game.play(*bots)
    except Exception as error:
        raise GameFailed(
            tr(
                "the game with seed {seed} failed: {error}. `--seed {seed} --games 1` replays it.",
                seed=seed,
                error=error,
            )
        ) from error
    if series.save:
        game.save(series.save / f"game-{seed}.json")
    return Outcome(result.winner if result else None, bots[0].decisions + bots[1].decisions)


def play_series(series: Series, seeds: Iterable[int], jobs: int = 1, scheduler: str | None = None) -> Iterator[Outcome]:
    """The outcomes in the order of their seeds. Raises `BadInput` before any game if the series cannot be played."""
    series.start(0)
    for name in series.bots:
        any_bot(name)
    if series.save:
        try:
            series.save.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(
                tr("{save}: cannot be made a folder: {cause}", save=series.save, cause=error.strerror)
            ) from None
    if jobs == 1 and scheduler is None:
        return (play_one(series, seed) for seed in seeds)
    return _shared_out(series, seeds, jobs, scheduler)


def _shared_out(series: Series, seeds: Iterable[int], jobs: int, scheduler: str | None) -> Iterator[Outcome]:
    with ExitStack() as stack:
        pool = (
            _processes(jobs) if scheduler is None else stack.enter_context(connect(scheduler)).get_executor(pure=False)
        )
        stack.enter_context(pool)
        under_way: deque[Future[Outcome]] = deque()
        stack.callback(lambda: [future.cancel() for future in under_way])
        for seed in seeds:
            under_way.append(pool.submit(play_one, series, seed))
            if len(under_way) >= _AHEAD:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()


def _processes(jobs: int) -> Executor:
    # Spawned, since the progress bar has a thread. Ctrl-C is for the parent to handle.
    return ProcessPoolExecutor(jobs, get_context("spawn"), signal, (SIGINT, SIG_IGN))


def connect(scheduler: str) -> Any:
    """A Dask client, to be closed."""
    try:
        from distributed import Client
    except ImportError:
        raise BadInput(tr('--scheduler needs Dask: run `pip install ".[cluster]"` in the project\'s folder')) from None
    try:
        return Client(scheduler, timeout=10)
    except (OSError, ValueError) as error:
        raise BadInput(
            tr("--scheduler {scheduler}: no Dask scheduler answers there ({error})", scheduler=scheduler, error=error)
        ) from None
