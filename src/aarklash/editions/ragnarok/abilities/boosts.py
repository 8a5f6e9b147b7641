"""Points that raise characteristics for a round, and Concentration, which is nothing else.

The book lets them be spent at any time: they are offered wherever that could matter.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from aarklash.editions.common.conditions import Not
from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.labels import read_points
from aarklash.editions.common.pieces import Raises
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.combat import standing
from aarklash.editions.ragnarok.pieces import Amends, Script, Styled
from aarklash.editions.ragnarok.rules.dice import Test
from aarklash.editions.ragnarok.state import Order
from aarklash.editions.ragnarok.units.command import LENT
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.effects import Borne, Effect, Piece, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STANDING_ORDERS = {"talents": ("boost", "boost-now")}
# Most useful first.
_IN_COMBAT = (Stat.STR, Stat.RES, Stat.ATT, Stat.DEF, Stat.INI)
_ON_THE_MOVE = {
    **dict.fromkeys((Order.MARCH, Order.RUN, Order.MOVE_AND_FIRE), (Stat.MOV,)),
    Order.CHARGE: (Stat.MOV, Stat.FEAR),
    Order.DISENGAGE: (Stat.MOV, Stat.INI, Stat.STR),
}


def spent(field: Field, fighter: int, raised: str, stat: Stat | None = None) -> int:
    return sum([int(one.x) for one in field[fighter].effects if one.effect == raised and stat in (None, one.label)])


class Points(NamedTuple):
    """The X of the effect that bears its `pieces` is how many a round gives, and the label what they may raise."""

    # The mark that they leave, once for each characteristic; and those who must spend theirs alike.
    raised: str
    sharers: Callable[[Field, int, Borne], list[int]]
    barred: tuple[Stat, ...] = ()

    def pieces(self) -> tuple[Piece, ...]:
        return (
            Script(Hook.ORDER_REVEALED, self._before_moving),
            Script(Hook.UNDER_FIRE, self._under_fire),
            Script(Hook.BEFORE_INITIATIVE, self._before_combat),
            Amends(Hook.BEFORE_TEST, self._before_test),
        )

    def mark(self, name: str) -> Effect:
        pieces = [Raises(stat, when=Not(Styled((LENT,)))) for stat in Stat if stat not in self.barred]
        return mark(name, N_("A characteristic is X higher for the round."), *pieces, id=self.raised)

    def _allows(self, field: Field, bearer: int, borne: Borne, stat: Stat) -> bool:
        """FEAR stands for Courage, so either word on the card raises that."""
        if stat in self.barred or (stat is Stat.FEAR and field[bearer].profile.fear is None):
            return False
        listed = borne.label.split()
        return not listed or stat in listed or (stat is Stat.COU and Stat.FEAR in listed)

    def _offer(
        self, field: Field, bearer: int, borne: Borne, stats: Sequence[Stat], *, advised: bool = False
    ) -> Rule[int]:
        """Ask until he keeps the rest, and say how many were spent."""
        stats = [stat for stat in stats if self._allows(field, bearer, borne, stat)]
        keep, at_first = Answer("keep-points", bearer), spent(field, bearer, self.raised)
        kind, ask = ("boost-now", choose) if advised else ("boost", choose_routinely)
        while stats and (left := int(borne.x) - spent(field, bearer, self.raised)) > 0:
            ways = [Answer("boost", bearer, values=(n,), name=s.value) for s in stats for n in range(left, 0, -1)]
            options = [*ways, keep] if advised else [keep, *ways]
            answer = yield from ask(field[bearer].seat, kind, options, subject=bearer, name=borne.effect, points=left)
            if answer == keep:
                break
            stats.remove(stat := Stat(answer.name))
            total = spent(field, bearer, self.raised, stat) + answer.values[0]
            for one in self.sharers(field, bearer, borne):
                field.gain(one, self.raised, Until.ROUND, total, stat.value)
            field.emit("event.boosts", subject=bearer, name=borne.effect, stat=stat.value, points=total)
        return spent(field, bearer, self.raised) - at_first

    def _before_moving(self, field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
        yield from self._offer(field, bearer, borne, _ON_THE_MOVE.get(Order(about.style), ()))

    def _under_fire(self, field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
        yield from self._offer(field, bearer, borne, (Stat.RES,))

    def _before_combat(self, field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
        if standing(field, field[bearer].seat):
            yield from self._offer(field, bearer, borne, _IN_COMBAT, advised=True)

    def _before_test(self, field: Field, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
        # A test made with a commander's figure gains nothing from his own.
        if about.melee or test.terms[0][0] != f"stat.{test.stat}":
            return test
        more = yield from self._offer(field, bearer, borne, (test.stat,), advised=test.stat in (Stat.AIM, Stat.COU))
        return replace(test, terms=(*test.terms, (f"effect.{self.raised}", more))) if more else test


def _troops_or_himself(field: Field, bearer: int, borne: Borne) -> list[int]:
    if field[bearer].independent:
        return [bearer]
    return [one for one in field.troops(field[bearer].unit) if field.has(one, borne.effect)]


_CONCENTRATION = Points("concentrated", _troops_or_himself, (Stat.FAITH,))

EFFECTS = (
    passive(
        N_("Concentration/X"),
        N_(
            "Each round he may add X points in all to the characteristics that his card lists, as in "
            '"Concentration/2 (ATT, DEF)". The troops of a Unit spend theirs alike, and leadership does not lend them.'
        ),
        *_CONCENTRATION.pieces(),
        takes_word=True,
        card=partial(read_points, ()),
    ),
    _CONCENTRATION.mark(N_("Concentrated/X")),
)
