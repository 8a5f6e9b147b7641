"""The commands that check and fill an army: `check`, `complete` and `random`."""

import typer


def register(army_app: typer.Typer) -> None:
    """Add these commands to `army`."""
