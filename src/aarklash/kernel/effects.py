"""Effects: abilities, equipment and states, each a few pieces attached to named hooks."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace


class Until(StrEnum):
    """When a borne effect ends. The end of the round also ends those of a combat."""

    GAME = "game"
    ROUND = "round"
    COMBAT = "combat"
    ACTIVATION = "activation"
    # The end of the activation phase.
    PHASE = "phase"


class Borne(Struct, frozen=True, omit_defaults=True, cache_hash=True, gc=False):
    """An effect on its bearer, with the figure X of "Leadership/X" or of a counter."""

    effect: str
    x: int | float = 0
    until: Until = Until.GAME
    printed: bool = False
    # An X that is a word, as in "Bane/Acheron", or the players' own name for a counter.
    label: str = ""
    # Who put it there, where that matters.
    by: int | None = None
    # A spell or a miracle that the bearer can use, and is not under.
    known: bool = False
    # The effect that grants this one.
    via: str = ""


class Grant(Struct, frozen=True):
    """An effect that comes with another. With an `x` of None, it takes the X of the one that grants it."""

    effect: str
    x: int | None = 0
    label: str = ""
    printed: bool = False
    # For a bearer who has it already: his X rises by `raises`, up to `cap`; or the lower X counts; or nothing changes.
    raises: int = 0
    cap: int = 99
    raises_only_printed: bool = False
    lowers: bool = False

    def over(self, held: Borne, x: float) -> float:
        if self.lowers:
            return min(held.x, x)
        if self.raises_only_printed and not held.printed:
            return held.x
        return max(held.x, min(held.x + self.raises, self.cap))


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
    grants: tuple[str | Grant, ...] = ()
    # Effects that the bearer loses while this one lasts.
    strips: tuple[str, ...] = ()
    # The pieces of whoever knows it, as `pieces` are those of whoever is under it.
    ready: tuple[Piece, ...] = ()
    # What its card says beyond that, in the edition's own terms, and what it costs an army.
    card: Any = None
    cost: int = 0
    # Its X is a word, and with `several` a fighter may have it once for each.
    takes_word: bool = False
    several: bool = False
    # The reconstructed figures that it rests on.
    guesses: tuple[str, ...] = ()
    # Whether the name is printed with "/X", and the X to assume when it is left out.
    takes_x: bool = False
    default_x: int | None = None
    aliases: tuple[str, ...] = ()
    # Given a card that need not print it, the X with which its fighter has it all the same, or None.
    by_right: Any = None
    # Tags of the bearer's other effects that stop working while this one lasts.
    mutes: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    # The kind that the list of rules shows, where that is not the kind that it plays as.
    listed_as: str = ""
    # The fighters that it belongs to, or is reserved for, by every name that they go by.
    bearers: tuple[str, ...] = ()
    # The figures and profiles that the book leaves to a card, and what else of it the book does not give.
    asks: tuple[Any, ...] = ()
    lacks: str = ""
    # Given its bearer's profile, that profile with what it makes count as printed: his Size, his Aspects and the like.
    reprints: Any = None


class Kit:
    """The pieces of everything that one bearer has, by hook."""

    __slots__ = ("auras", "held", "hooked", "hooks", "ids")

    def __init__(self, borne: Iterable[Borne], effects: Mapping[str, Effect]) -> None:
        listed = [one for one in borne if one.effect in effects]
        self.held = held = _with_grants([one for one in listed if not one.known], effects)
        muted = {tag for one in held for tag in effects[one.effect].mutes}
        self.ids = frozenset(one.effect for one in held)
        self.hooks: dict[str, list[tuple[Any, Borne]]] = {}
        self.auras: dict[str, list[tuple[Any, Borne]]] = {}
        working = [one for one in held if muted.isdisjoint(effects[one.effect].tags)]
        pieces = [(piece, one) for one in working for piece in effects[one.effect].pieces]
        pieces += [(piece, one) for one in listed if one.known for piece in effects[one.effect].ready]
        for piece, one in sorted(pieces, key=lambda pair: pair[0].order):
            for hook in piece.hooks():
                (self.auras if piece.radiates else self.hooks).setdefault(hook, []).append((piece, one))
        self.hooked = frozenset(self.hooks)

    def find(self, effect: str) -> Borne | None:
        """An effect as the bearer has it, whether printed or granted."""
        for one in self.held:
            if one.effect == effect:
                return one
        return None


def _with_grants(held: list[Borne], effects: Mapping[str, Effect]) -> list[Borne]:
    stripped = {lost for one in held for lost in effects[one.effect].strips}
    held = [one for one in held if one.effect not in stripped]
    for one in held:  # grows as it goes, for grants that grant
        for entry in effects[one.effect].grants:
            grant = Grant(entry) if isinstance(entry, str) else entry
            if grant.effect not in effects or grant.effect in stripped:
                continue
            x = one.x if grant.x is None else grant.x
            label = grant.label if effects[grant.effect].several else None
            same = [n for n, old in enumerate(held) if old.effect == grant.effect and label in (None, old.label)]
            if not same:
                held.append(Borne(grant.effect, x, printed=grant.printed, label=grant.label, via=one.via or one.effect))
            elif (better := grant.over(held[same[0]], x)) != held[same[0]].x:
                held[same[0]] = replace(held[same[0]], x=better, via=one.via or one.effect)
    return held
