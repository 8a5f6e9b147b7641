"""The options and arguments that several commands take."""

from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Edition = Annotated[str, typer.Option(help="An id from `rules editions`.")]
OwnEdition = Annotated[str | None, typer.Option(help="An id from `rules editions`. By default, the army's own.")]
ArmySource = Annotated[str, typer.Argument(help="An army file, or an id from `army list`.", show_default=False)]


def listed(given: list[str] | None) -> tuple[str, ...]:
    """The values of an option that may be repeated, or given once with commas."""
    return tuple(one.strip() for text in given or () for one in text.split(",") if one.strip())
