"""A table for the odds, whose kits and layout note what a rule asks of them."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Set
from typing import Any

from msgspec.structs import replace

from aarklash.editions.questions import Facts, Lens
from aarklash.editions.skirmish.ground.layout import Layout
from aarklash.editions.skirmish.hearing import EVERYTHING
from aarklash.editions.skirmish.state import Combat, Fighter, Hand
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Kit, Until

_Read = Callable[[Hashable], Any]
# All that a table is known to keep. One that keeps more is made anew for each position, which is slower.
_KEPT = {
    "edition",
    "ruleset",
    "setup",
    "state",
    "log",
    "apart",
    "terrain",
    "layout",
    "aura_hooks",
    "_kits",
    "_depth",
    "heard",
    "_sides",
}


class _Pieces(list[tuple[Any, Borne]]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple([borne for _, borne in self]))


class _Auras(dict[str, list[tuple[Any, Borne]]]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


class _Hooks(Mapping[str, Any]):
    """A kit's `hooks`. Asking for one reads that one alone, and going through them reads which there are."""

    def __init__(self, read: _Read, rest: _Read) -> None:
        self.get = self._read = read  # type: ignore[method-assign, assignment]
        self._rest = rest

    def __contains__(self, hook: object) -> bool:
        return self._read(hook) is not None

    def __getitem__(self, hook: str) -> Any:
        if (pieces := self._read(hook)) is None:
            raise KeyError(hook)
        return pieces

    def __iter__(self) -> Iterator[str]:
        yield from self._rest("hooks")

    def __len__(self) -> int:
        return len(self._rest("hooks"))


class _Ids(Set[str]):
    """A kit's `ids`, read in the same way."""

    _from_iterable = frozenset

    def __init__(self, read: _Read, rest: _Read) -> None:
        self._read, self._rest = read, rest

    def __contains__(self, effect: object) -> bool:
        return self._read(effect) is not None

    def __iter__(self) -> Iterator[str]:
        yield from self._rest("ids")

    def __len__(self) -> int:
        return len(self._rest("ids"))


class _WatchedKit:
    __slots__ = ("_rest", "hooks", "ids")

    def __init__(self, hooks: _Read, ids: _Read, rest: _Read) -> None:
        self.hooks, self.ids, self._rest = _Hooks(hooks, rest), _Ids(ids, rest), rest

    @property
    def auras(self) -> Any:
        return self._rest("auras")

    @property
    def held(self) -> Any:
        return self._rest("held")

    find = Kit.find


class TableLens(Lens):
    """Each hook of a kit is a fact of its own, so a Damage roll does not depend on an effect that alters only ATT."""

    records = (Fighter, Combat, Hand)

    def __init__(self, board: Callable[[Any], Any], reader: Callable[[Hashable], Callable[[Hashable], Any]]) -> None:
        super().__init__(board, reader)
        self._table, self._auras = reader("table"), reader("auras")
        self._hooks_shown: Set[str] | None = None
        self._kits: list[Any] = []
        self._layouts: list[Layout] = []
        self._numbers: dict[Hashable, int] = {}
        self._shown: Layout | None = None
        self._of_kits: dict[tuple[int, Kit], Facts] = {}

    def facts(self, board: Table) -> Facts:
        facts: Facts = {}
        if not vars(board).keys() <= _KEPT:
            return facts
        if (layout := board.layout) is not self._shown:
            number = self._numbers.setdefault((*layout.boxes, *layout.airborne.items()), len(self._layouts))
            self._layouts += [layout] * (number == len(self._layouts))
            facts["table"] = {"layout": number}
        if board.aura_hooks is not self._hooks_shown:
            facts["auras"] = {"hooks": frozenset(board.aura_hooks)}
        for fighter, kit in enumerate(board._kits):
            if type(kit) is Kit:
                facts |= self._of_kits.get((fighter, kit)) or self._of_kit(fighter, kit)
        return facts

    def _of_kit(self, fighter: int, kit: Kit) -> Facts:
        while len(self._kits) <= fighter:
            hooks, ids, rest = (self.reader((len(self._kits), name)) for name in ("hooks", "ids", "rest"))
            self._kits.append(_WatchedKit(hooks, ids, rest))
        self._of_kits[fighter, kit] = {
            (fighter, "hooks"): {hook: _Pieces(pieces) for hook, pieces in kit.hooks.items()},
            (fighter, "ids"): dict.fromkeys(sorted(kit.ids), True),
            (fighter, "rest"): {
                "auras": _Auras(kit.auras),
                "held": tuple(kit.held),
                "hooks": tuple(kit.hooks),
                "ids": kit.ids,
            },
        }
        return self._of_kits[fighter, kit]

    def unsettle(self, board: Table) -> None:
        if (combat := board.state.combat) is None:
            return
        hands = [Hand(one.fighter, -1, -1, placed=(-1, 0, 0), struck=(-1,)) for one in combat.hands]
        board.state.combat = replace(combat, hands=tuple(hands), first=-1, exchange=-1)
        for fighter in board.fighting(0) + board.fighting(1):
            if "stunned" in board.ruleset.effects:
                board.gain(fighter, "stunned", Until.ROUND)
            board.place(fighter, None)
            board.update(fighter, wound=-1, out=True, slain_by=-1)

    def fit(self, board: Table, *, afresh: bool) -> None:
        if not vars(board).keys() <= _KEPT:
            super().fit(board, afresh=afresh)
            board.heard = EVERYTHING
            return
        # Each kit must be asked, for that to be noted.
        board.heard = EVERYTHING
        board.layout = self._shown = self._layouts[self._table("layout")]
        board._kits = self._kits[: len(board.layout.boxes)]
        board.aura_hooks = self._hooks_shown = self._auras("hooks")
        if afresh:
            board._depth = 0
