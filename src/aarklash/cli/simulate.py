"""The `simulate` command."""

import secrets
from collections import Counter
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer

from aarklash.cli.options import ArmySource, Json, Options, OwnEdition, Packs, Scheduler, listed
from aarklash.cli.output import progress, show, show_json, warn
from aarklash.cli.statuses import failing_games
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.naming import named


def _bots(text: str) -> tuple[str, str]:
    names = [name.strip() if ":" in name else name.strip().lower() for name in text.split(",")]
    if len(names) > 2:
        raise BadInput(tr("--bots {bots}: name one bot for each army, as in veteran,random", bots=text))
    return names[0], names[-1]


def simulate(
    a: ArmySource,
    b: ArmySource,
    edition: OwnEdition = None,
    scenario: Annotated[str | None, typer.Option(help="An id from `rules editions`, or a file.")] = None,
    table: Annotated[str | None, typer.Option(help="An id from `rules editions`, or a file.")] = None,
    option: Options = None,
    games: Annotated[int, typer.Option(min=1, max=10_000_000)] = 20,
    seed: Annotated[int | None, typer.Option(min=0, max=2**128, help="The first game's seed.")] = None,
    bots: Annotated[
        str, typer.Option(help="Who plays A and B: beginner, regular, veteran, champion or random.")
    ] = "veteran,veteran",
    jobs: Annotated[int, typer.Option(min=1, max=256, help="Processes to play in.")] = 1,
    scheduler: Scheduler = None,
    save: Annotated[Path | None, typer.Option(help="A folder to write each game to.")] = None,
    packs: Packs = None,
    as_json: Json = False,
) -> None:
    """Let bots play two armies against each other."""
    from aarklash.lab.pools import pool_for
    from aarklash.lab.simulation import play_series, series_of
    from aarklash.packs import find_packs

    series = series_of((a, b), _bots(bots), edition, scenario, table, listed(option), find_packs(packs or ()))
    warn(*series.warnings)
    first = secrets.randbelow(10**9) if seed is None else seed
    winners: Counter[int | None] = Counter()
    decisions, started = 0, perf_counter()
    with failing_games(), pool_for(min(jobs, games), scheduler) as pool, progress(tr("Playing"), 0, games) as update:
        for outcome in play_series(series, range(first, first + games), pool, save):
            winners[outcome.winner] += 1
            decisions += outcome.decisions
            update(winners.total(), games)
    seconds, wins = round(perf_counter() - started, 3), [winners[0], winners[1]]
    if as_json:
        tally = {"games": games, "wins": wins, "draws": winners[None]}
        show_json({**tally, "decisions": decisions, "seconds": seconds, "seed": first})
        return
    for letter, army, bot, won in zip("AB", series.armies, series.bots, wins, strict=True):
        show(
            tr(
                "{letter}: {name} ({bot}) won {won} ({share:.0%})",
                letter=letter,
                name=named(army.name),
                bot=bot,
                won=won,
                share=won / games,
            )
        )
    show(tr("Draws: {winners} ({share:.0%})", winners=winners[None], share=winners[None] / games))
    show(
        tr(
            "{games} {games:game|games} from seed {first}, {decisions} decisions, {seconds:.1f} s",
            games=games,
            first=first,
            decisions=decisions,
            seconds=seconds,
        )
    )
