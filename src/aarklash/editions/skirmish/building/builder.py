"""The builder of skirmish armies."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from random import Random

from msgspec.structs import replace

from aarklash.cards.affiliations import Affiliation, starter_affiliations
from aarklash.cards.armies import Army, Card
from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Profile
from aarklash.editions.building import Offer, Quota, Verdict
from aarklash.editions.common.building.alliances import PATH_OF
from aarklash.editions.common.building.catalogue import book
from aarklash.editions.common.building.findings import rule_of
from aarklash.editions.common.building.worded import WordedBuilder, sentence
from aarklash.editions.converting import Conversion, summary
from aarklash.editions.skirmish.building.army_rules import against, findings, most_on_a_card, parade, shares
from aarklash.editions.skirmish.building.asking import asked, doubts
from aarklash.editions.skirmish.building.filling import Draft, Recruits, fill
from aarklash.editions.skirmish.building.forbidden import is_forbidden, obsolete
from aarklash.editions.skirmish.building.membership import limit_of
from aarklash.editions.skirmish.building.offers import offers
from aarklash.editions.skirmish.edition import Skirmish
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.messages import Message

_OF_PEOPLES = ("not-allied", "other-path", "one-people")


class SkirmishBuilder(WordedBuilder):
    _edition: Skirmish

    def __init__(self, edition: Skirmish) -> None:
        super().__init__(edition, edition.army_formats, edition.army_rules_lacked)
        # A ruleset of its own, so that trials do not crowd the games' caches.
        self._ruleset, self._book = Ruleset(edition), book(edition.effects)
        self._empty = self._parade(Army(name="Trial", edition=edition.id, people="none", cards=()))

    def book(self) -> list[Extra]:
        return list(self._book)

    def affiliations(self) -> list[Affiliation]:
        return list(filter(self._edition.converter.keeps, starter_affiliations()))

    def per_card(self, profile: Profile) -> int:
        return most_on_a_card(self._empty, profile)

    def _parade(self, army: Army, options: Sequence[str] = ()) -> Table:
        return parade(self._ruleset, army, self._edition.cards.outfit, options)

    def _limit(self, army: Army) -> int | None:
        return limit_of(self._parade(army))

    def check(self, army: Army, rival: Army | None = None, options: Sequence[str] = ()) -> Verdict:
        self._vet(army)
        options, conversions = self._edition.agreed(options), self._edition.converter.report(army)
        table, word = self._parade(army, options), self._words.word
        found = (*findings(table), *(against(table, self._parade(rival, options)) if rival else ()))
        problems = [self._problem(army, one) for one in found]
        costs = [0] * len(army.cards)
        for one in table.state.fighters:
            costs[one.card] += table.cost(one.id)
        return Verdict(
            legal=all(one.waived for one in problems),
            cost=sum(costs),
            costs=tuple(costs),
            quotas=tuple(Quota(rule, word(f"army-quota.{rule}"), *share) for rule, share in shares(table).items()),
            problems=tuple(problems),
            notes=tuple(dict.fromkeys(sentence(self._words.say(one)) for one in self._notes(table, conversions))),
            conversions=tuple(conversions),
            asks=tuple(asked(table, number) for number in range(len(army.cards))),
        )

    def _notes(self, table: Table, conversions: Sequence[Conversion]) -> Iterator[Message]:
        army, lacked = table.setup.armies[0], self._edition.army_rules_lacked
        withdraws = "forbidden" not in lacked
        told = {(one.name, note.what) for one in conversions for note in one.notes if note.kind == "lost"}
        if limit_of(table) is None:
            yield Message("army.no-limit")
        peoples = dict.fromkeys((army.people, *(one.people for one in army.profiles)))
        if len(peoples) > 1 and "not-allied" not in lacked:
            yield from (Message("army.unknown-people", {"people": one}) for one in peoples if one not in PATH_OF)
        for number, card in enumerate(army.cards):
            for profile in dict.fromkeys(one.profile for one in table.state.fighters if one.card == number):
                ignored = set(obsolete(profile) if withdraws else ())
                for what in self._edition.cards.read(profile).unknown:
                    if (profile.name, what) not in told:
                        facts = {"name": profile.name, "what": what}
                        yield Message("army.obsolete" if what in ignored else "army.not-enforced", facts)
            for extra in self._edition.cards.unenforced(card):
                if not (withdraws and is_forbidden(extra)):
                    if (card.fighter.name, extra.name) not in told:
                        yield Message("army.not-enforced", {"name": card.fighter.name, "what": extra.name})
                    if extra.cost is None:
                        yield Message("army.no-cost", {"what": extra.name})
            yield from doubts(table, number)
        yield from summary(conversions)

    def offers(self, army: Army, card_index: int, extras: Iterable[Extra] = ()) -> list[Offer]:
        self._vet_card(army, card_index)
        bond = army.affiliation if self._edition.converter.keeps(army.affiliation) else None
        printed = (*self._book, *(one.card for one in (bond.solos if bond else ())))
        cards = chain(((one, True) for one in printed), ((one, False) for one in extras))
        return list(offers(self._edition, self._ruleset, army, card_index, cards))

    def may_join(self, army_people: str, profile: Profile) -> bool:
        army = Army(name="Trial", edition=self._edition.id, people=army_people, cards=(Card(profile),))
        return not any(rule_of(one.message) in _OF_PEOPLES for one in findings(self._parade(army)))

    def complete(self, army: Army, fighters: Mapping[str, Profile], rng: Random) -> Army:
        limit = self._limit_to_fill(army)
        recruits = Recruits(army.people, self._enlistable(army.people, fighters))
        # What it adds keeps every rule, even those that the players have switched off.
        strict = replace(army, waived=())
        filled = fill(lambda: Draft(strict, self._parade, self.offers, rng), recruits, limit)
        return replace(army, cards=filled.cards)
