"""The options and arguments that several commands take."""

from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Edition = Annotated[str, typer.Option(help="The edition's id.")]
ArmySource = Annotated[str, typer.Argument(help="An army file, or an id from `army list`.", show_default=False)]
