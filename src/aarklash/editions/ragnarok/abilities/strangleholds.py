"""Strangleholds, by which gems stand in for the Discipline of Constructs and the Living-dead (appendix 4)."""

from typing import NamedTuple

from aarklash.cards.extras import Extra, Kind
from aarklash.cards.profiles import Profile, slug
from aarklash.editions.common.conditions import AnyOf, Has
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.common.mystic.reserves import DARKNESS, LIGHT, Bill, gems_of, only, pay
from aarklash.editions.common.pieces import Sets, X
from aarklash.editions.ragnarok.abilities.command import CONSTRUCT, LIVING_DEAD
from aarklash.editions.ragnarok.building.belongings import ALSO_FOR_LEADERS
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.define import during
from aarklash.editions.ragnarok.mystic.mana import RECOVERY, gems_recovered
from aarklash.editions.ragnarok.mystic.mystics import MAY_INVOKE, alert, mystics, units_near, within
from aarklash.editions.ragnarok.pieces import Overrides, Script, When
from aarklash.editions.ragnarok.rules.dice import Test, roll
from aarklash.editions.ragnarok.rules.orders import RESERVED_ORDERS, Orders
from aarklash.editions.ragnarok.state import Morale, Order, Phase
from aarklash.editions.ragnarok.units.command import leadership
from aarklash.editions.ragnarok.units.measures import apart
from aarklash.geometry.shapes import TOLERANCE
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.edition import Chances
from aarklash.kernel.effects import Borne, Effect, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_STORED, _ORDERS, _GRIP = "stored-gems", "receptacle", "stranglehold-discipline"
_ORB_POW, _HORNS_REACH = 3, 10
# DIS enough for most tests.
_AMPLE = 4
STANDING_ORDERS = {"strangleholds": ("stranglehold", "stranglehold-orders", "horns")}


class _Hold(NamedTuple):
    element: int
    receptacle: str
    people: str
    paths: tuple[str, ...]

    def by_right(self, card: Profile) -> int | None:
        follows = any(slug(path.replace("æ", "ae")) in self.paths for path in card.paths)
        return 0 if card.pow is not None and card.people == self.people and follows else None


_LUMINOUS = _Hold(LIGHT, CONSTRUCT, "cynwall", ("solaris", "chronomancy"))
_DARK = _Hold(DARKNESS, LIVING_DEAD, "acheron", ("necromancy", "circaeus"))
_HOLDS = {"luminous-stranglehold": _LUMINOUS, "dark-stranglehold": _DARK}


def stored(field: Field, bearer: int, item: str | None = None) -> int:
    """The gems in one of his artefacts, or in all of them."""
    return sum([int(one.x) for one in field[bearer].effects if one.effect == _STORED and item in (None, one.label)])


def _store(field: Field, bearer: int, item: str, count: int) -> None:
    field.gain(bearer, _STORED, x=count, label=item)
    field.emit("event.stores", subject=bearer, name=item, count=count)


def _is_free(field: Field, fighter: int) -> bool:
    """Not in Rout, in a council or in a trance."""
    return alert(field, fighter) and field.modify(MAY_INVOKE, fighter, True, About(style=School.SPELL))


def _spare(field: Field, bearer: int, hold: _Hold) -> int:
    return stored(field, bearer) + gems_of(field, bearer)[hold.element] if _is_free(field, bearer) else 0


def _spend(field: Field, bearer: int, hold: _Hold, count: int) -> Rule[None]:
    """An artefact's gems go first, since they are good for nothing else."""
    for one in field[bearer].effects:
        if one.effect == _STORED and (taken := min(count, int(one.x))):
            _store(field, bearer, one.label, int(one.x) - taken)
            count -= taken
    yield from pay(field, bearer, Bill(only(hold.element, count)))


def _first(count: int, most: int) -> list[int]:
    return sorted(range(most + 1), key=lambda one: one != count)


def _gives_orders(field: Field, chief: int, borne: Borne, about: About) -> Rule[None]:
    hold, seat = _HOLDS[borne.effect], field[chief].seat
    if not (units := [one.id for one in field.standing(seat) if field.has(field.voice(one.id), hold.receptacle)]):
        return
    counts = _first(stored(field, chief) // 2, _spare(field, chief, hold) // 2)
    options = [Answer("stranglehold-orders", chief, values=(count, 2 * count)) for count in counts]
    count, gems = (yield from choose(seat, "stranglehold-orders", options, subject=chief)).values
    if count:
        yield from _spend(field, chief, hold, gems)
        field.emit("event.stranglehold-orders", subject=chief, count=count)
        for unit in units:
            field.gain(unit, _ORDERS, Until.PHASE, count)


def _in_his_grip(field: Field, bearer: int, hold: _Hold) -> list[int]:
    """The Units with Receptacles that he is in or that his Leadership reaches."""
    me, reach = field[bearer], leadership(field, bearer) or 0
    near = [one for one in units_near(field, bearer, reach) if (one.seat, one.level) == (me.seat, me.level)]
    return [
        one.id
        for one in near
        if any(field.has(group[0], hold.receptacle) for group in field.groups(one.members))
        if one.id == me.unit or (reach and apart(field, [bearer], one.members) <= reach + TOLERANCE)
    ]


def _gives_discipline(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    hold = _HOLDS[borne.effect]
    if not (spare := _spare(field, bearer, hold)) or not (units := tuple(_in_his_grip(field, bearer, hold))):
        return
    options = [
        Answer("stranglehold", bearer, values=(one,)) for one in _first(min(stored(field, bearer), _AMPLE), spare)
    ]
    if count := (yield from choose(field[bearer].seat, "stranglehold", options, subject=bearer, units=units)).values[0]:
        yield from _spend(field, bearer, hold, count)
        field.emit("event.stranglehold", subject=bearer, count=count, units=units)
        for unit in units:
            had = [int(one.x) for one in field.unit(unit).effects if one.effect == _GRIP]
            field.gain(unit, _GRIP, Until.ROUND, max([count, *had]))


def _stranglehold(name: str, summary: str, hold: _Hold) -> Effect:
    is_chief = When(lambda field, bearer, about: field.state.camps[field[bearer].seat].chief == bearer)
    orders = Script(Hook.BEFORE_ORDERS, _gives_orders, when=is_chief)
    discipline = Script(Hook.PHASE_BEGINS, _gives_discipline, when=during(Phase.MOVEMENT))
    return effect("rule", "mystics", name, summary, orders, discipline, by_right=hold.by_right)


def _orb_fills(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    _store(field, bearer, borne.effect, _ORB_POW)


def _orb_recovers(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if (held := stored(field, bearer, borne.effect)) < 2 * _ORB_POW:
        terms = (("source.orb", _ORB_POW), ("source.gems-held", -held))
        result = yield Test(stat=Stat.POW, subject=bearer, seat=field[bearer].seat, terms=terms)
        _store(field, bearer, borne.effect, min(held + gems_recovered(result, 1), 2 * _ORB_POW))


def _orb(name: str, summary: str, stranglehold: str) -> Effect:
    card = Extra(kind=Kind.ARTEFACT, name=name, peoples=(_HOLDS[stranglehold].people,), facts=(ALSO_FOR_LEADERS,))
    pieces = (Script(Hook.MUSTERED, _orb_fills), Script(RECOVERY, _orb_recovers))
    more = {"grants": (stranglehold,), "card": card, "cost": 10}
    return effect("card", "artefact", name, summary, *pieces, **more)


def _horns_fill(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    me = field[bearer]
    if field.state.camps[me.seat].chief == bearer:
        (face,) = yield from roll(borne.effect, me.seat, 1)
        _store(field, bearer, borne.effect, min(face, me.profile.fear or 0))


def _horns_are_fed(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seat = field[bearer].seat
    for one in mystics(field, School.SPELL, seat):
        near = within(field, one, bearer, _HORNS_REACH)
        if near and field[one].profile.people == _DARK.people and _is_free(field, one):
            held = stored(field, bearer, borne.effect)
            most = min((field[bearer].profile.fear or 0) - held, gems_of(field, one)[DARKNESS])
            options = [Answer("supply", one, values=(count,)) for count in range(most + 1)]
            if count := (yield from choose(seat, "horns", options, subject=one, target=bearer)).values[0]:
                yield from pay(field, one, Bill(only(DARKNESS, count)))
                _store(field, bearer, borne.effect, held + count)


EFFECTS = (
    _stranglehold(
        N_("Luminous Stranglehold"),
        N_(
            "As the movement phase begins he may turn gems of Light into as much DIS for the round, for the Constructs "
            "in his Unit and within his Leadership. As Commander-in-Chief he may buy them Orders, at two gems each."
        ),
        _LUMINOUS,
    ),
    _stranglehold(
        N_("Dark Stranglehold"),
        N_(
            "As the movement phase begins he may turn gems of Darkness into as much DIS for the round, for the "
            "Living-dead in his Unit and within his Leadership. As Commander-in-Chief he may buy them Orders, at two "
            "gems each."
        ),
        _DARK,
    ),
    _orb(
        N_("Orb of Clarity"),
        N_("Its bearer has Luminous Stranglehold. For that alone, it holds and recovers gems as an Initiate of POW 3."),
        "luminous-stranglehold",
    ),
    _orb(
        N_("Orb of Obscurity"),
        N_("Its bearer has Dark Stranglehold. For that alone, it holds and recovers gems as an Initiate of POW 3."),
        "dark-stranglehold",
    ),
    effect(
        "card",
        "artefact",
        N_("Horns of Damnation"),
        N_(
            "A Crâne warrior has 10 cm more Leadership, and Dark Stranglehold. They hold as many gems as his FEAR, "
            "which magicians of Acheron within 10 cm supply in the first firing phase. A Commander-in-Chief's begin "
            "with 1d6."
        ),
        Overrides(Hook.LEADERSHIP, lambda field, bearer, borne, reach: (reach or 0) + 10),
        Script(Hook.MUSTERED, _horns_fill),
        Script(Hook.PHASE_BEGINS, _horns_are_fed, when=during(Phase.FIRST_FIRING)),
        grants=("dark-stranglehold",),
        card=Extra(kind=Kind.ARTEFACT, name="Horns of Damnation", peoples=("acheron",), bearers=("Crâne warrior",)),
        cost=17,
    ),
    mark(N_("Stored gems"), N_("His artefact holds X gems, for Strangleholds alone.")),
    mark(N_("Receptacle"), N_("X additional Orders are kept for Units such as this."), Sets(RESERVED_ORDERS, X())),
    mark(
        N_("Stranglehold Discipline"),
        N_("Its Constructs or Living-dead have DIS X for the round."),
        Sets(VALUE[Stat.DIS], X(), when=AnyOf((Has(CONSTRUCT), Has(LIVING_DEAD)))),
    ),
)


def _grips(field: Field, decision: Decision, chances: Chances) -> Answer:
    """Only for Units that have a test of Discipline to come."""
    tested = {Order.RUN, Order.RETREAT, Order.CHARGE_RECEPTION}
    units = [field.unit(one) for one in decision.prompt.params["units"]]
    wanted = _AMPLE * any(one.morale is Morale.DISORGANISED or tested & {*one.orders} for one in units)
    return min(decision.options, key=lambda answer: abs(answer.values[0] - wanted))


def _buys_orders(field: Field, decision: Decision, chances: Chances) -> Answer:
    """One for each Unit that would have none, but he keeps two gems."""
    orders = Orders(field, decision.seat)
    lacking = len(orders.allowed) - len(orders.basic) - orders.additional
    wanted = min(lacking, max(one.values[0] for one in decision.options) - 1)
    return min(decision.options, key=lambda answer: abs(answer.values[0] - wanted))


TACTICS = {"stranglehold": _grips, "stranglehold-orders": _buys_orders}
