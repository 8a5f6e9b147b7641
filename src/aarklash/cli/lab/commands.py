"""The `lab` commands. Each imports the laboratory when it runs, so that `--help` is quick."""

from typing import TYPE_CHECKING, Annotated

import typer

from aarklash.cli.lab.options import CostSetting, Outputs, SearchOutputs, Setting, Workers, sources
from aarklash.cli.options import ArmySource, Json, OnlyEdition, SureEdition, check_edition, grouped, listed
from aarklash.cli.output import show_json, show_table, warn
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

if TYPE_CHECKING:
    from aarklash.lab.designing import Terms
    from aarklash.lab.study import Study

lab_app = typer.Typer(help="Studies of balance, from games between bots.", no_args_is_help=True)

Against = Annotated[
    list[str] | None, typer.Option(help="An opponent, as a file or an id. Repeatable. By default, the starter armies.")
]
StudySource = Annotated[str, typer.Argument(help="A study's file, or an id from `lab list`.", show_default=False)]
_CARD = "A fighter's name or id, for all his cards, or one card's number from 1."


def _begin(study: "Study", setting: Setting, workers: Workers, outputs: Outputs) -> None:
    from aarklash.cli.lab.running import run

    run(study, setting.study, workers, outputs, new=True)


@lab_app.command()
@grouped
def matrix(
    armies: Annotated[list[str] | None, typer.Argument(help="Files or ids. By default, the starter armies.")] = None,
    points: Annotated[int | None, typer.Option(min=1, help="The size of those starter armies.")] = None,
    *,
    setting: Setting,
    workers: Workers,
    outputs: Outputs,
) -> None:
    """Play each army against each of the others, over scenarios and tables."""
    from aarklash.lab.matrix import design

    _begin(design(sources(armies), setting.terms(), points), setting, workers, outputs)


@lab_app.command()
@grouped
def cards(
    army: ArmySource,
    against: Against = None,
    *,
    setting: Setting,
    workers: Workers,
    outputs: Outputs,
) -> None:
    """Find what each card contributes, by playing the army without it."""
    from aarklash.lab.contributions import design

    _begin(design(army, setting.terms(against)), setting, workers, outputs)


@lab_app.command()
@grouped
def change(
    army: ArmySource,
    card: Annotated[str | None, typer.Option(help=_CARD)] = None,
    edits: Annotated[
        list[str] | None, typer.Option("--set", help="As in att=4, res+=1 or abilities+=Fencer. Repeatable.")
    ] = None,
    into: Annotated[str | None, typer.Option(help="Another version of the army, as a file or an id.")] = None,
    with_pack: Annotated[list[str] | None, typer.Option(help="A rule pack that is the change. Repeatable.")] = None,
    against: Against = None,
    *,
    setting: Setting,
    workers: Workers,
    outputs: Outputs,
) -> None:
    """Measure a change to a card, to the army or to the rules, on paired seeds."""
    from aarklash.lab.changes import design
    from aarklash.packs import find_packs

    _begin(
        design(army, setting.terms(against), card, listed(edits), into, find_packs(with_pack or ())),
        setting,
        workers,
        outputs,
    )


@lab_app.command()
@grouped
def cost(
    army: ArmySource,
    card: Annotated[str, typer.Option(help=_CARD, show_default=False)],
    against: Against = None,
    *,
    setting: CostSetting,
    workers: Workers,
    outputs: Outputs,
) -> None:
    """Find the cost at which a card breaks even with other troops."""
    from aarklash.lab.costing import design

    _begin(design(army, card, setting.terms(against)), setting, workers, outputs)


@lab_app.command()
@grouped
def search(
    people: Annotated[str, typer.Argument(help="Whose army, as in alahan.", show_default=False)],
    points: Annotated[int | None, typer.Option(min=1, max=100_000, help="By default, the edition's usual.")] = None,
    own: Annotated[
        list[str] | None, typer.Option(help="Miniatures as ID=COUNT, in place of your collection. Repeatable.")
    ] = None,
    anything: Annotated[bool, typer.Option("--any", help="Field any of the library's fighters, owned or not.")] = False,
    army_format: Annotated[str | None, typer.Option("--format", help="A format from `army rules`.")] = None,
    candidates: Annotated[int, typer.Option(min=2, max=64, help="Armies in each generation.")] = 12,
    generations: Annotated[int, typer.Option(min=1, max=20)] = 4,
    trial: Annotated[int, typer.Option(min=1, max=10_000, help="Games for each army in each generation.")] = 20,
    against: Against = None,
    *,
    setting: Setting,
    workers: Workers,
    outputs: SearchOutputs,
) -> None:
    """Look for a strong legal army among the miniatures that you own."""
    from aarklash.cards.collection import owned
    from aarklash.lab.searching import design

    if own and anything:
        raise BadInput(tr("give --own or --any, and not both"))
    terms = setting.terms(against)
    stock = None if anything else _counts(listed(own), terms) if own else owned()
    effort = {"format": army_format, "candidates": candidates, "generations": generations, "trial": trial}
    _begin(design(people, points, stock, terms, **effort), setting, workers, outputs)


def _counts(given: tuple[str, ...], terms: "Terms") -> dict[str, int]:
    from aarklash.cards.library import fighters
    from aarklash.kernel.hints import did_you_mean

    counts, known = {}, fighters() | terms.rules.house.fighters
    for text in given:
        key, _, count = (part.strip() for part in text.partition("="))
        if key not in known:
            raise BadInput(
                tr(
                    "--own {text}: no such id in `aarklash library list`{hint}",
                    text=text,
                    hint=did_you_mean(key, known),
                )
            )
        if count and not (count.isdecimal() and len(count) <= 3):
            raise BadInput(tr("--own {text}: give a count from 0 to 999, as in {key}=3", text=text, key=key))
        counts[key] = int(count or 1)
    return counts


@lab_app.command()
@grouped
def resume(
    study: StudySource,
    games: Annotated[int | None, typer.Option(min=1, max=100_000, help="A higher limit for each.")] = None,
    bot: Annotated[str | None, typer.Option(help="The study's bot again, if it is your own module:Name.")] = None,
    edition: SureEdition = None,
    *,
    workers: Workers,
    outputs: SearchOutputs,
) -> None:
    """Go on with a study that was stopped, or give it more games."""
    from aarklash.bots.own import any_bot
    from aarklash.cli.lab.running import run
    from aarklash.lab.running import extended
    from aarklash.lab.study_files import find_study, read_study

    found = read_study(path := find_study(study))
    check_edition(edition, path, [found.edition])
    if bot not in (None, found.bot):
        raise BadInput(
            tr(
                "--bot {bot}: {path} is played by {other}, and a study keeps to one bot",
                bot=bot,
                path=path,
                other=found.bot,
            )
        )
    # A file may come from anyone, so it cannot have code run by naming it.
    if ":" in found.bot and bot is None:
        raise BadInput(
            tr(
                "{path}: its bot is the Python code {bot}; if you trust that, name it with --bot",
                path=path,
                bot=found.bot,
            )
        )
    any_bot(found.bot)
    run(extended(found, games or found.games), path, workers, outputs, new=False)


@lab_app.command()
@grouped
def report(study: StudySource, edition: SureEdition = None, *, outputs: SearchOutputs) -> None:
    """Show what a study has found so far, and play no game."""
    from aarklash.cli.lab.findings import check, give
    from aarklash.lab.study_files import find_study, read_study

    found = read_study(path := find_study(study))
    check_edition(edition, path, [found.edition])
    check(outputs, found, path)
    give(outputs, found, path)


@lab_app.command("list")
def list_studies(edition: OnlyEdition = None, as_json: Json = False) -> None:
    """List the studies in the data folder."""
    from aarklash.lab.kinds import summary
    from aarklash.lab.study_files import read_study, study_files
    from aarklash.lab.wording import say

    check_edition(edition)
    lines = []
    for key, path in study_files().items():
        try:
            lines.append({"id": key, **summary(read_study(path))})
        except BadInput as error:
            warn(error)
    lines = [one for one in lines if edition in (None, one["edition"])]
    if as_json:
        show_json(lines)
        return
    rows = [
        [*(one[key] for key in ("id", "title", "edition", "bot", "games")), say(f"progress.{one['state']}")]
        for one in lines
    ]
    show_table((tr("Id"), tr("Study"), tr("Edition"), tr("Bot"), tr("Games"), tr("State")), rows)
