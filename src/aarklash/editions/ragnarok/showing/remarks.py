"""What a tape measure and the cards tell a player about his options and about a Unit."""

from typing import Any

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.mystic.powers import IN_AURA, Power
from aarklash.editions.ragnarok.activation import charges
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.sight import faces, in_view
from aarklash.editions.ragnarok.mystic.mystics import aura_of_faith
from aarklash.editions.ragnarok.rules.shots import Aim, marksmen, weapon_of
from aarklash.editions.ragnarok.state import FIRST_UNIT, Morale, Unit
from aarklash.editions.ragnarok.units.measures import between, domination, levels_left
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import Message

# No weapon or charge reaches further, so sight beyond it is not worked out.
_HORIZON = 120


def remark(field: Field, answer: Answer) -> Message | None:
    unit, target = answer.subject, answer.target
    if target is None:
        return None
    if answer.verb == "wound":
        return Message("remark.levels", {"left": levels_left(field, target)})
    if unit is None or unit < FIRST_UNIT:
        return None
    enemy = target if target >= FIRST_UNIT else field[target].unit
    if answer.verb in ("charge", "engage"):
        facts = {"far": between(field, unit, enemy), "own": domination(field, unit), "theirs": domination(field, enemy)}
        reach = charges.charge_reach(field, unit)
        if answer.verb == "engage" or charges.reaches(field, unit, enemy, reach, charging=True):
            return Message("remark.assault", facts)
        return Message("remark.out-of-reach", facts | {"futile": True})
    if answer.verb == "fire":
        shots = Aim(field, unit, enemy).shots(marksmen(field, unit), None if target == enemy else target)
        if totals := [total_of(shot.against) for shot in shots]:
            facts = {"far": between(field, unit, enemy), "least": min(totals), "most": max(totals)}
            return Message("remark.volley" if min(totals) == max(totals) else "remark.uneven-volley", facts)
    return None


def explain(field: Field, refusal: Message) -> Message:
    """Each refusal names its own cause. One that is out of sight may also be so by its altitude."""
    target = refusal.params.get("target") or 0
    if refusal.id == "refusal.unseen" and target >= FIRST_UNIT and (level := field.unit(target).level):
        return Message("refusal.unseen-aloft", {"target": target, "level": level})
    return refusal


def idle(field: Field, decision: Decision) -> dict[int, Message]:
    named = {one for answer in decision.options for one in (answer.subject, answer.target)}
    if decision.kind in ("activate", "orders"):
        busy = getattr(decision, "allowed", named)
        units = [one for one in field.standing(decision.seat) if one.id not in busy]
        reasons = {one.id: "in-rout" if one.morale is Morale.ROUT else "acted" for one in units}
    elif reason := {"charge": "beyond-charge", "target": "no-shot"}.get(decision.kind):
        reasons = {one.id: reason for one in field.standing(1 - decision.seat) if one.id not in named}
    else:
        return {}
    return {unit: Message(f"idle.{reason}", {"subject": unit}) for unit, reason in reasons.items()}


def unit_named(field: Field, subject: int | None) -> Unit:
    """The Unit with this id, or that of the fighter who has it. Raises `Refused`."""
    if subject is not None and subject in range(len(field.state.fighters)):
        return field.unit_of(subject)
    if subject is None or subject - FIRST_UNIT not in range(len(field.state.units)):
        raise Refused("refusal.no-such-unit")
    return field.unit(subject)


def _reaches(field: Field, mystic: int) -> dict[str, float]:
    cards = {one.effect: field.ruleset.edition_effects[one.effect].card for one in field[mystic].effects if one.known}
    ranges = {name: card.reach for name, card in cards.items() if isinstance(card, Power)}
    return {name: aura_of_faith(field, mystic) if far == IN_AURA else max(far, 0) for name, far in ranges.items()}


def measures(field: Field, decision: Decision | None, subject: int) -> dict[str, Any]:
    """A Unit's ranks, its weapons' ranges, and the enemies in its front arc that it sees or does not."""
    me = unit_named(field, subject)
    if me.pose is None or me.bounds is None:
        raise Refused("refusal.not-on-table", subject=me.id)
    ahead = [one.id for one in field.around(me.bounds, _HORIZON) if one.seat != me.seat and faces(field, me.id, one.id)]
    weapons = [weapon for group in field.groups(me.members) if (weapon := weapon_of(field, group[0]))]
    ranks = ranks_of(field, me.id)
    return {
        "sight": [(one, "clear" if in_view(field, me.id, one, "charge") else "none") for one in ahead],
        "ranges": weapons[0].ranges if weapons else [],
        "size": (ranks.width, ranks.depth),
        "charge": charges.charge_reach(field, me.id),
        "powers": _reaches(field, subject) if subject < FIRST_UNIT else {},
    }
