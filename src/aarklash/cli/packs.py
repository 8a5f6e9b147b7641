"""The `pack` commands."""

from pathlib import Path
from typing import Annotated, Any

import typer

from aarklash.cards import DEFAULT_EDITION
from aarklash.cli.options import Edition, Json, OnlyEdition, check_edition
from aarklash.cli.output import show, show_file, show_json, show_table, warn
from aarklash.kernel.language import tr

pack_app = typer.Typer(help="Players' own cards and house rules.", no_args_is_help=True)
Source = Annotated[str, typer.Argument(help="A pack's file, or an id from `pack list`.", show_default=False)]
Language = Annotated[str | None, typer.Option(help="Such as fr, for a pack that has several.")]


def _told(row: dict[str, Any]) -> str:
    return ", ".join(f"{name} {count}" for name, count in row["contents"].items()) or tr("nothing")


@pack_app.command()
def check(pack: Source, as_json: Json = False) -> None:
    """Check a pack in each of its editions. A mistake gives the exit status 2."""
    from aarklash.packs.describing import describe
    from aarklash.packs.sections import checked
    from aarklash.packs.shelf import path_of

    file, warnings = checked(path_of(pack))
    row = describe(file)
    if as_json:
        show_json(row | {"warnings": warnings})
        return
    warn(*warnings)
    show(
        tr(
            "{name} can be played in {names}. It has: {told}.",
            name=row["name"],
            names=", ".join(row["editions"]),
            told=_told(row),
        )
    )


@pack_app.command()
def install(
    file: Annotated[Path, typer.Argument(help="A pack's file.", show_default=False)],
    replace: Annotated[bool, typer.Option("--replace", help="Put it in place of a pack of the same name.")] = False,
    as_json: Json = False,
) -> None:
    """Check a pack, and keep it in the data folder."""
    from aarklash.packs import shelf
    from aarklash.packs.describing import describe
    from aarklash.packs.sections import checked

    found, warnings = checked(file)
    path = shelf.install(found.pack, replace=replace)
    if as_json:
        show_json(describe(found) | {"file": str(path), "warnings": warnings})
        return
    warn(*warnings)
    show(tr("Installed {name}. Choose it for a new game, or give --pack {id}.", name=found.pack.name, id=found.pack.id))


@pack_app.command("list")
def list_packs(edition: OnlyEdition = None, language: Language = None, as_json: Json = False) -> None:
    """List the installed packs."""
    from aarklash.packs.describing import listing

    check_edition(edition)
    rows, errors = listing(edition, language)
    warn(*errors)
    if as_json:
        show_json(rows)
    else:
        lines = [(row["id"], row["name"], ", ".join(row["editions"]), _told(row)) for row in rows]
        show_table((tr("Id"), tr("Name"), tr("Editions"), tr("Holds")), lines)


@pack_app.command()
def remove(pack: Annotated[str, typer.Argument(help="An id from `pack list`.")], as_json: Json = False) -> None:
    """Remove an installed pack. Games that use it keep their own copy."""
    from aarklash.packs import shelf

    gone = shelf.remove(pack)
    if as_json:
        show_json({"removed": gone.id})
    else:
        show(tr("Removed {name}.", name=gone.name))


@pack_app.command("show")
def show_pack(pack: Source) -> None:
    """Print a pack's file, such as the example mists-of-the-fen."""
    from aarklash.packs.files import PackFile
    from aarklash.packs.shelf import path_of

    show_file(PackFile(path_of(pack)).text)


@pack_app.command()
def card(
    name: Annotated[str, typer.Argument(help="An ability, spell, miracle or artefact; or wound-table.")],
    edition: Edition = DEFAULT_EDITION,
) -> None:
    """Print a built-in card as a pack, to start from."""
    from aarklash.editions.lookup import edition_of
    from aarklash.packs.writing import starting_point

    show_file(starting_point(edition_of(edition), name))


@pack_app.command()
def phrases(as_json: Json = False) -> None:
    """List the effects, outcomes, conditions and moments that a card can say."""
    from aarklash.packs.vocabulary import samples

    if as_json:
        show_json(samples())
        return
    for heading, some in samples().items():
        show("\n  ".join((f"{heading.capitalize()}:", *some)))


@pack_app.command()
def schema(as_json: Json = False) -> None:
    """Print the JSON Schema of a pack, for an editor."""
    from aarklash.packs.schema import schema as made

    show_json(made(), indent=None if as_json else 2)
