"""The builder of skirmish armies."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from random import Random

from msgspec.structs import replace

from aarklash.cards.affiliations import Affiliation, starter_affiliations
from aarklash.cards.armies import Army, Card
from aarklash.cards.documents import did_you_mean
from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Profile, slug
from aarklash.editions.building import Builder, Named, Offer, Problem, Quota, Verdict
from aarklash.editions.converting import Conversion, summary
from aarklash.editions.skirmish.building.alliances import PATH_OF, people_or_path
from aarklash.editions.skirmish.building.army_hooks import format_of, limit_of
from aarklash.editions.skirmish.building.army_rules import (
    against,
    findings,
    most_on_a_card,
    parade,
    rule_of,
    shares,
    waived,
)
from aarklash.editions.skirmish.building.catalogue import book
from aarklash.editions.skirmish.building.filling import Draft, Recruits, fill
from aarklash.editions.skirmish.building.forbidden import is_forbidden, obsolete
from aarklash.editions.skirmish.building.offers import offers
from aarklash.editions.skirmish.edition import Skirmish
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.errors import BadInput
from aarklash.kernel.messages import Message

_OF_PEOPLES = ("not-allied", "other-path", "one-people")


class SkirmishBuilder(Builder):
    def __init__(self, edition: Skirmish) -> None:
        # A ruleset of its own, so that trials do not crowd the games' caches.
        self._edition, self._ruleset = edition, Ruleset(edition)
        self._words, self._book = edition.words(), book(edition.effects)
        self._empty = self._parade(Army(name="Trial", edition=edition.id, people="none", cards=()))
        self._rules = [one.id for one in self.rules()]

    def _named(self, section: str, summaries: str) -> list[Named]:
        words = self._edition.templates
        ids = [key.removeprefix(f"{section}.") for key in words if key.startswith(f"{section}.")]
        return [Named(one, words[f"{section}.{one}"], words[f"{summaries}.{one}"]) for one in ids]

    def rules(self) -> list[Named]:
        named = self._named("army-rule", "army-remedy")
        return [one for one in named if one.id not in self._edition.army_rules_lacked]

    def formats(self) -> list[Named]:
        named = self._named("army-format", "army-format-summary")
        return [one for one in named if one.id in self._edition.army_formats]

    def peoples(self) -> list[Named]:
        return self._named("army-people", "army-people-summary")

    def book(self) -> list[Extra]:
        return list(self._book)

    def affiliations(self) -> list[Affiliation]:
        return list(starter_affiliations()) if self._edition.converter.affiliations else []

    def per_card(self, profile: Profile) -> int:
        return most_on_a_card(self._empty, profile)

    def _parade(self, army: Army, options: Sequence[str] = ()) -> Table:
        return parade(self._ruleset, army, self._edition.cards.outfit, options)

    def _vet(self, army: Army) -> None:
        if format_of(army) not in (formats := self._edition.army_formats):
            unknown = Message("army.unknown-format", {"what": army.format, "known": ", ".join(formats)})
            raise BadInput(f"format: {self._words.say(unknown)}")
        for rule in army.waived:
            if slug(rule) not in self._rules:
                hint = did_you_mean(rule, self._rules) or "; `aarklash army rules` lists them"
                raise BadInput(f'waived: there is no rule "{rule}"{hint}')

    def check(self, army: Army, rival: Army | None = None, options: Sequence[str] = ()) -> Verdict:
        self._vet(army)
        options, conversions = self._edition.agreed(options), self._edition.converter.report(army)
        table, off, word = self._parade(army, options), waived(army), self._words.word
        problems = []
        for message, card in (*findings(table), *(against(table, self._parade(rival, options)) if rival else ())):
            rule, said = rule_of(message), self._words.say(message).partition(": ")[2]
            problems.append(Problem(rule, _sentence(said), word(f"army-remedy.{rule}"), card, rule in off))
        costs = [0] * len(army.cards)
        for one in table.state.fighters:
            costs[one.card] += table.cost(one.id)
        return Verdict(
            legal=all(one.waived for one in problems),
            cost=sum(costs),
            costs=tuple(costs),
            quotas=tuple(Quota(rule, word(f"army-quota.{rule}"), *share) for rule, share in shares(table).items()),
            problems=tuple(problems),
            notes=tuple(dict.fromkeys(_sentence(self._words.say(one)) for one in self._notes(table, conversions))),
            conversions=tuple(conversions),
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
        yield from summary(conversions)

    def offers(self, army: Army, card_index: int, extras: Iterable[Extra] = ()) -> list[Offer]:
        self._vet(army)
        if not 0 <= card_index < len(army.cards):
            raise BadInput(f"the army has no card number {card_index + 1}")
        bond = army.affiliation if self._edition.converter.affiliations else None
        printed = (*self._book, *(one.card for one in (bond.solos if bond else ())))
        cards = chain(((one, True) for one in printed), ((one, False) for one in extras))
        return list(offers(self._edition, self._ruleset, army, card_index, cards))

    def may_join(self, army_people: str, profile: Profile) -> bool:
        army = Army(name="Trial", edition=self._edition.id, people=army_people, cards=(Card(profile),))
        return not any(rule_of(one.message) in _OF_PEOPLES for one in findings(self._parade(army)))

    def _enlistable(self, people: str, fighters: Mapping[str, Profile]) -> list[Profile]:
        """The edition's own cards, and those of other editions only for a people that has none."""
        cards = [fighters[key] for key in sorted(fighters)]
        own = [one for one in cards if self._edition.converter.is_own(one)]
        return own if any(one.people == people for one in own) else cards

    def complete(self, army: Army, fighters: Mapping[str, Profile], rng: Random) -> Army:
        self._vet(army)
        limit = limit_of(self._parade(army))
        if limit is None:
            raise BadInput("points: the army has no limit to fill up to; give it one, as in points = 300")
        recruits = Recruits(army.people, self._enlistable(army.people, fighters))
        # What it adds keeps every rule, even those that the players have switched off.
        strict = replace(army, waived=())
        filled = fill(lambda: Draft(strict, self._parade, self.offers, rng), recruits, limit)
        return replace(army, cards=filled.cards)

    def random_army(
        self, people: str, points: int, fighters: Mapping[str, Profile], rng: Random, format: str | None = None
    ) -> Army:
        present = sorted({one.people for one in fighters.values()})
        found = next((one for one in (people, slug(people), people_or_path(people)) if one in present), None)
        if found is None:
            hint = did_you_mean(people, present) or f"; its peoples are {', '.join(present)}"
            raise BadInput(f'the library has no fighter of the people "{people}"{hint}')
        title = next((one.name for one in self.peoples() if one.id == found), found.replace("-", " ").title())
        army = Army(name=title, edition=self._edition.id, people=found, points=points, format=format, cards=())
        self._vet(army)
        limit = limit_of(self._parade(army))
        army = self.complete(replace(army, name=f"{title[:150]}, {limit} A.P.", points=limit), fighters, rng)
        reasons = [one.message for one in self.check(army).problems]
        if not any(one.people == found for one in army.profiles):
            reasons = ["Each costs 0, or more than the army's quotas allow."]
        if reasons:
            raise BadInput(f'the fighters of the people "{found}" make no legal army of {limit} A.P. {reasons[0]}')
        return army


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith('.') else '.'}"
