"""Commanders, war-staffs and the Commander-in-Chief, and the Courage and Discipline that Units get from them (1.4)."""

from collections.abc import Iterator, Sequence

from aarklash.cards.profiles import Role
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.field import Field, spacing
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules.dice import Test, passes, test_of
from aarklash.editions.ragnarok.state import Morale, Staff, Unit
from aarklash.editions.ragnarok.units.measures import able, apart, category, category_of
from aarklash.geometry.shapes import TOLERANCE
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Rule

# No leadership reaches further, so no Unit beyond it is looked at.
_FARTHEST = 80
_PER_CATEGORY, _SWAY = 2, 8
# The style of `VALUE` when a commander lends the figure.
LENT = "lent"
# A hook: whether his leadership serves the other. It starts at yes.
LEADS = "leads"
# An `Amends` hook: the `Test` of a Unit that he leads. The other speaks for that Unit.
INSPIRES = "inspires"


def _bonus(staff: Staff, stat: Stat) -> int:
    if staff.standard is not None and staff.musician is not None:
        return 2
    return int((staff.musician if stat is Stat.DIS else staff.standard) is not None)


def leadership(field: Field, fighter: int) -> float | None:
    reach: float | None = field.modify(Hook.LEADERSHIP, fighter, None)
    return None if reach is None else reach * (1 + field[fighter].army_standard)


def commands(field: Field, fighter: int) -> bool:
    me = field[fighter]
    return me.independent and me.profile.role is None and leadership(field, fighter) is not None


def _fearsome(field: Field, fighter: int) -> bool:
    return field[fighter].profile.fear is not None


def present(field: Field, unit: int) -> list[int]:
    """Its Independents who can act. In reserve, that is all of them."""
    me = field.unit(unit)
    return [one for one in me.members if field[one].independent and (me.pose is None or able(field, one))]


def commanders_in(field: Field, unit: int, among: Sequence[int]) -> list[int]:
    """The Commander-in-Chief first, and then the most disciplined."""
    chief = field.state.camps[field.unit(unit).seat].chief
    found = [one for one in among if commands(field, one)]
    return sorted(found, key=lambda one: (one != chief, -field.on_card(one, Stat.DIS)))


def fullest_staff(field: Field, commander: int, free: Sequence[int]) -> Staff:
    fit = [other for other in free if _may_serve(field, other, commander)]
    banner = next((other for other in fit if field[other].army_standard), None)
    aides = [
        next((other for other in fit if field[other].profile.role is role), None) if banner is None else banner
        for role in (Role.STANDARD_BEARER, Role.MUSICIAN)
    ]
    return Staff(commander, *aides)


def staffs(field: Field, unit: int) -> list[Staff]:
    """Each of its commanders, with those of his war-staff who are still with him."""
    free, found = present(field, unit), []
    formed = field.state.camps[field.unit(unit).seat].staffs
    for one in commanders_in(field, unit, free):
        aides = free
        if formed is not None:
            aides = [aide for staff in formed if staff.commander == one for aide in staff.aides if aide in free]
        found.append(fullest_staff(field, one, aides) if aides else Staff(one))
        free = [other for other in free if other not in found[-1][1:]]
    return found


def _may_serve(field: Field, aide: int, commander: int) -> bool:
    if field[aide].profile.role is None or (_fearsome(field, commander) and not _fearsome(field, aide)):
        return False
    if field[aide].army_standard:
        return field[commander].profile.character
    return category_of(field, aide) == category_of(field, commander)


def _reaches(field: Field, staff: Staff, unit: int) -> bool:
    home, led = field.unit_of(staff.commander), field.unit(unit)
    if home.id == unit:
        return True
    if home.morale is Morale.ROUT or home.level != led.level or not leadership(field, staff.commander):
        return False
    return any(_within(field, one, led.members) for one in _relays(field, staff))


def _within(field: Field, fighter: int, others: Sequence[int]) -> bool:
    reach = leadership(field, fighter)
    return bool(reach and apart(field, [fighter], others) <= reach + TOLERANCE)


def _relays(field: Field, staff: Staff) -> Iterator[int]:
    """The commander, and each aide who has another of the war-staff within his own range."""
    members = [one for one in dict.fromkeys(staff) if one is not None]
    yield staff.commander
    yield from (aide for aide in members[1:] if _within(field, aide, [one for one in members if one != aide]))


def _in_earshot(field: Field, home: Unit, led: Unit) -> bool:
    """Whether any leadership in one Unit might reach another. It is quick, and errs towards yes."""
    memo, key = field.memo(), ("leadership", home.id)
    if key not in memo:
        memo[key] = max([leadership(field, one) or 0 for one in present(field, home.id)], default=0)
    return bool(memo[key] and home.bounds and led.bounds and spacing(home.bounds, led.bounds) <= memo[key] + 0.1)


def commanders_of(field: Field, unit: int, style: str = "values") -> list[Staff]:
    """Those whose leadership a Unit has now, for its "values" or for "orders"."""
    me, voice, rank = field.unit(unit), field.voice(unit), category(field, unit)
    found = []
    for home in field.around(me.bounds, _FARTHEST) if me.bounds else [me]:
        # Independents come last among the members.
        if home.seat != me.seat or not field[home.members[-1]].independent:
            continue
        if home.id != unit and not _in_earshot(field, home, me):
            continue
        for staff in staffs(field, home.id):
            commander = field[staff.commander]
            outranks = category_of(field, commander.id) >= rank or (commander.leader and home.id == unit)
            if not outranks or commander.profile.people != field[voice].profile.people:
                continue
            heeded = field.modify(Hook.HEEDS, voice, True, About(commander.id, style=style))
            if heeded and field.modify(LEADS, commander.id, True, About(voice)) and _reaches(field, staff, unit):
                found.append(staff)
    return found


def own_terms(field: Field, staff: Staff, stat: Stat) -> tuple[Term, ...]:
    bonus = _bonus(staff, stat)
    return field.terms(staff.commander, stat, About(style=LENT)) + (("source.war-staff", bonus),) * bool(bonus)


def _accompanied(field: Field, voice: int, stat: Stat) -> tuple[Term, ...]:
    """What a musician or a standard-bearer outside any war-staff gives another of his Unit (1.4.7.1)."""
    unit = field[voice].unit
    serving = {one for staff in staffs(field, unit) for one in staff}
    role = Role.MUSICIAN if stat is Stat.DIS else Role.STANDARD_BEARER
    for one in present(field, unit):
        me = field[one]
        suits = stat is Stat.DIS or _fearsome(field, one) == _fearsome(field, voice)
        if one != voice and one not in serving and suits and (me.profile.role is role or me.army_standard):
            return ((f"source.{role}", 1),)
    return ()


def led_terms(field: Field, unit: int, stat: Stat) -> tuple[tuple[Term, ...], int | None]:
    """The best COU, FEAR or DIS that a Unit may use, never below its own; and the commander who lends it most."""
    voice, rank = field.voice(unit, stat), category(field, unit)
    own = field.terms(voice, stat)
    lent: dict[int, tuple[Term, ...]] = {}
    for staff in commanders_of(field, unit):
        if stat is not Stat.FEAR or _fearsome(field, staff.commander):
            lower = _PER_CATEGORY * max(category_of(field, staff.commander) - rank, 0)
            (_, printed), *rest = own_terms(field, staff, stat)
            rest += [("source.rank", -lower)] * bool(lower)
            lent[staff.commander] = ((f"source.commander-{stat}", printed), *rest)
    commander = max(lent, key=lambda one: total_of(lent[one]), default=None)
    terms = own if commander is None else max(own, lent[commander], key=total_of)
    return terms + _accompanied(field, voice, stat), commander


def privileged(field: Field, unit: int) -> bool:
    """Whether it is within the leadership of the first Commander-in-Chief (1.4.5.1)."""
    camp = field.state.camps[field.unit(unit).seat]
    if camp.chief is None or camp.bereft or field.unit_of(camp.chief).morale is Morale.ROUT:
        return False
    if field[camp.chief].unit == unit:
        return True
    return any(one.commander == camp.chief for one in commanders_of(field, unit, "orders"))


def _mourning(field: Field, seat: int, stat: Stat) -> tuple[Term, ...]:
    bereft = field.state.camps[seat].bereft
    return (("source.chief-lost", -bereft),) if bereft and stat is Stat.DIS else ()


def led_test(field: Field, unit: int, stat: Stat, *against: Term, style: str = "") -> tuple[Test, About]:
    """A Unit's Courage or Discipline test. It is about the commander whose figure it uses, if any."""
    terms, commander = led_terms(field, unit, stat)
    about = About(style=style, detail=commander)
    dice, on_die = 1 + privileged(field, unit), _mourning(field, field.unit(unit).seat, stat)
    voice = field.voice(unit, stat)
    # A Unit whose cards are face down shows only the one whose figure it uses (2.3.3.1).
    lent = terms[0][0] != f"stat.{stat}"
    subject = (commander if lent else voice) if field.unit(unit).unknown else unit
    test = test_of(field, voice, stat, *against, about=about, subject=subject, terms=terms, dice=dice, on_die=on_die)
    return test, about


def holds(field: Field, unit: int, stat: Stat, *against: Term, style: str = "") -> Rule[bool]:
    """Roll a `led_test`. Its `About.detail` is the commander."""
    test, about = led_test(field, unit, stat, *against, style=style)
    voice = field.voice(unit, stat)
    if about.detail not in (None, voice):
        test = yield from field.amend(INSPIRES, about.detail, test, About(voice, style=style))
    return (yield from passes(field, voice, test, about))


def holds_alone(field: Field, fighter: int, stat: Stat, *against: Term) -> Rule[bool]:
    """One fighter's Courage or Discipline test, with whatever his Unit's would gain or lose by its commanders."""
    me = field[fighter]
    terms = field.terms(fighter, stat) if me.independent else led_terms(field, me.unit, stat)[0]
    dice, on_die = 1 + privileged(field, me.unit), _mourning(field, me.seat, stat)
    return passes(field, fighter, test_of(field, fighter, stat, *against, terms=terms, dice=dice, on_die=on_die))


def obeys(field: Field, unit: int, what: str, difficulty: int) -> Rule[bool]:
    return holds(field, unit, Stat.DIS, (f"source.{what}", difficulty), style=what)


def _own_discipline(field: Field, commander: int, *against: Term, style: str, dice: int = 1) -> Test:
    me = field[commander]
    staff = next((one for one in staffs(field, me.unit) if one.commander == commander), Staff(commander))
    bonus = _bonus(staff, Stat.DIS)
    helped = (("source.war-staff", bonus),) if bonus else _accompanied(field, commander, Stat.DIS)
    terms, on_die = field.terms(commander, Stat.DIS) + helped, _mourning(field, me.seat, Stat.DIS)
    about = About(style=style)
    return test_of(field, commander, Stat.DIS, *against, about=about, terms=terms, on_die=on_die, dice=dice)


def sways(field: Field, commander: int, effect: str) -> Rule[bool]:
    """The Discipline test by which a commander shares an ability with troops who lack it."""
    dice = 1 + privileged(field, field[commander].unit)
    test = _own_discipline(field, commander, (f"effect.{effect}", _SWAY), style=effect, dice=dice)
    return passes(field, commander, test)


def tactical_test(field: Field, seat: int) -> Test | None:
    chief = field.state.camps[seat].chief
    return None if chief is None else _own_discipline(field, chief, style="tactical")


def successors(field: Field, seat: int, *, characters: bool = False) -> tuple[list[int], bool]:
    """The commanders of the army's own people, or failing that its most disciplined fighters; and which they are."""
    people = field.setup.armies[seat].people
    units = [unit for unit in field.state.units if unit.seat == seat and unit.members and not field.inert(unit)]
    left = [group[0] for unit in units for group in field.groups(unit.members)]
    eligible = [one for one in left if field[one].profile.role is None and field[one].profile.people == people]
    fit = [one for one in eligible if commands(field, one)]
    fit = [one for one in fit if characters and field[one].profile.character] or fit
    rates = {one: field.value(one, Stat.DIS) for one in fit or eligible or left}
    rated = sorted(rates, key=lambda one: (-rates[one], -category_of(field, one)))
    return [one for one in rated if fit or rates[one] == rates[rated[0]]], bool(fit)


def successor(field: Field, seat: int, *, characters: bool = False) -> tuple[int | None, bool]:
    """The likeliest of them."""
    heirs, commanders = successors(field, seat, characters=characters)
    return next(iter(heirs), None), commanders


def mourn(field: Field, seat: int) -> None:
    heirs, commanders = successors(field, seat)
    bereft = max(field.state.camps[seat].bereft, 1 if commanders else 2)
    field.update_camp(seat, chief=next(iter(heirs), None), bereft=bereft, vacant=len(heirs) > 1)
    if len(heirs) > 1:
        field.emit("event.chief-lost", seat=seat, penalty=bereft)
    elif heirs:
        field.emit("event.new-chief", subject=heirs[0], seat=seat, penalty=bereft)
