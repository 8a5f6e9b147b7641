"""The options and arguments that several commands take."""

from collections.abc import Iterable
from typing import Annotated

import typer

from aarklash.kernel.errors import BadInput

Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Edition = Annotated[str, typer.Option(help="An id from `rules editions`.")]
OnlyEdition = Annotated[str | None, typer.Option(help="An id from `rules editions`. Show only what belongs to it.")]
SureEdition = Annotated[str | None, typer.Option(help="An id from `rules editions`. Refuse what is of another.")]
OwnEdition = Annotated[str | None, typer.Option(help="An id from `rules editions`. By default, the army's own.")]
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
        raise BadInput(f"{what}: written for {' and '.join(others)}, but --edition is {edition}")
