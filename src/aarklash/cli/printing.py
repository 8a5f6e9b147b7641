"""The `army print` command."""

import typer


def register(army_app: typer.Typer) -> None:
    """Add these commands to `army`."""
