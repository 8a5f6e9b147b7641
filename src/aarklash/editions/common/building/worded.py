"""What the builders share: rules, formats and peoples named in an edition's words, and armies made to a limit."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from random import Random

from msgspec.structs import replace

from aarklash.cards.armies import Army
from aarklash.cards.profiles import Profile, slug
from aarklash.editions.building import Builder, Named, Problem
from aarklash.editions.common.assembly import Assembled
from aarklash.editions.common.building.alliances import people_or_path
from aarklash.editions.common.building.army_hooks import format_of
from aarklash.editions.common.building.findings import Finding, rule_of, waived
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.kernel.messages import Message


class WordedBuilder(Builder):
    def __init__(self, edition: Assembled, formats: Collection[str], lacked: Collection[str]) -> None:
        """`lacked` are the rules of the shared words that this edition does not have."""
        self._edition, self._words, self._formats, self._lacked = edition, edition.words(), formats, lacked
        self._rules = [one.id for one in self.rules()]

    @abstractmethod
    def _limit(self, army: Army) -> int | None: ...

    def _limit_to_fill(self, army: Army) -> int:
        self._vet(army)
        if (limit := self._limit(army)) is None:
            raise BadInput(tr("points: the army has no limit to fill up to; give it one, as in points = 300"))
        return limit

    def _vet_card(self, army: Army, card_index: int) -> None:
        self._vet(army)
        if not 0 <= card_index < len(army.cards):
            raise BadInput(tr("the army has no card number {card_index}", card_index=card_index + 1))

    def _problem(self, army: Army, found: Finding) -> Problem:
        rule, said = rule_of(found.message), self._words.say(found.message).partition(": ")[2]
        return Problem(rule, sentence(said), self._words.word(f"army-remedy.{rule}"), found.card, rule in waived(army))

    def _named(self, section: str, summaries: str) -> list[Named]:
        words = self._edition.wording
        ids = [key.removeprefix(f"{section}.") for key in words if key.startswith(f"{section}.")]
        return [Named(one, words[f"{section}.{one}"], words[f"{summaries}.{one}"]) for one in ids]

    def rules(self) -> list[Named]:
        named = self._named("army-rule", "army-remedy")
        return [one for one in named if one.id not in self._lacked]

    def formats(self) -> list[Named]:
        named = self._named("army-format", "army-format-summary")
        return [one for one in named if one.id in self._formats]

    def peoples(self) -> list[Named]:
        return self._named("army-people", "army-people-summary")

    def _vet(self, army: Army) -> None:
        if format_of(army) not in self._formats:
            unknown = Message("army.unknown-format", {"what": army.format, "known": ", ".join(self._formats)})
            raise BadInput(tr("format: {text}", text=self._words.say(unknown)))
        for rule in army.waived:
            if slug(rule) not in self._rules:
                hint = did_you_mean(rule, self._rules) or tr("; `aarklash army rules` lists them")
                raise BadInput(tr('waived: there is no rule "{rule}"{hint}', rule=rule, hint=hint))

    def _enlistable(self, people: str, fighters: Mapping[str, Profile]) -> list[Profile]:
        """The edition's own cards, and those of other editions only for a people that has none."""
        cards = [fighters[key] for key in sorted(fighters)]
        own = [one for one in cards if self._edition.converter.suits(one)]
        return own if any(one.people == people for one in own) else cards

    def random_army(
        self, people: str, points: int, fighters: Mapping[str, Profile], rng: Random, format: str | None = None
    ) -> Army:
        present = sorted({one.people for one in fighters.values()})
        found = next((one for one in (people, slug(people), people_or_path(people)) if one in present), None)
        if found is None:
            hint = did_you_mean(people, present) or tr("; its peoples are {names}", names=", ".join(present))
            raise BadInput(tr('the library has no fighter of the people "{people}"{hint}', people=people, hint=hint))
        title = next((one.name for one in self.peoples() if one.id == found), found.replace("-", " ").title())
        army = Army(name=title, edition=self._edition.id, people=found, points=points, format=format, cards=())
        self._vet(army)
        limit = self._limit(army)
        name = tr("{people}, {points} A.P.", people=title[:150], points=limit)
        army = self.complete(replace(army, name=name, points=limit), fighters, rng)
        reasons = [one.message for one in self.check(army).problems]
        if not any(one.people == found for one in army.profiles):
            reasons = [tr("Each costs 0, or more than the army's quotas allow.")]
        if reasons:
            raise BadInput(
                tr(
                    'the fighters of the people "{found}" make no legal army of {limit} A.P. {reasons}',
                    found=found,
                    limit=limit,
                    reasons=reasons[0],
                )
            )
        return army


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith('.') else '.'}"
