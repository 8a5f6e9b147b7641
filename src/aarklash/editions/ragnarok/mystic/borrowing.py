"""The skirmish games' spells and miracles, where all that they do has a meaning in a battle (10-3.1)."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from msgspec.structs import asdict, replace

from aarklash.editions.common import conditions as ifs
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.mystic import powers
from aarklash.editions.common.pieces import Adds, amount_of
from aarklash.editions.house_rules import Unplayable
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.define import ON_HIS_TURN
from aarklash.editions.ragnarok.mystic.divination import of_his_flock
from aarklash.editions.ragnarok.mystic.outcomes import WOUNDED, Harms, Heals
from aarklash.editions.ragnarok.mystic.powers import Outcome, Power
from aarklash.editions.ragnarok.mystic.working import Maintained
from aarklash.editions.ragnarok.pieces import Rolls, When
from aarklash.editions.ragnarok.rules.dice import Test
from aarklash.editions.skirmish.mystic import outcomes
from aarklash.editions.skirmish.mystic.believers import Believer
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.kernel.effects import Borne, Effect, Grant, Piece, Until

_SAME_HOOKS = (*VALUE.values(), Hook.COMBAT_DICE.value)
BELIEVER = When(lambda field, bearer, about: about.other is not None and of_his_flock(field, bearer, about.other))


class OnResult(Rolls, frozen=True):
    """Its bonus is on the final result, and so makes no die a 1."""

    def modify(self, field: Field, bearer: int, borne: Borne, test: Test) -> Test:
        return replace(test, terms=(*test.terms, (f"effect.{borne.effect}", amount_of(self.bonus, borne))))


def _require(fits: object) -> None:
    if not fits:
        raise Unplayable


def _condition(one: Any) -> Any:
    if one is None or isinstance(one, ifs.Has | ifs.OtherHas | ifs.OfPeople):
        return one
    if isinstance(one, ifs.Not | ifs.Other):
        return replace(one, condition=_condition(one.condition))
    if isinstance(one, ifs.All | ifs.AnyOf):
        return replace(one, conditions=tuple(map(_condition, one.conditions)))
    _require(isinstance(one, Believer | outcomes.Healable))
    return BELIEVER if isinstance(one, Believer) else WOUNDED


def _piece(one: Piece) -> Piece:
    if isinstance(one, Bonus):
        return OnResult(on=tuple(map(Stat, one.on)), bonus=one.amount, when=_condition(one.when))
    if isinstance(one, outcomes.Upkeep):
        return Maintained(one.price)
    if isinstance(one, Adds) and one.hook in _SAME_HOOKS:
        return replace(one, when=_condition(one.when))
    raise Unplayable


def _outcome(one: powers.Outcome) -> Outcome:
    if isinstance(one, outcomes.Harms) and is_plain(one.strength):
        return Harms(one.strength)
    if isinstance(one, outcomes.Heals) and is_plain(one.degrees):
        return Heals(one.degrees)
    raise Unplayable


def is_plain(amount: object) -> bool:
    current = isinstance(amount, powers.Targets) and not amount.printed
    return current or amount is None or isinstance(amount, int | powers.Chosen | powers.ByX)


def _translated(effect: Effect, abilities: Collection[str]) -> Effect:
    card: powers.Power = effect.card
    _require(effect.ready == (Invokes(),) and not card.many and card.until in (None, Until.ROUND, Until.GAME))
    _require(all(map(is_plain, (card.difficulty, card.x, *card.price.values()))))
    _require(all(boost.needs is None and all(map(is_plain, boost.price.values())) for boost in card.boosts))
    grants = [Grant(one) if isinstance(one, str) else one for one in effect.grants]
    _require(all(one.effect in abilities and not one.label for one in grants))
    # One with none of these is only a sign that some other rule of its edition looks for.
    _require(effect.pieces or effect.grants or card.outcomes)
    own = {"outcomes": (), "does": tuple(map(_outcome, card.outcomes)), "needs": _condition(card.needs)}
    power, chapter = Power(**asdict(card) | own), 5 if card.school is powers.School.SPELL else 7
    return replace(effect, card=power, pieces=tuple(map(_piece, effect.pieces)), ready=(ON_HIS_TURN,), chapter=chapter)


def borrowed(lent: Iterable[Effect], own: Collection[Effect]) -> Iterator[Effect]:
    """A card that the book revises is played as revised."""
    taken, abilities = {one.id for one in own}, {one.id for one in own if one.kind == "ability"}
    for effect in lent:
        if effect.kind in ("spell", "miracle") and not effect.listed_as and effect.id not in taken:
            try:
                yield _translated(effect, abilities)
            except Unplayable:
                continue
