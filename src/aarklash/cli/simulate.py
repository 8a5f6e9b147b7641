"""The `simulate` command."""

import secrets
from collections import Counter
from pathlib import Path
from time import perf_counter

import typer
from msgspec.structs import replace
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from aarklash.cli.output import complain, show, show_json
from aarklash.editions.lookup import edition_of, ruleset_for
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.naming import named
from aarklash.lab.simulation import GameFailed, Series, play_series
from aarklash.packs import army_with, find_packs, ruleset_with

_GAME_FAILED = 3


def series_of(
    sources: tuple[str, str],
    bots: str,
    edition: str | None,
    scenario: str | None,
    table: str | None,
    save: Path | None,
    options: tuple[str, ...] = (),
    packs: list[str] | None = None,
) -> Series:
    names = [name.strip() if ":" in name else name.strip().lower() for name in bots.split(",")]
    if len(names) > 2:
        raise BadInput(tr("--bots {bots}: name one bot for each army, as in veteran,random", bots=bots))
    if edition:
        ruleset_for(edition)
    armies, chosen = {}, find_packs(packs or ())
    for source in dict.fromkeys(sources):
        army = army_with(source, chosen)
        armies[source] = army = replace(army, edition=edition or army.edition)
        try:
            rules = edition_of(ruleset_with(army.edition, chosen))
        except BadInput as error:
            raise BadInput(tr("{source}, at edition: {error}", source=source, error=error)) from None
        for warning in rules.warnings(army, options):
            complain(tr("warning: {source}: {text}", source=source, text=rules.words().say(warning)))
    pair = (armies[sources[0]], armies[sources[1]])
    if pair[0].edition == pair[1].edition:
        for warning in rules.faults(rules.set_up(pair, scenario, table, 0, options), options):
            complain(tr("warning: {text}", text=rules.words().say(warning)))
    return Series(pair, (names[0], names[-1]), scenario, table, save, options=options, packs=chosen)


def report(series: Series, games: int, seed: int | None, jobs: int, scheduler: str | None, *, as_json: bool) -> None:
    first = secrets.randbelow(10**9) if seed is None else seed
    winners: Counter[int | None] = Counter()
    decisions, started, console = 0, perf_counter(), Console(stderr=True)
    outcomes = play_series(series, range(first, first + games), min(jobs, games), scheduler)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    try:
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
            for outcome in progress.track(outcomes, games, description="Playing"):
                winners[outcome.winner] += 1
                decisions += outcome.decisions
    except GameFailed as failed:
        complain(tr("error: {failed}", failed=failed))
        raise typer.Exit(_GAME_FAILED) from None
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
            "{games} games from seed {first}, {decisions} decisions, {seconds:.1f} s",
            games=games,
            first=first,
            decisions=decisions,
            seconds=seconds,
        )
    )
