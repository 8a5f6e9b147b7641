"""Leadership, and what it means among the dead and the Wolfen (chapter 8)."""

from aarklash.cards.profiles import RANK_CATEGORY, Profile, Size, slug
from aarklash.editions.common.conditions import Condition, Not, OtherHas
from aarklash.editions.common.define import effect, mark, passive
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.common.pieces import Adds, AtMost, Denies, Makes, Sets, X
from aarklash.editions.skirmish.building.membership import is_ally
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.pieces import Aura, Script
from aarklash.editions.skirmish.rules.leadership import in_aura
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule


def is_wolfen(card: Profile) -> bool:
    # Devourers also field half-elves, who are neither Large nor frightening.
    return card.people == "wolfen" or (card.people == "devourers" and card.size is Size.LARGE and card.fear is not None)


def titles(card: Profile) -> list[str]:
    """The effects that a leader has for his people's sake."""
    if not card.prints("leadership"):
        return []
    mystic = is_mystic(card)
    lord = card.people == "acheron" or (card.people == "drune" and mystic and card.prints("living-dead", "undead"))
    return ["lord-of-the-dead"] * (lord and card.role is None) + ["wolfen-chief"] * is_wolfen(card)


class _AuraOfDarkness(Aura, frozen=True):
    def felt(self, table: Table, source: int, borne: Borne, fighter: int) -> Borne | None:
        lord, dead = table[source], table[fighter]
        if lord.seat != dead.seat or lord.pose is None or dead.pose is None or not table.has(fighter, "living-dead"):
            return None
        bonus = min(RANK_CATEGORY[lord.profile.rank], lord.profile.morale - dead.profile.morale)
        return Borne(borne.effect, bonus) if bonus > 0 and in_aura(table, source, fighter) else None


def _is_outsider(table: Table, fighter: int) -> bool:
    """Whether a Pariah commander does not mind that this one is no Pariah."""
    me = table[fighter]
    conjured = me.summoner is not None or not {"familiar", "elemental"}.isdisjoint(slug(me.profile.name).split("-"))
    return conjured or is_ally(table, fighter) or table.has(fighter, "mercenary") or is_inert(table, fighter)


class _AmongPariahs(Condition, frozen=True):
    def holds(self, table: Table, bearer: int, about: About) -> bool:
        army = [one.id for one in table.state.fighters if one.seat == table[bearer].seat]
        return all(table.has(one, "pariah") or _is_outsider(table, one) for one in army)


def _may_be_marked(table: Table, chief: int, fighter: int) -> bool:
    card, chiefs = table[fighter].profile, table[chief].profile
    return (
        is_wolfen(card)
        and not card.character
        and not table.has(fighter, "wolfen-chief")
        and not table.has(fighter, "war-fury")
        and table.has(fighter, "pariah") == table.has(chief, "pariah")
        and RANK_CATEGORY[card.rank] <= RANK_CATEGORY[chiefs.rank]
        and (card.fear or 0) <= (chiefs.fear or 0)
        and in_aura(table, chief, fighter)
    )


def _give_the_mark(table: Table, chief: int, borne: Borne, about: About) -> Rule[None]:
    seat = table[chief].seat
    pack = [fighter for fighter in table.standing(seat) if _may_be_marked(table, chief, fighter)]
    options = [*(Answer("bestow", chief, one, name="mark-of-savagery") for one in pack), Answer("decline", chief)]
    answer = yield from choose(seat, "bestow", options, subject=chief, name="mark-of-savagery")
    if answer.target is not None:
        table.confer(answer.target, answer.name, Until.ROUND)


EFFECTS = (
    passive(
        N_("Leadership/X"),
        N_(
            "Fighters of his people within X cm may use a commander's printed COU and DIS, and gain +1 from a "
            "standard-bearer (Courage) or a musician (Discipline). A commander makes Tactical rolls with two dice."
        ),
        Sets(Hook.LEADERSHIP, X()),
        Adds(Hook.TACTICAL_DICE, 1),
        tags=("leadership", "distance"),
    ),
    passive(
        N_("Pariah"),
        N_("Heeds only Pariah leaders. A Pariah commander has two Tactical dice only in an army of Pariahs."),
        Denies(Hook.HEEDS, when=Not(OtherHas("pariah"))),
        AtMost(Hook.TACTICAL_DICE, 1, when=Not(_AmongPariahs())),
    ),
    passive(
        N_("Authority"),
        N_(
            "Gives his camp a counter for the approach and for each activation phase. One a turn may be spent to play "
            "again, to pass, to forbid a pass, or to cancel the opponent's counter."
        ),
        Adds(Hook.COUNTERS, 1),
        tags=("commanding",),
    ),
    passive(N_("Predictable"), N_("His card lies face up, in the sequence and in reserve."), Makes(Hook.FACE_UP)),
    passive(
        N_("Summoner/X"),
        N_("X is added to the total Force of the summoned fighters that he can control."),
        Adds(Hook.CONTROL, X()),
    ),
    effect(
        "rule",
        "leadership",
        N_("Lord of the dead"),
        N_("Living-dead friends in his aura of leadership add his rank category to their FEAR, up to his own."),
        _AuraOfDarkness(Adds(VALUE[Stat.FEAR], X())),
        chapter=8,
    ),
    effect(
        "rule",
        "leadership",
        N_("Wolfen chief"),
        N_("Before each Tactical roll, may give War fury for the round to a lesser Wolfen in his aura of leadership."),
        Script(Hook.STRATEGY, _give_the_mark),
        chapter=8,
    ),
    mark(N_("Mark of Savagery"), N_("Has War fury for the round."), grants=("war-fury",)),
)
