"""The `replay` command."""

from pathlib import Path
from typing import Annotated

import typer

from aarklash.cli.options import Json, SureEdition, check_edition
from aarklash.cli.output import show, show_json
from aarklash.kernel.language import tr
from aarklash.kernel.naming import named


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
        show(tr("A draw after {rounds} {rounds:round|rounds}.", rounds=rounds))
    else:
        show(
            tr(
                "{name} (seat {winner}) won after {rounds} {rounds:round|rounds}.",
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
