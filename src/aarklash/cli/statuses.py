"""How a command ends."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from aarklash.cli.output import complain
from aarklash.kernel.language import tr

ILLEGAL, UNUSABLE, GAME_FAILED, INTERRUPTED = 1, 2, 3, 130


@contextmanager
def failing_games() -> Iterator[None]:
    from aarklash.lab.jobs import GameFailed

    try:
        yield
    except GameFailed as error:
        complain(tr("error: {error}", error=error))
        raise typer.Exit(GAME_FAILED) from None
