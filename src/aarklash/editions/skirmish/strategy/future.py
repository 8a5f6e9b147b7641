"""A position made ready for forecasts."""

from collections.abc import Iterable, Mapping
from random import Random

from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.rules.piles import card_of
from aarklash.editions.skirmish.rules.scenarios import losses
from aarklash.editions.skirmish.state import FACE_DOWN, Phase
from aarklash.editions.skirmish.strategy.compiled import conduct, field, forecast, orders, turns
from aarklash.editions.skirmish.strategy.figures import BODY, Figures
from aarklash.editions.skirmish.strategy.goals import Race, goal_of, on_a_quest, orders_own_cards
from aarklash.editions.skirmish.strategy.surveying import land_of
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.crewing import stays_at_post
from aarklash.kernel.decisions import Decision, Placement

# Each is seat 0's lead. The troops as they are, as the forecast leaves them with rounds still to play, and at the very
# end; the scenario's verdict, by how firm it is; and again if the forecast reaches the end, or the last round is on.
FEATURES = ("troops", "troops-later", "troops-at-end", "verdict", "verdict-at-end", "verdict-in-last-round")
# What a quarry is worth to those who hunt him, as a share of an army.
_QUARRY = 1.0
# A longer game is taken to end after so many more rounds.
_MOST_ROUNDS = 7
_BEFORE_MOVES = (Phase.STRATEGIC, Phase.ACTIVATION)
_AFTER_COMBAT = (Phase.MYSTIC, Phase.MAINTENANCE)
_ZONED = (Race.CONTROL, Race.HOLDING, Race.EXIT)
# The rounds that a forecast plays after the one under way.
_AHEAD = 2


def is_foreseen(table: Table, seat: int, fighter: int) -> bool:
    """Whether a fighter is this seat's, and his moves turn on nothing that a forecast leaves out."""
    me = table[fighter]
    aloft = me.level > 0 or me.bound is not None
    posted = is_inert(table, fighter) or stays_at_post(table, fighter)
    return me.seat == seat and not (aloft or posted or on_a_quest(table, fighter))


class Future:
    """`decision` is the one that the game waits for, and `me` the seat that is looking. The table is spoilt.

    The positions that one choice leads to share the round `since`, so that their forecasts end together.
    """

    def __init__(self, figures: Figures, table: Table, decision: Decision, since: int, me: int, rng: Random) -> None:
        state, scenario, self.goal = table.state, table.setup.scenario, goal_of(table)
        objectives = scenario.objectives if self.goal.race in _ZONED else ()
        zones = [field.Zone(list(map(float, one.bounds)), list(map(float, one.points))) for one in objectives]
        land = land_of(table.terrain)
        self.field = field.Field(land, figures.clash, figures.habits, int(self.goal.race), self.goal.sudden, zones, me)
        self.men: dict[int, field.Man] = {}
        self._enlist(figures, table, rng)
        since = max(since, 1)
        rounds = min(scenario.rounds, since + _MOST_ROUNDS)
        self.forecast = forecast.Forecast(self.field, state.round, rounds, orders_own_cards(table))
        # A hunt shows nothing until it is over. Ground counts only at the end, which is worth one more round to reach.
        if self.goal.race is not Race.HUNT and rounds - since > _AHEAD + 1:
            self.forecast.last = since + _AHEAD
        self.forecast.closing, self.forecast.fights = since == rounds, state.phase not in _AFTER_COMBAT
        self.forecast.lead = self._lead(table)
        if self.goal.race is Race.FIRST_BLOOD:
            self.field.losses = [float(losses(table, seat)[0]) for seat in (0, 1)]
        self.cards: dict[int, turns.Card] = {}
        for fighter, man in self.men.items():
            if table[fighter].card >= 0:
                card = card_of(table, fighter)
                self.cards.setdefault(card, turns.Card(card, [])).men.append(man)
        self.forecast.cards = [[card for card in self.cards.values() if card.men[0].seat == seat] for seat in (0, 1)]
        self._take_up_turn(table, decision)
        if state.phase in _BEFORE_MOVES:
            self._take_up_phase(table, decision)

    def cast(self, roles: Mapping[int, int]) -> None:
        """The parts of the seat that is looking, by fighter. Any other of its own presses on."""
        for man in self.field.sides[self.field.me] if self.field.me >= 0 else ():
            man.role = roles.get(man.fighter, man.part_in(field.PRESS))

    def has_a_choice(self, man: field.Man) -> bool:
        """Whether it matters when his card is played: he is free, or is likely to disengage."""
        self.field.begin(0)
        self.field.rounds_left = self.forecast.rounds - self.forecast.round + 1
        return not man.kind.idle and (not man.foes or conduct.would_leave(self.field, man, man.role))

    def pile(self, cards: Iterable[int]) -> list[turns.Card]:
        return [self.cards[card] for card in cards if card in self.cards][::-1]

    def _enlist(self, figures: Figures, table: Table, rng: Random) -> None:
        fighters, men = table.state.fighters, self.men
        mustered = [one.profile.cost + one.extras for one in fighters if one.summoner is None and one.card >= 0]
        self.field.army = max((sum(mustered) + BODY * len(mustered)) / 2, 1.0)
        self.field.fighter = 2 * self.field.army / max(len(mustered), 1)
        standing = table.standing(0) + table.standing(1)
        shaken, held = ([one for one in standing if table.has(one, mark)] for mark in ("charge-penalty", "held"))
        fighting = table.fighting(0) + table.fighting(1) if table.state.combat else []
        charged = [one for one in standing if fighters[one].charged]
        figures.look_at(table)
        for one in standing:
            me, box = fighters[one], table.box(one)
            man = men[one] = field.Man(one, me.seat, me.card if me.card >= 0 else -1 - one, figures.kind(one))
            man.first_x, man.first_y, man.first_ux, man.first_uy = box.x, box.y, box.ux, box.uy
            man.first_assaulted, man.first_held, man.first_pursued = me.assaulted, one in held, me.pursuits > 0
            fought = me.fought or one in fighting
            man.first_shaken, man.first_acted, man.first_fought = one in shaken, me.activated, fought
            man.first_charged = one in charged
            man.bounty = self.goal.bounties.get(one, 0.0)
            man.stake += man.bounty
            self.field.enlist(man, rng.random)
        for one, man in men.items():
            man.first_foes = [men[foe] for foe in table.foes(one)]
        for seat, camp in enumerate(table.state.camps if self.goal.race is Race.HUNT else ()):
            if camp.quarry is not None and (quarry := men.get(camp.quarry)) is not None:
                quarry.hunted, quarry.stake = True, quarry.stake + _QUARRY * self.field.army
                self.field.quarries[seat] = quarry
        self.field.pair(figures.pairing)

    def _lead(self, table: Table) -> float:
        """Seat 0's, in what has been scored so far."""
        state, goal = table.state, self.goal
        if goal.race is Race.HUNT:
            first, second = (camp.quarry is not None and table[camp.quarry].out for camp in state.camps)
            return float(first - second)
        if goal.race is not Race.TOLL:
            return float(state.camps[0].points - state.camps[1].points)
        lead = goal.lead
        for one in state.fighters:
            if one.out and one.summoner is None:
                price = (one.profile.cost + one.extras) * (one.card >= 0) + goal.bounties.get(one.id, 0.0)
                lead += price if one.seat else -price
        return lead

    def _take_up_turn(self, table: Table, decision: Decision) -> None:
        men, play = self.men, self.forecast
        if decision.kind == "pursuit":
            play.victors = [men[one] for one in decision.prompt.params["values"]]
        elif decision.kind == "pursue" and isinstance(decision, Placement):
            play.victors, men[decision.subject].first_pursued = [men[decision.subject]], False
        if (turn := table.state.turn) is None:
            return
        coming = [one for one in turn.assaults if one.origin is None and one.fighter in men and one.target in men]
        play.announced = [
            orders.Assault(men[one.fighter], men[one.target], one.charge)
            for one in coming
            if men[one.fighter].seat != men[one.target].seat
        ]
        moving = [decision.subject] if isinstance(decision, Placement) and decision.area.reach else []
        play.waiting = [men[one] for one in dict.fromkeys((*moving, *turn.waiting)) if one in men]
        if table.state.phase is Phase.COMBAT:
            for assault in play.announced:
                assault.man.first_fought = False
        play.may_assail = decision.kind == "announce"

    def _take_up_phase(self, table: Table, decision: Decision) -> None:
        state, play = table.state, self.forecast
        early = state.phase is Phase.STRATEGIC
        for seat, camp in enumerate(state.camps):
            mine = seat == self.field.me and FACE_DOWN not in (*camp.pile, *camp.reserve)
            reserve = camp.reserve if mine else ()
            # An opponent puts first what can charge, which no shuffle would.
            play.known[seat] = mine and len(camp.pile) + len(reserve) >= len(camp.unplayed) > 0
            unplayed = [card.number for card in play.cards[seat] if early or card.number in camp.unplayed]
            pile = camp.pile if play.known[seat] else [card for card in unplayed if card not in reserve]
            play.hands.append(
                turns.Hand(self.pile(pile), self.pile(reserve), max(camp.passes_left, 0), camp.reserves_left * mine)
            )
        if not early:
            play.turn = decision.seat if state.turn is None else 1 - state.turn.seat
