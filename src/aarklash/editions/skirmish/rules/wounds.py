"""Blows that land, wounds and their penalties (chapter 2)."""

from collections.abc import Sequence

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import structure, structure_left
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm, Landed, WatchedDamage
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import Term
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule, as_it_is, last, part

# The style of a Damage roll that no attack or shot caused.
BY_EFFECT = "effect"
# A hook: the result of a Damage roll against him, which an `Amends` piece may change.
SOFTENS = "softens"
# A moment: the Damage roll of his blow or shot has been applied. The figure is its result, and the detail `Landed`.
LANDED = "landed"
# A moment: he is about to die, of a wound or not, and true brings him back to life where he stands.
RISES = "rises"
# The ways to leave the table that are no death, which matters to the games that follow.
_SOURCES = {int(harm): f"harm.{harm.name.lower()}" for harm in Harm}
_ALIVE = ("event.flees-the-field", "event.no-room", "event.escapes")


@varies
def wound_penalty(table: Table, fighter: int, stat: Stat = Stat.STR) -> list[Term]:
    """Stunned weighs as much as a Light Wound, and does not add to one. STR stands for a Damage roll."""
    wound = table[fighter].wound
    if wound and (penalty := table.modify(Hook.WOUND_PENALTY, fighter, wound)) > 0:
        return [(_SOURCES[wound], -penalty)]
    return [("effect.stunned", -1)] if table.has(fighter, "stunned") else []


def damage_roll(
    table: Table, attacker: int, target: int, strength: Sequence[Term], *, melee: bool, style: str = ""
) -> DamageRoll:
    penalty = wound_penalty(table, attacker) if melee else []
    roll = table.edition.damage(
        seat=table[attacker].seat, target=target, terms=(*strength, *_resilience(table, target), *penalty)
    )
    roll = table.modify(Hook.DAMAGE_DEALT, attacker, roll, About(target, melee, style))
    return table.modify(Hook.DAMAGE_TAKEN, target, roll, About(attacker, melee, style))


def _resilience(table: Table, target: int) -> list[Term]:
    return [(source, -amount) for source, amount in table.terms(target, Stat.RES)]


def hit(
    table: Table, attacker: int, target: int, strength: Sequence[Term], *, melee: bool, style: str = ""
) -> Rule[int]:
    """A blow or a shot has struck: from the Damage roll to the wound."""
    if not melee and table.listens(Hook.DEFLECTS, target):
        shot = About(attacker, style=style, figure=total_of(strength))
        struck: int | None = yield from table.amend(Hook.DEFLECTS, target, target, shot)
        if struck is None:
            return Harm.NONE
        target = struck
    if (yield from _escapes(table, target, About(attacker, melee, style))):
        return Harm.NONE
    landed: Landed | None = None
    if table.listens(LANDED, attacker):
        landed = yield WatchedDamage(damage_roll(table, attacker, target, strength, melee=melee, style=style))
    harm = landed.harm if landed else (yield from _roll_damage(table, attacker, target, tuple(strength), melee, style))
    harm = yield from table.amend(SOFTENS, target, harm)
    yield from table.trigger(Hook.DAMAGE_ROLLED, attacker, About(target, melee, style))
    yield from _take_harm(table, target, harm, attacker)
    if harm >= Harm.LIGHT and not table.modify(Hook.UNALTERABLE, target, False):
        yield from table.trigger(Hook.WOUNDED, attacker, About(target, melee, style, harm))
    if landed:
        yield from table.trigger(LANDED, attacker, About(target, melee, style, harm, landed))
    return harm


@part
def _roll_damage(
    table: Table, attacker: int, target: int, strength: tuple[Term, ...], melee: bool, style: str
) -> Rule[int]:
    return last(table, damage_roll(table, attacker, target, strength, melee=melee, style=style), as_it_is)


@part
def _take_harm(table: Table, target: int, harm: int, by: int | None) -> Rule[None]:
    yield from table.trigger(Hook.DAMAGED, target)
    yield from suffer(table, target, harm, by)


@part
def _escapes(table: Table, target: int, about: About) -> Rule[bool]:
    yield from table.trigger(Hook.STRUCK, target, about)
    return table[target].out or (yield from table.trigger(Hook.SAVES, target, about))


@varies
def effect_roll(
    table: Table, effect: str, target: int, strength: int, by: int | None = None, *, bare: bool = False
) -> DamageRoll:
    """The Damage roll of an effect. A `bare` one counts RES as 0, and owes nothing to whom it is `by`."""
    seat = table[target if by is None else by].seat
    terms = ((f"effect.{effect}", strength), *(() if bare else _resilience(table, target)))
    roll = table.edition.damage(seat=seat, target=target, terms=terms)
    if by is not None and not bare:
        roll = table.modify(Hook.DAMAGE_DEALT, by, roll, About(target, style=BY_EFFECT))
    return table.modify(Hook.DAMAGE_TAKEN, target, roll, About(by, style=BY_EFFECT))


@varies
def is_proof(table: Table, effect: str, fighter: int, by: int | None = None) -> bool:
    """Whether he is beyond the reach of an effect that is not printed on his own card."""
    if not table.modify(Hook.UNALTERABLE, fighter, False):
        return False
    if by in (None, fighter) and (own := table.kit(fighter).find(effect)) is not None and own.printed:
        return False
    table.emit("event.unaltered", subject=fighter, name=effect)
    return True


def inflict(
    table: Table, effect: str, target: int, strength: int, by: int | None = None, *, bare: bool = False
) -> Rule[int]:
    """Make an effect's Damage roll, and apply it."""
    return _inflict(table, effect, target, strength, by, bare)


@part
def _inflict(table: Table, effect: str, target: int, strength: int, by: int | None, bare: bool) -> Rule[int]:
    if table[target].out or is_proof(table, effect, target, by):
        return Harm.NONE
    if (yield from _escapes(table, target, About(by, style=BY_EFFECT))):
        return Harm.NONE
    harm: int = yield effect_roll(table, effect, target, strength, by, bare=bare)
    harm = yield from table.amend(SOFTENS, target, harm)
    yield from _take_harm(table, target, harm, by)
    return harm


def wound_directly(table: Table, effect: str, fighter: int, harm: int) -> Rule[None]:
    """A wound that comes with no Damage roll."""
    if not table[fighter].out and not is_proof(table, effect, fighter):
        harm = effect_roll(table, effect, fighter, 0, bare=True).felt(harm)[0]
        table.emit("event.wounded-by", subject=fighter, name=effect, harm=table.edition.damage.name_of(harm))
        yield from suffer(table, fighter, harm)


@varies
def worsen(table: Table, effect: str, fighter: int) -> Rule[None]:
    """Make a wound level one degree worse."""
    if not table[fighter].out and not is_proof(table, effect, fighter):
        harm = Harm(table[fighter].wound + 1)
        table.emit("event.wounded-by", subject=fighter, name=effect, harm=harm.name.lower())
        yield from suffer(table, fighter, harm)


@varies
def hit_points(table: Table, fighter: int) -> int:
    """The `wound` at which a fighter is killed."""
    return int(Harm.KILLED)


@varies
def worsened(table: Table, fighter: int, harm: int) -> int:
    """The wound level after a result: the new one if it is worse, and otherwise one degree more."""
    wound = table[fighter].wound
    return max(int(harm), wound + 1) if harm >= Harm.LIGHT else wound


def health_of(table: Table, fighter: int, wound: int | None = None) -> str:
    """The key of his state among the `harm` words, or of the state that this `wound` would be."""
    if wound is None:
        wound = hit_points(table, fighter) if table[fighter].out else table[fighter].wound
    if wound >= hit_points(table, fighter):
        return "killed"
    return table.edition.damage.name_of(wound) if wound else "unhurt"


@varies
def may_be_stunned(table: Table, fighter: int) -> bool:
    return True


def suffer(table: Table, fighter: int, harm: int, by: int | None = None) -> Rule[None]:
    if structure(table, fighter):
        yield from breach(table, fighter, max(int(harm), 0), by)
        return
    if harm == Harm.STUNNED and may_be_stunned(table, fighter):
        table.gain(fighter, "stunned", Until.ROUND)
    if harm < Harm.LIGHT or table[fighter].out:
        return
    wound, most = worsened(table, fighter, harm), hit_points(table, fighter)
    if wound != harm:
        table.emit("event.worsens", subject=fighter, harm=health_of(table, fighter, wound))
    table.update(fighter, wound=min(wound, most - 1))
    yield from table.trigger(Hook.HURT, fighter, About(by, figure=wound))
    if wound >= most:
        if table[fighter].slain_by is None:
            table.update(fighter, slain_by=by)
        if not (yield from table.trigger(Hook.SURVIVES, fighter, About(by, figure=wound))):
            yield from fall(table, fighter, "event.killed")


def breach(table: Table, machine: int, points: int, by: int | None = None) -> Rule[None]:
    """A machine loses structure points. Nothing keeps one standing that has none."""
    if not points or table[machine].out:
        return
    points = min(points, structure_left(table, machine))
    table.update(machine, breaches=table[machine].breaches + points)
    table.emit("event.loses-structure", subject=machine, points=points, left=structure_left(table, machine))
    yield from table.trigger(Hook.HURT, machine, About(by))
    if not structure_left(table, machine):
        table.update(machine, slain_by=by)
        yield from fall(table, machine, "event.machine-destroyed")


def may_heal(table: Table, fighter: int, means: str = "") -> bool:
    me = table[fighter]
    return me.wound > 0 and not me.out and table.modify(Hook.HEALS, fighter, True, About(style=means))


def heal(table: Table, fighter: int) -> None:
    """Improve a wound level by one degree."""
    wound = table[fighter].wound - 1
    table.update(fighter, wound=wound)
    table.emit("event.heals", subject=fighter, harm=health_of(table, fighter))


def fall(table: Table, fighter: int, event: str) -> Rule[None]:
    """A fighter who is Killed Outright leaves the table. The others are told where he stood."""
    if table[fighter].out or (yield from rises(table, fighter)):
        return
    yield from table.trigger(Hook.FALLING, fighter)
    base = table.layout.boxes[fighter]
    eliminate(table, fighter, event)
    if base is not None:
        yield from table.witness(Hook.FALLS, table.mourners(), About(fighter, detail=base))


def rises(table: Table, fighter: int) -> Rule[bool]:
    """A card that kills with `eliminate` asks this first."""
    return RISES in table.heard and (yield from table.trigger(RISES, fighter))


def eliminate(table: Table, fighter: int, event: str) -> None:
    table.place(fighter, None)
    table.update(fighter, out=True)
    if event in _ALIVE and table.setup.incarnation is not None:
        table.gain(fighter, "departed")
    table.emit(event, subject=fighter)
