"""The options and arguments that several commands take."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

if TYPE_CHECKING:
    from aarklash.cards.armies import Army
    from aarklash.kernel.edition import Ruleset

Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Edition = Annotated[str, typer.Option(help="An id from `rules editions`.")]
OnlyEdition = Annotated[str | None, typer.Option(help="An id from `rules editions`. Show only what belongs to it.")]
SureEdition = Annotated[str | None, typer.Option(help="An id from `rules editions`. Refuse what is of another.")]
OwnEdition = Annotated[str | None, typer.Option(help="An id from `rules editions`. By default, the army's own.")]
Packs = Annotated[
    list[str] | None, typer.Option("--pack", help="A rule pack: an id from `pack list`, or a file. Repeatable.")
]
ArmySource = Annotated[str, typer.Argument(help="An army file, or an id from `army list`.", show_default=False)]


def listed(given: list[str] | None) -> tuple[str, ...]:
    """The values of an option that may be repeated, or given once with commas."""
    return tuple(one.strip() for text in given or () for one in text.split(",") if one.strip())


def check_edition(edition: str | None, what: object = "", found: Iterable[str] = ()) -> None:
    """An edition that is given must exist, and be the only one `found` in `what`."""
    if edition is None:
        return
    from aarklash.editions.lookup import ruleset_for

    ruleset_for(edition)
    if others := sorted(set(found) - {edition}):
        raise BadInput(
            tr(
                "{what}: written for {names}, but --edition is {edition}",
                what=what,
                names=tr(" and ").join(others),
                edition=edition,
            )
        )


def ruleset_of(edition: str, packs: list[str] | None) -> "Ruleset":
    from aarklash.packs import find_packs, ruleset_with

    return ruleset_with(edition, find_packs(packs or ()))


def army_of(source: str, packs: list[str] | None) -> "Army":
    from aarklash.packs import army_with, find_packs

    return army_with(source, find_packs(packs or ()))
