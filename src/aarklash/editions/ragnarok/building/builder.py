"""The builder of armies of Units."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from math import ceil
from random import Random
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from aarklash.cards.affiliations import Affiliation
from aarklash.cards.armies import MOST_FIGHTERS, Army, Card, UnitPlan
from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Profile
from aarklash.editions.building import Offer, Quota, Verdict, give
from aarklash.editions.common.building.army_hooks import STANDARD
from aarklash.editions.common.building.findings import (
    APPENDIX_RULES,
    Finding,
    rule_of,
    servants_needed,
    unwaived,
    waived,
)
from aarklash.editions.common.building.worded import WordedBuilder, sentence
from aarklash.editions.common.names import key_of
from aarklash.editions.converting import summary
from aarklash.editions.ragnarok.building.belongings import belonging_problems, held_by
from aarklash.editions.ragnarok.building.catalogue import BOUGHT, book
from aarklash.editions.ragnarok.building.composition import (
    LEAST_TROOPS,
    card_problems,
    command_problems,
    may_bear_the_standard,
    may_lead,
    namesakes,
    unit_problems,
)
from aarklash.editions.ragnarok.building.filling import Levy
from aarklash.editions.ragnarok.building.forbidden import is_forbidden
from aarklash.editions.ragnarok.building.parade import Parade
from aarklash.editions.ragnarok.building.quotas import ALLIES, over_quotas, shares, unwelcome
from aarklash.editions.ragnarok.muster import is_independent
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.messages import Message

if TYPE_CHECKING:
    from aarklash.editions.ragnarok.edition import Ragnarok

_LACKS = APPENDIX_RULES - {"forbidden"} | {
    "contingent",
    "allies-at-odds",
    "card",
    "war-staff",
    "inalterable",
    "virtues",
}
_OF_PEOPLES = ("not-allied", "other-path")


class UnitBuilder(WordedBuilder):
    makes_units = True
    usual_points = 1000
    _edition: "Ragnarok"

    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__(cast("Ragnarok", ruleset.edition), (STANDARD,), _LACKS)
        self._ruleset, self.cards = ruleset, book(self._edition.effects)

    def book(self) -> list[Extra]:
        return list(self.cards.values())

    def affiliations(self) -> list[Affiliation]:
        return []

    def per_card(self, profile: Profile) -> int:
        return MOST_FIGHTERS

    def unit_size(self, profile: Profile) -> int:
        if is_independent(profile):
            return 0
        return 1 if servants_needed(profile) or not profile.cost else ceil(LEAST_TROOPS / profile.cost)

    def posts(self, card: Card) -> list[str]:
        fighter = self.parade(self._alone(card, card.fighter.people))[0].profile
        fit = {
            "leader": may_lead(fighter) and not fighter.prints("leadership") and not servants_needed(fighter),
            "chief": fighter.character,
            "army_standard": may_bear_the_standard(fighter),
        }
        return [post for post, may in fit.items() if may]

    def _alone(self, card: Card, people: str) -> Army:
        """An army of one such fighter, with what his card has."""
        one = replace(card, count=1, leaders=0, unit=None)
        return Army(name="Trial", edition=self._edition.id, people=people, cards=(one,))

    def _limit(self, army: Army) -> int | None:
        return army.points

    def parade(self, army: Army, options: Sequence[str] = ()) -> Parade:
        return Parade(self._ruleset, army, self._edition.agreed(options))

    def _of_card(self, parade: Parade, number: int, repeated: Sequence[int] = ()) -> Iterator[Message]:
        card, fighters = parade.army.cards[number], parade.of_card[number]
        yield from card_problems(card)
        # A card's Leaders come first, so its last fighter is one only if all are.
        for place in range(card.count - 1, len(fighters)):
            me, held = fighters[place], [] if place >= card.count else held_by(parade, self.cards, card)
            yield from unwelcome(parade, me)
            yield from belonging_problems(parade, me, held, namesake=me.id in repeated)

    def _findings(self, parade: Parade) -> list[Finding]:
        """Every rule that is broken, waived or not. The fighters of one card have their problems told once."""
        found, repeated = [*over_quotas(parade), *command_problems(parade)], [one.id for one in namesakes(parade)]
        found += [one for unit in parade.state.units for one in unit_problems(parade, unit)]
        for number in range(len(parade.army.cards)):
            found += [Finding(message, number) for message in self._of_card(parade, number, repeated)]
        return list({repr(one): one for one in found if rule_of(one.message) not in _LACKS}.values())

    def _judge(self, parade: Parade) -> Verdict:
        problems, word = [self._problem(parade.army, one) for one in self._findings(parade)], self._words.word
        return Verdict(
            legal=all(one.waived for one in problems),
            cost=sum(parade.costs),
            costs=tuple(map(parade.total, parade.of_card)),
            quotas=tuple(Quota(rule, word(f"army-quota.{rule}"), *share) for rule, share in shares(parade).items()),
            problems=tuple(problems),
            notes=(),
        )

    def check(self, army: Army, rival: Army | None = None, options: Sequence[str] = ()) -> Verdict:
        self._vet(army)
        parade, conversions = self.parade(army, options), self._edition.converter.report(army)
        told = {(one.name, note.what) for one in conversions for note in one.notes if note.kind == "lost"}
        ignored = [one for one in self._unenforced(parade) if (one.params["name"], one.params["what"]) not in told]
        notes = (sentence(self._words.say(one)) for one in (*self._notes(parade), *ignored, *summary(conversions)))
        verdict = self._judge(parade)
        return replace(verdict, notes=tuple(dict.fromkeys(notes)), conversions=tuple(conversions), units=parade.facts())

    def warnings(self, army: Army, options: Sequence[str] = ()) -> list[Message]:
        parade = self.parade(army, options)
        return [*unwaived(self._findings(parade), army), *self._unenforced(parade)]

    def _unenforced(self, parade: Parade) -> list[Message]:
        army, reader = parade.army, self._edition.cards
        unknown = [(one.name, name) for one in dict.fromkeys(army.profiles) for name in reader.read(one).unknown]
        unplayed = [(card.fighter.name, one.name) for card in army.cards for one in reader.unenforced(card)]
        unknown += [(who, what) for who, what in unplayed if not is_forbidden(what)]
        return [Message("army.not-enforced", {"name": who, "what": what}) for who, what in dict.fromkeys(unknown)]

    def _notes(self, parade: Parade) -> Iterator[Message]:
        army, chief = parade.army, parade.state.camps[0].chief
        if army.points is None:
            yield Message("army.no-limit")
        if chief is not None and not any(card.chief for card in army.cards):
            yield Message("army.chief-assumed", {"name": parade[chief].name})
        if len(peoples := dict.fromkeys((army.people, *(one.people for one in army.profiles)))) > 1:
            yield from (Message("army.unknown-people", {"people": one}) for one in peoples if one not in ALLIES)
        unplayed = [one for card in army.cards for one in self._edition.cards.unenforced(card)]
        for one in unplayed:
            if one.cost is None and not is_forbidden(one.name):
                yield Message("army.no-cost", {"what": one.name})

    def offers(self, army: Army, card_index: int, extras: Iterable[Extra] = ()) -> list[Offer]:
        """Each card is tried on him, so the offers can never disagree with the check."""
        self._vet_card(army, card_index)
        card, reader, off = army.cards[card_index], self._edition.cards, waived(army) | _LACKS

        # Some cards are for Leaders, or need another fighter in the army, such as an armourer.
        company = [
            Card(one)
            for one in dict.fromkeys(army.profiles)
            if one != card.fighter and one.people == card.fighter.people
        ]

        def tried(trial: Card) -> tuple[list[Message], int]:
            own = replace(trial, count=1, leaders=int(card.leaders >= card.count), unit=None)
            # With no Unit at all, it would be held to the size of a skirmish.
            parade = self.parade(replace(self._alone(trial, army.people), cards=(own, *company), units=(UnitPlan(),)))
            return [one for one in self._of_card(parade, 0) if rule_of(one) not in off], parade.costs[0]

        (before, price), found = tried(card), []
        taken = {(one.kind, key_of(one.name)) for one, _ in reader.listed(card)}
        played = {effect.id for _, effect in reader.listed(card) if effect}
        for extra, in_book in chain(((one, True) for one in self.book()), ((one, False) for one in extras)):
            name, effect = (extra.kind, key_of(extra.name)), reader.plays(extra)
            if name in taken or (effect and effect.id in played):
                continue
            problems, cost = tried(give(card, extra, copied=not in_book))
            # An ability that is bought and changes no cost changes nothing.
            idle = effect is not None and BOUGHT in effect.tags and cost == price
            if not idle and all(one in before for one in problems):
                taken.add(name)
                found.append(Offer(extra.kind, extra.name, cost - price, effect is not None, in_book, extra))
        return found

    def may_join(self, army_people: str, profile: Profile) -> bool:
        parade = self.parade(self._alone(Card(profile), army_people))
        return not any(rule_of(one) in _OF_PEOPLES for one in self._of_card(parade, 0))

    def complete(self, army: Army, fighters: Mapping[str, Profile], rng: Random) -> Army:
        self._limit_to_fill(army)
        recruits = self._enlistable(army.people, fighters)
        # What it adds keeps every rule, even those that the players have switched off.
        levy = Levy(replace(army, waived=()), recruits, lambda one: self._judge(self.parade(one)), self.offers, rng)
        return replace(levy.fill(), waived=army.waived)
