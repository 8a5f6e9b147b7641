"""What an experience card is (table 9), and playing one (section 23.1.3).

A fighter knows each copy that he holds, with its number as X. Playing it puts him under it for a while.
"""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.editions.common.arena import ON_CARD
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Cast, Outcome
from aarklash.editions.common.pieces import Trigger
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.incarnation.roles import is_personality
from aarklash.editions.skirmish.pieces import Amends
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.trials import Rolled, may_roll_again, roll_again
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.luck import stakes
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Effect, Piece, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Roll, Rule

KIND, GROUP = "experience", "Incarnation"
# The label of a copy that is never lost: an Elixir, or a supernatural gift in each Act.
ELIXIR, UNMASTERED, MASTERED, WANING = "elixir", "unmastered", "mastered", "waning"
GIFT_NEEDS = 4
# The label of each is the card, and the X the copy's number.
PLAYED = mark(N_("Card played"), N_("Has played an experience card."))
LOST = mark(N_("Card lost"), N_("Has failed the Recuperation of an experience card."))
APTITUDES: dict[str, Callable[[Profile], bool]] = {
    "personality": is_personality,
    "marksman": lambda card: card.marksman,
    "magician": lambda card: card.pow is not None,
    "faithful": lambda card: card.aspects is not None,
    "living": lambda card: card.fear is None,
}


class Use(StrEnum):
    ROUND = "round"
    GAME = "game"
    # It is given up, with no Recuperation roll.
    ONCE = "once"
    # It works all through the game, and its Recuperation is rolled at the end.
    ALWAYS = "always"


class Needs(Struct, frozen=True):
    """A card's Conditions: the least printed characteristics, one of some abilities, and what he must be."""

    least: tuple[tuple[Stat, int], ...] = ()
    abilities: tuple[str, ...] = ()
    aptitudes: tuple[str, ...] = ()
    peoples: tuple[str, ...] = ()

    def met_by(self, card: Profile, abilities: Iterable[str]) -> bool:
        return (
            all(ON_CARD[stat](card) >= least for stat, least in self.least)
            and (not self.abilities or not set(self.abilities).isdisjoint(abilities))
            and all(APTITUDES[one](card) for one in self.aptitudes)
            and (not self.peoples or card.people in self.peoples)
        )


class Experience(Struct, frozen=True, kw_only=True):
    needs: Needs = Needs()
    # The Exploit: one of `exploits.DEEDS`, done so many times in one game.
    deed: str
    times: int = 1
    use: Use
    recuperation: int = 0
    # Whether a fighter may hold it more than once. Each copy is played, and lost, by itself.
    several: bool = False


def card_of(table: Table, key: str) -> Experience:
    card: Experience = table.ruleset.edition_effects[key].card
    return card


def held(table: Table, fighter: int) -> list[Borne]:
    effects = table.ruleset.edition_effects
    return [one for one in table[fighter].effects if one.known and effects[one.effect].kind == KIND]


def fits(table: Table, fighter: int, key: str) -> bool:
    profile = table[fighter].profile
    return card_of(table, key).needs.met_by(profile, [one.effect for one in table.edition.cards.read(profile).effects])


def is_played(table: Table, fighter: int, copy: Borne) -> bool:
    return any((one.effect, one.label, one.x) == (PLAYED.id, copy.effect, copy.x) for one in table[fighter].effects)


def _is_next(table: Table, fighter: int, copy: Borne) -> bool:
    """Of several copies, only the first that is unplayed is offered."""
    own = [one for one in table[fighter].effects if one.known and one.effect == copy.effect]
    return copy == next((one for one in own if not is_played(table, fighter, one)), None)


def _remember(table: Table, fighter: int, what: Effect, copy: Borne, until: Until) -> None:
    table.bear(fighter, (*table[fighter].effects, Borne(what.id, copy.x, until, label=copy.effect, known=True)))


def gift_answers(table: Table, fighter: int, name: str) -> Rule[bool]:
    """In Act I (26.3.1)."""
    face = (yield Roll("gift", table[fighter].seat))[0]
    event = "event.gift-answers" if face >= GIFT_NEEDS else "event.gift-fails"
    table.emit(event, subject=fighter, name=name, rolls=((face,),), difficulty=GIFT_NEEDS)
    return bool(face >= GIFT_NEEDS)


def plays(table: Table, fighter: int, copy: Borne, *, wise: bool = True, ask: str = "", **facts: Any) -> Rule[bool]:
    """Offer a card, and say whether it is played. The default is to play it if that is `wise`."""
    if not _is_next(table, fighter, copy):
        return False
    use, facts = card_of(table, copy.effect).use, facts | {"subject": fighter, "name": copy.effect}
    if use is not Use.ALWAYS or copy.label == WANING:
        options = [Answer("play-card", fighter, name=copy.effect), Answer("keep-card", fighter)]
        answer = yield from choose(table[fighter].seat, ask or "play-card", options[:: 1 if wise else -1], **facts)
        if answer.verb == "keep-card":
            return False
    if copy.label == UNMASTERED and not (yield from gift_answers(table, fighter, copy.effect)):
        _remember(table, fighter, PLAYED, copy, Until.ROUND)
        return False
    again = use in (Use.ROUND, Use.ALWAYS) and copy.label != WANING
    _remember(table, fighter, PLAYED, copy, Until.ROUND if again else Until.GAME)
    table.emit("event.plays-card", subject=fighter, name=copy.effect)
    return True


def recuperate(table: Table, fighter: int, copy: Borne) -> Rule[None]:
    card = card_of(table, copy.effect)
    if copy.label or table[fighter].out:
        return
    if card.use is Use.ONCE:
        table.emit("event.card-used-up", subject=fighter, name=copy.effect)
    else:
        face = (yield Roll("recuperation", table[fighter].seat))[0]
        event = "event.recuperates" if face >= card.recuperation else "event.loses-card"
        table.emit(event, subject=fighter, name=copy.effect, rolls=((face,),), difficulty=card.recuperation)
        if face >= card.recuperation:
            return
    table.bear(fighter, tuple([one for one in table[fighter].effects if one != copy]))
    _remember(table, fighter, LOST, copy, Until.GAME)


class Plays(Trigger, frozen=True):
    """The card may be played at a moment. It lasts `until`, `does` something at once, or `cancels` what is coming."""

    moment: str
    until: Until | None = None
    does: tuple[Outcome, ...] = ()
    cancels: bool = False
    # Where playing it is the default, if not everywhere.
    wise: Condition | None = None
    # After what he has for nothing, such as armour that may spare him.
    order: ClassVar[int] = 1

    def hooks(self) -> tuple[str, ...]:
        return (self.moment,)

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
        if table.has(bearer, borne.effect):
            return False
        wise = self.wise is None or self.wise.holds(table, bearer, about)
        ask = f"play-card-{self.moment}" if self.cancels else ""
        if not (yield from plays(table, bearer, borne, wise=wise, ask=ask)):
            return False
        if self.cancels and self.moment == Hook.SURVIVES:
            table.update(bearer, slain_by=None)
        if self.until is not None:
            passing = self.until is Until.GAME and borne.label in (UNMASTERED, WANING)
            table.gain(bearer, borne.effect, Until.ROUND if passing else self.until)
        for outcome in self.does:
            if not table[bearer].out:
                yield from outcome.apply(table, Cast(bearer, borne.effect, (bearer,)), bearer)
        if card_of(table, borne.effect).use is not Use.ALWAYS:
            yield from recuperate(table, bearer, borne)
        return self.cancels


def adds_to_a_test(stat: Stat, amount: int) -> Piece:
    """The card may be played just before a test."""

    def rule(table: Table, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
        if test.stat is not stat or test.doomed or test.fighter != bearer:
            return test
        wise = not test.against or test.difficulty - test.bonus > 2
        if not (yield from plays(table, bearer, borne, wise=wise, ask="play-card-on-test", stat=str(stat))):
            return test
        yield from recuperate(table, bearer, borne)
        return replace(test, terms=(*test.terms, (f"effect.{borne.effect}", amount)))

    return Amends(Hook.BEFORE_TEST, rule)


def _try_again(table: Table, bearer: int, borne: Borne, about: About, rolled: Rolled) -> Rule[Rolled]:
    stat = rolled.test.stat
    if stat is Stat.STR or not may_roll_again(table, rolled) or not stakes(rolled)[0]:
        return rolled
    wise = rolled.rival is not None or rolled.test.difficulty - rolled.test.bonus <= 4
    if not (yield from plays(table, bearer, borne, wise=wise, ask="play-card-on-failure", stat=str(stat))):
        return rolled
    rolled = yield from roll_again(rolled)
    yield from recuperate(table, bearer, borne)
    return rolled


TRIES_AGAIN = Amends(Hook.AFTER_TEST, _try_again)
# What puts the holder of a card that always works under it.
ALL_GAME = Plays(Hook.ROUND_BEGINS, Until.GAME)


def experience(
    name: str, summary: str, card: Experience, cost: int, played: Piece, *pieces: Piece, **more: Any
) -> Effect:
    return effect(KIND, GROUP, name, summary, *pieces, card=card, cost=cost, ready=(played,), **more)
