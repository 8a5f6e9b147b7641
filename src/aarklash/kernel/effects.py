"""Effects: abilities, equipment and states, each a few pieces attached to named hooks."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, ClassVar

from msgspec import Struct


class Until(StrEnum):
    """When a borne effect ends. The end of the round also ends those of a combat."""

    GAME = "game"
    ROUND = "round"
    COMBAT = "combat"
    ACTIVATION = "activation"


class Borne(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """An effect on its bearer, with the figure X of "Leadership/X" or of a counter."""

    effect: str
    x: int | float = 0
    until: Until = Until.GAME
    printed: bool = False
    # The players' own name for a counter.
    label: str = ""


class Piece(Struct, frozen=True, kw_only=True, tag_field="piece", tag=True):
    """One part of an effect's behaviour. On a hook, pieces of a lower `order` come first."""

    order: ClassVar[int] = 0
    # An aura's piece applies to others than its bearer.
    radiates: ClassVar[bool] = False

    def hooks(self) -> tuple[str, ...]:
        raise NotImplementedError


class Effect(Struct, frozen=True, kw_only=True):
    id: str
    kind: str
    name: str
    summary: str
    chapter: int
    group: str = ""
    pieces: tuple[Piece, ...] = ()
    grants: tuple[str, ...] = ()
    # Whether the name is printed with "/X", and the X to assume when it is left out.
    takes_x: bool = False
    default_x: int | None = None
    aliases: tuple[str, ...] = ()
    # Tags of the bearer's other effects that stop working while this one lasts.
    mutes: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()


class Kit:
    """The pieces of everything that one bearer has, by hook."""

    __slots__ = ("auras", "hooks", "ids")

    def __init__(self, borne: Iterable[Borne], effects: Mapping[str, Effect]) -> None:
        held = [one for one in borne if one.effect in effects]
        for one in held:  # grows as it goes, for grants that grant
            known = {other.effect for other in held}
            held += [Borne(granted) for granted in effects[one.effect].grants if granted in effects.keys() - known]
        muted = {tag for one in held for tag in effects[one.effect].mutes}
        self.ids = frozenset(one.effect for one in held)
        self.hooks: dict[str, list[tuple[Any, Borne]]] = {}
        self.auras: dict[str, list[tuple[Any, Borne]]] = {}
        working = [one for one in held if muted.isdisjoint(effects[one.effect].tags)]
        pieces = [(piece, one) for one in working for piece in effects[one.effect].pieces]
        for piece, one in sorted(pieces, key=lambda pair: pair[0].order):
            for hook in piece.hooks():
                (self.auras if piece.radiates else self.hooks).setdefault(hook, []).append((piece, one))
