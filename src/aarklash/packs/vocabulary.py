"""Every piece, condition, outcome and moment that a pack can say. What is not listed here, no pack can reach."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from aarklash.editions.c3.tampering import CardsLeft, Compels, Coordinator, Tampers
from aarklash.editions.common import conditions as ifs
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.pieces import Adds, AtMost, Denies, Ends, Makes, Sets
from aarklash.editions.skirmish.conditions import AllInAttack, Charged, FoeWithin, Free, OtherWithin
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic import consequences as does
from aarklash.editions.skirmish.mystic import standings
from aarklash.editions.skirmish.mystic.believers import Believer, InAuraOfFaith
from aarklash.editions.skirmish.mystic.opposing import RECOVERY
from aarklash.editions.skirmish.mystic.outcomes import Bestows, Harms, Healable, Heals, SharesOut
from aarklash.editions.skirmish.mystic.summoning import Controls, Summons
from aarklash.editions.skirmish.pieces import Gains
from aarklash.editions.skirmish.rules import pieces as rolls
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.draw import LAST_CARD, WHOLE_RESERVE
from aarklash.editions.skirmish.rules.firing import FOR_A_MACHINE
from aarklash.editions.skirmish.talents.mutagen import HAS_ROLLED, ONE_FAILS
from aarklash.packs.phrases import Phrase, Phrasebook, Slot
from aarklash.packs.slots import COUNTS, FIGURES, SLOTS, pick, word_for


class Moment(NamedTuple):
    hook: str
    # Whether it is about another fighter, and whether nothing is under way that a move would upset.
    has_other: bool = False
    calm: bool = False


MOMENTS = {
    "the armies are deployed": Moment(Hook.DEPLOYED, calm=True),
    "the round begins": Moment(Hook.ROUND_BEGINS, calm=True),
    "the sequences are made": Moment(Hook.STRATEGY, calm=True),
    "he is activated": Moment(Hook.ACTIVATED, calm=True),
    "his activation ends": Moment(Hook.ACTED, calm=True),
    "the maintenance phase comes": Moment(Hook.OTHER_UPKEEP, calm=True),
    "he charges home": Moment(Hook.CHARGED_HOME, has_other=True),
    "his combat begins": Moment(Hook.BEFORE_COMBAT),
    "he is hit": Moment(Hook.STRUCK, has_other=True),
    "he wounds": Moment(Hook.WOUNDED, has_other=True),
    "he is wounded": Moment(Hook.HURT, has_other=True),
    "he is killed": Moment(Hook.FALLING),
    "another is killed": Moment(Hook.FALLS),
    "he routs": Moment(Hook.ROUTED),
    "his spell or miracle takes effect": Moment(Hook.INVOKED, has_other=True),
}
# When a spell or a miracle may be used, with whether it is on the fighter that the moment is about.
IN_ACTIVATION = "in his activation"
OCCASIONS = {
    "the approach begins": (Hook.APPROACH, False),
    "the round begins": (Hook.ROUND_BEGINS, False),
    "the sequences are made": (Hook.STRATEGY, False),
    "his combat begins": (Hook.BEFORE_COMBAT, False),
    "the target is killed": (Hook.FALLS, True),
}
_HOOKS = {words: one.hook for words, one in MOMENTS.items()}
_MOMENT = Slot(".+?", lambda text, _: pick(_HOOKS, text), lambda hook, _: word_for(_HOOKS, hook), "the round begins")
_say = partial(Phrase, SLOTS | {"moment": _MOMENT})
_HE, _OTHER = "(he|she|it|the caster|the bearer)", "(the target|the other|his opponent)"


def _either_way(template: str, kind: type, wraps: tuple[type, ...] = (), **fixed: Any) -> Iterator[Phrase]:
    """`<is/is not>` in a template makes a condition and its opposite."""
    for side, wrap in ((1, ()), (2, (ifs.Not,))):
        yield _say(re.sub(r"<(.*?)/(.*?)>", rf"\{side}", template), kind, (*wrap, *wraps), **fixed)


def _of_other(template: str, kind: type, **fixed: Any) -> Iterator[Phrase]:
    return _either_way(f"{_OTHER} {template}", kind, **fixed)


def _of_either(template: str, kind: type, **fixed: Any) -> Iterator[Phrase]:
    yield from _either_way(f"{_HE} {template}", kind, **fixed)
    yield from _either_way(f"{_OTHER} {template}", kind, (ifs.Other,), **fixed)


CONDITIONS = Phrasebook(
    "conditions",
    (
        *_either_way("it <is/is not> in hand-to-hand", ifs.InMelee),
        *_either_way("it <is/is not> a spell", rolls.Styled, style="spell"),
        *_either_way("it <is/is not> a miracle", rolls.Styled, style="miracle"),
        *_either_way("it <is/is not> a mana recovery roll", rolls.Styled, style=RECOVERY),
        *_either_way("it <is/is not> a war machine's shot", rolls.Styled, style=FOR_A_MACHINE),
        *_either_way("X <is at most/is over> his {stat:stat}", standings.XUpTo),
        *_either_way("his camp <has/has not> {count:some} (or more cards|cards|card) to play", CardsLeft),
        *_either_way("the enemy <has/has not> {count:some} (or more cards|cards|card) to play", CardsLeft, enemy=True),
        *_either_way(f"{_HE} <can/cannot> control {{card:fighter}}", Controls),
        *_of_other("<is/is not> a friend", ifs.Friend),
        _say(f"{_OTHER} is an enemy", ifs.Friend, (ifs.Not,)),
        *_of_other("<is/is not> himself", standings.Himself),
        *_of_other("<is/is not> a friend of his people", ifs.Kin),
        *_of_other("<is/is not> a believer", Believer),
        *_of_other("<is/is not> within {reach:cm} cm", OtherWithin),
        *_of_other("<is/is not> in his aura of faith", InAuraOfFaith),
        *_of_other("<is/is not> in his Leadership range", standings.InHisLeadership),
        *_of_other("<is/is not> in his combat", standings.InHisCombat),
        *_of_other("<can/cannot> be healed", Healable),
        *_of_other("<can/cannot> be healed by {degrees:few} degrees", Healable),
        *_of_other("<made/did not make> the Tactical roll", Coordinator),
        *_of_other("<has less than/has at least> {ability:name}/{x:some}", ifs.OtherBelow),
        *_of_either("<is/is not> free", Free),
        *_of_either("<is/is not> wounded", standings.Wounded),
        *_of_either("<is/is not> a Character", standings.IsCharacter),
        *_of_either("<is/is not> {size:size}", standings.OfSize),
        *_of_either("<is/is not> of the {peoples:peoples}", ifs.OfPeople),
        *_of_either("<has/has not> charged", Charged),
        *_of_either("<has/has not> placed all his dice in attack", AllInAttack),
        *_of_either("<has an/has no> enemy within {reach:cm} cm", FoeWithin),
        *_of_either("<has/has not> rolled his Mutagenic die", ifs.Did, deed=HAS_ROLLED.deed),
        *_of_either("<has/has not> tried {deed:tried}", ifs.Did),
        *_of_either("<prints/does not print> {stat:stat} {least:some} or more", standings.PrintsAtLeast),
        *_of_either("<prints/does not print> {ability:name}", ifs.Prints),
        *_of_other("<has/(lacks|has no|does not have)> {effect:name}", ifs.OtherHas),
        *_either_way(f"{_HE} <has/(lacks|has no|does not have)> {{effect:name}}", ifs.Has),
        *_of_either("<(is under|is)/(is not under|is not)> {effect:name}", ifs.Has),
    ),
)
# The conditions that ask hooks. A piece on one of those hooks would ask itself without end.
ASKING = (InAuraOfFaith, standings.InHisLeadership, standings.XUpTo, Believer, Healable, Controls, Coordinator)
ASKED = (Hook.AURA_OF_FAITH, Hook.LEADERSHIP, Hook.HEALS, Hook.FORCE, Hook.CONTROL)
# These are about a use of a spell or a miracle, and stand only in its `only-if`.
OF_A_USE = (standings.XUpTo, Controls, Coordinator)

EFFECTS = Phrasebook(
    "effects",
    (
        _say("MOV {amount:stride}", Adds, hook=VALUE[Stat.MOV]),
        _say("{hook:figure} {amount:change}", Adds),
        _say("{amount:stride} MOV", Adds, hook=VALUE[Stat.MOV]),
        _say("{amount:change} {hook:figure}", Adds),
        _say("{hook:figure} is {amount:level}", Sets),
        _say("{hook:figure} is at most {amount:level}", AtMost),
        _say("cannot pursue", AtMost, hook=Hook.PURSUITS, amount=0),
        _say("{hook:count} {amount:step}", Adds),
        _say("{amount:step} {hook:count}", Adds),
        _say("{amount:change} on Damage rolls", rolls.DamageBonus),
        _say("{amount:change} on {on:tests} tests", rolls.Bonus),
        _say("(re-rolls|rerolls) {face:face} on {on:tests} tests", rolls.Rerolls),
        _say("a 1 does not fail {on:tests} tests", rolls.OneDoesNotFail),
        _say("spoils a face on {on:tests} tests", rolls.SpoilsAFace),
        _say("spoils a face on {on:tests} tests against him", rolls.SpoilsAFace, against=True),
        _say("rolls 3 dice for damage and keeps two", rolls.DamageDice, dice=3),
        _say("turns {before:harm} into {after:harm} on his Damage rolls", rolls.Turns),
        _say("any double kills on his Damage rolls", rolls.DoublesKill),
        _say("ignores doubles on Damage rolls against him", rolls.IgnoresDoubles),
        _say("reads damage against him 1 row higher", rolls.ReadsHigher, rows=1),
        _say("reads damage against him {rows:few} rows higher", rolls.ReadsHigher),
        _say("makes no Courage test", Makes, hook=Hook.FEARLESS),
        _say("cannot be targeted", Makes, hook=Hook.UNTARGETABLE),
        _say("must place all his dice in attack", Makes, hook=Hook.ALL_IN_ATTACK),
        _say("must place all his dice in defence", Makes, hook=Hook.ALL_IN_DEFENCE),
        _say("never suffers charge penalties", Makes, hook=Hook.UNSHAKEABLE),
        _say("always inflicts charge penalties", Makes, hook=Hook.ALWAYS_SHAKES),
        _say("may use sustained defence", Makes, hook=Hook.MAY_SUSTAIN),
        _say("parries after the Attack test", Makes, hook=Hook.PARRIES_LATE),
        _say("cannot use sustained defence", Denies, hook=Hook.MAY_SUSTAIN),
        _say("cannot fire", Denies, hook=Hook.MAY_FIRE),
        _say("cannot re-roll", Denies, hook=Hook.MAY_REROLL),
        _say("cannot be healed", Denies, hook=Hook.HEALS),
        _say("cannot use spells or miracles", Denies, hook=Hook.MAY_INVOKE),
        _say("a 1 does not fail his Mutagenic die", Denies, hook=ONE_FAILS),
        _say("ends when {moment:moment}", Ends),
        _say("gains {effect:name} {until:until} when {moment:moment}", Gains),
    ),
    (f"{name} +1" for name in FIGURES | COUNTS),
)

OUTCOMES = Phrasebook(
    "outcomes",
    (
        _say("(damage|Damage roll|Damage roll of|suffers a Damage roll of) STR {strength:amount}", Harms),
        _say("(heals 1 degree|heals)", Heals, degrees=1),
        _say("heals {degrees:amount} degrees", Heals),
        _say("suffers {harm:wound}", does.Injures),
        _say("is Stunned", does.Injures, harm=Harm.STUNNED),
        _say("moves up to his MOV", does.Walks),
        _say("moves up to {reach:cm} cm", does.Walks),
        _say("teleports up to {reach:cm} cm", does.Teleports),
        _say("summons {card:fighter} within {reach:cm} cm", Summons),
        _say("gains {grant:grant} {until:until}", does.Gives),
        _say("is under it {until:until}", Bestows),
        _say("the caster gains {count:amount} (gems|gem)", does.DrawsGems),
        _say("the caster gains {count:amount} (gems|gem) of {element:element}", does.DrawsGems),
        _say("the caster gains {points:amount} (T.F|TF)", does.DrawsFaith),
        _say("shares {points:amount} points among {stats:stats}, at most {most:some} each, {until:until}", SharesOut),
        _say("the enemy's top card goes last", Tampers, step="tamper.top-to-end", enemy=True),
        _say("the enemy's sequence is shuffled", Tampers, step="tamper.shuffle", enemy=True),
        _say("his camp's cards are put in a new order", Tampers, step="tamper.reorder"),
        _say("sees a card of the enemy's and puts it first or last", Tampers, step="tamper.peek", enemy=True),
        _say("the target's camp next plays its last card", Compels, to_play=LAST_CARD),
        _say("the target's camp next plays its top card and its reserve", Compels, to_play=WHOLE_RESERVE),
    ),
)
# These need a calm moment; and those, a spell or a miracle that they are the whole point of.
MOVING = (does.Walks, does.Teleports, Summons)
ONLY_POWERS = (Bestows, SharesOut, Tampers, Compels)


def samples() -> dict[str, list[str]]:
    """One of each phrase, by the name of its list."""
    books = {book.what: book.samples for book in (EFFECTS, OUTCOMES, CONDITIONS)}
    return books | {"moments": list(dict.fromkeys([*MOMENTS, IN_ACTIVATION, *OCCASIONS]))}
