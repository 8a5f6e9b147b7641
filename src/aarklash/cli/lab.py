"""The `lab` commands. Each imports the laboratory when it runs, so that `--help` is quick."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aarklash.cli.options import ArmySource, Json, OnlyEdition, OwnEdition, Packs, SureEdition, check_edition, listed
from aarklash.cli.output import complain, show_json, show_table
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

if TYPE_CHECKING:
    from aarklash.lab.designing import Terms
    from aarklash.lab.study import Study

lab_app = typer.Typer(help="Studies of balance, from games between bots.", no_args_is_help=True)

Against = Annotated[
    list[str] | None, typer.Option(help="An opponent, as a file or an id. Repeatable. By default, the starter armies.")
]
Scenarios = Annotated[list[str] | None, typer.Option(help="An id from `rules editions`, a file, or all. Repeatable.")]
Tables = Annotated[list[str] | None, typer.Option(help="An id from `rules editions`, a file, or all. Repeatable.")]
Options = Annotated[list[str] | None, typer.Option(help="An optional rule, a preset or a deployment. Repeatable.")]
Bot = Annotated[str, typer.Option("--bot", "--bots", help="Who plays both sides: one of ours, or module:Name.")]
Games = Annotated[int, typer.Option(min=1, max=100_000, help="The most games for each army or version.")]
Fixed = Annotated[bool, typer.Option("--fixed", help="Play all of --games, for narrower intervals.")]
Within = Annotated[float, typer.Option(min=0.1, max=49, help="A difference in score, in percent, too small to matter.")]
Seed = Annotated[int | None, typer.Option(min=0, max=2**53, help="It fixes every game. By default, random.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=256, help="Processes to play in. By default, one a core.")]
Scheduler = Annotated[str | None, typer.Option(help="A Dask scheduler's address, to play on its workers.")]
StudyFile = Annotated[Path | None, typer.Option(help="A new file to keep the study in. By default, the data folder.")]
Csv = Annotated[Path | None, typer.Option(help="A file to write the figures to.")]
Html = Annotated[Path | None, typer.Option(help="A file to write the report to, with its charts.")]
SaveArmy = Annotated[Path | None, typer.Option(help="A file to write a search's best army to.")]
StudySource = Annotated[str, typer.Argument(help="A study's file, or an id from `lab list`.", show_default=False)]
_CARD = "A fighter's name or id, for all his cards, or one card's number from 1."


def _sources(given: list[str] | None) -> list[str]:
    """Commas part ids, but may be in the name of a file."""
    return [one for text in given or () for one in ((text,) if Path(text[:4000]).suffix else listed([text]))]


def _terms(asked: dict[str, Any]) -> "Terms":
    from aarklash.lab.designing import Terms
    from aarklash.packs import find_packs

    check_edition(asked["edition"])
    if not 0 < asked["within"] <= 100:
        raise BadInput(tr("--within {within}: give a percentage", within=asked["within"]))
    if len(bots := {one if ":" in one else one.lower() for one in listed([asked["bot"]])}) != 1:
        raise BadInput(
            tr("--bot {bot}: one bot plays both sides of a study; `simulate` compares two", bot=asked["bot"])
        )
    return Terms(
        edition=asked["edition"],
        bot=bots.pop(),
        games=asked["games"],
        seed=asked["seed"],
        within=asked["within"],
        stops=not asked["fixed"],
        against=_sources(asked.get("against")),
        scenarios=_sources(asked["scenario"]),
        tables=_sources(asked["table"]),
        options=listed(asked["option"]),
        packs=find_packs(asked["packs"] or ()),
    )


def _run(study: "Study", asked: dict[str, Any], path: Path | None = None) -> None:
    from aarklash.cli.lab_running import Outputs, run

    outputs = Outputs(asked["csv"], asked["html"], asked.get("save_army"), asked["as_json"])
    run(study, path or asked["study"], asked["jobs"], asked["scheduler"], outputs, new=path is None)


@lab_app.command()
def matrix(
    armies: Annotated[list[str] | None, typer.Argument(help="Files or ids. By default, the starter armies.")] = None,
    points: Annotated[int | None, typer.Option(min=1, help="The size of those starter armies.")] = None,
    edition: OwnEdition = None,
    scenario: Scenarios = None,
    table: Tables = None,
    option: Options = None,
    packs: Packs = None,
    bot: Bot = "veteran",
    games: Games = 200,
    fixed: Fixed = False,
    within: Within = 5,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    study: StudyFile = None,
    csv: Csv = None,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Play each army against each of the others, over scenarios and tables."""
    asked = dict(locals())
    from aarklash.lab.matrix import design

    _run(design(_sources(armies), _terms(asked), points), asked)


@lab_app.command()
def cards(
    army: ArmySource,
    against: Against = None,
    edition: OwnEdition = None,
    scenario: Scenarios = None,
    table: Tables = None,
    option: Options = None,
    packs: Packs = None,
    bot: Bot = "veteran",
    games: Games = 200,
    fixed: Fixed = False,
    within: Within = 5,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    study: StudyFile = None,
    csv: Csv = None,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Find what each card contributes, by playing the army without it."""
    asked = dict(locals())
    from aarklash.lab.contributions import design

    _run(design(army, _terms(asked)), asked)


@lab_app.command()
def change(
    army: ArmySource,
    card: Annotated[str | None, typer.Option(help=_CARD)] = None,
    edits: Annotated[
        list[str] | None, typer.Option("--set", help="As in att=4, res+=1 or abilities+=Fencer. Repeatable.")
    ] = None,
    into: Annotated[str | None, typer.Option(help="Another version of the army, as a file or an id.")] = None,
    with_pack: Annotated[list[str] | None, typer.Option(help="A rule pack that is the change. Repeatable.")] = None,
    against: Against = None,
    edition: OwnEdition = None,
    scenario: Scenarios = None,
    table: Tables = None,
    option: Options = None,
    packs: Packs = None,
    bot: Bot = "veteran",
    games: Games = 200,
    fixed: Fixed = False,
    within: Within = 5,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    study: StudyFile = None,
    csv: Csv = None,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Measure a change to a card, to the army or to the rules, on paired seeds."""
    asked = dict(locals())
    from aarklash.lab.changes import design
    from aarklash.packs import find_packs

    _run(design(army, _terms(asked), card, listed(edits), into, find_packs(with_pack or ())), asked)


@lab_app.command()
def cost(
    army: ArmySource,
    card: Annotated[str, typer.Option(help=_CARD, show_default=False)],
    against: Against = None,
    edition: OwnEdition = None,
    scenario: Scenarios = None,
    table: Tables = None,
    option: Options = None,
    packs: Packs = None,
    bot: Bot = "veteran",
    games: Games = 400,
    fixed: Fixed = False,
    within: Annotated[float, typer.Option(min=1, max=100, help="How near is clear, in percent of its cost.")] = 25,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    study: StudyFile = None,
    csv: Csv = None,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Find the cost at which a card breaks even with other troops."""
    asked = dict(locals())
    from aarklash.lab.costing import design

    _run(design(army, card, _terms(asked)), asked)


@lab_app.command()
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
    save_army: SaveArmy = None,
    against: Against = None,
    edition: OwnEdition = None,
    scenario: Scenarios = None,
    table: Tables = None,
    option: Options = None,
    packs: Packs = None,
    bot: Bot = "veteran",
    games: Games = 200,
    fixed: Fixed = False,
    within: Within = 5,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    study: StudyFile = None,
    csv: Csv = None,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Look for a strong legal army among the miniatures that you own."""
    asked = dict(locals())
    from aarklash.cards.collection import owned
    from aarklash.lab.searching import design

    if own and anything:
        raise BadInput(tr("give --own or --any, and not both"))
    terms = _terms(asked)
    stock = None if anything else _counts(listed(own), terms) if own else owned()
    effort = {"format": army_format, "candidates": candidates, "generations": generations, "trial": trial}
    _run(design(people, points, stock, terms, **effort), asked)


def _counts(given: tuple[str, ...], terms: "Terms") -> dict[str, int]:
    from aarklash.cards.documents import did_you_mean
    from aarklash.cards.library import fighters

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
def resume(
    study: StudySource,
    games: Annotated[int | None, typer.Option(min=1, max=100_000, help="A higher limit for each.")] = None,
    bot: Annotated[str | None, typer.Option(help="The study's bot again, if it is your own module:Name.")] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    csv: Csv = None,
    html: Html = None,
    save_army: SaveArmy = None,
    edition: SureEdition = None,
    as_json: Json = False,
) -> None:
    """Go on with a study that was stopped, or give it more games."""
    asked = dict(locals())
    from aarklash.bots.own import any_bot
    from aarklash.lab.running import extended
    from aarklash.lab.study import find_study, read_study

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
    _run(extended(found, games or found.games), asked, path)


@lab_app.command()
def report(
    study: StudySource,
    csv: Csv = None,
    html: Html = None,
    save_army: SaveArmy = None,
    edition: SureEdition = None,
    as_json: Json = False,
) -> None:
    """Show what a study has found so far, and play no game."""
    from aarklash.cli.lab_running import Outputs
    from aarklash.lab.study import find_study, read_study

    found, outputs = read_study(path := find_study(study)), Outputs(csv, html, save_army, as_json)
    check_edition(edition, path, [found.edition])
    outputs.check(found, path)
    outputs.give(found, path)


@lab_app.command("list")
def list_studies(edition: OnlyEdition = None, as_json: Json = False) -> None:
    """List the studies in the data folder."""
    from aarklash.lab.kinds import summary
    from aarklash.lab.study import read_study, study_files

    check_edition(edition)
    lines = []
    for key, path in study_files().items():
        try:
            lines.append({"id": key, **summary(read_study(path))})
        except BadInput as error:
            complain(tr("warning: {text}", text=error))
    lines = [one for one in lines if edition in (None, one["edition"])]
    if as_json:
        show_json(lines)
        return
    rows = [[*(one[key] for key in ("id", "title", "edition", "bot", "games", "state"))] for one in lines]
    show_table((tr("Id"), tr("Study"), tr("Edition"), tr("Bot"), tr("Games"), tr("State")), rows)
