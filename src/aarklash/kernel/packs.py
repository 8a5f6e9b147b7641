"""A rule pack, as games, records and workers carry it."""

from typing import Annotated

from msgspec import Meta, Struct

MOST_PACKS = 8


class Pack(Struct, frozen=True, cache_hash=True):
    """Plain, hashable data. `text` is its TOML, which is checked again whenever a ruleset is made of it."""

    id: str
    name: str
    text: str


Packs = Annotated[tuple[Pack, ...], Meta(max_length=MOST_PACKS)]
