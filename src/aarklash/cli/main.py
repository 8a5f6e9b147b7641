"""The `aarklash` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from aarklash.cards import DEFAULT_EDITION
from aarklash.cli import languages
from aarklash.cli.armies import army_app
from aarklash.cli.backups import backup, restore
from aarklash.cli.lab import lab_app
from aarklash.cli.library import library_app
from aarklash.cli.matchup import matchup
from aarklash.cli.odds import odds_app
from aarklash.cli.odds_units import clash, fire
from aarklash.cli.options import (
    ArmySource,
    Edition,
    Json,
    OnlyEdition,
    OwnEdition,
    Packs,
    SureEdition,
    check_edition,
    listed,
    ruleset_of,
)
from aarklash.cli.output import complain, show, show_json, show_table
from aarklash.cli.packs import pack_app
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import ENGLISH, language, reading_in, tr, translated
from aarklash.kernel.naming import named

app = typer.Typer(help="Play Confrontation.", no_args_is_help=True, add_completion=False, rich_markup_mode=None)
rules_app = typer.Typer(help="The rules that the table enforces.", no_args_is_help=True)
app.command()(backup)
app.command()(restore)
app.add_typer(army_app, name="army")
app.add_typer(lab_app, name="lab")
app.add_typer(library_app, name="library")
odds_app.command()(matchup)
odds_app.command()(fire)
odds_app.command()(clash)
app.add_typer(odds_app, name="odds")
app.add_typer(pack_app, name="pack")
app.add_typer(rules_app, name="rules")


@app.callback()
def _everywhere(
    lang: Annotated[str | None, typer.Option(help="en or fr, with any command. By default, as LANG says.")] = None,
) -> None:
    pass  # `main` takes the option, so that it holds for help and for usage errors too.


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    public_url: Annotated[str | None, typer.Option(help="The address of a reverse proxy in front of it.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    edition: Annotated[str | None, typer.Option(help="The edition that the host's link opens on.")] = None,
    as_json: Json = False,
) -> None:
    """Open the table in a browser."""
    from aarklash.web.server import Addresses, run

    def announce(addresses: Addresses) -> None:
        if as_json:
            show_json(addresses._asdict())
        else:
            show(tr("Aarklash is at {host_url}", host_url=addresses.host_url))
            show(tr("That link makes you the host, so keep it to yourself. Ctrl-C stops the server."))
            if addresses.share_url:
                show(tr("The address to share is {share_url}", share_url=addresses.share_url))
        sys.stdout.flush()

    check_edition(edition)
    run(host, port, public_url, announce, open_browser=not no_browser, edition=edition)


@app.command()
def simulate(
    a: ArmySource,
    b: ArmySource,
    edition: OwnEdition = None,
    scenario: Annotated[str | None, typer.Option(help="An id from `rules editions`, or a file.")] = None,
    table: Annotated[str | None, typer.Option(help="An id from `rules editions`, or a file.")] = None,
    option: Annotated[
        list[str] | None, typer.Option(help="An optional rule, a preset or a deployment. Repeatable.")
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=10_000_000)] = 20,
    seed: Annotated[int | None, typer.Option(min=0, max=2**128, help="The first game's seed.")] = None,
    bots: Annotated[
        str, typer.Option(help="Who plays A and B: beginner, regular, veteran, champion or random.")
    ] = "veteran,veteran",
    jobs: Annotated[int, typer.Option(min=1, max=256, help="Processes to play in.")] = 1,
    scheduler: Annotated[str | None, typer.Option(help="A Dask scheduler's address, to play on its workers.")] = None,
    save: Annotated[Path | None, typer.Option(help="A folder to write each game to.")] = None,
    packs: Packs = None,
    as_json: Json = False,
) -> None:
    """Let bots play two armies against each other."""
    from aarklash.cli.simulate import report, series_of

    series = series_of((a, b), bots, edition, scenario, table, save, listed(option), packs)
    report(series, games, seed, jobs, scheduler, as_json=as_json)


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A saved game.", show_default=False)],
    log: Annotated[bool, typer.Option("--log", help="Tell the whole game.")] = False,
    edition: SureEdition = None,
    as_json: Json = False,
) -> None:
    """Play a saved game's answers again, and check that today's rules agree."""
    from aarklash.game import replay as replay_file

    result, rounds, diverged_at, game = replay_file(file)
    check_edition(edition, file, [army.edition for army in game.view(None).setup.armies])
    story = [game.say(event) for event in game.events()] if log else []
    winner = result.winner if result else None
    if as_json:
        facts = {"winner": winner, "rounds": rounds, "verified": diverged_at is None, "finished": result is not None}
        diverged = {} if diverged_at is None else {"diverged_at": diverged_at}
        show_json({**facts, **diverged, **({"log": story} if log else {})})
        return
    for line in story:
        show(line)
    if result is None:
        show(tr("Unfinished, in round {rounds}.", rounds=rounds))
    elif winner is None:
        show(tr("A draw after {rounds} rounds.", rounds=rounds))
    else:
        show(
            tr(
                "{name} (seat {winner}) won after {rounds} rounds.",
                name=named(game.view(None).setup.armies[winner].name),
                winner=winner,
                rounds=rounds,
            )
        )
    show(
        tr("Verified.")
        if diverged_at is None
        else tr("Today's rules play it differently from answer {diverged_at} on.", diverged_at=diverged_at)
    )


@rules_app.command("list")
def list_rules(
    context: typer.Context, edition: Edition = DEFAULT_EDITION, as_json: Json = False, packs: Packs = None
) -> None:
    """List the abilities, equipment, states, scenarios and adventures that work."""
    from aarklash.editions.lookup import edition_of
    from aarklash.packs.adventures import provided

    rules = ruleset_of(edition, packs)
    known = {**provided(edition), **rules.effects}
    effects = [effect for effect in known.values() if effect.kind not in ("mark", "untold")]
    words = edition_of(rules).wording
    # Scripts match these names, so only --lang changes them.
    as_it_is = as_json and not context.obj
    rows = [
        {
            "kind": effect.listed_as or effect.kind,
            "name": effect.name if as_it_is else words.get(f"effect.{effect.id}") or translated(effect.name),
            "group": effect.group,
            "summary": words.own(effect.summary) or translated(effect.summary),
        }
        for effect in sorted(effects, key=lambda effect: (effect.listed_as or effect.kind, effect.name))
    ]
    if as_json:
        show_json(rows)
    else:
        show_table(
            (tr("Kind"), tr("Name"), tr("Summary")), [(row["kind"], row["name"], row["summary"]) for row in rows]
        )


@rules_app.command("editions")
def list_editions(as_json: Json = False, edition: OnlyEdition = None) -> None:
    """List the editions, with the scenarios, tables and options of each."""
    from aarklash.editions.lookup import edition_of, editions, ruleset_for

    check_edition(edition)
    rows: list[dict[str, Any]] = []
    for key, name in editions().items():
        if edition not in (None, key):
            continue
        rules = edition_of(ruleset_for(key))
        scenarios = sorted(rules.scenarios(own=True), key=lambda one: one != rules.default_scenario)
        tables = sorted(rules.tables(own=True), key=lambda one: one != rules.default_table)
        options = [one.id for one in rules.options()]
        rows.append({"id": key, "name": name, "scenarios": scenarios, "tables": tables, "options": options})
    if as_json:
        show_json(rows)
        return
    for row in rows:
        show(f"{row['id']}: {row['name']}")
        for field, heading in (("scenarios", tr("scenarios")), ("tables", tr("tables")), ("options", tr("options"))):
            show("  " + tr("{heading}: ", heading=heading) + (", ".join(row[field]) or tr("none")))


@rules_app.command("compare")
def compare_rule(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="An ability, a state or a core rule.", show_default=False)],
    as_json: Json = False,
    edition: Annotated[list[str] | None, typer.Option(help="Compare only these editions. Repeatable.")] = None,
) -> None:
    """Show what each edition says of a rule."""
    from aarklash.editions.comparing import compare
    from aarklash.editions.lookup import editions
    from aarklash.editions.translating import row_for_reader

    for key in listed(edition):
        check_edition(key)
    shown = {key: title for key, title in editions().items() if not edition or key in listed(edition)}
    rows = [
        row | {"entries": {key: one for key, one in row["entries"].items() if key in shown}} for row in compare(name)
    ]
    lacking = {"name": "-", "text": tr("It has no such rule.")}
    if as_json:
        show_json(list(map(row_for_reader, rows)) if context.obj else rows)
        return
    for row in map(row_for_reader, rows):
        entries = {title: row["entries"].get(key, lacking) for key, title in shown.items()}
        show_table(
            (tr("Edition"), tr("Name"), tr("Rule")), [(key, one["name"], one["text"]) for key, one in entries.items()]
        )


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A name that the terminal cannot show must not stop the command.
        getattr(stream, "reconfigure", lambda errors: None)(errors="replace")
    arguments = sys.argv[1:]
    with ExitStack() as stack:
        stack.enter_context(reading_in(languages.of_the_system()))
        try:
            if asked := languages.taken_from(arguments):
                stack.enter_context(reading_in(asked))
            if language() == ENGLISH:
                app(arguments if asked else None, prog_name="aarklash", obj=asked)
            else:
                languages.run_translated(app, arguments, prog_name="aarklash", obj=asked)
        except BadInput as error:
            complain(tr("error: {error}", error=error))
            sys.exit(2)
