"""Whom to charge, engage or pursue."""

from collections.abc import Sequence

from aarklash.editions.c3.assaults import assault_of, assault_potential
from aarklash.editions.c3.fear import fright, threats
from aarklash.editions.c3.firing import can_fire
from aarklash.editions.c3.tactics.aims import holds_back, zone_to_take
from aarklash.editions.c3.tactics.marching import best_shot
from aarklash.editions.c3.tactics.prospects import Prospects
from aarklash.editions.skirmish.contact import berths
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import near
from aarklash.kernel.decisions import Answer, Decision

# A charge shakes its target, and forestalls his own: worth this share of him.
_CHARGE = 0.1
# A fight that loses less than this share of the fighter is still taken, since hanging back wins no ground.
_BOLDNESS = 0.3


def _gain(odds: Prospects, fighter: int, target: int) -> float:
    """What one more fighter adds against a target, with those already on him or on their way."""
    table = odds.table
    coming = [one.fighter for one in table.state.turn.assaults if one.target == target] if table.state.turn else []
    friends = [one for one in dict.fromkeys(table.foes(target) + coming) if one != fighter and not table[one].out]
    if len(friends) > 2:
        return -odds.worth(fighter)
    return odds.combat([*friends, fighter, target]) - odds.combat([*friends, target])


def _alternative(odds: Prospects, fighter: int) -> float:
    """What an assault has to beat."""
    table = odds.table
    if holds_back(odds, fighter):
        return odds.worth(fighter) / 20
    if can_fire(table, fighter):
        return best_shot(odds, fighter, moving=False)
    return -_BOLDNESS * odds.worth(fighter)


def _keeps_the_zone(table: Table, fighter: int, target: int) -> bool:
    """In the last round, whether an assault leaves the fighter where the scenario wants him."""
    last = table.state.round == table.setup.scenario.rounds
    zone = zone_to_take(table, fighter) if last else None
    return zone is None or zone[0] <= table.box(target).x <= zone[2]


def _best_assault(odds: Prospects, decision: Decision, potentials: dict[tuple[int, str], float]) -> Answer | None:
    table, ranked = odds.table, []
    alternatives = {fighter: _alternative(odds, fighter) for fighter in dict.fromkeys(key[0] for key in potentials)}
    for answer in decision.options:
        fighter, target = answer.subject, answer.target
        if fighter is None or target is None or (potential := potentials.get((fighter, answer.verb))) is None:
            continue
        if near(table.box(fighter), table.box(target), potential) and _keeps_the_zone(table, fighter, target):
            charge = answer.verb == "charge"
            gain = _gain(odds, fighter, target) + charge * _CHARGE * odds.worth(target) - alternatives[fighter]
            if gain > 0:
                dares = odds.success(fright(table, fighter, threats(table, [target]), charging=charge))
                ranked.append((gain * dares, answer, fighter, target, potential))
    for _, answer, fighter, target, potential in sorted(ranked, key=lambda entry: -entry[0]):
        if decision.refusal(answer) is None and any(berths(table, fighter, target, potential)):
            return answer
    return None


def announce(odds: Prospects, decision: Decision) -> Answer:
    table = odds.table
    potentials = {
        (fighter, verb): assault_potential(table, fighter, charge=verb == "charge")
        for fighter in table.turn.waiting
        if not table.foes(fighter)
        for verb in ("charge", "engage")
    }
    return _best_assault(odds, decision, potentials) or decision.default


def redirect(odds: Prospects, decision: Decision) -> Answer:
    fighter, reach = decision.prompt.params["subject"], decision.prompt.params["reach"]
    potentials = {(fighter, verb): reach for verb in ("chase", "engage")}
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
        kept = _keeps_the_zone(table, answer.subject, foes[0]) and not holds_back(odds, answer.subject)
        return _gain(odds, answer.subject, foes[0]) if kept else -1.0

    return max(decision.options, key=gain)
