"""Which experience cards `veteran` lays, whom he gives them to, and when he plays them."""

from collections.abc import Callable
from copy import copy
from math import prod

from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import School, power_of, powers_known
from aarklash.editions.skirmish.incarnation.experience import Use, card_of, held
from aarklash.editions.skirmish.incarnation.playing import may_win
from aarklash.editions.skirmish.incarnation.roles import is_personality, pupils
from aarklash.editions.skirmish.rules.characteristics import stature
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.effects import Until

# A guess at the chance that a fighter who is suited to a deed does it in a game, and lives.
_USUAL = {
    **dict.fromkeys(("wound", "shoot", "spell", "miracle", "brave"), 0.5),
    **dict.fromkeys(("kill", "parry", "charge", "unscathed", "long-shot"), 0.35),
    **dict.fromkeys(("suffer", "hold-the-line", "guard"), 0.25),
    **dict.fromkeys(("kill-charging", "bloodied", "outnumbered"), 0.15),
    "behind-the-lines": 0.05,
}
# Of a card's A.P.: what losing it is worth in this game, and what it is worth to keep a single use for later.
_AT_STAKE, _SCARCE = 0.15, 0.2
_VICTIMS: dict[str, Callable[[Table, int, int], bool]] = {
    "kill-personality": lambda table, me, enemy: is_personality(table[enemy].profile),
    "kill-dearer": lambda table, me, enemy: table[enemy].profile.cost > table[me].profile.cost,
    "kill-larger": lambda table, me, enemy: stature(table, enemy) > stature(table, me),
    "kill-fearsome": lambda table, me, enemy: table[enemy].profile.fear is not None,
    "kill-mystic": lambda table, me, enemy: bool(powers_known(table, enemy)),
}


def _likely(odds: Prospects, fighter: int, deed: str) -> float:
    table, card = odds.table, odds.table[fighter].profile
    enemies = table.standing(1 - odds.seat)
    if deed in ("spell", "miracle"):
        school = School.SPELL if deed == "spell" else School.MIRACLE
        return _USUAL[deed] * any(power_of(table, one).school is school for one in powers_known(table, fighter))
    if deed in ("shoot", "long-shot"):
        return _USUAL[deed] * card.marksman
    if deed == "brave":
        feared = [one for one in enemies if (table[one].profile.fear or 0) > (card.fear or 0)]
        return _USUAL[deed] * len(feared) / len(enemies)
    might = min(table.cost(fighter) * len(enemies) / max(sum(map(table.cost, enemies)), 1), 2) / (1 + 3 * card.marksman)
    if deed in _VICTIMS:
        victims = [one for one in enemies if _VICTIMS[deed](table, fighter, one)]
        easy = sum([table.value(one, Stat.RES) <= table.value(fighter, Stat.STR) + 2 for one in victims])
        return min(_USUAL["kill"] * might, 0.7) * (len(victims) + easy) / (2 * len(enemies))
    return min(_USUAL[deed] * might, 0.8)


def _lay(odds: Prospects, decision: Decision) -> Answer:
    """The card that is likeliest to be won against this enemy, by what it is worth."""
    table = odds.table
    learners = [one for one in pupils(table, odds.seat) if not table[one].out]

    def appeal(answer: Answer) -> float:
        if not answer.name or not table.standing(1 - odds.seat):
            return 0.0
        card = card_of(table, answer.name)
        misses = [
            1 - _likely(odds, one, card.deed) ** card.times for one in learners if may_win(table, one, answer.name)
        ]
        return (1 - prod(misses)) * (4 + table.ruleset.effects[answer.name].cost)

    return max(decision.options, key=appeal)


def _reveal(odds: Prospects, decision: Decision) -> Answer:
    """For whoever is worth the most, with what wounds he has: he must live to keep it."""
    return max(decision.options, key=lambda answer: -1 if answer.subject is None else odds.worth(answer.subject))


def _play(odds: Prospects, decision: Decision) -> Answer:
    """A card for a combat is tried on, and weighed against the chance of losing it. Any other knows when it is wise."""
    table, seat = odds.table, odds.seat
    play, keep = sorted(decision.options, key=lambda answer: not answer.name)
    if table.state.combat is None or play.subject is None:
        return decision.default
    fighters, trial = (
        [hand.fighter for hand in table.combat.hands],
        Table(table.ruleset, table.setup, copy(table.state)),
    )
    without = odds.combat(fighters)
    trial.gain(play.subject, play.name, Until.COMBAT)
    odds.look_at(trial, seat)
    gain, card = odds.combat(fighters) - without, card_of(table, play.name)
    safe = all(one.label for one in held(table, play.subject) if one.effect == play.name)
    risk = 0.0 if safe else 1.0 if card.use is Use.ONCE else (card.recuperation - 1) / 6
    scarce = card.use is not Use.ROUND and table.state.round < table.setup.scenario.rounds
    # What the estimate cannot see is taken on trust.
    worth_it = not gain or gain > table.ruleset.effects[play.name].cost * (_AT_STAKE * risk + _SCARCE * scarce)
    return play if worth_it else keep


TACTICS = {"lay-card": _lay, "reveal-card": _reveal, "play-card": _play}
