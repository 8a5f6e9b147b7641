"""Army lists, checked by the edition's rules and the tournament's limits."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random

import msgspec
from msgspec.structs import replace

from aarklash.cards import library
from aarklash.cards.armies import Army
from aarklash.cards.profiles import Profile
from aarklash.club.tournaments.model import Entrant, Limits, Tournament
from aarklash.club.tournaments.presets import BOOK
from aarklash.club.tournaments.wording import say
from aarklash.editions.base import Playable
from aarklash.editions.building import Builder, Verdict
from aarklash.editions.common.building.army_hooks import TOURNAMENT
from aarklash.editions.lookup import edition_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import ENGLISH, language, reading_in
from aarklash.packs import ruleset_with
from aarklash.rooms.charter import Denied
from aarklash.rooms.lobby import as_stored, check_edition

MOST_LIST_BYTES = 256 * 2**10
_RANDOM_TRIES = 12


class Scrutineer:
    def __init__(self, tournament: Tournament) -> None:
        self._terms, self._limits = tournament.regulations.terms, tournament.regulations.limits
        self.edition: Playable = edition_of(ruleset_with(self._terms.edition, tournament.packs))
        self._builder: Builder = self.edition.builder()
        self._formats = [one.id for one in self._builder.formats()]
        self._hosted = tournament.hosted

    def _fighters(self, *, own: bool) -> Mapping[str, Profile]:
        return library.fighters(own=own) | self.edition.house.fighters

    def fielded(self, army: Army) -> Army:
        """The list under this tournament's budget and rules, whatever its file claims."""
        army = replace(army, points=self._limits.points, waived=self._limits.waived, format=None)
        # A format may fix or cap the budget.
        for name in self._formats if len(self._formats) > 1 else ():
            quotas = self._builder.check(trial := replace(army, format=name)).quotas
            if name != TOURNAMENT and all(one.limit == army.points for one in quotas if one.id == "points"):
                return trial
        return army

    def problems(self, army: Army) -> list[str]:
        army, limits = self.fielded(army), self._limits
        verdict = self._builder.check(army, options=self._terms.options)
        # The tournament's figure takes the place of the edition's.
        restated = {
            "points": limits.points,
            "contingent": limits.most_miniatures,
            "too-few": limits.fewest_miniatures,
            "characters": limits.most_characters,
            "machines": limits.most_machines,
        }
        found = [*_beyond(limits, army, verdict)]
        found += [one.message for one in verdict.problems if not (one.waived or restated.get(one.rule))]
        if not limits.allies:
            found += self._allies(army, verdict)
        if not limits.own_cards:
            found += [say("limit.own_cards", name=name) for name in self.strangers(army)]
        return list(dict.fromkeys(found))

    def _allies(self, army: Army, verdict: Verdict) -> list[str]:
        if TOURNAMENT in self._formats:  # it knows the Stateless, who are admitted
            problems = self._builder.check(replace(army, format=TOURNAMENT), options=self._terms.options).problems
            return [one.message for one in problems if one.rule == "tournament-allies"]
        return [say("limit.allies", used=one.used) for one in verdict.quotas if one.id == "allies" and one.used]

    def notes(self, army: Army) -> tuple[str, ...]:
        """What the table does not enforce."""
        return self._builder.check(self.fielded(army), options=self._terms.options).notes

    def strangers(self, army: Army) -> list[str]:
        """The fighters that the library does not have with these very figures."""
        names = {one.name for one in army.profiles}
        known = [replace(one, picture=None) for one in self._fighters(own=self._hosted).values() if one.name in names]
        return [one.name for one in dict.fromkeys(army.profiles) if replace(one, picture=None) not in known]

    def take(self, entrant: Entrant, army: Army, *, admit: bool = False) -> None:
        """Give an entrant this list. One with problems is refused, unless the organiser admits it."""
        check_edition(army, self._terms)
        if len(data := as_stored(army)) > MOST_LIST_BYTES:
            raise Denied("list-too-large", limit=MOST_LIST_BYTES // 2**10)
        with reading_in(ENGLISH):
            problems = self.problems(army)
        if problems and not admit:
            raise Denied("illegal-list", name=army.name, problems=" ".join(self.problems(army)))
        entrant.list, entrant.army_name, entrant.people = msgspec.Raw(data), army.name, army.people
        entrant.problems, entrant.admitted = tuple(problems), bool(problems)

    def check_again(self, entrant: Entrant) -> None:
        """After the regulations have changed. An admission holds only for the problems that it was given for."""
        if entrant.has_list:
            with reading_in(ENGLISH):
                problems = tuple(self.problems(entrant.army()))
            entrant.admitted = entrant.admitted and bool(problems) and set(problems) <= set(entrant.problems)
            entrant.problems = problems

    def random_list(self, people: str | None, rng: Random, *, host: bool) -> Army:
        fighters = self._fighters(own=host and self._hosted)
        peoples = (
            [people]
            if people
            else sorted({one.people for one in fighters.values() if self.edition.converter.suits(one)})
        )
        rng.shuffle(peoples)
        book = TOURNAMENT in self._formats and self._limits.points == BOOK.points
        for turn in range(_RANDOM_TRIES if peoples else 0):
            with suppress(BadInput):
                name = TOURNAMENT if book else self._formats[-1] if TOURNAMENT not in self._formats else None
                army = self._builder.random_army(peoples[turn % len(peoples)], self._limits.points, fighters, rng, name)
                if not self.problems(army):
                    return army
        raise Denied("no-random-list")


def problems_of(tournament: Tournament, entrant: Entrant) -> Sequence[str]:
    """They are stored in English, and found again for another reader."""
    if entrant.problems and entrant.has_list and language() != ENGLISH:
        return Scrutineer(tournament).problems(entrant.army()) or entrant.problems
    return entrant.problems


def _beyond(limits: Limits, army: Army, verdict: Verdict) -> Iterator[str]:
    """An edition that has no quota of Characters or of machines is counted by its cards."""
    cards = list(zip(army.cards, verdict.costs, strict=True))
    characters = sum(
        cost - sum(one.cost for one in card.profiles if not one.character)
        if card.fighter.character
        else sum(one.cost for one in card.profiles if one.character)
        for card, cost in cards
    )
    quotas = {one.id: one.used for one in verdict.quotas}
    characters = quotas.get("characters", characters)
    machines = quotas.get("machines", sum(cost for card, cost in cards if card.fighter.machine))
    count = len(army.profiles)
    for name, used in (("fewest_miniatures", count), ("least_characters", characters)):
        if (limit := getattr(limits, name)) and used < limit:
            yield say(f"limit.{name}", used=used, limit=limit)
    most = {"points": verdict.cost, "most_miniatures": count, "most_characters": characters, "most_machines": machines}
    for name, used in most.items():
        if (limit := getattr(limits, name)) and used > limit:
            yield say(f"limit.{name}", used=used, limit=limit)
    for one in army.profiles:
        if limits.dearest and one.cost > limits.dearest:
            yield say("limit.dearest", name=one.name, used=one.cost, limit=limits.dearest)
