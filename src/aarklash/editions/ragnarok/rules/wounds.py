"""From hits to Losses: Damage Rolls, sharing out their Wounds, and removing the slain (1.3.4, 4.4, 8.2.3.8)."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from aarklash.editions.common.hooks import NOTHING, About, Stat
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules.dice import roll
from aarklash.editions.ragnarok.rules.wound_table import Damage, Harm
from aarklash.editions.ragnarok.units.command import mourn
from aarklash.editions.ragnarok.units.measures import able, levels_left
from aarklash.kernel.decisions import Answer, choose_routinely
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Rule

AS_SUGGESTED = Answer("as-suggested")
# Deeds: he has been the target of a Damage Roll; and, once for each, a Wound of his counts in a fray's outcome.
DAMAGED, BLED = "damaged", "bled"


class Hit(NamedTuple):
    """A Damage Roll's Wounds on one fighter, who had `left` levels before it."""

    victim: int
    wounds: int
    left: int

    @property
    def kills(self) -> bool:
        return self.wounds >= self.left


class Blows(NamedTuple):
    """A handful of Damage Rolls once it is shared out, and those among whom it was."""

    hits: list[Hit]
    victims: Sequence[int]


def damage_of(
    field: Field, by: int | None, target: int, strength: Sequence[Term], about: About = NOTHING, **more: Any
) -> Damage:
    """`about` is melee for a blow, and otherwise styled "shot", or with the id of what causes it.

    The effects of `by` count only for his blows and shots.
    """
    seat = 1 - field[target].seat if by is None else field[by].seat
    plain = field.edition.damage(
        seat=seat,
        subject=by,
        target=target,
        strength=tuple(strength),
        resilience=field.terms(target, Stat.RES),
        enough=levels_left(field, target),
        forced=seat == field[target].seat,
    )
    damage = replace(plain, **more)
    if by is not None and (about.melee or about.style == "shot"):
        damage = field.modify(Hook.DAMAGE_DEALT, by, damage, replace(about, other=target))
    return field.modify(Hook.DAMAGE_TAKEN, target, damage, replace(about, other=by))


def harms_of(field: Field, damage: Damage, about: About = NOTHING) -> Rule[tuple[Harm, ...]]:
    """Roll the target's saves, the likeliest first, and then what is left of the Damage Rolls."""
    target, count = damage.target, damage.count
    saves: tuple[tuple[str, int], ...] = field.modify(Hook.SAVES, target, (), replace(about, other=damage.subject))
    for effect, least in sorted(saves, key=lambda save: save[1]):
        if count:
            faces = yield from roll(effect, field[target].seat, count)
            saved = sum([face >= least for face in faces])
            field.emit("event.saves", subject=target, name=effect, rolls=(faces,), saved=saved)
            count -= saved
    if not count:
        return ()
    by, about, harms = damage.subject, replace(about, other=target, detail=damage), list[Harm]()
    handfuls: tuple[Damage, ...] = (replace(damage, count=count),)
    if by is not None:
        handfuls = yield from field.amend(Hook.BEFORE_DAMAGE, by, handfuls, about)
    for handful in handfuls:
        harms += yield handful
    worst_first = tuple(sorted(harms, reverse=True))
    return worst_first if by is None else (yield from field.amend(Hook.HARMS, by, worst_first, about))


def share_out(
    field: Field,
    damage: Damage,
    harms: Sequence[Harm],
    victims: Sequence[int],
    about: About = NOTHING,
    liking: Callable[[int], float] = lambda victim: 0,
) -> Rule[list[Hit]]:
    """The player who caused the Wounds gives each roll's to one victim. What is left over is lost.

    The suggestion is whoever it kills with least to spare, then the worst wounded, then the best liked.
    """
    hits, asking = [], True
    for harm in harms:
        left = {one: levels_left(field, one) for one in victims if able(field, one)}
        if not left:
            break
        order = sorted(left, key=lambda one: (left[one] != harm.wounds, left[one], -liking(one)))
        victim = order[0]
        if asking and harm.wounds and len(order) > 1:
            options = [AS_SUGGESTED, *(Answer("wound", target=one) for one in order)]
            answer = yield from choose_routinely(damage.seat, "losses", options, target=victim, wounds=harm.wounds)
            asking, victim = answer != AS_SUGGESTED, victim if answer.target is None else answer.target
        wounds = yield from field.amend(Hook.SUFFERS, victim, harm.wounds, about)
        hits.append(Hit(victim, wounds, left[victim]))
        if DAMAGED not in field[victim].did:
            field.note(victim, DAMAGED)
        yield from wound(field, victim, wounds, damage.subject, replace(about, detail=harm))
        if not field[victim].out:
            yield from field.trigger(Hook.DAMAGED, victim, replace(about, other=damage.subject, detail=harm))
    if hits and damage.subject is not None:
        about = replace(about, other=damage.target, detail=Blows(hits, victims))
        yield from field.trigger(Hook.AFTER_DAMAGE, damage.subject, about)
    return hits


def inflict(
    field: Field, by: int | None, victims: Sequence[int], strength: Sequence[Term], about: About, **more: Any
) -> Rule[list[Hit]]:
    """Damage Rolls against fighters who are alike. `more` are fields of `Damage`, such as `count`."""
    if not (victims := [one for one in victims if able(field, one) and _feels(field, one, about)]):
        return []
    if not about.melee and field.state.combat is None:
        yield from field.trigger(Hook.UNDER_FIRE, victims[0], replace(about, other=by))
    more.setdefault("enough", max(levels_left(field, one) for one in victims))
    damage = damage_of(field, by, victims[0], strength, about, **more)
    return (yield from share_out(field, damage, (yield from harms_of(field, damage, about)), victims, about))


def _feels(field: Field, victim: int, about: About) -> bool:
    return about.melee or about.style == "shot" or not field.modify(Hook.UNALTERABLE, victim, False)


def mishap(field: Field, seat: int, victim: int) -> dict[str, Any]:
    """The `more` of a Damage Roll that a camp's own doings cause. Against its own, it must roll a 6 again (4.4.1)."""
    return {"seat": seat, "forced": seat == field[victim].seat}


def read_in(field: Field, by: int | None, victim: int, excess: int, about: About, **more: Any) -> Rule[list[Hit]]:
    """A Damage Roll in a set column, such as `LIGHT`."""
    return inflict(field, by, [victim], [("source.column", excess)], about, resilience=(("source.column", 0),), **more)


def wound(field: Field, victim: int, wounds: int, by: int | None = None, about: About = NOTHING) -> Rule[None]:
    left = levels_left(field, victim)
    if not (wounds := min(wounds, left)):
        return
    me, unit, fray = field[victim], field.unit_of(victim), field.state.fray
    counted = wounds if unit.engaged or (fray and unit.id in fray.units) else 0
    felled_by = by if wounds == left else None
    field.update(victim, wounds=me.wounds + wounds, did=me.did + (BLED,) * counted, felled_by=felled_by)
    field.update_unit(unit.id, bled=unit.bled + counted)
    if wounds < left or field.modify(Hook.LINGERS, victim, False, about):
        event = "event.wounded" if wounds < left else "event.lies-slain"
        field.emit(event, subject=victim, wounds=wounds, left=left - wounds)
        yield from field.trigger(Hook.WOUNDED, victim, replace(about, other=by, figure=wounds))
    else:
        yield from slay(field, victim, by, about)


def is_immune(field: Field, fighter: int, to: str) -> bool:
    found: tuple[str, ...] = field.modify(Hook.IMMUNITIES, fighter, ())
    return to in found


def heal(field: Field, fighter: int, wounds: int = 1) -> None:
    if wounds := min(wounds, field[fighter].wounds):
        field.update(fighter, wounds=field[fighter].wounds - wounds, felled_by=None)
        field.emit("event.healed", subject=fighter, wounds=wounds)


def slay(field: Field, victim: int, by: int | None = None, about: About = NOTHING) -> Rule[None]:
    field.emit("event.killed", subject=victim)
    yield from field.trigger(Hook.FALLING, victim, replace(about, other=by))
    yield from field.trigger(Hook.FALLS, victim, replace(about, other=by))
    remove(field, victim)
    if by is not None and not field[by].out:
        yield from field.trigger(Hook.KILLS, by, replace(about, other=victim))


def remove(field: Field, *fighters: int) -> None:
    """Make Losses of these, whatever the cause."""
    for fighter in fighters:
        if field[fighter].out:
            continue
        field.place(field[fighter].unit, {fighter: None})
        field.update(fighter, out=True)
        unit = field.unit_of(fighter)
        members = tuple([one for one in unit.members if one != fighter])
        field.update_unit(unit.id, members=members, lost=unit.lost + 1)
        if not members:
            field.update_unit(unit.id, orders=(), shown=(), volleys=(), in_reserve=False)
            field.emit("event.wiped-out", subject=unit.id)
    for seat, camp in enumerate(field.state.camps):
        if camp.chief in fighters:
            mourn(field, seat)


def bury(field: Field, fighters: Sequence[int]) -> Rule[None]:
    """Remove those who were slain and have not risen."""
    for fighter in fighters:
        if field[fighter].wounds and field[fighter].pose and not able(field, fighter):
            yield from slay(field, fighter, field[fighter].felled_by)
