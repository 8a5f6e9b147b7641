"""The `army` commands."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from aarklash.cards import DEFAULT_EDITION
from aarklash.cli.army import checking, printing
from aarklash.cli.options import ArmySource, Edition, Json, OwnEdition, SureEdition, check_edition
from aarklash.cli.output import show, show_file, show_json, show_table, warn
from aarklash.kernel.language import tr
from aarklash.kernel.naming import named, term

army_app = typer.Typer(help="List, check, print and share armies.", no_args_is_help=True)


class Form(StrEnum):
    TOML = "toml"
    TEXT = "text"
    CSV = "csv"


@army_app.command("list")
def list_armies(edition: Edition = DEFAULT_EDITION, as_json: Json = False) -> None:
    """List the starter armies, and those in your data folder."""
    from aarklash.cards.library import armies
    from aarklash.editions.lookup import edition_of, ruleset_for

    rules = edition_of(ruleset_for(edition))
    found, errors = armies()
    warn(*errors)
    rows = [
        {"id": key, "name": army.name, "people": army.people, "cost": rules.cost(army)}
        for key, army in found.items()
        if army.edition == edition
    ]
    if as_json:
        show_json(rows)
    else:
        lines = [
            (key, named(one.name), term(one.people, one.people), rules.cost(one))
            for key, one in found.items()
            if one.edition == edition
        ]
        show_table((tr("Id"), tr("Name"), tr("People"), tr("A.P.")), lines)


@army_app.command("export")
def export_army(
    army: ArmySource,
    form: Annotated[
        Form | None, typer.Option("--as", case_sensitive=False, help="By default, as --out ends, or else toml.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="The file to write. By default it is printed.")] = None,
    as_json: Json = False,
    edition: OwnEdition = None,
) -> None:
    """Write an army with all its cards, in a form that `library import` reads back."""
    from msgspec.structs import replace

    from aarklash.cards.exports import SUFFIXES, export
    from aarklash.cards.library import load_army
    from aarklash.editions.lookup import edition_of, ruleset_for
    from aarklash.kernel.files import write_whole

    found = load_army(army)
    found = replace(found, edition=edition or found.edition)
    chosen = form or next((key for key, suffix in SUFFIXES.items() if out and out.suffix.lower() == suffix), "toml")
    text = export(found, chosen, edition_of(ruleset_for(found.edition)).cost)
    if out:
        write_whole(out, text.encode())
    if as_json:
        show_json({"as": chosen, "file": out and str(out), "text": text})
    elif out:
        show(tr("Wrote {out}", out=out))
    else:
        show_file(text)


@army_app.command("diff")
def diff_army(
    army: ArmySource,
    update: Annotated[bool, typer.Option("--update", help="Take the library's cards in place of the copies.")] = False,
    as_json: Json = False,
    edition: SureEdition = None,
) -> None:
    """Show how an army's own copies of its cards differ from the library's."""
    from aarklash.cards import library, updates
    from aarklash.kernel.documents import Document

    check_edition(edition, army, [library.load_army(army).edition])
    path = library.army_files().get(army) or Path(army)
    found = updates.changes(Document(path).data, path)
    if update and found:
        updates.update_file(path)
    if as_json:
        show_json({"changes": [one._asdict() for one in found], "updated": bool(update and found)})
    elif not found:
        show(tr("No card differs from the library's."))
    else:
        rows = [(one.name, one.field, _shown(one.saved), _shown(one.library)) for one in found]
        show_table((tr("Card"), tr("Field"), tr("In the army"), tr("In the library")), rows)
        show(
            tr("Updated {path}", path=path)
            if update
            else tr("The army keeps its own. Add --update to take the library's.")
        )


def _shown(value: Any) -> str:
    if isinstance(value, list | dict):
        return ", ".join(map(_shown, value.values() if isinstance(value, dict) else value))
    return "-" if value is None else str(value)


for _command in (checking.check, checking.rules, checking.complete, checking.random):
    army_app.command()(_command)
army_app.command("print")(printing.print_to_file)
