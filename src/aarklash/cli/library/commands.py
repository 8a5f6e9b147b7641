"""The `library` commands."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from aarklash.cards import DEFAULT_EDITION
from aarklash.cli.library.converting import convert
from aarklash.cli.options import Json, OnlyEdition, SureEdition, check_edition
from aarklash.cli.output import complain, show, show_json, show_table, warn
from aarklash.kernel.language import tr
from aarklash.kernel.naming import named, term

library_app = typer.Typer(help="Import and browse cards.", no_args_is_help=True)
Source = Annotated[str, typer.Argument(help="An id from `library sources`.", show_default=False)]
# Of a report that is over twice as long.
_FIRST_LINES = 5


class Costs(StrEnum):
    PRINTED = "printed"
    OTHER = "other"


@library_app.command("import")
def import_cards(
    path: Annotated[Path, typer.Argument(help="A file, a folder or a zip; - for pasted text.", show_default=False)],
    costs: Annotated[Costs | None, typer.Option(help="Which of a source's two costings to use.")] = None,
    every_warning: Annotated[bool, typer.Option("--warnings", help="Print every warning and skipped entry.")] = False,
    edition: Annotated[str, typer.Option(help="The edition of the cards and lists that name none.")] = DEFAULT_EDITION,
    as_json: Json = False,
) -> None:
    """Import cards or an army: the Confédé's database, BattleScribe, a spreadsheet, TOML or text."""
    from aarklash.cards.importers import intake, texts
    from aarklash.editions.lookup import knowledge_for
    from aarklash.kernel.files import decode_text

    if str(path) == "-":
        text = decode_text(sys.stdin.buffer.read(texts.MOST_BYTES + 1), tr("pasted text"), texts.MOST_BYTES)
        report = intake.import_text(text, knowledge_for(edition))
    else:
        report = intake.import_path(path, knowledge_for(edition), costs)
    if as_json:
        show_json(report.as_data())
        return
    if report.sources:
        tally = tr(
            "{added} new, {changed} changed, {unchanged} unchanged",
            added=report.added,
            changed=report.changed,
            unchanged=report.unchanged,
        )
        show(
            tr(
                "Imported into {names}. Fighters: {imported} ({tally}).",
                names=", ".join(report.sources),
                imported=report.imported,
                tally=tally,
            )
        )
    if report.extras:
        show(tr("Spells, miracles, artefacts and capacities: {extras}.", extras=report.extras))
    for key in report.armies:
        show(tr("The army is saved as {key}.", key=key))
    if report.skipped:
        show(tr("Skipped: {count}.", count=len(report.skipped)))
    if report.changed:
        show(tr("Saved armies keep their own copies. `army diff ARMY` shows what differs."))
    skipped = [f"{name}: {reason}" for name, reason in report.skipped]
    for kind, lines in ((tr("skipped"), skipped), (tr("warning"), report.warnings)):
        shown = lines if every_warning or len(lines) <= 2 * _FIRST_LINES else lines[:_FIRST_LINES]
        for line in shown:
            complain(tr("{name}: {text}", name=kind, text=line))
        if left := len(lines) - len(shown):
            complain(
                tr(
                    "{kind}: and {left} more. To read them, import it again with --warnings: nothing is added twice.",
                    kind=kind,
                    left=left,
                )
            )


@library_app.command("list")
def list_cards(
    search: Annotated[str, typer.Option(help="A part of the name or of the id.")] = "",
    people: Annotated[str, typer.Option(help="Only this people.")] = "",
    rank: Annotated[str, typer.Option(help="Only this rank.")] = "",
    ability: Annotated[str, typer.Option(help="Only cards with this ability or equipment.")] = "",
    source: Annotated[str, typer.Option(help="Only this source.")] = "",
    edition: Annotated[str, typer.Option(help="Only the fighters written for this edition.")] = "",
    min_cost: Annotated[int, typer.Option(min=0, help="In A.P.")] = 0,
    max_cost: Annotated[int | None, typer.Option(min=0, help="In A.P.")] = None,
    extras: Annotated[bool, typer.Option("--extras", help="List spells, artefacts and so on instead.")] = False,
    as_json: Json = False,
) -> None:
    """List the fighters: the starter cards, and those that you have imported or made."""
    from aarklash.cards import shelves
    from aarklash.cards.browsing import Wanted

    check_edition(edition or None)
    warn(*shelves.shelves()[1])
    wanted = Wanted(search, people, rank, ability, source, edition, min_cost, max_cost)
    rows = wanted.extras() if extras else wanted.fighters()
    if as_json:
        show_json(rows)
    elif not rows:
        show(tr("No card matches."))
    else:
        keys = ("kind",) if extras else ("people", "rank")
        table = [
            [row["id"], named(row["name"]), *(term(row[key], row[key]) for key in keys), row.get("cost", "-")]
            for row in rows
        ]
        headings = (tr("Kind"),) if extras else (tr("People"), tr("Rank"))
        show_table((tr("Id"), tr("Name"), *headings, tr("A.P.")), table)


def _check_source(source: str, edition: str | None) -> None:
    """A source is changed as a whole, so every fighter in it must be of the edition."""
    from aarklash.cards import shelves
    from aarklash.cards.profiles import slug

    shelf = None if edition is None else shelves.shelf(slug(source))
    check_edition(edition, source, [one.edition or DEFAULT_EDITION for one in shelf.fighters.values()] if shelf else ())


@library_app.command("sources")
def list_sources(as_json: Json = False, edition: OnlyEdition = None) -> None:
    """List where the library's cards come from."""
    from aarklash.cards import library, shelves

    check_edition(edition)
    found, errors = shelves.shelves()
    warn(*errors)
    starter = shelves.Shelf(source=shelves.STARTER, title=tr("Starter cards"), fighters=library.starter_fighters())
    rows = [
        {"source": one.source, "title": one.title, "fighters": count, "extras": len(one.extras)}
        | {"costs": "other" if one.other_costs else "printed"}
        for one in (starter, *found)
        if (count := sum(edition in (None, card.edition or DEFAULT_EDITION) for card in one.fighters.values()))
        or edition is None
    ]
    if as_json:
        show_json(rows)
    else:
        show_table(
            (tr("Source"), tr("Title"), tr("Fighters"), tr("Other cards"), tr("Costs")),
            [list(row.values()) for row in rows],
        )


@library_app.command("costs")
def choose_costs(source: Source, costs: Costs, as_json: Json = False, edition: SureEdition = None) -> None:
    """Choose between a source's printed costs and its other ones."""
    from aarklash.cards import shelves

    _check_source(source, edition)
    shelves.choose_costs(source, costs)
    if as_json:
        show_json({"source": source, "costs": costs})
    else:
        show(
            tr(
                "{source} now uses its {costs} costs. Saved armies keep theirs until `army diff ARMY --update`.",
                source=source,
                costs=costs,
            )
        )


@library_app.command("remove")
def remove_source(source: Source, as_json: Json = False, edition: SureEdition = None) -> None:
    """Remove a source's cards. Saved armies keep their own copies."""
    from aarklash.cards import shelves

    _check_source(source, edition)
    shelves.remove(source)
    if as_json:
        show_json({"removed": source})
    else:
        show(tr("Removed {source}. Saved armies keep their own copies of its cards.", source=source))


@library_app.command("template")
def write_template(
    file: Annotated[Path, typer.Argument(help="A new .csv or .xlsx file.", show_default=False)],
    as_json: Json = False,
    edition: Annotated[str | None, typer.Option(help="Add a column that marks the cards as this edition's.")] = None,
) -> None:
    """Write a spreadsheet to fill in with your own cards."""
    from aarklash.cards.templates import template
    from aarklash.kernel.errors import BadInput
    from aarklash.kernel.files import write_whole

    check_edition(edition)
    if os.path.lexists(file):
        raise BadInput(tr("{file}: already exists; choose another name", file=file))
    try:
        data = template(file.suffix, edition)
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from None
    write_whole(file, data)
    if as_json:
        show_json({"file": str(file)})
    else:
        show(
            tr(
                "Wrote {file}. Put your cards in place of its examples, then run `aarklash library import` on it.",
                file=file,
            )
        )


library_app.command("convert")(convert)
