"""The figures that a forecast plays with."""

from collections.abc import Callable
from math import sqrt
from typing import Final

from aarklash.editions.skirmish.strategy.loops.habits import Habits
from aarklash.editions.skirmish.strategy.loops.land import Land, span

# What wins: `goals.Race` says what each is.
CONTROL: Final = 1
HUNT: Final = 2
TOLL: Final = 3
HOLDING: Final = 4
EXIT: Final = 5
FIRST_BLOOD: Final = 6

# The part that a fighter plays. The opponent's are all bold: they take nearly any fight, and close in.
BOLD: Final = 0
# He closes in too, but takes no bad fight.
PRESS: Final = 1
# He stays just out of a charge's reach, and takes only good fights.
STALK: Final = 2
# He stays where he is, and takes only good fights.
WAIT: Final = 3
# He keeps as far from the enemy as he can.
SHUN: Final = 4
# He stops for nobody but the quarry.
CHASE: Final = 5
# He goes into a corner of the table; or stands against one of the two open sides of the friend who does.
DEN: Final = 6
GUARD: Final = 7
OTHER_GUARD: Final = 8
# This, and the number of a zone: he goes there, and fights only there.
POST: Final = 9

# By how many centimetres the length of a way round bases may be misjudged at worst, either way.
_SLACK: Final = 6.0


class Kind:
    """A fighter, wherever he stands. `ranges` are those of his weapon or powers, and `hits` the chance at each.

    `slips` are his chances to disengage from one opponent, from two and from three.
    """

    def __init__(
        self,
        *,
        number: int,
        cost: float,
        worth: float,
        health: float,
        force: float,
        mov: float,
        radius: float,
        idle: bool,
        routed: bool,
        mystic: bool,
        ranges: list[float],
        hits: list[float],
        slips: list[float],
    ) -> None:
        self.number, self.cost, self.worth, self.health = number, cost, worth, health
        self.force, self.mov, self.radius = force, mov, radius
        # One who is idle neither moves nor attacks of his own accord.
        self.idle, self.routed, self.mystic = idle, routed, mystic
        self.ranges, self.hits, self.slips = ranges, hits, slips
        self.range = ranges[-1] if ranges else 0.0
        # By the number of the target's kind.
        self.pairings: dict[int, Pairing] = {}


class Pairing:
    """The shares of a target that a round of duel, one attack and one hit from afar take; and the chance to assail."""

    def __init__(self, blows: float, hit: float, shot: float, dares: float) -> None:
        self.blows, self.hit, self.shot, self.dares = blows, hit, shot, dares
        # The A.P. by which one who goes by the plain odds overrates that duel.
        self.misjudged = 0.0
        # The factor on his blows if he has charged.
        self.charging = 1.0


class Clash:
    """Fitted factors on a duel's blows. `spread` is by the striker's opponents, and `ganged` by the target's."""

    def __init__(self, weights: dict[str, float]) -> None:
        self.spread = [0.0, 1.0, weights["against-2"]] + [weights["against-3"]] * 3
        self.ganged = [0.0, 1.0, weights["one-of-2"]] + [weights["one-of-3"]] * 3
        self.beset = -weights["beset"]
        self.shaken, self.shaking = weights["shaken"], weights["against-shaken"]
        self.by_quarry, self.on_quarry = weights["quarry"], weights["against-quarry"]
        self.by_held, self.on_held = weights["held"], weights["against-held"]


class Man:
    """A fighter as the position has him, and as one forecast has him so far."""

    def __init__(self, fighter: int, seat: int, card: int, kind: Kind) -> None:
        self.fighter, self.seat, self.card, self.kind, self.sign = fighter, seat, card, kind, 1.0 - 2.0 * seat
        self.first_x, self.first_y, self.first_ux, self.first_uy = 0.0, 0.0, 1.0, 0.0
        self.first_shaken, self.first_acted, self.first_fought = False, False, False
        self.first_assaulted, self.first_held, self.first_pursued = False, False, False
        self.first_charged = False
        self.first_foes: list[Man] = []
        # His place in his side, and his pairing with each of the other by theirs.
        self.place = 0
        self.pairings: list[Pairing] = []
        # What his fall is worth in the scenario, and what those who pick a fight go by.
        self.bounty, self.stake = 0.0, kind.worth
        self.hunted, self.role = False, BOLD
        # Where each of his three runs of luck starts, and its step from one sample to the next.
        self.luck: list[float] = []

        self.x, self.y, self.square, self.ux, self.uy = 0.0, 0.0, 0, 1.0, 0.0
        self.up, self.shaken, self.acted, self.fought = True, False, False, False
        # One who has been assaulted may not disengage, and one who has failed to is held.
        self.assaulted, self.held, self.pursued, self.charged = False, False, False, False
        self.foes: list[Man] = []
        # The error in his ways round bases, the chance of survival at which he falls, and his whim.
        self.slack, self.frailty, self.whim = 0.0, 0.0, 0.0
        # What is left of his first health if he stands, and the chance that he does.
        self.vigour, self.alive = 1.0, 1.0
        # The factors on his blows, and on those that he takes.
        self.might, self.weakness = 1.0, 1.0
        # What was expected of each blow, added up: the share of him lost, the chance of his fall, and its variance.
        self.lost, self.risk, self.doubt = 0.0, 0.0, 0.0
        # That chance as the last round began, and whether he stood then.
        self.old_risk, self.stood = 0.0, True
        # Room for the figures of a choice that is being made.
        self.share, self.appeal, self.berth_x, self.berth_y = 0.0, 0.0, 0.0, 0.0

    def begin(self, land: Land, clash: Clash, sample: int) -> None:
        self.go(land, self.first_x, self.first_y)
        self.ux, self.uy = self.first_ux, self.first_uy
        self.up, self.shaken, self.acted, self.fought = True, self.first_shaken, self.first_acted, self.first_fought
        self.assaulted, self.held, self.pursued = self.first_assaulted, self.first_held, self.first_pursued
        self.foes, self.charged = self.first_foes[:], self.first_charged
        error = 2.0 * self._luck(0, sample) - 1.0
        self.slack = _SLACK * error * (0.3 + 0.7 * error * error)
        # A quarry's fall decides too much to be left to a sample. He stays until it is all but sure.
        self.frailty = 0.1 if self.hunted else self._luck(2, sample)
        self.whim = self._luck(4, sample)
        self.vigour, self.alive = 1.0, 1.0
        self.lost, self.risk, self.doubt = 0.0, 0.0, 0.0
        self.old_risk, self.stood = 0.0, True
        self.reckon(clash)

    def end_round(self, clash: Clash) -> None:
        self.shaken, self.acted, self.fought = False, False, False
        self.assaulted, self.held, self.pursued, self.charged = False, False, False, False
        self.reckon(clash)

    def _luck(self, run: int, sample: int) -> float:
        drawn = self.luck[run] + self.luck[run + 1] * sample
        return drawn - int(drawn)

    def lot(self, number: int) -> float:
        """From 0 to 1, and another for each number."""
        lot = self.whim * (7.0 + 6.0 * number)
        return lot - int(lot)

    def fancy(self, enemy: "Man") -> float:
        """From 0 to 1. Nobody can tell just whom the opponent will pick."""
        fancy = self.whim * 17.0 + enemy.whim * 31.0
        return fancy - int(fancy)

    def go(self, land: Land, x: float, y: float) -> None:
        self.x, self.y, self.square = x, y, land.square(x, y)

    def face(self, x: float, y: float) -> None:
        far = span(x - self.x, y - self.y)
        if far > 0.1:
            self.ux, self.uy = (x - self.x) / far, (y - self.y) / far

    def part_in(self, plan: int) -> int:
        """Whatever his side does, one who is hunted keeps away."""
        return SHUN if self.hunted else plan

    def is_free(self) -> bool:
        return self.up and not self.foes and not self.kind.idle

    def threat(self, enemy: "Man") -> float:
        """How far his charge may seem to reach, from centre to centre."""
        return 2.0 * self.kind.mov + self.kind.radius + enemy.kind.radius + 1.0

    def punch(self) -> float:
        """What wounds have left of his blows."""
        return self.vigour * (0.3 + 0.7 * self.vigour)

    def slip(self) -> float:
        """His chance to disengage."""
        return self.kind.slips[len(self.foes) - 1] - 0.8 * (1.0 - self.vigour)

    def reckon(self, clash: Clash) -> None:
        self.might, self.weakness = self.punch(), 1.0 / self.vigour
        if self.shaken:
            self.might, self.weakness = self.might * clash.shaken, self.weakness * clash.shaking
        if self.held:
            self.might, self.weakness = self.might * clash.by_held, self.weakness * clash.on_held
        elif self.hunted:
            self.might, self.weakness = self.might * clash.by_quarry, self.weakness * clash.on_quarry


class Zone:
    """An objective. `points` are what it brings each seat."""

    def __init__(self, bounds: list[float], points: list[float]) -> None:
        self.left, self.top, self.right, self.bottom = bounds
        self.points = points

    def holds(self, x: float, y: float, margin: float) -> bool:
        return self.left - margin <= x <= self.right + margin and self.top - margin <= y <= self.bottom + margin


class Field:
    """`me` is the seat that is looking, whose fighters play their parts."""

    def __init__(
        self, land: Land, clash: Clash, habits: Habits, race: int, sudden: bool, zones: list[Zone], me: int
    ) -> None:
        self.land, self.clash, self.habits = land, clash, habits
        self.race, self.sudden, self.zones, self.me = race, sudden, zones, me
        # Those that are less than the whole table.
        self.posts = [one for one in zones if not (one.holds(0.0, 0.0, 0.0) and one.holds(land.length, land.width, 0))]
        self.everyone: list[Man] = []
        self.sides: list[list[Man]] = [[], []]
        # Whom each seat hunts.
        self.quarries: list[Man | None] = [None, None]
        # With this one.
        self.rounds_left = 0
        # Seat 0's lead in what is scored as the rounds go by, and what the last round added to it.
        self.lead, self.gained = 0.0, 0.0
        # Where the first loss decides: the A.P. that each seat has lost already, and the chance that nobody has fallen.
        self.losses, self.bloodless = [0.0, 0.0], 1.0
        # The worth of one army and of one fighter, by which figures are scaled.
        self.army, self.fighter = 1.0, 1.0

    def enlist(self, man: Man, random: Callable[[], float]) -> None:
        """Steps of a square root spread any run of samples evenly, and unlike those of anyone else."""
        for run in range(3):
            man.luck += [random(), sqrt(12.0 * len(self.everyone) + 4.0 * run + 2.0) % 1.0]
        man.place = len(self.sides[man.seat])
        self.sides[man.seat].append(man)
        self.everyone.append(man)

    def begin(self, sample: int) -> None:
        for man in self.everyone:
            man.begin(self.land, self.clash, sample)

    def standing(self, seat: int) -> int:
        count = 0
        for man in self.sides[seat]:
            if man.up:
                count += 1
        return count

    def pair(self, pairing: Callable[[Man, Man], Pairing]) -> None:
        for man in self.everyone:
            known = man.kind.pairings
            for enemy in self.sides[1 - man.seat]:
                if enemy.kind.number not in known:
                    known[enemy.kind.number] = pairing(man, enemy)
                man.pairings.append(known[enemy.kind.number])
