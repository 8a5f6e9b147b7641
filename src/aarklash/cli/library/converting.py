"""The `library convert` command."""

from typing import Annotated

import typer

from aarklash.cli.options import Json
from aarklash.cli.output import show, show_json
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr


def convert(
    cards: Annotated[list[str], typer.Argument(help="Ids from `library list`.", show_default=False)],
    edition: Annotated[
        str, typer.Option("--edition", "--to", help="The edition to field them in.", show_default=False)
    ],
    as_json: Json = False,
) -> None:
    """Show cards as another edition fields them, and what was changed, assumed or not carried over."""
    from msgspec import to_builtins

    from aarklash.cards import library
    from aarklash.cards.army_files import profile_as_data
    from aarklash.cards.cells import cells_of
    from aarklash.cards.stat_lines import as_line, label
    from aarklash.editions.lookup import edition_of, ruleset_for
    from aarklash.kernel.hints import did_you_mean

    target, fighters, extras = edition_of(ruleset_for(edition)), library.fighters(), library.extras()
    converter, words = target.converter, target.words()
    for key in cards:
        if key not in fighters and key not in extras:
            raise BadInput(
                tr(
                    "{key}: no such id in `aarklash library list`{hint}",
                    key=key,
                    hint=did_you_mean(key, [*fighters, *extras]),
                )
            )
    done = {
        key: converter.convert(fighters[key]) if key in fighters else converter.convert_extra(extras[key])
        for key in cards
    }
    if as_json:
        show_json(
            [
                {"id": key, **to_builtins(one), "card": one.card and profile_as_data(one.card)}
                for key, one in done.items()
            ]
        )
        return
    for one in done.values():
        show(as_line(cells_of(one.card) | {"name": label(one.name)}) if one.card else one.name)
        for note in one.notes:
            show(f"  {words.word(f'conversion-kind.{note.kind}')}: {note.message}")
        if not one.notes:
            show(f"  {words.word('conversion.as-it-is')}")
