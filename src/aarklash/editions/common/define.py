"""Shorthand for defining effects."""

from typing import Any

from aarklash.cards.profiles import slug
from aarklash.kernel.effects import Effect, Piece


def effect(kind: str, group: str, name: str, summary: str, *pieces: Piece, **more: Any) -> Effect:
    """A name that ends in "/X" takes a figure. The id is the name's slug unless one is given. Chapter 0 is none."""
    bare = name.removesuffix("/X")
    fields: dict[str, Any] = {"id": slug(bare), "chapter": 0, "takes_x": bare != name, **more}
    return Effect(kind=kind, group=group, name=bare, summary=summary, pieces=pieces, **fields)


def passive(name: str, summary: str, *pieces: Piece, **more: Any) -> Effect:
    return effect("ability", "passive", name, summary, *pieces, **more)


def active(name: str, summary: str, *pieces: Piece, **more: Any) -> Effect:
    """An ability that a fighter in rout cannot use."""
    return effect("ability", "active", name, summary, *pieces, **{"tags": ("active",), **more})


def mark(name: str, summary: str, *pieces: Piece, **more: Any) -> Effect:
    """What an ability leaves on a fighter for a while. It shows on his card, and not in the list of rules."""
    return effect("mark", "", name, summary, *pieces, **more)
