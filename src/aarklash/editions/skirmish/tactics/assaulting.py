"""Whom to charge, engage or pursue."""

from collections.abc import Sequence

from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.editions.skirmish.incarnation import plans
from aarklash.editions.skirmish.incarnation.quests import duel_of
from aarklash.editions.skirmish.rules.assaults import assault_of, assault_potential
from aarklash.editions.skirmish.rules.fear import fright, threats
from aarklash.editions.skirmish.rules.firing import can_fire
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.aims import holds_back, hunted, inside, zone_to_take
from aarklash.editions.skirmish.tactics.crewing import stays_at_post
from aarklash.editions.skirmish.tactics.marching import best_shot, peril_beside, pure_mystic
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.geometry.shapes import gap, near
from aarklash.kernel.decisions import Answer, Decision

# A charge shakes its target, and forestalls his own: worth this share of him.
_CHARGE = 0.1
# A fight that loses less than this share of the fighter is still taken, since hanging back wins no ground.
_BOLDNESS = 0.3
# How much it weighs that other enemies may join in.
_EXPOSURE = 0.5
# A round of a mystic's powers, as a share of their A.P. A strong one does more with his sword.
_POWERS = 0.1


def _gain(odds: Prospects, fighter: int, target: int) -> float:
    """What one more fighter adds against a target, with those already on him or on their way."""
    table = odds.table
    coming = [one.fighter for one in table.state.turn.assaults if one.target == target] if table.state.turn else []
    friends = [one for one in dict.fromkeys(table.foes(target) + coming) if one != fighter and not table[one].out]
    if len(friends) > 2 and not odds.is_quarry(target):
        return -odds.worth(fighter)
    return odds.combat([*friends, fighter, target]) - odds.combat([*friends, target])


def _alternative(odds: Prospects, fighter: int) -> float:
    """What an assault has to beat."""
    table = odds.table
    if holds_back(odds, fighter):
        return odds.worth(fighter) / 20
    if stays_at_post(table, fighter):
        return odds.worth(fighter)
    if pure_mystic(table, fighter):
        return _POWERS * table[fighter].extras
    if can_fire(table, fighter):
        return best_shot(odds, fighter, moving=False)
    return -_BOLDNESS * odds.worth(fighter)


def _serves_the_scenario(table: Table, fighter: int, target: int) -> bool:
    """Whether an assault keeps the fighter in the zone that wants him, or helps an execution or hinders one."""
    rounds_left = table.setup.scenario.rounds - table.state.round
    if plans.by_cards(table) and (plans.errand(table, fighter) or duel_of(table, fighter)):
        return bool(duel_of(table, fighter))
    if (quarry := hunted(table, table[fighter].seat)) not in (None, target):
        far, beyond = (gap(table.box(one), table.box(quarry or 0)) for one in (fighter, target))
        numbers = [len(table.standing(table[one].seat)) for one in (fighter, target)]
        too_late = far > 2 * table.mov(fighter) * (rounds_left + 1)
        ward = hunted(table, table[target].seat)
        guarding = ward is not None and gap(table.box(target), table.box(ward)) < 2 * table.mov(target)
        # With numbers to spare, the hunt comes before the battle.
        pressing = rounds_left < 3 or numbers[0] > numbers[1]
        return too_late or not rounds_left or not pressing or (rounds_left > 2 and (guarding or beyond < far - 5))
    zone = None if rounds_left else zone_to_take(table, fighter)
    # A target on the very edge counts.
    return zone is None or inside(table, zone, (table.box(target).x, table.box(target).y), -1e-9)


def _best_assault(odds: Prospects, decision: Decision, potentials: dict[tuple[int, str], float]) -> Answer | None:
    table, ranked = odds.table, []
    alternatives = {fighter: _alternative(odds, fighter) for fighter in dict.fromkeys(key[0] for key in potentials)}
    for answer in decision.options:
        fighter, target = answer.subject, answer.target
        if fighter is None or target is None or (potential := potentials.get((fighter, answer.verb))) is None:
            continue
        if table.foes(fighter) and not odds.is_quarry(target):
            continue
        dives = table[target].level < table[fighter].level
        if table[target].level != table[fighter].level:
            potential = assault_potential(table, fighter, charge=answer.verb == "charge", target=target)
        if near(table.box(fighter), table.box(target), potential) and _serves_the_scenario(table, fighter, target):
            charge = answer.verb == "charge"
            gain = (
                _gain(odds, fighter, target)
                + charge * (1 + 2 * dives) * _CHARGE * odds.worth(target)
                - alternatives[fighter]
            )
            if plans.by_cards(table):
                gain += plans.urge(table, fighter, target)
            if gain > 0 and not odds.is_quarry(target):
                gain -= _EXPOSURE * peril_beside(odds, fighter, target)
            if gain > 0:
                dares = odds.success(fright(table, fighter, threats(table, [target]), charging=charge))
                ranked.append((gain * dares, answer, fighter, target, potential))
    out_of_reach = set()
    for _, answer, fighter, target, potential in sorted(ranked, key=lambda entry: -entry[0]):
        if (fighter, target) not in out_of_reach and decision.refusal(answer) is None:
            if can_reach(table, fighter, target, potential):
                return answer
            out_of_reach.add((fighter, target))
    return None


def _wasted(odds: Prospects, fighter: int) -> bool:
    """Whether a fighter is tied up with others while the enemy to execute lives."""
    quarry = hunted(odds.table, odds.seat)
    return quarry is not None and quarry not in odds.table.foes(fighter) and not holds_back(odds, fighter)


def announce(odds: Prospects, decision: Decision) -> Answer:
    table = odds.table
    potentials = {
        (fighter, verb): assault_potential(table, fighter, charge=verb == "charge")
        for fighter in table.turn.waiting
        if table[fighter].pose is not None and (not table.foes(fighter) or _wasted(odds, fighter))
        for verb in ("charge", "engage")
    }
    return _best_assault(odds, decision, potentials) or decision.default


def redirect(odds: Prospects, decision: Decision) -> Answer:
    fighter, reach = decision.prompt.params["subject"], decision.prompt.params["reach"]
    potentials = {(fighter, verb): reach for verb in ("chase", "charge", "engage")}
    fled = not odds.table[assault_of(odds.table, fighter).target].out
    return _best_assault(odds, decision, potentials) or Answer("run-on" if fled else "stay", fighter)


def pursuit(odds: Prospects, decision: Decision) -> Answer:
    table = odds.table

    def gain(answer: Answer) -> float:
        if answer.subject is None:
            return 0.0
        if answer.verb == "pursue":
            return -1.0 if table.foes(answer.subject) else 0.01
        foes: Sequence[int] = table.foes(answer.subject) if answer.target is None else [answer.target]
        kept = _serves_the_scenario(table, answer.subject, foes[0]) and not holds_back(odds, answer.subject)
        return _gain(odds, answer.subject, foes[0]) if kept else -1.0

    return max(decision.options, key=gain)
