"""What Rag'Narok's effects are made of, beyond `Adds`, `Sets`, `AtMost`, `Makes` and `Denies`."""

from collections.abc import Callable
from typing import Any, ClassVar

from msgspec.structs import replace

from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import TEST, VALUE, About, Stat
from aarklash.editions.common.pieces import Adds, X, amount_of
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules.dice import Test
from aarklash.editions.ragnarok.rules.wound_table import Damage
from aarklash.kernel.effects import Borne, Piece
from aarklash.kernel.requests import Rule

TESTED = (Stat.INI, Stat.ATT, Stat.STR, Stat.DEF, Stat.AIM, Stat.COU, Stat.DIS, Stat.POW, Stat.FAITH)


class When(Condition, frozen=True):
    test: Callable[[Field, int, About], bool]

    def holds(self, table: Any, bearer: int, about: About) -> bool:
        return self.test(table, bearer, about)


class Styled(Condition, frozen=True):
    """The circumstance is of one of these styles."""

    styles: tuple[str, ...]

    def holds(self, table: Any, bearer: int, about: About) -> bool:
        return about.style in self.styles


class _Conditional(Piece, frozen=True, kw_only=True):
    when: Condition | None = None


class _OnHook(_Conditional, frozen=True):
    hook: str

    def hooks(self) -> tuple[str, ...]:
        return (self.hook,)


class Changes(_OnHook, frozen=True):
    """The odd modifier, written as a function of its own."""

    change: Callable[[Field, int, Borne, Any], Any]

    def modify(self, field: Field, bearer: int, borne: Borne, value: Any) -> Any:
        return self.change(field, bearer, borne, value)


class Overrides(Changes, frozen=True):
    """Like `Changes`, after every other piece."""

    order: ClassVar[int] = 2


class Script(_OnHook, frozen=True):
    """A rule of its own at a moment. For troops it is played once, and `field.fellows(bearer)` are the rest."""

    rule: Callable[[Field, int, Borne, About], Rule[bool | None]]

    def fire(self, field: Field, bearer: int, borne: Borne, about: About) -> Rule[bool | None]:
        return self.rule(field, bearer, borne, about)


class Amends(_OnHook, frozen=True):
    """Changes a value by a rule of its own, which may roll and ask."""

    rule: Callable[[Field, int, Borne, About, Any], Rule[Any]]

    def amend(self, field: Field, bearer: int, borne: Borne, about: About, value: Any) -> Rule[Any]:
        return self.rule(field, bearer, borne, about, value)


class Rolls(_Conditional, frozen=True):
    """Alters his tests of these characteristics. `bonus` is on the die's result; the rest are fields of `Test`."""

    on: tuple[Stat, ...] = TESTED
    bonus: int | X = 0
    opens: tuple[int, ...] = ()
    one_is_safe: bool = False
    later_one_adds: bool = False
    retries: bool = False

    def hooks(self) -> tuple[str, ...]:
        return tuple(TEST[stat] for stat in self.on)

    def modify(self, field: Field, bearer: int, borne: Borne, test: Test) -> Test:
        bonus = amount_of(self.bonus, borne)
        return replace(
            test,
            on_die=(*test.on_die, (f"effect.{borne.effect}", bonus)) if bonus else test.on_die,
            opens=tuple(sorted({*test.opens, *self.opens})),
            one_is_safe=test.one_is_safe or self.one_is_safe,
            later_one_adds=test.later_one_adds or self.later_one_adds,
            retries=test.retries or self.retries,
        )


class Wounds(_Conditional, frozen=True):
    """Alters the Damage Rolls that he deals, or with `taken` those against him. The rest are fields of `Damage`."""

    taken: bool = False
    rows: int = 0
    bonus: int = 0
    opens: tuple[int, ...] = ()
    later_one_adds: bool = False
    retries: bool = False
    harmless: tuple[int, ...] = ()

    def hooks(self) -> tuple[str, ...]:
        return (Hook.DAMAGE_TAKEN if self.taken else Hook.DAMAGE_DEALT,)

    def modify(self, field: Field, bearer: int, borne: Borne, damage: Damage) -> Damage:
        return replace(
            damage,
            rows=damage.rows + self.rows,
            bonus=damage.bonus + self.bonus,
            opens=tuple(sorted({*damage.opens, *self.opens})),
            later_one_adds=damage.later_one_adds or self.later_one_adds,
            retries=damage.retries or self.retries,
            harmless=tuple(sorted({*damage.harmless, *self.harmless})),
            sources=(*damage.sources, f"effect.{borne.effect}"),
        )


class Radiates(Piece, frozen=True):
    """Lends a piece to each fighter of whom, as the other, `to` holds. Its bearer must be a fighter on the table."""

    gives: Piece
    to: Condition
    radiates: ClassVar[bool] = True

    def hooks(self) -> tuple[str, ...]:
        return self.gives.hooks()

    def felt(self, field: Any, source: int, borne: Borne, fighter: int) -> Borne | None:
        if field[source].pose is None or not self.to.holds(field, source, About(fighter)):
            return None
        return Borne(borne.effect, borne.x, by=source)


def lowers(*stats: Stat, by: int = 1) -> tuple[Adds, ...]:
    return tuple(Adds(VALUE[stat], -by) for stat in stats)
