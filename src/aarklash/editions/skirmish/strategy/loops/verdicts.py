"""How the scenario stands in a forecast, for seat 0."""

from math import sqrt

from aarklash.editions.skirmish.strategy.loops.blows import remove
from aarklash.editions.skirmish.strategy.loops.field import EXIT, FIRST_BLOOD, HOLDING, HUNT, TOLL, Field, Man, Zone
from aarklash.editions.skirmish.strategy.loops.land import clamp, squash
from aarklash.editions.skirmish.strategy.loops.posts import exit_for, way_to


class Contest:
    """Seat 0's lead in Force and in A.P. in a zone, and the variance of each."""

    def __init__(self, field: Field, zone: Zone, ahead: int) -> None:
        self.numbers, self.value = 0.0, 0.0
        self.numbers_doubt, self.value_doubt = 0.0, 0.0
        for man in field.everyone:
            kind = man.kind
            if kind.worth == 0.0 or not _counts_in(field, zone, man):
                continue
            risk = clamp(man.risk - man.old_risk, 0.0, 1.0)
            there = 1.0 - man.risk
            if field.posts:
                # Those who fell did not march on, so half goes by the sample.
                there = (there + (1.0 - risk if man.stood else 0.0)) / 2.0
            if kind.routed:
                there *= 0.5 if ahead else 0.0
            cost = max(kind.cost - 22.0 * max(0.85 - kind.health * man.vigour, 0.0), 0.0)
            doubt = 0.8 * man.doubt + 0.02 + 0.035 * ahead
            self.numbers += man.sign * kind.force * there
            self.value += man.sign * cost * there
            self.numbers_doubt += doubt * kind.force * kind.force
            self.value_doubt += doubt * cost * cost + 2.0

    def control(self, sign: float) -> float:
        """The chance that a side has more of both."""
        numbers = (sign * self.numbers - 0.5) / sqrt(self.numbers_doubt + 0.02)
        value = (sign * self.value - 0.5) / sqrt(self.value_doubt + 0.02)
        first, second = (1.0 + squash(0.9 * numbers)) / 2.0, (1.0 + squash(0.9 * value)) / 2.0
        return 0.6 * min(first, second) + 0.4 * first * second


def _counts_in(field: Field, zone: Zone, man: Man) -> bool:
    """One on the edge of two zones counts where his centre is."""
    if zone.holds(man.x, man.y, 0.0):
        return True
    if not zone.holds(man.x, man.y, man.kind.radius):
        return False
    return not any(other.holds(man.x, man.y, 0.0) for other in field.posts)


def troops(field: Field) -> float:
    lead = 0.0
    for man in field.everyone:
        lead += man.sign * man.kind.worth * (1.0 - man.lost)
    return lead / field.army


def score(field: Field, round: int) -> None:
    """What is scored at the end of a round."""
    if field.race == HOLDING:
        field.gained = 0.0
        for zone in field.zones:
            field.gained += squash(2.5 * Contest(field, zone, 1).numbers)
        field.lead += field.gained if round > 1 else 0.0
    elif field.race == EXIT:
        for man in field.everyone:
            if man.up and not man.foes and exit_for(field, man).holds(man.x, man.y, man.kind.radius):
                field.lead += man.sign * man.kind.cost
                remove(man)
    elif field.race == FIRST_BLOOD:
        _draw_blood(field)


def _draw_blood(field: Field) -> None:
    """If both sides lose someone in the same round, the smaller loss wins."""
    bleeds, losses = [0.0, 0.0], [0.0, 0.0]
    for seat in range(2):
        spared, lost = 0.0 if field.losses[seat] > 0.0 else 1.0, field.losses[seat]
        for man in field.sides[seat]:
            risk = clamp(man.risk - man.old_risk, 0.0, 1.0)
            spared, lost = spared * (1.0 - risk), lost + risk * man.kind.cost
        bleeds[seat], losses[seat] = 1.0 - spared, lost / max(1.0 - spared, 0.001)
    both = bleeds[0] * bleeds[1] * squash((losses[1] - losses[0]) / field.fighter * 1.5)
    field.lead += field.bloodless * (bleeds[1] - bleeds[0] + both)
    field.bloodless *= (1.0 - bleeds[0]) * (1.0 - bleeds[1])


def verdict(field: Field, ahead: int, left: int) -> tuple[float, float]:
    """From -1 to 1, and how little the rounds that are `left` can change it. The forecast went `ahead` so many more."""
    if field.race == FIRST_BLOOD:
        return field.lead, 1.0
    if field.race == HUNT:
        if not field.sudden:
            return field.lead, 1.0
        undecided = 1.0
        for quarry in field.quarries:
            undecided *= 1.0 if quarry is None else quarry.alive
        return field.lead + undecided * squash(4.0 * troops(field)), 1.0
    if field.race == HOLDING:
        return squash((field.lead + field.gained * left * 0.5) / (1.5 + left)), 1.0
    if field.race == EXIT:
        return squash((field.lead + _on_the_way(field, left)) / field.army * 4.0), 1.0
    if field.race == TOLL:
        return squash(_toll(field, left) / field.army * 5.0), 1.0 / (1.0 + left / 2.0)
    mean, variance = 0.0, 0.0
    for zone in field.zones:
        contest = Contest(field, zone, min(ahead, 1) + 2 * left)
        first, second = contest.control(1.0), contest.control(-1.0)
        points = zone.points[0] * first - zone.points[1] * second
        mean += points
        variance += zone.points[0] * zone.points[0] * first + zone.points[1] * zone.points[1] * second - points * points
    firmness = 1.0 / (1.0 + left * (2.0 if field.posts else 0.5))
    if len(field.zones) == 1:
        return mean / max(field.zones[0].points[0], field.zones[0].points[1], 1.0), firmness
    return squash(0.9 * mean / sqrt(max(variance, 0.0) + 0.1)), firmness


def _toll(field: Field, left: int) -> float:
    toll = field.lead
    for man in field.everyone:
        wounds = (1.0 - man.kind.health * man.vigour) * 0.6 * left / (left + 1.0)
        price = man.bounty + (man.kind.cost if man.kind.worth > 0.0 else 0.0)
        toll -= man.sign * price * (man.risk + (1.0 - man.risk) * wounds)
    return toll


def _on_the_way(field: Field, left: int) -> float:
    """Seat 0's lead in the A.P. that may still reach their exit."""
    lead = 0.0
    for man in field.everyone:
        if man.up and left > 0:
            rounds = way_to(exit_for(field, man), man) / max(1.8 * man.kind.mov, 1.0) + (1.5 if man.foes else 0.0)
            chance = (1.0 + squash((left - rounds) / 1.5)) / 2.0 * (0.6 if man.foes else 0.9)
            lead += man.sign * man.kind.cost * chance
    return lead
