"""Filling an army's points. Each addition is checked, and kept only if it brings no new problem."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from aarklash.cards.armies import MOST_FIGHTERS, Army, Card
from aarklash.cards.extras import Kind
from aarklash.cards.profiles import Profile, Role, slug
from aarklash.editions.building import Offer
from aarklash.editions.common.building.alliances import PATH_OF, allied
from aarklash.editions.common.building.findings import Share, rule_of, servants_needed
from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.skirmish.building.army_rules import findings, most_on_a_card, shares
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.readings import shared

T = TypeVar("T")
_SERVANT_WORDS = {"servant", "servants", "crew", "crewman", "gunner", "artilleur"}
# Adding to an army is the remedy for these.
_SHORT = ("tournament-miniatures", "tournament-characters", "too-few", "general")
_ANYTHING = (Kind.SPELL, Kind.MIRACLE, Kind.VIRTUE, Kind.ARTEFACT)
_MOST_TRIES = 40
_MOST_DRAFTS = 6


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    """Only `random` gives the same figures in every Python."""
    return sorted(items, key=lambda _: rng.random())


def _words(profile: Profile) -> set[str]:
    return {word for word in slug(profile.name).split("-") if len(word) > 3 and word not in slug(profile.people)}


def _can_fight(profile: Profile) -> bool:
    return bool(profile.mov or profile.mov_flying or profile.weapon)


class Recruits:
    """The library's fighters for one people, by what they are good for."""

    def __init__(self, people: str, fighters: Iterable[Profile]) -> None:
        paid = [one for one in fighters if one.cost]
        own = [one for one in paid if one.people == people]
        machines = [one for one in own if one.machine]
        own = [one for one in own if _can_fight(one)] or own
        self.machines = [one for one in own if one.machine]
        men = [one for one in own if not one.machine]
        # A servant has the AIM, and his machine the weapon.
        gunners = [one for one in men if one.aim is not None and not one.weapon and not one.character]
        named = [one for one in men if _words(one) & _SERVANT_WORDS and not one.character]
        immobile = [one for one in machines if servants_needed(one)]
        self.crews = {one: _servants(one, named, gunners, men) for one in immobile}
        servants = {*named, *(one for crew in self.crews.values() for one in crew if one in gunners)}
        self.staff = [one for one in men if one.role and not one.character]
        self.characters = [one for one in men if one.character]
        plain = [one for one in men if not one.character and not one.role]
        self.troops = [one for one in plain if one not in servants] or plain or self.staff
        others = [one for one in paid if one.people != people and not (one.machine or one.role or one.character)]
        self.guests = [
            one
            for one in others
            if _can_fight(one)
            and ((people in PATH_OF and allied(people, one.people)) or one.prints("mercenary", "stateless"))
        ]


def _servants(machine: Profile, named: list[Profile], gunners: list[Profile], men: list[Profile]) -> list[Profile]:
    """No card says whose servant it is, so those who share a word with the machine's name come first."""
    his = [one for one in (*named, *gunners) if _words(one) & _words(machine)]
    marksmen = [one for one in men if one.aim is not None and not one.character and not one.role]
    for group in (his, named, gunners, sorted(marksmen, key=lambda one: one.cost)[:1]):
        if any(one.aim is not None for one in group):
            return sorted(dict.fromkeys(group), key=lambda one: (one.aim is None, one.cost))
    return []


def _room(table: Table) -> dict[str, Share]:
    """The edition's quotas, and no bound on what it has no quota for."""
    own = shares(table)
    if own.keys() >= {"contingent", "characters", "machines", "allies"}:
        return own
    return {
        rule: own.get(rule) or Share(share.used, MOST_FIGHTERS if rule == "contingent" else own["points"].limit, 0)
        for rule, share in shared(shares)(table).items()
    }


class Draft:
    """One attempt at filling an army."""

    def __init__(
        self, army: Army, parade: Callable[[Army], Table], offers: Callable[[Army, int], list[Offer]], rng: Random
    ) -> None:
        self.army, self._parade, self._offers, self._rng = army, parade, offers, rng
        # It refuses a mystic with nothing to cast.
        self._choosy = True
        self._table = table = parade(army)
        self._found, self._shares = findings(table), _room(table)

    def left(self, rule: str = "points") -> int:
        share = self._shares[rule]
        return (min(share.limit, MOST_FIGHTERS) if rule == "contingent" else share.limit) - share.used

    def lacking(self, rule: str) -> int:
        return max(self._shares[rule].least - self._shares[rule].used, 0)

    def _put(self, card: Card, index: int | None = None) -> bool:
        """Add a card, or replace one, if that is legal."""
        cards = list(self.army.cards)
        cards[slice(len(cards), None) if index is None else slice(index, index + 1)] = [card]
        if sum(len(one.profiles) for one in cards) > MOST_FIGHTERS:
            return False
        army = replace(self.army, cards=tuple(cards))
        table = self._parade(army)
        found = findings(table)
        if any(one not in self._found and rule_of(one.message) not in _SHORT for one in found):
            return False
        room = _room(table)
        # An edition may tolerate a few A.P. too many, which is no reason to spend them.
        if room["points"].used > max(room["points"].limit, self._shares["points"].used):
            return False
        self.army, self._found, self._shares = army, found, room
        return True

    def _first(self, cards: Iterable[Card], most: int) -> bool:
        most = min(most, self.left())
        fitting = [card for card in cards if sum(one.cost for one in card.profiles) <= most]
        return self.left("contingent") > 0 and any(map(self._recruit, fitting[:_MOST_TRIES]))

    def fill(self, recruits: Recruits, *, varied: bool) -> None:
        start, rng = len(self.army.cards), self._rng
        self._choosy = varied
        self._mend(recruits)
        self._characters(recruits)
        if varied and rng.random() < 0.35 and not self._shares["machines"].used:
            cards = [Card(one, crew=self._crew(recruits, one)) for one in shuffled(recruits.machines, rng)]
            self._first(cards, self.left("machines"))
        if varied and self.left() >= 120 and rng.random() < 0.5:
            self._staff(recruits, start)
        while self._troop(recruits.troops):
            pass
        while self._first(map(Card, shuffled(recruits.characters, rng)), self.left("characters")):
            pass
        while self.left() * 10 > self._shares["points"].limit and self._troop(recruits.guests, self.left("allies")):
            pass
        for index in range(start, len(self.army.cards)):
            self._teach(index, 1, _ANYTHING)

    def _crew(self, recruits: Recruits, machine: Profile) -> tuple[Profile, ...]:
        servants = recruits.crews.get(machine, [])
        return tuple((servants * servants_needed(machine))[: min(servants_needed(machine), 10)])

    def _mend(self, recruits: Recruits) -> None:
        """Give the player's own machines their servants, and his mystics something to cast."""
        for index, card in enumerate(self.army.cards):
            if not card.crew and (crew := self._crew(recruits, card.fighter)):
                self._put(replace(card, crew=crew), index)
            if not card.extras:
                self._teach(index, 2)

    def _characters(self, recruits: Recruits) -> None:
        limit = self._shares["points"].limit
        while self.lacking("characters") or self._shares["characters"].used * 5 < limit:
            # Some room is kept for his spells.
            most = min(self.left("characters"), self.left()) - 8
            if not self._first(map(Card, shuffled(recruits.characters, self._rng)), most):
                break
            self._teach(len(self.army.cards) - 1, 2)
        for index, card in enumerate(self.army.cards):
            for _ in range(10 * card.fighter.character):
                self._teach(index, min(self.lacking("characters"), 1), _ANYTHING)

    def _staff(self, recruits: Recruits, start: int) -> None:
        cards = list(enumerate(self.army.cards))[start:]
        for index in [index for index, card in cards if card.fighter.prints("leadership")][:1]:
            for role in Role:
                card = self.army.cards[index]
                members = [one for one in shuffled(recruits.staff, self._rng) if one.role is role]
                any(self._put(replace(card, staff=(*card.staff, one)), index) for one in members[:3])

    def _troop(self, troops: Sequence[Profile], most: int | None = None) -> bool:
        """One more fighter: dear enough for the places left to use up the points, and a comrade for choice."""
        places, most = self.left("contingent"), self.left() if most is None else min(most, self.left())
        fitting = [one for one in troops if one.cost <= most]
        if places <= 0 or not fitting:
            return False
        open_cards = {
            card.fighter: index
            for index, card in enumerate(self.army.cards)
            if card.count < most_on_a_card(self._table, card.fighter)
            and not card.staff
            and not (card.extras and not is_mystic(card.fighter))
        }
        costs = {one.cost for one in fitting}
        fair, cheapest = min(most / places, max(costs)), min(costs)
        if self.lacking("contingent"):
            fitting = [one for one in fitting if one.cost * self.lacking("contingent") <= most] or fitting

        def appeal(one: Profile) -> float:
            rest = most - one.cost
            wasted = rest if rest < cheapest or places == 1 else 0
            comrade = one in open_cards and not is_mystic(one)
            return self._rng.random() + 0.7 * comrade - 2 * max(1 - one.cost / fair, 0) - wasted / 4

        for one in sorted(fitting, key=appeal, reverse=True)[:_MOST_TRIES]:
            index = None if is_mystic(one) else open_cards.get(one)
            if index is not None:
                if self._put(replace(self.army.cards[index], count=self.army.cards[index].count + 1), index):
                    return True
            elif self._recruit(Card(one)):
                return True
        return False

    def _recruit(self, card: Card) -> bool:
        before = self.army, self._found, self._shares
        if not self._put(card):
            return False
        self._teach(len(self.army.cards) - 1, 1)
        if self._choosy and is_mystic(card.fighter) and not self.army.cards[-1].extras:
            self.army, self._found, self._shares = before
            return False
        return True

    def _teach(self, index: int, most: int, kinds: Sequence[Kind] = (Kind.SPELL, Kind.MIRACLE)) -> None:
        for _ in range(most):
            card = self.army.cards[index]
            room = min(self.left(), self.left("characters")) if card.fighter.character else self.left()
            if room <= 0 or not (is_mystic(card.fighter) or (card.fighter.character and Kind.ARTEFACT in kinds)):
                return
            offers = [one for one in self._offers(self.army, index) if one.kind in kinds]
            fitting = [one for one in shuffled(offers, self._rng) if 0 < one.cost * card.count <= room]
            if card.fighter.character and self.lacking("characters"):
                fitting.sort(key=lambda one: -one.cost)
            if not any(self._put(one.given_to(card), index) for one in fitting[:3]):
                return

    @property
    def flaws(self) -> tuple[int, int, int]:
        """What makes one draft worse than another, the gravest first."""
        mute = sum(is_mystic(one.fighter) and not (one.spells or one.miracles) for one in self.army.cards)
        return sum(rule_of(one.message) in _SHORT for one in self._found), mute, max(self.left(), 0)


def fill(new_draft: Callable[[], Draft], recruits: Recruits, limit: int) -> Army:
    """The best of a few drafts. The first that comes within 2% of the limit will do."""
    drafts = []
    for number in range(_MOST_DRAFTS):
        drafts.append(draft := new_draft())
        draft.fill(recruits, varied=number < _MOST_DRAFTS - 1)
        if draft.flaws <= (0, 0, limit // 50) or (not draft.flaws[0] and len(draft.army.profiles) > 40):
            break
    return min(drafts, key=lambda one: (one.flaws[0], one.flaws[1] * 10 + one.flaws[2])).army
