"""What a player's battles have made of his company and his hero. It is worked out afresh from their reports."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from aarklash.cards.armies import Card
from aarklash.club.campaigns.acts import Progress
from aarklash.club.campaigns.model import Campaign, Force, Part, Vow
from aarklash.editions.skirmish.incarnation import limits, starting
from aarklash.editions.skirmish.incarnation.reports import Fate, SideReport
from aarklash.editions.skirmish.incarnation.terms import Bonus, Prize

INCARNATION = Prize(kind="incarnation")


@dataclass
class Soldier:
    card: Card
    # With a number, among namesakes.
    name: str
    experience: list[str] = field(default_factory=list)
    elixirs: list[Prize] = field(default_factory=list)
    battles: int = 0
    # Dead for the rest of the campaign.
    lost: bool = False

    @property
    def personality(self) -> bool:
        return limits.is_personality(self.card.fighter) or INCARNATION in self.elixirs


class Deed(NamedTuple):
    """A line of a history. `card` is an experience card's id."""

    kind: str
    name: str = ""
    card: str = ""


class Sheet:
    def __init__(self, campaign: Campaign, player: int) -> None:
        self._campaign, self.number, self.player = campaign, player, campaign.player(player)
        self._cards = starting.experience_cards(campaign.rules)
        self.soldiers = _enrolled(self.player.soldiers)
        self.quests = [Progress() for _ in self.player.vows]
        # What the last denouement does to the next battle.
        self.bonus = Bonus()
        # By the number of their battle.
        self.deeds: dict[int, list[Deed]] = {}
        for battle in campaign.battles:
            if battle.report and (seat := battle.seat_of(player)) is not None:
                mine, theirs = battle.report.sides[seat], battle.report.sides[1 - seat]
                self.deeds[battle.number] = self._after(battle.parts[seat], mine, theirs)
        for number, vow in enumerate(self.player.vows):
            # A correction may have reopened a quest that he has left behind, or killed a later quest's hero.
            if not self.quests[number].end and (vow.abandoned or vow is not self.player.vows[-1]):
                self.quests[number] = replace(self.quests[number], end="abandoned")
            elif not self.quests[number].end and self.soldiers[vow.hero].lost:
                self.quests[number] = replace(self.quests[number], end="fatality")

    @property
    def quest(self) -> int | None:
        """The place among his vows of the quest that is under way."""
        return len(self.quests) - 1 if self.quests and not self.quests[-1].end else None

    @property
    def vow(self) -> Vow | None:
        return None if self.quest is None else self.player.vows[self.quest]

    def _after(self, part: Part, mine: SideReport, theirs: SideReport) -> list[Deed]:
        assert part.force and part.scenario
        self.bonus = mine.denouement.bonus if mine.denouement and mine.verdict != "fatality" else Bonus()
        if part.vow is None:
            return self._fates(part.force, mine, None, 0)
        vow, before = self.player.vows[part.vow], self.quests[part.vow]
        deeds = self._fates(part.force, mine, vow.hero, part.scenario.act)
        hero = self.soldiers[vow.hero]
        # After a correction, he may have fought a battle that his quest had not come to. His death there still counts.
        if before.end or not (before.allows(part.scenario) or mine.verdict == "fatality"):
            return [*deeds, Deed("moot", hero.name)]
        after = self.quests[part.vow] = before.after(part.scenario, mine, theirs)
        deeds += [Deed(turn, hero.name) for turn in _turns(before, after)]
        if after.end == "triumph":
            hero.elixirs.append(vow.elixir)
            if vow.elixir == INCARNATION:
                hero.name, hero.card = vow.title, replace(hero.card, fighter=replace(hero.card.fighter, name=vow.title))
                deeds.append(Deed("named", hero.name))
        return deeds

    def _fates(self, force: Force, mine: SideReport, hero: int | None, act: int) -> list[Deed]:
        deeds = []
        for number, fate in zip(force.soldiers, mine.fates, strict=False):  # a Shadow comes last, and is nobody's
            if number is not None and not (soldier := self.soldiers[number]).lost:
                soldier.battles += 1
                # A hero who dies in Act I may set out again (26.3.5.1). Later, nothing spares him.
                spared = act == 1 if number == hero else self._campaign.merciful
                deeds += _fallen(soldier, spared=spared) if fate.dead else self._survived(soldier, fate)
        return deeds

    def _survived(self, soldier: Soldier, fate: Fate) -> list[Deed]:
        deeds = [Deed("resurrected", soldier.name)] * fate.resurrected
        for card in fate.lost:
            if card in soldier.experience:
                soldier.experience.remove(card)
                deeds.append(Deed("forgot", soldier.name, card))
        for card in fate.won:
            if card in self._cards and (card not in soldier.experience or self._cards[card].card.several):
                soldier.experience.append(card)
                deeds.append(Deed("learnt", soldier.name, card))
        return deeds


def _fallen(soldier: Soldier, *, spared: bool) -> list[Deed]:
    """A recruit takes a plain warrior's place."""
    veteran, soldier.experience, soldier.battles = bool(soldier.experience), [], 0
    if soldier.personality:
        soldier.lost = not spared
        return [Deed("spared" if spared else "lost", soldier.name)]
    return [Deed("replaced", soldier.name)] * veteran


def _turns(before: Progress, after: Progress) -> list[str]:
    turns = {
        "engaged": after.act > before.act,
        "replay": bool(after.replay) and not after.end,
        "threshold": after.threshold and not before.threshold,
        "repulsed": before.threshold and not after.threshold,
        after.end: bool(after.end),
    }
    return [turn for turn, taken in turns.items() if taken]


def _enrolled(cards: list[Card]) -> list[Soldier]:
    namesakes, seen, soldiers = Counter(one.fighter.name for one in cards), Counter[str](), []
    for card in cards:
        seen[name := card.fighter.name] += 1
        soldiers.append(Soldier(card, f"{name} {seen[name]}" if namesakes[name] > 1 else name))
    return soldiers
