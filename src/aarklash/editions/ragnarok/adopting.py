"""A rule pack's effects, which are written with the skirmish games' pieces, as a battle plays them."""

from collections.abc import Callable
from typing import Any, cast

from msgspec.structs import asdict, replace

from aarklash.editions.common import conditions as ifs
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.hooks import VALUE, About
from aarklash.editions.common.mystic import powers
from aarklash.editions.common.names import Called
from aarklash.editions.common.pieces import Adds, AtMost, Denies, Makes, Sets
from aarklash.editions.house_rules import Unplayable
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.borrowing import BELIEVER, OnResult, is_plain
from aarklash.editions.ragnarok.mystic.define import ON_HIS_TURN
from aarklash.editions.ragnarok.mystic.invoking import Occasion
from aarklash.editions.ragnarok.mystic.outcomes import WOUNDED, Harms, Heals, Injures
from aarklash.editions.ragnarok.mystic.powers import Outcome, Power, members_of, seat_of
from aarklash.editions.ragnarok.mystic.summoning import Summons
from aarklash.editions.ragnarok.mystic.working import Maintained
from aarklash.editions.ragnarok.pieces import Radiates, Rolls, When, Wounds
from aarklash.editions.ragnarok.rules.wound_table import CRITICAL, LIGHT, SERIOUS
from aarklash.editions.skirmish import hooks, pieces
from aarklash.editions.skirmish.conditions import Free, OtherWithin
from aarklash.editions.skirmish.mystic import consequences, invoking, outcomes, standings, summoning
from aarklash.editions.skirmish.mystic.believers import Believer
from aarklash.editions.skirmish.rules import pieces as rolls
from aarklash.geometry.shapes import within_reach
from aarklash.kernel.effects import Borne, Effect, Grant, Piece, Until
from aarklash.kernel.requests import Rule

_SAME_HOOKS = {
    *VALUE.values(),
    *(Hook.COMBAT_DICE, Hook.SHOTS, Hook.SHOT, Hook.SHOT_AT, Hook.MOVING_SHOT, Hook.WOUND_LEVELS, Hook.DOMINATION),
    *(Hook.FEARLESS, Hook.MAY_FIRE, Hook.UNTARGETABLE, Hook.ALL_IN_DEFENCE),
}
_MOMENTS: dict[str, str] = {
    hooks.Hook.DEPLOYED: Hook.DEPLOYED,
    hooks.Hook.ROUND_BEGINS: Hook.STRATEGY,
    hooks.Hook.STRATEGY: Hook.STRATEGY,
    hooks.Hook.OTHER_UPKEEP: Hook.UPKEEP,
    hooks.Hook.HURT: Hook.WOUNDED,
    hooks.Hook.FALLING: Hook.FALLING,
}
# These come once for troops who are alike.
_FOR_GROUPS = (Hook.DEPLOYED, Hook.STRATEGY, Hook.UPKEEP)
_COLUMNS = {1: LIGHT, 2: SERIOUS, 3: CRITICAL}


class _Gives(Outcome, frozen=True):
    grant: Grant
    until: Until

    def apply(self, field: Field, cast: powers.Cast, target: int) -> Rule[object]:
        yield from ()
        if not field[target].out:
            grant = self.grant
            field.gain(target, grant.effect, self.until, cast.x if grant.x is None else grant.x, grant.label)
            field.emit("event.gains", subject=target, name=grant.effect)
        return None


class _Causes(Piece, frozen=True):
    moment: str
    does: tuple[Outcome, ...]
    on_other: bool
    once_a_round: bool
    when: ifs.Condition | None

    def hooks(self) -> tuple[str, ...]:
        return (self.moment,)

    def fire(self, field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
        deed = f"caused:{borne.effect}:{self.moment}"
        if self.once_a_round and deed in field[bearer].did:
            return
        field.emit("event.comes-into-play", subject=bearer, name=borne.effect)
        for one in field.fellows(bearer) if self.moment in _FOR_GROUPS else (bearer,):
            if self.once_a_round:
                field.note(one, deed)
            target = about.other if self.on_other else one
            for outcome in self.does:
                if target is not None and field[target].pose is not None and not field[target].out:
                    yield from outcome.apply(field, powers.Cast(one, borne.effect, (target,), int(borne.x)), target)


def _of_the_other(test: Callable[[Field, int, int], bool]) -> When:
    """The other may be a Unit, for which its first fighter answers."""

    def holds(field: Field, bearer: int, about: About) -> bool:
        members = () if about.other is None else members_of(field, about.other)
        return bool(members) and test(field, bearer, members[0])

    return When(holds)


def _near(field: Field, one: int, other: int, reach: float) -> bool:
    return bool(field[one].pose and field[other].pose) and within_reach(field.box(one), field.box(other), reach)


def _condition(one: Any) -> Any:
    match one:
        case None | ifs.Has() | ifs.OfPeople() | ifs.InMelee() | ifs.Prints() | Called() | standings.Himself():
            return one
        case standings.OfSize() | standings.IsCharacter() | standings.PrintsAtLeast():
            return one
        case ifs.Not():
            return ifs.Not(_condition(one.condition))
        case ifs.All() | ifs.AnyOf():
            return replace(one, conditions=tuple(map(_condition, one.conditions)))
        case ifs.Other() | ifs.OtherHas():
            inner: Any = _condition(one.condition) if isinstance(one, ifs.Other) else ifs.Has(one.effect)
            return _of_the_other(lambda field, bearer, other: inner.holds(field, other, About(bearer)))
        case ifs.Friend():
            return _of_the_other(lambda field, bearer, other: seat_of(field, bearer) == seat_of(field, other))
        case OtherWithin():
            return _of_the_other(lambda field, bearer, other: _near(field, bearer, other, one.reach))
        case Free():
            return When(lambda field, bearer, about: not field.unit_of(bearer).engaged)
        case standings.Wounded():
            return When(lambda field, bearer, about: WOUNDED.holds(field, bearer, About(bearer)))
        case summoning.Controls():  # its own summoning decides who may come
            return ifs.All(())
        case Believer():
            return BELIEVER
        case outcomes.Healable():
            return WOUNDED
    raise Unplayable


def _piece(one: Any) -> Piece:
    when = _condition(getattr(one, "when", None))
    match one:
        case Adds() | Sets() | AtMost() | Makes() | Denies():
            if one.hook in _SAME_HOOKS:
                return replace(one, when=when)
        case rolls.Bonus():
            return OnResult(on=one.on, bonus=one.amount, when=when)
        case rolls.Rerolls():
            return Rolls(on=one.on, opens=(one.face,), when=when)
        case rolls.OneDoesNotFail():
            return Rolls(on=one.on, one_is_safe=True, when=when)
        case rolls.DamageBonus(amount=int(bonus)):
            return Wounds(bonus=bonus, when=when)
        case rolls.ReadsHigher():
            return Wounds(taken=True, rows=-one.rows, when=when)
        case pieces.Radiates(ability=""):
            return Radiates(_piece(one.gives), _condition(one.to))
        case outcomes.Upkeep():
            return Maintained(one.price)
        case consequences.Causes() if one.moment in _MOMENTS and not any(
            isinstance(part, summoning.Summons) for part in one.outcomes
        ):
            return _Causes(
                _MOMENTS[one.moment], tuple(map(_outcome, one.outcomes)), one.on_other, one.once_a_round, when
            )
        case invoking.Invokes():
            return ON_HIS_TURN
        case invoking.Occasion() if _MOMENTS.get(one.moment) in _FOR_GROUPS:
            return Occasion(_MOMENTS[one.moment])
        case Requires():
            return one
    raise Unplayable


def _amount(amount: Any) -> Any:
    if is_plain(amount):
        return amount
    raise Unplayable


def _outcome(one: Any) -> Outcome:
    match one:
        case outcomes.Harms():
            return Harms(_amount(one.strength))
        case outcomes.Heals():
            return Heals(_amount(one.degrees))
        case consequences.Injures() if one.harm in _COLUMNS:
            return Injures(_COLUMNS[one.harm])
        case consequences.Gives():
            return _Gives(one.grant, one.until)
        case summoning.Summons():
            return Summons(one.card, 1, one.reach)  # type: ignore[arg-type]
    raise Unplayable


def _effect(effect: Effect) -> Effect:
    card = effect.card
    if isinstance(card, powers.Power):
        if card.many or card.until not in (None, Until.ROUND, Until.GAME):
            raise Unplayable
        boosts = tuple(replace(one, needs=_condition(one.needs)) for one in card.boosts)
        own: dict[str, Any] = {
            "outcomes": (),
            "does": tuple(map(_outcome, card.outcomes)),
            "needs": _condition(card.needs),
        }
        own["boosts"] = boosts
        card = Power(**{**asdict(card), **own})
    return replace(effect, card=card, pieces=tuple(map(_piece, effect.pieces)), ready=tuple(map(_piece, effect.ready)))


def adopt(part: Any) -> Any:
    for kind, own in ((Effect, _effect), (Piece, _piece), (powers.Outcome, _outcome), (ifs.Condition, _condition)):
        if isinstance(part, kind):
            return cast(Any, own)(part)
    return _amount(part)
